"""What the bot owes to Discord: a post, a fresh count of solvers, or results.

A challenge's `due_at` says when it next needs attention. Claiming it moves that time ahead, which keeps
other processes off it, and is also when it is tried again if this one fails or dies.
"""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, select, union

from bot.db import guilds, tables
from bot.group.challenges.rules import Attempt, Challenge, State, decided
from bot.group.challenges.store import attempts, challenges, inbox
from bot.group.challenges.store.challenges import c
from bot.group.schedule import store
from bot.group.schedule.rules import Schedule
from bot.group.schedule.store import s
from bot.tasks.supply import TaskSupply

_FIRST_RETRY, _LAST_RETRY = 10, 900  # seconds


class PendingPost(NamedTuple):
    """`is_retry` warns that an earlier try may have reached Discord without being recorded."""

    challenge: Challenge
    attempts: list[Attempt]
    schedule: Schedule | None
    is_retry: bool
    claimed_until: datetime


def due_guilds(connection: Connection, now: datetime) -> list[int]:
    waiting = select(s.guild_id).where(s.next_at <= now, s.paused.is_(None))
    return list(connection.scalars(union(select(c.guild_id).where(c.due_at <= now), waiting)))


def owed(connection: Connection, now: datetime) -> list[tuple[int, datetime]]:
    """Return the server and the first due time of each pending post, in hand or not. A paused schedule owes nothing."""
    paused = c.guild_id.in_(select(s.guild_id).where(s.paused.is_not(None)))
    queries = (
        select(s.guild_id, s.next_at).where(s.next_at <= now, s.paused.is_(None)),
        select(c.guild_id, c.opens_at).where(c.due_at.is_not(None), c.state == State.UNSENT, ~paused),
        select(c.guild_id, c.closes_at).where(c.due_at.is_not(None), c.state == State.CLOSING),
        select(c.guild_id, c.due_at).where(c.due_at <= now, c.state.in_([State.OPEN, State.INVITED])),
    )
    return [(guild_id, since) for query in queries for guild_id, since in connection.execute(query)]


def claim(connection: Connection, supply: TaskSupply, guild_id: int, now: datetime) -> PendingPost | None:
    """Claim the server's next post. Counts of solvers come last, and one day's results before the next puzzle."""
    store.create_due_challenge(connection, supply, guild_id, now)
    due = (c.guild_id == guild_id) & (c.due_at <= now)
    connection.execute(tables.challenges.delete().where(due, c.state == State.DRAFT))
    is_only_a_count = (c.state == State.OPEN) & (c.closes_at > now) & c.duel.is_(None)
    has_unmarked = select(inbox.i.arrival).where(inbox.i.challenge_id == c.id, inbox.is_waiting).exists()
    is_ready = (c.closes_at > now) | ~has_unmarked  # results wait for their own answers, and for nothing else
    in_order = is_only_a_count, c.number.nulls_first(), c.opens_at
    waiting = select(tables.challenges).where(due, is_ready).order_by(*in_order)
    if (row := connection.execute(waiting.limit(1)).first()) is None:
        return None
    state, tries = row.state, row.tries
    made = attempts.of(connection, row.id)
    if state in (State.OPEN, State.INVITED) and row.closes_at <= now:
        state, tries = State.CLOSING, 0
        if row.duel:
            challenges.change(connection, row.id, duel=decided(challenges.from_row(row), made))
    until = now + timedelta(seconds=min(_FIRST_RETRY << min(tries, 10), _LAST_RETRY))
    until = min(until, row.closes_at) if state == State.OPEN else until
    claimed = tables.challenges.update().where(c.id == row.id).values(state=state, tries=tries + 1, due_at=until)
    challenge = challenges.from_row(connection.execute(claimed.returning(tables.challenges)).one())
    if row.duel and state == State.CLOSING:
        m = tables.members.c
        players = select(m.user_id).where(m.guild_id == guild_id, m.user_id.in_([row.host_id, row.opponent_id]))
        challenge = replace(challenge, hidden_ids=frozenset(connection.scalars(players.where(tables.is_hidden))))
    schedule = store.get(connection, guild_id) if state == State.UNSENT else None
    return PendingPost(challenge, made, schedule, tries > 0, until)


def posted(connection: Connection, pending: PendingPost, message_id: int | None, now: datetime) -> None:
    """Record that the post is in the channel. If it may be out of date already, it is redrawn."""
    _update(connection, pending, c.state == State.UNSENT, state=State.OPEN, message_id=message_id, tries=0)
    if pending.is_retry or attempts.of(connection, pending.challenge.id):
        challenges.change(connection, pending.challenge.id, due_at=now)
    else:
        release_claim(connection, pending)


def release_claim(connection: Connection, pending: PendingPost) -> None:
    """Nothing more is owed until the deadline, unless something fell due while this post was in hand."""
    _update(connection, pending, c.due_at == pending.claimed_until, due_at=c.closes_at)


def redrawn(connection: Connection, pending: PendingPost) -> None:
    _update(connection, pending, c.state == State.OPEN, message_id=pending.challenge.message_id, tries=0)
    release_claim(connection, pending)


def closed(connection: Connection, pending: PendingPost) -> None:
    is_up_to_date = (c.state == State.CLOSING) & (c.due_at == pending.claimed_until)
    _update(connection, pending, is_up_to_date, state=State.CLOSED, due_at=None)


def refused(connection: Connection, pending: PendingPost, reason: str) -> None:
    """Pause the schedule. The day's puzzle waits, and goes out if the schedule is set again that day."""
    release_claim(connection, pending)
    store.pause(connection, pending.challenge.guild_id, pending.challenge.channel_id, reason)


def drop(connection: Connection, pending: PendingPost) -> None:
    """Drop a scheduled puzzle that never went out, and is now too late. A planned one goes back to the top."""
    guilds.lock(connection, pending.challenge.guild_id)
    if attempts.of(connection, pending.challenge.id):  # so it did go out, and its post is gone or cannot be read
        _update(connection, pending, c.state == State.UNSENT, state=State.OPEN, due_at=c.closes_at)
    else:
        unsent = c.state == State.UNSENT
        unscheduled = {"number": None, "day": None, "due_at": None, "tries": 0}
        _update(connection, pending, unsent & c.place.is_not(None), state=State.PLANNED, place=0, **unscheduled)
        connection.execute(tables.challenges.delete().where(c.id == pending.challenge.id, unsent))


def _update(connection: Connection, pending: PendingPost, only: Any, **values: Any) -> None:
    guilds.lock(connection, pending.challenge.guild_id)
    connection.execute(tables.challenges.update().where(c.id == pending.challenge.id, only).values(values))
