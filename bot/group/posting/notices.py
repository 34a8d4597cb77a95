"""Sending a welcome or a reminder that has been claimed."""

from collections.abc import Callable
from functools import partial

import discord

from bot.core.cards import Card
from bot.core.channels import Channels, missing_permissions
from bot.core.services import Clock
from bot.db import notices
from bot.db.database import Database
from bot.db.notices import WELCOME, Notice
from bot.group.challenges import cards
from bot.group.posting import outbox
from bot.group.posting.failures import is_permanent
from bot.group.welcome import cards as welcome_cards


def channel_for_a_welcome(guild: discord.Guild) -> discord.TextChannel | None:
    """Choose the server's own channel for greetings, or else the first in which everyone can read and answer."""
    for channel in filter(None, [guild.system_channel, *guild.text_channels]):
        is_for_everyone = channel.permissions_for(guild.default_role).send_messages
        if (channel == guild.system_channel or is_for_everyone) and not missing_permissions(
            channel.permissions_for(guild.me)
        ):
            return channel
    return None


class NoticeSender:
    def __init__(self, channels: Channels, database: Database, clock: Clock) -> None:
        self._channels = channels
        self._database = database
        self._clock = clock

    async def deliver(self, notice: Notice) -> None:
        """Send a notice. A passing failure is raised, and it falls due again; after a lasting one it is dropped."""
        try:
            if notice.subject == WELCOME:
                await self._send_once(notice, welcome_cards.welcome(), welcome_cards.is_welcome)
            else:
                await self._remind(notice)
        except discord.HTTPException as error:
            if not is_permanent(error):
                raise
        await self._database.write(notices.done, notice)

    async def _remind(self, notice: Notice) -> None:
        found = await self._database.read(outbox.reminder, notice.guild_id, notice.subject, self._clock())
        if found:
            card = cards.reminder(found.challenge, found.solved)
            is_reminder = partial(cards.is_reminder, challenge=found.challenge)
            await self._send_once(notice, card, is_reminder, found.role_id, found.challenge.message_id)

    async def _send_once(
        self,
        notice: Notice,
        card: Card,
        is_it: Callable[[discord.Message], bool],
        role_id: int | None = None,
        reply_to: int | None = None,
    ) -> None:
        if notice.is_retry and await self._channels.find(notice.channel_id, notice.since, is_it):
            return
        nonce = f"hi{notice.guild_id}" if notice.subject == WELCOME else f"soon{notice.subject}"
        await self._channels.send(notice.channel_id, card, nonce, role_id, reply_to=reply_to)
