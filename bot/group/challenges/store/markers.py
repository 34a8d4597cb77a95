"""Facts about a member and one challenge that must outlast `/hanoi forget`, so they hold a hash in place of the id."""

import hashlib

from sqlalchemy import Connection, select

from bot.db import guilds
from bot.db.tables import markers


def make_friendly(connection: Connection, challenge_id: int, user_id: int) -> None:
    """Let this member earn no points on this challenge."""
    guilds.put(connection, markers, challenge_id=challenge_id, digest=_digest(challenge_id, user_id))


def is_friendly_for(connection: Connection, challenge_id: int, user_id: int) -> bool:
    return _exists(connection, challenge_id, _digest(challenge_id, user_id))


def mark_host(connection: Connection, challenge_id: int, user_id: int) -> None:
    """Let a challenge count towards the limit of a host whose id is about to be erased."""
    guilds.put(connection, markers, challenge_id=challenge_id, digest=_digest(challenge_id, user_id, "host"))


def is_forgotten_host(connection: Connection, challenge_id: int, user_id: int) -> bool:
    return _exists(connection, challenge_id, _digest(challenge_id, user_id, "host"))


def _exists(connection: Connection, challenge_id: int, digest: str) -> bool:
    query = select(markers.c.digest).where(markers.c.challenge_id == challenge_id, markers.c.digest == digest)
    return connection.scalar(query) is not None


def _digest(*parts: object) -> str:
    return hashlib.sha256(":".join(map(str, parts)).encode()).hexdigest()
