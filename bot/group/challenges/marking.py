"""From an answer's arrival to its receipt.

The answer goes into the inbox first, with the time at which it came. From then on it counts as of that time,
whichever process marks it, and whatever closes, exports or erases meanwhile.
"""

import asyncio
import logging
from collections.abc import Awaitable

from sqlalchemy import ColumnElement

from bot.core.replies import Interaction
from bot.core.services import Services
from bot.core.worker import JobInterruptedError, JobTooLargeError, Worker
from bot.db.database import Database
from bot.errors import RefusalError, TryLaterError
from bot.group.challenges.rules import Arrival, Receipt, marked
from bot.group.challenges.store import attempts, challenges, inbox
from bot.tasks.marks import ATTEMPTS, Mark
from solver.engine.verdict import Grade
from solver.errors import HanoiError

log = logging.getLogger(__name__)

_SAVED = (
    "I have saved your answer, and it counts from the time that you sent it, but I can't check it just now. "
    "Send the same answer in a minute to see the result. That does not use another attempt."
)


async def take(interaction: Interaction, services: Services, arrival: Arrival, deferring: Awaitable[object]) -> Receipt:
    """Store, mark and count an answer.

    It joins its server's queue while the reply is being deferred, so that nothing later gets ahead of it.
    """
    guild_id = arrival.member.guild_id
    database = services.database.queued_for_server(guild_id)
    receiving = asyncio.create_task(database.write(inbox.receive, arrival))
    try:
        await deferring
    finally:  # if Discord refuses that, the answer waits in the inbox and the publisher marks it
        challenge = await receiving
    try:
        mark = await services.marker.run(interaction, marked, challenge.task, arrival)
        receipt = await _record(services.database, services.marker, arrival, mark)
    except TryLaterError:
        raise TryLaterError(_SAVED) from None
    except (HanoiError, RefusalError):
        await database.write(inbox.remove, arrival)
        services.publisher.wake(guild_id)
        raise
    if mark.grade is Grade.CORRECT or receipt.used == ATTEMPTS or not receipt.challenge.is_open(services.now()):
        services.publisher.wake(guild_id)
    return receipt


async def catch_up(services: Services, guild_id: int, challenge_id: int, user_id: int | None = None) -> None:
    """Mark the answers to a challenge that are waiting, before something that would change what they earn."""
    await finish(services.database, services.marker, guild_id, inbox.is_for(challenge_id, user_id))


async def finish(database: Database, worker: Worker, guild_id: int, which: ColumnElement[bool]) -> None:
    """Mark these waiting answers now. If an answer's own handler marks it too, it still counts once.

    One that cannot be marked is set aside, so that it holds up no other answer, no results and no export.
    """
    queue = database.queued_for_server(guild_id)
    for arrival in await queue.read(inbox.waiting, guild_id, which):
        try:
            await _record(database, worker, arrival, await _mark(database, worker, arrival))
        except (JobInterruptedError, JobTooLargeError):
            await _set_aside(database, arrival)
        except TryLaterError:
            raise
        except (HanoiError, RefusalError):  # it is no attempt
            await queue.write(inbox.remove, arrival)
        except Exception:
            await _set_aside(database, arrival)


async def _mark(database: Database, worker: Worker, arrival: Arrival) -> Mark:
    challenge = await database.read(challenges.get, arrival.member.guild_id, arrival.challenge_id)
    try:
        return await worker.run_unasked(marked, challenge.task, arrival)
    except JobInterruptedError:  # once may be chance
        return await worker.run_unasked(marked, challenge.task, arrival)


async def _record(database: Database, worker: Worker, arrival: Arrival, mark: Mark) -> Receipt:
    """Make an attempt of a marked answer, after those that must come before it."""
    guild_id = arrival.member.guild_id
    while True:
        try:
            return await database.queued_for_server(guild_id).write(attempts.record, arrival, mark)
        except inbox.OutOfTurnError as error:
            ahead = error.ahead
        await finish(database, worker, guild_id, ahead)


async def _set_aside(database: Database, arrival: Arrival) -> None:
    guild_id = arrival.member.guild_id
    log.exception("An answer to challenge %d in server %d is set aside", arrival.challenge_id, guild_id)
    await database.queued_for_server(guild_id).write(inbox.set_aside, arrival)
