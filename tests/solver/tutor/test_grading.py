"""What the results of one program show together."""

import pytest

from solver.tutor.cases import Assignment, Exercise
from solver.tutor.grading import Ran, judged, seen_together

COST = Assignment(Exercise.cost)
TIMED_OUT = Ran("", "", "It was stopped.", stopped=True, timed_out=True)


def last_fault(*, stopped_at, wrong_at=None):
    results = []
    for case in COST.cases:
        if case.puzzle.discs == stopped_at:
            return seen_together([*results, judged(COST, case, TIMED_OUT)])[-1].fault
        output = "123456" if case.puzzle.discs == wrong_at else COST.output(case.puzzle)
        results.append(judged(COST, case, Ran(output, "", "")))
    raise AssertionError("no case has that size")


def test_a_program_with_no_memo_is_right_but_too_slow():
    assert last_fault(stopped_at=20).startswith("It is right but too slow: every total is right up to 12 discs")


@pytest.mark.parametrize(("stopped_at", "wrong_at"), [(20, 3), (2, None), (1, None)])
def test_a_wrong_total_or_a_hang_on_a_small_case_is_not_called_right(stopped_at, wrong_at):
    assert last_fault(stopped_at=stopped_at, wrong_at=wrong_at) == "It was stopped."
