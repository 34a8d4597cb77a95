from decimal import Decimal

from hypothesis import strategies as st

from solver import Costs, Position
from solver.model.puzzle import Puzzle
from solver.notation.puzzles import read_puzzle

cost = st.one_of(st.integers(0, 9), st.integers(0, 99), st.sampled_from([None, Decimal("0.1"), Decimal("2.25")]))
costs = st.tuples(*[cost] * 6).map(lambda c: Costs(((0, c[0], c[1]), (c[2], 0, c[3]), (c[4], c[5], 0))))


def positions(discs):
    return st.tuples(*[st.integers(0, 2)] * discs).map(Position)


puzzles = st.integers(1, 5).flatmap(lambda n: st.builds(Puzzle, positions(n), positions(n), costs))


def pasted(*pieces):
    """Any text at all, and text made of the pieces that a reader gives meaning to."""
    return st.one_of(st.text(max_size=200), st.lists(st.sampled_from(pieces), max_size=40).map("".join))


@st.composite
def any_puzzles(draw):
    """Three to five pegs, with weights and forbidden moves, and small enough for the plain search."""
    pegs = draw(st.integers(3, 5))
    discs = draw(st.integers(1, 7 - pegs + (pegs == 5)))
    cell = st.just(draw(st.integers(0, 3))) if draw(st.integers(0, 4)) == 0 else cost
    rows = tuple(tuple(0 if a == b else draw(cell) for b in range(pegs)) for a in range(pegs))
    peg, weight = st.integers(0, pegs - 1), st.sampled_from([0, 1, 2, 7, Decimal("0.5")])
    place = st.one_of(peg.map(lambda one: (one,) * discs), st.tuples(*[peg] * discs)).map(Position)
    weights = draw(st.one_of(st.sampled_from([None, "size", 2]), st.tuples(*[weight] * discs)))
    return read_puzzle(discs, Costs(rows), draw(place), draw(place), weights=weights)
