"""What the report on a season holds."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.tasks.kinds import KINDS
from bot.tasks.task import Kind, Task
from solver.engine.verdict import Grade
from solver.tutor.diagnosis.mistakes import MistakeKind

LATELY = 3  # ranked challenges, by which a member is judged to be stuck or gone


class Tally(NamedTuple):
    """How many members tried a closed challenge, solved it, and made each known mistake."""

    number: int
    name: str
    kind: Kind
    tried: int
    solved: int
    mistakes: dict[str, int]


class Stuck(NamedTuple):
    """A member who has solved nothing lately, and one of their wrong answers."""

    name: str
    challenge: str
    grade: Grade
    mistakes: list[str]


class Gone(NamedTuple):
    """A member who has answered nothing lately."""

    name: str
    last_challenge: str | None


class SeasonReport(NamedTuple):
    season: str | None
    tallies: list[Tally]
    lately: list[Tally]  # the last ranked challenges
    stuck: list[Stuck]
    gone: list[Gone]


def mistakes_in(task: Task, answers: Iterable[str]) -> dict[str, list[MistakeKind]]:
    """Name the known mistakes that give each of these wrong answers."""
    return {answer: KINDS[task.kind].diagnose(task, answer).counted for answer in answers}
