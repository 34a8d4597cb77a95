"""Answering a challenge from the text of its post alone, with none of the bot's code."""

import math
import re
from functools import cache

from tests.support.search import legal_moves, ones, search

PEGS = "ABCD"


def _position(text, discs):
    stacks = {peg: numbers.split() for peg, numbers in re.findall(r"([A-D]): ([\d ]+)", text)}
    where = {int(disc): PEGS.index(peg) for peg, stack in stacks.items() for disc in stack}
    return tuple(where[disc] if where else PEGS.index(text) for disc in range(1, discs + 1))


def _matrix(text):
    if rows := re.findall(r"from [A-D] ([\dx ]+)", text):
        return [[None if cell == "x" else int(cell) for cell in row.split()] for row in rows]
    if "· cyclic" in text:
        return [[0, 1, None], [None, 0, 1], [1, None, 0]]
    if "· adjacent" in text:
        return [[0, 1, None], [1, 0, 1], [None, 1, 0]]
    return ones(4 if "· 4 pegs" in text else 3)


def read_post(text):
    """The start, the goal, the matrix and the weights."""
    discs = int(re.search(r"(\d+) discs? ·", text)[1])
    start, goal = (_position(re.search(f"{end} `(.+?)`", text)[1], discs) for end in ("Start", "Goal"))
    weights = range(1, discs + 1) if "disc 2 weighs 2" in text else None
    if listed := re.search("From disc 1 up: `(.+?)`", text):
        weights = [int(weight) for weight in re.findall(r"\d+", listed[1])]
    return start, goal, _matrix(text), weights


def tower_cost(discs, matrix, source=0, target=2, weights=None):
    """The textbook recursion, for towers too tall to search."""

    def move(disc, a, b):
        return math.inf if matrix[a][b] is None else matrix[a][b] * (weights[disc - 1] if weights else 1)

    @cache
    def best(n, a, b):
        if not n:
            return 0
        r = 3 - a - b
        direct = best(n - 1, a, r) + move(n, a, b) + best(n - 1, r, b)
        return min(direct, 2 * best(n - 1, a, b) + move(n, a, r) + best(n - 1, b, a) + move(n, r, b))

    return best(discs, source, target)


@cache
def moves_on_four_pegs(discs):
    """Frame and Stewart's method: park some discs, move the rest on three pegs, and fetch the parked ones."""
    return min((2 * moves_on_four_pegs(parked) + 2 ** (discs - parked) - 1 for parked in range(discs)), default=0)


def spell(route):
    return " ".join(PEGS[a] + PEGS[b] for a, b in route)


def right_answer(text):
    start, goal, matrix, weights = read_post(text)
    if "Answer with just the number" in text and len(matrix) == 4:
        return f"{moves_on_four_pegs(len(start)):,}"
    if "Answer with just the number" in text:
        return f"{tower_cost(len(start), matrix, start[0], goal[0], weights):,}"
    route = search(start, goal, matrix, weights)[2]
    if not (asked := re.search(r"after move (\d+)", text)):
        return spell(route)
    position = start
    for pair in route[: int(asked[1])]:
        (position,) = (after for _, *move, after in legal_moves(position, matrix) if tuple(move) == pair)
    return " | ".join(" ".join(str(d) for d in range(len(start), 0, -1) if position[d - 1] == peg) for peg in range(3))


def wrong_answer(text):
    """Readable, and worth nothing."""
    if "Answer with just the number" in text:
        return "1"
    return re.search("Start `(.+?)`", text)[1] if "after move" in text else "AB"
