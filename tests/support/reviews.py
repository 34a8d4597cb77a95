"""Programs in five languages, and reviewing one without running it."""

from solver.tutor.review import review_without_building
from tests.support.cases import cases
from tests.support.programs import FAULTY_MOVES, MOVES, changed

CASES = cases("programs")
FAULTY = changed(MOVES, FAULTY_MOVES[0][1])


def review(source, language=None):
    """Read it in this process. These tests are of the follower; test_python.py has those of running."""
    return review_without_building(source, language, False, None)
