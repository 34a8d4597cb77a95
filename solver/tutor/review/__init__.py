"""Reviewing a student's source code. Its recursive function is followed, and Python is also run, in `python/`.

Imports go down this list:

reviewing     reaches the verdict
capped        does that in a process whose memory is capped
python/       runs a Python program in a sandbox, and tries small changes to it
notes         puts into words what was checked, and how
repair/       searches for the fewest edits that make a followed function right
follow/       follows a function for 1 to 6 discs, and compares its moves with the right ones
syntax/       finds the code, parses it, and lowers it to a small language of our own
result        what a review says
splicing      puts new text into the source
"""

import logging
from dataclasses import replace
from functools import cache, partial

from solver.errors import HanoiError
from solver.model.puzzle import Puzzle
from solver.tutor.cases import Exercise
from solver.tutor.review.result import Review

__all__ = ["Review", "instead_of_marking", "review", "review_without_building"]

log = logging.getLogger(__name__)


def review(source: str, language: str | None = None, *, run: bool = True, task: str | None = None) -> Review:
    """Judge a program, and fix it if it is wrong. Python is run in a sandbox, unless `run` is false.

    `language` is a language's name, or a file's name or ending. Without one, the grammar that fits best is used.
    `task` is what the program is meant to print: "moves", "count" or "cost".
    The first Python program on a machine waits about a minute, while the sandbox is built.

    >>> found = review("def count(n): return 0 if n == 0 else 2 * count(n - 1)")
    >>> print(found.verdict, found.mended, sep="\\n")
    Wrong
    def count(n): return 0 if n == 0 else 2 * count(n - 1) + 1
    """
    from solver.tutor.review.capped import within_the_cap  # here, so that `import solver` stays quick

    if task not in (None, *Exercise):
        raise HanoiError("The task must be moves, count or cost.", example='task="cost"')
    job = partial(review_without_building, source, language, run, Exercise(task) if task else None)
    found = within_the_cap(job)
    if found.needs_the_sandbox and _build_the_sandbox():
        return within_the_cap(job)
    return found


def review_without_building(source: str, language: str | None, run: bool, task: Exercise | None) -> Review:
    """Review in this process. Until the sandbox has been built, Python is only read."""
    from solver.tutor.review.reviewing import review_source  # here, so that `import solver` does not load the parsers

    return review_source(source, language, run=run, task=task)


def instead_of_marking(found: Review, puzzle: Puzzle) -> Review:
    """Add to the review of code that was sent where its output for a puzzle was expected."""
    if puzzle.is_classic and puzzle.is_tower and puzzle.pegs == 3:
        return found
    warning = "I reviewed it on my own puzzles. To check it for yours, send what it prints."
    return replace(found, notes=(warning, *found.notes))


@cache
def _build_the_sandbox() -> bool:
    """Try once in each process, and say whether it worked."""
    from solver.tutor.review.python.sandbox import building

    try:
        building.compiled_file()
        log.warning("Building the sandbox for Python. That is done once, and takes about a minute.")
        building.build()
    except building.BuildError as error:
        log.warning("The sandbox cannot be built, so Python is only read: %s.", error)
        return False
    return True
