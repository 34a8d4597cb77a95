"""Programs in five languages, and reviewing one without running it."""

from functools import partial

import solver
from tests.support.cases import cases
from tests.support.programs import FAULTY_MOVES, MOVES, changed

review = partial(solver.review, run=False)  # these tests are of the follower; test_running.py has those of the sandbox
CASES = cases("programs")
FAULTY = changed(MOVES, FAULTY_MOVES[0][1])
