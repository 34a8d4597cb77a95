"""Each closed challenge's figures for the report. They are kept, because finding the mistakes is slow."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, select

from bot.db import guilds
from bot.db.tables import attempts, challenges, tallies
from solver.engine.verdict import Grade

a, t = attempts.c, tallies.c
_COLUMNS = (a.challenge_id, a.season, a.user_id, a.grade, a.mistakes)


def make(connection: Connection, guild_id: int, challenge_id: int, names: Mapping[str, Sequence[str]]) -> None:
    """Tally a challenge for each season in which it was tried. `names` are the mistakes in each wrong answer."""
    guilds.lock(connection, guild_id)
    if named := [{"wrong": answer, "names": " ".join(found)} for answer, found in names.items() if found]:
        update = attempts.update().where(a.challenge_id == challenge_id, a.answer == bindparam("wrong"))
        connection.execute(update.values(mistakes=bindparam("names")), named)
    opened_in = connection.execute(select(challenges.c.season).where(challenges.c.id == challenge_id)).scalar_one()
    tried = _by_tally(connection, a.challenge_id == challenge_id)
    for (_, season), rows in (tried or {(challenge_id, opened_in): []}).items():
        _put(connection, challenge_id, season, *_counted(rows))


def take_out(connection: Connection, own: ColumnElement[bool]) -> None:
    """Take a member's attempts out of the tallies, before those attempts are erased."""
    mine = _by_tally(connection, own)
    for kept in connection.execute(select(tallies).where(t.challenge_id.in_(select(a.challenge_id).where(own)))).all():
        tried, solved, made = _counted(mine.get((kept.challenge_id, kept.season), []))
        mistakes = Counter(json.loads(kept.mistakes)) - made
        _put(connection, kept.challenge_id, kept.season, kept.tried - tried, kept.solved - solved, mistakes)


def _by_tally(connection: Connection, which: ColumnElement[bool]) -> dict[tuple[int, int], list[Row[*tuple[Any, ...]]]]:
    found: dict[tuple[int, int], list[Row[*tuple[Any, ...]]]] = defaultdict(list)
    for row in connection.execute(select(*_COLUMNS).where(which)):
        found[row.challenge_id, row.season].append(row)
    return found


def _counted(rows: Sequence[Row[*tuple[Any, ...]]]) -> tuple[int, int, Counter[str]]:
    """Count who tried, who solved, and who made each mistake, however often they made it."""
    made = {(row.user_id, name) for row in rows for name in (row.mistakes or "").split()}
    solved = sum(row.grade == Grade.CORRECT for row in rows)
    return len({row.user_id for row in rows}), solved, Counter(name for _, name in made)


def _put(connection: Connection, challenge_id: int, season: int, tried: int, solved: int, made: Counter[str]) -> None:
    figures = {"tried": tried, "solved": solved, "mistakes": json.dumps(made, sort_keys=True)}
    guilds.put(connection, tallies, challenge_id=challenge_id, season=season, **figures)
