"""Share: showing a private message to the channel."""

from dataclasses import replace
from typing import Annotated

import discord

from bot.core.cards import Button, Card
from bot.core.text import defused
from bot.core.triggers import Trigger
from bot.puzzles.drawing.picture import pictured
from solver import Position
from solver.limits import MAX_LISTED_DISCS, MAX_PEGS
from solver.model.codec import fingerprint, position_digits
from solver.model.puzzle import Puzzle

_PICTURES = 10**72


class Share(Trigger, name="share"):
    """`pictured` is the position in the message's picture: a 1 and then each disc's peg, in base `pegs`.

    `fingerprint` says which puzzle the message states.
    """

    fingerprint: str
    pictured: Annotated[int, range(_PICTURES)] | None = None
    pegs: Annotated[int, range(3, MAX_PEGS + 1)] = 3


def button(puzzle: Puzzle, position: Position | None = None) -> Button:
    """A picture of very many discs on many pegs does not fit in the button's id, and is left out of the copy."""
    packed = None if position is None else int(f"1{position_digits(position)}", puzzle.pegs)
    return Button("Share", Share(fingerprint(puzzle), packed if packed and packed < _PICTURES else None, puzzle.pegs))


def copy(embed: discord.Embed, trigger: Share) -> Card:
    """A picture is drawn again, since the address of a private one does not last."""
    embed.set_image(url=None).remove_footer()  # the footer speaks of pages and buttons, which a copy lacks
    embed.description = defused(embed.description or "")
    for place, field in enumerate(embed.fields):
        embed.set_field_at(place, name=field.name, value=defused(field.value or ""), inline=False)
    pegs, number = [], trigger.pictured or 1
    while number > 1:
        number, peg = divmod(number, trigger.pegs)
        pegs.append(peg)
    if not 0 < len(pegs) <= MAX_LISTED_DISCS:
        return Card([embed])
    return pictured([embed], [], Position(tuple(reversed(pegs))), trigger.pegs)


def signed(card: Card, name: str) -> Card:
    card.embeds[0].set_author(name=f"Shared by {defused(name)}")
    return replace(card, rows=())
