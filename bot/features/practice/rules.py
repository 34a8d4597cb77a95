"""A member's level at one kind of task, and which puzzle comes next."""

from typing import NamedTuple

from bot.tasks.kinds import KINDS, solution
from bot.tasks.task import Kind, Task

RETURNS_AFTER = 3  # other puzzles of any kind, for one that was missed
_RIGHT_TO_RISE = 3
_MISSES_TO_THE_LOWEST = 2


class Skill(NamedTuple):
    """A place on a staircase of levels, from 0.

    `run` counts the right answers in a row at this level, or below zero the misses in a row. A member is placed by
    their first miss. Until then each right answer is a step up, so that a strong one is soon past the easy levels.
    """

    level: int = 0
    run: int = 0
    is_placed: bool = False

    def after_a_right_answer(self, levels: int) -> "Skill":
        run = max(self.run, 0) + 1
        if self.is_placed and run < _RIGHT_TO_RISE:
            return self._replace(run=run)
        return self._replace(level=min(self.level + 1, levels - 1), run=0)

    def after_a_miss(self) -> "Skill":
        """Go a step down. The lowest level has next to nothing to solve, so one slip does not lead there."""
        misses = max(-self.run, 0) + 1
        if self.level == 1 and misses < _MISSES_TO_THE_LOWEST:
            return Skill(self.level, run=-misses, is_placed=True)
        return Skill(max(self.level - 1, 0), run=0, is_placed=True)


class LevelChange(NamedTuple):
    before: int
    after: int


class Ticket(NamedTuple):
    """One puzzle as it was handed to a member. `again` means that they have seen it before."""

    id: int
    task: Task
    level: int
    again: bool


class Missed(NamedTuple):
    """A missed puzzle that is due to come back."""

    id: int
    kind: Kind
    level: int
    seed: int


class Outlook(NamedTuple):
    """What decides a member's next puzzle. The fields after `missed` are for a new one."""

    missed: Missed | None
    last_answer: str | None
    kind: Kind
    level: int


class Choice(NamedTuple):
    """A member's next puzzle, with the seed that makes it. `missed_id` is given if it is one that comes back."""

    ticket: Ticket
    seed: int
    answer: str
    missed_id: int | None = None


def choose(outlook: Outlook, seed: int) -> Choice:
    """Generate a missed puzzle that is due, or else a new one whose answer differs from the last of its kind."""
    if missed := outlook.missed:
        task = KINDS[missed.kind].practise(missed.level, missed.seed)
        return Choice(Ticket(seed, task, missed.level, again=True), missed.seed, solution(task), missed.id)
    candidate = seed
    while True:
        task = KINDS[outlook.kind].practise(outlook.level, candidate)
        answer = solution(task)
        if answer != outlook.last_answer:
            return Choice(Ticket(seed, task, outlook.level, again=False), candidate, answer)
        candidate += 1


def news_of(kind: Kind, change: LevelChange | None) -> str:
    """Say what an answer did to the member's level. `change` is None if it was not rated."""
    if change is None:
        return "This answer is not rated. Only a first try at a new puzzle of your level counts, without help."
    if change.before == change.after:
        return f"You stay at level {change.after + 1} in {kind} puzzles."
    direction = "up" if change.after > change.before else "down"
    return f"You move {direction} to **level {change.after + 1}** in {kind} puzzles."
