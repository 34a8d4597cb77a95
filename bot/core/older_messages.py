"""Refusing the buttons of a message whose layout this version does not read.

Reading only the part that is still understood could answer about another puzzle than the one in the message.
A button that reads nothing from its message, such as Answer under an open challenge, goes on working.
"""

from collections.abc import Sequence

import discord

from bot.core.stash import has_a_stash_link
from bot.errors import RefusalError

_RETIRED_FIELD = "Costs: row is from, column is to"
_RETIRED_NOTE = "**Fix** brings back all"


class OlderMessageError(RefusalError):
    """Raised without `commands` where a message is read. The router knows them, and adds them."""

    def __init__(self, commands: Sequence[str] = ()) -> None:
        named = " or ".join(f"`/hanoi {command}`" for command in commands) or "its command"
        super().__init__(f"That message is from an older version of the bot. Run {named} again.")


def refuse_if_older(embeds: Sequence[discord.Embed]) -> None:
    """Refuse a message that keeps its puzzle or its options where only an older version looked for them."""
    for embed in embeds:
        description = embed.description or ""
        fields = {field.name: field.value or "" for field in embed.fields}
        if has_a_stash_link(description) or has_a_stash_link(fields.get("Puzzle", "")):
            raise OlderMessageError
        if _RETIRED_FIELD in (*fields, embed.title) or description.startswith(_RETIRED_NOTE):
            raise OlderMessageError
