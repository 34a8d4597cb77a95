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
from itertools import product
from typing import NamedTuple

from solver.model.amounts import Amount
from solver.model.position import PAIRS, PEG_NAMES
from solver.model.puzzle import Puzzle
from solver.tutor.diagnosis import catalogue
from solver.tutor.diagnosis.mistakes import Mistake

Number = int | float
Matrix = list[list[Number]]

_CELLS = ("ab", "ar", "ba", "br", "ra", "rb")
_TOWERS = ("ab", "ba", "ab")  # the three trips of the smaller discs in a detour
_COSTS = ("ab", "ar", "rb")  # the large disc's direct move, and the two moves of its detour
_FIRST_FAULTY_ROWS = (1, 2)  # the row for one disc may be written apart, and be right
_SHORT_KEYS = (("n", "from"), ("n", "to"), ("n",))
_WRONG_TOWERS = ("ab ba", "ab ab", "ab", "ab ab ab", "ab ba ba", "ba ba ba", "ba ab ba")


class Memo(NamedTuple):
    """A program that works from the top down, and keeps its results under a `key` that leaves something out.

    What it prints depends on which route it adds up first, and on whether one disc is a base case with no memo.
    """

    key: tuple[str, ...]
    detour_first: bool
    base: int


@dataclass(frozen=True, slots=True)
class Logic:
    """How a program fills its table. The defaults are right.

    `towers` are the detour's, and `costs` the cells read for the three moves; both apply from `first_row` on.
    `detours` says for which numbers of discs the detour is tried.
    """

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
    memo: Memo | None = None


class Arithmetic(NamedTuple):
    """How a program's numbers behave: `each` is what happens to every sum, and `last` to the answer.

    `real` arithmetic is on floats, and not on scaled integers.
    """

    mistake: Mistake | None = None
    each: Callable[[Number], Number] | None = None
    last: Callable[[Number], Number] | None = None
    real: bool = False


RIGHT = Logic()
EXACT = Arithmetic()
COUNTING = Logic(detours=lambda _: False)  # twice the count for one disc fewer, and one more


def total(puzzle: Puzzle, logic: Logic = RIGHT, arithmetic: Arithmetic = EXACT) -> Amount | None:
    """Return what such a program prints; None if that is not a finite number."""
    costs = puzzle.costs
    cells = costs.rows if arithmetic.real else costs.units
    number = float if arithmetic.real else int
    matrix = logic.matrix([[math.inf if cell is None else number(cell) for cell in row] for row in cells])
    source, target = logic.ends or (puzzle.start.pegs[0], puzzle.goal.pegs[0])
    each = arithmetic.each or _same
    last = arithmetic.last or _same
    try:
        if logic.formula:
            answer = each(logic.formula(puzzle.discs))
        elif logic.memo:
            answer = _from_the_top(matrix, puzzle.discs, source, target, logic.memo)
        else:
            answer = _table(matrix, puzzle.discs + logic.extra_discs, logic, each)[source][target]
        answer = last(answer)
    except (OverflowError, ValueError):
        return None
    if isinstance(answer, float):
        if not math.isfinite(answer):
            return None
        return int(answer) if answer.is_integer() else Decimal(repr(answer))
    return answer if arithmetic.real else costs.amount(answer)


def _same(number: Number) -> Number:
    return number


def _table(c: Matrix, discs: int, logic: Logic, each: Callable[[Number], Number]) -> Matrix:
    """Fill the table a row for each disc, and return the last row. The names are those at the top of this file."""

    def cells(names: tuple[str, ...]) -> list[list[tuple[int, ...]]]:
        """Turn names such as "ar" into pegs, for each pair of pegs in turn."""
        return [[tuple({"a": a, "b": b, "r": 3 - a - b}[end] for end in name) for name in names] for a, b in PAIRS]

    table: Matrix = [[0] * 3 for _ in range(3)]
    for n in range(1, discs + 1):
        if n in (1, logic.first_row):
            used = logic if n >= logic.first_row else RIGHT
            prices = [[c[x][y] for x, y in costs] for costs in cells(used.costs)]
            terms = list(zip(cells(used.towers), prices, strict=True))
        above = table
        detours = logic.detours(n)
        table = table if used.in_place else [[0] * 3 for _ in range(3)]
        for (a, b), (towers, (straight, there, on)) in zip(PAIRS, terms, strict=True):
            r = 3 - a - b
            best = each(above[a][r] + straight + above[r][b])
            if detours:
                detour = each(sum([above[x][y] for x, y in towers]) + there + on)
                is_better = there + on < straight if used.greedy else detour < best
                if is_better:
                    best = detour
            table[a][b] = best
    return table


def _from_the_top(c: Matrix, discs: int, source: int, target: int, memo: Memo) -> Number:
    known: dict[tuple[int, ...], Number] = {}

    def direct(n: int, a: int, b: int) -> Number:
        r = 3 - a - b
        return best(n - 1, a, r) + c[a][b] + best(n - 1, r, b)

    def detour(n: int, a: int, b: int) -> Number:
        r = 3 - a - b
        return 2 * best(n - 1, a, b) + c[a][r] + best(n - 1, b, a) + c[r][b]

    def best(n: int, a: int, b: int) -> Number:
        if n == 0:
            return 0
        key = tuple({"n": n, "from": a, "to": b}[part] for part in memo.key)
        routes = (detour, direct) if memo.detour_first else (direct, detour)
        if n <= memo.base:
            return min(route(n, a, b) for route in routes)
        if key not in known:
            known[key] = min(route(n, a, b) for route in routes)
        return known[key]

    return best(discs, source, target)


def memo_faults() -> Iterator[Logic]:
    for key, detour_first, base in product(_SHORT_KEYS, (False, True), (0, 1)):
        mistake = catalogue.MEMO_KEY_IN_TOTAL.filled(key=", ".join(key))
        yield Logic(mistake, memo=Memo(key, detour_first, base))


def logic_faults(puzzle: Puzzle, *, counting: bool) -> Iterator[Logic]:
    """List the faults of logic. With `counting`, list those of a program that only counts the classic moves."""
    yield Logic(catalogue.DISC_COUNT_IN_TOTAL.filled(few_or_many="few", extra=-1), extra_discs=-1)
    yield Logic(catalogue.DISC_COUNT_IN_TOTAL.filled(few_or_many="many", extra=1), extra_discs=1)
    if counting:
        for text, formula in _FORMULAS.items():
            yield Logic(catalogue.COUNT_FORMULA_IN_TOTAL.filled(formula=text), formula=formula)
        return
    yield Logic(catalogue.NO_DETOUR_IN_TOTAL, detours=lambda _: False)
    yield Logic(catalogue.NO_LARGE_DETOUR_IN_TOTAL, detours=lambda n: n == 1)
    yield Logic(catalogue.BASE_DETOUR_IN_TOTAL, detours=lambda n: n > 1)
    yield Logic(catalogue.GREEDY_IN_TOTAL, greedy=True)
    for first_row in _FIRST_FAULTY_ROWS:
        yield Logic(catalogue.IN_PLACE_IN_TOTAL, in_place=True, first_row=first_row)
    yield from _wrong_detours()
    yield from _wrong_cells()
    yield Logic(catalogue.TRANSPOSED_IN_TOTAL, matrix=_transposed)
    yield Logic(catalogue.CHEAPEST_STEPS_IN_TOTAL, matrix=_shortcuts)
    yield from _wrong_goals(puzzle.start.pegs[0], puzzle.goal.pegs[0])


def _wrong_detours() -> Iterator[Logic]:
    for text in _WRONG_TOWERS:
        towers = tuple(text.split())
        fault = "leaves out a tower" if len(towers) < 3 else "sends a tower the wrong way"
        terms = " + ".join(_cell("above", tower) for tower in towers)
        yield Logic(catalogue.DETOUR_TERMS_IN_TOTAL.filled(fault=fault, towers=terms), towers=towers)


def _wrong_cells() -> Iterator[Logic]:
    for right in _COSTS:
        route = "direct route" if right == "ab" else "detour"
        for wrong in _CELLS:
            if wrong == right:
                continue
            mistake = catalogue.WRONG_COST_IN_TOTAL.filled(route=route, cell=_cell("c", wrong), right=_cell("c", right))
            costs = tuple(wrong if cell == right else cell for cell in _COSTS)
            for first_row in _FIRST_FAULTY_ROWS:
                yield Logic(mistake, costs=costs, first_row=first_row)


def _wrong_goals(start: int, goal: int) -> Iterator[Logic]:
    for source, target in PAIRS:
        if (source, target) != (start, goal):
            mistake = catalogue.WRONG_GOAL_IN_TOTAL.filled(
                source=PEG_NAMES[source], target=PEG_NAMES[target], start=PEG_NAMES[start], goal=PEG_NAMES[goal]
            )
            yield Logic(mistake, ends=(source, target))


def _transposed(c: Matrix) -> Matrix:
    return [list(column) for column in zip(*c, strict=True)]


def _cell(table: str, ends: str) -> str:
    return f"{table}[{ends[0]}][{ends[1]}]"


def _shortcuts(c: Matrix) -> Matrix:
    """Lower each cost to that of the two moves through the third peg, where those are cheaper."""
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
    """Give the function that cuts a number to a type with so many bits."""
    low = -(2 ** (bits - 1)) if signed else 0
    return lambda number: number if number == math.inf else (int(number) - low) % (1 << bits) + low


def _single(number: Number) -> float:
    """Round a number to a 32-bit float."""
    return float(struct.unpack("f", struct.pack("f", number))[0])


_SMALL_INFINITIES = {
    "10^9": 10**9,
    "10^9 + 7": 10**9 + 7,
    "999999999": 10**9 - 1,
    "10^15": 10**15,
    "10^18": 10**18,
    "0x3f3f3f3f": 0x3F3F3F3F,
    "0x7f7f7f7f": 0x7F7F7F7F,
    "2^31 - 1": 2**31 - 1,
    "2^63 - 1": 2**63 - 1,
}


def arithmetic_faults() -> Iterator[Arithmetic]:
    """List the ways in which a program's numbers can be too small for the total."""
    for bits, wider in ((32, "64 bits (in C, `long long` and `%lld`)"), (64, "an integer of any size")):
        mistake = catalogue.OVERFLOW_IN_TOTAL.filled(bits=bits, wider=wider)
        for signed in (True, False):
            yield Arithmetic(mistake, each=_wrapping(bits, signed=signed))
            yield Arithmetic(mistake, last=_wrapping(bits, signed=signed))
    for text, infinity in _SMALL_INFINITIES.items():
        yield Arithmetic(catalogue.SMALL_INFINITY_IN_TOTAL.filled(number=text), each=partial(min, infinity))
    for narrowing in (float, _single):
        yield Arithmetic(catalogue.FLOATS_IN_TOTAL, each=narrowing, real=True)
        yield Arithmetic(catalogue.FLOATS_IN_TOTAL, last=narrowing, real=True)
