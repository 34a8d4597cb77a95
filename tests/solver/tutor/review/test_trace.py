"""The trace of a function's calls and moves."""

import pytest

from tests.support.printing import printed, textbook
from tests.support.programs import FAULTY_MOVES, MOVES, SECOND, changed, output
from tests.support.reviews import review


@pytest.mark.parametrize("fault", [{}, *(fault for name, fault in FAULTY_MOVES if name in ("second-call", "order"))])
def test_the_trace_has_the_moves_that_the_program_prints_and_marks_the_first_bad_one(fault):
    source = changed(MOVES, fault)
    made = [f"{line[-6]} → {line[-1]}" for line in output(source, "3").splitlines()]
    right = printed(textbook(3), "{a} → {b}").split("\n")
    trace = review(source).trace
    moves = [line for line in trace if line.text[0].isdecimal()]
    assert trace[0] == (0, "hanoi(3,A,C,B)", "")
    assert [line.text.partition(" ")[2].partition(" (n=")[0] for line in moves] == made
    differing = [at for at, pair in enumerate(zip(made, right, strict=False)) if len(set(pair)) > 1]
    assert [at for at, line in enumerate(moves) if line.fault] == differing[:1]


def test_the_trace_of_an_endless_recursion_ends():
    assert review(changed(MOVES, {SECOND: SECOND.replace("n - 1", "n")})).trace[-1].text == "…"
