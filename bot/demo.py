"""`python -m bot.demo`: the real bot in simcord's browser preview, with no Discord account."""

import argparse
import asyncio
import contextlib
import logging
import signal
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import discord
import simcord

from bot.client import HanoiBot
from bot.config import Settings
from bot.logs import start_logging


async def run(folder: Path, port: int | None) -> None:
    bot = HanoiBot(Settings(token="demo", data_folder=folder, shard_count=1))
    async with simcord.run(bot, settle_timeout=15) as env:
        with contextlib.suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, signal.raise_signal, signal.SIGINT)
        env.backend.advance_clock(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
        guild = env.create_guild("Study group")
        channel = guild.create_text_channel("hanoi")
        staff = guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        members = [guild.add_member(env.create_user("Organiser"), roles=[staff])]
        members += [guild.add_member(env.create_user(f"Student {number}")) for number in (1, 2, 3)]
        await env.settle()
        await members[0].slash(channel, "hanoi moves", discs=4)
        async with env.preview(channel, viewers=members, layout="channel", port=port) as preview:
            print(f"Open {preview.url}\nType /hanoi in the message box. Ctrl-C ends the demo.", flush=True)
            try:
                await preview.wait_closed()
            finally:
                await bot.finish_work()
    await bot.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, help="a port on 127.0.0.1 (default: any free one)")
    port = parser.parse_args().port
    start_logging(logging.WARNING, [])
    with tempfile.TemporaryDirectory(prefix="hanoi-demo-") as folder, contextlib.suppress(KeyboardInterrupt):
        asyncio.run(run(Path(folder), port))


if __name__ == "__main__":
    main()
