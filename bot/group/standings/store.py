"""Leaderboards and members' records, and who is shown in them."""

from collections import Counter
from datetime import datetime

from sqlalchemy import Connection, func, select

from bot.db import guilds
from bot.db.tables import attempts, is_hidden, members, scores
from bot.group.challenges.rules import State
from bot.group.challenges.store import challenges
from bot.group.challenges.store.attempts import a
from bot.group.challenges.store.challenges import c
from bot.group.standings import rules
from bot.group.standings.rules import Period, Person, Record, Standings
from bot.tasks.marks import ATTEMPTS
from bot.tasks.members import Member
from bot.tasks.task import Kind
from solver.engine.verdict import Grade

m, s = members.c, scores.c


def leaderboard(connection: Connection, guild_id: int, period: Period, season: str | None, now: datetime) -> Standings:
    """Return everyone with points in the period who has not hidden. A week starts on Monday in the server's zone."""
    number, name = rules.season_called(season, guilds.season_names(connection, guild_id))
    if period is Period.week:
        since = rules.week_start(now, guilds.zone(connection, guild_id))
        earned = select(a.user_id, func.sum(a.gain).label("points")).where(a.guild_id == guild_id, a.made_at >= since)
        totals = earned.group_by(a.user_id + 0, a.user_id).subquery()  # the sum keeps SQLite to the index by time
    else:
        kept = select(s.user_id, func.sum(s.points).label("points")).where(s.guild_id == guild_id)
        totals = (kept if period is Period.all else kept.where(s.season == number)).group_by(s.user_id).subquery()
    query = select(m.user_id, m.name, totals.c.points, is_hidden).join(totals, totals.c.user_id == m.user_id)
    rows = connection.execute(query.where(m.guild_id == guild_id, totals.c.points > 0)).all()
    hidden = {user_id: points for user_id, _, points, hides in rows if hides}
    return Standings(number, name, rules.ranked(row[:3] for row in rows if not row[3]), hidden)


def record(connection: Connection, guild_id: int, user_id: int, now: datetime) -> Record:
    points_by_season = select(s.season, s.points).where(s.guild_id == guild_id, s.user_id == user_id)
    by_season = dict(connection.execute(points_by_season).all())
    own = (a.guild_id == guild_id) & (a.user_id == user_id)
    correct = select(c.id, c.kind).join(attempts).where(own, a.grade == Grade.CORRECT, c.duel.is_(None))
    solved: dict[int, str] = dict(connection.execute(correct).all())
    was_ended_early = c.closed_by.is_not(None)
    is_excused = challenges.is_open(now) | was_ended_early | ~c.ranked
    scheduled = select(c.id, is_excused).where(c.guild_id == guild_id, c.day.is_not(None))
    days = connection.execute(scheduled.where(c.state != State.UNSENT).order_by(c.number))
    counts = Counter(solved.values())
    runs = rules.streaks([(challenge_id in solved, bool(excused)) for challenge_id, excused in days])
    used_up = set(connection.scalars(select(a.challenge_id).where(own, a.number == ATTEMPTS)))
    posted = (one for one in challenges.running(connection, guild_id, now) if one.message_id and not one.duel)
    waiting = [one for one in posted if one.id not in solved and one.id not in used_up]
    hidden = bool(connection.scalar(select(is_hidden).where(m.guild_id == guild_id, m.user_id == user_id)))
    points = by_season.get(guilds.season(connection, guild_id)[0], 0), sum(by_season.values())
    return Record(*points, {kind: counts[kind] for kind in Kind}, *runs, waiting, hidden)


def hide_self(connection: Connection, member: Member, hidden: bool) -> None:
    guilds.lock_for(connection, member)
    guilds.remember_member(connection, member, hidden=hidden, has_left=False)


def set_has_left(connection: Connection, organiser: Member, text: str, has_left: bool) -> Person:
    """Hide the member whom the text names, or undo that. A member's own choice to hide is not touched."""
    person = rules.person_called(text, people(connection, organiser))
    own = (m.guild_id == organiser.guild_id) & (m.user_id == person.user_id)
    connection.execute(members.update().where(own).values(has_left=has_left))
    return person


def people(connection: Connection, organiser: Member) -> list[Person]:
    guilds.check_organiser(connection, organiser)
    query = select(m.user_id, m.name, m.username).where(m.guild_id == organiser.guild_id).order_by(m.name)
    return [Person(*row) for row in connection.execute(query)]
