"""Routes as shared nodes, so that a route of 3ⁿ moves takes O(n) memory and any move is one descent away."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from solver.model.position import Move, Position

_CHUNK = 4096  # a part this short is spelled out once for each listing, and then reused


class Route:
    """One move, or shorter routes end to end. `cost` is in the units of its `Puzzle`."""

    __slots__ = ("cost", "length", "move", "parts")

    def __init__(self, cost: int, length: int, parts: tuple["Route", ...] = (), move: Move | None = None) -> None:
        self.cost = cost
        self.length = length
        self.parts = parts
        self.move = move

    def moves(self, start: int, stop: int) -> Iterator[Move]:
        """Give the moves from number `start` up to but not including `stop`, counted from 0."""
        return chain.from_iterable(self._chunks(start, stop))

    def cost_after(self, count: int) -> int:
        return sum(part.cost for part in self._prefix(count))

    def tally(self) -> Counter[Move]:
        """Count how often each move is made. A shared part is visited once, after every part that holds it."""
        holders: Counter[Route] = Counter()
        pending = [self]
        while pending:
            for part in pending.pop().parts:
                holders[part] += 1
                if holders[part] == 1:
                    pending.append(part)
        times = Counter([self])
        made: Counter[Move] = Counter()
        pending = [self]
        while pending:
            whole = pending.pop()
            if whole.move:
                made[whole.move] += times[whole]
            for part in whole.parts:
                times[part] += times[whole]
                holders[part] -= 1
                if not holders[part]:
                    pending.append(part)
        return made

    def has_the_moves_of(self, other: "Route") -> bool:
        """Say whether two routes make the same moves in the same order, whatever those cost.

        Both are read from the front. Two parts that have been compared once are passed over when they meet again,
        so routes of 3ⁿ moves take about n steps.
        """
        if self.length != other.length:
            return False
        compared: set[tuple[Route, Route]] = set()
        ours = [self]
        theirs = [other]
        while ours and theirs:
            our_part = ours[-1]
            their_part = theirs[-1]
            if our_part.move and their_part.move:
                if our_part.move != their_part.move:
                    return False
            elif (our_part, their_part) not in compared:
                if our_part.length == their_part.length:
                    compared.add((our_part, their_part))
                if our_part.length >= their_part.length:
                    _open_next_part(ours)
                if their_part.length >= our_part.length:
                    _open_next_part(theirs)
                continue
            ours.pop()
            theirs.pop()
        return True

    def position_after(self, count: int, start: Position) -> Position:
        """Give the position after this many moves.

        Each disc is where its last move put it, so this reads backwards. A part met before has nothing to add.
        """
        landed: dict[int, int] = {}
        seen: set[Route] = set()
        pending = self._prefix(count)
        while pending:
            part = pending.pop()
            if part.move:
                landed.setdefault(part.move.disc, part.move.target)
            elif part not in seen:
                seen.add(part)
                pending += part.parts
        return Position(tuple(landed.get(disc, peg) for disc, peg in enumerate(start.pegs, 1)))

    def _prefix(self, count: int) -> list["Route"]:
        """Return the whole parts that make up the first `count` moves."""
        prefix = []
        pending = [self]
        while count:
            part = pending.pop()
            if part.length <= count:
                prefix.append(part)
                count -= part.length
            else:
                pending = list(reversed(part.parts))
        return prefix

    def _chunks(self, skip: int, stop: int) -> Iterator[tuple[Move, ...]]:
        """Give the moves from `skip` to `stop`, a short part at a time."""
        spelled: dict[Route, tuple[Move, ...]] = {}
        wanted = stop - skip
        pending = [self]
        while wanted > 0:
            part = pending.pop()
            if part.length <= skip:
                skip -= part.length
            elif not skip and part.length <= wanted and part.length <= _CHUNK:
                wanted -= part.length
                yield part._spell(spelled)
            else:
                pending += reversed(part.parts)

    def _spell(self, spelled: dict["Route", tuple[Move, ...]]) -> tuple[Move, ...]:
        """List every move. `spelled` keeps the lists of the parts that were met before."""
        if self.move:
            return (self.move,)
        if self not in spelled:
            spelled[self] = sum([part._spell(spelled) for part in self.parts], ())
        return spelled[self]


STAY = Route(0, 0)


def _open_next_part(pending: list[Route]) -> None:
    """Replace the part on top of a stack by those of its own parts that hold a move. A single move stays."""
    if not pending[-1].move:
        whole = pending.pop()
        pending.extend(part for part in reversed(whole.parts) if part.length)


def first_move(route: Route | None) -> Move | None:
    return next(route.moves(0, 1)) if route and route.length else None
