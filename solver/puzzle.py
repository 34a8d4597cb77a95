"""A puzzle: where the discs start and must go. It alone knows which moves are legal, and what they cost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from solver.amounts import Amount, unscale
from solver.costs import CLASSIC, RULES, Costs, rule_costs
from solver.errors import HanoiError, IllegalMoveError, MatrixError, PositionError, SearchLimitError
from solver.limits import MAX_PEGS, MAX_SEARCH_POSITIONS
from solver.notation.positions import read_position
from solver.notation.weights import read_weights
from solver.position import Position, Step, arrow
from solver.weights import UNWEIGHTED, Weights

GivenWeights = Weights | str | Amount | Sequence[Amount] | None


class Replay(NamedTuple):
    """Where a list stands after its legal moves. `cost` is in units."""

    moves: int
    cost: int
    position: Position


@dataclass(frozen=True, slots=True)
class Puzzle:
    """Costs are worked with in whole *units*, so that sums are exact. `amount` turns units into a number to show."""

    start: Position
    goal: Position
    costs: Costs = CLASSIC
    pegs: int = 3
    weights: Weights = UNWEIGHTED

    def __post_init__(self) -> None:
        if self.pegs != self.costs.pegs == 3 and self.costs == CLASSIC:
            object.__setattr__(self, "costs", rule_costs("classic", self.pegs))
        elif self.pegs == 3:
            object.__setattr__(self, "pegs", self.costs.pegs)

    @classmethod
    def read(
        cls,
        discs: int,
        costs: Costs | str | None = None,
        start: Position | str | None = None,
        goal: Position | str | None = None,
        pegs: int | None = None,
        weights: GivenWeights = None,
    ) -> Self:
        """Build a puzzle from what a person gave. By default the tower goes from the first peg to the last."""
        if not isinstance(discs, int) or isinstance(discs, bool) or discs < 1:
            raise HanoiError("The number of discs must be a whole number, 1 or more.")
        if pegs is not None and (not isinstance(pegs, int) or not 3 <= pegs <= MAX_PEGS):
            raise HanoiError(f"The number of pegs must be from 3 to {MAX_PEGS}.")
        matrix = _matrix(costs, discs, pegs)
        if not isinstance(weights, Weights):
            weights = UNWEIGHTED if weights is None else read_weights(weights, discs)
        ends = _end("Start", start, 0, discs, matrix.pegs), _end("Goal", goal, matrix.pegs - 1, discs, matrix.pegs)
        puzzle = cls(*ends, matrix, matrix.pegs, weights)
        if puzzle.needs_search:
            puzzle.require_searchable()
        return puzzle

    @property
    def discs(self) -> int:
        return len(self.start.pegs)

    @property
    def is_tower(self) -> bool:
        return self.start.is_tower and self.goal.is_tower

    @property
    def is_classic(self) -> bool:
        """Say whether every move is allowed and counts as one."""
        return self.costs.rule == "classic" and not self.weights

    @property
    def is_classic_tower(self) -> bool:
        """Say whether a whole tower is to go to another of three pegs, with every move allowed and counted as one."""
        return self.is_classic and self.pegs == 3 and self.is_tower and self.start != self.goal

    @property
    def is_priced(self) -> bool:
        """Say whether the cost of a route can differ from its number of moves."""
        return self.costs.weighted or bool(self.weights)

    @property
    def needs_search(self) -> bool:
        """Say whether no recurrence is known: there are over three pegs, and Frame–Stewart does not apply."""
        return self.pegs > 3 and not (self.is_tower and self.costs.is_even and self.weights.is_even)

    @property
    def is_searchable(self) -> bool:
        return self.discs <= most_searched_discs(self.pegs)

    @property
    def is_proven(self) -> bool:
        """Whether our route is known to be the best. Frame–Stewart's is for four pegs, and as far as a search goes."""
        return self.pegs < 5 or self.is_searchable

    def require_searchable(self) -> None:
        if not self.is_searchable:
            raise SearchLimitError(
                f"No formula is known for this puzzle on {self.pegs} pegs, so I would have to search its positions. "
                f"I can do that for up to {most_searched_discs(self.pegs)} discs, and it has {self.discs:,}."
            )

    def read_position(self, given: Position | str) -> Position:
        return _end("Position", given, 0, self.discs, self.pegs)

    def smallest(self, discs: int) -> Self:
        """Give the same puzzle with only this many discs."""
        start, goal = Position(self.start.pegs[:discs]), Position(self.goal.pegs[:discs])
        return replace(self, start=start, goal=goal, weights=Weights(self.weights.values[:discs]))

    def price(self, disc: int, source: int, target: int) -> int:
        """Give the cost of an allowed move, in units."""
        return self.weights.of(disc) * self.costs.price(source, target)

    @property
    def places(self) -> int:
        return self.costs.places + self.weights.places

    def amount(self, units: int) -> Amount:
        return unscale(units, self.places)

    def replay(self, steps: Iterable[Step], start: Position | None = None, *, check_discs: bool = True) -> Replay:
        """Play moves up to the first illegal one. A move that names another disc than the top one is illegal."""
        floor = self.discs + 1
        stacks = [[floor, *(start or self.start).stack(peg)] for peg in range(self.pegs)]
        cells, weights = self.costs.units, [0, *map(self.weights.of, range(1, floor))]
        moves = cost = 0
        for source, target, disc in steps:
            top, cell = stacks[source][-1], cells[source][target]
            if cell is None or top >= stacks[target][-1] or (disc is not None and disc != top and check_discs):
                break
            stacks[target].append(stacks[source].pop())
            moves += 1
            cost += weights[top] * cell
        pegs = {disc: peg for peg, stack in enumerate(stacks) for disc in stack}
        return Replay(moves, cost, Position(tuple(pegs[disc] for disc in range(1, floor))))

    def move(self, position: Position, source: int, target: int) -> Position:
        """Make one move, or raise an `IllegalMoveError` that says why it cannot be made."""
        if (played := self.replay([Step(source, target)], position)).moves:
            return played.position
        position.move(source, target)  # this words the faults that any puzzle has
        raise IllegalMoveError(f"{arrow(source, target)} is forbidden in this puzzle.")


def most_searched_discs(pegs: int) -> int:
    """Say how many discs a search can take on this many pegs.

    >>> [most_searched_discs(pegs) for pegs in range(4, 9)]
    [9, 7, 7, 6, 6]
    """
    return max(discs for discs in range(1, 20) if pegs**discs <= MAX_SEARCH_POSITIONS)


def _matrix(given: Costs | str | None, discs: int, pegs: int | None) -> Costs:
    """A rule's name fits any number of pegs. A matrix has its own number, which `pegs` must agree with."""
    if given is None:
        return rule_costs("classic", pegs or 3)
    if isinstance(given, str) and given.strip().lower() in RULES:
        return rule_costs(given.strip().lower(), pegs or 3)
    costs = given if isinstance(given, Costs) else Costs.parse(given, discs=discs)
    if pegs is None or pegs == costs.pegs:
        return costs
    cause = f"The matrix is for {costs.pegs} pegs, but you asked for {pegs}."
    advice = f"Leave out the number of pegs, or give {pegs} rows."
    raise MatrixError(f"{cause} {advice}", example=str(rule_costs("classic", pegs)))


def _end(name: str, given: Position | str | None, default: int, discs: int, pegs: int) -> Position:
    if given is None:
        return Position.tower(discs, default)
    if isinstance(given, str):
        try:
            return read_position(given, discs, pegs)
        except PositionError as error:
            raise PositionError(f"{name}: {error}", example=error.example) from None
    if not isinstance(given, Position):
        raise PositionError(f"{name}: Give a peg's name, a position as text, or a Position.")
    if len(given.pegs) != discs or not all(isinstance(peg, int) and 0 <= peg < pegs for peg in given.pegs):
        raise PositionError(f"{name}: The position must put each of {discs} discs on a peg from 0 to {pegs - 1}.")
    return given
