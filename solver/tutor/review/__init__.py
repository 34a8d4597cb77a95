"""Reviewing a student's source code. Its recursive function is followed, and Python is also run, in `python/`.

Imports go down this list:

reviewing     reaches the verdict
python/       runs a Python program in a sandbox, and tries small changes to it
notes         puts into words what was checked, and how
repair/       searches for the fewest edits that make a followed function right
follow/       follows a function for 1 to 6 discs, and compares its moves with the right ones
syntax/       finds the code, parses it, and lowers it to a small language of our own
result        what a review says
splicing      puts new text into the source
"""

from dataclasses import replace

from solver.model.puzzle import Puzzle
from solver.tutor.review.result import Review

__all__ = ["Review", "review", "review_instead_of_marking"]


def review(source: str, language: str | None = None, *, run: bool = True) -> Review:
    """Judge a program, and fix it if it is wrong. Python is run in a sandbox, unless `run` is false.

    `language` is a language's name, or a file's name or ending. Without one, the grammar that fits best is used.

    >>> found = review("def count(n): return 0 if n == 0 else 2 * count(n - 1)")
    >>> print(found.verdict, found.mended, sep="\\n")
    Wrong
    def count(n): return 0 if n == 0 else 2 * count(n - 1) + 1
    """
    from solver.tutor.review.reviewing import review_source  # here, so that `import solver` does not load the parsers

    return review_source(source, language, run=run)


def review_instead_of_marking(source: str, puzzle: Puzzle, language: str | None = None, run: bool = True) -> Review:
    """Review code that was sent where its output for a puzzle was expected."""
    found = review(source, language, run=run)
    if puzzle.is_classic and puzzle.is_tower and puzzle.pegs == 3:
        return found
    warning = "I reviewed it on my own puzzles. To check it for yours, send what it prints."
    return replace(found, notes=(warning, *found.notes))
