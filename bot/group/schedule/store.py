"""Schedules, and turning one that is due into that day's challenge."""

from datetime import date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, func, select

from bot.db import guilds, tables
from bot.db.tables import schedules
from bot.group.challenges.rules import State
from bot.group.challenges.store import challenges
from bot.group.challenges.store.challenges import c
from bot.group.plan import store as plan
from bot.group.schedule.rules import Change, PlannedTerm, SavedSchedule, Schedule, Timetable, deadline
from bot.tasks.generator import Wanted
from bot.tasks.members import Member
from bot.tasks.supply import TaskSupply
from bot.tasks.task import Difficulty, Kind

s = schedules.c


def get(connection: Connection, guild_id: int) -> Schedule | None:
    if (row := connection.execute(select(schedules).where(s.guild_id == guild_id)).first()) is None:
        return None
    at, days = time(*divmod(row.minute, 60)), frozenset(map(int, row.days))
    timetable = Timetable(at, ZoneInfo(row.zone), days, row.until or date.max)
    kind = Kind(row.kind) if row.kind else None
    return Schedule(row.channel_id, timetable, kind, Difficulty(row.difficulty), row.role_id, row.paused)


def save(connection: Connection, supply: TaskSupply, member: Member, change: Change, now: datetime) -> SavedSchedule:
    guilds.lock_as_organiser(connection, member)
    before = get(connection, member.guild_id)
    schedule = change.applied_to(before)
    at, zone, days = schedule.timetable.at, schedule.timetable.zone, schedule.timetable.days
    when = {"minute": 60 * at.hour + at.minute, "zone": zone.key, "days": "".join(map(str, sorted(days)))}
    what = {"kind": schedule.kind, "difficulty": schedule.difficulty, "role_id": schedule.role_id}
    where = {"guild_id": member.guild_id, "channel_id": schedule.channel_id}
    until = None if schedule.timetable.until == date.max else schedule.timetable.until
    guilds.put(connection, schedules, **where, **when, **what, until=until, paused=None, next_at=now)
    guilds.put(connection, tables.guilds, id=member.guild_id, zone=zone.key)
    create_due_challenge(connection, supply, member.guild_id, now)
    unsent = (c.guild_id == member.guild_id) & (c.state == State.UNSENT)
    redirected = tables.challenges.update().where(unsent).values(channel_id=schedule.channel_id, due_at=now)
    waiting = connection.scalars(redirected.returning(c.day)).all()
    next_at: datetime = connection.execute(select(s.next_at).where(s.guild_id == member.guild_id)).scalar_one()
    deadlines = [one.closes_at for one in challenges.running(connection, member.guild_id, now) if one.day]
    is_posting_now = any(schedule.timetable.is_timely(day, now) for day in waiting)
    return SavedSchedule(schedule, before, is_posting_now, next_at, deadlines)


def outlook(connection: Connection, member: Member, key: int | None) -> PlannedTerm:
    """Return the plan and its days. With a `key`, that puzzle must be in it."""
    guilds.check_organiser(connection, member)
    puzzles = plan.planned(connection, member.guild_id) if key is None else plan.require(connection, member, key)
    seen = plan.played_before(connection, member.guild_id)
    first = {one.task.puzzle: one.id for one in reversed(puzzles)}
    seen |= {one.id: True for one in puzzles if one.id != first[one.task.puzzle]}
    if (schedule := get(connection, member.guild_id)) is None or schedule.paused:
        return PlannedTerm(puzzles, [], schedule, seen)
    slots = [connection.execute(select(s.next_at).where(s.guild_id == member.guild_id)).scalar_one()]
    while len(slots) < len(puzzles):
        slots.append(schedule.timetable.next_slot(slots[-1]))
    return PlannedTerm(puzzles, list(filter(schedule.timetable.is_in_term, slots)), schedule, seen)


def remove(connection: Connection, member: Member) -> Schedule | None:
    """Remove the schedule, and return what it was. An open puzzle keeps its deadline."""
    guilds.lock_as_organiser(connection, member)
    schedule = get(connection, member.guild_id)
    connection.execute(schedules.delete().where(s.guild_id == member.guild_id))
    return schedule


def pause(connection: Connection, guild_id: int, channel_id: int, reason: str) -> None:
    failing = (s.guild_id == guild_id) & (s.channel_id == channel_id)
    connection.execute(schedules.update().where(failing).values(paused=reason))


def create_due_challenge(connection: Connection, supply: TaskSupply, guild_id: int, now: datetime) -> None:
    """Make the day's challenge if the schedule is due and that day has none, and set when it is next due."""
    guilds.lock(connection, guild_id)
    own = s.guild_id == guild_id
    since = connection.scalar(select(s.next_at).where(own, s.paused.is_(None), s.next_at <= now))
    if since is None or (schedule := get(connection, guild_id)) is None:
        return
    scheduled = (c.guild_id == guild_id) & c.day.is_not(None)
    posted = connection.scalar(select(func.max(c.day)).where(scheduled)) or date.min
    day, next_at = schedule.timetable.due(now, since), schedule.timetable.next_slot(now, posted)
    is_new = day is not None and day > posted  # a new zone may have turned the date back

    # The latest puzzle is open until the next, wherever a changed setting has put that.
    latest = select(c.id, c.opens_at, c.closes_at).where(scheduled, challenges.is_open(now), c.day == posted)
    for challenge_id, opens_at, closes_at in connection.execute(latest).all():
        if (moved := deadline(opens_at, now if is_new else next_at)) != closes_at:
            challenges.change(connection, challenge_id, closes_at=moved, due_at=now)
    if is_new:
        values: dict[str, Any] = {"day": day, "channel_id": schedule.channel_id, "state": State.UNSENT, "due_at": now}
        number = challenges.next_number(connection, guild_id)
        values |= {"number": number, "opens_at": now, "closes_at": deadline(now, next_at)}
        playing = [one.task.puzzle for one in challenges.running(connection, guild_id, now)]
        if first := next((one for one in plan.planned(connection, guild_id) if one.task.puzzle not in playing), None):
            values["ranked"] = not plan.played_before(connection, guild_id).get(first.id)
            challenges.change(connection, first.id, **values, season=guilds.season(connection, guild_id)[0])
        else:
            kind = schedule.kind or Kind.in_turn(connection.scalar(select(func.count()).where(scheduled)) or 0)
            seed, task = supply.take(Wanted(kind, schedule.difficulty), challenges.history(connection, guild_id, now))
            values |= {"guild_id": guild_id, "difficulty": schedule.difficulty, "ranked": True}
            challenges.insert(connection, task, seed, **values)
    connection.execute(schedules.update().where(own).values(next_at=next_at))
