"""What a meeting owes its channel. Each stage gets a new message, and the one before loses its buttons.

As with a challenge, `due_at` says when to look next, and a claim moves it ahead. Looking also moves the meeting on, if
its round is over or nobody has touched it for an hour.
"""

import hashlib
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from bot.db import guilds
from bot.db.tables import inbox, meetings
from bot.group.challenges.round import Round
from bot.group.challenges.store import transitions
from bot.group.challenges.store.inbox import is_waiting
from bot.group.challenges.store.rows import AnyRow
from bot.group.meetings.rules import IDLE_LIMIT, Count, Meeting, Person, Screen, Stage
from bot.group.meetings.store import meetings as meeting_store
from bot.group.meetings.store import results

HEARTBEAT = timedelta(seconds=1)  # how often an open round is counted
_BETWEEN_EDITS = timedelta(seconds=3)  # times are stored as whole seconds, so this is more than two
_LOBBY_LOOK = timedelta(seconds=20)  # someone in it may have hidden, or been forgotten
_FIRST_RETRY = timedelta(seconds=10)
_MOST_DOUBLINGS = 5


class Job(Enum):
    POST = auto()  # the stage has no message yet
    RETIRE = auto()  # the message before still has its buttons
    REDRAW = auto()  # the lobby's names or the round's count have changed


class Live(NamedTuple):
    """An open round, or one that has just closed, with its count."""

    number: int
    round: Round
    progress: Count


class Claim(NamedTuple):
    job: Job
    meeting: Meeting
    message_id: int | None  # to edit
    live: Live | None  # of the message to post or edit, if that is a round's
    record: results.Record | None  # if it is another stage's
    counted: str  # what the message will show that can change
    is_retry: bool  # an earlier try may have reached Discord without being recorded
    nonce: str


class Due(NamedTuple):
    guild_id: int
    meeting_id: int
    due_at: datetime


def due_by(connection: Connection, moment: datetime) -> list[Due]:
    query = select(meetings.c.guild_id, meetings.c.id, meetings.c.due_at).where(meetings.c.due_at <= moment)
    return [Due(row.guild_id, row.id, row.due_at) for row in connection.execute(query)]


def claim(connection: Connection, guild_id: int, meeting_id: int, now: datetime) -> Claim | None:
    """Claim what a meeting owes now. If it owes nothing, note when to look again."""
    guilds.lock(connection, guild_id)
    row = _row(connection, meeting_id)
    if row is None or row.due_at is None or row.due_at > now:
        return None
    _move_on(connection, meeting_store.meeting_from(row), now)
    meeting = meeting_store.get(connection, guild_id, meeting_id)
    if meeting.stage is Stage.ENDED and _has_unmarked_answers(connection, meeting):
        _update(connection, meeting_id, due_at=now + HEARTBEAT)
        return None

    owed = _owed(connection, meeting, row)
    if owed is None:
        _update(connection, meeting_id, due_at=_next_look(meeting, now), tries=0)
        return None
    if owed.job is not Job.POST and row.edited_at and now < row.edited_at + _BETWEEN_EDITS:
        _update(connection, meeting_id, due_at=now + HEARTBEAT, tries=0)
        return None
    until = now + _FIRST_RETRY * 2 ** min(row.tries, _MOST_DOUBLINGS)
    _update(connection, meeting_id, due_at=until, tries=row.tries + 1)
    return owed


def _move_on(connection: Connection, meeting: Meeting, now: datetime) -> None:
    if meeting.round:
        results.add_latecomers(connection, meeting, meeting_store.round_of(connection, meeting.id, meeting.round))
    if meeting.stage is Stage.ROUND:
        _reveal_if_over(connection, meeting, now)
    elif meeting.stage is not Stage.ENDED and now >= meeting.touched_at + IDLE_LIMIT:
        meeting_store.end(connection, meeting, now)


def _reveal_if_over(connection: Connection, meeting: Meeting, now: datetime) -> None:
    if _has_unmarked_answers(connection, meeting):
        return
    current = meeting_store.round_of(connection, meeting.id, meeting.round)
    if current.is_open(now):
        progress = results.count(connection, meeting, current)
        if progress.done < progress.taking_part or not results.had_members_before_this_round(connection, meeting):
            return
        transitions.end_round(connection, current.id, now)
    meeting_store.reveal(connection, meeting, current, now)


def _has_unmarked_answers(connection: Connection, meeting: Meeting) -> bool:
    if not meeting.round:
        return False
    current = meeting_store.round_of(connection, meeting.id, meeting.round)
    waiting = select(inbox.c.arrival).where(inbox.c.challenge_id == current.id, is_waiting)
    return connection.execute(waiting.limit(1)).first() is not None


def _owed(connection: Connection, meeting: Meeting, row: AnyRow) -> Claim | None:
    """Choose the next job. A new message comes before any edit."""
    nonce = f"m{meeting.id}.{row.posts}{meeting.stage[:3]}{meeting.round}"  # Discord allows 25 characters
    is_shown = row.shown == _name_of(meeting.screen)
    if is_shown and row.retired_message_id:
        live = _live(connection, meeting, row.retired_round) if row.retired_round else None
        return Claim(Job.RETIRE, meeting, row.retired_message_id, live, None, "", row.tries > 0, nonce)
    if is_shown and meeting.stage in (Stage.REVEALED, Stage.ENDED):
        return None

    live = None
    record = None
    if meeting.stage is Stage.ROUND:
        live = _live(connection, meeting, meeting.round)
        counted = f"{live.progress.done} of {live.progress.taking_part}"
    else:
        record = results.record(connection, meeting)
        counted = _digest(record.people)
    if is_shown and counted == row.counted:
        return None
    job = Job.REDRAW if is_shown else Job.POST
    return Claim(job, meeting, row.message_id, live, record, counted, row.tries > 0, nonce)


def _digest(people: list[Person]) -> str:
    """Stand for the lobby's list, which can change while its length does not, without storing a name."""
    return hashlib.sha256(repr(people).encode()).hexdigest()[:16]


def _live(connection: Connection, meeting: Meeting, number: int) -> Live:
    current = meeting_store.round_of(connection, meeting.id, number)
    return Live(number, current, results.count(connection, meeting, current))


def _next_look(meeting: Meeting, now: datetime) -> datetime | None:
    if meeting.stage is Stage.ENDED:
        return None
    if meeting.stage is Stage.LOBBY:
        return min(now + _LOBBY_LOOK, meeting.touched_at + IDLE_LIMIT)
    return now + HEARTBEAT if meeting.stage is Stage.ROUND else meeting.touched_at + IDLE_LIMIT


def posted(connection: Connection, meeting: Meeting, message_id: int | None, counted: str, now: datetime) -> None:
    """Record that the stage which `meeting` is in has its message."""
    guilds.lock(connection, meeting.guild_id)
    row = _row(connection, meeting.id)
    if row is None or (message_id and message_id == row.message_id):
        return
    stage, _, round_number = (row.shown or "").partition(" ")
    _update(
        connection,
        meeting.id,
        shown=_name_of(meeting.screen),
        message_id=message_id,
        counted=counted,
        posts=row.posts + 1,
        retired_message_id=row.message_id,
        retired_round=int(round_number) if stage == Stage.ROUND else None,
        due_at=now,
        tries=0,
    )


def lobby_was_the_reply(connection: Connection, meeting: Meeting, message_id: int | None, now: datetime) -> None:
    """Record the command's own reply as the lobby, unless that took so long that the publisher has seen to it."""
    guilds.lock(connection, meeting.guild_id)
    row = _row(connection, meeting.id)
    if row is not None and not row.posts:
        posted(connection, meeting, message_id, _digest([]), now)


def edited(connection: Connection, done: Claim, now: datetime) -> None:
    guilds.lock(connection, done.meeting.guild_id)
    changes = {"retired_message_id": None} if done.job is Job.RETIRE else {"counted": done.counted}
    _update(connection, done.meeting.id, edited_at=now, due_at=now, tries=0, **changes)


def message_was_deleted(connection: Connection, meeting: Meeting, now: datetime) -> None:
    """Have the stage posted again, since nobody can go on without its buttons."""
    guilds.lock(connection, meeting.guild_id)
    _update(connection, meeting.id, shown=None, message_id=None, due_at=now, tries=0)


def give_up(connection: Connection, meeting: Meeting, now: datetime) -> None:
    """End a meeting in whose channel the bot cannot post."""
    guilds.lock(connection, meeting.guild_id)
    meeting = meeting_store.get(connection, meeting.guild_id, meeting.id)
    if meeting.stage is Stage.ROUND:
        current = meeting_store.round_of(connection, meeting.id, meeting.round)
        transitions.end_round(connection, current.id, now)
        transitions.close_round(connection, current.id)
    meeting_store.end(connection, meeting, now)
    _update(connection, meeting.id, due_at=None, tries=0)


def _name_of(screen: Screen) -> str:
    return f"{screen.stage} {screen.round}"


def _row(connection: Connection, meeting_id: int) -> AnyRow | None:
    return connection.execute(select(meetings).where(meetings.c.id == meeting_id)).first()


def _update(connection: Connection, meeting_id: int, **values: Any) -> None:
    connection.execute(meetings.update().where(meetings.c.id == meeting_id).values(values))
