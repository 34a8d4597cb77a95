"""Texts whose reading rests on one condition of the reader, so that no condition can be lost unnoticed."""

import pytest

from solver import HanoiError
from solver.notation.puzzles import read_puzzle
from solver.tutor.output.moves import read_list
from tests.support.cases import cases

TWO_WORDINGS = "1 1 3\nfrom 1 to 2\n1 3 2\nfrom 1 to 3\n1 2 1\nfrom 2 to 3\n1 1 3"


def moves_in(text, puzzle, format=None):
    try:
        steps = read_list(text, puzzle, format).steps
    except HanoiError:
        return "refused"
    return " ".join("ABCD"[source] + "ABCD"[target] for source, target, _ in steps)


@pytest.mark.parametrize("case", cases("close-calls"))
def test_a_generated_output_is_read_as_it_was_printed(case):
    expected = "refused" if case.get("refused") else case["printed"]
    assert moves_in(case["text"], read_puzzle(case["discs"])) == expected


@pytest.mark.parametrize(
    ("text", "puzzle", "moves"),
    [
        pytest.param("ab ad bd", {"discs": 2, "pegs": 4}, "AB AD BD", id="ad-among-pairs"),
        pytest.param("ab\nad\nbd\ndead", {"discs": 2, "pegs": 4}, "AB AD BD", id="a-word-made-of-pegs"),
        pytest.param("an ad\nA -> D", {"discs": 1, "pegs": 4}, "AD", id="ad-as-a-word"),
        pytest.param("x -> y\nx -> z\ny -> z", {"discs": 2, "start": "2 | 1 |"}, "refused", id="names-with-no-tower"),
        pytest.param("x -> y\ny -> x", {"discs": 1, "goal": "A"}, "refused", id="names-with-no-way-to-go"),
        pytest.param("left -> right", {"discs": 1, "pegs": 4}, "AD", id="right-of-four-pegs"),
        pytest.param("1 1 1\n3 1 1\n3 2 1\n2 2 1", {"discs": 3}, "AC AB CB", id="the-peg-of-each-disc"),
        pytest.param(
            "Source: A, Target: C\nfrom A to B\nfrom A to C", {"discs": 2}, "refused", id="roles-in-a-heading"
        ),
        pytest.param(
            "1 1 3\nfrom 1 to 2\n1 3 2\nfrom 1 to 3\n1 2 1\nfrom 2 to 3\n1 1 3", {"discs": 3}, "refused", id="half"
        ),
    ],
)
def test_a_text_for_another_puzzle(text, puzzle, moves):
    assert moves_in(text, read_puzzle(**puzzle)) == moves


@pytest.mark.parametrize(
    ("text", "format", "moves"),
    [
        pytest.param("AB\nAC\nBC", "{from}{to}", "AB AC BC", id="fields-that-touch"),
        pytest.param("left right", "{from} {to}", "AC", id="fields-apart"),
        pytest.param("go A B\ngo A\ngo B C", "go {from} {to}", "refused", id="a-line-cut-short"),
        pytest.param("B\nC", "{to}", "refused", id="no-source-and-no-disc"),
        pytest.param("1 2 3 4 5 A B", "{} {} {} {} {} {from} {to}", "refused", id="too-many-fields"),
    ],
)
def test_a_text_with_its_format(text, format, moves):
    assert moves_in(text, read_puzzle(2), format) == moves


def test_a_number_beside_a_priced_move_is_neither_its_disc_nor_a_count():
    reading = read_list("A B 2\nA C 1\nB C 2\n5", read_puzzle(2, "0 2 1; 1 0 2; 1 1 0"))
    assert ([step.disc for step in reading.steps], reading.count) == ([None] * 3, None)
