"""Putting `/hanoi forget` in order with everything else that a member sends.

A write that stores something about a member calls `admit` before it locks any server. So it either commits before
the erasure looks for that member's rows, or comes after the erasure and can see it.
"""

import hashlib
from datetime import datetime

from sqlalchemy import BigInteger, Connection, func, literal, select

from bot.db.tables import erasures
from bot.errors import RefusalError


class ErasedError(RefusalError):
    def __init__(self) -> None:
        super().__init__("You deleted your data after you sent that, so I did not store it.")


def admit(connection: Connection, user_id: int, request_id: int | None) -> None:
    """Lock the member, and refuse a request that they sent before they were forgotten."""
    _lock(connection, user_id)
    erased_by = _erased_by(connection, user_id)
    if request_id is not None and erased_by is not None and request_id < erased_by:
        raise ErasedError


def begin(connection: Connection, user_id: int, request_id: int, now: datetime) -> None:
    """Wait for the member's writes in hand, and shut out those that were sent before this request."""
    _lock(connection, user_id)
    latest = max(request_id, _erased_by(connection, user_id) or 0)
    connection.execute(erasures.delete().where(erasures.c.digest == _digest(user_id)))
    connection.execute(erasures.insert().values(digest=_digest(user_id), arrival=latest, made_at=now))


def _lock(connection: Connection, user_id: int) -> None:
    """Make one member's writers take turns. A new member has no row to lock, and SQLite has one writer anyway."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(literal(user_id, BigInteger))))


def _erased_by(connection: Connection, user_id: int) -> int | None:
    request_id: int | None = connection.scalar(select(erasures.c.arrival).where(erasures.c.digest == _digest(user_id)))
    return request_id


def _digest(user_id: int) -> str:
    return hashlib.sha256(str(user_id).encode()).hexdigest()
