"""A server with a long history: its standings, its report and its export."""

import asyncio
import random
import statistics
import tempfile
import time
from contextlib import aclosing
from datetime import timedelta
from functools import partial

import psutil

from bot.db import tables
from bot.db.database import Database
from bot.db.engines import read_url
from bot.group.challenges.store import attempts, challenges, tallies
from bot.group.reports.store import report
from bot.group.standings import store
from bot.group.standings.rules import Period
from bot.tasks.generator import generate
from bot.tasks.members import Member
from bot.tasks.task import Difficulty, Kind
from tests.bench.crowds import NOW, running
from tests.bench.figures import Figure
from tests.process.payloads import fixed_id
from tests.process.rig import Person
from tests.support.databases import SERVER, empty_database


def terms(lengths, connection, guild_ids):
    """In each server, so many scheduled puzzles, each solved by all of 1,000 members."""
    task, dice = generate(Kind.shortest, Difficulty.easy, 1), random.Random(1)
    for guild, length in zip(guild_ids, lengths, strict=True):
        people = [{"guild_id": guild, "user_id": fixed_id(5000 + n)} for n in range(1000)]
        connection.execute(tables.guilds.insert(), {"id": guild})
        connection.execute(tables.members.insert(), [who | {"name": str(who["user_id"])} for who in people])
        for number in range(length):
            then = NOW - timedelta(days=length - number)
            where = {"guild_id": guild, "channel_id": 1, "number": number, "day": then.date(), "state": "closed"}
            rest = {"difficulty": "easy", "ranked": True, "opens_at": then, "closes_at": then}
            same = {"challenge_id": challenges.insert(connection, task, 1, **where, **rest).id, "made_at": then}
            same |= {"number": 1, "sequence": 1, "answer": "AB", "grade": "correct", "hints": 0, "season": 0}
            earned = ({"points": points, "gain": points} for points in dice.choices(range(2, 11), k=1000))
            rows = [who | same | next(earned) | {"source_id": dice.getrandbits(62)} for who in people]
            connection.execute(tables.attempts.insert(), rows)
        for who in people:
            attempts._recount_scores(connection, guild, who["user_id"])
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("ANALYZE")


async def standings():
    async with running(2, partial(terms, (200, 20))) as rig:
        for name in ("leaderboard", "stats"):
            replies = [await rig.slash(f"hanoi {name}", Person(n, n % 2)) for n in range(120)]
            large, small = (1000 * statistics.median(r.exchange.seconds for r in replies[g::2]) for g in (0, 1))
            yield Figure(f"/hanoi {name}, 200,000 attempts / 20,000", large, small, "ms", 1.5)
        boards = await asyncio.gather(*(rig.slash("hanoi leaderboard", Person(n)) for n in range(40)))
        yield Figure(
            "Leaderboards asked for at once / shown", 40, sum("1,000 members" in one.text for one in boards), "", 1
        )
        rig.patience, memory = 600, psutil.Process(rig.processes[0].pid).memory_info
        peak = idle = memory().rss
        exports = asyncio.gather(*(rig.slash("hanoi-admin export", Person(n, admin=True)) for n in range(4)))
        while not (await asyncio.wait([exports], timeout=0.02))[0]:
            peak = max(peak, memory().rss)
        assert all("200,000 attempts" in reply.text for reply in exports.result())
        yield Figure("Peak memory in four exports of 200,000 / idle", peak / 2**20, idle / 2**20, "MB", 1.5)


def compare(connection):
    organiser, times = Member(1, 1, "organiser", manager=True), ([], [], [])

    def reporting():
        season, untallied = report.untallied(connection, organiser, None)
        for challenge_id in untallied:
            report.wrong_answers(connection, 1, challenge_id)
            tallies.make(connection, 1, challenge_id, {})
        report.report(connection, 1, season)

    board = partial(store.leaderboard, connection, 1, Period.season, None, NOW)
    for job, taken in [(reporting, times[0]), *[(reporting, times[1]), (board, times[2])] * 31]:
        started = time.perf_counter()
        job()
        taken.append(1000 * (time.perf_counter() - started))
    return map(statistics.median, times)


async def reports():
    with tempfile.TemporaryDirectory() as folder:
        async with (
            empty_database("postgres" if SERVER else "sqlite", folder) as url,
            aclosing(Database(read_url(url))) as database,
        ):
            await database.open()
            await database.with_timeout(300).write(partial(terms, [100]), [1])
            first, later, board = await database.with_timeout(300).write(compare)
    yield Figure("The report's queries, 100,000 attempts / the leaderboard's", later, board, "ms", 3)
    yield Figure("  for each challenge that it meets for the first time", first / 100, board, "ms", None)
