"""What a kind of task must be able to do."""

import math
from abc import ABC, abstractmethod
from random import Random
from typing import ClassVar

from bot.errors import RefusalError
from bot.tasks.marks import Mark
from bot.tasks.task import Difficulty, Kind, Task
from solver.engine.calls import reason
from solver.engine.game import MAX_GAME_DISCS
from solver.engine.plan import Plan, plan_for
from solver.model.position import arrow
from solver.model.puzzle import Puzzle
from solver.tutor.diagnosis.findings import Diagnosis

MAX_TYPED_MOVES = 500


class TaskKind(ABC):
    """Makes, asks, marks and explains the tasks of one kind."""

    name: ClassVar[Kind]
    format: ClassVar[str]  # how to write an answer
    example: ClassVar[str]
    levels: ClassVar[int]  # of practice
    playable: ClassVar[bool] = False  # it can be answered on a board

    @abstractmethod
    def generate(self, difficulty: Difficulty, seed: int) -> Task:
        """Return a task on three pegs, with every move allowed and no weights."""

    @abstractmethod
    def variation(self, difficulty: Difficulty, dice: Random) -> Task:
        """Return a medium or hard task with other rules, weights or a fourth peg."""

    def minutes_by_hand(self, task: Task) -> float:
        """Estimate the time on paper, generously: two minutes for a row of costs, and fifteen seconds for a move."""
        puzzle = task.puzzle
        if puzzle.needs_search and puzzle.is_priced:  # no table helps, so many routes must be tried
            return math.pow(puzzle.pegs, puzzle.discs) / 3
        minutes_for_the_table = puzzle.discs * (2 if puzzle.is_priced else 0.5)
        moves = plan_for(puzzle).length if self.playable else task.step
        return minutes_for_the_table + moves / 4

    @abstractmethod
    def describe(self, task: Task, answer: str) -> str:
        """Say what is true of a wrong answer in the standard form. It is quick, and may give the right one away."""

    @abstractmethod
    def practise(self, level: int, seed: int) -> Task:
        """Return a task for practice. Level 0 is the smallest, and can be done in one's head."""

    def hint(self, task: Task) -> str:
        first = next(plan_for(task.puzzle).moves())
        return f"{reason(task.puzzle, task.puzzle.start)} A best route begins **{arrow(first.source, first.target)}**."

    def variety(self, difficulty: Difficulty) -> int:
        """Return how many successive seeds to try for a task that is new."""
        return 100

    @abstractmethod
    def adopt(self, plan: Plan, seed: int) -> Task:
        """Return a host's own puzzle as a task, or a refusal if it is not fit for this kind."""

    @abstractmethod
    def ask(self, task: Task) -> str:
        """Return the question, in markdown."""

    @abstractmethod
    def mark(self, task: Task, text: str) -> Mark: ...

    @abstractmethod
    def solution(self, task: Task) -> str:
        """Return a right answer, in the standard form."""

    @abstractmethod
    def reveal(self, task: Task) -> str:
        """Return the answer, as a sentence in markdown."""

    def with_route(self, task: Task) -> str:
        """Return the answer in markdown, followed by its moves if it is a route."""
        return f"{self.reveal(task)}\n`{self.solution(task)}`" if self.playable else self.reveal(task)

    def worked(self, task: Task) -> str:
        """Return the answer in markdown, with whatever shows it to be so."""
        return self.with_route(task)

    def diagnose(self, task: Task, answer: str) -> Diagnosis:
        """Return the known mistakes that give a wrong answer, which is in the standard form."""
        return Diagnosis()

    def _require_short(self, plan: Plan) -> None:
        if not is_typeable(plan):
            raise RefusalError(
                f"A `{self.name}` challenge may have up to {MAX_GAME_DISCS} discs and {MAX_TYPED_MOVES} moves, and "
                f"this has {plan.puzzle.discs} and {plan.length:,}. Use fewer discs, or `kind:total`."
            )

    def _require_unpriced(self, plan: Plan) -> None:
        if plan.puzzle.is_priced:
            advice = "Leave out the matrix and the weights, or use `kind:cheapest`."
            raise RefusalError(f"A `{self.name}` challenge counts moves, not costs. {advice}")


def is_typeable(plan: Plan) -> bool:
    return plan.puzzle.discs <= MAX_GAME_DISCS and plan.length <= MAX_TYPED_MOVES


def aim(puzzle: Puzzle) -> str:
    return f"get every disc onto {puzzle.goal}" if puzzle.goal.is_tower else "reach the goal"
