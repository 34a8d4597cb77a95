"""Costs on four pegs, and the independent search's answer to any puzzle."""

from dataclasses import replace

from tests.support.search import search

ROW, STAR = "0 1 x x; 1 0 1 x; x 1 0 1; x x 1 0", "0 1 x x; 1 0 1 1; x 1 0 x; x 1 x 0"


def judged(puzzle, **ends):
    puzzle = replace(puzzle, **ends)
    return search(puzzle.start.pegs, puzzle.goal.pegs, puzzle.costs.rows, puzzle.weights.values)
