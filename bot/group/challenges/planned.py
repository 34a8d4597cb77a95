"""A puzzle of the plan. `bot.group.plan` edits these, and `bot.group.schedule` makes each a challenge on its day."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from bot.tasks.task import Difficulty, Task


@dataclass(frozen=True, slots=True)
class PlannedPuzzle:
    """A task in its organiser's words. It has no channel, deadline or answers until it is posted."""

    id: int  # the challenge that it becomes keeps this id
    task: Task
    difficulty: Difficulty
    title: str | None
    text: str | None
    posted_on: date | None = None


class Repeat(Enum):
    """How a server comes to have seen the solution of a planned puzzle."""

    SEEN_BEFORE_PLANNING = auto()  # the organiser could know, so it is still ranked
    SPOILED = auto()  # its solution is posted while it waits, so it goes out as friendly
