"""Posting in a channel: within the rate limit, and at most once."""

import asyncio
import time
from collections.abc import Callable
from datetime import datetime, timedelta

import discord

from bot.core import replies
from bot.core.cards import Card
from bot.core.members import NEEDED_TO_POST, bot_not_in_guild_error
from bot.errors import RefusalError

REQUESTS_A_SECOND = 35  # of Discord's 50, for all processes together; replies to interactions do not count
_HISTORY_PAGES = 20
_CLOCK_SKEW = timedelta(days=1)  # by which the host's clock may be ahead of Discord's, as with a wrong time zone


def missing_permissions(permissions: discord.Permissions, *, in_thread: bool = False, in_voice: bool = False) -> str:
    """Return the permissions that posting needs and the bot does not have, by their names in Discord."""
    needed = [f"{name}_in_threads" if in_thread and name == "send_messages" else name for name in NEEDED_TO_POST]
    if in_voice:  # without it, the history of a voice channel's chat comes back empty
        needed.append("connect")
    missing = (name.replace("_", " ").title() for name in needed if not getattr(permissions, name))
    return ", ".join(missing).replace(" In ", " in ")


def why_cannot_post(interaction: replies.Interaction) -> str:
    """Return why the bot could not post unasked where an interaction came from, or nothing."""
    channel = interaction.channel
    in_voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    in_thread = isinstance(channel, discord.Thread)
    if missing := missing_permissions(interaction.app_permissions, in_thread=in_thread, in_voice=in_voice):
        return f"I lack {missing}"
    if isinstance(channel, discord.Thread) and channel.is_private() and not interaction.app_permissions.manage_threads:
        known = channel.guild.get_thread(channel.id)  # Discord tells a bot only of the private threads that it is in
        return "" if known else "I am not in this private thread (mention me here to add me)"
    return ""


def require_can_post(interaction: replies.Interaction) -> None:
    if refusal := bot_not_in_guild_error(interaction):
        raise refusal
    if reason := why_cannot_post(interaction):
        advice = "Ask a moderator to change that, or try another channel."
        raise RefusalError(f"I could not post the results here, because {reason}. {advice}")


class Channels:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._next_slot = 0.0

    def permissions(self, channel_id: int) -> discord.Permissions:
        """These come from the cache. For a channel that it lacks, such as an archived thread, Discord decides."""
        channel = self._client.get_channel(channel_id)
        if isinstance(channel, discord.abc.GuildChannel):
            return channel.permissions_for(channel.guild.me)
        return discord.Permissions.all()

    def has_threads(self, channel_id: int) -> bool:
        """Say whether a channel is of a kind in which a message can have a thread."""
        return isinstance(self._client.get_channel(channel_id), discord.TextChannel)

    async def send(
        self, channel_id: int, card: Card, nonce: str, role_id: int | None = None, *, reply_to: int | None = None
    ) -> int:
        """Post a card. Discord answers a repeated nonce with the first message, for a few minutes."""
        options = card.mentions(role_id)
        if reply_to:
            options["reference"] = discord.MessageReference(
                message_id=reply_to, channel_id=channel_id, fail_if_not_exists=False
            )

        async def call(parts: replies.Parts, files: list[discord.File]) -> discord.Message:
            await self._turn()
            return await self._channel(channel_id).send(**parts, **options, files=files, nonce=nonce)

        return (await replies.deliver(card, call, may_attach=self.permissions(channel_id).attach_files)).id

    async def tell(self, user_id: int, card: Card, nonce: str) -> None:
        """Send a member a direct message."""
        await self._turn()
        channel = await self._client.create_dm(discord.Object(user_id))
        await self.send(channel.id, card, nonce)

    async def start_thread(self, channel_id: int, message_id: int, name: str) -> None:
        channel = self._client.get_channel(channel_id)
        if isinstance(channel, discord.TextChannel):
            await self._turn()
            await channel.get_partial_message(message_id).create_thread(name=name)

    async def edit(self, channel_id: int, message_id: int, card: Card) -> None:
        async def call(parts: replies.Parts, files: list[discord.File]) -> None:
            await self._turn()
            await self._channel(channel_id).get_partial_message(message_id).edit(**parts, attachments=files)

        await replies.deliver(card, call, may_attach=self.permissions(channel_id).attach_files)

    async def remove_buttons(self, channel_id: int, message_id: int) -> None:
        await self._turn()
        await self._channel(channel_id).get_partial_message(message_id).edit(view=None)

    async def find(self, channel_id: int, since: datetime, wanted: Callable[[discord.Message], bool]) -> int | None:
        """Look back for a message of ours, as far as `since`."""
        before: discord.Message | None = None
        for _ in range(_HISTORY_PAGES):
            await self._turn()
            page = [message async for message in self._channel(channel_id).history(limit=100, before=before)]
            for message in page:
                if message.author == self._client.user and wanted(message):
                    return message.id
            if len(page) < 100 or page[-1].created_at < since - _CLOCK_SKEW:
                break
            before = page[-1]
        return None

    def _channel(self, channel_id: int) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel_id)

    async def _turn(self) -> None:
        """Wait for the next free slot in this process's share of the rate."""
        shards = self._client.shard_count or 1
        share = len(self._client.shard_ids or range(shards)) / shards
        wait = max(0.0, self._next_slot - (now := time.monotonic()))
        self._next_slot = now + wait + 1 / (REQUESTS_A_SECOND * share)
        await asyncio.sleep(wait)
