"""The real process when it is busy: a queue of files, 5,000 schedules and one member's flood."""

import asyncio
import bisect
import statistics
import tempfile
import time
from contextlib import aclosing, asynccontextmanager
from datetime import UTC, datetime
from functools import partial

from bot.db import tables
from bot.db.database import Database
from bot.db.engines import read_url
from tests.bench import reading
from tests.bench.figures import Figure
from tests.process.rig import Person, Rig
from tests.support.databases import SERVER, empty_database
from tests.support.fuzzing import PARSERS

SERVERS = 5000
NOW = datetime.now(UTC)


@asynccontextmanager
async def running(guilds, fill=None):
    """The bot on a database that `fill` has been at: PostgreSQL if the tests have one, and otherwise SQLite."""
    with tempfile.TemporaryDirectory() as folder:
        async with (
            empty_database("postgres" if SERVER else "sqlite", folder) as url,
            Rig(folder, guilds=guilds, DATABASE_URL=url) as rig,
        ):
            if fill:
                async with aclosing(Database(read_url(url))) as database:
                    await database.open()
                    await database.with_timeout(300).write(fill, rig.discord.guild_ids)
            await rig.start()
            yield rig
            assert not rig.discord.faults
            assert " ERROR " not in rig.log, rig.log


def all_due(connection, guild_ids):
    schedule = {"minute": 0, "zone": "UTC", "days": "0123456", "difficulty": "medium", "next_at": NOW}
    connection.execute(tables.guilds.insert(), [{"id": guild} for guild in guild_ids])
    connection.execute(tables.schedules.insert(), [schedule | {"guild_id": g, "channel_id": g + 1} for g in guild_ids])


async def replies_while(rig, busy):
    """The milliseconds that `/hanoi moves 4` takes, again and again while the bot is busy."""
    waits = []
    while busy():
        waits.append(1000 * (await rig.slash("hanoi moves", discs=4)).exchange.seconds)
        await asyncio.sleep(0.05)
    return waits


async def files():
    async with running(2) as rig:
        film, sheet = await rig.slash("hanoi moves", discs=7), await rig.slash("hanoi moves", discs=16)
        presses = [(film, "Animate"), (sheet, "Download")] * 10
        making = asyncio.gather(*(rig.press(*press, Person(n)) for n, press in enumerate(presses)))
        waits = await replies_while(rig, lambda: not making.done())
        assert all(reply.message["attachments"] for reply in making.result())
        yield Figure("Slowest reply while 20 files are made / one second", max(waits), 1000, "ms", 1)


async def schedules():
    async with running(SERVERS, all_due) as rig:
        started = time.perf_counter()
        waits = await replies_while(
            rig, lambda: len(rig.discord.posts) < SERVERS and time.perf_counter() < started + 900
        )
        took, times = time.perf_counter() - started, rig.discord.limited
        assert len({post["channel_id"] for post in rig.discord.posts}) == len(rig.discord.posts) == SERVERS
        busiest = max(bisect.bisect_left(times, moment + 1) - index for index, moment in enumerate(times))
        yield Figure("5,000 schedules: busiest second / Discord's limit", busiest, 50, "req", 1)
        yield Figure("  time to post them all / at Discord's limit", took, SERVERS / 50, "s", None)
        yield Figure("  slowest reply meanwhile / one second", max(waits), 1000, "ms", 1)


async def flood():
    worst = max(reading.slowest(*PARSERS[name], cases=300) for name in PARSERS if "mov" in name)[1]
    commands = {
        "999 discs on 8 pegs": ("hanoi moves", {"discs": 999, "pegs": 8}),
        "the last pages of 100 discs on 8 pegs": ("hanoi moves", {"discs": 100, "pegs": 8}),
        "the cost of 1,000 discs": ("hanoi cost", {"discs": 1000, "matrix": "0 1.5 999999; 2 0 1; 3 2 0"}),
        "a diagnosis of moves": ("hanoi check", {"discs": 8, "moves": "AB BA AC " * 85}),
        "a diagnosis of a total": (
            "hanoi check",
            {"discs": 100, "matrix": "0 1 2; 2 0 1; 3 2 0", "answer": "123456789"},
        ),
        "hostile text": ("hanoi check", {"discs": 8, "moves": worst}),
    }
    async with running(2) as rig:
        slowest = 0
        for number, (name, (command, options)) in enumerate(commands.items()):
            who, label = Person(100 + number, 1), "Last" * name.startswith("the last")
            first = await rig.slash(command, who, **options)
            send = partial(rig.press, first, label, who) if label else partial(rig.slash, command, who, **options)
            sending = asyncio.create_task(at_25_a_second(send))
            slowest = max(slowest, *await replies_while(rig, lambda sending=sending: not sending.done()))
            await sending
        yield Figure("Slowest reply while one member floods / one second", slowest, 1000, "ms", 1)
        replies = [await rig.slash("hanoi moves", Person(n), discs=999 - n // 2, pegs=(8, 3)[n % 2]) for n in range(40)]
        many, three = (1000 * statistics.median(r.exchange.seconds for r in replies[at::2]) for at in (0, 1))
        yield Figure("/hanoi moves, 999 discs on 8 pegs / on 3", many, three, "ms", 3)


async def at_25_a_second(send):
    sent = []
    for _ in range(125):
        sent.append(asyncio.create_task(send()))
        await asyncio.sleep(0.04)
    await asyncio.gather(*sent)
