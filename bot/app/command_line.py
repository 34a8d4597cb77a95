"""The `hanoi-bot` command: run the bot, ask for its health, or copy its database."""

import argparse
import asyncio
import contextlib
import gc
import logging
import os
import signal
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import aiohttp
import discord
from sqlalchemy import URL

from bot.app.client import HanoiBot
from bot.app.sandbox import building_the_sandbox
from bot.app.settings import ENV_FILE, Settings, ask_for_token, monitor_address, read_values, settings_from
from bot.db.copying import copy_database
from bot.db.engines import read_url, secrets_in
from bot.errors import SettingError, StartError, redacted
from solver.model.amounts import counted

log = logging.getLogger(__name__)

_BAD_TOKEN = "Discord rejected DISCORD_TOKEN; reset the token under Bot in the developer portal and set the new one."
_CLOSE_CODES = {
    4004: _BAD_TOKEN,
    4010: "Discord rejected this process's shards; check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards; raise SHARD_COUNT or leave it unset.",
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="hanoi-bot", description="Run Hanoi Bot. Settings: see .env.example.")
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("health", help="ask the bot at MONITOR_ADDRESS how it is; exits with 0 if it is well")
    copying = commands.add_parser("copy-db", help="copy every row to an empty database")
    copying.add_argument("source", metavar="SOURCE", help="a database URL, or the path of an SQLite file")
    copying.add_argument("target", metavar="TARGET", help="the same")
    args = parser.parse_args(argv)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # until the event loop takes over
    try:
        if args.command == "health":
            return asyncio.run(_health())
        if args.command == "copy-db":
            source = _database_url(args.source, "SOURCE")
            target = _database_url(args.target, "TARGET")
            rows = asyncio.run(copy_database(source, target))
            print(f"Copied {counted(rows, 'row')}.")
        else:
            settings = _settings()
            _start_logging(settings)
            if settings.seconds_between_starts:
                wait_since_last_start(settings.data_folder, settings.seconds_between_starts)
            asyncio.run(_serve(settings))
    except StartError as error:
        print(error, file=sys.stderr)
        return error.status
    except KeyboardInterrupt:
        return 130 if args.command else 0
    return 0


def _start_logging(settings: Settings) -> None:
    """Log to standard error, with the token and the database's password kept out."""

    class Redacting(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            return redacted(super().format(record), [settings.token, *secrets_in(settings.database_url)])

    handler = logging.StreamHandler()
    handler.setFormatter(Redacting("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # The libraries' debug lines hold interaction tokens and what members typed, so only our own go that low.
    logging.basicConfig(level=max(settings.log_level, logging.INFO), handlers=[handler])
    logging.getLogger("alembic").setLevel(max(settings.log_level, logging.WARNING))
    logging.getLogger("bot").setLevel(settings.log_level)


def _database_url(text: str, name: str) -> URL:
    return read_url(text if "://" in text else f"sqlite:///{text}", name)


async def _health() -> int:
    """Print what the running bot says of its health, and return the exit status."""
    if (address := monitor_address(read_values(os.environ))) is None:
        raise SettingError("Set MONITOR_ADDRESS, such as 127.0.0.1:8642, both for the bot and for this command.")
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address.host, address.host)  # those stand for every address
    if ":" in host:
        host = f"[{host}]"
    try:
        url = f"http://{host}:{address.port}/healthz"
        async with aiohttp.request("GET", url, timeout=aiohttp.ClientTimeout(5)) as response:
            print(await response.text(), end="")
            return 0 if response.status == 200 else 1
    except (aiohttp.ClientError, TimeoutError):
        raise StartError("No bot answers at MONITOR_ADDRESS.") from None


def _settings() -> Settings:
    values = read_values(os.environ)
    if "DISCORD_TOKEN" not in values and sys.stdin and sys.stdin.isatty():
        values["DISCORD_TOKEN"] = ask_for_token(ENV_FILE)
    return settings_from(values)


async def _serve(settings: Settings) -> None:
    """Run until a signal, then finish the work in hand."""
    gc.freeze()  # what the imports made is here to stay, and walking it would stall replies
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with contextlib.suppress(NotImplementedError):  # on Windows, Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    trace = aiohttp.TraceConfig() if settings.monitor_address else None
    async with HanoiBot(settings, trace=trace) as bot, contextlib.AsyncExitStack() as stack:
        if trace and settings.monitor_address:
            from bot.app.monitor import Monitor  # a bot that is not monitored is spared its memory

            address = settings.monitor_address
            await stack.enter_async_context(Monitor(bot, trace).serving(address.host, address.port))
        if settings.run_python:
            await stack.enter_async_context(building_the_sandbox())
        running = asyncio.create_task(_connect(bot, settings.token))
        running.add_done_callback(lambda _: stop.set())
        try:
            await stop.wait()
        finally:
            await bot.finish_work()
            running.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await running


async def _connect(bot: HanoiBot, token: str) -> None:
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise SettingError(_BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        raise SettingError(_CLOSE_CODES.get(error.code, f"Discord closed the connection ({error.code}).")) from None
    except discord.HTTPException as error:
        raise StartError(f"Discord refused a request at start-up, with status {error.status}.") from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound):
        raise StartError("Discord cannot be reached; check this machine's connection.") from None


def wait_since_last_start(data_folder: Path, seconds: int) -> None:
    """Space out the starts of a supervisor that restarts too fast. Discord allows 1,000 logins a day."""
    stamp = data_folder / "last-start"
    try:
        last_start = stamp.stat().st_mtime if stamp.exists() else 0
        left = min(seconds, last_start + seconds - time.time())
        if left > 0:
            log.info("Waiting %.0f seconds, because the last start was less than %d seconds ago", left, seconds)
            time.sleep(left)
        data_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        stamp.touch()
    except OSError as error:
        raise SettingError(f"SECONDS_BETWEEN_STARTS needs to write {stamp}: {error.strerror}.") from None
