"""What a challenge asks."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from bot.errors import RefusalError
from solver.game import MAX_GAME_DISCS, has_one_best_route
from solver.plan import plan_for
from solver.puzzle import Puzzle

MAX_TYPED_MOVES = 500


class Kind(StrEnum):
    shortest = "shortest"
    cheapest = "cheapest"
    total = "total"
    predict = "predict"

    @property
    def is_route(self) -> bool:
        return self in (Kind.shortest, Kind.cheapest)

    @classmethod
    def in_turn(cls, count: int) -> "Kind":
        return list(cls)[count % len(cls)]


class Difficulty(StrEnum):
    easy = "easy"
    medium = "medium"
    hard = "hard"


@dataclass(frozen=True, slots=True)
class Task:
    """`step` is the move after which a `predict` task wants the position, and 0 for the other kinds."""

    kind: Kind
    puzzle: Puzzle
    step: int = 0


def fingerprint(puzzle: Puzzle) -> str:
    """The same for equal puzzles, however they were typed. It is stored, so it must never change."""
    text = f"{puzzle.pegs}|{puzzle.start.pegs}|{puzzle.goal.pegs}|{puzzle.costs}"
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def own_task(kind: Kind | None, puzzle: Puzzle, seed: int) -> Task:
    """A host's own puzzle, if it is fit for the kind; with no kind, the one that fits it."""
    plan = plan_for(puzzle)
    typeable = puzzle.discs <= MAX_GAME_DISCS and plan.length <= MAX_TYPED_MOVES
    if kind is None:
        kind = Kind.total if not typeable else Kind.cheapest if puzzle.costs.weighted else Kind.shortest
    if not plan.length:
        raise RefusalError("The start is the goal, so there is nothing to solve. Try start `A` and goal `C`.")
    if kind is not Kind.total and not typeable:
        raise RefusalError(
            f"A `{kind}` challenge may have up to {MAX_GAME_DISCS} discs and {MAX_TYPED_MOVES} moves, and this has "
            f"{puzzle.discs} and {plan.length:,}. Use fewer discs, or `kind:total`."
        )
    if kind is Kind.cheapest and not puzzle.costs.weighted:
        raise RefusalError("A `cheapest` challenge needs a matrix of costs, such as `0 1 9; 2 0 1; 3 2 0`.")
    if kind in (Kind.shortest, Kind.predict) and puzzle.costs.weighted:
        raise RefusalError(f"A `{kind}` challenge counts moves, not costs. Empty the matrix, or use `kind:cheapest`.")
    if kind is not Kind.predict:
        return Task(kind, puzzle)
    if plan.length < 2 or not has_one_best_route(puzzle):
        raise RefusalError(
            "A `predict` challenge needs exactly one shortest route, of two moves or more. "
            "A whole tower as the goal, such as `C`, gives one."
        )
    return Task(kind, puzzle, Random(seed).randint(max(1, plan.length // 3), plan.length - 1))
