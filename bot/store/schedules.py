"""Schedules, and turning one that is due into that day's challenge."""

from datetime import date, datetime, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, func, select

from bot.store import challenges, guilds, tables
from bot.store.challenges import c
from bot.store.tables import schedules
from bot.study.challenges import Member, State
from bot.study.tasks import Difficulty, Kind
from bot.study.timetable import Schedule, Timetable

s = schedules.c


class Outlook(NamedTuple):
    replaced: Schedule | None
    posting_now: bool
    next_at: datetime


def get(connection: Connection, guild_id: int) -> Schedule | None:
    if (row := connection.execute(select(schedules).where(s.guild_id == guild_id)).first()) is None:
        return None
    timetable = Timetable(time(*divmod(row.minute, 60)), ZoneInfo(row.zone), frozenset(map(int, row.days)))
    kind = Kind(row.kind) if row.kind else None
    return Schedule(row.channel_id, timetable, kind, Difficulty(row.difficulty), row.role_id, row.paused)


def save(connection: Connection, member: Member, schedule: Schedule, seed: int, now: datetime) -> Outlook:
    """Set or resume the schedule."""
    guilds.lock_as_organiser(connection, member)
    before = get(connection, member.guild_id)
    at, zone, days = schedule.timetable.at, schedule.timetable.zone, schedule.timetable.days
    when = {"minute": 60 * at.hour + at.minute, "zone": zone.key, "days": "".join(map(str, sorted(days)))}
    what = {"kind": schedule.kind, "difficulty": schedule.difficulty, "role_id": schedule.role_id}
    where = {"guild_id": member.guild_id, "channel_id": schedule.channel_id}
    guilds.put(connection, schedules, **where, **when, **what, paused=None, next_at=now)
    roll(connection, member.guild_id, seed, now)
    unsent = (c.guild_id == member.guild_id) & (c.state == State.UNSENT)
    waiting = connection.scalars(
        tables.challenges.update().where(unsent).values(channel_id=schedule.channel_id, due_at=now).returning(c.day)
    ).all()
    next_at: datetime = connection.execute(select(s.next_at).where(s.guild_id == member.guild_id)).scalar_one()
    return Outlook(before, any(schedule.timetable.is_timely(day, now) for day in waiting), next_at)


def remove(connection: Connection, member: Member) -> Schedule | None:
    """Gives the schedule that there was. An open puzzle keeps its deadline."""
    guilds.lock_as_organiser(connection, member)
    schedule = get(connection, member.guild_id)
    connection.execute(schedules.delete().where(s.guild_id == member.guild_id))
    return schedule


def pause(connection: Connection, guild_id: int, channel_id: int, reason: str) -> None:
    failing = (s.guild_id == guild_id) & (s.channel_id == channel_id)
    connection.execute(schedules.update().where(failing).values(paused=reason))


def roll(connection: Connection, guild_id: int, seed: int, now: datetime) -> None:
    """If the schedule is due, make the day's challenge unless that day has one, and set when it is next due."""
    guilds.lock(connection, guild_id)
    own = s.guild_id == guild_id
    since = connection.scalar(select(s.next_at).where(own, s.paused.is_(None), s.next_at <= now))
    if since is None or (schedule := get(connection, guild_id)) is None:
        return
    scheduled = (c.guild_id == guild_id) & c.day.is_not(None)
    posted = connection.scalar(select(func.max(c.day)).where(scheduled)) or date.min
    day, next_at = schedule.timetable.due(now, since), schedule.timetable.next_slot(now, posted)
    is_new = day is not None and day > posted  # a new zone may have turned the date back

    # Each puzzle is open until the next, whenever a changed setting has put that.
    closes_at = now if is_new else next_at
    moved = tables.challenges.update().where(scheduled, challenges.is_open(now), c.closes_at != closes_at)
    connection.execute(moved.values(closes_at=closes_at, due_at=now))
    if is_new:
        kind = schedule.kind or Kind.in_turn(connection.scalar(select(func.count()).where(scheduled)) or 0)
        seed, task = challenges.fresh_task(connection, guild_id, kind, schedule.difficulty, seed, now)
        challenges.insert(
            connection,
            task,
            seed,
            day=day,
            guild_id=guild_id,
            channel_id=schedule.channel_id,
            number=challenges.next_number(connection, guild_id),
            difficulty=schedule.difficulty,
            ranked=True,
            state=State.UNSENT,
            opens_at=now,
            closes_at=next_at,
            due_at=now,
        )
    connection.execute(schedules.update().where(own).values(next_at=next_at))
