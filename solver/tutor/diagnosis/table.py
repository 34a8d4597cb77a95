"""The table for the minimum cost, and the ways in which people get it wrong.

direct = above[a][r] + c[a][b] + above[r][b]
detour = above[a][b] + c[a][r] + above[b][a] + c[r][b] + above[a][b]
row[a][b] = min(direct, detour)
"""

import math
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from solver.model.amounts import Amount
from solver.model.position import PAIRS, PEG_NAMES
from solver.model.puzzle import Puzzle
from solver.tutor.diagnosis.findings import Mistake
from solver.tutor.diagnosis.mistakes import Bug

Number = int | float
Matrix = list[list[Number]]

_CELLS = ("ab", "ar", "ba", "br", "ra", "rb")
_TOWERS, _COSTS = ("ab", "ba", "ab"), ("ab", "ar", "rb")
_WRONG_TOWERS = ("ab ba", "ab ab", "ab", "ab ab ab", "ab ba ba", "ba ba ba", "ba ab ba")
_MINIMUM = "row[a][b] = min(direct, detour)"


@dataclass(frozen=True, slots=True)
class Logic:
    """`towers` are the detour's, and `costs` the cells read for the three moves; both apply from `first_row` on."""

    mistake: Mistake | None = None
    towers: tuple[str, ...] = _TOWERS
    costs: tuple[str, ...] = _COSTS
    first_row: int = 1
    detours: Callable[[int], bool] = bool
    matrix: Callable[[Matrix], Matrix] = list
    ends: tuple[int, int] | None = None
    extra_discs: int = 0
    formula: Callable[[int], int] | None = None
    in_place: bool = False
    greedy: bool = False


class Arithmetic(NamedTuple):
    """`each` is what happens to every sum, and `last` to the answer. `real` arithmetic is not on scaled integers."""

    mistake: Mistake | None = None
    each: Callable[[Number], Number] | None = None
    last: Callable[[Number], Number] | None = None
    real: bool = False


RIGHT, EXACT = Logic(), Arithmetic()
COUNTING = Logic(detours=lambda _: False)  # twice the count for one disc fewer, and one more


def total(puzzle: Puzzle, logic: Logic = RIGHT, arithmetic: Arithmetic = EXACT) -> Amount | None:
    """Return what such a program prints; None if that is not a finite number."""
    costs = puzzle.costs
    cells = costs.rows if arithmetic.real else costs.units
    number = float if arithmetic.real else int
    matrix = logic.matrix([[math.inf if cell is None else number(cell) for cell in row] for row in cells])
    source, target = logic.ends or (puzzle.start.pegs[0], puzzle.goal.pegs[0])
    try:
        if logic.formula:
            answer: Number = (arithmetic.each or _same)(logic.formula(puzzle.discs))
        else:
            answer = _table(matrix, puzzle.discs + logic.extra_discs, logic, arithmetic.each or _same)[source][target]
        answer = (arithmetic.last or _same)(answer)
        if answer in (math.inf, -math.inf) or math.isnan(answer if isinstance(answer, float) else 0):
            return None
    except (OverflowError, ValueError):
        return None
    if isinstance(answer, float):
        return int(answer) if answer.is_integer() else Decimal(repr(answer))
    return answer if arithmetic.real else costs.amount(answer)


def _same(number: Number) -> Number:
    return number


def _table(c: Matrix, discs: int, logic: Logic, each: Callable[[Number], Number]) -> Matrix:
    def cells(names: tuple[str, ...]) -> list[list[tuple[int, ...]]]:
        return [[tuple({"a": a, "b": b, "r": 3 - a - b}[end] for end in name) for name in names] for a, b in PAIRS]

    table: Matrix = [[0] * 3 for _ in range(3)]
    for n in range(1, discs + 1):
        if n in (1, logic.first_row):
            used = logic if n >= logic.first_row else RIGHT
            prices = [[c[x][y] for x, y in costs] for costs in cells(used.costs)]
            terms = list(zip(cells(used.towers), prices, strict=True))
        below, detours = table, logic.detours(n)
        table = table if used.in_place else [[0] * 3 for _ in range(3)]
        for (a, b), (towers, (straight, there, on)) in zip(PAIRS, terms, strict=True):
            best = each(below[a][3 - a - b] + straight + below[3 - a - b][b])
            if detours:
                detour = each(sum([below[x][y] for x, y in towers]) + there + on)
                best = (detour if there + on < straight else best) if used.greedy else min(best, detour)
            table[a][b] = best
    return table


def logic_faults(puzzle: Puzzle, *, counting: bool) -> Iterator[Logic]:
    """List the faults of logic. With `counting`, list those of a program that only counts the classic moves."""
    for extra, fault in ((-1, "few"), (1, "many")):
        mistake = _if(Bug.DISC_COUNT, f"you work with one disc too {fault}.", f"answer(n{extra:+})", "answer(n)")
        yield Logic(mistake, extra_discs=extra)
    if counting:
        for text, formula in _FORMULAS.items():
            yield Logic(_if(Bug.COUNT_FORMULA, f"you use {text}. The count is 2^n - 1."), formula=formula)
        return
    said = "you never try the detour, in which the largest disc stops on the spare peg."
    yield Logic(_if(Bug.NO_DETOUR, said, "row[a][b] = direct", _MINIMUM), detours=lambda _: False)
    said = "you try the detour for one disc, but not for a larger one."
    yield Logic(_if(Bug.NO_DETOUR, said, "row[a][b] = direct, for n > 1", _MINIMUM), detours=lambda n: n == 1)
    said = "disc 1 always goes direct. Two moves through the spare peg can cost less."
    mistake = _if(Bug.BASE_DETOUR, said, "one disc: c[a][b]", "one disc: min(c[a][b], c[a][r] + c[r][b])")
    yield Logic(mistake, detours=lambda n: n > 1)
    said = "you choose direct or detour by the large disc's moves only. The smaller discs cost something too."
    yield Logic(_if(Bug.GREEDY, said, "detour if c[a][r] + c[r][b] < c[a][b]", _MINIMUM), greedy=True)
    said = "you take numbers from the row that you are filling, and not from the row above."
    mistake = _if(Bug.IN_PLACE, said, "row[a][b] = … row[a][r] …", "row[a][b] = … above[a][r] …")
    yield from (Logic(mistake, in_place=True, first_row=first_row) for first_row in (1, 2))
    for towers in (tuple(text.split()) for text in _WRONG_TOWERS):
        fault = "leaves out a tower" if len(towers) < 3 else "sends a tower the wrong way"
        said = f"the detour {fault}. The smaller discs go to the target, back, and to the target again."
        yield Logic(_if(Bug.DETOUR_TERMS, said, _towers(towers), _towers(_TOWERS)), towers=towers)
    for place, right in enumerate(_COSTS):
        said = f"the {'detour' if place else 'direct route'} takes the cost of a move from the wrong cell."
        for cell in (cell for cell in _CELLS if cell != right):
            mistake = _if(Bug.WRONG_COST, said, f"… + {_cell('c', cell)} + …", f"… + {_cell('c', right)} + …")
            for first_row in (1, 2):  # the row for one disc may be written apart, and be right
                yield Logic(mistake, costs=(*_COSTS[:place], cell, *_COSTS[place + 1 :]), first_row=first_row)
    said = "you exchange rows and columns. A move starts at the row's peg, and ends at the column's."
    mistake = _if(Bug.TRANSPOSED, said, "c[to][from]", "c[from][to]")
    yield Logic(mistake, matrix=lambda c: [list(row) for row in zip(*c, strict=True)])
    said = "a large disc may take the cheapest path of disc 1. It cannot: the smaller discs are in its way."
    mistake = _if(Bug.CHEAPEST_STEPS, said, "c[a][b] = min(c[a][b], c[a][r] + c[r][b])", "c[a][b], as it is given")
    yield Logic(mistake, matrix=_shortcuts)
    wanted = puzzle.start.pegs[0], puzzle.goal.pegs[0]
    for ends in (pair for pair in PAIRS if pair != wanted):
        names = ["".join(PEG_NAMES[peg] for peg in pair) for pair in (ends, wanted)]
        said = f"the tower goes from {names[0][0]} to {names[0][1]}, and not from {names[1][0]} to {names[1][1]}."
        yield Logic(_if(Bug.WRONG_GOAL, said, *(f"print {_cell('row', name)}" for name in names)), ends=ends)


def _if(name: Bug, condition: str, wrong: str = "", right: str = "") -> Mistake:
    """A number never proves a mistake, so the sentence says only what gives that number."""
    return Mistake(name, f"That is what you get if {condition}", wrong, right)


def _cell(table: str, ends: str) -> str:
    return f"{table}[{ends[0]}][{ends[1]}]"


def _towers(towers: tuple[str, ...]) -> str:
    return f"detour = {' + '.join(_cell('above', tower) for tower in towers)} + …"


def _shortcuts(c: Matrix) -> Matrix:
    return [[0 if a == b else min(c[a][b], c[a][3 - a - b] + c[3 - a - b][b]) for b in range(3)] for a in range(3)]


_FORMULAS: dict[str, Callable[[int], int]] = {
    "2^n": lambda n: 1 << n,
    "2^(n-1)": lambda n: 1 << n - 1,
    "2^n + 1": lambda n: (1 << n) + 1,
    "2^n - 2": lambda n: (1 << n) - 2,
    "2 × (2^n - 1)": lambda n: (2 << n) - 2,
    "2n - 1": lambda n: 2 * n - 1,
    "2n + 1": lambda n: 2 * n + 1,
    "n² - 1": lambda n: n * n - 1,
    "(2 xor n) - 1": lambda n: (2 ^ n) - 1,
    "2 xor (n - 1)": lambda n: 2 ^ n - 1,
}


def _wrapping(bits: int, *, signed: bool) -> Callable[[Number], Number]:
    low = -(1 << bits - 1) * signed
    return lambda number: number if number == math.inf else (int(number) - low) % (1 << bits) + low


def _single(number: Number) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])


ROUNDING = _if(Bug.FLOATS, "the total is kept or printed as a floating-point number.", "double", "a 64-bit integer")


def arithmetic_faults() -> Iterator[Arithmetic]:
    for bits, wider in ((32, "64 bits (in C, `long long` and `%lld`)"), (64, "an integer of any size")):
        said = f"the total is cut to {bits} bits, in a variable or where it is printed. It needs {wider}."
        mistake = _if(Bug.OVERFLOW, said)
        for signed in (True, False):
            yield Arithmetic(mistake, each=_wrapping(bits, signed=signed))
            yield Arithmetic(mistake, last=_wrapping(bits, signed=signed))
    caps = {"10^9": 10**9, "10^9 + 7": 10**9 + 7, "999999999": 10**9 - 1, "10^15": 10**15, "10^18": 10**18}
    caps |= {"0x3f3f3f3f": 0x3F3F3F3F, "0x7f7f7f7f": 0x7F7F7F7F, "2^31 - 1": 2**31 - 1, "2^63 - 1": 2**63 - 1}
    for text, cap in caps.items():
        said = f"{text} stands for infinity. Real totals are larger."
        yield Arithmetic(_if(Bug.SMALL_INFINITY, said, f"best = {text}", "best = direct"), each=partial(min, cap))
    for narrowing in (float, _single):
        yield Arithmetic(ROUNDING, each=narrowing, real=True)
        yield Arithmetic(ROUNDING, last=narrowing, real=True)
