"""Solving a puzzle, and reading any part of the solution."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from solver import frame_stewart
from solver.amounts import Amount
from solver.costs import Costs
from solver.errors import HanoiError, UnreachableError
from solver.position import PAIRS, PEG_NAMES, Move, Position
from solver.puzzle import Puzzle
from solver.route import STAY, Route
from solver.three_pegs import CHEAPEST, Engine, Order


@dataclass(frozen=True, slots=True, eq=False)
class Plan:
    """An optimal route. It has no `len()`, which overflows at 2⁶³; use `length`."""

    puzzle: Puzzle
    route: Route = field(repr=False)

    @property
    def cost(self) -> Amount:
        return self.puzzle.costs.amount(self.route.cost)

    @property
    def length(self) -> int:
        return self.route.length

    def moves(self, start: int | None = None, stop: int | None = None) -> Iterator[Move]:
        """The moves, bounded like a slice.

        >>> [str(move) for move in solve(64).moves(-2)]
        ['disc 2 A → C', 'disc 1 B → C']
        """
        if not all(bound is None or isinstance(bound, int) for bound in (start, stop)):
            raise HanoiError("Move numbers must be whole numbers.")
        bounds = range(self.length)[start:stop]
        return self.route.moves(bounds.start, bounds.stop)

    def position(self, moves: int) -> Position:
        """The position after this many moves."""
        return self.route.position_after(self._within(moves), self.puzzle.start)

    def cost_after(self, moves: int) -> Amount:
        """What the first `moves` moves cost."""
        return self.puzzle.costs.amount(self.route.cost_after(self._within(moves)))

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
    pegs: int = 3,
) -> Plan:
    """The cheapest route, and of those the shortest. The goal is the last peg unless given.

    With five pegs or more this is the Frame–Stewart route, the best known but not proven optimal.

    >>> [str(move) for move in solve(2).moves()]
    ['disc 1 A → B', 'disc 2 A → C', 'disc 1 B → C']
    """
    return plan_for(Puzzle.read(discs, costs, start, goal, pegs))


def plan_for(puzzle: Puzzle, order: Order = CHEAPEST) -> Plan:
    if puzzle.start == puzzle.goal:
        return Plan(puzzle, STAY)
    if puzzle.pegs > 3:
        return Plan(puzzle, frame_stewart.route(puzzle.discs, puzzle.pegs, puzzle.start.pegs[0], puzzle.goal.pegs[0]))
    route = Engine(puzzle.costs, puzzle.discs, order).route(puzzle.start, puzzle.goal)
    if route is None:
        raise UnreachableError(f"There is no route to the goal: {_obstacle(puzzle)}.")
    return Plan(puzzle, route)


def _obstacle(puzzle: Puzzle) -> str:
    allowed = [pair for pair in PAIRS if puzzle.costs.allows(*pair)]
    for source, target in zip(puzzle.start.pegs, puzzle.goal.pegs, strict=True):
        if source != target and all(b != target for _, b in allowed):
            return f"no allowed move reaches {PEG_NAMES[target]}"
        if source != target and all(a != source for a, _ in allowed):
            return f"no allowed move leaves {PEG_NAMES[source]}"
    return "with these moves forbidden, the smaller discs cannot get out of the way of the larger"
