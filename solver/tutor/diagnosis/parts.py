"""Where to look in a cost program, given the smallest input that it gets wrong."""

from solver.engine.plan import plan_for
from solver.engine.three_pegs import Choice, Engine, join
from solver.model.amounts import plain
from solver.model.position import arrow, pegs_of_steps
from solver.model.puzzle import Puzzle


def part_to_look_at(puzzle: Puzzle) -> str:
    """Say which part of a cost program to look at, given the first puzzle, by `simplest_first`, that it gets wrong."""
    discs, by_detour = simplest_first(puzzle)
    if discs == 1 and not by_detour:
        return "Look at how you read the input, at the base case, and at which cell you print."
    if discs == 1:
        return "Look at the base case: one disc can take the detour too."
    if discs == 2:
        route = "detour" if by_detour else "direct route"
        return f"Look at the terms of the {route}, and at the row they come from or the key of their memo."
    if discs <= 4:
        return "Look at the cells for the other pairs of pegs, the key of a memo, and rows that are shared or reused."
    return "Look at the size of your integers, your value for infinity, and the size of your table or memo."


def simplest_first(puzzle: Puzzle) -> tuple[int, bool]:
    """Give a key that sorts puzzles: the number of discs, and then whether the largest takes the detour."""
    engine = Engine.of(puzzle)
    return puzzle.discs, engine.takes_detour(_largest_discs_choice(engine, puzzle))


def worked_out(puzzle: Puzzle) -> list[str]:
    """Give the right sum for a tower, term by term.

    >>> from solver.notation.puzzles import read_puzzle
    >>> print(*worked_out(read_puzzle(1, "0 1 9; 1 0 1; 1 1 0")), sep="\\n")
    Direct: 9 (disc 1, A → C) = 9.
    Detour: 1 (disc 1, A → B) + 1 (disc 1, B → C) = 2.
    The answer is the lower one, 2.
    """
    engine = Engine.of(puzzle)
    choice = _largest_discs_choice(engine, puzzle)
    lines = []
    for name, parts in (("Direct", choice.direct), ("Detour", choice.detour)):
        pairs = pegs_of_steps(choice.source, choice.target, len(parts))
        terms = []
        for place, (part, pair) in enumerate(zip(parts, pairs, strict=True)):
            if part and part.length:
                what = f"disc {choice.disc}" if place % 2 == 1 else f"tower of {choice.disc - 1}"
                terms.append(f"{plain(puzzle.amount(part.cost))} ({what}, {arrow(*pair)})")
        way = join(parts)
        working = f"{' + '.join(terms)} = {plain(puzzle.amount(way.cost))}" if way else "impossible"
        lines.append(f"{name}: {working}.")
    return [*lines, f"The answer is the lower one, {plain(plan_for(puzzle).cost)}."]


def _largest_discs_choice(engine: Engine, puzzle: Puzzle) -> Choice:
    choice = engine.choice(puzzle.start, puzzle.goal)
    assert choice  # a test's start is never its goal
    return choice
