"""A position as the picture of a message."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import discord
from PIL import Image

from bot.core.cards import Attachment, Button, Card
from bot.core.text import clipped
from bot.puzzles import statement
from bot.puzzles.drawing import paint, peg_map
from bot.puzzles.drawing.paint import Drawing
from bot.puzzles.drawing.scene import scene
from solver import Costs, Position
from solver.model.puzzle import Puzzle

_NAME = "pegs.png"
_PAIRED_COLUMN, _HEADING, _GAP = 104, 36, 20


@lru_cache(maxsize=512)
def picture(position: Position, pegs: int = 3, goal: Position | None = None, costs: Costs | None = None) -> Attachment:
    discs = len(position.pegs)
    image = _side_by_side({"Now": position, "Goal": goal}, pegs) if goal else scene(discs, pegs).draw(position)
    where = f"All discs are on peg {position}" if position.is_tower else f"Discs from the bottom up. {position}"
    alt = f"Tower of Hanoi with {pegs} pegs. {where}.{f' Goal: {goal}.' if goal else ''}"
    if costs:
        image, alt = paint.stacked(image, peg_map.peg_map(costs)), f"{alt} {peg_map.described(costs)}"
    return Attachment(_NAME, paint.png(image), clipped(alt, 1024))


def _side_by_side(positions: dict[str, Position], pegs: int) -> Image.Image:
    """Draw two positions under their headings. With more than three pegs, the second goes below."""
    half = scene(len(next(iter(positions.values())).pegs), pegs, _PAIRED_COLUMN)
    width, height = half.backdrop.size
    second = (width + _GAP, 0) if pegs == 3 else (0, height + _HEADING)
    image = paint.canvas((second[0] + width, second[1] + height + _HEADING))
    for (left, top), (heading, shown) in zip([(0, 0), second], positions.items(), strict=True):
        image.paste(half.draw(shown), (left, top + _HEADING))
        paint.paste_centred(image, paint.label(heading, 28), left + width // 2, top + _HEADING * 2 // 3)
    return image


def pictured(
    embeds: Sequence[discord.Embed],
    rows: Sequence[Sequence[Button]],
    position: Position,
    pegs: int,
    name: str | None = None,
    goal: Position | None = None,
    costs: Costs | None = None,
) -> Card:
    """Put the position in the first embed, with the goal if that is scattered, and the costs if they are not classic.

    Without files, a field of this `name` says the position in words.
    """
    embeds[0].set_image(url=f"attachment://{_NAME}")
    if costs and (costs.rule == "classic" or not peg_map.can_draw(costs)):
        costs = None
    draw = picture.__wrapped__ if costs and costs.weighted else picture  # two people rarely have the same costs
    file = draw(position, pegs, None if goal is None or goal.is_tower else goal, costs)
    return Card(embeds, rows, [file], (name, statement.in_words(position)) if name else None)


def with_puzzle(embeds: Sequence[discord.Embed], rows: Sequence[Sequence[Button]], puzzle: Puzzle) -> Card:
    return pictured(embeds, rows, puzzle.start, puzzle.pegs, goal=puzzle.goal, costs=puzzle.costs)


def compared(yours: Position, right: Position, pegs: int) -> Drawing:
    image = _side_by_side({"Yours": yours, "Right": right}, pegs)
    return Drawing(paint.png(image), clipped(f"Your position, {yours}, beside the right one, {right}.", 1024))


def with_drawing(card: Card, drawing: Drawing | None) -> Card:
    if drawing is None:
        return card
    card.embeds[0].set_image(url=f"attachment://{_NAME}")
    return replace(card, attachments=[Attachment(_NAME, *drawing)])
