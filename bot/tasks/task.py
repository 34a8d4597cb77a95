"""What a challenge asks."""

from dataclasses import dataclass
from enum import StrEnum

from solver.model.puzzle import Puzzle


class Kind(StrEnum):
    shortest = "shortest"
    cheapest = "cheapest"
    total = "total"
    predict = "predict"

    @classmethod
    def in_turn(cls, count: int) -> "Kind":
        return list(cls)[count % len(cls)]


class Difficulty(StrEnum):
    easy = "easy"
    medium = "medium"
    hard = "hard"


@dataclass(frozen=True, slots=True)
class Task:
    """A puzzle, and the question that is asked about it."""

    kind: Kind
    puzzle: Puzzle
    step: int = 0  # the move after which a `predict` task wants the position; 0 for the other kinds
