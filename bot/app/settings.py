"""Settings, from the environment and then from `.env` in the working folder. A first run asks for the token."""

import getpass
import io
import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import dotenv
import platformdirs
from dotenv import dotenv_values
from sqlalchemy import URL

from bot.db.engines import read_url, sqlite_in
from bot.errors import SettingError
from solver.notation.encoding import decode, encoding_of
from solver.process_limits import usable_cores

ENV_FILE = Path(".env")
_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_DEFAULT_WORKERS = max(1, min(4, usable_cores() - 1))  # one core is left for the event loop
_PADDING = " \t\r\n\u00a0\u200b\ufeff\"'“”‘’"
_STEPS = """\
Hanoi Bot needs a Discord bot token. Getting one takes a minute:

  1. Open https://discord.com/developers/applications and press New Application.
  2. Under Installation, tick User Install and Guild Install, and add bot to the latter's scopes.
  3. Under Bot, press Reset Token and copy it. No privileged intent is needed.
"""


class Address(NamedTuple):
    host: str
    port: int


@dataclass(frozen=True, slots=True)
class Settings:
    token: str = field(repr=False)
    data_folder: Path
    database_url: URL
    guild_id: int | None = None
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    log_level: int = logging.INFO
    monitor_address: Address | None = None
    workers: int = _DEFAULT_WORKERS
    seconds_between_starts: int | None = None
    run_python: bool = True


def read_values(environ: Mapping[str, str], env_file: Path = ENV_FILE) -> dict[str, str]:
    """Return every setting that has a value, without the quotes and spaces that editors leave around it."""
    try:
        text = decode(env_file.read_bytes()) if env_file.is_file() else ""
    except OSError as error:
        raise SettingError(f"{env_file} cannot be read: {error.strerror}.") from None
    text = re.sub(r'"[^"\n]*"', lambda quoted: quoted[0].replace("\\", "\\\\"), text)  # "C:\new" has no line break
    saved = dotenv_values(stream=io.StringIO(text, newline=None), interpolate=False)
    pairs = [(name, (value or "").strip(_PADDING)) for name, value in (*saved.items(), *environ.items())]
    return {name: value for name, value in pairs if value}


def settings_from(values: Mapping[str, str]) -> Settings:
    shard_count = _number(values, "SHARD_COUNT", "a whole number, such as 4")
    level = values.get("LOG_LEVEL", "INFO").upper()
    if level not in _LEVELS:
        raise SettingError(f"LOG_LEVEL must be one of {', '.join(_LEVELS)}.")
    run_python = values.get("RUN_PYTHON", "on").lower()
    if run_python not in ("on", "off"):
        raise SettingError("RUN_PYTHON must be on or off.")
    data_folder = platformdirs.user_data_path("hanoi-bot", appauthor=False)
    return Settings(
        token=clean_token(values.get("DISCORD_TOKEN", "")),
        data_folder=data_folder,
        guild_id=_number(values, "DISCORD_GUILD_ID", "a server's id, all digits (right-click it, Copy Server ID)"),
        database_url=read_url(values["DATABASE_URL"]) if "DATABASE_URL" in values else sqlite_in(data_folder),
        shard_count=shard_count,
        shard_ids=_shard_ids(values.get("SHARD_IDS"), shard_count),
        log_level=logging.getLevelNamesMapping()[level],
        monitor_address=monitor_address(values),
        workers=_workers(values),
        seconds_between_starts=_number(values, "SECONDS_BETWEEN_STARTS", "a whole number, such as 120"),
        run_python=run_python == "on",
    )


def clean_token(text: str) -> str:
    token = text.strip(_PADDING).removeprefix("Bot ").strip()
    if not token:
        raise SettingError("Set DISCORD_TOKEN to your bot's token, in the environment or in this folder's .env file.")
    if not re.fullmatch(r"[\w.=+/-]+", token, re.ASCII):
        raise SettingError("DISCORD_TOKEN has characters that no token has; copy it again from the developer portal.")
    return token


def monitor_address(values: Mapping[str, str]) -> Address | None:
    """Read MONITOR_ADDRESS as a host and a port. With no host it is this machine alone.

    >>> for text in ("8642", "http://0.0.0.0:80/", "[::1]:8642"):
    ...     monitor_address({"MONITOR_ADDRESS": text})
    Address(host='127.0.0.1', port=8642)
    Address(host='0.0.0.0', port=80)
    Address(host='::1', port=8642)
    """
    if "MONITOR_ADDRESS" not in values:
        return None
    host_and_port = r"(?:http://)?(?:(?P<host>\[[0-9a-fA-F:.]+\]|[\w.-]*):)?(?P<port>[0-9]{1,5})/?"
    found = re.fullmatch(host_and_port, values["MONITOR_ADDRESS"], re.ASCII)
    if not found or not 1 <= int(found["port"]) <= 65535:
        raise SettingError("MONITOR_ADDRESS must be a host and a port, such as 127.0.0.1:8642.")
    host = found["host"] or "127.0.0.1"
    return Address(host.strip("[]"), int(found["port"]))


def _number(values: Mapping[str, str], name: str, wanted: str) -> int | None:
    if name not in values:
        return None
    if not re.fullmatch("[1-9][0-9]{0,18}", values[name]):
        raise SettingError(f"{name} must be {wanted}.")
    return int(values[name])


def _workers(values: Mapping[str, str]) -> int:
    wanted = "a whole number from 1 to 64, such as 2"
    count = _number(values, "WORKERS", wanted) or _DEFAULT_WORKERS
    if count > 64:
        raise SettingError(f"WORKERS must be {wanted}.")
    return count


def _shard_ids(text: str | None, count: int | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    if count is None:
        raise SettingError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes together.")
    words = re.findall(r"[^\s,\[\]]+", text)
    if not words or not all(re.fullmatch("[0-9]{1,9}", word) and int(word) < count for word in words):
        raise SettingError(f"SHARD_IDS must be numbers from 0 to {count - 1}, with commas between them.")
    return tuple(sorted(set(map(int, words))))


def ask_for_token(env_file: Path) -> str:
    print(_STEPS)
    while True:
        try:
            token = clean_token(getpass.getpass("Paste the token (it will not show): "))
        except EOFError:
            raise SettingError("No token was given; set DISCORD_TOKEN, or start again.") from None
        except SettingError:
            print("That does not look like a token. Try again, or press Ctrl-C to stop.")
        else:
            save_token(env_file, token)
            print(f"Saved in {env_file.resolve()}, which only you can read.")
            return token


def save_token(env_file: Path, token: str) -> None:
    """Write the token, keeping the other settings. The file is private before the token is in it."""
    try:
        env_file.touch(mode=0o600)
        env_file.chmod(0o600)
        encoding = encoding_of(env_file.read_bytes())
        dotenv.set_key(env_file, "DISCORD_TOKEN", token, quote_mode="never", encoding=encoding, follow_symlinks=True)
    except OSError as error:
        raise SettingError(f"{env_file} cannot be written ({error.strerror}); set DISCORD_TOKEN.") from None
