"""Solving a puzzle, and reading any part of the solution."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from solver.engine import frame_stewart
from solver.engine.methods import best_route
from solver.engine.ranges import CostRange, ranges
from solver.engine.route import Route
from solver.engine.three_pegs import CHEAPEST, Order
from solver.errors import HanoiError, UnreachableError
from solver.model.amounts import Amount, counted
from solver.model.costs import Costs, rule_costs
from solver.model.position import PEG_NAMES, Move, Position, pairs_of
from solver.model.puzzle import Puzzle
from solver.notation.puzzles import GivenWeights, read_position_in, read_puzzle


class Counts(NamedTuple):
    """A route's moves in all, by disc from disc 1 up, and by pair of pegs, such as "AB" for A to B."""

    moves: int
    by_disc: list[int]
    by_pair: dict[str, int]


@dataclass(frozen=True, slots=True, eq=False)
class Plan:
    """A best route for a puzzle. It has no `len()`, which overflows at 2⁶³; use `length`."""

    puzzle: Puzzle
    route: Route = field(repr=False)

    @property
    def cost(self) -> Amount:
        return self.puzzle.amount(self.route.cost)

    @property
    def length(self) -> int:
        return self.route.length

    def moves(self, start: int | None = None, stop: int | None = None) -> Iterator[Move]:
        """Return the moves, bounded like a slice.

        >>> [str(move) for move in solve(64).moves(-2)]
        ['disc 2 A → C', 'disc 1 B → C']
        """
        if not all(bound is None or isinstance(bound, int) for bound in (start, stop)):
            raise HanoiError("Move numbers must be whole numbers.")
        bounds = range(self.length)[start:stop]
        return self.route.moves(bounds.start, bounds.stop)

    def position(self, moves: int) -> Position:
        return self.route.position_after(self._within(moves), self.puzzle.start)

    def cost_after(self, moves: int) -> Amount:
        return self.puzzle.amount(self.route.cost_after(self._within(moves)))

    def move(self, number: int) -> Move:
        """Give one move. The first is number 1."""
        if not isinstance(number, int) or not 1 <= number <= self.length:
            raise HanoiError(f"There is no such move: the route has {counted(self.length, 'move')}.")
        return next(self.moves(number - 1, number))

    def count(self) -> Counts:
        """Count the moves of each disc, and those between each pair of pegs.

        >>> solve(3).count()
        Counts(moves=7, by_disc=[4, 2, 1], by_pair={'AB': 1, 'AC': 3, 'BA': 1, 'BC': 1, 'CA': 0, 'CB': 1})
        """
        by_disc = [0] * self.puzzle.discs
        by_pair = {_name_of(pair): 0 for pair in pairs_of(self.puzzle.pegs)}
        for move, times in self.route.tally().items():
            by_disc[move.disc - 1] += times
            by_pair[_name_of(move.pair)] += times
        return Counts(self.length, by_disc, by_pair)

    def ranges(self) -> dict[str, CostRange]:
        """Say how often each move is used, and between which costs of it this route stays a cheapest one.

        >>> solve(2, "0 1 9; 1 0 1; 1 1 0").ranges()["AC"]
        CostRange(uses=0, low=Fraction(5, 1), high=None)
        """
        return ranges(self.puzzle, self.route)

    def find(self, position: Position | str) -> int | None:
        """Say after how many moves a best route is at this position, or give None if none ever is.

        On four pegs or more, past the limit of the search, only Frame–Stewart's routes are tried.

        >>> solve(3).find("3 | 2 1 |"), solve(3).find("B")
        (3, None)
        """
        puzzle = self.puzzle
        place = read_position_in(puzzle, position)
        if place == puzzle.start:
            return 0
        if place == puzzle.goal:
            return self.length
        if not self.length:
            return None
        if puzzle.pegs > 3 and not puzzle.is_searchable:
            return frame_stewart.moves_to(place, puzzle.pegs, puzzle.start.pegs[0], puzzle.goal.pegs[0])
        there = best_route(replace(puzzle, goal=place))
        onward = best_route(replace(puzzle, start=place))
        if there is None or onward is None:
            return None
        is_a_best_route = there.cost + onward.cost == self.route.cost and there.length + onward.length == self.length
        return there.length if is_a_best_route else None

    def _within(self, moves: int) -> int:
        if not isinstance(moves, int) or not 0 <= moves <= self.length:
            raise HanoiError("The number of moves must be from 0 to the length of the route.")
        return moves


def solve(
    discs: int,
    costs: Costs | str | None = None,
    *,
    start: Position | str = "A",
    goal: Position | str | None = None,
    pegs: int | None = None,
    weights: GivenWeights = None,
) -> Plan:
    """Return the cheapest route, and of those the shortest. The goal is the last peg unless given.

    There are three pegs, unless `pegs` or the matrix says otherwise. For a tall tower on five equal pegs or more, this
    is Frame–Stewart's route, the best known but not proven optimal.

    >>> [str(move) for move in solve(2).moves()]
    ['disc 1 A → B', 'disc 2 A → C', 'disc 1 B → C']
    """
    return plan_for(read_puzzle(discs, costs, start, goal, pegs, weights))


def plan_for(puzzle: Puzzle, order: Order = CHEAPEST) -> Plan:
    """Solve a puzzle, or raise an `UnreachableError` that says what stands in the way."""
    route = best_route(puzzle, order)
    if route is None:
        example = str(rule_costs("adjacent", puzzle.pegs))
        raise UnreachableError(f"There is no route to the goal: {_obstacle(puzzle)}.", example=example)
    return Plan(puzzle, route)


def _name_of(pair: tuple[int, int]) -> str:
    return "".join(PEG_NAMES[peg] for peg in pair)


def _obstacle(puzzle: Puzzle) -> str:
    """Say why a puzzle has no route."""
    allowed = [pair for pair in pairs_of(puzzle.pegs) if puzzle.costs.allows(*pair)]
    can_be_left = {source for source, _ in allowed}
    can_be_reached = {target for _, target in allowed}
    for source, target in zip(puzzle.start.pegs, puzzle.goal.pegs, strict=True):
        if source != target and target not in can_be_reached:
            return f"no allowed move reaches {PEG_NAMES[target]}"
        if source != target and source not in can_be_left:
            return f"no allowed move leaves {PEG_NAMES[source]}"
    return "with these moves forbidden, the smaller discs cannot get out of the way of the larger"
