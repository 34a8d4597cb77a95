from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import HanoiError, Position
from solver.notation.numbers import read_count
from solver.notation.positions import discs_in, read_position
from tests.support.strategies import pasted, positions


@pytest.mark.parametrize(
    "text",
    [
        "3 2 | 1 |",
        "3 2 | 1",
        "3,2|1|-",
        "32|1|",
        "2 3 | 1 |",
        "| 3 2 | 1 | |",
        "3 2 / 1 / empty",
        "3 2; 1; 0",
        "3 2\n1\n",
        "A: 3 2, B: 1",
        "b=1 a=3,2",
        "Peg A: discs 3 and 2\nPeg B: disc 1\nPeg C: none",
        "1: 3 2, 2: 1",
        "[[3, 2], [1], []]",
        "{'A': [3, 2], 'B': [1], 'C': []}",
        "`３ ２｜１｜`",
    ],
)
def test_ways_to_write_a_position(text):
    assert read_position(text, 3).pegs == (1, 0, 0)
    assert discs_in(text) == 3


@pytest.mark.parametrize("text", ["B", " b ", "2", "peg B", "middle", "| 3..1 |"])
def test_ways_to_name_a_tower(text):
    assert read_position(text, 3) == Position.tower(3, 1)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "empty"),
        ("D", "no peg D"),
        ("0", "no peg 0"),
        ("3 2 1", "which peg"),
        ("AAB", "either end"),
        ("3 2 | |", "Disc 1 is missing"),
        ("3 2 | 2 1 |", "Disc 2 appears twice"),
        ("4 3 2 | 1 |", "no disc 4"),
        ("2 3 1 | |", "Peg A has a larger disc on a smaller"),
        ("3 | 2 | | 1", "4 pegs"),
        ("| 3 2 | 1 |", "4 pegs"),
        ("A: 3, A: 2 1", "Peg A appears twice"),
        ("3 two | 1 |", "'two' is not a disc"),
    ],
)
def test_a_bad_position_says_why(text, reason):
    with pytest.raises(HanoiError, match=reason):
        read_position(text, 3)


@given(st.integers(1, 30).flatmap(positions) | st.integers(0, 60).map(lambda n: Position((0,) * n + (2,) * 20)))
def test_a_written_position_reads_back(position):
    assert read_position(str(position), len(position.pegs)) == position


@given(pasted(*"1 2 3 0 99 | , ; : A b D .. [ ] - ² ٣".split(), " ", "\n"))
def test_any_text_gives_a_position_or_a_hanoi_error(text):
    assert discs_in(text) is None or discs_in(text) >= 0
    with suppress(HanoiError):
        assert len(read_position(text, 3).pegs) == 3


@pytest.mark.parametrize(
    "text", ["1000", "1,000", "1.000", "1 000", "1'000", "１０００", "move #1000", "1e3", "1000th"]
)
def test_ways_to_write_a_count(text):
    assert read_count(text) == 1000


@given(pasted(*"1 0 999 , . e - ^ ** move ²".split(), " "))
def test_any_text_gives_a_count_or_a_hanoi_error(text):
    with suppress(HanoiError):
        assert str(read_count(text)).lstrip("-").isdecimal()


@pytest.mark.parametrize(("text", "discs"), [("B", None), ("2", None), ("3 2 | |", 3), ("A: 12..3, C: 2 1", 12)])
def test_a_position_may_state_the_number_of_discs(text, discs):
    assert discs_in(text) == discs


@pytest.mark.parametrize(("text", "discs"), [("32..1 | |", 32), ("32 | 1 |", 3), ("21..2 | 1 |", 21)])
def test_a_run_states_its_largest_disc(text, discs):
    assert discs_in(text) == discs


@pytest.mark.parametrize(("text", "means"), [("2^64-1", 2**64 - 1), ("2**10 + 5", 1029), ("3×2^4 − 8", 40)])
def test_a_power_may_have_a_term_after_it(text, means):
    assert read_count(text) == means
