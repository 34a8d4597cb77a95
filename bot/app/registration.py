"""Telling Discord about the commands, only when they have changed."""

import contextlib
import logging
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from bot.core.members import invite_link
from bot.errors import SettingError

log = logging.getLogger(__name__)

_COMPARED = (
    "name",
    "description",
    "type",
    "required",
    "value",
    "autocomplete",
    "channel_types",
    "min_value",
    "max_value",
    "min_length",
    "max_length",
    "default_member_permissions",
)
_GLOBAL_ONLY = ("contexts", "integration_types")


async def register(tree: app_commands.CommandTree[Any], guild_id: int | None, data_folder: Path) -> None:
    """Register in one server or globally, and clear the other place so that nobody sees doubles."""
    client = tree.client
    # Discord cannot list the servers that hold commands, so the last one is noted in a file.
    note = data_folder / f"registered-{client.application_id}"
    last = _last_server(note)
    try:
        await _put(client, guild_id, [command.to_dict(tree) for command in tree.get_commands()])
    except (discord.Forbidden, discord.NotFound):
        if guild_id is None:
            raise
        link = invite_link(client.application_id)
        raise SettingError(f"The bot is not in the server that DISCORD_GUILD_ID names; invite it with {link}") from None
    if guild_id is not None:
        await _put(client, None, [])
    if last != guild_id:
        if last is not None:
            with contextlib.suppress(discord.Forbidden, discord.NotFound):  # the bot has left, and its commands too
                await _put(client, last, [])
        _note_server(note, guild_id)


async def _put(client: Any, guild_id: int | None, wanted: list[dict[str, Any]]) -> None:
    """Set the commands of one server, or the global ones, unless Discord has just these already.

    It compares raw JSON, because `CommandTree.fetch_commands` misreads contexts and drops default permissions.
    """
    http = client.http
    app = client.application_id
    keys = _COMPARED if guild_id else (*_COMPARED, *_GLOBAL_ONLY)
    current = await (http.get_guild_commands(app, guild_id) if guild_id else http.get_global_commands(app))
    current_forms = {command["name"]: comparable_form(command, keys) for command in current}
    wanted_forms = {command["name"]: comparable_form(command, keys) for command in wanted}
    if current_forms == wanted_forms:
        return
    if guild_id:
        await http.bulk_upsert_guild_commands(app, guild_id, wanted)
    else:
        await http.bulk_upsert_global_commands(app, wanted)
    log.info("Registered %d commands %s", len(wanted), f"in server {guild_id}" if guild_id else "globally")


def comparable_form(node: dict[str, Any], keys: tuple[str, ...] = _COMPARED) -> dict[str, Any]:
    """Return a command without what Discord adds to it, leaves out as a default, or returns as a string."""
    given = {key: node[key] for key in keys if not _is_default(node.get(key))}
    own = {key: str(sorted(value) if isinstance(value, list) else value) for key, value in given.items()}
    return own | {key: [comparable_form(child) for child in node.get(key) or ()] for key in ("options", "choices")}


def _is_default(value: object) -> bool:
    """Say whether Discord would leave this value out. It keeps a bound of 0, though that is equal to False."""
    return value is None or value is False or value in ("", [])


def _last_server(note: Path) -> int | None:
    try:
        return int(note.read_text())
    except (OSError, ValueError):
        return None


def _note_server(note: Path, guild_id: int | None) -> None:
    try:
        note.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        note.write_text(str(guild_id or ""))
    except OSError as error:
        log.warning("Cannot note where the commands are registered in %s: %s", note, error.strerror)
