"""Whether two routes make the same moves."""

from itertools import product

from solver import solve
from solver.engine.route import Route


def test_the_answer_is_that_of_comparing_every_move():
    matrices = [None, "0 2 2; 2 0 2; 2 2 0", "0 1 9; 1 0 1; 1 1 0", "adjacent", "cyclic"]
    plans = [solve(discs, costs, start=start) for discs, costs, start in product((1, 2, 4), matrices, "ABC")]
    four_pegs = "0 1 1 1; 1 0 1 1; 1 1 0 1; 1 1 2 0"
    plans += [solve(discs, costs, pegs=4, goal="C") for discs, costs in product((1, 2, 4), (None, four_pegs))]
    for first, second in product(plans, repeat=2):
        assert first.route.has_the_moves_of(second.route) == (list(first.moves()) == list(second.moves()))


def test_routes_that_differ_only_in_the_order_of_their_last_moves_are_not_the_same():
    long_start = solve(200).route
    there, back = solve(1).route, solve(1, start="C", goal="A").route
    first = Route(0, long_start.length + 2, (long_start, there, back))
    second = Route(0, long_start.length + 2, (solve(200).route, back, there))
    assert first.tally() == second.tally()
    assert not first.has_the_moves_of(second)


def test_routes_too_long_to_list_are_compared():
    dear_shortcuts = solve(2000, "0 1 9; 1 0 1; 9 1 0", weights="size")
    assert dear_shortcuts.route.has_the_moves_of(solve(2000, "0 2 18; 2 0 2; 18 2 0", weights="size").route)
