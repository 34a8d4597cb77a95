"""Keeping each meeting's channel up to date.

A meeting cannot wait for the publisher's round, nor behind its own server's crowd of answers. So it is served in a task
of its own, and looked at every second while any meeting is about to be due.
"""

import asyncio
import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial

import discord
from discord.ext import tasks

from bot.core.cards import Card
from bot.core.channels import Channels
from bot.core.services import Clock, Spoilers
from bot.core.worker import Worker
from bot.db.database import Database
from bot.group.challenges.spoilers import keep_secret
from bot.group.meetings import cards, rules
from bot.group.meetings.lesson import lesson_of
from bot.group.meetings.rules import Stage
from bot.group.meetings.store import outbox
from bot.group.meetings.store.outbox import HEARTBEAT, Claim, Job
from bot.group.posting.failures import UNKNOWN_MESSAGE, is_permanent, logging_failures
from solver.engine.methods import best_route, is_quick, remember

log = logging.getLogger(__name__)

_SOON = timedelta(seconds=5)


class MeetingPoster:
    def __init__(
        self,
        channels: Channels,
        database: Database,
        clock: Clock,
        spoilers: Spoilers,
        worker: Worker,
        is_ours: Callable[[int], bool | None],
    ) -> None:
        """`is_ours` says whether this process serves a server."""
        self._channels = channels
        self._database = database
        self._clock = clock
        self._spoilers = spoilers
        self._worker = worker
        self._is_ours = is_ours
        self._serving: dict[int, asyncio.Task[None]] = {}
        self._stopping = False

    async def look(self) -> bool:
        """Serve the meetings that are due, and say whether any is about to be."""
        now = self._clock()
        soon = [due for due in await self._database.read(outbox.due_by, now + _SOON) if self._is_ours(due.guild_id)]
        for due in soon:
            if due.due_at <= now:
                self._begin_serving(due.guild_id, due.meeting_id)
        if soon:
            self._keep_looking()
        return bool(soon)

    def wake(self, guild_id: int, meeting_id: int) -> None:
        if self._is_ours(guild_id):
            self._begin_serving(guild_id, meeting_id)
            self._keep_looking()

    async def stop(self, seconds: float) -> None:
        """Let the posts in hand finish. Any that do not are taken up again after the restart."""
        self._stopping = True
        self._heartbeat.cancel()
        if self._serving:
            _finished, unfinished = await asyncio.wait(self._serving.values(), timeout=seconds)
            for task in unfinished:
                task.cancel()

    def _keep_looking(self) -> None:
        if not self._heartbeat.is_running() and not self._stopping:
            self._heartbeat.start()

    @tasks.loop(seconds=HEARTBEAT.total_seconds())
    async def _heartbeat(self) -> None:
        with logging_failures("Looking at the meetings"):
            if not await self.look() and not self._serving:
                self._heartbeat.stop()

    def _begin_serving(self, guild_id: int, meeting_id: int) -> None:
        if meeting_id not in self._serving and not self._stopping:
            self._serving[meeting_id] = asyncio.create_task(self._serve(guild_id, meeting_id))

    async def _serve(self, guild_id: int, meeting_id: int) -> None:
        with logging_failures(f"A meeting in server {guild_id}"):
            while not self._stopping:
                claim = await self._database.write(outbox.claim, guild_id, meeting_id, self._clock())
                if claim is None:
                    break
                await (self._post(claim) if claim.job is Job.POST else self._edit(claim))
        del self._serving[meeting_id]

    async def _post(self, claim: Claim) -> None:
        meeting = claim.meeting
        if claim.live:
            keep_secret(self._spoilers, claim.live.round, self._clock())
        message_id = None
        try:
            if claim.is_retry:
                is_post = partial(cards.is_post, meeting=meeting)
                message_id = await self._channels.find(meeting.channel_id, meeting.started_at, is_post)
            if message_id is None:
                message_id = await self._channels.send(meeting.channel_id, await self._card(claim), claim.nonce)
        except discord.HTTPException as error:
            if not is_permanent(error):
                raise
            if error.code != UNKNOWN_MESSAGE:  # which means that an earlier try was posted, and then deleted
                log.warning("Ended a meeting in server %d, as Discord refused its post: %s", meeting.guild_id, error)
                await self._database.write(outbox.give_up, meeting, self._clock())
                return
        counted = "" if claim.is_retry else claim.counted  # a message that was found may show an older count
        await self._database.write(outbox.posted, meeting, message_id, counted, self._clock())

    async def _edit(self, claim: Claim) -> None:
        channel_id = claim.meeting.channel_id
        if claim.message_id is None:
            await self._database.write(outbox.message_was_deleted, claim.meeting, self._clock())
            return
        try:
            if claim.job is Job.RETIRE and claim.live is None:
                await self._channels.remove_buttons(channel_id, claim.message_id)
            else:
                await self._channels.edit(channel_id, claim.message_id, await self._card(claim))
        except discord.HTTPException as error:
            if not is_permanent(error):
                raise
            if error.code == UNKNOWN_MESSAGE and claim.job is Job.REDRAW:
                await self._database.write(outbox.message_was_deleted, claim.meeting, self._clock())
                return
        await self._database.write(outbox.edited, claim, self._clock())

    async def _card(self, claim: Claim) -> Card:
        if claim.live:
            return cards.live_round(claim.meeting, claim.live)
        record = claim.record
        assert record  # a claim that is not about a round has one
        if claim.meeting.stage is Stage.LOBBY:
            return cards.lobby(claim.meeting, record.people)
        if claim.meeting.stage is Stage.ENDED:
            return cards.end(record)
        task = record.rounds[-1].task
        if not is_quick(task.puzzle):
            remember(task.puzzle, await self._worker.run_unasked(best_route, task.puzzle))
        room = rules.room_of(record.played[-1], record.people)
        return cards.reveal(record, room, await self._worker.run_unasked(lesson_of, task, room))
