"""Two helpers for the examples in the reader's docstrings."""

import pytest

from solver.notation.puzzles import read_puzzle
from solver.tutor.output.moves import read_list
from solver.tutor.output.moves.__main__ import stages


def _refused_by(text):
    """Name the rule that refuses a text, for three discs."""
    *_, last_stage = stages(text, read_puzzle(3))
    return last_stage.removeprefix("refused by: ")


def _moves_in(text):
    """Spell the moves that are read from a text, for three discs."""
    steps = read_list(text, read_puzzle(3)).steps
    return " ".join("ABC"[step.source] + "ABC"[step.target] for step in steps)


@pytest.fixture(autouse=True, scope="session")
def _for_doctests(doctest_namespace):
    doctest_namespace["refused_by"] = _refused_by
    doctest_namespace["moves_in"] = _moves_in
