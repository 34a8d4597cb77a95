"""What to say to someone who got a puzzle wrong with a pencil, in the words of the lessons."""

from typing import NamedTuple

from bot.tasks.course import READING_A_MATRIX
from bot.tasks.kinds import KINDS
from bot.tasks.marks import moves_played, steps_in
from bot.tasks.task import Kind, Task
from solver.engine.verdict import Grade, check
from solver.tutor.diagnosis.mistakes import Bug

_SLIPS = {  # each completes "That is what you get if"
    Bug.NO_DETOUR: "every disc goes direct. Add up the detour too, and take the lower",
    Bug.BASE_DETOUR: "disc 1 always goes direct. Even one disc can be cheaper through the spare peg",
    Bug.GREEDY: "you compare only the large disc's moves. Add the trips of the smaller tower too",
    Bug.DETOUR_TERMS: "a trip of the detour is missing or reversed. The smaller tower goes there, back, and there",
    Bug.WRONG_COST: f"one cost comes from the wrong cell. {READING_A_MATRIX}",
    Bug.TRANSPOSED: f"rows and columns are exchanged. {READING_A_MATRIX}",
    Bug.CHEAPEST_STEPS: "a large disc uses the spare peg as cheaply as disc 1. The smaller tower is in its way",
    Bug.IN_PLACE: "a number comes from the row that you are filling. Take it from the row above",
    Bug.WRONG_GOAL: "the tower goes between two other pegs. Check the start and the goal",
    Bug.DISC_COUNT: "there is one disc too few, or one too many",
    Bug.COUNT_FORMULA: "you use another formula. Each disc doubles the count and adds 1: 1, 3, 7, 15",
}


class Feedback(NamedTuple):
    text: str
    mistakes: list[Bug]


def feedback(task: Task, grade: Grade, answer: str) -> Feedback:
    """Give something to check. `answer` is in the standard form, and the result may give away the best route."""
    if grade is Grade.CORRECT:
        return Feedback("", [])
    kind, puzzle = KINDS[task.kind], task.puzzle
    if task.kind is Kind.predict:
        right = f"After move {task.step} it is `{kind.solution(task)}`."
        return Feedback(f"You gave `{answer}`. {kind.describe(task, answer)} {right}", [])
    if task.kind is Kind.total:
        return _on_a_total(task, answer)
    lines, mistakes = [], kind.diagnose(task, answer).likeliest
    if grade is Grade.UNFINISHED:
        lines.append(kind.describe(task, answer))
    if grade is Grade.OVER_PAR and not moves_played(answer):
        lines += check(puzzle, steps_in(answer)).details
    if mistakes == [Bug.NO_DETOUR]:
        lines.append("Yours has the fewest moves, but here a detour through the spare peg costs less.")
    elif mistakes:
        lines.append(f"That is what you get from {' and '.join(name.words for name in mistakes)}.")
    return Feedback("\n".join(lines), mistakes)


def _on_a_total(task: Task, answer: str) -> Feedback:
    kind, puzzle = KINDS[task.kind], task.puzzle
    slips = [name for name in kind.diagnose(task, answer).likeliest if name in _SLIPS]
    if puzzle.discs == 1 and slips == [Bug.NO_DETOUR]:
        slips = [Bug.BASE_DETOUR]
    lines = [kind.describe(task, answer), *(f"That is what you get if {_SLIPS[name]}." for name in slips)]
    if puzzle.pegs == 3 and puzzle.is_tower:
        lines.append(kind.hint(task))
    return Feedback("\n".join(lines), slips)
