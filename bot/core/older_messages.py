"""Refusing the buttons of a message whose layout this version does not read.

Reading only the part that is still understood could answer about another puzzle than the one in the message.
"""

from collections.abc import Sequence

import discord

from bot.core.stash import has_a_stash_link
from bot.errors import RefusalError

_RETIRED_FIELD = "Costs: row is from, column is to"
_RETIRED_NOTE = "**Fix** brings back all"


class OlderMessageError(RefusalError):
    def __init__(self, commands: Sequence[str]) -> None:
        named = " or ".join(f"`/hanoi {command}`" for command in commands) or "its command"
        super().__init__(f"That message is from an older version of the bot. Run {named} again.")


def is_older(embeds: Sequence[discord.Embed]) -> bool:
    """Say whether a message keeps its puzzle or its options where only an older version looked for them."""
    for embed in embeds:
        description = embed.description or ""
        fields = {field.name: field.value or "" for field in embed.fields}
        if has_a_stash_link(description) or has_a_stash_link(fields.get("Puzzle", "")):
            return True
        if _RETIRED_FIELD in (*fields, embed.title) or description.startswith(_RETIRED_NOTE):
            return True
    return False
