"""Meetings, their rounds and their members."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def _belongs_to(table: str, column: str, *, primary_key: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(column, sa.BigInteger, key, primary_key=primary_key, nullable=False)


def upgrade() -> None:
    op.add_column("challenges", sa.Column("meeting_id", sa.BigInteger))
    op.create_table(
        "meetings",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        _belongs_to("guilds", "guild_id"),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("season", sa.Integer, nullable=False),
        sa.Column("host_id", sa.BigInteger),
        sa.Column("topic", sa.Text),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("minutes", sa.Integer, nullable=False),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("touched_at", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("posts", sa.Integer, nullable=False, server_default="0"),
        sa.Column("shown", sa.Text),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("counted", sa.Text),
        sa.Column("edited_at", sa.BigInteger),
        sa.Column("retired_message_id", sa.BigInteger),
        sa.Column("retired_round", sa.Integer),
        sa.UniqueConstraint("guild_id", "number", name="meetings_number"),
    )
    op.create_index("meetings_due", "meetings", ["due_at"])
    op.create_index("meetings_host", "meetings", ["host_id"])
    op.create_table(
        "meeting_rounds",
        _belongs_to("meetings", "meeting_id", primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        _belongs_to("challenges", "challenge_id"),
        sa.Column("par", sa.Text, nullable=False),
        sa.Column("opened_by", sa.BigInteger),
    )
    op.create_index("meeting_rounds_challenge", "meeting_rounds", ["challenge_id"])
    op.create_table(
        "meeting_members",
        _belongs_to("meetings", "meeting_id", primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("scores", sa.Boolean, nullable=False),
        sa.Column("joined_in", sa.Integer, nullable=False),
    )
    op.create_index("meeting_members_user", "meeting_members", ["user_id"])
