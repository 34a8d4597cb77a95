"""Each closed challenge's figures for the report. They are kept, because finding the mistakes is slow."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, select

from bot.db import guilds
from bot.db.tables import attempts, challenges, tallies
from bot.group.challenges.store.rows import AnyRow
from solver.engine.verdict import Grade


class _Key(NamedTuple):
    challenge_id: int
    season: int


class _Figures(NamedTuple):
    """Counts of members. One who made a mistake several times counts once."""

    tried: int
    solved: int
    mistakes: Counter[str]


def make(connection: Connection, guild_id: int, challenge_id: int, names: Mapping[str, Sequence[str]]) -> None:
    """Tally a challenge for each season in which it was tried. `names` are the mistakes in each wrong answer."""
    guilds.lock(connection, guild_id)
    is_for_it = attempts.c.challenge_id == challenge_id
    if named := [{"wrong": answer, "names": " ".join(found)} for answer, found in names.items() if found]:
        update = attempts.update().where(is_for_it, attempts.c.answer == bindparam("wrong"))
        connection.execute(update.values(mistakes=bindparam("names")), named)
    groups = _attempts_by_tally(connection, is_for_it)
    if not groups:  # an empty tally shows that there is nothing to work out
        opened_in = connection.execute(select(challenges.c.season).where(challenges.c.id == challenge_id)).scalar_one()
        groups = {_Key(challenge_id, opened_in): []}
    for key, rows in groups.items():
        _put(connection, key, _count(rows))


def take_out(connection: Connection, is_own: ColumnElement[bool]) -> None:
    """Take a member's attempts out of the tallies, before those attempts are erased."""
    groups = _attempts_by_tally(connection, is_own)
    query = select(tallies).where(tallies.c.challenge_id.in_(select(attempts.c.challenge_id).where(is_own)))
    for tally in connection.execute(query).all():
        key = _Key(tally.challenge_id, tally.season)
        own = _count(groups.get(key, []))
        mistakes = Counter(json.loads(tally.mistakes)) - own.mistakes
        _put(connection, key, _Figures(tally.tried - own.tried, tally.solved - own.solved, mistakes))


def _attempts_by_tally(connection: Connection, which: ColumnElement[bool]) -> dict[_Key, list[AnyRow]]:
    query = select(*attempts.c["challenge_id", "season", "user_id", "grade", "mistakes"]).where(which)
    groups: dict[_Key, list[AnyRow]] = defaultdict(list)
    for row in connection.execute(query):
        groups[_Key(row.challenge_id, row.season)].append(row)
    return groups


def _count(rows: Sequence[AnyRow]) -> _Figures:
    who_tried = {row.user_id for row in rows}
    who_solved = {row.user_id for row in rows if row.grade == Grade.CORRECT}
    who_made_what = {(row.user_id, name) for row in rows for name in (row.mistakes or "").split()}
    return _Figures(len(who_tried), len(who_solved), Counter(name for _user_id, name in who_made_what))


def _put(connection: Connection, key: _Key, figures: _Figures) -> None:
    guilds.put(
        connection,
        tallies,
        challenge_id=key.challenge_id,
        season=key.season,
        tried=figures.tried,
        solved=figures.solved,
        mistakes=json.dumps(figures.mistakes, sort_keys=True),
    )
