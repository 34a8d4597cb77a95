"""What a plan may hold, and what a file would make of it."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from bot.errors import RefusalError
from bot.group.challenges.planned import PlannedPuzzle, Repeat
from bot.group.schedule.rules import Schedule
from bot.tasks.task import Difficulty, Task

MAX_PLANNED = 100


class PlannedTerm(NamedTuple):
    """The plan, with the days that the schedule gives it."""

    puzzles: list[PlannedPuzzle]
    slots: list[datetime]  # when each puzzle will go out, as far as the schedule runs
    schedule: Schedule | None
    repeats: dict[int, Repeat]  # by id, the puzzles whose solution this server has seen or will have seen


class PlanRow(NamedTuple):
    """A puzzle from a file."""

    number: int  # of the row in the spreadsheet
    task: Task
    difficulty: Difficulty
    title: str | None
    text: str | None
    was_posted: bool = False


class Replacement(NamedTuple):
    """What a file would make of the plan."""

    plan: list[PlannedPuzzle]  # as it is now
    arriving: list[PlannedPuzzle]  # the file's puzzles that would be the plan
    posted: list[PlannedPuzzle]  # those that are left out, because they have gone out from the plan already

    @property
    def going(self) -> list[PlannedPuzzle]:
        """Return the planned puzzles that the file lacks."""
        staying = {puzzle.task for puzzle in self.arriving}
        return [puzzle for puzzle in self.plan if puzzle.task not in staying]

    @property
    def digest(self) -> str:
        """Return a short text that changes if the replacement would do anything else. A confirmation carries it."""
        groups = (self.plan, self.arriving, self.posted)
        facts = [[(puzzle.id, puzzle.title, puzzle.text, puzzle.difficulty) for puzzle in group] for group in groups]
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def index_of(puzzle_id: int, plan: Sequence[PlannedPuzzle]) -> int:
    """Find a puzzle in the plan, counting from 0, or refuse if it is no longer there."""
    for index, puzzle in enumerate(plan):
        if puzzle.id == puzzle_id:
            return index
    raise RefusalError("That puzzle has left the plan: it was posted or removed. See `/hanoi-admin plan`.")


def spoiled_by_the_plan(plan: Sequence[PlannedPuzzle]) -> dict[int, Repeat]:
    """Find the questions whose puzzle comes earlier in the plan too."""
    earlier_puzzles = set()
    spoiled = {}
    for planned in plan:
        if planned.task.puzzle in earlier_puzzles:
            spoiled[planned.id] = Repeat.SPOILED
        earlier_puzzles.add(planned.task.puzzle)
    return spoiled


def row_refused(number: int, cause: str) -> RefusalError:
    return RefusalError(f"I added nothing, because of row {number}. {cause}")


def each_puzzle_once(rows: Sequence[PlanRow]) -> list[PlanRow]:
    """Keep one row for each puzzle: the one that waits, or else the last that was posted.

    An export has a puzzle once for each time that it was planned. Two rows that both wait are a slip, and are refused.
    """
    kept: dict[Task, PlanRow] = {}
    for row in rows:
        earlier = kept.get(row.task)
        if earlier is None or earlier.was_posted:
            kept[row.task] = row
        elif not row.was_posted:
            raise RefusalError(f"I added nothing, because row {row.number} repeats row {earlier.number}.")
    rows_kept = sorted(kept.values(), key=lambda row: row.number)
    waiting = [row for row in rows_kept if not row.was_posted]
    if len(waiting) > MAX_PLANNED:
        raise row_refused(waiting[MAX_PLANNED].number, f"A plan holds up to {MAX_PLANNED} puzzles.")
    return rows_kept


def why_not_added(rows: Sequence[PlanRow], plan: Sequence[PlannedPuzzle]) -> str:
    """Say why these rows cannot all join the plan. Return nothing if they can."""
    tasks = {puzzle.task for puzzle in plan}
    for row in rows:
        if row.task in tasks:
            return f"the puzzle in row {row.number} is in the plan already"
    if len(rows) + len(plan) > MAX_PLANNED:
        return f"the plan would have more than {MAX_PLANNED} puzzles"
    return ""


def check_plannable(task: Task, plan: Sequence[PlannedPuzzle]) -> None:
    if len(plan) >= MAX_PLANNED:
        raise RefusalError(f"The plan has {MAX_PLANNED} puzzles, the limit. Remove one in `/hanoi-admin plan` first.")
    if any(puzzle.task == task for puzzle in plan):
        raise RefusalError("That puzzle is in the plan already. See `/hanoi-admin plan`.")
