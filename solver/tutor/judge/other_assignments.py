"""Noticing a program that may be right, but was written for another form of the assignment."""

from collections.abc import Sequence
from dataclasses import replace

from solver.errors import HanoiError
from solver.model.position import PEG_NAMES
from solver.tutor.cases import Exercise
from solver.tutor.grading import Result
from solver.tutor.judge.command import Program

_FIXED_SIZES = (3, 4, 5, 2, 1, *range(6, 13))  # the likeliest first


def advice_on_another_assignment(program: Program, results: Sequence[Result]) -> str:
    """Say which flag to pass, or nothing if the program should be taken as it is."""
    if not any(result.fault for result in results):
        return ""
    is_constant = prints_the_same(results)
    left = " I left {n} as it is, because it stands in a word with brackets." if program.leaves_alone("{n}") else ""
    if left and all("name 'n' is not defined" in result.ran.errors for result in results):
        return f"{left.strip()} Give it as a word of its own."
    is_unreadable = all(result.fault and not result.was_read for result in results)
    if (is_constant or is_unreadable) and _wants_argument(program):
        if program.is_built:
            return "It takes the number of discs as an argument. Judge it with a command that ends in {n}."
        return "It takes the number of discs as an argument. Put {n} at the end of the command, after its name."
    if reads_no_input(program, results):
        if not any(result.ran.output.strip() for result in results):
            return "It reads no input, and printed nothing."
        return f"It reads no input. {_flags_for_a_fixed_size(program, results[0])}".strip() + left
    if advice := _advice_on_the_order(program, results):
        return advice
    if is_constant and program.assignment.exercise is Exercise.moves:
        return f"It prints the same whatever the input. {_flags_for_a_fixed_size(program, results[0])}{left}"
    larger = [result for result in results if result.case.puzzle.discs > 1]
    goals = {result.verdict.flawless_to if result.verdict else None for result in larger if result.fault}
    ends_rightly_sometimes = any(not result.fault for result in larger)
    goal = goals.pop() if len(goals) == 1 else None
    if goal is not None and not ends_rightly_sometimes:
        peg = PEG_NAMES[goal]
        return f"Every tower ends flawlessly on {peg}. If that is the goal of the assignment, pass --goal {peg}."
    return ""


def reads_no_input(program: Program, results: Sequence[Result]) -> bool:
    """Say whether a program ran to its end on different cases without looking at any."""
    if program.uses("{n}") or len(results) < 2:
        return False
    is_unread = all(result.ran.left_input_unread and not result.ran.fault for result in results)
    return is_unread and (prints_the_same(results) or not any(result.was_read for result in results))


def _advice_on_the_order(program: Program, results: Sequence[Result]) -> str:
    """Try a cost program that fails most cases with the size on the other side of the matrix."""
    assignment = program.assignment
    passed = len([result for result in results if not result.fault])
    if assignment.exercise is not Exercise.cost or 2 * passed >= len(results):
        return ""
    turned = replace(program, assignment=replace(assignment, size_first=not assignment.size_first))
    cases = turned.assignment.cases
    passed_when_turned = 0
    for case in cases:
        result = turned.on(case, second_try=False)
        if result.ran.stopped or (result.ran.fault and not passed_when_turned):
            break
        if not result.fault:
            passed_when_turned += 1
    if passed_when_turned <= passed + 1:  # one more may be chance
        return ""
    side, flag = ("after", "Without") if assignment.size_first else ("before", "With")
    score = "all" if passed_when_turned == len(cases) else f"{passed_when_turned} of"
    return f"It reads the number of discs {side} the matrix. {flag} --size-first it passes {score} {len(cases)} tests."


def prints_the_same(results: Sequence[Result]) -> bool:
    """Say whether a program ignores its input.

    Lines such as a timing may differ, so the moves or the total are compared where they could be read.
    """
    answers = {tuple(result.reading.steps) if result.reading else result.total for result in results}
    is_same = len({result.ran.output for result in results}) == 1 or (len(answers) == 1 and None not in answers)
    return len({result.case.input for result in results}) > 1 and is_same and any(result.was_read for result in results)


def _wants_argument(program: Program) -> bool:
    """Try it with the size as a last argument. It wants one if it then gives another number of moves for each size."""
    if program.assignment.exercise is Exercise.cost or program.uses("{n}"):
        return False
    with_argument = replace(program, command=[*program.command, "{n}"])
    assignment = program.assignment
    first = with_argument.on(assignment.case("probe", assignment.puzzle(2)), second_try=False)
    if not first.was_read or first.ran.fault:
        return False
    second = with_argument.on(assignment.case("probe", assignment.puzzle(3)), second_try=False)
    answers = {len(result.reading.steps) if result.reading else result.total for result in (first, second)}
    return second.was_read and len(answers) == 2


def _flags_for_a_fixed_size(program: Program, result: Result) -> str:
    assignment = program.assignment
    if assignment.exercise is not Exercise.moves or not result.was_read:
        return ""
    for discs in _FIXED_SIZES:
        try:
            verdict = program.marked(assignment.case("probe", assignment.puzzle(discs)), result.ran).verdict
        except HanoiError:  # too many discs to search
            break
        if verdict and (verdict.flawless_to is not None or verdict.position == verdict.puzzle.goal):
            goal = "" if verdict.flawless_to is None else f" --goal {verdict.position}"
            return f"If the number of discs is fixed in its source, pass --discs {discs}{goal}."
    return "If the number of discs is fixed in its source, pass --discs with that number."
