"""More than three pegs: park the top discs, move the rest with one peg fewer, and bring the top discs after."""

from typing import NamedTuple

from solver.position import Move
from solver.route import Route


class Split(NamedTuple):
    parked: int
    length: int


def splits(discs: int, pegs: int) -> dict[int, list[Split]]:
    """`splits(...)[p][n]` is how many of n discs to park when there are p pegs, and the moves that takes.

    Both halves of the sum are convex, so one more disc joins whichever half it lengthens less.

    >>> splits(10, 4)[4][10]
    Split(parked=6, length=49)
    """
    table = {3: [Split(max(n - 1, 0), 2**n - 1) for n in range(discs + 1)]}
    for p in range(4, pegs + 1):
        row, fewer = [Split(0, 0), Split(0, 1)], table[p - 1]
        for n in range(2, discs + 1):
            options = (Split(k, 2 * row[k].length + fewer[n - k].length) for k in (row[-1].parked + 1, row[-1].parked))
            row.append(min(options, key=lambda split: split.length))
        table[p] = row
    return table


class _Task(NamedTuple):
    """Move `discs` discs, from disc `smallest` up, using the `spare` pegs."""

    smallest: int
    discs: int
    source: int
    target: int
    spare: frozenset[int]


def route(discs: int, pegs: int, source: int, target: int) -> Route:
    table = splits(discs, pegs)
    whole = _Task(1, discs, source, target, frozenset(range(pegs)) - {source, target})
    done: dict[_Task, Route] = {}
    pending = [whole]
    while pending:
        task = smallest, count, a, b, spare = pending.pop()
        if task in done:
            continue
        if count == 1:
            done[task] = Route(1, 1, move=Move(smallest, a, b))
            continue
        parked, length = table[len(spare) + 2][count]
        park = min(spare)
        others = spare - {park}
        steps = (
            _Task(smallest, parked, a, park, others | {b}),
            _Task(smallest + parked, count - parked, a, b, others),
            _Task(smallest, parked, park, b, others | {a}),
        )
        if missing := [step for step in steps if step not in done]:
            pending += (task, *missing)
        else:
            done[task] = Route(length, length, tuple(done[step] for step in steps))
    return done[whole]
