import asyncio
import logging
import os
from contextlib import AsyncExitStack, aclosing
from random import Random
from types import SimpleNamespace

import pytest
import pytest_asyncio
import simcord

from bot import processes
from bot.db.database import Database
from bot.db.engines import read_url
from bot.tasks import generator
from tests.support import jobs
from tests.support.databases import SERVER, empty_database
from tests.support.world import World

# simcord looks only every 50 ms whether the bot has finished, and has no setting for that.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.005


@pytest.fixture
def errors_logged():
    """Fails the test on any ERROR line that the test does not take out of this list."""

    class Collector(logging.Handler):
        def emit(self, record):
            records.append(self.format(record))

    records, handler = [], Collector(logging.ERROR)
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not records, "\n".join(records)


async def heavy_libraries_in_a_worker():
    """Every test ends with this, so no job can bring discord.py or SQLAlchemy into a worker unnoticed."""
    asked = (processes.run(name, jobs.loaded, ["discord", "sqlalchemy"], 30) for name in ("slow 0", "marking 0"))
    return [name for names in await asyncio.gather(*asked) for name in names]


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def migrated(tmp_path_factory):
    """For each backend, the URL of a database that has its tables and no rows."""
    async with AsyncExitStack() as stack:
        urls = {}
        for backend in ["sqlite", "postgres"] if SERVER else ["sqlite"]:
            urls[backend] = await stack.enter_async_context(empty_database(backend, tmp_path_factory.mktemp(backend)))
            async with aclosing(Database(read_url(urls[backend]))) as database:
                await database.open()
        yield urls


@pytest.fixture
async def migrated_url(backend, tmp_path, migrated):
    async with empty_database(backend, tmp_path, migrated[backend]) as url:
        yield url


@pytest.fixture
def seeded_puzzles(request, monkeypatch):
    """A test gets the same generated puzzles in every run. Set HANOI_TEST_SEED to any text for others."""
    dice = Random(request.node.name + os.environ.get("HANOI_TEST_SEED", ""))
    monkeypatch.setattr(generator, "secrets", SimpleNamespace(randbits=dice.getrandbits))


@pytest.fixture
async def world(tmp_path, migrated_url, errors_logged, seeded_puzzles):
    world = World(tmp_path, migrated_url)
    env = simcord.Env(world.bot, settle_timeout=20)
    await env.start()
    await world.furnish(env)
    yield world
    await world.stop()
    assert not await heavy_libraries_in_a_worker()
    await env.shutdown()
    assert len(env.errors) == world.crashes, env.errors
