"""Making one post or edit that is owed.

A post is recorded after it is sent, so a crash can come in between. Two things keep it from being sent
again: its nonce, for a few minutes, and a look through the channel before any second try.
"""

import contextlib
import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial

import discord

from bot.core.cards import Card
from bot.core.channels import Channels, missing_permissions
from bot.core.services import Clock
from bot.core.worker import Worker
from bot.db import guilds
from bot.db.database import Database
from bot.group.challenges import cards
from bot.group.challenges.duel import Duel
from bot.group.challenges.rules import Attempt, Challenge, State
from bot.group.duels import cards as duel_cards
from bot.group.posting import outbox
from bot.group.posting.failures import UNKNOWN_MESSAGE, is_permanent
from bot.group.posting.outbox import PendingPost
from bot.group.standings.cards import season_so_far
from solver.engine.methods import best_route, is_quick, remember

log = logging.getLogger(__name__)

# Discord's error codes
_UNKNOWN_CHANNEL = 10003
_NO_ACCESS = 50001
_NO_PERMISSION = 50013
_THREAD_LOCKED = 160005

_REASONS = {
    _UNKNOWN_CHANNEL: "the channel was deleted",
    _NO_ACCESS: "I have no access to it",
    _NO_PERMISSION: "I lack permission to post",
}
_MAY_BE_ALLOWED_LATER = (_NO_ACCESS, _NO_PERMISSION, _THREAD_LOCKED)
RESULTS_WAIT = timedelta(days=7)  # for such a permission


class Delivery:
    """Sends what the outbox has claimed.

    A passing failure is raised, and the post falls due again. A lasting one is dealt with here.
    """

    def __init__(self, channels: Channels, database: Database, worker: Worker, clock: Clock) -> None:
        self._channels = channels
        self._database = database
        self._worker = worker
        self._clock = clock

    async def deliver(self, pending: PendingPost) -> None:
        if pending.challenge.state is State.UNSENT:
            await self._post(pending)
            return
        challenge = replace(pending.challenge, message_id=await self._find_post(pending.challenge))
        if challenge.state is State.CLOSED:
            await self._redraw(challenge, pending.attempts)
            await self._database.write(outbox.recounted, pending)
            return
        if challenge.state is not State.OPEN:
            await self._close(pending._replace(challenge=challenge))
            return
        if isinstance(challenge, Duel):
            challenge = await self._start_duel(challenge)
        else:
            await self._redraw(challenge, pending.attempts)
        await self._database.write(outbox.redrawn, pending._replace(challenge=challenge))

    async def _post(self, pending: PendingPost) -> None:
        """Post a puzzle of the schedule or the plan, unless an earlier try did, or its day has passed."""
        challenge = pending.challenge
        schedule = pending.schedule
        now = self._clock()
        if pending.is_retry and (found := await self._find_post(challenge)):
            return await self._database.write(outbox.posted, pending, found, now)
        is_timely = challenge.day is None or (schedule and schedule.timetable.is_timely(challenge.day, now))
        if not is_timely or not challenge.is_open(now) or pending.attempts:
            return await self._database.write(outbox.drop, pending)
        if missing := missing_permissions(self._channels.permissions(challenge.channel_id)):
            return await self._pause(pending, f"I lack {missing}")
        card = cards.post(challenge, [])
        role_id = schedule.role_id if schedule else None
        try:
            message_id = await self._channels.send(challenge.channel_id, card, f"post{challenge.id}", role_id)
        except discord.HTTPException as error:
            if not is_permanent(error):
                raise
            if error.code == UNKNOWN_MESSAGE:  # an earlier try with this nonce was posted, and then deleted
                return await self._database.write(outbox.posted, pending, None, now)
            return await self._pause(pending, _REASONS.get(error.code, f"Discord refused it ({error.status})"))
        return await self._database.write(outbox.posted, pending, message_id, now)

    async def _pause(self, pending: PendingPost, reason: str) -> None:
        """Pause the schedule. A puzzle that was to be posted at once goes back to the plan instead."""
        if pending.challenge.day is None:
            await self._database.write(outbox.drop, pending)
            return
        log.warning("Paused the schedule of server %d: %s", pending.challenge.guild_id, reason)
        await self._database.write(outbox.refused, pending, reason)

    async def _redraw(self, challenge: Challenge, attempts: list[Attempt]) -> None:
        if not challenge.message_id:
            return
        card = duel_cards.post(challenge) if isinstance(challenge, Duel) else cards.post(challenge, attempts)
        with _skipping_refusal(challenge):
            await self._channels.edit(challenge.channel_id, challenge.message_id, card)

    async def _start_duel(self, duel: Duel) -> Duel:
        """Show the puzzle and ping the challenger. If the invitation was deleted, the puzzle gets a new post."""
        card = duel_cards.post(duel)
        has_post = False
        if duel.message_id:
            with _skipping_refusal(duel) as refusal:
                await self._channels.edit(duel.channel_id, duel.message_id, card)
            has_post = refusal.code != UNKNOWN_MESSAGE
        nonce = f"go{duel.id}"
        with _skipping_refusal(duel):
            if not has_post:
                pinged = [] if duel.host.id in duel.hidden_ids else [duel.host.id]
                message_id = await self._channels.send(
                    duel.channel_id, replace(card, ping=pinged, removes_pings=False), nonce
                )
                duel = replace(duel, message_id=message_id)
            if duel.host.id and duel.host.id in duel.hidden_ids:
                await self._channels.tell(duel.host.id, replace(duel_cards.started(duel), ping=()), f"dm{duel.id}")
            elif has_post:
                await self._channels.send(duel.channel_id, duel_cards.started(duel), nonce)
        return duel

    async def _close(self, pending: PendingPost) -> None:
        """Post the results, and then show the post as closed.

        The results go first, because sending wakes an archived thread and editing in one is refused.
        """
        challenge = pending.challenge
        may_succeed_later = False
        if challenge.was_played and (challenge.message_id or pending.attempts):
            with _skipping_refusal(challenge) as refusal:
                await self._send_results(pending)
            may_succeed_later = refusal.code in _MAY_BE_ALLOWED_LATER
        await self._redraw(challenge, pending.attempts)
        if not may_succeed_later or self._clock() > challenge.closes_at + RESULTS_WAIT:
            await self._database.write(outbox.closed, pending)

    async def _send_results(self, pending: PendingPost) -> None:
        challenge = pending.challenge
        channel_id = challenge.channel_id
        puzzle = challenge.task.puzzle
        if not is_quick(puzzle):
            remember(puzzle, await self._worker.run_unasked(best_route, puzzle))
        if isinstance(challenge, Duel):
            card = duel_cards.results(challenge, pending.attempts)
            is_results = partial(duel_cards.is_results, duel=challenge)
        else:
            season = season_so_far(pending.season) if pending.season else None
            card = cards.results(challenge, pending.attempts, *filter(None, [season]))
            is_results = partial(cards.is_results, challenge=challenge)
        if pending.is_retry and (posted := await self._channels.find(channel_id, challenge.closes_at, is_results)):
            await self._channels.edit(channel_id, posted, card)  # an answer may have been stored since
        else:
            posted = await self._channels.send(channel_id, card, f"end{challenge.id}")
            if isinstance(challenge, Duel):
                await self._tell_hidden_players(challenge, pending.attempts)
        if not isinstance(challenge, Duel):
            await self._start_thread(challenge, posted)

    async def _tell_hidden_players(self, duel: Duel, attempts: list[Attempt]) -> None:
        """Send the result in a direct message to each player whom a ping would name."""
        for user_id in duel.hidden_ids:
            card = duel_cards.results(replace(duel, hidden_ids=duel.hidden_ids - {user_id}), attempts)
            with _skipping_refusal(duel):
                await self._channels.tell(user_id, Card(card.embeds), f"dm{duel.id}{user_id % 1000}")

    async def _start_thread(self, challenge: Challenge, results_id: int) -> None:
        """Open a thread under the results, if the bot may. Discord refuses a second one for a message."""
        channel_id = challenge.channel_id
        if not self._channels.has_threads(channel_id):
            return
        is_allowed = self._channels.permissions(channel_id).create_public_threads
        if is_allowed:
            with _skipping_refusal(challenge) as refusal:
                await self._channels.start_thread(channel_id, results_id, cards.thread_name(challenge))
            is_allowed = refusal.code != _NO_PERMISSION
        if not is_allowed:
            await self._database.write(guilds.note_missing_threads, challenge.guild_id)

    async def _find_post(self, challenge: Challenge) -> int | None:
        """Give the id of a challenge's post. If none was recorded, look for it in the channel."""
        if challenge.message_id:
            return challenge.message_id
        with _skipping_refusal(challenge):
            is_post = partial(cards.is_post, challenge=challenge)
            return await self._channels.find(challenge.channel_id, challenge.opens_at, is_post)
        return None


@dataclass
class _Refusal:
    code: int | None = None  # None if Discord refused nothing


@contextlib.contextmanager
def _skipping_refusal(challenge: Challenge) -> Iterator[_Refusal]:
    """Go on without whatever Discord refuses for good, such as editing a deleted post."""
    refusal = _Refusal()
    try:
        yield refusal
    except discord.HTTPException as error:
        if not is_permanent(error):
            raise
        refusal.code = error.code
        which = f"challenge {challenge.number} in server {challenge.guild_id}"
        log.warning("Discord refused a request for %s: %s", which, error)
