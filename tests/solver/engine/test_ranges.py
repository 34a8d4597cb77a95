"""The range of each cost, judged by the independent search."""

import json
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from solver import HanoiError, solve
from solver.cli import main
from solver.engine.plan import plan_for
from solver.notation.puzzles import read_puzzle
from tests.support.search import search
from tests.support.strategies import costs, positions
from tests.support.student import tower_cost

A_LITTLE, A_LOT = Fraction(1, 10**9), 10**9


def with_cell(matrix, move, cost):
    rows = [[None if cell is None else Fraction(cell) for cell in row] for row in matrix]
    rows["ABC".index(move[0])]["ABC".index(move[1])] = cost
    return rows


@st.composite
def weighted_puzzles(draw):
    discs = draw(st.integers(1, 4))
    weights = draw(st.tuples(*[st.sampled_from([0, 0, 1, 1, 2, 7])] * discs))
    return read_puzzle(discs, draw(costs), draw(positions(discs)), draw(positions(discs)), weights=weights), weights


@settings(max_examples=40)
@given(weighted_puzzles())
def test_the_route_is_cheapest_at_each_end_and_not_just_past_it(drawn):
    puzzle, weights = drawn
    ends = puzzle.start.pegs, puzzle.goal.pegs
    assume(search(*ends, puzzle.costs.rows, weights))
    plan = plan_for(puzzle)
    moves = list(plan.moves())
    for move, (uses, low, high) in plan.ranges().items():

        def is_cheapest(cost, move=move):
            matrix = with_cell(puzzle.costs.rows, move, cost)
            return sum(matrix[a][b] * weights[disc - 1] for disc, a, b in moves) == search(*ends, matrix, weights)[0]

        assert uses == sum("ABC"[a] + "ABC"[b] == move for _, a, b in moves)
        if low is None:
            assert high is None
            assert not any(is_cheapest(cost) for cost in (0, 1, A_LOT))
            continue
        assert is_cheapest(low)
        assert low == 0 or not is_cheapest(low - A_LITTLE)
        assert is_cheapest(A_LOT if high is None else high)
        assert high is None or not is_cheapest(high + A_LITTLE)


def test_the_ends_are_exact_at_a_hundred_discs():
    matrix, tiny = [[0, 3, 70], [2, 0, 4], [45, 1, 0]], Fraction(1, 10**120)
    plan = solve(100, "0 3 70; 2 0 4; 45 1 0")
    for move, (uses, low, high) in plan.ranges().items():
        now = matrix["ABC".index(move[0])]["ABC".index(move[1])]
        for end, past in ((low, -tiny), (high, tiny)):
            if end:
                assert tower_cost(100, with_cell(matrix, move, end)) == plan.cost + uses * (end - now)
                assert tower_cost(100, with_cell(matrix, move, end + past)) < plan.cost + uses * (end + past - now)


@pytest.mark.parametrize("puzzle", [read_puzzle(3, pegs=4), read_puzzle(101)], ids=["four pegs", "101 discs"])
def test_past_the_limits_no_ranges_are_offered(puzzle):
    with pytest.raises(HanoiError, match="only for three pegs, and up to 100 discs"):
        plan_for(puzzle).ranges()


def test_the_terminal_gives_exact_strings(capsys):
    assert main(["ranges", "2", "0 1 9; 1 0 1; 1 1 0", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["AB"] == {"uses": 3, "low": "0", "high": "3"}
    assert found["AC"] == {"uses": 0, "low": "5", "high": None}


def test_a_forbidden_move_that_a_weightless_disc_would_make_has_no_range(capsys):
    command = ["ranges", "2", "0 1 x; 1 0 1; x 1 0", "--weights", "1 0"]
    assert main(command) == 0
    assert "A → C: uses 0, and another route is cheaper at any cost" in capsys.readouterr().out
    assert main([*command, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["AC"] == {"uses": 0, "low": None, "high": None}
