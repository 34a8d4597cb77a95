"""Leaderboards and members' records, and who is shown in them."""

from collections import Counter
from collections.abc import Container, Sequence
from datetime import datetime

from sqlalchemy import Connection, Row, Subquery, func, select

from bot.db import guilds
from bot.db.tables import attempts, challenges, is_for_the_season, is_hidden, members, scores
from bot.group.challenges.duel import Duel
from bot.group.challenges.rules import Challenge, State
from bot.group.challenges.store import challenges as challenge_store
from bot.group.standings import rules
from bot.group.standings.rules import Day, Period, Person, Record, RunningStreak, Score, SeasonNews, Standings
from bot.tasks.marks import ATTEMPTS
from bot.tasks.members import Member
from bot.tasks.task import Kind
from solver.engine.verdict import Grade

_LEADERS = 5
_STREAKS = 3


def leaderboard(connection: Connection, guild_id: int, period: Period, season: str | None, now: datetime) -> Standings:
    """Rank everyone with points in the period who has not hidden. A week starts on Monday in the server's zone."""
    chosen = rules.season_called(season, guilds.season_names(connection, guild_id))
    if period is Period.week:
        totals = _points_since(guild_id, rules.week_start(now, guilds.zone(connection, guild_id)))
    else:
        totals = _points_in_season(guild_id, chosen.number if period is Period.season else None)
    query = (
        select(members.c.user_id, members.c.name, totals.c.points, is_hidden)
        .join(totals, totals.c.user_id == members.c.user_id)
        .where(members.c.guild_id == guild_id, totals.c.points > 0)
    )
    shown = []
    hidden = {}
    for user_id, name, points, is_hiding in connection.execute(query):
        if is_hiding:
            hidden[user_id] = points
        else:
            shown.append(Score(user_id, name, points))
    return Standings(chosen, rules.ranked(shown), hidden)


def _points_since(guild_id: int, since: datetime) -> Subquery:
    return (
        select(attempts.c.user_id, func.sum(attempts.c.gain).label("points"))
        .where(attempts.c.guild_id == guild_id, attempts.c.made_at >= since)
        .group_by(attempts.c.user_id + 0, attempts.c.user_id)  # `+ 0` keeps SQLite to the index by time
        .subquery()
    )


def _points_in_season(guild_id: int, season: int | None) -> Subquery:
    """Total each member's points in one season, or with None in all of them."""
    query = select(scores.c.user_id, func.sum(scores.c.points).label("points")).where(scores.c.guild_id == guild_id)
    if season is not None:
        query = query.where(scores.c.season == season)
    return query.group_by(scores.c.user_id).subquery()


def record(connection: Connection, guild_id: int, user_id: int, now: datetime) -> Record:
    """Gather one member's results, for `/hanoi stats`."""
    points = select(scores.c.season, scores.c.points).where(scores.c.guild_id == guild_id, scores.c.user_id == user_id)
    points_by_season = dict(connection.execute(points).all())
    is_own = (attempts.c.guild_id == guild_id) & (attempts.c.user_id == user_id)
    correct = (
        select(challenges.c.id, challenges.c.kind)
        .join(attempts)
        .where(is_own, attempts.c.grade == Grade.CORRECT, is_for_the_season)
    )
    kinds_solved: dict[int, str] = dict(connection.execute(correct).all())  # by challenge
    counts = Counter(kinds_solved.values())
    used_up = connection.scalars(select(attempts.c.challenge_id).where(is_own, attempts.c.number == ATTEMPTS))
    finished = {*kinds_solved, *used_up}
    hides = select(is_hidden).where(members.c.guild_id == guild_id, members.c.user_id == user_id)
    return Record(
        season_points=points_by_season.get(guilds.current_season(connection, guild_id), 0),
        all_points=sum(points_by_season.values()),
        solved={kind: counts[kind] for kind in Kind},
        streaks=rules.streaks(_scheduled_days(connection, guild_id, kinds_solved, now)),
        unsolved=[challenge for challenge in _posted(connection, guild_id, now) if challenge.id not in finished],
        hidden=bool(connection.scalar(hides)),
    )


def _scheduled_days(connection: Connection, guild_id: int, solved_ids: Container[int], now: datetime) -> list[Day]:
    return [
        Day(solved=day.id in solved_ids, excused=bool(day.is_excused)) for day in _scheduled(connection, guild_id, now)
    ]


def _scheduled(connection: Connection, guild_id: int, now: datetime) -> Sequence[Row[int, bool]]:
    """Give each scheduled puzzle's id, oldest first, and whether missing it breaks no streak."""
    was_ended_early = challenges.c.closed_by.is_not(None)
    is_excused = challenge_store.is_open(now) | was_ended_early | ~challenges.c.ranked
    query = (
        select(challenges.c.id, is_excused.label("is_excused"))
        .where(challenges.c.guild_id == guild_id, challenges.c.day.is_not(None), challenges.c.state != State.UNSENT)
        .order_by(challenges.c.number)
    )
    return connection.execute(query).all()


def season_news(connection: Connection, guild_id: int, now: datetime) -> SeasonNews:
    leaders = leaderboard(connection, guild_id, Period.season, None, now).places[:_LEADERS]
    lengths = _running_streaks(connection, guild_id, now)
    shown = select(members.c.user_id, members.c.name).where(members.c.guild_id == guild_id, ~is_hidden)
    streaks = [
        RunningStreak(person.name, lengths[person.user_id])
        for person in connection.execute(shown.order_by(members.c.name))
        if lengths[person.user_id] > 1
    ]
    streaks.sort(key=lambda streak: streak.length, reverse=True)
    return SeasonNews(leaders, streaks[:_STREAKS])


def _running_streaks(connection: Connection, guild_id: int, now: datetime) -> Counter[int]:
    """Measure everyone's present streak. It goes back from the latest puzzle, only until every streak has begun."""
    lengths: Counter[int] = Counter()
    unbroken: set[int] | None = None  # until a puzzle that counts, nobody's streak is broken
    for day in reversed(_scheduled(connection, guild_id, now)):
        solved = select(attempts.c.user_id).where(attempts.c.challenge_id == day.id, attempts.c.grade == Grade.CORRECT)
        solvers = set(connection.scalars(solved))
        if unbroken is not None:
            solvers &= unbroken
        lengths.update(solvers)
        if not day.is_excused:
            unbroken = solvers
            if not unbroken:
                break
    return lengths


def _posted(connection: Connection, guild_id: int, now: datetime) -> list[Challenge]:
    """Give the open challenges that anyone may answer, and that have a post to link to."""
    running = challenge_store.running(connection, guild_id, now)
    return [challenge for challenge in running if challenge.message_id and not isinstance(challenge, Duel)]


def hide_self(connection: Connection, member: Member, hidden: bool) -> None:
    guilds.lock_for(connection, member)
    guilds.remember_member(connection, member, hidden=hidden, has_left=False)


def set_has_left(connection: Connection, organiser: Member, text: str, has_left: bool) -> Person:
    """Hide the member whom the text names, or undo that. A member's own choice to hide is not touched."""
    person = rules.person_called(text, people(connection, organiser))
    is_that_person = (members.c.guild_id == organiser.guild_id) & (members.c.user_id == person.user_id)
    connection.execute(members.update().where(is_that_person).values(has_left=has_left))
    return person


def people(connection: Connection, organiser: Member) -> list[Person]:
    """List everyone who has a record in the organiser's server."""
    guilds.check_organiser(connection, organiser)
    query = select(members).where(members.c.guild_id == organiser.guild_id).order_by(members.c.name)
    return [Person(row.user_id, row.name, row.username) for row in connection.execute(query)]
