"""Answering a challenge from the text of its post alone, with none of the bot's code."""

import re
from functools import cache

from tests.search import legal_moves, ones, search


def _position(text, discs):
    stacks = {peg: numbers.split() for peg, numbers in re.findall(r"([ABC]): ([\d ]+)", text)}
    where = {int(disc): "ABC".index(peg) for peg, stack in stacks.items() for disc in stack}
    return tuple(where[disc] if where else "ABC".index(text) for disc in range(1, discs + 1))


def read_post(text):
    discs = int(re.search(r"(\d+) discs? ·", text)[1])
    start, goal = (_position(re.search(f"{end} `(.+?)`", text)[1], discs) for end in ("Start", "Goal"))
    rows = [[int(cell) for cell in row.split()] for row in re.findall(r"from [ABC] ([\d ]+)", text)]
    return start, goal, rows or ones()


def tower_cost(discs, matrix):
    """The textbook recursion, for towers too tall to search."""

    @cache
    def best(n, a, b):
        if not n:
            return 0
        r = 3 - a - b
        direct = best(n - 1, a, r) + matrix[a][b] + best(n - 1, r, b)
        return min(direct, 2 * best(n - 1, a, b) + matrix[a][r] + best(n - 1, b, a) + matrix[r][b])

    return best(discs, 0, 2)


def spell(route):
    return " ".join("ABC"[a] + "ABC"[b] for a, b in route)


def right_answer(text):
    start, goal, matrix = read_post(text)
    if "· total ·" in text:
        return f"{tower_cost(len(start), matrix):,}"
    route = search(start, goal, matrix)[2]
    if not (asked := re.search(r"after move (\d+)", text)):
        return spell(route)
    position = start
    for pair in route[: int(asked[1])]:
        (position,) = (after for _, *move, after in legal_moves(position, matrix) if tuple(move) == pair)
    return " | ".join(" ".join(str(d) for d in range(len(start), 0, -1) if position[d - 1] == peg) for peg in range(3))


def wrong_answer(text):
    """Readable, and worth nothing."""
    if "· total ·" in text:
        return "1"
    return re.search("Start `(.+?)`", text)[1] if "· predict ·" in text else "AB"
