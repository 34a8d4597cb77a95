"""The JSON that Discord would send about users, servers and messages."""

import itertools
import time
from datetime import UTC, datetime

EPHEMERAL, LOADING = 1 << 6, 1 << 7
MANAGE_SERVER = 1 << 5
PERMISSIONS = 52224 | 1 << 16 | 1 << 31 | 1 << 35 | 1 << 38  # those of the invite, and using commands
_serial = itertools.count()


def fixed_id(number):
    """An id as long as a real one, the same in every run."""
    return (300_000_000_000 + number) << 22


def snowflake():
    return str(int(time.time() * 1000 - 1420070400000) << 22 | next(_serial) % 2**22)


def user(user_id, name):
    return {"id": str(user_id), "username": f"u{user_id}", "global_name": name, "discriminator": "0", "avatar": None}


APP_ID = fixed_id(1000)
BOT = user(APP_ID, "Hanoi") | {"bot": True}


def application():
    flags = {"bot_public": True, "bot_require_code_grant": False, "flags": 0, "verify_key": "", "icon": None}
    installs = {"integration_types_config": {"0": {}, "1": {}}}
    return {"id": str(APP_ID), "name": "Hanoi", "description": "", "owner": user(1, "Owner"), **flags, **installs}


def member(person, permissions=PERMISSIONS):
    joined = "2026-01-01T00:00:00+00:00"
    return {"user": person, "roles": [], "flags": 0, "joined_at": joined, "permissions": str(permissions)}


def channel(guild_id):
    """A server's one text channel; its id is the server's plus one."""
    ids = {"id": str(guild_id + 1), "guild_id": str(guild_id), "permissions": str(PERMISSIONS)}
    return ids | {"type": 0, "name": "study", "position": 0, "permission_overwrites": []}


def guild(guild_id):
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(PERMISSIONS), "colors": {}}
    content = {"roles": [everyone], "channels": [channel(guild_id)], "members": [member(BOT)]}
    return content | {"id": str(guild_id), "name": "Study", "owner_id": "1", "member_count": 1, "unavailable": False}


def message(channel_id, interaction=None, flags=0):
    blank = {"id": snowflake(), "channel_id": channel_id, "author": BOT, "type": 0, "flags": flags, "content": ""}
    blank |= {"timestamp": datetime.now(UTC).isoformat(), "edited_timestamp": None}
    blank |= {key: [] for key in ("embeds", "components", "attachments", "mentions", "mention_roles")}
    blank |= {"tts": False, "pinned": False, "mention_everyone": False}
    if interaction:
        copied = {key: interaction[key] for key in ("id", "type", "authorizing_integration_owners")}
        blank["interaction_metadata"] = copied | {"user": interaction["member"]["user"]}
    return blank


def interaction(kind, data, who, guild_id, source=None):
    token = snowflake()
    permissions = PERMISSIONS | MANAGE_SERVER * who.admin
    return {
        **{"id": token, "token": token, "application_id": str(APP_ID), "type": kind, "data": data, "version": 1},
        **{"locale": "en-US", "entitlements": [], "attachment_size_limit": 10 << 20, "context": 0},
        **{"guild_id": str(guild_id), "member": member(user(fixed_id(5000 + who.number), who.name), permissions)},
        **{"channel": channel(guild_id), "channel_id": str(guild_id + 1), "app_permissions": str(PERMISSIONS)},
        "authorizing_integration_owners": {"0": str(guild_id)},
        **({"message": source} if source else {}),
    }


def thread(message_id, channel_id, name):
    metadata = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
    counts = {"message_count": 0, "member_count": 1}
    names = {"id": message_id, "parent_id": channel_id, "owner_id": fixed_id(1), "name": name}
    return {"type": 11, "thread_metadata": metadata, **names, **counts}
