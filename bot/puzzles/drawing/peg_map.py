"""The pegs in a ring, with an arrow for each allowed move and its cost."""

import cmath
import math
from collections.abc import Iterator
from functools import lru_cache

from PIL import Image

from bot.puzzles.drawing import paint
from solver import Costs
from solver.model.amounts import plain
from solver.model.position import PEG_NAMES, arrow, pairs_of

_WIDTH, _PEG_RADIUS, _LONGEST_COST = 480, 19, 7
_MOST_LINES = 14  # more cannot be told apart on a phone


def can_draw(costs: Costs) -> bool:
    return len(list(_lines(costs))) <= _MOST_LINES


def described(costs: Costs) -> str:
    allowed = [pair for pair in pairs_of(costs.pegs) if costs.allows(*pair)]
    moves = [arrow(*pair) + (f" costs {_cost(costs, *pair)}" if costs.weighted else "") for pair in allowed]
    return f"Allowed moves: {', '.join(moves)}."


def peg_map(costs: Costs) -> Image.Image:
    lines = tuple(_lines(costs))
    image = _unlabelled(costs.pegs, lines).copy()
    for source, target, both_ways in lines if costs.weighted else ():
        start, end = _ends(costs.pegs, source, target, both_ways)
        crosses_others = (target - source) % costs.pegs not in (1, costs.pegs - 1)
        at = start + (end - start) * (0.22 if crosses_others else 0.5 if both_ways else 0.33)
        text = paint.label(_cost(costs, source, target), 24)
        paint.paste_centred(image, paint.canvas((text.width + 8, text.height + 6)), round(at.real), round(at.imag))
        paint.paste_centred(image, text, round(at.real), round(at.imag))
    return image


def _lines(costs: Costs) -> Iterator[tuple[int, int, bool]]:
    """Give each arrow's pegs, and whether it has two heads. Two moves share one if they cost the same."""
    for source, target in pairs_of(costs.pegs):
        both_ways = costs.rows[source][target] == costs.rows[target][source]
        if costs.allows(source, target) and (source < target or not both_ways):
            yield source, target, both_ways


@lru_cache(maxsize=32)
def _unlabelled(pegs: int, lines: tuple[tuple[int, int, bool], ...]) -> Image.Image:
    image = paint.canvas((_WIDTH, _height(pegs)))
    pen = paint.Pen(image.size)
    for source, target, both_ways in lines:
        start, end = _ends(pegs, source, target, both_ways)
        pen.arrow((start + end) / 2 if both_ways else start, end)
        if both_ways:
            pen.arrow((start + end) / 2, start)
    for peg in range(pegs):
        pen.ring(centre := _centre(pegs, peg), _PEG_RADIUS)
        paint.paste_centred(image, paint.label(PEG_NAMES[peg], 24), round(centre.real), round(centre.imag))
    pen.onto(image, paint.FRAME)
    return image


def _height(pegs: int) -> int:
    return 220 if pegs == 3 else 280 if pegs == 4 else 330


def _centre(pegs: int, peg: int) -> complex:
    """Peg A is at the lower left, and the others follow clockwise."""
    ring = [cmath.rect(1, math.pi / 2 + math.tau * (one + 0.5) / pegs) for one in range(pegs)]
    widest, top, bottom = max(at.real for at in ring), min(at.imag for at in ring), max(at.imag for at in ring)
    x = _WIDTH / 2 + ring[peg].real / widest * (_WIDTH / 2 - 50)
    return complex(x, 28 + (ring[peg].imag - top) / (bottom - top) * (_height(pegs) - 60))


def _ends(pegs: int, source: int, target: int, both_ways: bool) -> tuple[complex, complex]:
    """An arrow with one head keeps to its own side, to leave room for the opposite move."""
    start, end = _centre(pegs, source), _centre(pegs, target)
    along = (end - start) / abs(end - start)
    gap, aside = (_PEG_RADIUS + 8, 0j) if both_ways else (_PEG_RADIUS + 26, along * -11j)
    return start + along * gap + aside, end - along * gap + aside


def _cost(costs: Costs, source: int, target: int) -> str:
    cost = costs.rows[source][target] or 0
    return text if len(text := plain(cost)) <= _LONGEST_COST else f"~{float(cost):.2g}"
