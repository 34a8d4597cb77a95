"""The fixes that the follower offers for a faulty function."""

from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from tests.support.programs import CALLS, MOVES, body, changed, moving
from tests.support.reviews import FAULTY, review
from tests.support.sources import (
    LANGUAGES,
    can_run,
    really_printed,
    right_source,
    solution,
    swapped,
    whole,
    with_faults,
)


@pytest.mark.parametrize("language", LANGUAGES)
def test_two_swapped_pegs_are_mended_back_to_the_same_text(language):
    dice = Random(language)
    for _ in range(20):
        source, call = right_source(dice, language), dice.choice(["first", "second"])
        found = review(replace(source, **{call: swapped(dice, getattr(source, call))}).text(), language)
        assert found.mended == source.text()
        assert found.mistakes == [f"{call}-call"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_mend_really_solves_the_puzzle(language, tmp_path):
    """A mend may leave the tower on another peg than the first call meant, so the review's own words say which."""
    dice, functions, wanted = Random(language), [], []
    for number in range(24):
        source, planted = with_faults(dice, right_source(dice, language, f"f{number}"), 1 + number % 3)
        found = review(source.function(), language)
        assert found.verdict == "Wrong", source.function()
        assert found.mended, source.function()
        assert 1 <= len(found.findings) <= len(planted), source.function()
        if len(planted) == 1:
            assert set(review(source.text(), language).mistakes) == planted, source.function()
        pegs = dict(zip(source.names[1:], (1, 3, 2), strict=True))
        (ends,) = [
            (pegs[a], pegs[b])
            for a, b in permutations(pegs, 2)
            if f"`{a}` is the source, `{b}` is the" in found.notes[1]
        ]
        functions.append((source, found.mended))
        wanted += [solution(discs, *ends) for discs in (1, 2, 3, 7)]
    if not can_run(language):
        pytest.skip("The mends were found, but there is no compiler to run them.")
    assert really_printed(language, whole(language, functions, (1, 2, 3, 7)), tmp_path) == "".join(wanted)


@pytest.mark.parametrize(
    ("source", "mistakes", "mend"),
    [
        (moving("a.append(b.pop())"), ["printed-pegs"], "b.append(a.pop())"),
        (moving("b.append(a.pop())", "print('from', a, 'to', c)"), ["printed-pegs"], "'to', b)"),
        (body(CALLS[0], "print(a, '->', b)"), ["missing-call"], CALLS[1]),
        (moving("print('{n}: {a} to {b}')"), ["printed-pegs"], "print(f'{n}: {a} to {b}')"),
        (
            "function h(n, a, b, c) { if (n) { h(n-1, a, c, b); console.log('${a} to ${b}'); h(n-1, c, b, a) } }",
            ["printed-pegs"],
            "log(`${a} to ${b}`)",
        ),
        (moving("yield a, b"), ["missing-call"], f"yield from {CALLS[1]}"),
        (body(f"return {CALLS[0]}", "print(a, b)", CALLS[1]), ["missing-call"], f"\n    {CALLS[0]}"),
        (moving("print(a, b)", base="if n == 0: print(a, b); return") + "h(3, 1, 3, 2)", ["extra-base"], "n == 1"),
        (moving("print(a, b)", base="if n == 1: print(a, b)"), ["no-return"], "print(a, b); return"),
        (
            body("h(n - 1, a, 2)", "print(a, b)", "h(n - 1, 2, b)", head="def h(n, a, b):") + "h(3, 1, 3)",
            ["fixed-spare"],
            "6 - a - b",
        ),
        (
            "void h(int n, int a, int b, int c) {\n  if (n == 1)\n    move(a, b);\n"
            "  h(n-1,a,c,b); move(a, b); h(n-1,c,b,a);\n}",
            ["no-return"],
            "if (n == 1) {\n    move(a, b);\n    return;\n  }",
        ),
        (FAULTY.replace("\n", "\r\n"), ["first-call"], MOVES.replace("\n", "\r\n")),
    ],
)
def test_other_faults_are_mended(source, mistakes, mend):
    found = review(source)
    assert found.mistakes == mistakes
    assert mend in found.mended


def test_a_mend_is_never_offered_for_what_it_does_not_mend():
    found = review(changed(MOVES, {"disk {n}": "disk 1"}))
    assert found.verdict == "Wrong"
    assert found.mistakes == ["disc-number"]
    assert found.mended is None


def test_a_mend_is_read_afresh_before_it_is_offered(monkeypatch):
    monkeypatch.setattr("solver.tutor.review.reviewing.edited", lambda source, _edits: source.decode())
    assert review(FAULTY).mended is None
