"""Welcomes and reminders, schedules that are off, and whether organisers know that threads are missing."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("guilds", sa.Column("told_of_threads", sa.Boolean))
    op.add_column("schedules", sa.Column("remind", sa.Integer, nullable=False, server_default="0"))
    op.add_column("schedules", sa.Column("is_off", sa.Boolean, nullable=False, server_default=sa.false()))
    guild = sa.ForeignKey("guilds.id", ondelete="CASCADE")
    op.create_table(
        "notices",
        sa.Column("guild_id", sa.BigInteger, guild, primary_key=True, nullable=False),
        sa.Column("subject", sa.BigInteger, primary_key=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
    )
    op.create_index("notices_due", "notices", ["due_at"])
