import re
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from solver import Costs, HanoiError, Move, Position, solve
from solver.engine.calls import reason
from solver.engine.plan import plan_for
from solver.engine.three_pegs import SHORTEST, Engine, join
from solver.errors import UnreachableError
from solver.notation.puzzles import read_puzzle
from tests.support.search import ones, replay, search
from tests.support.strategies import puzzles

SAMPLE = Costs.parse("0 1 2; 2 0 1; 3 2 0")


@settings(max_examples=600)
@given(puzzles)
def test_a_plan_is_legal_and_as_good_as_a_search_finds(puzzle):
    best = search(puzzle.start.pegs, puzzle.goal.pegs, puzzle.costs.rows)
    if best is None:
        with pytest.raises(UnreachableError):
            plan_for(puzzle)
        return
    plan = plan_for(puzzle)
    trail = replay(puzzle.start.pegs, plan.moves(), puzzle.costs.rows)
    assert (Fraction(plan.cost), plan.length) == best[:2]
    assert trail[-1][0] == puzzle.goal.pegs
    assert trail == [(plan.position(k).pegs, Fraction(plan.cost_after(k))) for k in range(plan.length + 1)]


@given(puzzles)
def test_the_shortest_order_gives_the_fewest_moves(puzzle):
    unit = [[None if cost is None else 1 for cost in row] for row in puzzle.costs.rows]
    if best := search(puzzle.start.pegs, puzzle.goal.pegs, unit):
        assert plan_for(puzzle, SHORTEST).length == best[1]


@given(st.none() | st.integers(-90, 90), st.none() | st.integers(-90, 90))
def test_moves_are_bounded_like_a_slice(start, stop):
    plan = solve(4, "adjacent")
    assert list(plan.moves(start, stop)) == list(plan.moves())[start:stop]


def test_long_listings_follow_the_binary_rule():
    """Move k of an even tower moves the disc of k's lowest set bit."""
    assert all(move.disc == (k & -k).bit_length() for k, move in enumerate(solve(16).moves(), 1))


def test_two_discs():
    assert list(solve(2).moves()) == [Move(1, 0, 1), Move(2, 0, 2), Move(1, 1, 2)]


@pytest.mark.parametrize(
    ("discs", "costs", "goal", "cost"),
    [
        pytest.param(2, SAMPLE, "C", 4, id="GeeksforGeeks-1"),
        pytest.param(3, SAMPLE, "C", 12, id="GeeksforGeeks-2"),
        pytest.param(3, "0 2 2; 1 0 100; 1 2 0", "C", 19, id="Codeforces-392B-2"),
        pytest.param(5, "0 2 1; 1 0 100; 1 2 0", "C", 87, id="Codeforces-392B-3"),
        pytest.param(30, "cyclic", "B", 9807567290367, id="OEIS-A005665"),
        pytest.param(28, "cyclic", "C", 1794909388799, id="OEIS-A005666"),
        pytest.param(64, None, "C", 18_446_744_073_709_551_615, id="the-legend"),
        pytest.param(1000, "adjacent", "C", 3**1000 - 1, id="adjacent"),
        pytest.param(100, "0 .1 .1; .1 0 .1; .1 .1 0", "C", Decimal(f"{2**100 - 1}e-1"), id="exact-decimals"),
    ],
)
def test_known_costs(discs, costs, goal, cost):
    assert solve(discs, costs, goal=goal).cost == cost


def test_the_largest_disc_may_move_twice():
    assert solve(3, start="3 | | 2 1", goal="2 1 | | 3").length == 5  # Luogu P1242


def test_any_part_of_a_huge_route_is_at_hand():
    plan = solve(3000)
    assert list(plan.moves(2**2999 - 1, 2**2999)) == [Move(3000, 0, 2)]
    assert plan.position(2**2999).pegs == (1,) * 2999 + (2,)


@pytest.mark.parametrize(("discs", "pegs"), [(1, 4), (2, 8), (5, 4), (6, 4), (5, 5), (4, 6)])
def test_frame_stewart_matches_a_search(discs, pegs):
    assert solve(discs, pegs=pegs).length == search((0,) * discs, (pegs - 1,) * discs, ones(pegs))[1]


@pytest.mark.parametrize("pegs", range(4, 9))
@pytest.mark.parametrize("discs", [1, 2, 3, 9, 30])
def test_frame_stewart_routes_are_legal(discs, pegs):
    plan = solve(discs, start="C", goal="B", pegs=pegs)
    trail = replay((2,) * discs, plan.moves(), ones(pegs))
    assert trail[-1] == ((1,) * discs, plan.cost)
    assert [position for position, _ in trail[::7]] == [plan.position(k).pegs for k in range(0, plan.length + 1, 7)]


def test_frame_stewart_known_lengths():
    assert solve(48, pegs=4).length == 5633  # OEIS A007664
    assert solve(49, pegs=5).length == 799  # OEIS A007665


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        pytest.param(lambda: solve(0), "1 or more", id="no-discs"),
        pytest.param(lambda: solve(2.5), "whole number", id="half-a-disc"),
        pytest.param(lambda: solve(3, pegs=9), "3 to 8", id="pegs"),
        pytest.param(lambda: solve(3, SAMPLE, pegs=4), "for 3 pegs", id="costs-on-four"),
        pytest.param(lambda: solve(10, start="10..2|1", pegs=4), "up to 9 discs", id="too-large-to-search"),
        pytest.param(lambda: solve(3, goal="D"), "Goal: There is no peg D", id="goal"),
        pytest.param(lambda: solve(3, start=Position((0, 0))), "each of 3 discs", id="short-position"),
        pytest.param(lambda: solve(3, start=1), "Give a peg's name", id="peg-as-int"),
        pytest.param(lambda: solve(3, [[0]]), "as text", id="matrix-as-list"),
        pytest.param(lambda: solve(3, "0 x x; 1 0 1; 1 1 0"), "leaves A", id="no-exit"),
        pytest.param(lambda: solve(3, "0 x 1; x 0 x; 1 x 0"), "out of the way", id="no-spare"),
        pytest.param(lambda: solve(3).position(8), "from 0 to", id="past-the-end"),
        pytest.param(lambda: Costs(((0, 0.5, 1),) * 3), "finite Decimal", id="float"),
    ],
)
def test_bad_input_says_why(call, reason):
    with pytest.raises(HanoiError, match=reason):
        call()


@given(puzzles)
def test_the_engine_says_which_way_the_largest_disc_went(puzzle):
    engine = Engine.of(puzzle)
    choice, route = engine.choice(puzzle.start, puzzle.goal), engine.route(puzzle.start, puzzle.goal)
    assume(choice and route)
    assert sum(move.disc == choice.disc for move in route.moves(0, route.length)) == 1 + engine.takes_detour(choice)


@given(puzzles)
def test_the_reason_for_a_hint_comes_true(puzzle):
    assume(said := reason(puzzle, puzzle.start))
    disc, target, by = re.match(r"Disc (\d) must go to (.)(?:, through (.))?", said).groups()
    plan = plan_for(puzzle)
    moves = list(plan.moves())
    assert ["ABC"[move.target] for move in moves if move.disc == int(disc)] == [*filter(None, [by]), target]
    for larger, aside in re.findall(r"Disc (\d) must go[^.]* must first go to (.)", said):
        before = next(at for at, move in enumerate(moves) if move.disc == int(larger))
        assert {"ABC"[peg] for peg in plan.position(before).pegs[: int(larger) - 1]} == {aside}
    assert re.search(rf"isc {moves[0].disc}\b[^.]*so it moves now\.$", said)


def test_a_tie_in_cost_and_length_goes_to_the_direct_way():
    puzzle = read_puzzle(3, start="2 1 | 3 |", goal="3 1 | 2 |")
    engine = Engine.of(puzzle)
    choice = engine.choice(puzzle.start, puzzle.goal)
    assert join(choice.direct).length == join(choice.detour).length
    assert not engine.takes_detour(choice)
    assert len(plan_for(puzzle).route.parts) == 3
