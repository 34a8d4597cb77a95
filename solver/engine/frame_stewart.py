"""More than three pegs: park the top discs, move the rest with one peg fewer, and bring the top discs after."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from solver.engine.route import Route
from solver.model.position import Move, Position


class Split(NamedTuple):
    """How many of a tower's discs to park, and how many moves the tower then takes."""

    parked: int
    length: int


Splits = dict[int, list[Split]]  # by the number of pegs, and then by the number of discs


def splits(discs: int, pegs: int) -> Splits:
    """Find the best split of every tower up to this size, on every number of pegs up to this one.

    Both halves of the sum are convex, so one more disc joins whichever half it lengthens less.

    >>> splits(10, 4)[4][10]
    Split(parked=6, length=49)
    """
    table = {3: [Split(max(size - 1, 0), 2**size - 1) for size in range(discs + 1)]}
    for peg_count in range(4, pegs + 1):
        row = [Split(0, 0), Split(0, 1)]
        with_a_peg_fewer = table[peg_count - 1]
        for size in range(2, discs + 1):
            options = [
                Split(parked, 2 * row[parked].length + with_a_peg_fewer[size - parked].length)
                for parked in (row[-1].parked + 1, row[-1].parked)
            ]
            row.append(min(options, key=lambda split: split.length))
        table[peg_count] = row
    return table


class _Task(NamedTuple):
    """Move `discs` discs, from disc `smallest` up, using the `spare` pegs."""

    smallest: int
    discs: int
    source: int
    target: int
    spare: frozenset[int]

    @classmethod
    def whole_tower(cls, discs: int, pegs: int, source: int, target: int) -> "_Task":
        return cls(1, discs, source, target, frozenset(range(pegs)) - {source, target})

    @property
    def pegs(self) -> int:
        return len(self.spare) + 2

    def phases(self, parked: int, parking_peg: int) -> tuple["_Task", "_Task", "_Task"]:
        """Split the task in three: park the top discs, move the rest, and bring the top discs after."""
        others = self.spare - {parking_peg}
        return (
            _Task(self.smallest, parked, self.source, parking_peg, others | {self.target}),
            _Task(self.smallest + parked, self.discs - parked, self.source, self.target, others),
            _Task(self.smallest, parked, parking_peg, self.target, others | {self.source}),
        )


class _Tower(Route):
    """The route of one task. Its parts are made when first asked for, since a total needs none of them."""

    def __init__(self, task: _Task, split: Split, price: int, route_of: Callable[[_Task], Route]) -> None:
        self.cost = price * split.length
        self.length = split.length
        self.move = None
        self._task = task
        self._parked = split.parked
        self._route_of = route_of

    @cached_property
    def parts(self) -> tuple[Route, ...]:  # type: ignore[override]
        phases = self._task.phases(self._parked, parking_peg=min(self._task.spare))
        return tuple(map(self._route_of, phases))


def route(discs: int, pegs: int, source: int, target: int, price: int = 1) -> Route:
    """Give the route, in which each move costs `price` units."""
    table = splits(discs, pegs)

    @cache
    def route_of(task: _Task) -> Route:
        if task.discs == 1:
            return Route(price, 1, move=Move(task.smallest, task.source, task.target))
        return _Tower(task, table[task.pegs][task.discs], price, route_of)

    return route_of(_Task.whole_tower(discs, pegs, source, target))


def moves_to(position: Position, pegs: int, source: int, target: int) -> int | None:
    """Count the moves after which a Frame–Stewart route is at this position, with any best split and parking peg."""
    discs = len(position.pegs)
    table = splits(discs, pegs)

    @cache
    def moves_within(task: _Task) -> int | None:
        places = position.pegs[task.smallest - 1 :][: task.discs]
        length = table[task.pegs][task.discs].length
        if set(places) == {task.source}:
            return 0
        if set(places) == {task.target}:
            return length
        ends = {task.source, task.target}
        if task.discs == 1 or places[-1] not in ends or not set(places) <= task.spare | ends:
            return None
        for moves_before, phase in _phases_that_fit(task, places, table):
            moves = moves_within(phase)
            if moves is not None:
                return moves_before + moves
        return None

    return moves_within(_Task.whole_tower(discs, pegs, source, target))


def _phases_that_fit(task: _Task, places: tuple[int, ...], table: Splits) -> Iterator[tuple[int, _Task]]:
    """Give each phase of a best route in which the task's discs could be at these places, and the moves before it."""
    has_three_pegs = task.pegs == 3
    choices_of_parked = [task.discs - 1] if has_three_pegs else range(1, task.discs)
    for parked in choices_of_parked:
        moves_to_park = table[task.pegs][parked].length
        moves_of_the_rest = 1 if has_three_pegs else table[task.pegs - 1][task.discs - parked].length
        if 2 * moves_to_park + moves_of_the_rest != table[task.pegs][task.discs].length:
            continue
        pegs_of_the_top = set(places[:parked])
        pegs_of_the_rest = set(places[parked:])
        for parking_peg in task.spare:
            parking, moving_the_rest, bringing_after = task.phases(parked, parking_peg)
            if pegs_of_the_rest == {task.source}:
                yield 0, parking
            if pegs_of_the_rest == {task.target}:
                yield moves_to_park + moves_of_the_rest, bringing_after
            if pegs_of_the_top == {parking_peg} and not has_three_pegs:
                yield moves_to_park, moving_the_rest
