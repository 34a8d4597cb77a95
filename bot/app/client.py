"""The client: what is wired to what, and in which order it starts and stops."""

import asyncio
import logging

import aiohttp
import discord
from discord.ext import tasks
from discord.utils import utcnow

from bot.app import features
from bot.app.registration import register
from bot.app.settings import Settings
from bot.core.members import invite_link
from bot.core.replies import Interaction
from bot.core.router import Router
from bot.core.services import Clock, Services
from bot.core.worker import Worker
from bot.db import files
from bot.db.database import Database
from bot.group.challenges.spoilers import SpoilerGuard
from bot.group.posting.publisher import Publisher

log = logging.getLogger(__name__)

_GRACE_SECONDS = 6  # with what follows it, inside the ten that Docker allows


class HanoiBot(discord.AutoShardedClient):
    def __init__(self, settings: Settings, clock: Clock = utcnow, trace: aiohttp.TraceConfig | None = None) -> None:
        # The bot has no voice, so it needs no warning that those libraries are missing.
        discord.VoiceClient.warn_nacl = False
        discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=trace,  # type: ignore[arg-type]
            shard_count=settings.shard_count,
            shard_ids=list(settings.shard_ids) if settings.shard_ids else None,  # type: ignore[arg-type]
        )
        self.settings = settings
        self.database = Database(settings.database_url)
        spoilers = SpoilerGuard(self.database, clock)
        worker = Worker(settings.workers)
        marker = Worker(1, "marking")
        self.publisher = Publisher(self, self.database, clock, spoilers, Worker(1, "posting"))
        erasers = [feature.erase for feature in features.FEATURES if feature.erase]
        profiles = [feature.profile for feature in features.FEATURES if feature.profile]
        self.services = Services(
            self.database, clock, spoilers, self.publisher, worker, marker, erasers, profiles, settings.run_python
        )
        self.tree = Router(self, self.services, features.FEATURES)
        self._has_logged_the_invite = False

    async def setup_hook(self) -> None:
        files.keep_to_owner(self.settings.data_folder)
        await self.database.open()
        self._keep_the_file_whole.start()
        await self.services.spoilers.refresh()
        user_install = bool(self.application and self.application.user_integration_config)
        for command in features.top_level(user_install=user_install):
            self.tree.add_command(command)
        await register(self.tree, self.settings.guild_id, self.settings.data_folder)

    @tasks.loop(seconds=1)
    async def _keep_the_file_whole(self) -> None:
        """Leave nothing in SQLite's log for long, since people back up a database by copying its file."""
        await self.database.empty_log()

    async def on_connect(self) -> None:
        if self.application_id and not self._has_logged_the_invite:
            self._has_logged_the_invite = True
            log.info("Connected as %s. Invite the bot with %s", self.user, invite_link(self.application_id))

    async def on_ready(self) -> None:
        self.publisher.start()

    async def on_shard_ready(self, shard_id: int) -> None:
        self.publisher.session_began(shard_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.publisher.was_added(guild)

    async def on_guild_remove(self, _guild: discord.Guild) -> None:
        self.publisher.sweep_soon()

    async def on_interaction(self, interaction: Interaction) -> None:
        await self.tree.route(interaction)

    async def finish_work(self) -> None:
        """Let the replies and posts in hand go out, before the connection closes."""
        await asyncio.gather(self.tree.drain(_GRACE_SECONDS), self.publisher.stop(_GRACE_SECONDS))
        self.services.worker.close()
        self.services.marker.close()
        self.database.stop_queueing()
        self._keep_the_file_whole.cancel()
        await self.tree.drain(2)

    async def close(self) -> None:
        await super().close()
        await self.database.aclose()
