"""Answers between arriving and being marked. Any process can see them here, and finish them if their own has gone."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Connection, func, select

from bot.db import erasures, guilds
from bot.db.tables import challenges, inbox
from bot.group.challenges.duel import Duel
from bot.group.challenges.rules import Arrival, Challenge
from bot.group.challenges.store import challenges as challenge_store
from bot.tasks.members import Member

LEFT_AFTER = timedelta(seconds=10)  # an answer that has waited so long may have lost its process

is_waiting = ~inbox.c.set_aside


class OutOfTurnError(Exception):
    """Other answers must be marked before this one. `ahead` selects them."""

    def __init__(self, ahead: ColumnElement[bool]) -> None:
        super().__init__()
        self.ahead = ahead


def receive(connection: Connection, arrival: Arrival) -> Challenge:
    """Keep an answer until it is marked, and return its challenge."""
    member = arrival.member
    erasures.admit(connection, member.id, arrival.id)
    guilds.lock(connection, member.guild_id)
    challenge = challenge_store.get(connection, member.guild_id, arrival.challenge_id)
    challenge.check_admits(member.id)
    guilds.put(
        connection,
        inbox,
        arrival=arrival.id,
        arrived_at=arrival.at,
        source_id=arrival.source_id,
        challenge_id=challenge.id,
        guild_id=member.guild_id,
        user_id=member.id,
        name=member.name,
        username=member.username,
        answer=arrival.text.replace("\0", ""),  # which PostgreSQL cannot store, and the readers ignore
        cost=None if arrival.cost is None else str(arrival.cost),
    )
    return challenge


def remove(connection: Connection, arrival: Arrival) -> None:
    connection.execute(inbox.delete().where(inbox.c.arrival == arrival.id))


def check_turn(connection: Connection, challenge: Challenge, arrival: Arrival) -> None:
    """Let no answer pass its member's earlier ones, nor in a duel the opponent's."""
    whose = None if isinstance(challenge, Duel) else arrival.member.id
    ahead = is_for(challenge.id, whose) & (inbox.c.arrival < arrival.id)
    if connection.execute(select(inbox.c.arrival).where(is_waiting, ahead).limit(1)).first():
        raise OutOfTurnError(ahead)


def set_aside(connection: Connection, arrival: Arrival) -> None:
    """Keep an answer that cannot be marked, where nothing waits for it."""
    connection.execute(inbox.update().where(inbox.c.arrival == arrival.id).values(set_aside=True))


def bring_back(connection: Connection) -> None:
    """Give the answers that were set aside another chance."""
    connection.execute(inbox.update().where(inbox.c.set_aside).values(set_aside=False))


def count_set_aside(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(inbox.c.set_aside)) or 0


def waiting(connection: Connection, guild_id: int, which: ColumnElement[bool]) -> list[Arrival]:
    found = []
    query = select(inbox).where(inbox.c.guild_id == guild_id, is_waiting, which).order_by(inbox.c.arrival)
    for row in connection.execute(query):
        member = Member(guild_id, row.user_id, row.name, username=row.username)
        cost = None if row.cost is None else int(row.cost)
        found.append(Arrival(row.arrival, row.arrived_at, member, row.challenge_id, row.source_id, row.answer, cost))
    return found


def servers_with_some_left(connection: Connection, now: datetime) -> Sequence[int]:
    return connection.scalars(select(inbox.c.guild_id).where(is_waiting, is_left_behind(now)).distinct()).all()


def is_left_behind(now: datetime) -> ColumnElement[bool]:
    return inbox.c.arrived_at <= now - LEFT_AFTER


def is_for_a_closed_challenge(now: datetime) -> ColumnElement[bool]:
    its_challenge = select(challenges.c.id).where(challenges.c.id == inbox.c.challenge_id)
    return its_challenge.where(challenges.c.closes_at <= now).exists()


def is_for(challenge_id: int, user_id: int | None = None) -> ColumnElement[bool]:
    """Select the answers to a challenge: everyone's, or one member's."""
    to_it = inbox.c.challenge_id == challenge_id
    return to_it if user_id is None else to_it & (inbox.c.user_id == user_id)
