"""Every change of a challenge's state or deadline, by name. The caller checks that the change is allowed.

    a host's own    DRAFT -> OPEN -> CLOSING -> CLOSED
    a planned one   PLANNED -> UNSENT -> OPEN -> CLOSING -> CLOSED
    a duel          INVITED -> OPEN -> CLOSING -> CLOSED
    a round         WAITING -> OPEN -> CLOSED

`due_at` is when the publisher next looks at the row: to post it, edit it, close it, or delete it if it is a draft.
To end a challenge, move its deadline. The publisher then closes it, once its waiting answers are marked.
"""

from datetime import date, datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, func

from bot.db import guilds
from bot.db.tables import challenges
from bot.group.challenges.duel import DuelStatus
from bot.group.challenges.rules import Arrival, Challenge, State

DRAFT_LIFE = timedelta(days=1)
_BUSY_POST_DELAY = timedelta(seconds=30)


def _update(connection: Connection, challenge_id: int, /, *only_if: ColumnElement[bool], **values: Any) -> None:
    connection.execute(challenges.update().where(challenges.c.id == challenge_id, *only_if).values(values))


# A hosted challenge


def open_draft(connection: Connection, draft: Challenge, now: datetime, *, number: int, ranked: bool) -> None:
    """Open a draft from now, for as long as its host chose."""
    closes_at = now + (draft.closes_at - draft.opens_at)
    _update(
        connection,
        draft.id,
        state=State.OPEN,
        number=number,
        ranked=ranked,
        season=guilds.current_season(connection, draft.guild_id),
        opens_at=now,
        closes_at=closes_at,
        due_at=closes_at,
    )


def withdraw(connection: Connection, challenge_id: int, now: datetime) -> None:
    """Make a challenge a draft again, because Discord refused its post."""
    _update(connection, challenge_id, state=State.DRAFT, number=None, due_at=now + DRAFT_LIFE)


def record_message(connection: Connection, challenge_id: int, message_id: int | None) -> None:
    _update(connection, challenge_id, message_id=message_id)


def end_early(connection: Connection, challenge_id: int, request_id: int, now: datetime) -> None:
    """Take no answer that was sent after this request."""
    _update(connection, challenge_id, closes_at=now, closed_by=request_id, due_at=now)


# A planned puzzle, and a scheduled challenge


def plan_at(connection: Connection, puzzle_id: int, place: int) -> None:
    """Put an imported draft in the plan, or move a puzzle that is in it."""
    _update(connection, puzzle_id, state=State.PLANNED, place=place, due_at=None, import_id=None)


def plan_draft(connection: Connection, draft_id: int, place_if_new: int) -> None:
    """Put a host's draft in the plan. One that was removed from the plan goes back to the place that it had."""
    place = func.coalesce(challenges.c.place, place_if_new)
    _update(connection, draft_id, state=State.PLANNED, place=place, ranked=True, host_id=None, due_at=None)


def remove_from_plan(connection: Connection, puzzle_id: int, now: datetime) -> None:
    """Make a planned puzzle a draft, so that its removal can be undone for a day."""
    _update(connection, puzzle_id, state=State.DRAFT, due_at=now + DRAFT_LIFE)


def schedule(
    connection: Connection,
    puzzle_id: int,
    now: datetime,
    *,
    day: date | None,
    channel_id: int,
    number: int,
    season: int,
    closes_at: datetime,
    ranked: bool,
) -> None:
    """Make a planned puzzle the challenge of this day, or with no day one that goes out at once."""
    _update(
        connection,
        puzzle_id,
        state=State.UNSENT,
        day=day,
        channel_id=channel_id,
        number=number,
        season=season,
        ranked=ranked,
        opens_at=now,
        closes_at=closes_at,
        due_at=now,
    )


def redirect_unsent(connection: Connection, guild_id: int, channel_id: int, now: datetime) -> list[date]:
    """Try a server's unsent challenges again now, in this channel. Return their days."""
    is_unsent = (challenges.c.state == State.UNSENT) & challenges.c.day.is_not(None)
    unsent = challenges.update().where(challenges.c.guild_id == guild_id, is_unsent)
    return list(connection.scalars(unsent.values(channel_id=channel_id, due_at=now).returning(challenges.c.day)))


def return_to_plan(connection: Connection, challenge_id: int) -> None:
    """Put an unsent challenge back at the top of the plan, if it came from there."""
    _update(
        connection,
        challenge_id,
        challenges.c.state == State.UNSENT,
        challenges.c.place.is_not(None),
        state=State.PLANNED,
        place=0,
        number=None,
        day=None,
        due_at=None,
        tries=0,
    )


def move_deadline(connection: Connection, challenge_id: int, closes_at: datetime, now: datetime) -> None:
    _update(connection, challenge_id, closes_at=closes_at, due_at=now)


# A duel


def accept_duel(connection: Connection, duel_id: int, closes_at: datetime, now: datetime) -> None:
    _update(
        connection, duel_id, state=State.OPEN, duel=DuelStatus.RUNNING, opens_at=now, closes_at=closes_at, due_at=now
    )


def end_duel(connection: Connection, duel_id: int, status: DuelStatus, now: datetime) -> None:
    """End a duel or its invitation, because a player declined or resigned."""
    _update(connection, duel_id, duel=status, closes_at=now, due_at=now)


def end_duel_by_answer(connection: Connection, duel_id: int, status: DuelStatus, arrival: Arrival) -> None:
    _update(connection, duel_id, duel=status, closes_at=arrival.at, closed_by=arrival.id, due_at=arrival.at)


def decide_duel(connection: Connection, duel_id: int, status: DuelStatus) -> None:
    """Record the result of a duel, and leave its deadline as it is."""
    _update(connection, duel_id, duel=status)


# A meeting's round. Its meeting posts it, so it is never due.


def open_round(connection: Connection, round_id: int, now: datetime, closes_at: datetime) -> None:
    _update(connection, round_id, state=State.OPEN, opens_at=now, closes_at=closes_at)


def end_round(connection: Connection, round_id: int, now: datetime, request_id: int | None = None) -> None:
    """Take no answer that arrives from now on, or that was sent after this request if one is given."""
    _update(connection, round_id, challenges.c.closes_at > now, closes_at=now, closed_by=request_id)


def close_round(connection: Connection, round_id: int) -> None:
    _update(connection, round_id, state=State.CLOSED)


# Posting


def redraw_now(connection: Connection, challenge_id: int, now: datetime) -> None:
    _update(connection, challenge_id, challenges.c.meeting_id.is_(None), due_at=now)


def recount_soon(connection: Connection, challenge: Challenge, now: datetime, *, busy: bool) -> None:
    """Ask for the post's count of solvers to be edited. Discord limits edits, so a busy post has them less often."""
    due_at = min(now + _BUSY_POST_DELAY, challenge.closes_at) if busy else now
    is_later_or_claimed = (challenges.c.due_at > due_at) | (challenges.c.tries > 0)
    _update(connection, challenge.id, is_later_or_claimed, due_at=due_at)


def claim(connection: Connection, challenge_id: int, until: datetime) -> None:
    """Keep other processes off a challenge while this one tries to post it."""
    _update(connection, challenge_id, tries=challenges.c.tries + 1, due_at=until)


def release_claim(connection: Connection, challenge_id: int, claimed_until: datetime) -> None:
    """Owe nothing more until the deadline, unless something fell due during the claim."""
    _update(connection, challenge_id, challenges.c.due_at == claimed_until, due_at=challenges.c.closes_at)


def mark_posted(connection: Connection, challenge_id: int, message_id: int | None) -> None:
    is_unsent = challenges.c.state == State.UNSENT
    _update(connection, challenge_id, is_unsent, state=State.OPEN, message_id=message_id, tries=0)


def open_without_post(connection: Connection, challenge_id: int) -> None:
    """Let an unsent challenge run to its deadline. It has answers, so it was posted, but its post cannot be found."""
    is_unsent = challenges.c.state == State.UNSENT
    _update(connection, challenge_id, is_unsent, state=State.OPEN, due_at=challenges.c.closes_at)


def mark_redrawn(connection: Connection, challenge_id: int, message_id: int | None) -> None:
    _update(connection, challenge_id, challenges.c.state == State.OPEN, message_id=message_id, tries=0)


def begin_closing(connection: Connection, challenge_id: int) -> None:
    _update(connection, challenge_id, state=State.CLOSING, tries=0)


def close_again(connection: Connection, challenge_id: int, now: datetime) -> None:
    """Have the results corrected. It counts as a second try, so the results that are posted are found and edited."""
    _update(connection, challenge_id, state=State.CLOSING, tries=1, due_at=now)


def finish_recounting(connection: Connection, challenge_id: int, claimed_until: datetime) -> None:
    """Record that a closed challenge's post has its new count of solvers."""
    is_up_to_date = (challenges.c.state == State.CLOSED) & (challenges.c.due_at == claimed_until)
    _update(connection, challenge_id, is_up_to_date, due_at=None, tries=0)


def finish_closing(connection: Connection, challenge_id: int, claimed_until: datetime) -> None:
    """Record that the results are posted, unless they changed during the claim."""
    is_up_to_date = (challenges.c.state == State.CLOSING) & (challenges.c.due_at == claimed_until)
    _update(connection, challenge_id, is_up_to_date, state=State.CLOSED, due_at=None)
