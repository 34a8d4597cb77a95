"""While a puzzle is being generated, the bot and its database go on working."""

import asyncio
from datetime import time

import pytest

from bot.db import guilds
from bot.group.challenges import generating
from bot.group.challenges.rules import Terms
from bot.group.challenges.store import challenges
from bot.group.schedule import store
from bot.group.schedule.rules import Change
from bot.tasks.kinds import KINDS
from bot.tasks.members import Member
from bot.tasks.task import Difficulty, Kind
from tests.support.databases import on_each_backend

pytestmark = on_each_backend


async def challenge(world):
    return await world.challenge(kind="total", difficulty="easy")


async def duel(world):
    return await world.slash("hanoi duel", opponent=world.other, kind="total", difficulty="easy")


async def practice(world):
    return await world.slash("hanoi practice", kind="total")


async def suggestion(world):
    card = await world.press(await world.slash("hanoi-admin plan", world.host), "Add a generated", world.host)
    for label in ("Change level", "Change level", "Change kind", "Change kind"):
        await world.press(card, label, world.host)


async def schedule(world, at="7:00"):
    options = {"channel": world.channel, "time": at, "kind": "total", "difficulty": "easy"}
    await world.slash("hanoi-admin daily", world.host, **options)


async def scheduled_day(world):
    await schedule(world, "9:00")
    await world.wait(hours=2)


@pytest.mark.parametrize("action", [challenge, duel, practice, suggestion, schedule, scheduled_day])
async def test_the_server_can_be_written_to_while_its_puzzle_is_generated(world, monkeypatch, action):
    """A generator that held the event loop or the lock would wait in vain for the write."""
    loop, writes = asyncio.get_running_loop(), []

    def after_a_write(make):
        def wrapped(*arguments):
            write = world.bot.database.write(guilds.lock, world.guild.id)
            writes.append(asyncio.run_coroutine_threadsafe(write, loop).result(timeout=5))
            return make(*arguments)

        return wrapped

    kind = type(KINDS[Kind.total])
    monkeypatch.setattr(kind, "generate", after_a_write(kind.generate))
    monkeypatch.setattr(kind, "practise", after_a_write(kind.practise))
    await action(world)
    assert writes


async def test_writes_that_generate_the_same_puzzle_at_once_each_get_their_own(world, monkeypatch):
    monkeypatch.setattr(generating, "new_seed", lambda: 7)
    database, host = world.bot.database, Member(5, 6, "host", manager=True)
    terms = Terms(Difficulty.easy)
    change = Change(5, time(7), kind=Kind.shortest, difficulty=Difficulty.easy)
    await asyncio.gather(
        generating.write(database, store.save, host, change, world.now),
        *(generating.write(database, challenges.create, host, 5, Kind.shortest, terms, world.now) for _ in range(5)),
    )
    running = await database.read(challenges.running, host.guild_id, world.now)
    assert len({opened.task.puzzle for opened in running}) == 6
