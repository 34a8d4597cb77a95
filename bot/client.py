"""The client: what is wired to what, and in which order it starts and stops."""

import logging

import discord

from bot import commands
from bot.config import Settings
from bot.registration import invite_link, register
from bot.routing import Router
from bot.workshop import Workshop

log = logging.getLogger(__name__)

_GRACE_SECONDS = 6  # with what follows it, inside the ten that Docker allows


class HanoiBot(discord.AutoShardedClient):
    def __init__(self, settings: Settings) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count,
            shard_ids=list(settings.shard_ids) if settings.shard_ids else None,  # type: ignore[arg-type]
        )
        self.settings = settings
        self.tree = Router(self, commands.ROUTES)
        self.workshop = Workshop()
        self._invited = False

    async def setup_hook(self) -> None:
        user_install = bool(self.application and self.application.user_integration_config)
        for group in commands.groups(user_install=user_install):
            self.tree.add_command(group)
        await register(self.tree, self.settings.guild_id, self.settings.data_folder)

    async def on_connect(self) -> None:
        if self.application_id and not self._invited:
            self._invited = True
            log.info("Connected as %s. Invite the bot with %s", self.user, invite_link(self.application_id))

    async def on_interaction(self, interaction: discord.Interaction["HanoiBot"]) -> None:
        await self.tree.route(interaction)

    async def finish_work(self) -> None:
        """Let the replies in hand go out before the connection closes."""
        await self.tree.drain(_GRACE_SECONDS)
        self.workshop.close()
        await self.tree.drain(2)
