"""A puzzle: where the discs start and must go. It alone knows which moves are legal, and what they cost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from solver.errors import IllegalMoveError, SearchLimitError
from solver.limits import MAX_SEARCH_POSITIONS
from solver.model.amounts import Amount, unscale
from solver.model.costs import CLASSIC, Costs
from solver.model.position import Position, Step, arrow
from solver.model.weights import UNWEIGHTED, Weights


class Replay(NamedTuple):
    """Where a list stands after its legal moves. `cost` is in units."""

    moves: int
    cost: int
    position: Position


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A start, a goal, what each move costs and what each disc weighs.

    Costs are worked with in whole *units*, so that sums are exact. `amount` turns units into a number to show.
    """

    start: Position
    goal: Position
    costs: Costs = CLASSIC
    weights: Weights = UNWEIGHTED

    @property
    def pegs(self) -> int:
        return self.costs.pegs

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
        """Say whether our route is known to be the best. On five pegs or more, only a search can show that."""
        return self.pegs < 5 or self.is_searchable

    def require_searchable(self) -> None:
        if not self.is_searchable:
            raise SearchLimitError(
                f"No formula is known for this puzzle on {self.pegs} pegs, so I would have to search its positions. "
                f"I can do that for up to {most_searched_discs(self.pegs)} discs, and it has {self.discs:,}."
            )

    def smallest(self, discs: int) -> Self:
        """Give the same puzzle with only this many discs."""
        return replace(
            self,
            start=Position(self.start.pegs[:discs]),
            goal=Position(self.goal.pegs[:discs]),
            weights=Weights(self.weights.values[:discs]),
        )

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
        floor = self.discs + 1  # it lies under each stack like a disc that is larger than all others
        stacks = [[floor, *(start or self.start).stack(peg)] for peg in range(self.pegs)]
        cells = self.costs.units
        weight_of = {disc: self.weights.of(disc) for disc in range(1, floor)}
        moves = 0
        cost = 0
        for source, target, named_disc in steps:
            top = stacks[source][-1]
            cell = cells[source][target]
            if cell is None or top >= stacks[target][-1]:
                break
            if check_discs and named_disc is not None and named_disc != top:
                break
            stacks[target].append(stacks[source].pop())
            moves += 1
            cost += weight_of[top] * cell
        peg_of = {disc: peg for peg, stack in enumerate(stacks) for disc in stack}
        return Replay(moves, cost, Position(tuple(peg_of[disc] for disc in range(1, floor))))

    def is_solved_by(self, steps: Sequence[Step]) -> bool:
        """Say whether every move is legal, and they end at the goal."""
        played = self.replay(steps)
        return played.moves == len(steps) and played.position == self.goal

    def move(self, position: Position, source: int, target: int) -> Position:
        """Make one move, or raise an `IllegalMoveError` that says why it cannot be made."""
        played = self.replay([Step(source, target)], position)
        if played.moves:
            return played.position
        position.move(source, target)  # this words the faults that any puzzle has
        raise IllegalMoveError(f"{arrow(source, target)} is forbidden in this puzzle.")


def most_searched_discs(pegs: int) -> int:
    """Say how many discs a search can take on this many pegs.

    >>> [most_searched_discs(pegs) for pegs in range(4, 9)]
    [9, 7, 7, 6, 6]
    """
    return max(discs for discs in range(1, 20) if pegs**discs <= MAX_SEARCH_POSITIONS)
