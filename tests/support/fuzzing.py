"""Hostile text for every parser, at the longest that the bot lets through."""

import re
from functools import partial
from itertools import product

from bot.group.schedule.reading import read_days, read_time
from bot.group.schedule.zones import read_zone
from solver import Costs
from solver.limits import MAX_MATRIX_TEXT, MAX_MOVES_TEXT, MAX_POSITION_TEXT
from solver.notation.numbers import read_count
from solver.notation.positions import discs_in, read_position
from solver.notation.puzzles import read_puzzle
from solver.tutor.output.answers import read_route_to_check, read_total_to_check
from solver.tutor.output.moves import read_list
from solver.tutor.output.totals import read_total

_COMMON = [*"0123456789 \n\t,;:.|-=*#/()[]{}<>\"'`\\^_+&$→…²½\ufdfa\u0663盘éА", "10", "1,000", "```", "  ", "word", "e"]
_PEGS = [*"ABCabcx", "A: [", "A: [3, 2] ", "peg ", "left", "..", "disc ", "discs", "from ", " to ", "->", "<-"]
_MOVES = ["AC ", "A -> C ", "1 3\n", "13 ", "Move disk 1 from ", "x y\n", "L R ", "(1, 3)", "//", "<br>", "=== ", "f("]
_MATRIX = ["0 1 2; ", "inf", "np.array(", "\\\\", "/*", "AB=", "n=", "sep=", "matrix(c(", "float(", "row ", "{A:"]

# Each parser, its limit, and the pieces that it gives meaning to.
PARSERS = {
    "matrix": (Costs.parse, MAX_MATRIX_TEXT, _COMMON + _PEGS + _MATRIX),
    "position": (lambda text: read_position(text, min(discs_in(text) or 3, 100)), MAX_POSITION_TEXT, _COMMON + _PEGS),
    "position in an answer": (partial(read_position, discs=8), MAX_MOVES_TEXT, _COMMON + _PEGS),
    "moves": (partial(read_list, puzzle=read_puzzle(3)), MAX_MOVES_TEXT, _COMMON + _PEGS + _MOVES * 2),
    "number": (read_count, MAX_MOVES_TEXT, [*_COMMON, "moves", "th", "999", "2^"]),
    "total": (partial(read_total, puzzle=read_puzzle(3)), MAX_MOVES_TEXT, [*_COMMON, " is ", "e+", "999", "2^"]),
    "typed route": (partial(read_route_to_check, puzzle=read_puzzle(3)), MAX_MOVES_TEXT, _COMMON + _PEGS + _MOVES),
    "typed total": (
        partial(read_total_to_check, puzzle=read_puzzle(3)),
        MAX_MOVES_TEXT,
        [*_COMMON, "cost ", "9^"],
    ),
    "time": (read_time, 80, [*_COMMON, "am", "p.m.", "noon", "h"]),
    "days": (read_days, 80, [*_COMMON, "mon", "every", " to ", "weekends"]),
    "zone": (read_zone, 80, [*_COMMON, "Europe/", "gmt", "utc", "berlin"]),
}


def hostile(dice, limit, pieces, cases):
    """A run of each piece that a last word spoils, as that is what makes a pattern backtrack; then random texts."""
    for piece, head, size in product(dict.fromkeys(pieces), ("1", "AC "), (limit, limit // 4)):
        yield head + piece * ((size - 8) // len(piece)) + "é AC"
    for _ in range(cases):
        yield _random_text(dice, limit, pieces)


def _random_text(dice, limit, pieces):
    """Noise, or a short phrase repeated to the limit between two bits of noise."""

    def noise(most):
        return "".join(dice.choices(pieces, k=dice.randint(0, most)))

    if dice.random() < 0.3:
        return noise(dice.choice([8, 40, limit]))[:limit]
    head, phrase, tail = noise(3), noise(dice.choice([1, 2, 4, 9])) or " ", noise(3)
    return (head + phrase * ((limit - len(head + tail)) // len(phrase)) + tail)[:limit]


_CODE = [
    *"nabc01()[]{},;:=+-*<>!&%\"'`\n\t ",
    "n - 1",
    "h(",
    "return ",
    "if ",
    "else",
    "yield ",
    "print(",
    "a, b",
    "x += x",
]


def mutated_programs(dice, programs, cases):
    """Programs with some tokens dropped, repeated or replaced, so that most still reach the lowering and mending."""
    for _ in range(cases):
        tokens = re.findall(r"\w+|\s+|.", dice.choice(programs))
        for _ in range(dice.choice([1, 1, 2, 3, 8])):
            at, other = dice.randrange(len(tokens)), dice.randrange(len(tokens))
            stretch = "".join(tokens[at : at + dice.randint(1, 30)])
            tokens[at] = dice.choice(
                ["", tokens[other], tokens[other], dice.choice(_CODE), stretch * dice.choice([2, 60])]
            )
        yield "".join(tokens)
