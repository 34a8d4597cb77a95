"""Larger matrices, weights and more pegs, judged by the independent search."""

import json
from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings

from solver import Costs, HanoiError, Position, solve
from solver.engine import frame_stewart
from solver.engine.game import scrambled
from solver.engine.methods import best_route, is_quick, remember
from solver.engine.plan import plan_for
from solver.engine.route import Route
from solver.engine.search import Search
from solver.engine.three_pegs import SHORTEST
from solver.engine.verdict import Grade, check
from solver.model import codec
from solver.model.puzzle import Puzzle, most_searched_discs
from solver.notation.puzzles import read_puzzle
from solver.tutor.output.moves import read_list
from tests.support.more_pegs import ROW, STAR, judged
from tests.support.search import ones, search
from tests.support.strategies import any_puzzles
from tests.support.terminal import hanoi


@given(any_puzzles())
def test_the_least_cost_and_then_the_fewest_moves(puzzle):
    if (best := judged(puzzle)) is None:
        assert best_route(puzzle) is None
        return
    plan = plan_for(puzzle)
    assert (plan.cost, plan.length) == best[:2]
    allowed = [[None if cell is None else 1 for cell in row] for row in puzzle.costs.rows]
    assert plan_for(puzzle, SHORTEST).length == search(puzzle.start.pegs, puzzle.goal.pegs, allowed)[1]
    moves, counts = list(plan.moves()), plan.count()
    assert counts.by_disc == [sum(move.disc == disc for move in moves) for disc in range(1, puzzle.discs + 1)]
    assert +Counter(counts.by_pair) == Counter("ABCDE"[a] + "ABCDE"[b] for _, a, b in moves)


@settings(max_examples=60)
@given(any_puzzles())
def test_find_knows_every_position_of_every_best_route(puzzle):
    if (best := judged(puzzle)) is None:
        return
    dice, plan = Random(1), plan_for(puzzle)
    scattered = [Position([dice.randrange(puzzle.pegs) for _ in range(puzzle.discs)]) for _ in range(3)]
    for place in (*scattered, plan.position(plan.length // 2)):
        there, onward = judged(puzzle, goal=place), judged(puzzle, start=place)
        is_on_one = there and onward and (there[0] + onward[0], there[1] + onward[1]) == best[:2]
        assert plan.find(place) == (there[1] if is_on_one else None)


@pytest.mark.parametrize(("discs", "pegs"), [(5, 4), (4, 5)])
def test_frame_stewart_finds_only_positions_of_best_routes(discs, pegs):
    backwards, length = Search(read_puzzle(discs, goal="A", start="B", pegs=pegs)), solve(discs, pegs=pegs).length
    onwards = Search(read_puzzle(discs, pegs=pegs))
    places = map(Position, product(range(pegs), repeat=discs))
    found = {place: at for place in places if (at := frame_stewart.moves_to(place, pegs, 0, pegs - 1)) is not None}
    assert len(found) > length
    for place, at in found.items():
        assert (backwards.route(place).length, onwards.route(place).length) == (at, length - at)


@pytest.mark.parametrize("pegs", range(4, 9))
def test_frame_stewart_is_optimal_as_far_as_the_search_goes(pegs):
    for discs in range(1, most_searched_discs(pegs) + 1):
        puzzle = read_puzzle(discs, pegs=pegs)
        assert Search(puzzle).route(puzzle.start).length == plan_for(puzzle).length


def test_published_totals():
    """Stockmeyer, "Variations on the Four-Post Tower of Hanoi Puzzle" (1994); Concrete Mathematics, exercise 1.11."""
    assert [solve(n, ROW).cost for n in range(1, 9)] == [3, 10, 19, 34, 57, 88, 123, 176]
    assert [solve(n, STAR).cost for n in range(1, 9)] == [2, 6, 12, 20, 32, 48, 66, 90]
    assert solve(1000, weights=2).cost == 2**1001 - 2
    assert solve(1000, weights="size").cost == 2**1001 - 1002


@pytest.mark.parametrize("pegs", [3, 4, 8])
def test_the_judges_questions_at_a_hundred_discs(pegs):
    plan = solve(100, pegs=pegs)
    counts, number = plan.count(), plan.length // 3
    assert sum(counts.by_disc) == sum(counts.by_pair.values()) == plan.length
    assert plan.find(plan.position(number)) == number
    assert plan.position(number - 1).move(*plan.move(number)[1:]) == plan.position(number)


@pytest.mark.parametrize(
    ("discs", "pegs", "headline"),
    [(20, 4, "Optimal: 289 moves"), (7, 5, "Optimal: 19 moves"), (8, 5, "As short as the best known: 23 moves")],
)
def test_a_list_of_frame_stewarts_length(discs, pegs, headline):
    puzzle = read_puzzle(discs, pegs=pegs)
    steps = read_list("\n".join(f"Move {move}" for move in plan_for(puzzle).moves()), puzzle).steps
    assert check(puzzle, steps).headline == headline
    unfinished = check(puzzle, steps[:-1])
    assert unfinished.grade is Grade.UNFINISHED
    assert "no way" not in unfinished.headline


def test_a_wasted_move_on_four_pegs_is_found():
    puzzle = read_puzzle(3, pegs=4)
    verdict = check(puzzle, read_list("AB AC BC AD CB CD BD", puzzle).steps)
    assert (verdict.headline, verdict.slip.number) == ("Solved, 2 moves over the best possible", 3)


def lines(rows, between, start="", end=""):
    return "\n".join(start + between.join(row) + end for row in rows)


def labelled(rows):
    return [[peg, *row] for peg, row in zip("ABCDEFGH", rows, strict=False)]


def header(rows, *before):
    return [*before, *"ABCDEFGH"[: len(rows)]]


NOTATIONS = {
    "lines": lambda rows: lines(rows, " "),
    "flat": lambda rows: " ".join(cell for row in rows for cell in row),
    "flat after the discs": lambda rows: "3 " + " ".join(cell for row in rows for cell in row),
    "judge's input": lambda rows: lines(rows, " ") + "\n3",
    "rows by commas": lambda rows: ", ".join(map(" ".join, rows)),
    "python": lambda rows: "d = [" + lines(rows, ", ", "[", "],") + "]",
    "numpy": lambda rows: "array([" + lines(rows, " ", "[", "]") + "])",
    "c": lambda rows: f"int g[{len(rows)}][{len(rows)}] = {{" + lines(rows, ",", "{", "},") + "};",
    "latex": lambda rows: r"\begin{pmatrix}" + lines(rows, " & ", end=r" \\") + r"\end{pmatrix}",
    "csv": lambda rows: lines([header(rows, ""), *labelled(rows)], ","),
    "tabs": lambda rows: lines([header(rows, "from/to"), *labelled(rows)], "\t"),
    "markdown": lambda rows: lines([header(rows, ""), ["---"] * (len(rows) + 1), *labelled(rows)], " | ", "| ", " |"),
    "pandas": lambda rows: lines([map(str, range(len(rows))), *([str(n), *r] for n, r in enumerate(rows))], "  "),
    "labels on one line": lambda rows: lines([header(rows), *labelled(rows)], " ").replace("\n", " "),
    "rows in another order": lambda rows: lines([header(rows, ""), *labelled(rows)[::-1]], ","),
    "labels last": lambda rows: lines([[*header(rows), "From"], *([*r[1:], r[0]] for r in labelled(rows)[::-1])], ","),
    "labels second": lambda rows: lines([header(rows, "Site", "Peg"), *(["north", *r] for r in labelled(rows))], ";"),
    "notes": lambda rows: lines([[*header(rows, ""), "Notes"], *([*r, "up the hill"] for r in labelled(rows))], "\t"),
    "one note": lambda rows: lines([[*header(rows, ""), "Notes"], *labelled(rows)], ",") + ",steep",
    "named moves": lambda rows: " ".join(
        f"{'ABCDEFGH'[a]}{'ABCDEFGH'[b]}={cell}" for a, row in enumerate(rows) for b, cell in enumerate(row) if a != b
    ),
}


@pytest.mark.parametrize("notation", NOTATIONS)
def test_a_matrix_of_any_size_in_any_notation(notation):
    for pegs, seed in product(range(3, 9), range(5)):
        dice = Random(seed)
        cells = ["x", "1", "2", "3", "17", "2.5"]
        rows = [["0" if a == b else dice.choice(cells) for b in range(pegs)] for a in range(pegs)]
        assert Costs.parse(NOTATIONS[notation](rows)).cells() == rows, NOTATIONS[notation](rows)


def test_a_column_that_cannot_be_placed_is_named():
    with pytest.raises(HanoiError, match="what 'thousand' means"):
        Costs.parse("0 1 2\n1 0 2 thousand\n1 1 0")


@pytest.mark.parametrize("text", ["1 2 3", "1,2,3", "[1, 2, 3]", "1\n2\n3\n", " Size ", "1;2;3"])
def test_weights_as_people_write_them(text):
    assert solve(3, weights=text).cost == 11


@pytest.mark.parametrize(("text", "cause"), [("1 2", "3 discs"), ("heavy", "what 'heavy' means"), ("-1", "from 0 to")])
def test_bad_weights_say_why_and_show_good_ones(text, cause):
    with pytest.raises(HanoiError, match=cause) as raised:
        solve(3, weights=text)
    assert solve(3, weights=raised.value.example).cost == 11


def test_released_fingerprints_and_rows_keep_their_meaning():
    puzzle = codec.from_fields(codec.Fields("100", "222", "0 1.5 x; 2 0 1; 3 2 0", ""))
    assert puzzle == read_puzzle(3, "0 1.5 x; 2 0 1; 3 2 0", "3 2 | 1 |")
    assert codec.fingerprint(puzzle) == "6efab55d3a82f989"
    assert codec.fingerprint(read_puzzle(3, weights=2)) != codec.fingerprint(read_puzzle(3))


def test_a_scramble_is_never_a_short_game():
    dice = Random(1)
    for _ in range(100):
        assert search(scrambled(read_puzzle(3), dice).start.pegs, (2, 2, 2), ones())[1] > 3


def test_the_judges_questions_in_a_terminal():
    assert hanoi("moves", "3", "--at", "4")[1] == ["4 disc 3 A → C", "B: 2 1, C: 3"]
    assert hanoi("moves", "3", "--at", "8")[0] == 2
    assert json.loads(hanoi("count", "2", "--rules", "adjacent", "--json")[1][0]) == {
        "moves": 8,
        "by_disc": [6, 2],
        "by_pair": {"AB": 3, "AC": 0, "BA": 1, "BC": 3, "CA": 0, "CB": 1},
    }
    assert hanoi("find", "100", "A: 100, B: 99..1")[:2] == (0, [str(2**99 - 1)])
    assert hanoi("find", "3", "B")[:2] == (1, [])
    assert hanoi("check", "2", "--pegs", "4", "--weights", "size", stdin=b"AB AD BD")[1][0] == "Optimal: cost 4"


def test_pegs_that_are_all_joined_leave_no_position_out_of_reach():
    dice, joined = Random(1), 0
    for _ in range(60):
        costs = Costs(tuple(tuple(0 if a == b else dice.choice([1, None]) for b in range(4)) for a in range(4)))
        start, goal = (Position([dice.randrange(4) for _ in range(4)]) for _ in "ab")
        joined += costs.joins_every_peg
        assert not costs.joins_every_peg or best_route(Puzzle(start, goal, costs))
    assert 10 < joined < 50


def test_the_routes_that_are_kept_are_bounded_by_their_moves():
    puzzles = [read_puzzle(9, "adjacent", pegs=4, weights=weight) for weight in range(2, 42)]
    for puzzle in puzzles:
        remember(puzzle, Route(1, 19_682))
    assert [is_quick(puzzle) for puzzle in (puzzles[0], puzzles[-1])] == [False, True]
