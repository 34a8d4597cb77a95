"""Why a plain tower takes so many moves, on three pegs or more."""

from bot.core.text import block, brief, brief_count
from bot.puzzles.drawing import strips
from bot.puzzles.drawing.strips import Stage, Strip
from bot.puzzles.why.tables import Page, Pages, by_size, caption
from bot.tasks.course import MOVES_PROGRAM
from solver.engine.frame_stewart import splits
from solver.model.amounts import counted
from solver.model.position import PEG_NAMES, tower_step
from solver.model.puzzle import Puzzle

_MANY_PEGS_CODE = """\
F(n, 3) = 2^n - 1
F(1, p) = 1
F(n, p) = least, over k < n,
  of 2 F(k, p) + F(n-k, p-1)"""


def classic(puzzle: Puzzle) -> Pages:
    n, a, b = puzzle.discs, puzzle.start.pegs[0], puzzle.goal.pegs[0]
    if n == 1:
        return _one_disc(puzzle)
    start, goal, spare = (PEG_NAMES[peg] for peg in (a, b, 3 - a - b))
    half = 2 ** (n - 1) - 1
    steps = (
        f"Disc {n} can go from {start} to {goal} only when all the others are on {spare}. So there are three steps:\n"
        f"1. {tower_step(n - 1, start, spare, goal)} ({_moves(half)})\n"
        f"2. disc {n}, {start} → {goal} (1 move)\n"
        f"3. {tower_step(n - 1, spare, goal, start)} ({_moves(half)})\n\n"
        f"{_twice_and(half, 1)}\n\n"
        "Steps 1 and 3 are the same puzzle with one disc fewer. Write `a(n)` for the fewest moves of n discs. "
        "Then `a(n) = 2a(n−1) + 1`, and no discs take no moves. "
        "Each disc doubles `a(n) + 1`, and so `a(n) = 2ⁿ − 1`.\n" + by_size(n, ["a(n)"], lambda size: [2**size - 1])
    )
    code = (
        "This Python function moves a tower of `n` discs from the `source` peg to the `target`, using the `spare`.\n"
        f"{block(MOVES_PROGRAM, 'python')}\n"
        "Counting takes one step for each disc. Listing the moves is exponential, as there are 2ⁿ − 1 of them."
    )
    strip = strips.direct(n, a, b, [caption(moves, priced=False) for moves in (half, 1, half)], "The three steps")
    return [lambda: Page(steps, drawing=strips.drawn(strip)), lambda: Page(code, "The code")]


def many_pegs(puzzle: Puzzle) -> Pages:
    n, p = puzzle.discs, puzzle.pegs
    if n == 1:
        return _one_disc(puzzle)
    best = splits(n, p)
    parked = best[p][n].parked
    source, target = puzzle.start.pegs[0], puzzle.goal.pegs[0]
    park = min(set(range(p)) - {source, target})
    aside, rest = best[p][parked].length, best[p - 1][n - parked].length
    steps = (
        "Frame and Stewart's method has three steps:\n"
        f"1. Park the top {counted(parked, 'disc')} on {PEG_NAMES[park]}, using all {p} pegs ({_moves(aside)}).\n"
        f"2. Move the other {counted(n - parked, 'disc')} to {puzzle.goal}, "
        f"using the {p - 1} pegs left ({_moves(rest)}).\n"
        f"3. Bring the parked {'disc' if parked == 1 else 'discs'} back on top, "
        f"from {PEG_NAMES[park]} ({_moves(aside)}).\n\n"
        f"{_twice_and(aside, rest)} No other number to park does better. "
        f"{'No other method does better either' if puzzle.is_proven else 'It is the best known, but not proven'}."
        f"{_times_the_price(puzzle, best[p][n].length)}\n\n"
        f"Each row is for n discs: how many to park, and the fewest moves with {p} pegs and with {p - 1}.\n"
        + by_size(n, ["park", f"{p} pegs", f"{p - 1} pegs"], lambda k: [*best[p][k], best[p - 1][k].length])
    )
    code = (
        "Write `F(n, p)` for the moves that n discs take on p pegs, and k for the number parked.\n"
        f"{block(_MANY_PEGS_CODE)}\nCounting takes a step for each disc and peg."
    )
    stages = [
        Stage(False, source, park, f"park {parked}", caption(aside, priced=False)),
        Stage(True, source, target, f"move {n - parked}", caption(rest, priced=False)),
        Stage(False, park, target, f"bring {parked} back", caption(aside, priced=False)),
    ]
    strip = Strip(f"Parking on {PEG_NAMES[park]}", parked, n - parked, stages, p)
    return [lambda: Page(steps, drawing=strips.drawn(strip)), lambda: Page(code, "The code")]


def _times_the_price(puzzle: Puzzle, moves: int) -> str:
    if not puzzle.is_priced:
        return ""
    price = puzzle.price(1, 0, 1)
    return f" Every move costs {brief(puzzle.amount(price))}, so the total is {brief(puzzle.amount(price * moves))}."


def _one_disc(puzzle: Puzzle) -> Pages:
    return [lambda: Page(description=f"The only disc goes straight from {puzzle.start} to {puzzle.goal}.")]


def _moves(count: int) -> str:
    return brief_count(count, "move")


def _twice_and(twice: int, once: int) -> str:
    """Write out the sum. A sum of rounded numbers would not be true as shown."""
    if "≈" in (total := brief(2 * twice + once)):
        return f"Together that is {total}; **Whole table** has every digit."
    return f"Together: `2 × {brief(twice)} + {brief(once)} = {total}`."
