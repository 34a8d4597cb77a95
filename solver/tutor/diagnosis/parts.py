"""Where to look in a cost program, given the smallest input that it gets wrong."""

from solver.engine.plan import plan_for
from solver.engine.three_pegs import Choice, Engine, join
from solver.model.amounts import plain
from solver.model.position import arrow, pegs_of_steps
from solver.model.puzzle import Puzzle


def part_to_look_at(puzzle: Puzzle) -> str:
    """The puzzle is the first, by `simplest_first`, for which the program gives a wrong total."""
    discs, by_detour = simplest_first(puzzle)
    if discs == 1 and not by_detour:
        return "Look at how you read the input, at the base case, and at which cell you print."
    if discs == 1:
        return "Look at the base case: one disc can take the detour too."
    if discs == 2:
        return f"Look at the terms of the {'detour' if by_detour else 'direct route'}, and at the row they come from."
    if discs <= 4:
        return "Look at the cells for the other pairs of pegs, the key of a memo, and rows that are shared or reused."
    return "Look at the size of your integers, your value for infinity, and the size of your table or memo."


def simplest_first(puzzle: Puzzle) -> tuple[int, bool]:
    """The number of discs, and whether the largest takes the detour."""
    engine = Engine.of(puzzle)
    return puzzle.discs, engine.takes_detour(_top(engine, puzzle))


def worked_out(puzzle: Puzzle) -> list[str]:
    """Give the right sum for a tower, term by term.

    >>> from solver.notation.puzzles import read_puzzle
    >>> print(*worked_out(read_puzzle(1, "0 1 9; 1 0 1; 1 1 0")), sep="\\n")
    Direct: 9 (disc 1, A → C) = 9.
    Detour: 1 (disc 1, A → B) + 1 (disc 1, B → C) = 2.
    The answer is the lower one, 2.
    """
    engine = Engine.of(puzzle)
    disc, a, b, direct, detour = _top(engine, puzzle)
    lines = []
    for name, parts in (("Direct", direct), ("Detour", detour)):
        pairs = pegs_of_steps(a, b, len(parts))
        names = (f"disc {disc}" if place % 2 else f"tower of {disc - 1}" for place in range(len(pairs)))
        steps = zip(parts, names, (arrow(*pair) for pair in pairs), strict=True)
        terms = [f"{plain(puzzle.amount(one.cost))} ({what}, {how})" for one, what, how in steps if one and one.length]
        way = join(parts)
        working = f"{' + '.join(terms)} = {plain(puzzle.amount(way.cost))}" if way else "impossible"
        lines.append(f"{name}: {working}.")
    return [*lines, f"The answer is the lower one, {plain(plan_for(puzzle).cost)}."]


def _top(engine: Engine, puzzle: Puzzle) -> Choice:
    choice = engine.choice(puzzle.start, puzzle.goal)
    assert choice  # a test's start is never its goal
    return choice
