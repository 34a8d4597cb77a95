"""How far the cost of one move may change while a route stays a cheapest one.

With that cost as a variable, each route's total is a line, and the minimum is the lowest of those lines. To find
where ours stops being lowest, solve far away, go to where that route's line crosses ours, and repeat.
"""

from fractions import Fraction
from typing import NamedTuple

from solver.costs import Costs
from solver.errors import HanoiError
from solver.limits import MAX_RANGE_DISCS
from solver.position import PAIRS, PEG_NAMES
from solver.puzzle import Puzzle
from solver.route import Route
from solver.three_pegs import Engine


class CostRange(NamedTuple):
    """The route makes the move `uses` times, and is a cheapest one from `low` to `high`.

    A `high` of None is no upper end. Both are None if there is no such cost: the move is forbidden, and once it is
    allowed, a disc that weighs nothing makes it for free on a cheaper route.
    """

    uses: int
    low: Fraction | None
    high: Fraction | None


class _Line(NamedTuple):
    """A route's total, in units, is `base` + `slope` × the cost that varies."""

    base: int
    slope: int


def has_ranges(puzzle: Puzzle) -> bool:
    """Say whether the ranges of the costs can be found for this puzzle."""
    return puzzle.pegs == 3 and puzzle.discs <= MAX_RANGE_DISCS


def ranges(puzzle: Puzzle, route: Route) -> dict[str, CostRange]:
    if not has_ranges(puzzle):
        raise HanoiError(f"The ranges of the costs are offered only for three pegs, and up to {MAX_RANGE_DISCS} discs.")
    made, unit = route.tally().items(), 10**puzzle.costs.places
    # No route has 3ⁿ moves, so at this cost one use of a move outweighs all the others together.
    far = 3**puzzle.discs * max(puzzle.price(disc + 1, *pair) for disc in range(puzzle.discs) for pair in PAIRS) + 1
    found = {}
    for pair in PAIRS:
        own, uses = _line_of(route, puzzle, pair), sum(times for move, times in made if move[1:] == pair)
        low, high = (_end(own, Fraction(start), puzzle, pair) for start in (0, far))
        name = PEG_NAMES[pair[0]] + PEG_NAMES[pair[1]]
        if low is None or high is None:
            found[name] = CostRange(uses, None, None)
        else:
            found[name] = CostRange(uses, low / unit, None if high == far else high / unit)
    return found


def _end(own: _Line, cost: Fraction, puzzle: Puzzle, pair: tuple[int, int]) -> Fraction | None:
    """Give the cost nearest to this one at which our route is a cheapest one, or None if there is none."""
    while True:
        best = _line_of(_best_route(puzzle, pair, cost), puzzle, pair)
        if best.base + best.slope * cost == own.base + own.slope * cost:
            return cost
        if best.slope == own.slope:  # that line is below ours at every cost
            return None
        cost = Fraction(best.base - own.base, own.slope - best.slope)


def _best_route(puzzle: Puzzle, pair: tuple[int, int], cost: Fraction) -> Route:
    """Every price is multiplied by the cost's denominator, so that all stay whole numbers."""

    def price(disc: int, a: int, b: int) -> int:
        if (a, b) == pair:
            return puzzle.weights.of(disc) * cost.numerator
        return puzzle.price(disc, a, b) * cost.denominator

    rows = [list(row) for row in puzzle.costs.rows]
    rows[pair[0]][pair[1]] = 0  # so that the move is allowed, even if the puzzle forbids it
    route = Engine(Costs(tuple(map(tuple, rows))), puzzle.discs, price=price).route(puzzle.start, puzzle.goal)
    assert route  # the puzzle has one, and no move has been taken away
    return route


def _line_of(route: Route, puzzle: Puzzle, pair: tuple[int, int]) -> _Line:
    made = route.tally().items()
    base = sum(times * puzzle.price(*move) for move, times in made if move[1:] != pair)
    return _Line(base, sum(times * puzzle.weights.of(move.disc) for move, times in made if move[1:] == pair))
