"""What to say to someone who got a puzzle wrong with a pencil, in the words of the lessons."""

from typing import NamedTuple

from bot.tasks.kinds import KINDS
from bot.tasks.marks import moves_played, steps_in
from bot.tasks.task import Kind, Task
from solver.engine.verdict import Grade, check
from solver.tutor.diagnosis.catalogue import BY_HAND
from solver.tutor.diagnosis.mistakes import MistakeKind


class Feedback(NamedTuple):
    text: str
    mistakes: list[MistakeKind]


def feedback(task: Task, grade: Grade, answer: str) -> Feedback:
    """Give something to check. `answer` is in the standard form, and the result may give away the best route."""
    if grade is Grade.CORRECT:
        return Feedback("", [])
    kind = KINDS[task.kind]
    puzzle = task.puzzle
    if task.kind is Kind.predict:
        right = f"After move {task.step} it is `{kind.solution(task)}`."
        return Feedback(f"You gave `{answer}`. {kind.describe(task, answer)} {right}", [])
    if task.kind is Kind.total:
        return _on_a_total(task, answer)
    lines = []
    mistakes = kind.diagnose(task, answer).likeliest
    if grade is Grade.UNFINISHED:
        lines.append(kind.describe(task, answer))
    if grade is Grade.OVER_PAR and not moves_played(answer):
        lines += check(puzzle, steps_in(answer)).details
    if mistakes == [MistakeKind.NO_DETOUR]:
        lines.append("Yours has the fewest moves, but here a detour through the spare peg costs less.")
    elif mistakes:
        lines.append(f"That is what you get from {' and '.join(name.words for name in mistakes)}.")
    return Feedback("\n".join(lines), mistakes)


def _on_a_total(task: Task, answer: str) -> Feedback:
    kind = KINDS[task.kind]
    puzzle = task.puzzle
    slips = [name for name in kind.diagnose(task, answer).likeliest if name in BY_HAND]
    if puzzle.discs == 1 and slips == [MistakeKind.NO_DETOUR]:
        slips = [MistakeKind.BASE_DETOUR]
    lines = [kind.describe(task, answer), *(f"That is what you get if {BY_HAND[name]}." for name in slips)]
    if puzzle.pegs == 3 and puzzle.is_tower:
        lines.append(kind.hint(task))
    return Feedback("\n".join(lines), slips)
