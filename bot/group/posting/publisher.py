"""Finding the servers that are owed a post, and working through them a few at a time."""

import asyncio
import logging
import time
from collections import OrderedDict
from datetime import datetime, timedelta

import discord
from discord.ext import tasks

from bot.core.channels import Channels
from bot.core.services import Clock, Spoilers
from bot.core.worker import Worker
from bot.db import notices
from bot.db.database import Database
from bot.group.challenges import generating, marking
from bot.group.challenges.spoilers import keep_secret
from bot.group.challenges.store import inbox
from bot.group.posting import outbox
from bot.group.posting.delivery import Delivery
from bot.group.posting.failures import logging_failures
from bot.group.posting.meetings import MeetingPoster
from bot.group.posting.notices import NoticeSender, channel_for_a_welcome
from bot.group.privacy import store as privacy_store

log = logging.getLogger(__name__)

POLL_SECONDS = 5
_STALLED_SECONDS = 6 * POLL_SECONDS
_WORKERS = 12
_SWEEP_EVERY = timedelta(hours=1)
_COPIES_KEPT = timedelta(days=14) - _SWEEP_EVERY


class Publisher:
    """Polls for what is due, and serves each server that is owed something in a task of its own."""

    def __init__(
        self, client: discord.AutoShardedClient, database: Database, clock: Clock, spoilers: Spoilers, worker: Worker
    ) -> None:
        self._client = client
        self._database = database
        self._clock = clock
        self._spoilers = spoilers
        self._worker = worker
        channels = Channels(client)
        self._delivery = Delivery(channels, database, worker, clock)
        self._notices = NoticeSender(channels, database, clock)
        self._meetings = MeetingPoster(channels, database, clock, spoilers, worker, self._is_member)
        self._waiting: OrderedDict[int, None] = OrderedDict()  # the ids of servers, in the order of serving
        self._serving: dict[int, asyncio.Task[None]] = {}
        self._finishing: asyncio.Task[None] | None = None
        self._swept_at: datetime | None = None
        self._round_at = 0.0
        self._stopping = False
        self._has_retried_answers = False
        self._known: dict[int, discord.Guild] = {}
        self._left: set[int] = set()

    def start(self) -> None:
        if not self._poll.is_running() and not self._stopping:
            self._round_at = time.monotonic()
            self._poll.start()

    def is_making_rounds(self) -> bool:
        return self._poll.is_running() and time.monotonic() - self._round_at < _STALLED_SECONDS

    async def backlog(self, seconds: float) -> list[float]:
        """Return how many seconds ago each post or edit that this process owes fell due."""
        now = self._clock()
        owed = await self._database.with_timeout(seconds).read(outbox.owed, now)
        return [max(0, (now - post.since).total_seconds()) for post in owed if self._is_member(post.guild_id)]

    def wake(self, guild_id: int) -> None:
        """Serve this server next: a member has just done something there."""
        if not self._is_member(guild_id):
            return
        self._waiting[guild_id] = None
        self._waiting.move_to_end(guild_id, last=False)
        self._dispatch()

    def wake_meeting(self, guild_id: int, meeting_id: int) -> None:
        self._meetings.wake(guild_id, meeting_id)

    def session_began(self, shard_id: int) -> None:
        """Notice removals that came while the gateway was away.

        discord.py keeps such a server in its cache, but builds every other anew for a new session.
        """
        for guild in (guild for guild in self._client.guilds if guild.shard_id == shard_id):
            if self._known.get(guild.id) is guild:
                self._left.add(guild.id)
            else:
                self._note_presence(guild)
        self.sweep_soon()

    async def was_added(self, guild: discord.Guild) -> None:
        """Welcome a server that has just added the bot, if it is a new one and has a channel to post in."""
        is_new = guild.id not in self._known
        self._note_presence(guild)
        channel = channel_for_a_welcome(guild)
        if is_new and channel:
            with logging_failures(f"Welcoming server {guild.id}"):
                await self._database.write(notices.welcome, guild.id, channel.id, self._clock())
                self.wake(guild.id)

    def _note_presence(self, guild: discord.Guild) -> None:
        self._known[guild.id] = guild
        self._left.discard(guild.id)
        self.sweep_soon()

    def sweep_soon(self) -> None:
        self._swept_at = None

    async def stop(self, seconds: float) -> None:
        """Let the posts in hand finish. Any that do not are taken up again after the restart."""
        self._stopping = True
        self._poll.cancel()
        if self._finishing:
            self._finishing.cancel()
        await asyncio.gather(self._meetings.stop(seconds), self._finish_serving(seconds))

    async def _finish_serving(self, seconds: float) -> None:
        if self._serving:
            _finished, unfinished = await asyncio.wait(self._serving.values(), timeout=seconds)
            for task in unfinished:
                task.cancel()

    @tasks.loop(seconds=POLL_SECONDS)
    async def _poll(self) -> None:
        now = self._clock()
        with logging_failures("Looking for what is due"):
            for guild_id in await self._database.read(outbox.due_guilds, now):
                guild = self._client.get_guild(guild_id)
                is_available = guild is not None and not guild.unavailable
                if is_available and self._is_member(guild_id) and guild_id not in self._serving:
                    self._waiting.setdefault(guild_id)
            self._dispatch()
            if self._finishing is None or self._finishing.done():
                self._finishing = asyncio.create_task(self._finish_answers(now))
            self._round_at = time.monotonic()
            await self._meetings.look()
            await self._spoilers.refresh()
            if self._swept_at is None or now - self._swept_at >= _SWEEP_EVERY:
                await self._sweep(now)

    async def _sweep(self, now: datetime) -> None:
        """Erase what may no longer be kept: servers that removed the bot, and old copies of the database."""
        if erased := await self._database.with_timeout(60).write(privacy_store.sweep, self._is_member, now):
            log.info("Erased %d servers that removed the bot", erased)
            await self._database.scrub()
        await self._database.delete_copies(made_before=now - _COPIES_KEPT)
        self._swept_at = now

    async def _finish_answers(self, now: datetime) -> None:
        """Mark the answers that a process took and then could not mark, perhaps because it was stopped."""
        with logging_failures("Marking the answers that were left"):
            if not self._has_retried_answers:  # a new start may have mended what they failed on
                await self._database.write(inbox.bring_back)
                self._has_retried_answers = True
            for guild_id in filter(self._is_member, await self._database.read(inbox.servers_with_some_left, now)):
                await marking.finish(self._database, self._worker, guild_id, inbox.is_left_behind(now))
                self.wake(guild_id)

    def _is_member(self, guild_id: int) -> bool | None:
        """Say whether the bot is in a server, or return None if that server is on another process's shard."""
        shard_id = (guild_id >> 22) % (self._client.shard_count or 1)  # Discord's formula
        if shard_id not in self._client.shards:
            return None
        return self._client.get_guild(guild_id) is not None and guild_id not in self._left

    def _dispatch(self) -> None:
        """Begin to serve the servers that wait, as far as there is room."""
        while len(self._serving) < _WORKERS and not self._stopping:
            guild_id = next((waiting for waiting in self._waiting if waiting not in self._serving), None)
            if guild_id is None:
                return
            del self._waiting[guild_id]
            self._serving[guild_id] = asyncio.create_task(self._serve(guild_id))

    async def _serve(self, guild_id: int) -> None:
        queue = self._database.queued_for_server(guild_id)
        now = self._clock
        with logging_failures(f"Serving server {guild_id}"):
            while not self._stopping and (pending := await generating.write(queue, outbox.claim, guild_id, now())):
                keep_secret(self._spoilers, pending.challenge, now())
                with logging_failures(f"Challenge {pending.challenge.number} in server {guild_id}"):
                    # With no timeout: a request cancelled during a global 429 leaves discord.py's lock shut for good.
                    await self._delivery.deliver(pending)
            while not self._stopping:
                notice = await queue.write(notices.claim, guild_id, now())
                if notice is None:
                    break
                with logging_failures(f"A notice in server {guild_id}"):
                    await self._notices.deliver(notice)
        del self._serving[guild_id]
        self._dispatch()
