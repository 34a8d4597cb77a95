"""Pegs, moves and positions. Pegs count from 0 and discs from 1, the smallest."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from typing import NamedTuple, Self

from solver.errors import IllegalMoveError

PEG_NAMES = "ABCDEFGH"
PAIRS = ((0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1))


@cache
def pairs_of(pegs: int) -> tuple[tuple[int, int], ...]:
    """List every (source, target) among this many pegs. `PAIRS` is the same for three."""
    return tuple(permutations(range(pegs), 2))


def third_peg(first: int, second: int) -> int:
    """Of three pegs, give the one that is neither of these."""
    return 3 - first - second


def arrow(source: int, target: int) -> str:
    return f"{PEG_NAMES[source]} → {PEG_NAMES[target]}"


def tower_step(size: int | str, source: str, target: str, spare: str) -> str:
    """Word the move of a whole tower. Lessons, Why?, Calls and diagnoses all write it so."""
    return f"tower of {size}, {source} → {target}, using {spare}"


def tower_between(size: int, source: int, target: int) -> str:
    """Word the move of a tower between two of three pegs.

    >>> tower_between(2, 0, 1)
    'tower of 2, A → B, using C'
    """
    return tower_step(size, PEG_NAMES[source], PEG_NAMES[target], PEG_NAMES[third_peg(source, target)])


def pegs_of_steps(source: int, target: int, steps: int) -> list[tuple[int, int]]:
    """Give the from and to of the 3 steps of the direct route, or of the 5 steps of the detour."""
    spare = third_peg(source, target)
    if steps == 3:
        return [(source, spare), (source, target), (spare, target)]
    return [(source, target), (source, spare), (target, source), (spare, target), (source, target)]


class Move(NamedTuple):
    disc: int
    source: int
    target: int

    @property
    def pair(self) -> tuple[int, int]:
        """Give the source and the target."""
        return self.source, self.target

    def __str__(self) -> str:
        return f"disc {self.disc} {arrow(self.source, self.target)}"


def textbook_moves(discs: int, source: int, target: int, spare: int) -> Iterator[Move]:
    """Give the moves that the usual recursive program prints."""
    if discs:
        yield from textbook_moves(discs - 1, source, spare, target)
        yield Move(discs, source, target)
        yield from textbook_moves(discs - 1, spare, target, source)


class Step(NamedTuple):
    """A move as someone wrote it; `disc` is None unless they named it."""

    source: int
    target: int
    disc: int | None = None

    @property
    def pair(self) -> tuple[int, int]:
        """Give the source and the target."""
        return self.source, self.target


@dataclass(frozen=True, slots=True)
class Position:
    """The peg that each disc is on, smallest disc first.

    >>> print(Position.tower(3, 0).move(0, 1))
    A: 3 2, B: 1
    """

    pegs: tuple[int, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "pegs", tuple(self.pegs))

    @classmethod
    def tower(cls, discs: int, peg: int) -> Self:
        return cls((peg,) * discs)

    @property
    def is_tower(self) -> bool:
        return len(set(self.pegs)) == 1

    def stack(self, peg: int) -> list[int]:
        """Return the discs on a peg, from the bottom up."""
        return [disc for disc in range(len(self.pegs), 0, -1) if self.pegs[disc - 1] == peg]

    def top(self, peg: int) -> int | None:
        """Return the top disc of a peg, or None if it is empty."""
        return self.pegs.index(peg) + 1 if peg in self.pegs else None

    def move(self, source: int, target: int) -> "Position":
        """Move the top disc, or raise an `IllegalMoveError` that says why it cannot go there."""
        disc = self.top(source)
        under = self.top(target)
        if disc is None:
            raise IllegalMoveError(f"Peg {PEG_NAMES[source]} is empty.")
        if source == target:
            raise IllegalMoveError(f"Disc {disc} is on peg {PEG_NAMES[source]} already.")
        if under is not None and under < disc:
            raise IllegalMoveError(f"Disc {disc} cannot go onto the smaller disc {under}.")
        return Position((*self.pegs[: disc - 1], target, *self.pegs[disc:]))

    def __str__(self) -> str:
        if self.is_tower:
            return PEG_NAMES[self.pegs[0]]
        return ", ".join(f"{PEG_NAMES[peg]}: {_with_ranges(self.stack(peg))}" for peg in sorted(set(self.pegs)))


def _with_ranges(stack: list[int]) -> str:
    """Write a stack, with each run of more than eight discs as `64..5`."""
    runs: list[list[int]] = []
    for disc in stack:
        if runs and runs[-1][-1] == disc + 1:
            runs[-1].append(disc)
        else:
            runs.append([disc])
    return " ".join(f"{run[0]}..{run[-1]}" if len(run) > 8 else " ".join(map(str, run)) for run in runs)
