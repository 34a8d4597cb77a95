"""The export's rows, a batch at a time, so that none of the history is held in memory."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, case, func, select, true

from bot.db import guilds
from bot.db.tables import attempts, challenges, is_for_the_season, members, scores, seasons
from bot.group.challenges.rules import State, challenge_name
from bot.group.challenges.store.challenges import is_open
from bot.group.reports.store import meetings
from bot.group.standings.rules import BEFORE_ANY, season_called
from bot.tasks.members import Member
from solver.engine.verdict import Grade

Writer = Callable[[str, Iterable[Sequence[object]]], None]  # takes a sheet's name and more rows, the header first

_BATCH = 500


class Coverage(NamedTuple):
    """What an export holds, and what it leaves out."""

    seasons: list[str]
    still_open: int  # ranked challenges, which have no grades yet


def export(connection: Connection, member: Member, season: str | None, now: datetime, write: Writer) -> Coverage:
    """Write the sheets, for one season or for all."""
    guilds.check_organiser(connection, member)
    guild_id = member.guild_id
    names = guilds.season_names(connection, guild_id)
    chosen = season_called(season, names).number
    is_covered = attempts.c.season == chosen if season else true()
    is_graded = (challenges.c.guild_id == guild_id) & challenges.c.number.is_not(None) & challenges.c.ranked
    if season:
        answered_then = select(attempts.c.challenge_id).where(attempts.c.guild_id == guild_id, is_covered)
        is_graded &= (challenges.c.season == chosen) | challenges.c.id.in_(answered_then)

    _write_members(connection, guild_id, chosen, is_covered, write)
    _write_grades(connection, guild_id, is_graded & (challenges.c.closes_at <= now), is_covered, write)
    _write_attempts(connection, guild_id, is_covered, now, write)
    write("meetings", [meetings.HEADER])
    for rows in meetings.rows_by_meeting(connection, guild_id, chosen if season else None):
        write("meetings", rows)

    if names and _played_before_any_season(connection, guild_id):
        names = {0: BEFORE_ANY, **names}
    still_open = connection.scalar(select(func.count()).where(is_graded, is_open(now))) or 0
    return Coverage([name for number, name in names.items() if number == chosen or not season], still_open)


def _played_before_any_season(connection: Connection, guild_id: int) -> bool:
    query = select(challenges.c.id).where(
        challenges.c.guild_id == guild_id, challenges.c.season == 0, challenges.c.number > 0
    )
    return connection.scalar(query) is not None


def _write_attempts(
    connection: Connection, guild_id: int, is_covered: ColumnElement[bool], now: datetime, write: Writer
) -> None:
    """Write a row for each attempt. Answers to an open ranked challenge are held back, as organisers may play too."""
    answer = case((challenges.c.ranked & is_open(now), "(hidden while open)"), else_=attempts.c.answer)
    sheet = (
        select(attempts.c.made_at.label("time"), seasons.c.name.label("season"), challenges.c.number.label("challenge"))
        .add_columns(challenges.c.title, challenges.c.kind, challenges.c.difficulty, challenges.c.ranked)
        .add_columns(attempts.c.user_id, members.c.name, attempts.c.number.label("attempt"), answer.label("answer"))
        .add_columns(attempts.c.grade, attempts.c.hints, attempts.c.points, attempts.c.gain)
        .select_from(attempts.join(challenges))
        .join(members, (members.c.guild_id == attempts.c.guild_id) & (members.c.user_id == attempts.c.user_id))
        .outerjoin(seasons, (seasons.c.guild_id == attempts.c.guild_id) & (seasons.c.number == attempts.c.season))
        .order_by(attempts.c.arrival, attempts.c.sequence)
    )
    write("attempts", [list(sheet.selected_columns.keys())])
    posted = (
        select(challenges.c.id)
        .where(challenges.c.guild_id == guild_id, challenges.c.number.is_not(None))
        .order_by(challenges.c.number)
    )
    for challenge_id in connection.scalars(posted).all():  # one at a time, so that the database sorts little
        query = sheet.where(attempts.c.challenge_id == challenge_id, is_covered).execution_options(yield_per=_BATCH)
        for rows in connection.execute(query).partitions():
            write("attempts", rows)


def _write_members(
    connection: Connection, guild_id: int, chosen_season: int, is_covered: ColumnElement[bool], write: Writer
) -> None:
    """Write a row for each member. `solved` and `attempts` count the same attempts as the sheet of attempts has."""
    points: dict[int, dict[int, int]] = defaultdict(dict)  # by member, and then by season
    for score in connection.execute(select(scores).where(scores.c.guild_id == guild_id)):
        points[score.user_id][score.season] = score.points
    count_correct = func.sum(case((attempts.c.grade == Grade.CORRECT, 1), else_=0))
    counts = connection.execute(
        select(attempts.c.user_id, count_correct.label("solved"), func.count().label("made"))
        .join(challenges)
        .where(attempts.c.guild_id == guild_id, is_for_the_season, is_covered)
        .group_by(attempts.c.user_id)
    ).all()
    solved = {row.user_id: row.solved for row in counts}
    made = {row.user_id: row.made for row in counts}

    names = guilds.season_names(connection, guild_id)
    headings = {number: f"season {number}: {name}" for number, name in names.items()}
    if headings:
        headings = {0: "before season 1", **headings}
    header = ["user_id", "name", "season_points", "all_time_points", "solved", "attempts", *headings.values()]
    write("members", [header])
    people = select(members.c.user_id, members.c.name).where(members.c.guild_id == guild_id).order_by(members.c.name)
    for user_id, name in connection.execute(people).all():
        own = points[user_id]
        totals = [own.get(chosen_season, 0), sum(own.values()), solved.get(user_id, 0), made.get(user_id, 0)]
        by_season = [own.get(number, 0) for number in headings]
        write("members", [[user_id, name, *totals, *by_season]])


def _write_grades(
    connection: Connection,
    guild_id: int,
    is_graded: ColumnElement[bool],
    is_covered: ColumnElement[bool],
    write: Writer,
) -> None:
    """Write a row for each member, with their points on each ranked challenge that has closed, if they tried it."""
    graded = connection.execute(
        select(*challenges.c["id", "number", "title", "day"])
        .where(is_graded, challenges.c.state != State.UNSENT)
        .order_by(challenges.c.number)
    ).all()
    headings = [f"{row.number}: {challenge_name(row.title, row.day, row.number)}" for row in graded]
    write("grades", [["user_id", "username", "name", *headings, "total"]])
    people = select(members).where(members.c.guild_id == guild_id).order_by(members.c.name)
    for person in connection.execute(people).all():
        by_challenge = (
            select(attempts.c.challenge_id, func.sum(attempts.c.gain))
            .where(attempts.c.guild_id == guild_id, attempts.c.user_id == person.user_id, is_covered)
            .group_by(attempts.c.challenge_id)
        )
        earned = dict(connection.execute(by_challenge).all())
        cells = [earned.get(challenge.id) for challenge in graded]
        total = sum(cell for cell in cells if cell is not None)
        write("grades", [[person.user_id, person.username, person.name, *cells, total]])
