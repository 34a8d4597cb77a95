"""Each kind of task is one object, which makes, asks, marks and explains it."""

from bot.tasks.kinds.base import TaskKind
from bot.tasks.kinds.predict import PredictKind
from bot.tasks.kinds.routes import CheapestKind, ShortestKind
from bot.tasks.kinds.total import TotalKind
from bot.tasks.marks import Mark
from bot.tasks.task import Kind, Task
from solver.engine.game import can_be_played

KINDS: dict[Kind, TaskKind] = {kind.name: kind for kind in (ShortestKind(), CheapestKind(), TotalKind(), PredictKind())}


def mark(task: Task, text: str) -> Mark:
    """Mark an answer. Text that cannot be read raises a `HanoiError`, and is no attempt."""
    return KINDS[task.kind].mark(task, text)


def solution(task: Task) -> str:
    return KINDS[task.kind].solution(task)


def has_board(task: Task) -> bool:
    return KINDS[task.kind].playable and can_be_played(task.puzzle)
