"""A plan in a few steps, as a strip of positions: the direct route, the detour, or parking on more pegs."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.puzzles.drawing import paint
from bot.puzzles.drawing.paint import Drawing
from bot.puzzles.drawing.scene import hue_of
from solver.model.position import PEG_NAMES, arrow, pegs_of_steps

_WIDTH, _COLUMN, _THICKNESS, _LINE = 492, 50, 11, 25
_DRAWN = 3  # discs of a group; its size is in the caption


class Stage(NamedTuple):
    """One group of discs goes from one peg to another. `cost` is the line under it, such as "cost 4"."""

    is_large: bool
    source: int
    target: int
    name: str
    cost: str


class Strip(NamedTuple):
    """There are `small` discs on top of `large` ones, and at first all are on the peg that the first stage leaves."""

    heading: str
    small: int
    large: int
    stages: Sequence[Stage]
    pegs: int = 3


def direct(disc: int, source: int, target: int, costs: Sequence[str], heading: str = "Direct") -> Strip:
    return _strip(heading, disc, pegs_of_steps(source, target, 3), costs)


def detour(disc: int, source: int, target: int, costs: Sequence[str], heading: str = "Detour") -> Strip:
    return _strip(heading, disc, pegs_of_steps(source, target, 5), costs)


def _strip(heading: str, disc: int, pairs: Sequence[tuple[int, int]], costs: Sequence[str]) -> Strip:
    """The tower and the large disc take turns. Under disc 1 there is no tower."""
    stages = [
        Stage(bool(place % 2), *pair, f"disc {disc}" if place % 2 else f"tower of {disc - 1}", cost)
        for place, (pair, cost) in enumerate(zip(pairs, costs, strict=True))
    ]
    return Strip(heading, disc - 1, 1, [stage for stage in stages if stage.is_large or disc > 1])


def drawn(*strips: Strip) -> Drawing:
    parts = [part for strip in strips for part in (paint.canvas((_WIDTH, 4)), *_rows(strip))]
    return Drawing(paint.png(paint.stacked(*parts, gap=5)), " ".join(map(_in_words, strips))[:1024])


def _in_words(strip: Strip) -> str:
    steps = (f"{one.name}, {arrow(one.source, one.target)} {one.cost}".strip() for one in strip.stages)
    return f"{strip.heading}. The pegs after each step: {'; '.join(steps)}."


def _rows(strip: Strip) -> list[Image.Image]:
    panels, small_peg = [], strip.stages[0].source
    large_peg = small_peg
    for number, stage in enumerate(strip.stages, 1):
        small_peg, large_peg = (small_peg, stage.target) if stage.is_large else (stage.target, large_peg)
        panels.append(_panel(strip, stage, number, small_peg, large_peg))
    across, rows = max(1, _WIDTH // panels[0].width), [paint.label(strip.heading, 26)]
    for first in range(0, len(panels), across):
        shown = panels[first : first + across]
        rows.append(paint.canvas((panels[0].width * len(shown), panels[0].height)))
        for place, panel in enumerate(shown):
            rows[-1].paste(panel, (place * panel.width, 0))
    return rows


def _panel(strip: Strip, stage: Stage, number: int, small_peg: int, large_peg: int) -> Image.Image:
    """Draw the position after a stage, with an arrow for what has just moved."""
    pegs = arrow(stage.source, stage.target)
    is_short = max(len(one.cost) for one in strip.stages) < 9
    captions = [f"{number}. {stage.name}", *([f"{pegs}, {stage.cost}".strip(", ")] if is_short else [pegs, stage.cost])]
    floor = 28 + (_THICKNESS + 1) * (min(strip.small, _DRAWN) + min(strip.large, _DRAWN))
    image = paint.canvas((strip.pegs * _COLUMN + 14, floor + 34 + _LINE * len(captions)))
    centres = [7 + _COLUMN // 2 + peg * _COLUMN for peg in range(strip.pegs)]
    image.paste(paint.pill(image.width - 14, 5, paint.FRAME), (7, floor))
    for peg, x in enumerate(centres):
        image.paste(paint.bar(4, floor - 20, paint.FRAME), (x - 2, 20))
        paint.paste_centred(image, paint.label(PEG_NAMES[peg], 17), x, floor + 17)
    heights = [0] * strip.pegs
    discs = strip.small + strip.large
    large = [(large_peg, 48 - 4 * place, discs - place) for place in range(min(strip.large, _DRAWN))]
    shown = min(strip.small, _DRAWN)
    small = [(small_peg, 34 - 8 * place, shown - place) for place in range(shown)]
    for peg, width, disc in (*large, *small):
        heights[peg] += _THICKNESS + 1
        pill = paint.pill(width, _THICKNESS, paint.disc_ramp(hue_of(disc if width < 40 else shown + 1)))
        image.paste(pill, (centres[peg] - width // 2, floor - heights[peg]))
    pen = paint.Pen(image.size)
    pen.arrow(complex(centres[stage.source], 10), complex(centres[stage.target], 10), 2)
    pen.onto(image, paint.TEXT)
    for line, caption in enumerate(filter(None, captions)):
        size = next((size for size in (21, 19, 17, 15) if paint.label(caption, size).width < image.width - 4), 13)
        paint.paste_centred(image, paint.label(caption, size), image.width // 2, floor + 44 + _LINE * line)
    return image
