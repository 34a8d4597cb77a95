"""A plan's moves as numbered rows with running totals."""

from collections.abc import Iterator
from typing import NamedTuple

from solver.amounts import plain
from solver.plan import Plan
from solver.position import PAIRS, Move


class Row(NamedTuple):
    number: int
    move: Move
    price: str
    total: str


def rows(plan: Plan, skip: int = 0, count: int | None = None) -> Iterator[Row]:
    """Up to `count` rows, after skipping some moves."""
    costs = plan.puzzle.costs
    prices = {pair: (costs.price(*pair), plain(costs.amount(costs.price(*pair)))) for pair in PAIRS}
    total = plan.route.cost_after(skip)
    for number, move in enumerate(plan.moves(skip, None if count is None else skip + count), skip + 1):
        units, price = prices.get(move[1:], (1, "1"))  # beyond three pegs, every move costs 1
        total += units
        yield Row(number, move, price, plain(costs.amount(total)))
