"""The puzzles that generated tasks are drawn from."""

from collections.abc import Container, Sequence
from functools import cache
from itertools import product
from random import Random

from bot.tasks.task import Difficulty
from solver import Costs, Position
from solver.engine.plan import plan_for
from solver.engine.three_pegs import SHORTEST, Engine
from solver.model.position import PAIRS
from solver.model.puzzle import Puzzle
from solver.notation.puzzles import read_puzzle
from solver.tutor.diagnosis import table
from solver.tutor.diagnosis.findings import COMMONEST

# People answer on phones, so routes are short.
LENGTHS = {Difficulty.easy: range(6, 11), Difficulty.medium: range(11, 21), Difficulty.hard: range(21, 36)}
_SCRAMBLED_DISCS = {Difficulty.easy: 4, Difficulty.medium: 5, Difficulty.hard: 6}


def scrambles(difficulty: Difficulty) -> list[tuple[Puzzle, int]]:
    return scrambles_of(_SCRAMBLED_DISCS[difficulty], LENGTHS[difficulty])


@cache
def scrambles_of(discs: int, lengths: range) -> list[tuple[Puzzle, int]]:
    """Return every scattered start at such a distance from a tower, and the distance. The shortest route is unique."""
    engine, towers = Engine.of(read_puzzle(discs)), [Position.tower(discs, peg) for peg in range(3)]
    return [
        (Puzzle(Position(start), goal), route.length)
        for start in product(range(3), repeat=discs)
        if len(set(start)) > 1
        for goal, route in zip(towers, engine.gather(start), strict=True)
        if route and route.length in lengths
    ]


def puzzle_with_a_detour(sizes: Sequence[int], dice: Random, lengths: Container[int] | None = None) -> Puzzle:
    """Draw matrices until the route with the fewest moves is not the cheapest."""
    while True:
        discs = dice.choice(sizes)
        costs = Costs(tuple(tuple(dice.randint(1, 9) * (a != b) for b in range(3)) for a in range(3)))
        puzzle = read_puzzle(discs, costs)
        best = plan_for(puzzle).route
        if (lengths is None or best.length in lengths) and best.cost < plan_for(puzzle, SHORTEST).route.cost:
            return puzzle


def scrambled_under(rule: str, pegs: int, discs: int, lengths: range, dice: Random) -> Puzzle:
    """Draw a scattered start at such a distance from a tower."""
    while True:
        start = Position(tuple(dice.randrange(pegs) for _ in range(discs)))
        goal = Position.tower(discs, dice.choice([peg for peg in range(pegs) if peg != start.pegs[-1]]))
        puzzle = read_puzzle(discs, rule, start, goal, pegs)
        if not start.is_tower and plan_for(puzzle).length in lengths:
            return puzzle


def under_a_rule(difficulty: Difficulty, dice: Random) -> Puzzle:
    discs = 3 if difficulty is Difficulty.medium else 4
    return scrambled_under(dice.choice(("cyclic", "adjacent")), 3, discs, LENGTHS[difficulty], dice)


def with_weights(puzzle: Puzzle, dice: Random) -> Puzzle:
    """Give each disc its size as its weight, or for a few discs, any weights that rise."""
    weights = "size" if puzzle.discs > 4 else sorted(dice.sample(range(1, 8), puzzle.discs))
    return read_puzzle(puzzle.discs, puzzle.costs, weights=weights)


def priced_on_four_pegs(discs: int, dice: Random) -> Puzzle:
    return read_puzzle(discs, Costs(tuple(tuple(dice.randint(1, 9) * (a != b) for b in range(4)) for a in range(4))))


def between_any_pegs(discs: int, dice: Random) -> Puzzle:
    """Draw a puzzle in which a detour pays, and rename its pegs. One time in three, go the other way instead."""
    drawn, pegs = puzzle_with_a_detour([discs], dice).costs.rows, dice.sample(range(3), 3)
    costs = Costs(tuple(tuple(drawn[pegs.index(a)][pegs.index(b)] for b in range(3)) for a in range(3)))
    ends = [Position.tower(discs, pegs[0]), Position.tower(discs, pegs[2])]
    start, goal = ends if dice.randrange(3) else ends[::-1]
    return Puzzle(start, goal, costs)


def with_telling_totals(sizes: Sequence[int], dice: Random) -> Puzzle:
    """Draw until each of the commonest mistakes gives a wrong total of its own, or the right one.

    Two moves are dear. Among costs that are all alike, the detour pays only for disc 1.
    """
    while True:
        dear = dice.sample(PAIRS, 2)
        cells = {pair: dice.randint(20, 99) if pair in dear else dice.randint(1, 9) for pair in PAIRS}
        costs = Costs(tuple(tuple(cells.get((a, b), 0) for b in range(3)) for a in range(3)))
        puzzle = read_puzzle(dice.choice(sizes), costs)
        faults = table.logic_faults(puzzle, counting=False)
        common = (logic for logic in faults if logic.mistake and logic.mistake.name in COMMONEST[1:])  # not no-detour
        right, without_detours = table.total(puzzle), plan_for(puzzle, SHORTEST).cost
        wrong = [total for logic in common if (total := table.total(puzzle, logic)) != right]
        if len({right, without_detours, *wrong}) == 2 + len(wrong):
            return puzzle


# For practice, by level: the discs, and how long the route may be.
SCRAMBLE_LADDER = (
    *((2, range(2, 4)), (3, range(3, 6)), (3, range(6, 8)), (4, range(8, 12)), (4, range(12, 16))),
    *((5, range(16, 24)), (5, range(24, 32)), (6, range(32, 46))),
)


def scramble_at(level: int, seed: int) -> Puzzle:
    pool = scrambles_of(*SCRAMBLE_LADDER[level])
    return pool[seed % len(pool)][0]
