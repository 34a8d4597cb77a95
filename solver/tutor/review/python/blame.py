"""Whether a program that did not pass is wrong, or was only given another puzzle than it is meant for."""

import re

from solver.engine.plan import plan_for
from solver.engine.verdict import Grade, check
from solver.notation.puzzles import read_puzzle
from solver.tutor.cases import Exercise
from solver.tutor.grading import Result, diagnosed
from solver.tutor.review.python.fixing import Fix
from solver.tutor.review.python.inquiry import Inquiry
from solver.tutor.review.python.literals import holds_unlike_matrices
from solver.tutor.review.python.trials import Trial, marked_moves
from solver.tutor.review.result import Review, ReviewVerdict

_ABOUT_HANOI = re.compile(r"(?i)hano[iï]|tower|torre|turm|dis[ck]|\bpeg|\brod|moves|detour|汉诺|3 ?- ?\w+ ?- ?\w+")
_ABOUT_ANOTHER_PUZZLE = re.compile(
    r"(?i)weight|adjacent|cyclic|clockwise|forbid|stewart|reve'?s|(?:four|4).?(?:peg|rod)"
)
# The errors that a program also gives if its input or its tables do not fit the puzzle that we gave it.
_FROM_A_MISFIT = ("ValueError", "IndexError", "KeyError", "EOFError", "StopIteration", "AssertionError")


def may_be_meant_otherwise(trial: Trial, followed: Review) -> bool:
    """Say whether the program may be right for other rules, number its discs from 0, or print several solutions."""
    results = [result for result in trial.results if result.case.puzzle.discs > 1 and not result.ran.stopped]
    if not results:
        return False
    if not trial.way.is_named and any(all(_is_right_for(result, more) for result in results) for more in (1, -1)):
        return True
    if trial.exercise is Exercise.moves:
        if all(map(_starts_again, results)):
            return True
        is_only_longer = all(result.verdict and result.verdict.grade is Grade.OVER_PAR for result in results[1:])
        return is_only_longer and len(results) > 1 and followed.verdict is not ReviewVerdict.WRONG
    if trial.exercise is Exercise.cost:
        has_set_too_much = bool(trial.way.literals) and holds_unlike_matrices(trial.source)
        return has_set_too_much or all(map(_weighs_its_discs, results))
    totals = {result.case.puzzle.discs: result.total.value for result in results if result.total}
    of_adjacent_pegs = all(3**discs - 1 in (total, 2 * total) for discs, total in totals.items())
    return bool(totals) and of_adjacent_pegs


def _weighs_its_discs(result: Result) -> bool:
    """Say whether the total is right if a move costs more for a larger disc, in proportion to its number."""
    puzzle = result.case.puzzle
    weights = " ".join(str(disc) for disc in range(1, puzzle.discs + 1))
    weighted = read_puzzle(puzzle.discs, puzzle.costs, weights=weights)
    return result.total is not None and result.total.value == plan_for(weighted).cost


def _starts_again(result: Result) -> bool:
    """Say whether a whole solution is followed by more of the same length, as when two methods are compared."""
    if result.reading is None:
        return False
    puzzle = result.case.puzzle
    steps = result.reading.steps
    length = plan_for(puzzle).length
    first = check(puzzle, steps[:length])
    is_whole = first.grade is Grade.CORRECT or first.flawless_to is not None
    return is_whole and len(steps) > length and len(steps) % length == 0


def _is_right_for(result: Result, more_discs: int) -> bool:
    puzzle = result.case.puzzle
    other = read_puzzle(puzzle.discs + more_discs, puzzle.costs)
    if result.total:
        return result.total.value == plan_for(other).cost
    verdict = marked_moves(other, result.ran).verdict
    return bool(verdict and (verdict.grade is Grade.CORRECT or verdict.flawless_to is not None))


def is_at_fault(inquiry: Inquiry, trial: Trial, followed: Review, fix: Fix | None) -> bool:
    """Say whether the failures of a trial are the program's own."""
    if followed.verdict is ReviewVerdict.WRONG:
        return True
    is_about_hanoi = bool(inquiry.task or _ABOUT_HANOI.search(trial.source.text))
    if not trial.failures:  # its output could not be read
        return fix is not None and _wordings(trial) <= _wordings(fix.trial)
    if fix:
        return is_about_hanoi or fix.trial.exercise is not Exercise.count
    if _ABOUT_ANOTHER_PUZZLE.search(trial.source.text):
        return False
    if any(_is_a_wrong_answer(inquiry, trial, case.result, is_about_hanoi) for case in trial.failures):
        return True
    return _crashes_by_itself(inquiry, trial)


def _is_a_wrong_answer(inquiry: Inquiry, trial: Trial, result: Result, is_about_hanoi: bool) -> bool:
    if result.ran.fault or not result.was_read:
        return False
    is_given_its_input = not trial.way.edits_the_size and not trial.way.call
    if trial.exercise is Exercise.moves:
        is_sure_of_the_size = inquiry.found.confirmed or (is_given_its_input and bool(trial.right_sizes))
        return is_sure_of_the_size and (result.case.puzzle.discs > 2 or bool(result.verdict and result.verdict.fault))
    if trial.exercise is Exercise.cost:
        is_given_its_costs = is_given_its_input and trial.way.input == "{rows}\n{n}" and bool(trial.right_sizes)
        return (inquiry.found.confirmed or is_given_its_costs) and (is_about_hanoi or len(trial.right_sizes) > 1)
    is_finite = all(result.total.value.is_finite() for result in trial.results if result.total)
    is_a_count = bool(inquiry.task or (is_finite and diagnosed(trial.results).explanations))
    return inquiry.found.confirmed and is_about_hanoi and is_a_count


def _crashes_by_itself(inquiry: Inquiry, trial: Trial) -> bool:
    """Say whether some case crashed, or never ended, for another cause than our input, arguments or size."""
    way = trial.way
    for case in trial.failures:
        run = case.run
        if not case.result.ran.fault:
            continue
        if way.call:
            is_its_own = run.error.startswith(("UnboundLocalError", "RecursionError"))
        elif way.edits_the_size:  # a table or a stack may be just large enough for the program's own size
            has_worked = inquiry.found.confirmed and len(trial.right_sizes) > 1
            works_for_more = 2 < case.puzzle.discs < max(trial.right_sizes, default=0)
            is_its_own = has_worked and (works_for_more or not run.error.startswith(_FROM_A_MISFIT))
        elif run.limit:  # it may be asking again and again for an answer that we do not know
            is_its_own = bool(trial.right_sizes) or "except" not in trial.source.text
        else:
            has_begun = bool(trial.right_sizes or case.result.reading) or (way.is_priced and not run.wanted_more)
            is_its_own = not run.error.startswith("EOFError") and (
                has_begun or not run.error.startswith(_FROM_A_MISFIT)
            )
        if is_its_own:
            return True
    return False


def _wordings(trial: Trial) -> set[str]:
    """Give the lines that a program prints, without their pegs and numbers."""
    lines = (line for case in trial.tried for line in case.run.output.splitlines())
    return {re.sub(r"\b[A-Ca-c]\b|[0-9]+", "#", line) for line in lines}
