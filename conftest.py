"""Two helpers for the examples in the reader's docstrings."""

import pytest

from solver.notation.puzzles import read_puzzle
from solver.tutor.output.moves import read_moves
from solver.tutor.output.moves.__main__ import stages


@pytest.fixture(autouse=True, scope="session")
def _for_doctests(doctest_namespace):
    three = read_puzzle(3)
    doctest_namespace["refused_by"] = lambda text: [*stages(text, three)][-1].removeprefix("refused by: ")
    doctest_namespace["moves_in"] = lambda text: " ".join("ABC"[a] + "ABC"[b] for a, b, _ in read_moves(text, three))
