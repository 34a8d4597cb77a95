"""Schedules, and turning one that is due into that day's challenge."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Connection, func, select

from bot.db import guilds, notices, tables
from bot.db.tables import challenges, schedules
from bot.group.challenges.planned import PlannedPuzzle, Repeat
from bot.group.challenges.rules import State
from bot.group.challenges.store import challenges as challenge_store
from bot.group.challenges.store import planned, transitions
from bot.group.schedule.rules import Change, SavedSchedule, Schedule, Timetable, deadline
from bot.tasks.generator import Wanted
from bot.tasks.members import Member
from bot.tasks.supply import TaskSupply
from bot.tasks.task import Difficulty, Kind


def is_due(now: datetime) -> ColumnElement[bool]:
    return (schedules.c.next_at <= now) & schedules.c.paused.is_(None) & ~schedules.c.is_off


def get(connection: Connection, guild_id: int) -> Schedule | None:
    """Give the server's schedule, unless it has none or that is off."""
    return settings(connection, guild_id, ~schedules.c.is_off)


def settings(connection: Connection, guild_id: int, *only_if: ColumnElement[bool]) -> Schedule | None:
    """Give the server's schedule, even if it is off."""
    row = connection.execute(select(schedules).where(schedules.c.guild_id == guild_id, *only_if)).first()
    if row is None:
        return None
    hour, minute = divmod(row.minute, 60)
    days = frozenset(int(digit) for digit in row.days)
    timetable = Timetable(time(hour, minute), ZoneInfo(row.zone), days, row.until or date.max)
    kind = Kind(row.kind) if row.kind else None
    return Schedule(row.channel_id, timetable, kind, Difficulty(row.difficulty), row.role_id, row.paused, row.remind)


def next_due(connection: Connection, guild_id: int) -> datetime:
    """Say when the next puzzle goes out, in a server that has a schedule."""
    query = select(schedules.c.next_at).where(schedules.c.guild_id == guild_id)
    next_at: datetime = connection.execute(query).scalar_one()
    return next_at


def save(connection: Connection, supply: TaskSupply, member: Member, change: Change, now: datetime) -> SavedSchedule:
    """Set or change the schedule, which also resumes one that is paused or off."""
    guilds.lock_as_organiser(connection, member)
    guild_id = member.guild_id
    before = settings(connection, guild_id)
    schedule = change.applied_to(before)
    timetable = schedule.timetable
    guilds.put(
        connection,
        schedules,
        guild_id=guild_id,
        channel_id=schedule.channel_id,
        minute=60 * timetable.at.hour + timetable.at.minute,
        zone=timetable.zone.key,
        days="".join(str(day) for day in sorted(timetable.days)),
        until=None if timetable.until == date.max else timetable.until,
        kind=schedule.kind,
        difficulty=schedule.difficulty,
        role_id=schedule.role_id,
        paused=None,
        remind=schedule.remind,
        is_off=False,
        next_at=now,
    )
    guilds.put(connection, tables.guilds, id=guild_id, zone=timetable.zone.key)
    create_due_challenge(connection, supply, guild_id, now)
    unsent_days = transitions.redirect_unsent(connection, guild_id, schedule.channel_id, now)
    running = challenge_store.running(connection, guild_id, now)
    return SavedSchedule(
        schedule,
        replaced=before,
        posting_now=any(timetable.is_timely(day, now) for day in unsent_days),
        next_at=next_due(connection, guild_id),
        deadlines=[challenge.closes_at for challenge in running if challenge.day],
    )


def turn_off(connection: Connection, member: Member) -> Schedule | None:
    """Stop the schedule and keep its settings, and return it if it was on. An open puzzle keeps its deadline."""
    guilds.lock_as_organiser(connection, member)
    schedule = get(connection, member.guild_id)
    connection.execute(schedules.update().where(schedules.c.guild_id == member.guild_id).values(is_off=True))
    notices.cancel_reminders(connection, member.guild_id)
    return schedule


def stop_pinging(connection: Connection, member: Member) -> None:
    guilds.lock_as_organiser(connection, member)
    connection.execute(schedules.update().where(schedules.c.guild_id == member.guild_id).values(role_id=None))


def pause(connection: Connection, guild_id: int, channel_id: int, reason: str) -> None:
    """Pause the schedule, unless it has moved from the failing channel to another."""
    is_failing = (schedules.c.guild_id == guild_id) & (schedules.c.channel_id == channel_id)
    connection.execute(schedules.update().where(is_failing).values(paused=reason))


def create_due_challenge(connection: Connection, supply: TaskSupply, guild_id: int, now: datetime) -> None:
    """Make the day's challenge if the schedule is due and that day has none, and set when it is next due."""
    guilds.lock(connection, guild_id)
    due_since = connection.scalar(select(schedules.c.next_at).where(schedules.c.guild_id == guild_id, is_due(now)))
    if due_since is None or (schedule := get(connection, guild_id)) is None:
        return
    last_day = connection.scalar(select(func.max(challenges.c.day)).where(_is_scheduled_in(guild_id))) or date.min
    day = schedule.timetable.due(now, due_since)
    next_at = schedule.timetable.next_slot(now, last_day)
    if day is not None and day > last_day:  # a new zone may have turned the date back
        _keep_open_until(connection, guild_id, last_day, now, now)
        _create_for_day(connection, supply, guild_id, schedule, day, deadline(now, next_at), now)
    else:
        _keep_open_until(connection, guild_id, last_day, next_at, now)
    connection.execute(schedules.update().where(schedules.c.guild_id == guild_id).values(next_at=next_at))
    _set_reminders(connection, guild_id, schedule, now)


def _set_reminders(connection: Connection, guild_id: int, schedule: Schedule, now: datetime) -> None:
    """Give each open scheduled puzzle its reminder, if the time for that is still to come."""
    notices.cancel_reminders(connection, guild_id)
    if not schedule.remind:
        return
    query = select(challenges).where(_is_scheduled_in(guild_id), challenge_store.is_open(now))
    for challenge in connection.execute(query).all():
        due_at = challenge.closes_at - timedelta(hours=schedule.remind)
        channel_id = schedule.channel_id if challenge.state == State.UNSENT else challenge.channel_id
        if due_at > now:
            notices.set_for(connection, guild_id, challenge.id, channel_id, due_at)


def _is_scheduled_in(guild_id: int) -> ColumnElement[bool]:
    return (challenges.c.guild_id == guild_id) & challenges.c.day.is_not(None)


def _keep_open_until(connection: Connection, guild_id: int, day: date, next_at: datetime, now: datetime) -> None:
    """Let that day's puzzle be open until the next one, wherever a changed setting has put that."""
    query = select(challenges.c.id, challenges.c.opens_at, challenges.c.closes_at).where(
        challenges.c.guild_id == guild_id, challenges.c.day == day, challenge_store.is_open(now)
    )
    latest = connection.execute(query).first()
    if latest is None:
        return
    closes_at = deadline(latest.opens_at, next_at)
    if closes_at != latest.closes_at:
        transitions.move_deadline(connection, latest.id, closes_at, now)


def _create_for_day(
    connection: Connection,
    supply: TaskSupply,
    guild_id: int,
    schedule: Schedule,
    day: date,
    closes_at: datetime,
    now: datetime,
) -> None:
    """Make the day's challenge from the plan, or generate one if the plan has none to give."""
    number = challenge_store.next_number(connection, guild_id)
    if puzzle := _next_planned(connection, guild_id, now):
        transitions.schedule(
            connection,
            puzzle.id,
            now,
            day=day,
            channel_id=schedule.channel_id,
            number=number,
            season=guilds.current_season(connection, guild_id),
            closes_at=closes_at,
            ranked=planned.repeats(connection, guild_id).get(puzzle.id) is not Repeat.SPOILED,
        )
        return
    days_so_far = connection.scalar(select(func.count()).where(_is_scheduled_in(guild_id))) or 0
    wanted = Wanted(schedule.kind or Kind.in_turn(days_so_far), schedule.difficulty)
    generated = supply.take(wanted, challenge_store.history(connection, guild_id, now))
    challenge_store.insert(
        connection,
        generated.task,
        generated.seed,
        guild_id=guild_id,
        channel_id=schedule.channel_id,
        state=State.UNSENT,
        day=day,
        number=number,
        difficulty=schedule.difficulty,
        ranked=True,
        opens_at=now,
        closes_at=closes_at,
        due_at=now,
    )


def _next_planned(connection: Connection, guild_id: int, now: datetime) -> PlannedPuzzle | None:
    """Give the first puzzle of the plan that is not being played just now."""
    being_played = [challenge.task.puzzle for challenge in challenge_store.running(connection, guild_id, now)]
    for candidate in planned.waiting(connection, guild_id):
        if candidate.task.puzzle not in being_played:
            return candidate
    return None
