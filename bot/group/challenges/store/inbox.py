"""Answers between arriving and being marked. Any process can see them here, and finish them if their own has gone."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Connection, func, select

from bot.db import erasures, guilds
from bot.db.tables import inbox
from bot.group.challenges.rules import Arrival, Challenge
from bot.group.challenges.store import challenges
from bot.tasks.members import Member

LEFT_AFTER = timedelta(seconds=10)  # an answer that has waited so long may have lost its process

i = inbox.c
is_waiting = ~i.set_aside


class OutOfTurnError(Exception):
    """Other answers must be marked before this one. `ahead` selects them."""

    def __init__(self, ahead: ColumnElement[bool]) -> None:
        super().__init__()
        self.ahead = ahead


def receive(connection: Connection, arrival: Arrival) -> Challenge:
    member = arrival.member
    erasures.admit(connection, member.id, arrival.id)
    guilds.lock(connection, member.guild_id)
    challenge = challenges.get(connection, member.guild_id, arrival.challenge_id)
    challenge.check_admits(member.id)
    who = {"guild_id": member.guild_id, "user_id": member.id, "name": member.name, "username": member.username}
    when = {"arrival": arrival.id, "source_id": arrival.source_id, "arrived_at": arrival.at}
    answer = arrival.text.replace("\0", "")  # which PostgreSQL cannot store, and the readers ignore
    cost = None if arrival.cost is None else str(arrival.cost)
    guilds.put(connection, inbox, **who, **when, challenge_id=challenge.id, answer=answer, cost=cost)
    return challenge


def remove(connection: Connection, arrival: Arrival) -> None:
    connection.execute(inbox.delete().where(i.arrival == arrival.id))


def check_turn(connection: Connection, challenge: Challenge, arrival: Arrival) -> None:
    """Let no answer pass its member's earlier ones, nor in a duel the opponent's."""
    ahead = is_for(challenge.id, None if challenge.duel else arrival.member.id) & (i.arrival < arrival.id)
    if connection.execute(select(i.arrival).where(is_waiting, ahead).limit(1)).first():
        raise OutOfTurnError(ahead)


def set_aside(connection: Connection, arrival: Arrival) -> None:
    """Keep an answer that cannot be marked, where nothing waits for it."""
    connection.execute(inbox.update().where(i.arrival == arrival.id).values(set_aside=True))


def bring_back(connection: Connection) -> None:
    """Give the answers that were set aside another chance."""
    connection.execute(inbox.update().where(i.set_aside).values(set_aside=False))


def count_set_aside(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(i.set_aside)) or 0


def waiting(connection: Connection, guild_id: int, which: ColumnElement[bool]) -> list[Arrival]:
    found = []
    for row in connection.execute(select(inbox).where(i.guild_id == guild_id, is_waiting, which).order_by(i.arrival)):
        member = Member(guild_id, row.user_id, row.name, username=row.username)
        cost = None if row.cost is None else int(row.cost)
        found.append(Arrival(row.arrival, row.arrived_at, member, row.challenge_id, row.source_id, row.answer, cost))
    return found


def servers_with_some_left(connection: Connection, now: datetime) -> Sequence[int]:
    return connection.scalars(select(i.guild_id).where(is_waiting, is_left_behind(now)).distinct()).all()


def is_left_behind(now: datetime) -> ColumnElement[bool]:
    return i.arrived_at <= now - LEFT_AFTER


def is_for_a_closed_challenge(now: datetime) -> ColumnElement[bool]:
    return select(challenges.c.id).where(challenges.c.id == i.challenge_id, challenges.c.closes_at <= now).exists()


def is_for(challenge_id: int, user_id: int | None = None) -> ColumnElement[bool]:
    """Select the answers to a challenge: everyone's, or one member's."""
    to_it = i.challenge_id == challenge_id
    return to_it if user_id is None else to_it & (i.user_id == user_id)
