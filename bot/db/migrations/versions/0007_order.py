"""The request that began a season, answers that are set aside, and the removal of attempts that outlived a member."""

import hashlib

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("seasons", sa.Column("started_by", sa.BigInteger))
    op.add_column("inbox", sa.Column("set_aside", sa.Boolean, nullable=False, server_default=sa.false()))
    _finish_forgetting()


def _finish_forgetting() -> None:
    """Erase the attempts that were stored while their member was being forgotten."""
    connection = op.get_bind()
    orphaned = f"FROM attempts WHERE {_has_no_member('attempts')}"
    still_played = "challenge_id IN (SELECT id FROM challenges WHERE state IN ('unsent', 'open'))"
    begun = connection.execute(sa.text(f"SELECT DISTINCT challenge_id, user_id {orphaned} AND {still_played}"))
    make_friendly = sa.text("INSERT INTO markers (challenge_id, digest) VALUES (:id, :digest) ON CONFLICT DO NOTHING")
    for challenge_id, user_id in begun.all():  # or forgetting would buy fresh attempts
        digest = hashlib.sha256(f"{challenge_id}:{user_id}".encode()).hexdigest()
        connection.execute(make_friendly, {"id": challenge_id, "digest": digest})
    op.execute(f"DELETE FROM tallies WHERE challenge_id IN (SELECT challenge_id {orphaned})")  # a report remakes them
    op.execute(f"DELETE {orphaned}")
    op.execute(f"DELETE FROM scores WHERE {_has_no_member('scores')}")


def _has_no_member(table: str) -> str:
    same = f"members.guild_id = {table}.guild_id AND members.user_id = {table}.user_id"
    return f"NOT EXISTS (SELECT 1 FROM members WHERE {same})"
