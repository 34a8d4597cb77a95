"""The one way to write a puzzle down and read it back: for messages, forms, the database and fingerprints.

What a release has written must stay readable, so a change to a field needs a new version in `encode`.
"""

import hashlib
from decimal import Decimal
from typing import NamedTuple

from solver.errors import HanoiError
from solver.model.costs import Costs
from solver.model.position import Position
from solver.model.puzzle import Puzzle
from solver.model.weights import Weights

_VERSION = "1"


class Fields(NamedTuple):
    """A puzzle as the database's columns hold it."""

    start: str
    goal: str
    matrix: str
    weights: str


def position_digits(position: Position) -> str:
    """Write each disc's peg as a digit, smallest disc first."""
    return "".join(map(str, position.pegs))


def position_from_digits(digits: str) -> Position:
    return Position(tuple(map(int, digits)))


def position_number(position: Position, pegs: int) -> int:
    """Give a position as one number, in which disc 1 is the lowest digit in base `pegs`."""
    return int(position_digits(position)[::-1], pegs)


def position_from_number(number: int, discs: int, pegs: int) -> Position:
    return Position(tuple(number // pegs**place % pegs for place in range(discs)))


def to_fields(puzzle: Puzzle) -> Fields:
    return Fields(position_digits(puzzle.start), position_digits(puzzle.goal), str(puzzle.costs), str(puzzle.weights))


def from_fields(fields: Fields) -> Puzzle:
    start = position_from_digits(fields.start)
    goal = position_from_digits(fields.goal)
    rows = (row.split() for row in fields.matrix.split(";"))
    costs = Costs(tuple(tuple(None if cell == "x" else Decimal(cell) for cell in row) for row in rows))
    weights = _weights_from(fields.weights, len(start.pegs))
    return Puzzle(start, goal, costs, weights)


def _weights_from(written: str, discs: int) -> Weights:
    """Read back `str(weights)`: nothing, `size`, one number for all discs, or a number for each."""
    if written == "size":
        return Weights(tuple(range(1, discs + 1)))
    values = tuple(Decimal(number) for number in written.split())
    return Weights(values * discs if len(values) == 1 else values)


def encode(puzzle: Puzzle) -> str:
    """Write the puzzle on one line.

    >>> from solver import solve
    >>> encode(solve(3, "cyclic", start="3 2 | 1 |", weights="size").puzzle)
    '1|100|222|0 1 x; x 0 1; 1 x 0|size'
    """
    return "|".join([_VERSION, *to_fields(puzzle)])


def decode(code: str) -> Puzzle:
    version, *fields = code.split("|")
    if version != _VERSION or len(fields) != len(Fields._fields):
        raise HanoiError("That puzzle was written by a newer version of Hanoi Bot.")
    return from_fields(Fields(*fields))


def as_typed(puzzle: Puzzle) -> dict[str, str]:
    """Write each part as a person would type it, under the name of its option."""
    return {
        "matrix": str(puzzle.costs).replace("; ", "\n"),
        "discs": str(puzzle.discs),
        "start": str(puzzle.start),
        "goal": str(puzzle.goal),
        "pegs": str(puzzle.pegs),
        "weights": str(puzzle.weights),
    }


def fingerprint(puzzle: Puzzle) -> str:
    """Give a short text that is the same for equal puzzles. It is stored, so it must never change."""
    text = f"{puzzle.pegs}|{puzzle.start.pegs}|{puzzle.goal.pegs}|{puzzle.costs}"
    if puzzle.weights:
        text += f"|{puzzle.weights}"
    return hashlib.sha256(text.encode()).hexdigest()[:16]
