import json
import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from solver import HanoiError, solve
from solver.engine.game import UNDO_DEPTH, Game, has_one_best_route, scrambled
from solver.engine.verdict import Grade, check
from solver.model.position import Step
from solver.notation.puzzles import read_puzzle
from solver.tutor.output.moves import read_list
from tests.support.cases import cases
from tests.support.search import legal_moves, search
from tests.support.strategies import pasted, puzzles

CASES = cases("move-lists")
VERDICTS = {
    "a detour": r"Solved, 1 move over the best possible.*move 7 \(A → B\); A → C is the best",
    "unfinished": "Unfinished: 3 moves to go",
    "large on small": "Illegal move 2.*Disc 2 cannot go onto the smaller disc 1",
    "empty peg": "Illegal move 2.*Peg B is empty",
    "wrong disc named": "Illegal move 1.*top of peg A is disc 1",
    "unknown peg": "move 2: there is no peg D",
}
THREE = read_puzzle(3)
ROUTE = list(zip([1, 2, 1, 3, 1, 2, 1], "AACABBA", "CBBCACC", strict=True))


def marked(text, puzzle=THREE):
    try:
        verdict = check(puzzle, read_list(text, puzzle).steps)
    except HanoiError as error:
        return str(error)
    return " ".join([verdict.headline, *verdict.details])


def written(pattern, names="ABC", between="\n"):
    peg = dict(zip("ABC", names, strict=True))
    return between.join(pattern.format(n=n, d=d, a=peg[a], b=peg[b]) for n, (d, a, b) in enumerate(ROUTE, 1))


@pytest.mark.parametrize("flat", [False, True], ids=["lines", "one-line"])
@pytest.mark.parametrize("case", [pytest.param(case, id=case["name"]) for case in CASES])
def test_the_sample_lists(case, flat):
    text = case["text"].replace("\n", " ") if flat else case["text"]
    assert re.search(VERDICTS.get(case["name"], "^Optimal"), marked(text))


@pytest.mark.parametrize("between", ["\n", "\r\n\r\n", "; ", ", "])
@pytest.mark.parametrize("names", ["ABC", "abc", "123", "012"])
@pytest.mark.parametrize(
    "pattern",
    [
        "{a}{b}",
        "{a} {b}",
        "{a}-{b}",
        "{a}>{b}",
        "{a} => {b}",
        "{b} <- {a}",
        "({a},{b})",
        "['{a}', '{b}']",
        "({d}, {a}, {b})",
        "{n}. {a} {b}",
        "{n}) {a} -> {b}",
        "- {a} ➡️ {b}",
        "Step {n}: move disk {d} from peg {a} to peg {b}.",
        "Move {n}: {a} to {b}",
        "Move {n} from {a} to {b}",
        "Move a disc from {a} to {b}",
        "Move disk {d} from source {a} to destination {b}",
        "{a} → {b} (disc {d})",
        "Move(disc={d}, source={a}, target={b})",
        "Take disk {d} from {a} and put it on {b}",
        "Disk #{d} moved from {a} to {b}",
    ],
)
def test_other_ways_to_write_the_route(pattern, names, between):
    assert marked(written(pattern, names, between)).startswith("Optimal")


@pytest.mark.parametrize(
    "text",
    [
        written("{a}{b}", between=""),
        written("{a}{b}", between=" -> "),
        "7\n" + written("{a}{b}", "123"),
        f"moves = [{written('[{a},{b}]', '123', ',')}]",
        written("Move disk {d} to {b} from {a}"),
        written("move from {a} to {b}", ["left", "middle", "right"]),
        written("Move disk {d} from {a} to {b}", ["Source", "Auxiliary", "Destination"]),
        "Enter the number of disks: 3\nHere is a solution for n = 3\n" + written("{a} {b}") + "\nTotal moves: 7",
        "Moving 3 discs from A to C\n" + written("{a} -> {b}  # move {n}\nA: [3]  B: []  C: [2, 1]"),
        "Solution for 3 discs: " + written("{a}{b}", between=" "),
        "to,from,move\n" + written("{b},{a},{n}", "123"),
        "| Move | Disc | From | To |\n|---|---|---|---|\n" + written("| {n} | {d} | {a} | {b} |"),
        json.dumps([{"disk": d, "from": a, "to": b} for d, a, b in ROUTE]),
        json.dumps([[a, b] for _, a, b in ROUTE], indent=2),
        written("{a} {b}", "123").replace(" ", "\t"),
    ],
)
def test_program_output_with_its_trimmings(text):
    assert marked(text).startswith("Optimal")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("hello", "no moves"),
        ("", "no moves"),
        ("AC AB C", "move 3"),
        ("AC ABB CB", "move 2"),
        ("AC ABB", "move 2"),
        ("AC\nbanana\nAB", "move 2.*banana"),
        ("A → C\nA →", "move 2"),
        ("A → , A → B, C →", "move 1"),
        ("A → B → C → A", "move 2"),
        ("1 → 2 → 3", "move 2"),
        ("0 2\n1 3", "move 2: there is no peg 3"),
        ("1 4", "no peg 4"),
        ("X → Y", "no peg X"),
        ("move 1 from A to C\nmove 3 from A to B", "Illegal move 2.*is disc 2, not disc 3"),
        ("AA", "Illegal move 1.*already"),
    ],
)
def test_a_bad_list_says_where(text, reason):
    assert re.search(reason, marked(text))


def test_a_long_list_with_no_separators_is_read_whole():
    moves = [(move.source, move.target) for move in solve(9).moves()]
    text = "".join("ABC"[peg] for move in moves for peg in move)
    assert [step[:2] for step in read_list(text, read_puzzle(9)).steps] == moves
    with pytest.raises(HanoiError):
        read_list(text[:-1], read_puzzle(9))


def test_a_forbidden_move_is_illegal():
    assert "A → C is forbidden" in marked("AC", read_puzzle(3, "adjacent"))


def test_any_optimal_route_counts():
    tie = read_puzzle(1, "0 1 2; 1 0 1; 1 1 0")
    assert [marked(route, tie)[:15] for route in ("AC", "AB BC")] == ["Optimal: cost 2"] * 2
    assert has_one_best_route(tie)
    assert not has_one_best_route(read_puzzle(2, start="2 | 1 |", goal="1 | 2 |"))


@given(puzzles, st.randoms(use_true_random=False), st.integers(1, 8))
def test_the_first_slip_is_where_a_search_finds_it(puzzle, dice, count):
    matrix, goal = puzzle.costs.rows, puzzle.goal.pegs
    assume(best := search(puzzle.start.pegs, goal, matrix))
    position, spent, steps, slips = puzzle.start.pegs, 0, [], []
    while len(steps) < count and (legal := list(legal_moves(position, matrix))):
        _, a, b, position = dice.choice(legal)
        steps.append(Step(a, b))
        spent += matrix[a][b]
        rest = search(position, goal, matrix)
        if rest is None or spent != best[0] - rest[0]:
            slips.append(len(steps))
    verdict = check(puzzle, steps)
    assert (verdict.slip and verdict.slip.number) == min(slips, default=None)
    assert (verdict.grade is Grade.CORRECT) == (position == goal and not slips)


@given(pasted(*"A b AC 1 3 0 12 -> <- to from disk move a via source , ; . : ( ) - = | # ٣".split(), " ", " ", "\n"))
def test_any_text_gives_moves_or_a_hanoi_error(text):
    with suppress(HanoiError):
        assert all(0 <= step.source < 3 and 0 <= step.target < 3 for step in read_list(text, THREE).steps)


def test_undo_goes_back_as_far_as_stated():
    game = Game.new(THREE)
    for _ in range(40):
        game = game.move(0, 1).move(1, 0)
    for _ in range(UNDO_DEPTH):
        game = game.undo()
    assert (game.moves, game.cost) == (80 - UNDO_DEPTH,) * 2
    with pytest.raises(HanoiError, match="64 moves at most"):
        game.undo()


@given(puzzles, st.integers(0, 99))
def test_a_scramble_can_be_solved(puzzle, seed):
    assume(puzzle.start != puzzle.goal and search(puzzle.start.pegs, puzzle.goal.pegs, puzzle.costs.rows))
    start = scrambled(puzzle, Random(seed)).start
    assert search(start.pegs, puzzle.goal.pegs, puzzle.costs.rows)[1] > 0
