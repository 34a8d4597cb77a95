"""A member's skill at one kind of task, in the manner of Elo's ratings."""

import math
from typing import NamedTuple

from bot.tasks.kinds import KINDS, solution
from bot.tasks.task import Kind, Task

TARGET = 0.75
RETURNS_AFTER = 3  # other puzzles of any kind, for one that was missed
_RUNG = 0.7  # how much harder each level is than the one below
_MARGIN = math.log(TARGET / (1 - TARGET))


class Skill(NamedTuple):
    """`tries` counts the first tries, made with no help, that it rests on."""

    rating: float = _MARGIN
    tries: int = 0

    def chance(self, level: int) -> float:
        return 1 / (1 + math.exp(level * _RUNG - self.rating))

    def level(self, levels: int) -> int:
        """Give the level, from 0, at which the chance of solving is nearest to the target.

        Level 0 is only for a first try, or for someone who keeps missing.
        """
        lowest = 1 if self.tries and self.rating > _MARGIN - _RUNG / 4 else 0
        return min(range(lowest, levels), key=lambda level: abs(self.chance(level) - TARGET))

    def after(self, level: int, levels: int, *, solved: bool) -> "Skill":
        """The step shrinks with experience. A rating stays near the ladder, so that it can soon come back."""
        step = max(0.3, 2 / math.sqrt(1 + self.tries))
        rating = self.rating + step * (solved - self.chance(level))
        return Skill(min(max(rating, _MARGIN - _RUNG), _MARGIN + levels * _RUNG), self.tries + 1)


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
    """What decides a member's next puzzle. `kind` and `level` are those of a new one."""

    missed: list[Missed]
    last_answers: dict[str, str | None]
    kind: Kind
    level: int


class Choice(NamedTuple):
    """A member's next puzzle, with the seed that makes it. `missed_id` is given if it is one that comes back."""

    ticket: Ticket
    seed: int
    answer: str
    missed_id: int | None = None


def choose(outlook: Outlook, seed: int) -> Choice:
    """Generate a missed puzzle that is due, or else a new one. It never has the answer of the last one of its kind."""
    for missed in outlook.missed:
        task = KINDS[missed.kind].practise(missed.level, missed.seed)
        if (answer := solution(task)) != outlook.last_answers.get(missed.kind):
            return Choice(Ticket(seed, task, missed.level, again=True), missed.seed, answer, missed.id)
    candidate = seed
    while True:
        task = KINDS[outlook.kind].practise(outlook.level, candidate)
        if (answer := solution(task)) != outlook.last_answers.get(outlook.kind):
            return Choice(Ticket(seed, task, outlook.level, again=False), candidate, answer)
        candidate += 1


def news_of(kind: Kind, levels: tuple[int, int] | None) -> str:
    """Say what an answer did to the member's level. `levels` are before and after, or None if it was not rated."""
    if levels is None:
        return "This answer is not rated. Your level changes only with a first try at a new puzzle, without help."
    before, after = levels
    change = f"You move {'up' if after > before else 'down'} to **level {after + 1}** in {kind} puzzles."
    return "" if before == after else f"{change} Each kind of puzzle has its own level."
