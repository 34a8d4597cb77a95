from decimal import Decimal

from hypothesis import strategies as st

from solver import Costs, Position
from solver.puzzle import Puzzle

cost = st.one_of(st.integers(0, 9), st.integers(0, 99), st.sampled_from([None, Decimal("0.1"), Decimal("2.25")]))
costs = st.tuples(*[cost] * 6).map(lambda c: Costs(((0, c[0], c[1]), (c[2], 0, c[3]), (c[4], c[5], 0))))


def positions(discs):
    return st.tuples(*[st.integers(0, 2)] * discs).map(Position)


puzzles = st.integers(1, 5).flatmap(lambda n: st.builds(Puzzle, positions(n), positions(n), costs))


def pasted(*pieces):
    """Any text at all, and text made of the pieces that a reader gives meaning to."""
    return st.one_of(st.text(max_size=200), st.lists(st.sampled_from(pieces), max_size=40).map("".join))
