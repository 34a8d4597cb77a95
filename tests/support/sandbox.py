"""The reviewer's sandbox, for the tests and the benchmark."""

import os
from contextlib import suppress

from solver.tutor.review.python.sandbox import building


def build_for_every_process():
    """Build it once for the machine, and show it to the processes that are given another home folder."""
    with suppress(building.BuildError):  # the tests that need it then fail, and the others run
        os.environ["HANOI_CACHE"] = str(building.compiled_file().parent)
        building.build()
