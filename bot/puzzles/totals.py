"""The figures about a solution, and its moves as a file. A worker may make them, so nothing here imports discord.py."""

from typing import NamedTuple

from bot.core.text import brief
from solver import Plan
from solver.engine.listing import rows
from solver.engine.plan import plan_for
from solver.engine.ranges import CostRange
from solver.engine.three_pegs import SHORTEST
from solver.model.amounts import Amount
from solver.model.position import PEG_NAMES
from solver.model.puzzle import Puzzle

MAX_ROWS = 65_535  # of a file; from move 1, so many always fit MAX_BYTES
MAX_BYTES = 8_000_000


class Totals(NamedTuple):
    """`shortest` is the length and the cost of the route with the fewest moves, if that one costs more."""

    cost: Amount
    length: int
    shortest: tuple[int, Amount] | None


def totals(puzzle: Puzzle) -> Totals:
    return totals_of(plan_for(puzzle))


def totals_of(plan: Plan) -> Totals:
    puzzle = plan.puzzle
    shortest = plan_for(puzzle, SHORTEST) if puzzle.is_priced and puzzle.pegs == 3 else plan
    return Totals(plan.cost, plan.length, None if shortest.cost == plan.cost else (shortest.length, shortest.cost))


def ranges_of(puzzle: Puzzle) -> dict[str, CostRange]:
    return plan_for(puzzle).ranges()


def change_between(old: Puzzle, new: Puzzle) -> str:
    before, after = plan_for(old), plan_for(new)
    is_the_same = before.route.has_the_moves_of(after.route)
    return f"The total was {brief(before.cost)} before. The route {'is the same' if is_the_same else 'has changed'}."


def moves_csv(puzzle: Puzzle, priced: bool, skip: int) -> tuple[bytes, int]:
    """Give the file and the number of its last move. Every cell is a number or a letter, so none needs quoting."""
    data = bytearray(b"move,disc,from,to,cost,total\r\n" if priced else b"move,disc,from,to\r\n")
    last = skip
    for number, (disc, source, target), price, total in rows(plan_for(puzzle), skip, MAX_ROWS):
        costs = f",{price},{total}" if priced else ""
        line = f"{number},{disc},{PEG_NAMES[source]},{PEG_NAMES[target]}{costs}\r\n"
        if len(data) + len(line) > MAX_BYTES:
            break
        data += line.encode()
        last = number
    return bytes(data), last
