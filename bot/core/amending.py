"""Changing a message from a modal, even when the first try had a mistake and went by way of Fix.

Fix is on the error message, and an interaction can change only its own. So the interaction that failed is kept,
for as long as Discord honours it, and makes the change. After that the error message becomes the answer.
"""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass

import discord
from cachetools import LRUCache

from bot.core import replies
from bot.core.cards import Card, notice
from bot.core.replies import Interaction


@dataclass(frozen=True, slots=True)
class Amendment:
    """`earlier` is the failed try at the message, if this one came from its Fix."""

    interaction: Interaction
    message_id: int
    earlier: Interaction | None

    async def show(self, card: Card) -> None:
        if self.earlier and replies.seconds_left(self.earlier) > 0 and not replies.is_kept_private(self.interaction):
            with contextlib.suppress(discord.HTTPException):  # the message may have been deleted
                await replies.update(self.earlier, card)
                card = notice("The message that you were editing now has the new answer.", "Fixed")
        await replies.update_or_copy(self.interaction, card)


class Amendments:
    def __init__(self) -> None:
        self._failed: LRUCache[tuple[int, int], Interaction] = LRUCache(256)

    @contextlib.asynccontextmanager
    async def of(self, interaction: Interaction, first: int | None) -> AsyncIterator[Amendment]:
        """`first` is the id of the message to change, or None if the modal came straight from it."""
        key = interaction.user.id, first or replies.source(interaction).id
        try:
            yield Amendment(interaction, key[1], self._failed.get(key) if first else None)
        except Exception:
            if first is None and replies.owns_message(interaction):
                if not interaction.response.is_done():
                    await interaction.response.defer()
                self._failed[key] = interaction
            raise
        self._failed.pop(key, None)  # the message has moved on, and an older Fix must not undo that
