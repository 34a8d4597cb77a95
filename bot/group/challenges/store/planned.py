"""Finding the puzzles of a server's plan, which is in the order of their `place`."""

from sqlalchemy import Connection, select

from bot.db.tables import challenges
from bot.group.challenges.duel import NOT_ACCEPTED
from bot.group.challenges.planned import PlannedPuzzle, Repeat
from bot.group.challenges.rules import State
from bot.group.challenges.store.rows import planned_puzzle_from


def waiting(connection: Connection, guild_id: int) -> list[PlannedPuzzle]:
    """Give the plan: the puzzles that wait for a day, the next one first."""
    query = (
        select(challenges)
        .where(challenges.c.guild_id == guild_id, challenges.c.state == State.PLANNED)
        .order_by(challenges.c.place, challenges.c.id)
    )
    return [planned_puzzle_from(row) for row in connection.execute(query)]


def posted(connection: Connection, guild_id: int) -> list[PlannedPuzzle]:
    """Give the puzzles that have gone out from the plan, the oldest first."""
    query = (
        select(challenges)
        .where(challenges.c.guild_id == guild_id, challenges.c.place.is_not(None), challenges.c.number.is_not(None))
        .order_by(challenges.c.number)
    )
    return [planned_puzzle_from(row) for row in connection.execute(query)]


def repeats(connection: Connection, guild_id: int) -> dict[int, Repeat]:
    """Find the planned puzzles that have been played in this server, by id. The latest time decides."""
    twins = challenges.alias()
    was_shown = twins.c.number.is_not(None) | twins.c.duel.not_in(NOT_ACCEPTED)
    was_shown_after_planning = twins.c.closes_at >= challenges.c.opens_at
    query = (
        select(challenges.c.id, was_shown_after_planning.label("is_spoiled"))
        .where(challenges.c.guild_id == guild_id, challenges.c.state == State.PLANNED)
        .where(twins.c.guild_id == guild_id, twins.c.fingerprint == challenges.c.fingerprint, was_shown)
        .order_by(twins.c.closes_at)
    )
    rows = connection.execute(query)
    return {row.id: Repeat.SPOILED if row.is_spoiled else Repeat.SEEN_BEFORE_PLANNING for row in rows}
