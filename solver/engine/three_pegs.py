"""The one engine for three pegs: classic, weighted and restricted puzzles, between any two positions.

The largest disc that has to move goes either *direct* or on a *detour* by the third peg. It never
returns to a peg, because dropping its moves in between leaves a legal route that is no dearer.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple, Self

from solver.engine.route import STAY, Route
from solver.model.position import PAIRS, Move, Position, third_peg
from solver.model.puzzle import Puzzle

Order = Callable[[Route], tuple[int, int]]
CHEAPEST: Order = attrgetter("cost", "length")
SHORTEST: Order = attrgetter("length", "cost")

Price = Callable[[int, int, int], int | None]  # of a move, from its disc, source and target; None forbids it
ByPeg = Sequence[Route | None]  # None stands for "impossible" throughout


class Choice(NamedTuple):
    """The direct route and the detour for one disc, each as its parts in order."""

    disc: int
    source: int
    target: int
    direct: tuple[Route | None, ...]
    detour: tuple[Route | None, ...]


def join(parts: tuple[Route | None, ...]) -> Route | None:
    """Put routes end to end. If one of them is impossible, so is the whole."""
    cost = 0
    length = 0
    for part in parts:
        if part is None:
            return None
        cost += part.cost
        length += part.length
    return Route(cost, length, parts)  # type: ignore[arg-type]  # the loop has ruled out None


class Engine:
    """Solves puzzles on three pegs, from a table of the best routes of whole towers.

    `towers[n][source][target]` is the best way to take a tower of n discs from one peg to another.
    """

    def __init__(self, discs: int, price: Price, order: Order = CHEAPEST) -> None:
        self._order = order
        self._single_moves: list[dict[tuple[int, int], Route]] = [{}]  # by disc, and then by source and target
        self.towers: list[list[ByPeg]] = [[[STAY] * 3] * 3]
        for disc in range(1, discs + 1):
            self._single_moves.append(_single_moves(disc, price))
            self.towers.append(self._next_row(disc))

    @classmethod
    def of(cls, puzzle: Puzzle, order: Order = CHEAPEST) -> Self:
        def price(disc: int, source: int, target: int) -> int | None:
            return puzzle.price(disc, source, target) if puzzle.costs.allows(source, target) else None

        return cls(puzzle.discs, price, order)

    def route(self, start: Position, goal: Position) -> Route | None:
        choice = self.choice(start, goal)
        return STAY if choice is None else self._best(choice)

    def choice(self, start: Position, goal: Position) -> Choice | None:
        """Return the choice for the largest disc that differs, or None if the positions are equal."""
        disc = len(start.pegs)
        while disc and start.pegs[disc - 1] == goal.pegs[disc - 1]:
            disc -= 1
        if not disc:
            return None
        gathered = self.gather(start.pegs[: disc - 1])
        scattered = self.scatter(goal.pegs[: disc - 1])
        return self._choice(disc, start.pegs[disc - 1], goal.pegs[disc - 1], gathered, scattered)

    def gather(self, pegs: tuple[int, ...]) -> ByPeg:
        """Return the best way to stack these smallest discs on each peg."""
        if len(set(pegs)) == 1:
            return self.towers[len(pegs)][pegs[0]]
        best: ByPeg = [STAY] * 3
        for disc, source in enumerate(pegs, 1):
            with_this_disc = list(best)  # on its own peg it need not move, so that route stays as it is
            for target in range(3):
                if target != source:
                    choice = self._choice(disc, source, target, best, self._arriving(disc - 1, target))
                    with_this_disc[target] = self._best(choice)
            best = with_this_disc
        return best

    def scatter(self, pegs: tuple[int, ...]) -> ByPeg:
        """Return the best way to take a tower on each peg to this position."""
        if len(set(pegs)) == 1:
            return self._arriving(len(pegs), pegs[0])
        best: ByPeg = [STAY] * 3
        for disc, target in enumerate(pegs, 1):
            with_this_disc = list(best)
            for source in range(3):
                if source != target:
                    choice = self._choice(disc, source, target, self.towers[disc - 1][source], best)
                    with_this_disc[source] = self._best(choice)
            best = with_this_disc
        return best

    def takes_detour(self, choice: Choice) -> bool:
        """Say which of the two ways the engine takes. A tie goes to the direct one."""
        return self._is_better(join(choice.detour), join(choice.direct))

    def _next_row(self, disc: int) -> list[ByPeg]:
        """Work out the towers of this many discs from those of one fewer."""
        leaving = self.towers[disc - 1]
        arriving = list(zip(*leaving, strict=True))
        row: list[list[Route | None]] = [[STAY] * 3 for _ in range(3)]
        for source, target in PAIRS:
            row[source][target] = self._best(self._choice(disc, source, target, leaving[source], arriving[target]))
        return list(row)

    def _choice(self, disc: int, source: int, target: int, gathered: ByPeg, scattered: ByPeg) -> Choice:
        """Lay out the two ways for one disc.

        `gathered[peg]` stacks the smaller discs on that peg, and `scattered[peg]` takes them from there to their goal.
        """
        spare = third_peg(source, target)
        moves = self._single_moves[disc]
        direct = (gathered[spare], moves.get((source, target)), scattered[spare])
        detour = (
            gathered[target],
            moves.get((source, spare)),
            self.towers[disc - 1][target][source],
            moves.get((spare, target)),
            scattered[source],
        )
        return Choice(disc, source, target, direct, detour)

    def _best(self, choice: Choice) -> Route | None:
        direct = join(choice.direct)
        detour = join(choice.detour)
        return detour if self._is_better(detour, direct) else direct

    def _is_better(self, route: Route | None, other: Route | None) -> bool:
        return route is not None and (other is None or self._order(route) < self._order(other))

    def _arriving(self, discs: int, target: int) -> ByPeg:
        """Return the best way for a tower to reach this peg from each peg."""
        return [routes[target] for routes in self.towers[discs]]


class DirectOnlyEngine(Engine):
    """Solves puzzles as a program does that never tries the detour."""

    def _best(self, choice: Choice) -> Route | None:
        return join(choice.direct)


def _single_moves(disc: int, price: Price) -> dict[tuple[int, int], Route]:
    """Make a route of one move for each move that is allowed."""
    moves = {}
    for source, target in PAIRS:
        cost = price(disc, source, target)
        if cost is not None:
            moves[source, target] = Route(cost, 1, move=Move(disc, source, target))
    return moves
