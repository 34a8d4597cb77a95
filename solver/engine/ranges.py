"""How far the cost of one move may change while a route stays a cheapest one.

With that cost as a variable, each route's total is a line, and the minimum is the lowest of those lines. To find
where ours stops being lowest, solve far away, go to where that route's line crosses ours, and repeat.
"""

from fractions import Fraction
from typing import NamedTuple

from solver.engine.route import Route
from solver.engine.three_pegs import Engine
from solver.errors import HanoiError
from solver.limits import MAX_RANGE_DISCS
from solver.model.position import PAIRS, PEG_NAMES
from solver.model.puzzle import Puzzle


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
    """Give the range of each move's cost, by its name, such as "AB"."""
    if not has_ranges(puzzle):
        raise HanoiError(f"The ranges of the costs are offered only for three pegs, and up to {MAX_RANGE_DISCS} discs.")
    made = route.tally()
    unit = 10**puzzle.costs.places
    dearest = max(puzzle.price(disc, *pair) for disc in range(1, puzzle.discs + 1) for pair in PAIRS)
    # No route has 3ⁿ moves, so at this cost one use of a move outweighs all the others together.
    far = 3**puzzle.discs * dearest + 1
    found = {}
    for pair in PAIRS:
        own = _line_of(route, puzzle, pair)
        uses = sum(times for move, times in made.items() if move.pair == pair)
        low = _end(own, Fraction(0), puzzle, pair)
        high = _end(own, Fraction(far), puzzle, pair)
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
    """Solve the puzzle with one move at this cost, even if the puzzle forbids it.

    Every price is multiplied by the cost's denominator, so that all stay whole numbers.
    """

    def price(disc: int, source: int, target: int) -> int | None:
        if (source, target) == pair:
            return puzzle.weights.of(disc) * cost.numerator
        if not puzzle.costs.allows(source, target):
            return None
        return puzzle.price(disc, source, target) * cost.denominator

    route = Engine(puzzle.discs, price).route(puzzle.start, puzzle.goal)
    assert route  # the puzzle has one, and no move has been taken away
    return route


def _line_of(route: Route, puzzle: Puzzle, pair: tuple[int, int]) -> _Line:
    base = 0
    slope = 0
    for move, times in route.tally().items():
        if move.pair == pair:
            slope += times * puzzle.weights.of(move.disc)
        else:
            base += times * puzzle.price(*move)
    return _Line(base, slope)
