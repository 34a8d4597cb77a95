"""A member's practice level itself, in place of the rating that it was worked out from."""

import math

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_FIRST_RATING = math.log(3)
_RUNG = 0.7  # the rating between two levels
_MOST_LEVELS = 10


def upgrade() -> None:
    op.add_column("skills", sa.Column("level", sa.Integer, nullable=False, server_default="0"))
    op.add_column("skills", sa.Column("run", sa.Integer, nullable=False, server_default="0"))
    op.add_column("skills", sa.Column("is_placed", sa.Boolean, nullable=False, server_default=sa.false()))
    connection = op.get_bind()
    rated = connection.execute(sa.text("SELECT user_id, kind, rating FROM skills WHERE tries > 0")).all()
    place = sa.text("UPDATE skills SET level = :level, is_placed = TRUE WHERE user_id = :user_id AND kind = :kind")
    for skill in rated:
        connection.execute(place, {"level": _level(skill.rating), "user_id": skill.user_id, "kind": skill.kind})
    op.drop_column("skills", "rating")
    op.drop_column("skills", "tries")


def _level(rating: float) -> int:
    """Give the level that this rating stood for: the one where the chance of solving was nearest to three in four."""

    def distance(level: int) -> float:
        chance = 1 / (1 + math.exp(level * _RUNG - rating))
        return abs(chance - 0.75)

    lowest = 1 if rating > _FIRST_RATING - _RUNG / 4 else 0
    return min(range(lowest, _MOST_LEVELS), key=distance)
