"""What must be kept secret: the puzzles of the open challenges, in every server."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from bot.db.tables import challenges, meeting_rounds, meetings, members
from bot.group.challenges.store.challenges import has_host_or_opponent, is_open
from solver.model.codec import Fields

_LONG_AGO = datetime.fromtimestamp(0, UTC)


class OpenPuzzle(NamedTuple):
    challenge_id: int
    guild_id: int
    fields: Fields
    is_contested: bool


def ids(connection: Connection, now: datetime) -> set[int]:
    of_challenges = select(challenges.c.id).where(_is_open_anywhere(now))
    of_rounds = (
        select(challenges.c.id)
        .select_from(meetings.join(meeting_rounds).join(challenges))
        .where(meetings.c.due_at > _LONG_AGO, is_open(now))
    )
    return {*connection.scalars(of_challenges), *connection.scalars(of_rounds)}


def of_challenges(connection: Connection, challenge_ids: Collection[int]) -> list[OpenPuzzle]:
    rows = connection.execute(select(challenges).where(challenges.c.id.in_(challenge_ids)))
    return [
        OpenPuzzle(
            challenge_id=row.id,
            guild_id=row.guild_id,
            fields=Fields(row.start, row.goal, row.matrix, row.weights),
            is_contested=row.ranked or row.duel is not None or row.meeting_id is not None,
        )
        for row in rows
    ]


def ids_that_bind(connection: Connection, guild_id: int | None, user_id: int, now: datetime) -> set[int]:
    """Give the open challenges of this server, and of every server in which this member has taken part."""
    answered_in = connection.scalars(select(members.c.guild_id).where(members.c.user_id == user_id))
    duelled_in = connection.scalars(
        select(challenges.c.guild_id).where(has_host_or_opponent(user_id), challenges.c.duel.is_not(None)).distinct()
    )
    servers = {*answered_in, *duelled_in, guild_id} - {None}
    return set(connection.scalars(select(challenges.c.id).where(challenges.c.guild_id.in_(servers), is_open(now))))


def _is_open_anywhere(now: datetime) -> ColumnElement[bool]:
    """An open challenge is always due for something. Saying so lets the query use that index, and skip the history."""
    return (challenges.c.due_at > _LONG_AGO) & is_open(now)
