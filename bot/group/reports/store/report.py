"""The report on a season. An attempt counts in the season in which it was made, as in the standings."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from bot.db import guilds
from bot.db.tables import attempts, challenges, is_for_the_season, members, scores, seasons, tallies
from bot.group.challenges.rules import State, challenge_name
from bot.group.challenges.store import challenges as challenge_store
from bot.group.challenges.store.rows import AnyRow
from bot.group.reports.rules import LATELY, Gone, SeasonReport, Stuck, Tally
from bot.group.standings.rules import season_called
from bot.tasks.members import Member
from bot.tasks.task import Kind, Task
from solver.engine.verdict import Grade

_DIAGNOSED = 100  # of a challenge's wrong answers, the commonest
_LOOKED_UP = 15  # members who have stopped coming, whose last answer is named


class Untallied(NamedTuple):
    season: int
    challenge_ids: list[int]


class WrongAnswers(NamedTuple):
    task: Task
    answers: Sequence[str]


def untallied(connection: Connection, member: Member, season: str | None) -> Untallied:
    """Find the season that was asked for, and those of its closed challenges that have no tally yet."""
    guilds.check_organiser(connection, member)
    number = season_called(season, guilds.season_names(connection, member.guild_id)).number
    began = select(seasons.c.started_at).where(seasons.c.guild_id == member.guild_id, seasons.c.number == number)
    ran_into_it = (challenges.c.season < number) & (challenges.c.closes_at >= began.scalar_subquery())
    query = (
        select(challenges.c.id)
        .outerjoin(tallies)
        .where(challenges.c.guild_id == member.guild_id, is_for_the_season)
        .where(challenges.c.state.in_([State.CLOSING, State.CLOSED]), tallies.c.challenge_id.is_(None))
        .where((challenges.c.season == number) | ran_into_it)
    )
    return Untallied(number, list(connection.scalars(query)))


def wrong_answers(connection: Connection, guild_id: int, challenge_id: int) -> WrongAnswers:
    """Give the commonest wrong answers to a challenge."""
    query = (
        select(attempts.c.answer)
        .where(attempts.c.challenge_id == challenge_id, attempts.c.grade != Grade.CORRECT)
        .group_by(attempts.c.answer)
        .order_by(func.count().desc(), attempts.c.answer)
        .limit(_DIAGNOSED)
    )
    task = challenge_store.get(connection, guild_id, challenge_id).task
    return WrongAnswers(task, connection.scalars(query).all())


def report(connection: Connection, guild_id: int, season: int) -> SeasonReport:
    """Cover the challenges that someone tried, in the order in which they closed."""
    query = (
        select(*challenges.c["id", "number", "title", "day", "kind", "ranked", "opens_at"])
        .add_columns(tallies.c.tried, tallies.c.solved, tallies.c.mistakes)
        .join(tallies)
        .where(challenges.c.guild_id == guild_id, tallies.c.season == season, tallies.c.tried > 0)
        .order_by(challenges.c.closes_at, challenges.c.number)
    )
    rows = connection.execute(query).all()
    found = {
        row.id: Tally(row.number, _name(row), Kind(row.kind), row.tried, row.solved, json.loads(row.mistakes))
        for row in rows
    }
    latest_ranked = [row for row in rows if row.ranked][-LATELY:]
    lately = {row.id: found[row.id] for row in latest_ranked}
    names = _names_of_those_who_took_part(connection, guild_id, season)
    return SeasonReport(
        season=guilds.season_names(connection, guild_id).get(season),
        tallies=list(found.values()),
        lately=list(lately.values()),
        stuck=_stuck(connection, names, lately),
        gone=_gone(connection, guild_id, names, latest_ranked) if len(latest_ranked) == LATELY else [],
    )


def _names_of_those_who_took_part(connection: Connection, guild_id: int, season: int) -> dict[int, str]:
    query = (
        select(members.c.user_id, members.c.name)
        .join(scores, (scores.c.guild_id == members.c.guild_id) & (scores.c.user_id == members.c.user_id))
        .where(scores.c.guild_id == guild_id, scores.c.season == season, ~members.c.has_left)
    )
    return dict(connection.execute(query).all())


def _stuck(connection: Connection, names: Mapping[int, str], lately: Mapping[int, Tally]) -> list[Stuck]:
    """Find who tried some of these challenges and solved none, with their last answer that shows a known mistake."""
    is_recent = attempts.c.challenge_id.in_(lately)
    solvers = select(attempts.c.user_id).where(is_recent, attempts.c.grade == Grade.CORRECT)
    query = (
        select(*attempts.c["user_id", "challenge_id", "grade", "mistakes"])
        .where(is_recent, attempts.c.user_id.not_in(solvers))
        .order_by(attempts.c.mistakes.is_not(None), attempts.c.made_at, attempts.c.number)
    )
    last_attempts = {row.user_id: row for row in connection.execute(query)}
    return sorted(
        Stuck(names[user_id], lately[row.challenge_id].name, Grade(row.grade), (row.mistakes or "").split())
        for user_id, row in last_attempts.items()
        if user_id in names
    )


def _gone(connection: Connection, guild_id: int, names: Mapping[int, str], latest: Sequence[AnyRow]) -> list[Gone]:
    """Find who has answered nothing since the first of these challenges opened."""
    tried = select(attempts.c.user_id).where(attempts.c.challenge_id.in_([row.id for row in latest])).distinct()
    absent = names.keys() - set(connection.scalars(tried))

    first = min(latest, key=lambda row: (row.opens_at, row.number))
    # Times are whole seconds, so within that very second the challenge's number decides.
    is_later_that_second = (attempts.c.made_at == first.opens_at) & (challenges.c.number >= first.number)
    answered_another = (
        select(attempts.c.user_id)
        .join(challenges)
        .where(attempts.c.guild_id == guild_id, attempts.c.user_id.in_(absent))
        .where((attempts.c.made_at > first.opens_at) | is_later_that_second)
        .distinct()
    )
    absent -= set(connection.scalars(answered_another))

    gone: list[Gone] = []
    for user_id in sorted(absent, key=lambda user_id: names[user_id].casefold()):
        last_challenge = _last_answered(connection, guild_id, user_id) if len(gone) < _LOOKED_UP else None
        gone.append(Gone(names[user_id], last_challenge))
    return gone


def _last_answered(connection: Connection, guild_id: int, user_id: int) -> str:
    query = (
        select(challenges.c.title, challenges.c.day, challenges.c.number)
        .join(attempts)
        .where(attempts.c.guild_id == guild_id, attempts.c.user_id == user_id, is_for_the_season)
        .order_by(attempts.c.made_at.desc(), challenges.c.number.desc())
        .limit(1)
    )
    return _name(connection.execute(query).one())


def _name(challenge: AnyRow) -> str:
    return challenge_name(challenge.title, challenge.day, challenge.number)
