"""Try Hanoi Bot in a browser, with no Discord account."""

import argparse
import asyncio
import contextlib
import logging
import signal
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import simcord
from simcord.preview import Preview

from bot.app.client import HanoiBot
from bot.app.sandbox import building_the_sandbox
from bot.app.settings import Settings
from bot.db.engines import sqlite_in
from bot.demo.front import Front
from bot.demo.pupils import Pupils
from bot.demo.scene import furnish
from bot.demo.typed import run_typed

_TICK_SECONDS = 2


async def run(folder: Path, port: int | None) -> None:
    stop = asyncio.Event()
    if sys.platform != "win32":
        for ending in (signal.SIGTERM, signal.SIGHUP):  # either would otherwise leave the folder behind
            asyncio.get_running_loop().add_signal_handler(ending, stop.set)
    bot = HanoiBot(Settings(token="demo", data_folder=folder, database_url=sqlite_in(folder), shard_count=1))
    env = simcord.Env(bot, settle_timeout=15)
    env.backend.bot_user.name = "Hanoi Bot"
    env.backend.advance_clock(_lag(env))
    await env.start()
    try:
        scene = await furnish(env)
        channel, members = scene.channel, scene.members
        async with building_the_sandbox(), env.preview(channel, viewers=members, layout="channel") as preview:
            await preview.show(channel.history()[-1])  # the welcome, and not the bot's last message

            async def after_chat() -> None:
                if await run_typed(env, bot, scene):
                    await preview.refresh()

            mentions = {f"<@&{role.id}>": f"@{role.name}" for role in scene.roles}
            mentions[f"<#{channel.id}>"] = f"#{channel.name}"
            async with Front(preview.url, port, after_chat, mentions) as front:
                print(f"Open {front.url}\nType /hanoi moves 4 in the message box. Ctrl-C ends the demo.", flush=True)
                await _keep_time(env, preview, front.turn, stop, Pupils(bot, channel, members[1:]))
    finally:
        await bot.finish_work()
        await bot.database.aclose()
        await env.shutdown()


async def _keep_time(
    env: simcord.Env, preview: Preview, turn: asyncio.Lock, stop: asyncio.Event, pupils: Pupils
) -> None:
    """Move simcord's clock, which otherwise stands still, and let the pupils take part in any meeting."""
    ends = [asyncio.create_task(preview.wait_closed()), asyncio.create_task(stop.wait())]
    while not (await asyncio.wait(ends, timeout=_TICK_SECONDS, return_when=asyncio.FIRST_COMPLETED))[0]:
        async with turn:
            requests = len(env.http_requests)
            await env.advance_time(_lag(env))
            await pupils.take_part()
            if len(env.http_requests) > requests:
                await preview.refresh()


def _lag(env: simcord.Env) -> float:
    return max(0, (datetime.now(UTC) - env.now()).total_seconds())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bot.demo", description=__doc__)
    parser.add_argument("--port", type=int, help="a port on 127.0.0.1 (default: any free one)")
    port = parser.parse_args().port
    logging.basicConfig(level=logging.WARNING)
    with tempfile.TemporaryDirectory(prefix="hanoi-demo-") as folder, contextlib.suppress(KeyboardInterrupt):
        asyncio.run(run(Path(folder), port))


if __name__ == "__main__":
    main()
