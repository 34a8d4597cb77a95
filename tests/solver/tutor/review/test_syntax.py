"""What the reviewer takes as source, and the grammars that it loads."""

import subprocess
import sys
from random import Random

import pytest

from solver import HanoiError
from solver.tutor.output.source import is_source_code
from solver.tutor.review.syntax import parsing
from tests.support.printing import AFTER, BEFORE, FORMATS, printed, textbook
from tests.support.programs import MOVES, moving
from tests.support.reviews import review
from tests.support.sources import right_source


@pytest.mark.parametrize(
    ("source", "limit"),
    [
        ("#" * 32_769, "32 kB"),
        ("é" * 17_000, "32 kB"),
        ("(" * 101, "100 deep"),
        (moving("x = " + "-" * 200 + "1"), "100 deep"),
        ("f" + "()" * 15_000, "100 deep"),
        ("def f(n): f(n - 1)\n" * 1000, "300 functions"),
    ],
    ids=["size", "size-in-bytes", "brackets", "operators", "calls", "functions"],
)
def test_source_past_a_limit_is_refused(source, limit):
    with pytest.raises(HanoiError, match=limit):
        review(source)


def test_no_output_is_taken_for_code():
    for pattern in [*FORMATS, "hanoi({d}, {a}, {b}, {s})\nreturn", "calling hanoi(n-1, {a}, {b})\nreturn"]:
        for before, after in zip(BEFORE, AFTER * 2, strict=False):
            assert not is_source_code(before + printed(textbook(3), pattern) + after)


def test_importing_the_solver_loads_no_parser():
    check = "import solver, sys; sys.exit('tree_sitter' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_a_grammar_that_is_not_installed_is_named(monkeypatch):
    installed = parsing._grammar
    monkeypatch.setattr(parsing, "_grammar", lambda name: None if name in ("java", "cpp") else installed(name))
    java = right_source(Random(1), "java").text()
    assert "cannot review Java:" in review(java, "java").text[1]
    assert "cannot review Java or C++" in review("class A { int[] f(int[] n) throws E { f(n); } }").text[1]
    assert review(MOVES).verdict == "Recursion is right"
