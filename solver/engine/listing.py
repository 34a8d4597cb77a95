"""A plan's moves as numbered rows with running totals."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from solver.engine.plan import Plan
from solver.model.amounts import plain
from solver.model.position import Move


class Row(NamedTuple):
    number: int
    move: Move
    price: str
    total: str


def rows(plan: Plan, skip: int = 0, count: int | None = None) -> Iterator[Row]:
    """Return up to `count` rows, after skipping some moves."""
    puzzle = plan.puzzle
    total = plan.route.cost_after(skip)
    stop = None if count is None else skip + count

    @cache
    def priced(move: Move) -> tuple[int, str]:
        return puzzle.price(*move), plain(puzzle.amount(puzzle.price(*move)))

    for number, move in enumerate(plan.moves(skip, stop), skip + 1):
        units, price = priced(move)
        total += units
        yield Row(number, move, price, plain(puzzle.amount(total)))
