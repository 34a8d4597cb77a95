"""The report on a season. An attempt counts in the season in which it was made, as in the standings."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, func, select

from bot.db import guilds, tables
from bot.db.tables import members, scores, seasons, tallies
from bot.group.challenges.rules import Challenge, State, challenge_name
from bot.group.challenges.store import challenges
from bot.group.challenges.store.attempts import a
from bot.group.challenges.store.challenges import c
from bot.group.standings.rules import LATELY, Gone, SeasonReport, Stuck, Tally, season_called
from bot.tasks.members import Member
from bot.tasks.task import Kind
from solver.engine.verdict import Grade

m, s, t = members.c, scores.c, tallies.c

_DIAGNOSED = 100  # of a challenge's wrong answers, the commonest
_OVER = (State.CLOSING, State.CLOSED)


_NAMED = 15  # members who have stopped coming, whose last answer is looked up


def untallied(connection: Connection, member: Member, season: str | None) -> tuple[int, list[int]]:
    """Return the number of the season that was asked for, and the ids of its closed challenges that have no tally."""
    guilds.check_organiser(connection, member)
    number, _ = season_called(season, guilds.season_names(connection, member.guild_id))
    began = select(seasons.c.started_at).where(seasons.c.guild_id == member.guild_id, seasons.c.number == number)
    ran_in_it = (c.season == number) | ((c.season < number) & (c.closes_at >= began.scalar_subquery()))
    closed = (c.guild_id == member.guild_id) & c.state.in_(_OVER) & c.duel.is_(None)
    query = select(c.id).outerjoin(tallies).where(closed, ran_in_it, t.challenge_id.is_(None))
    return number, list(connection.scalars(query))


def wrong_answers(connection: Connection, guild_id: int, challenge_id: int) -> tuple[Challenge, Sequence[str]]:
    wrong = select(a.answer).where(a.challenge_id == challenge_id, a.grade != Grade.CORRECT).group_by(a.answer)
    answers = connection.scalars(wrong.order_by(func.count().desc(), a.answer).limit(_DIAGNOSED)).all()
    return challenges.get(connection, guild_id, challenge_id), answers


def report(connection: Connection, guild_id: int, season: int) -> SeasonReport:
    """Cover the challenges that someone tried, in the order in which they closed."""
    query = select(c.id, c.number, c.title, c.day, c.kind, c.ranked, c.opens_at, t.tried, t.solved, t.mistakes)
    query = query.join(tallies).where(c.guild_id == guild_id, t.season == season, t.tried > 0)
    rows = connection.execute(query.order_by(c.closes_at, c.number)).all()
    found = {
        row.id: Tally(row.number, _name(row), Kind(row.kind), row.tried, row.solved, json.loads(row.mistakes))
        for row in rows
    }
    latest = [row for row in rows if row.ranked][-LATELY:]
    lately = {row.id: found[row.id] for row in latest}
    took_part = select(m.user_id, m.name).join(scores, (s.guild_id == m.guild_id) & (s.user_id == m.user_id))
    people = dict(connection.execute(took_part.where(s.guild_id == guild_id, s.season == season, ~m.has_left)).all())
    gone = _gone(connection, guild_id, people, latest) if len(latest) == LATELY else []
    name = guilds.season_names(connection, guild_id).get(season)
    return SeasonReport(name, list(found.values()), list(lately.values()), _stuck(connection, people, lately), gone)


def _stuck(connection: Connection, people: Mapping[int, str], lately: Mapping[int, Tally]) -> list[Stuck]:
    """Find who tried some of these challenges and solved none, with their last answer that shows a known mistake."""
    recent = a.challenge_id.in_(lately)
    solvers = select(a.user_id).where(recent, a.grade == Grade.CORRECT)
    tries = select(a.user_id, a.challenge_id, a.grade, a.mistakes).where(recent, a.user_id.not_in(solvers))
    in_order = tries.order_by(a.mistakes.is_not(None), a.made_at, a.number)
    last = {row.user_id: row for row in connection.execute(in_order)}
    return sorted(
        Stuck(people[user_id], lately[row.challenge_id].name, Grade(row.grade), (row.mistakes or "").split())
        for user_id, row in last.items()
        if user_id in people
    )


def _gone(connection: Connection, guild_id: int, people: Mapping[int, str], latest: Sequence[Any]) -> list[Gone]:
    """Find who has answered nothing since the first of these challenges opened."""
    since, number = min((row.opens_at, row.number) for row in latest)
    tried = select(a.user_id).where(a.challenge_id.in_([row.id for row in latest])).distinct()
    absent = people.keys() - set(connection.scalars(tried))
    # Times are whole seconds, so within that very second the challenge's number decides.
    is_recent = (a.made_at > since) | ((a.made_at == since) & (c.number >= number))
    answered = select(a.user_id).join(tables.challenges).where(a.guild_id == guild_id, a.user_id.in_(absent), is_recent)
    absent -= set(connection.scalars(answered.distinct()))
    gone: list[Gone] = []
    for user_id in sorted(absent, key=lambda user_id: people[user_id].casefold()):
        own = select(c.title, c.day, c.number).join(tables.attempts).where(a.guild_id == guild_id, a.user_id == user_id)
        last = own.where(c.duel.is_(None)).order_by(a.made_at.desc(), c.number.desc()).limit(1)
        gone.append(Gone(people[user_id], _name(connection.execute(last).one()) if len(gone) < _NAMED else None))
    return gone


def _name(row: Any) -> str:
    return challenge_name(row.title, row.day, row.number)
