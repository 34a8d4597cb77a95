"""The puzzles that generated tasks are drawn from."""

from collections.abc import Container, Mapping, Sequence
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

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


class Scramble(NamedTuple):
    puzzle: Puzzle
    length: int  # of its one shortest route


class Level(NamedTuple):
    """The size of a practice puzzle."""

    discs: int
    lengths: range  # that its best route may have


SCRAMBLE_LADDER = (
    Level(2, range(2, 4)),
    Level(3, range(3, 6)),
    Level(3, range(6, 8)),
    Level(4, range(8, 12)),
    Level(4, range(12, 16)),
    Level(5, range(16, 24)),
    Level(5, range(24, 32)),
    Level(6, range(32, 46)),
)


def scrambles(difficulty: Difficulty) -> list[Scramble]:
    return scrambles_of(_SCRAMBLED_DISCS[difficulty], LENGTHS[difficulty])


def scramble_at(level: int, seed: int) -> Puzzle:
    size = SCRAMBLE_LADDER[level]
    pool = scrambles_of(size.discs, size.lengths)
    return pool[seed % len(pool)].puzzle


@cache
def scrambles_of(discs: int, lengths: range) -> list[Scramble]:
    """Return every scattered start at such a distance from a tower."""
    engine = Engine.of(read_puzzle(discs))
    towers = [Position.tower(discs, peg) for peg in range(3)]
    return [
        Scramble(Puzzle(Position(start), goal), route.length)
        for start in product(range(3), repeat=discs)
        if len(set(start)) > 1
        for goal, route in zip(towers, engine.gather(start), strict=True)
        if route and route.length in lengths
    ]


def _costs_from(prices: Mapping[tuple[int, int], int], pegs: int) -> Costs:
    """Make a matrix of the price of each move from one peg to another."""
    rows = [[0 if source == target else prices[source, target] for target in range(pegs)] for source in range(pegs)]
    return Costs(tuple(tuple(row) for row in rows))


def _random_costs(pegs: int, dice: Random) -> Costs:
    # The diagonal is drawn too, and not used. Stored seeds of practice puzzles depend on this order of draws.
    prices = {(source, target): dice.randint(1, 9) for source in range(pegs) for target in range(pegs)}
    return _costs_from(prices, pegs)


def puzzle_with_a_detour(sizes: Sequence[int], dice: Random, lengths: Container[int] | None = None) -> Puzzle:
    """Draw matrices until the route with the fewest moves is not the cheapest."""
    while True:
        discs = dice.choice(sizes)
        costs = _random_costs(3, dice)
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
    return read_puzzle(discs, _random_costs(4, dice))


def between_any_pegs(discs: int, dice: Random) -> Puzzle:
    """Draw a puzzle in which a detour pays, and rename its pegs. One time in three, go the other way instead."""
    drawn = puzzle_with_a_detour([discs], dice).costs
    renamed = dice.sample(range(3), 3)
    prices = {(renamed[source], renamed[target]): drawn.price(source, target) for source, target in PAIRS}
    costs = _costs_from(prices, 3)
    start = Position.tower(discs, renamed[0])
    goal = Position.tower(discs, renamed[2])
    if dice.randrange(3) == 0:
        return Puzzle(goal, start, costs)
    return Puzzle(start, goal, costs)


def with_telling_totals(sizes: Sequence[int], dice: Random) -> Puzzle:
    """Draw until each of the commonest mistakes gives a wrong total of its own, or the right one.

    Two moves are dear. Among costs that are all alike, the detour pays only for disc 1.
    """
    while True:
        dear = dice.sample(PAIRS, 2)
        cells = {pair: dice.randint(20, 99) if pair in dear else dice.randint(1, 9) for pair in PAIRS}
        costs = _costs_from(cells, 3)
        puzzle = read_puzzle(dice.choice(sizes), costs)
        faults = table.logic_faults(puzzle, counting=False)
        common = (logic for logic in faults if logic.mistake and logic.mistake.name in COMMONEST[1:])  # not no-detour
        right = table.total(puzzle)
        without_detours = plan_for(puzzle, SHORTEST).cost
        wrong = [total for logic in common if (total := table.total(puzzle, logic)) != right]
        if len({right, without_detours, *wrong}) == 2 + len(wrong):
            return puzzle
