"""A warning for costs on which a program that never tries the detour still gets the right total."""

from dataclasses import replace

from solver import Costs
from solver.engine.three_pegs import DirectOnlyEngine, Engine
from solver.model.puzzle import Puzzle

_HIGH_COSTS = (9, 99, 9999)  # heavy small discs make a detour dear, so the first may not be enough


def warning(puzzle: Puzzle) -> tuple[str, str] | None:
    """Give a field that says that the detour makes no difference to this total, or None if it makes one."""
    if _detour_matters(puzzle):
        return None
    text = "A program that never tries it gets this total too, so this total cannot show that a program is right."
    if costs := _costs_that_need_the_detour(puzzle):
        text += f" Test it also with `{costs}`, where the detour lowers the total."
    return "The detour makes no difference here", text


def _detour_matters(puzzle: Puzzle) -> bool:
    best = Engine.of(puzzle).route(puzzle.start, puzzle.goal)
    direct = DirectOnlyEngine.of(puzzle).route(puzzle.start, puzzle.goal)
    return best is None or direct is None or direct.cost > best.cost


def _costs_that_need_the_detour(puzzle: Puzzle) -> Costs | None:
    """Look for such costs among those where every move costs 1, except the direct move of the largest disc to move."""
    ends = zip(puzzle.start.pegs, puzzle.goal.pegs, strict=True)
    source, target = [(start, goal) for start, goal in ends if start != goal][-1]
    for high_cost in _HIGH_COSTS:
        rows = [[0, 1, 1], [1, 0, 1], [1, 1, 0]]
        rows[source][target] = high_cost
        costs = Costs(tuple(map(tuple, rows)))
        if _detour_matters(replace(puzzle, costs=costs)):
            return costs
    return None
