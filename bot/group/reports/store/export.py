"""The export's rows, a batch at a time, so that none of the history is held in memory."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, case, func, select, true

from bot.db import guilds, tables
from bot.db.tables import attempts, members, scores, seasons
from bot.group.challenges.rules import State, challenge_name
from bot.group.challenges.store import challenges
from bot.group.challenges.store.attempts import a
from bot.group.challenges.store.challenges import c
from bot.group.standings.rules import BEFORE_ANY, season_called
from bot.tasks.members import Member
from solver.engine.verdict import Grade

m, s = members.c, scores.c
Writer = Callable[[str, Iterable[Sequence[object]]], None]  # takes a sheet's name and more rows, the header first

_BATCH = 500


def export(
    connection: Connection, member: Member, season: str | None, now: datetime, write: Writer
) -> tuple[list[str], int]:
    """Write the sheets. Give the names of the seasons in them, and the number of open challenges that grades leave out.

    Answers to a ranked challenge are held back while it is open, since organisers may be playing too.
    """
    guilds.check_organiser(connection, member)
    names = guilds.season_names(connection, member.guild_id)
    number = season_called(season, names)[0]
    tried = a.season == number if season else true()
    answered_then = select(a.challenge_id).where(a.guild_id == member.guild_id, tried)
    is_graded = (c.guild_id == member.guild_id) & c.number.is_not(None) & c.ranked
    if season:
        is_graded &= (c.season == number) | c.id.in_(answered_then)
    _members(connection, member.guild_id, number, tried, write)
    _grades(connection, member.guild_id, is_graded & (c.closes_at <= now), tried, write)
    _attempts(connection, member.guild_id, tried, now, write)
    if names and connection.scalar(select(c.id).where(c.guild_id == member.guild_id, c.season == 0, c.number > 0)):
        names = {0: BEFORE_ANY, **names}
    still_open = connection.scalar(select(func.count()).where(is_graded, challenges.is_open(now))) or 0
    return [name for one, name in names.items() if one == number or not season], still_open


def _attempts(connection: Connection, guild_id: int, tried: ColumnElement[bool], now: datetime, write: Writer) -> None:
    answer = case((c.ranked & challenges.is_open(now), "(hidden while open)"), else_=a.answer).label("answer")
    tries = (
        select(a.made_at.label("time"), seasons.c.name.label("season"), c.number.label("challenge"), c.title, c.kind)
        .add_columns(c.difficulty, c.ranked, a.user_id, m.name, a.number.label("attempt"), answer, a.grade)
        .add_columns(a.hints, a.points, a.gain)
        .select_from(attempts.join(tables.challenges))
        .join(members, (m.guild_id == a.guild_id) & (m.user_id == a.user_id))
        .outerjoin(seasons, (seasons.c.guild_id == a.guild_id) & (seasons.c.number == a.season))
        .order_by(a.arrival, a.sequence)
    )
    write("attempts", [list(tries.selected_columns.keys())])
    posted = select(c.id).where(c.guild_id == guild_id, c.number.is_not(None)).order_by(c.number)
    for challenge_id in connection.scalars(posted).all():  # one at a time, so that the database sorts little
        query = tries.where(a.challenge_id == challenge_id, tried).execution_options(yield_per=_BATCH)
        for rows in connection.execute(query).partitions():
            write("attempts", rows)


def _members(
    connection: Connection, guild_id: int, chosen_season: int, tried: ColumnElement[bool], write: Writer
) -> None:
    """Write a row for each member. `solved` and `attempts` count the same attempts as the sheet of attempts has."""
    names = guilds.season_names(connection, guild_id)
    points: dict[int, dict[int, int]] = defaultdict(dict)
    for user_id, season, won in connection.execute(select(s.user_id, s.season, s.points).where(s.guild_id == guild_id)):
        points[user_id][season] = won
    tally = select(a.user_id, func.sum(case((a.grade == Grade.CORRECT, 1), else_=0)), func.count())
    tally = tally.join(tables.challenges).where(a.guild_id == guild_id, c.duel.is_(None), tried).group_by(a.user_id)
    counts = {user_id: rest for user_id, *rest in connection.execute(tally)}
    columns = {number: f"season {number}: {name}" for number, name in names.items()}
    columns = {0: "before season 1", **columns} if columns else {}
    write("members", [["user_id", "name", "season_points", "all_time_points", "solved", "attempts", *columns.values()]])
    people = select(m.user_id, m.name).where(m.guild_id == guild_id).order_by(m.name)
    for user_id, name in connection.execute(people).all():
        own = points[user_id]
        totals = own.get(chosen_season, 0), sum(own.values()), *counts.get(user_id, (0, 0))
        write("members", [[user_id, name, *totals, *(own.get(number, 0) for number in columns)]])


def _grades(
    connection: Connection, guild_id: int, is_graded: ColumnElement[bool], tried: ColumnElement[bool], write: Writer
) -> None:
    """Write a row for each member, with their points on each ranked challenge that has closed, if they tried it."""
    posted = select(c.id, c.number, c.title, c.day).where(is_graded, c.state != State.UNSENT)
    closed = connection.execute(posted.order_by(c.number)).all()
    headings = [f"{row.number}: {challenge_name(row.title, row.day, row.number)}" for row in closed]
    write("grades", [["user_id", "username", "name", *headings, "total"]])
    people = select(m.user_id, m.username, m.name).where(m.guild_id == guild_id).order_by(m.name)
    for person in connection.execute(people).all():
        own = select(a.challenge_id, func.sum(a.gain)).where(a.guild_id == guild_id, a.user_id == person.user_id)
        earned = dict(connection.execute(own.where(tried).group_by(a.challenge_id)).all())
        points = [earned.get(row.id) for row in closed]
        total = sum(won for won in points if won is not None)
        write("grades", [[*person, *points, total]])
