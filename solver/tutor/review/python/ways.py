"""The ways in which a puzzle could get into a program. Each is a guess until `inquiry` has confirmed it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from solver.model.position import PAIRS
from solver.model.puzzle import Puzzle
from solver.tutor.review.python.literals import matrix_in, sizes_in
from solver.tutor.review.python.sandbox.running import Job
from solver.tutor.review.python.source import Source
from solver.tutor.review.splicing import Splice

ENTER_KEYS = "\n" * 200  # for a program that waits after each move

# What the judge gives comes first.
_SIZE_INPUTS = ("{n}", "{n}\nA\nB\nC", "{n}\nA B C", "{n} A B C", "{n}" + ENTER_KEYS, "{n}\nn", "\n{n}" + ENTER_KEYS)
_MATRIX_INPUTS = ("{rows}", "{cells}", "{six_costs}")
_PRICED_INPUTS = (
    *(text for matrix in _MATRIX_INPUTS for text in (f"{matrix}\n{{n}}", f"{{n}}\n{matrix}")),
    "{flat} {n}",
    "{n} {flat}",
    "{flat}\n{n}",
    "{n}\n{flat}",
    "{rows}\n{n}" + ENTER_KEYS,  # "Press Enter to exit"
    "{n}\n{rows}" + ENTER_KEYS,
    "1\n{rows}\n{n}",  # the number of test cases
)


@dataclass(frozen=True)
class Way:
    """One way in. Its texts have fields, such as `{n}`, for the parts of a puzzle.

    `said` finishes the sentence "I ran it …". A way `is_priced` if it gives the program costs, and `is_named` if the
    program itself calls what is given a size. With `chooses_pegs`, it is we who say which peg is which.
    """

    said: str
    is_priced: bool
    is_named: bool = True
    literals: tuple[Splice, ...] = ()
    input: str = ""
    argument: str = ""
    call: str = ""
    chooses_pegs: bool = False

    @property
    def edits_the_size(self) -> bool:
        return not self.call and "{n}" not in self.input + self.argument

    def job(self, source: Source, puzzle: Puzzle, change: Sequence[Splice] = ()) -> Job:
        """Give the program, with any change made to it, and its input for this puzzle."""
        fields = _fields(puzzle)
        literals = [literal._replace(text=literal.text.format(**fields)) for literal in self.literals]
        tests = [source.removing(test) for test in source.own_tests] if literals or self.call else []
        return Job(
            source.spliced([*tests, *literals, *change]),
            input=f"{self.input.format(**fields)}\n" if self.input else "",
            arguments=(self.argument.format(**fields),) if self.argument else (),
            call=self.call.format(**fields),
        )


@lru_cache(maxsize=64)
def _fields(puzzle: Puzzle) -> dict[str, object]:
    cells = puzzle.costs.cells()
    rising = list(range(1, puzzle.discs + 1))
    return {
        "n": puzzle.discs,
        "rising": rising,
        "falling": rising[::-1],
        "costs": [list(row) for row in puzzle.costs.rows],
        "rows": "\n".join(" ".join(row) for row in cells),
        "flat": " ".join(cell for row in cells for cell in row),
        "cells": "\n".join(cell for row in cells for cell in row),
        "six_costs": "\n".join(cells[start][end] for start, end in PAIRS),
    }


def size_as_input(source: Source) -> Iterator[Way]:
    matrix = matrix_in(source)
    for text in _SIZE_INPUTS:
        said = "with the size as its input" + _and_costs(matrix)
        yield Way(said, bool(matrix), literals=matrix, input=text, chooses_pegs="A" in text)


def size_as_argument(source: Source) -> Way:
    matrix = matrix_in(source)
    return Way("with the size as its argument" + _and_costs(matrix), bool(matrix), literals=matrix, argument="{n}")


def costs_and_size_as_input() -> Iterator[Way]:
    for text in _PRICED_INPUTS:
        yield Way("with costs and a size as its input", is_priced=True, input=text)


def size_in_the_source(source: Source, typed: str = "") -> Iterator[Way]:
    """Give a way for each literal that could be the size. `typed` is the input that the program needs beside it."""
    matrix = matrix_in(source)
    for size in sizes_in(source, is_priced=bool(matrix)):
        said = f"with other sizes on line {size.line}" + _and_costs(matrix)
        yield Way(said, bool(matrix), size.is_named, size.splices + matrix, typed)


def costs_as_input(source: Source) -> Iterator[Way]:
    for size in sizes_in(source, is_priced=True):
        said = f"with costs as its input, and other sizes on line {size.line}"
        yield from (Way(said, True, size.is_named, size.splices, text) for text in _MATRIX_INPUTS if size.is_named)


def _and_costs(matrix: tuple[Splice, ...]) -> str:
    return ", and other costs in its source" if matrix else ""
