"""A column for the import that a draft belongs to, and the costs of attempts that were stored without one."""

from fractions import Fraction

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_PEGS = "ABCDEFGH"
_ONLY_ITS_LENGTH = " moves, played"  # how the answer of a very long game ends
_LACKS_A_COST = "cost IS NULL AND grade IN ('correct', 'over par')"


def upgrade() -> None:
    op.add_column("challenges", sa.Column("import_id", sa.BigInteger))
    # The rows of a file that wait for a decision are drafts with a place and no host. Their seed held the import's id.
    op.execute(
        "UPDATE challenges SET import_id = seed "
        "WHERE state = 'draft' AND place IS NOT NULL AND host_id IS NULL AND seed <> 0"
    )
    _fill_in_costs()


def _fill_in_costs() -> None:
    """Price each route that reached the goal. Weights came with the column of costs, so these puzzles have none."""
    connection = op.get_bind()
    puzzles = sa.text(
        "SELECT id, matrix FROM challenges WHERE kind IN ('shortest', 'cheapest') AND weights = '' "
        f"AND id IN (SELECT challenge_id FROM attempts WHERE {_LACKS_A_COST})"
    )
    routes = sa.text(f"SELECT source_id, answer FROM attempts WHERE challenge_id = :id AND {_LACKS_A_COST}")
    set_cost = sa.text("UPDATE attempts SET cost = :cost WHERE source_id = :source_id")
    for puzzle in connection.execute(puzzles).all():
        prices = _prices(puzzle.matrix)
        costs = [
            {"source_id": attempt.source_id, "cost": _cost(attempt.answer, prices)}
            for attempt in connection.execute(routes, {"id": puzzle.id})
        ]
        connection.execute(set_cost, costs)


def _prices(matrix: str) -> dict[str, int]:
    """Price each allowed move, such as `AC`, in units of the last decimal place that any cell needs."""
    prices = {}
    for source, row in zip(_PEGS, matrix.split(";"), strict=False):
        for target, cell in zip(_PEGS, row.split(), strict=False):
            if source != target and cell != "x":
                prices[source + target] = Fraction(cell)
    scale = 1
    while any((price * scale).denominator != 1 for price in prices.values()):
        scale *= 10
    return {move: int(price * scale) for move, price in prices.items()}


def _cost(answer: str, prices: dict[str, int]) -> str | None:
    """Give a route's cost as the column holds it, or None if what was stored does not settle it."""
    if answer.endswith(_ONLY_ITS_LENGTH):
        length = int(answer.removesuffix(_ONLY_ITS_LENGTH))
        all_cost_the_same = len(set(prices.values())) == 1
        return str(length * max(prices.values())) if all_cost_the_same else None
    moves = answer.split()
    if not all(move in prices for move in moves):
        return None
    return str(sum(prices[move] for move in moves))
