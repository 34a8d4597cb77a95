"""Making puzzles from a seed."""

from collections.abc import Container
from functools import cache
from itertools import product
from random import Random

from bot.study.tasks import Difficulty, Kind, Task, fingerprint
from solver import Costs, Position
from solver.costs import CLASSIC
from solver.plan import plan_for
from solver.puzzle import Puzzle
from solver.three_pegs import SHORTEST, Engine

# People answer on phones, so routes are short.
LENGTHS = {Difficulty.easy: range(6, 11), Difficulty.medium: range(11, 21), Difficulty.hard: range(21, 36)}
_SCRAMBLED_DISCS = {Difficulty.easy: 4, Difficulty.medium: 5, Difficulty.hard: 6}
_PRICED_DISCS = {Difficulty.easy: (3,), Difficulty.medium: (3, 4), Difficulty.hard: (4,)}
_TALL_DISCS = {Difficulty.easy: (9, 10), Difficulty.medium: (12, 13, 14, 15), Difficulty.hard: (20, 22, 24, 26)}
_MATRIX_TRIES = 100


def generate(kind: Kind, difficulty: Difficulty, seed: int) -> Task:
    """The same seed always gives the same task."""
    if kind in (Kind.cheapest, Kind.total):
        return Task(kind, _with_a_detour(kind, difficulty, Random(seed)))
    pool = _scrambles(difficulty)
    turn, index = divmod(seed, len(pool))
    puzzle, length = pool[index]
    if kind is Kind.shortest:
        return Task(kind, puzzle)
    steps = range(max(3, length // 3), length - 1)
    return Task(kind, puzzle, steps[turn % len(steps)])


def fresh(
    kind: Kind, difficulty: Difficulty, seed: int, used: Container[tuple[str, int]], still_open: Container[str]
) -> tuple[int, Task]:
    """The first seed from this one on whose (fingerprint, step) is new, and its task.

    Successive seeds run through every scramble, so one is repeated only when none is left. A puzzle
    that is still open is avoided even then, since its twin's results would give it away.
    """
    tries = _MATRIX_TRIES
    if kind in (Kind.shortest, Kind.predict):
        tries = len(_scrambles(difficulty)) * (LENGTHS[difficulty].stop if kind is Kind.predict else 1)
    repeat = None
    for candidate in range(seed, seed + tries):
        task = generate(kind, difficulty, candidate)
        if (mark := fingerprint(task.puzzle)) not in still_open:
            if (mark, task.step) not in used:
                return candidate, task
            repeat = repeat or (candidate, task)
    return repeat or (seed, generate(kind, difficulty, seed))


@cache
def _scrambles(difficulty: Difficulty) -> list[tuple[Puzzle, int]]:
    """Every scattered start at the right distance from a tower. The shortest route to a tower is unique."""
    discs = _SCRAMBLED_DISCS[difficulty]
    engine, towers = Engine(CLASSIC, discs), [Position.tower(discs, peg) for peg in range(3)]
    return [
        (Puzzle(Position(start), goal), route.length)
        for start in product(range(3), repeat=discs)
        if len(set(start)) > 1
        for goal, route in zip(towers, engine.gather(start), strict=True)
        if route and route.length in LENGTHS[difficulty]
    ]


def _with_a_detour(kind: Kind, difficulty: Difficulty, dice: Random) -> Puzzle:
    """Draw matrices until the route with the fewest moves is not the cheapest."""
    while True:
        discs = dice.choice((_PRICED_DISCS if kind is Kind.cheapest else _TALL_DISCS)[difficulty])
        costs = Costs(tuple(tuple(dice.randint(1, 9) * (a != b) for b in range(3)) for a in range(3)))
        puzzle = Puzzle.read(discs, costs)
        best = plan_for(puzzle).route
        if (kind is Kind.total or best.length in LENGTHS[difficulty]) and (
            best.cost < plan_for(puzzle, SHORTEST).route.cost
        ):
            return puzzle
