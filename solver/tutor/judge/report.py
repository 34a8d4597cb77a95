"""Running a program on the cases of an assignment, and finding the mistake that fits all that it printed."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from solver.model.costs import Costs
from solver.model.position import pairs_of
from solver.model.puzzle import Puzzle
from solver.tutor.cases import Assignment, Exercise
from solver.tutor.diagnosis import Diagnosis
from solver.tutor.grading import Result, diagnosed, seen_together, smallest_failure
from solver.tutor.judge.command import Program
from solver.tutor.judge.other_assignments import advice_on_another_assignment

_MOST_RUNS = 150  # to shrink a failing case


class Report(NamedTuple):
    """How a program did on an assignment.

    `other_assignment` names a flag that may fit the program better, and then there is no diagnosis.
    `shrunk` is a small case that fails, made from a random one.
    `refusal` says what the sandbox refused the program, and then there is no diagnosis either.
    """

    results: list[Result]
    diagnosis: Diagnosis
    other_assignment: str = ""
    shrunk: Result | None = None
    refusal: str = ""

    @property
    def failure(self) -> Result | None:
        """Give the result of the smallest case that failed."""
        return self.shrunk or smallest_failure(self.results)


def judge_program(program: Program, progress: Callable[[Result], None] | None = None) -> Report:
    """Run a program on each case, and diagnose what it printed.

    A hang or a flood ends the run. A wrong answer or a crash does not, as more outputs narrow the diagnosis.
    """
    results: list[Result] = []
    cases = program.assignment.cases
    smallest = None
    for place, case in enumerate(cases):
        is_random = place >= len(cases) - program.assignment.random
        if is_random and any(result.fault for result in seen_together(results)):
            break
        result = program.on(case)
        results.append(result)
        if progress:
            progress(result)
        if is_random and result.fault:
            smallest = shrunk(program, result)
        if result.ran.stopped:
            break
    results = seen_together(results)
    failure = smallest_failure(results)
    if failure and program.workspace and (refusal := program.workspace.refusal_in(failure.ran)):
        return Report(results, Diagnosis(), refusal=refusal)
    if advice := advice_on_another_assignment(program, results):
        return Report(results, Diagnosis(), advice)
    return Report(results, diagnosed(results), shrunk=smallest)


def shrunk(program: Program, failure: Result) -> Result:
    """Take the first smaller case that fails too, again and again, so that the failure can be worked by hand."""
    tried = {failure.case.puzzle}
    assignment = program.assignment
    while puzzle := next(
        (smaller for smaller in _smaller(assignment, failure.case.puzzle) if smaller not in tried), None
    ):
        tried.add(puzzle)
        result = program.on(assignment.case("shrunk", puzzle), second_try=False)
        if result.fault:
            failure = result
        if len(tried) > _MOST_RUNS or (result.ran.timed_out and len(tried) > _MOST_RUNS // 10):
            break
    return failure


def _smaller(assignment: Assignment, puzzle: Puzzle) -> Iterator[Puzzle]:
    """Give the puzzle with fewer discs, and then with each of its costs lowered."""
    if not assignment.discs:
        for discs in dict.fromkeys((1, 2, 3, puzzle.discs // 2, puzzle.discs - 1)):
            if 0 < discs < puzzle.discs:
                yield puzzle.smallest(discs)
    if assignment.exercise is not Exercise.cost:
        return
    for source, target in pairs_of(puzzle.pegs):
        cost = int(puzzle.costs.rows[source][target] or 0)
        for lower in (1, cost // 10, cost // 2):
            if 0 < lower < cost:
                rows = [list(row) for row in puzzle.costs.rows]
                rows[source][target] = lower
                yield assignment.puzzle(puzzle.discs, Costs(tuple(map(tuple, rows))))
