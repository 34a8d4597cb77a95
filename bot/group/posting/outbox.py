"""What the bot owes to Discord: a post, a fresh count of solvers, or results.

A challenge's `due_at` says when it next needs attention. Claiming it moves that time ahead, which keeps
other processes off it, and is also when it is tried again if this one fails or dies.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, select, union

from bot.db import guilds
from bot.db.tables import challenges, inbox, notices, schedules
from bot.group.challenges.duel import Duel
from bot.group.challenges.rules import Attempt, Challenge, State
from bot.group.challenges.store import attempts, planned, transitions
from bot.group.challenges.store import challenges as challenge_store
from bot.group.challenges.store.inbox import is_waiting
from bot.group.challenges.store.rows import AnyRow, challenge_from
from bot.group.duels.store import with_hidden_players
from bot.group.schedule import store as schedule_store
from bot.group.schedule.rules import Schedule
from bot.group.standings.rules import SeasonNews
from bot.group.standings.store import season_news
from bot.tasks.supply import TaskSupply

_FIRST_RETRY = timedelta(seconds=10)
_LONGEST_RETRY = timedelta(minutes=15)
_MOST_DOUBLINGS = 10  # more than enough to reach the longest retry


class PendingPost(NamedTuple):
    """A post or an edit that this process has claimed."""

    challenge: Challenge
    attempts: list[Attempt]
    schedule: Schedule | None
    is_retry: bool  # an earlier try may have reached Discord without being recorded
    claimed_until: datetime
    season: SeasonNews | None  # for the results of a scheduled puzzle


class Reminder(NamedTuple):
    challenge: Challenge
    solved: int
    role_id: int | None


class Owed(NamedTuple):
    guild_id: int
    since: datetime


def due_guilds(connection: Connection, now: datetime) -> list[int]:
    """Give the servers in which a challenge, the schedule or a notice is due."""
    by_challenge = select(challenges.c.guild_id).where(challenges.c.due_at <= now)
    by_schedule = select(schedules.c.guild_id).where(schedule_store.is_due(now))
    by_notice = select(notices.c.guild_id).where(notices.c.due_at <= now)
    return list(connection.scalars(union(by_challenge, by_schedule, by_notice)))


def owed(connection: Connection, now: datetime) -> list[Owed]:
    """List every post and edit that is late, whether it is claimed or not. A paused schedule owes nothing."""
    is_paused = challenges.c.guild_id.in_(select(schedules.c.guild_id).where(schedules.c.paused.is_not(None)))
    has_due_time = challenges.c.due_at.is_not(None)
    new_days = select(schedules.c.guild_id, schedules.c.next_at).where(schedule_store.is_due(now))
    posts = select(challenges.c.guild_id, challenges.c.opens_at).where(
        has_due_time, challenges.c.state == State.UNSENT, ~is_paused
    )
    results = select(challenges.c.guild_id, challenges.c.closes_at).where(
        has_due_time, challenges.c.state == State.CLOSING
    )
    edits = select(challenges.c.guild_id, challenges.c.due_at).where(
        challenges.c.due_at <= now, challenges.c.state.in_([State.OPEN, State.INVITED])
    )
    queries = (new_days, posts, results, edits)
    return [Owed(guild_id, since) for query in queries for guild_id, since in connection.execute(query)]


def claim(connection: Connection, supply: TaskSupply, guild_id: int, now: datetime) -> PendingPost | None:
    """Claim the next post or edit that a server is owed, if there is one."""
    schedule_store.create_due_challenge(connection, supply, guild_id, now)
    _delete_old_drafts(connection, guild_id, now)
    row = _next_due(connection, guild_id, now)
    if row is None:
        return None
    challenge = challenge_from(row)
    made = attempts.of(connection, challenge.id)
    earlier_tries = row.tries
    if challenge.state in (State.OPEN, State.INVITED) and challenge.closes_at <= now:
        challenge = _begin_closing(connection, challenge, made)
        earlier_tries = 0

    until = now + min(_FIRST_RETRY * 2 ** min(earlier_tries, _MOST_DOUBLINGS), _LONGEST_RETRY)
    if challenge.state is State.OPEN:
        until = min(until, challenge.closes_at)
    transitions.claim(connection, challenge.id, until)

    if isinstance(challenge, Duel):
        challenge = with_hidden_players(connection, challenge)
    schedule = schedule_store.get(connection, guild_id) if challenge.state is State.UNSENT else None
    season = season_news(connection, guild_id, now) if challenge.day and challenge.state is State.CLOSING else None
    return PendingPost(challenge, made, schedule, is_retry=earlier_tries > 0, claimed_until=until, season=season)


def reminder(connection: Connection, guild_id: int, challenge_id: int, now: datetime) -> Reminder | None:
    """Give what a reminder says, unless its puzzle has closed or never went out, or the schedule has stopped."""
    query = select(challenges).where(challenges.c.id == challenge_id, challenges.c.state == State.OPEN)
    row = connection.execute(query.where(challenges.c.closes_at > now)).first()
    schedule = schedule_store.get(connection, guild_id)
    if row is None or schedule is None or schedule.paused or not schedule.remind:
        return None
    solvers = [attempt for attempt in attempts.of(connection, challenge_id) if attempt.is_correct]
    return Reminder(challenge_from(row), len(solvers), schedule.role_id)


def _delete_old_drafts(connection: Connection, guild_id: int, now: datetime) -> None:
    is_old_draft = (challenges.c.state == State.DRAFT) & (challenges.c.due_at <= now)
    connection.execute(challenges.delete().where(challenges.c.guild_id == guild_id, is_old_draft))


def _next_due(connection: Connection, guild_id: int, now: datetime) -> AnyRow | None:
    """Choose what to post next. Counts of solvers come last, and one day's results before the next puzzle."""
    is_before_deadline = challenges.c.closes_at > now
    is_running = (challenges.c.state == State.OPEN) & is_before_deadline & challenges.c.duel.is_(None)
    is_only_a_count = is_running | (challenges.c.state == State.CLOSED)
    has_unmarked = select(inbox.c.arrival).where(inbox.c.challenge_id == challenges.c.id, is_waiting).exists()
    is_ready = is_before_deadline | ~has_unmarked  # results wait for their own answers, and for nothing else
    query = (
        select(challenges)
        .where(challenges.c.guild_id == guild_id, challenges.c.due_at <= now, is_ready)
        .order_by(is_only_a_count, challenges.c.number.nulls_first(), challenges.c.opens_at)
        .limit(1)
    )
    return connection.execute(query).first()


def _begin_closing(connection: Connection, challenge: Challenge, made: list[Attempt]) -> Challenge:
    transitions.begin_closing(connection, challenge.id)
    if isinstance(challenge, Duel):
        transitions.decide_duel(connection, challenge.id, challenge.final_status(made))
    return challenge_store.get(connection, challenge.guild_id, challenge.id)


def posted(connection: Connection, pending: PendingPost, message_id: int | None, now: datetime) -> None:
    """Record that the post is in the channel. If it may be out of date already, it is redrawn."""
    challenge = pending.challenge
    guilds.lock(connection, challenge.guild_id)
    transitions.mark_posted(connection, challenge.id, message_id)
    if pending.is_retry or attempts.of(connection, challenge.id):
        transitions.redraw_now(connection, challenge.id, now)
    else:
        transitions.release_claim(connection, challenge.id, pending.claimed_until)


def redrawn(connection: Connection, pending: PendingPost) -> None:
    """Record that the post is up to date."""
    challenge = pending.challenge
    guilds.lock(connection, challenge.guild_id)
    transitions.mark_redrawn(connection, challenge.id, challenge.message_id)
    transitions.release_claim(connection, challenge.id, pending.claimed_until)


def closed(connection: Connection, pending: PendingPost) -> None:
    """Record that the results are in the channel, or never will be."""
    guilds.lock(connection, pending.challenge.guild_id)
    transitions.finish_closing(connection, pending.challenge.id, pending.claimed_until)


def recounted(connection: Connection, pending: PendingPost) -> None:
    guilds.lock(connection, pending.challenge.guild_id)
    transitions.finish_recounting(connection, pending.challenge.id, pending.claimed_until)


def refused(connection: Connection, pending: PendingPost, reason: str) -> None:
    """Pause the schedule. The day's puzzle waits, and goes out if the schedule is set again that day."""
    challenge = pending.challenge
    guilds.lock(connection, challenge.guild_id)
    transitions.release_claim(connection, challenge.id, pending.claimed_until)
    schedule_store.pause(connection, challenge.guild_id, challenge.channel_id, reason)


def drop(connection: Connection, pending: PendingPost) -> None:
    """Drop a scheduled puzzle that never went out, and is now too late.

    One from the plan goes back to its top, unless an organiser has planned it again meanwhile.
    """
    challenge = pending.challenge
    guilds.lock(connection, challenge.guild_id)
    if attempts.of(connection, challenge.id):
        transitions.open_without_post(connection, challenge.id)
        return
    is_planned_again = any(puzzle.task == challenge.task for puzzle in planned.waiting(connection, challenge.guild_id))
    if not is_planned_again:
        transitions.return_to_plan(connection, challenge.id)
    connection.execute(challenges.delete().where(challenges.c.id == challenge.id, challenges.c.state == State.UNSENT))
