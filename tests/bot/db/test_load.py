"""The database under a crowd: who waits, who is refused and in which words, and what is kept beside the attempts."""

import asyncio
import random
import sqlite3
import time
from contextlib import aclosing, closing
from dataclasses import replace

import pytest
from sqlalchemy import func, select, text

from bot.db import database as module
from bot.db import guilds, tables
from bot.db.database import BusyError, Database, UnavailableError
from bot.db.engines import read_url
from bot.errors import RefusalError
from bot.group.challenges import generating
from bot.group.challenges.rules import Terms
from bot.group.challenges.store import challenges
from bot.group.privacy import store as erasure
from bot.tasks.kinds import mark
from bot.tasks.marks import spelled
from bot.tasks.task import Kind
from solver.engine.plan import plan_for
from tests.support.databases import on_each_backend
from tests.support.records import HOST, NOW, STUDENT, record


@pytest.fixture
async def database(database_url):
    async with aclosing(Database(read_url(database_url))) as database:
        await database.open()
        yield database


def slow_write(connection, guild_id=1):
    guilds.lock(connection, guild_id)
    time.sleep(0.01)
    return guild_id


@on_each_backend
async def test_a_crowd_waits_its_turn_and_another_server_does_not_wait_for_it(database, monkeypatch):
    monkeypatch.setattr(module, "_TIMEOUT_SECONDS", 1)  # the crowd takes longer than this
    asked = [asyncio.ensure_future(database.queued_for_server(one).write(slow_write, one)) for one in [1] * 120 + [2]]
    order = [await done for done in asyncio.as_completed(asked)]
    assert len(order) == 121
    assert order.index(2) < 20


async def test_busy_is_not_down(database, caplog):
    crowd = [database.with_timeout(0.5).write(slow_write) for _ in range(100)]
    refusals = [one for one in await asyncio.gather(*crowd, return_exceptions=True) if one != 1]
    assert {(type(one), "busy" in str(one), "not saved" in str(one)) for one in refusals} == {(BusyError, True, True)}
    assert not caplog.records


async def test_in_an_outage_a_queue_is_told_without_each_waiting_in_turn(database, monkeypatch, errors_logged):
    monkeypatch.setattr(module, "_TIMEOUT_SECONDS", 0.2)
    monkeypatch.setattr(database, "run", counted := Counting(database.run))
    with closing(sqlite3.connect(database.url.database, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        told = await asyncio.gather(
            *(database.queued_for_server(1).write(slow_write) for _ in range(50)), return_exceptions=True
        )
    assert ({type(one) for one in told}, counted.calls) == ({UnavailableError}, 1)
    await database.aclose()
    assert not await database.read(lambda connection: connection.execute(select(tables.guilds)).all())
    assert not errors_logged


class Counting:
    def __init__(self, function):
        self.function, self.calls = function, 0

    def __call__(self, *args):
        self.calls += 1
        return self.function(*args)


@on_each_backend
async def test_a_query_that_is_cut_off_leaves_no_traceback(database, monkeypatch, caplog):
    monkeypatch.setattr(module, "_GRACE", 0.05)
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000000) SELECT count(*) FROM n"
    with pytest.raises(UnavailableError):
        await database.with_timeout(0.05).read(lambda connection: connection.scalar(text(endless)))
    await database.aclose()
    assert not [record for record in caplog.records if record.exc_info or record.levelname == "ERROR"]


async def test_a_scrub_does_not_wait_for_a_backup(database):
    with closing(sqlite3.connect(database.url.database, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM guilds").fetchall()
        await database.write(slow_write)
        assert await asyncio.gather(database.scrub(), database.with_timeout(3).write(slow_write, 2)) == [None, 2]


def recounted(connection):
    a = tables.attempts.c
    own = select(a.guild_id, a.season, a.user_id, func.sum(a.gain)).group_by(a.guild_id, a.season, a.user_id)
    best = select(a.user_id, func.max(a.points).label("points")).group_by(a.challenge_id, a.user_id).subquery()
    kept = sorted(map(tuple, connection.execute(select(tables.scores))))
    assert kept == sorted(map(tuple, connection.execute(own)))
    assert sum(row[3] for row in kept) == connection.scalar(select(func.sum(best.c.points)))
    return kept


@on_each_backend
async def test_kept_scores_equal_a_recount_with_two_writers_seasons_and_forgetting(database):
    dice, people = random.Random(5), [replace(STUDENT, id=number) for number in range(1, 9)]
    opened = [
        await generating.write(database, challenges.create, HOST, 5, Kind.shortest, Terms(), NOW) for _ in range(3)
    ]

    def step(connection, number):
        who, one = dice.choice(people), dice.choice(opened)
        if number % 25 == 24:
            return erasure.forget(connection, who.id, [], NOW, number)
        if number % 40 == 20:
            return guilds.start_season(connection, HOST, f"Season {number}", NOW)
        plan = plan_for(one.task.puzzle)
        route = [move[1:] for move in plan.moves()]
        answer = dice.choice([route, [*route, route[-1][::-1], route[-1]], route[: number % 3 + 1]])
        return record(connection, who, one.id, number, mark(one.task, spelled(answer)), NOW)

    async with aclosing(Database(database.url)) as other:
        steps = [(database, other)[number % 2].write(step, number) for number in range(110)]
        results = await asyncio.gather(*steps, return_exceptions=True)
    assert all(isinstance(one, RefusalError) for one in results if isinstance(one, Exception))
    assert len({season for _, season, _, points in await database.read(recounted) if points}) > 1
