"""Making one post or edit that is owed.

A post is recorded after it is sent, so a crash can come in between. Two things keep it from being sent
again: its nonce, for a few minutes, and a look through the channel before any second try.
"""

import contextlib
import logging
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Protocol

import discord

from bot.core.cards import Card
from bot.core.channels import Channels, missing_permissions
from bot.core.services import Clock
from bot.core.worker import Worker
from bot.db.database import Database
from bot.group.challenges import cards
from bot.group.challenges.rules import Attempt, Challenge, Duel, State
from bot.group.duels import cards as duel_cards
from bot.group.posting import outbox
from bot.group.posting.outbox import PendingPost
from solver.engine.methods import best_route, is_quick, remember

log = logging.getLogger(__name__)

_REASONS = {10003: "the channel was deleted", 50001: "I have no access to it", 50013: "I lack permission to post"}
_UNKNOWN_MESSAGE = 10008
_PASSING = (40004, 40333)  # 403s that go away: sending is disabled for now, or Cloudflare is in the way
_MAY_BE_ALLOWED_LATER = frozenset((50001, 50013, 160005))  # no access, no permission, a locked thread
RESULTS_WAIT = timedelta(days=7)  # for such a permission


class Cards(Protocol):
    """How a challenge looks in its channel. A duel has a look of its own."""

    def post(self, challenge: Challenge, attempts: list[Attempt], /) -> Card: ...
    def results(self, challenge: Challenge, attempts: list[Attempt], /) -> Card: ...
    def is_results(self, message: discord.Message, challenge: Challenge) -> bool: ...


class Delivery:
    """A passing failure is raised, and the post falls due again. A lasting one is dealt with here."""

    def __init__(self, channels: Channels, database: Database, worker: Worker, clock: Clock) -> None:
        self._channels, self._database, self._worker, self._clock = channels, database, worker, clock

    async def deliver(self, pending: PendingPost) -> None:
        if pending.challenge.state is State.UNSENT:
            await self._post(pending)
        elif pending.challenge.state is State.OPEN and pending.challenge.duel:
            await self._database.write(outbox.redrawn, pending._replace(challenge=await self._start_duel(pending)))
        elif pending.challenge.state is State.OPEN:
            await self._database.write(outbox.redrawn, pending._replace(challenge=await self._redraw(pending)))
        else:
            await self._close(pending)

    async def _post(self, pending: PendingPost) -> None:
        challenge, schedule, now = pending.challenge, pending.schedule, self._clock()
        message_id = await self._locate(challenge) if pending.is_retry else None
        if message_id is None:
            timely = schedule and challenge.day and schedule.timetable.is_timely(challenge.day, now)
            if not (schedule and timely and challenge.is_open(now)) or pending.attempts:
                return await self._database.write(outbox.drop, pending)
            if missing := missing_permissions(self._channels.permissions(challenge.channel_id)):
                return await self._pause(pending, f"I lack {missing}")
            try:
                card = cards.post(challenge, [])
                nonce = f"post{challenge.id}"
                message_id = await self._channels.send(challenge.channel_id, card, nonce, schedule.role_id)
            except discord.HTTPException as error:
                if not _is_permanent(error):
                    raise
                if error.code != _UNKNOWN_MESSAGE:  # which would mean that an earlier try was posted, and deleted
                    return await self._pause(pending, _REASONS.get(error.code, f"Discord refused it ({error.status})"))
        return await self._database.write(outbox.posted, pending, message_id, now)

    async def _pause(self, pending: PendingPost, reason: str) -> None:
        log.warning("Paused the schedule of server %d: %s", pending.challenge.guild_id, reason)
        await self._database.write(outbox.refused, pending, reason)

    async def _redraw(self, pending: PendingPost) -> Challenge:
        challenge = replace(pending.challenge, message_id=await self._locate(pending.challenge))
        if challenge.message_id:
            with _skipping_refusals(challenge):
                card = _cards(challenge).post(challenge, pending.attempts)
                await self._channels.edit(challenge.channel_id, challenge.message_id, card)
        return challenge

    async def _start_duel(self, pending: PendingPost) -> Challenge:
        """Show the puzzle and ping the challenger. If the invitation was deleted, the puzzle gets a new post."""
        duel = replace(pending.challenge, message_id=await self._locate(pending.challenge))
        card, refused = duel_cards.post(duel, []), [_UNKNOWN_MESSAGE]
        if duel.message_id:
            with _skipping_refusals(duel) as refused:
                await self._channels.edit(duel.channel_id, duel.message_id, card)
        with _skipping_refusals(duel):
            if _UNKNOWN_MESSAGE in refused:
                card = replace(card, ping=[duel.host_id])
                return replace(duel, message_id=await self._channels.send(duel.channel_id, card, f"go{duel.id}"))
            await self._channels.send(duel.channel_id, duel_cards.started(duel), f"go{duel.id}")
        return duel

    async def _close(self, pending: PendingPost) -> None:
        """The results go first, because sending wakes an archived thread and editing in one is refused."""
        challenge = replace(pending.challenge, message_id=await self._locate(pending.challenge))
        refused: list[int] = []
        was_played = (challenge.message_id or pending.attempts) and challenge.duel not in (Duel.LAPSED, Duel.DECLINED)
        if was_played:
            with _skipping_refusals(challenge) as refused:
                await self._send_results(challenge, pending)
        if challenge.message_id:
            await self._redraw(pending._replace(challenge=challenge))
        if _MAY_BE_ALLOWED_LATER.isdisjoint(refused) or self._clock() > challenge.closes_at + RESULTS_WAIT:
            await self._database.write(outbox.closed, pending)

    async def _send_results(self, challenge: Challenge, pending: PendingPost) -> None:
        look, channel_id = _cards(challenge), challenge.channel_id
        is_results = partial(look.is_results, challenge=challenge)
        if not is_quick(puzzle := challenge.task.puzzle):
            remember(puzzle, await self._worker.run_unasked(best_route, puzzle))
        card = look.results(challenge, pending.attempts)
        if pending.is_retry and (posted := await self._channels.find(channel_id, challenge.closes_at, is_results)):
            await self._channels.edit(channel_id, posted, card)  # an answer may have been stored since
        else:
            await self._channels.send(channel_id, card, f"end{challenge.id}")

    async def _locate(self, challenge: Challenge) -> int | None:
        with _skipping_refusals(challenge):
            is_post = partial(cards.is_post, challenge=challenge)
            return challenge.message_id or await self._channels.find(challenge.channel_id, challenge.opens_at, is_post)
        return None


def _cards(challenge: Challenge) -> Cards:
    return duel_cards if challenge.duel else cards


def _is_permanent(error: discord.HTTPException) -> bool:
    return error.status < 500 and error.status not in (401, 429) and error.code not in _PASSING


@contextlib.contextmanager
def _skipping_refusals(challenge: Challenge) -> Iterator[list[int]]:
    """Go on without whatever Discord refuses, such as editing a deleted post. Its code is put in the list."""
    refused: list[int] = []
    try:
        yield refused
    except discord.HTTPException as error:
        if not _is_permanent(error):
            raise
        refused.append(error.code)
        which = f"challenge {challenge.number} in server {challenge.guild_id}"
        log.warning("Discord refused a request for %s: %s", which, error)
