"""Right outputs whose headings, labels or stacks could be taken for wrong moves."""

import pytest

from solver import solve
from solver.engine.verdict import check
from solver.errors import MoveListError
from solver.notation.puzzles import read_puzzle
from solver.tutor.output.moves import read_list

THREE = read_puzzle(3)


def verdict_on(text):
    return check(THREE, read_list(text, THREE).steps).headline


def table(headings, row, pegs="ABC"):
    moves = solve(3).moves()
    rows = [row.format(disc=move.disc, source=pegs[move.source], target=pegs[move.target]) for move in moves]
    return "\n".join([headings, *rows])


def drawings(labels):
    lines = []
    for moves in range(8):
        pegs = solve(3).position(moves).pegs
        stacks = [[disc for disc in (3, 2, 1) if pegs[disc - 1] == peg] for peg in range(3)]
        for level in (2, 1, 0):
            bars = ["=" * (2 * stack[level] - 1) if level < len(stack) else "" for stack in stacks]
            lines.append("".join(bar.center(7) for bar in bars))
        lines.append("".join(label.center(7) for label in labels))
    return "\n".join(lines)


@pytest.mark.parametrize("pegs", ["ABC", "123", "XYZ"])
@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("to,from", "{target},{source}"),
        ("from,to", "{source},{target}"),
        ("nach;von", "{target};{source}"),
        ("Destination peg\tSource peg", "{target}\t{source}"),
        ("| Disc | To | From |\n|---|---|---|", "| {disc} | {target} | {source} |"),
    ],
)
def test_headings_say_which_column_is_the_source(headings, row, pegs):
    assert verdict_on(table(headings, row, pegs)) == "Optimal: 7 moves"


def test_moves_that_go_against_their_headings_are_illegal():
    assert verdict_on(table("to,from", "{source},{target}")) == "Illegal move 1"


@pytest.mark.parametrize("headings", ["ziel,quelle", "Moves as to and from:"])
def test_a_list_that_fails_under_unknown_headings_gets_no_verdict(headings):
    with pytest.raises(MoveListError, match="can't match its headings"):
        verdict_on(table(headings, "{target},{source}"))


@pytest.mark.parametrize(
    "labels", ["ABC", "abc", ["[A]", "[B]", "[C]"], ["Peg A", "Peg B", "Peg C"], ["Rod 1", "Rod 2", "Rod 3"]]
)
def test_the_labels_under_drawings_are_not_moves(labels):
    assert verdict_on(drawings(labels)) == "Optimal: 7 moves"


@pytest.mark.parametrize("text", ["[1, 2, 3]\n[] [] [1, 2, 3]", "3 2 1\n3 2 1", "(3, 2, 1)\n() () (3, 2, 1)\n7"])
def test_the_first_and_last_positions_alone_get_no_verdict(text):
    with pytest.raises(MoveListError, match="whole towers"):
        verdict_on(text)
