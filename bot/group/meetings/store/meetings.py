"""Setting a meeting up, and every change of its stage.

    LOBBY -> ROUND -> REVEALED -> ROUND -> … -> REVEALED -> ENDED

A meeting can be finished from any stage. Each change is made under its server's lock, so a second press finds it made.
"""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from bot.db import guilds
from bot.db.tables import challenges, meeting_members, meeting_rounds, meetings
from bot.errors import RefusalError
from bot.group.challenges.round import Round
from bot.group.challenges.rules import State
from bot.group.challenges.store import challenges as challenge_store
from bot.group.challenges.store import markers, transitions
from bot.group.challenges.store.rows import AnyRow, round_from
from bot.group.meetings.rules import ChannelBusyError, Meeting, RoundsLeftError, Screen, Stage, Topic
from bot.group.meetings.story import Exercise
from bot.tasks.members import Member
from bot.tasks.task import Difficulty

_TIME_TO_REPLY = timedelta(seconds=10)  # after this, the publisher looks for the lobby, and posts it if it is missing


class Agenda(NamedTuple):
    """What a host asked for. With no topic, the exercises are their own."""

    topic: Topic | None
    minutes: int
    exercises: Sequence[Exercise]
    pars: Sequence[int]  # the best cost of each, in units


class Surroundings(NamedTuple):
    is_organiser: bool
    still_open: frozenset[str]  # the fingerprints of the server's open challenges


def get(connection: Connection, guild_id: int, meeting_id: int) -> Meeting:
    query = select(meetings).where(meetings.c.id == meeting_id, meetings.c.guild_id == guild_id)
    row = connection.execute(query).first()
    if row is None:
        raise RefusalError("I no longer have that meeting. Start another with `/hanoi meeting`.")
    return meeting_from(row)


def meeting_from(row: AnyRow) -> Meeting:
    return Meeting(
        id=row.id,
        guild_id=row.guild_id,
        channel_id=row.channel_id,
        number=row.number,
        host_id=row.host_id,
        topic=Topic(row.topic) if row.topic else None,
        rounds=row.rounds,
        minutes=row.minutes,
        stage=Stage(row.stage),
        round=row.round,
        started_at=row.started_at,
        touched_at=row.touched_at,
    )


def round_of(connection: Connection, meeting_id: int, number: int) -> Round:
    query = (
        select(challenges)
        .join(meeting_rounds, meeting_rounds.c.challenge_id == challenges.c.id)
        .where(meeting_rounds.c.meeting_id == meeting_id, meeting_rounds.c.number == number)
    )
    return round_from(connection.execute(query).one())


def surroundings(connection: Connection, host: Member, channel_id: int, now: datetime) -> Surroundings:
    """Refuse a second meeting in a channel before any work is done, and say what its rounds must avoid."""
    _check_channel_is_free(connection, host.guild_id, channel_id)
    still_open = challenge_store.history(connection, host.guild_id, now).still_open
    return Surroundings(guilds.is_organiser(connection, host), still_open)


def create(connection: Connection, host: Member, channel_id: int, agenda: Agenda, now: datetime) -> Meeting:
    guild_id = host.guild_id
    guilds.lock_for(connection, host)
    _check_channel_is_free(connection, guild_id, channel_id)
    guilds.remember_member(connection, host)
    meeting_id = secrets.randbelow(10**12)
    last_number = connection.scalar(select(func.max(meetings.c.number)).where(meetings.c.guild_id == guild_id))
    connection.execute(
        meetings.insert().values(
            id=meeting_id,
            guild_id=guild_id,
            channel_id=channel_id,
            number=(last_number or 0) + 1,
            season=guilds.current_season(connection, guild_id),
            host_id=host.id,
            topic=agenda.topic,
            rounds=len(agenda.exercises),
            minutes=agenda.minutes,
            stage=Stage.LOBBY,
            round=0,
            started_at=now,
            touched_at=now,
            due_at=now + _TIME_TO_REPLY,
            tries=1,  # the command's own reply is the first try
        )
    )
    for number, (exercise, par) in enumerate(zip(agenda.exercises, agenda.pars, strict=True), 1):
        stored = challenge_store.insert(
            connection,
            exercise.task,
            seed=0,
            guild_id=guild_id,
            channel_id=channel_id,
            meeting_id=meeting_id,
            title=exercise.title,
            text=exercise.text,
            difficulty=Difficulty.easy,
            ranked=False,
            state=State.WAITING,
            opens_at=now,
            closes_at=now,
        )
        connection.execute(
            meeting_rounds.insert().values(meeting_id=meeting_id, number=number, challenge_id=stored.id, par=str(par))
        )
        if agenda.topic is None:
            markers.make_friendly(connection, stored.id, host.id)
    return get(connection, guild_id, meeting_id)


def _check_channel_is_free(connection: Connection, guild_id: int, channel_id: int) -> None:
    is_running_here = (meetings.c.channel_id == channel_id) & (meetings.c.stage != Stage.ENDED)
    row = connection.execute(select(meetings).where(meetings.c.guild_id == guild_id, is_running_here)).first()
    if row:
        raise ChannelBusyError(meeting_from(row))


def join(connection: Connection, member: Member, meeting_id: int, now: datetime) -> bool:
    """Add a member, if they have not joined already, and say whether they score."""
    guilds.lock_for(connection, member)
    meeting = get(connection, member.guild_id, meeting_id)
    meeting.check_is_running()
    guilds.remember_member(connection, member)
    _touch(connection, meeting, now)
    return add_member(connection, meeting, member.id)


def add_member(connection: Connection, meeting: Meeting, user_id: int) -> bool:
    """Store that someone takes part, and say whether they score. They do not if they supplied the rounds."""
    is_theirs = (meeting_members.c.meeting_id == meeting.id) & (meeting_members.c.user_id == user_id)
    scores: bool | None = connection.scalar(select(meeting_members.c.scores).where(is_theirs))
    if scores is not None:
        return scores
    is_its_round = (meeting_rounds.c.meeting_id == meeting.id) & (meeting_rounds.c.number == max(meeting.round, 1))
    round_id = connection.execute(select(meeting_rounds.c.challenge_id).where(is_its_round)).scalar_one()
    scores = not markers.is_friendly_for(connection, round_id, user_id)
    connection.execute(
        meeting_members.insert().values(meeting_id=meeting.id, user_id=user_id, scores=scores, joined_in=meeting.round)
    )
    return scores


def open_next_round(
    connection: Connection, member: Member, meeting_id: int, after: int, press_id: int, now: datetime
) -> Round:
    """Open the round that follows this one, which is 0 for the lobby."""
    meeting = _as_host(connection, member, meeting_id)
    meeting.check_is_at(Screen(Stage.REVEALED if after else Stage.LOBBY, after))
    if not meeting.rounds_left:
        raise RefusalError("That was the last round. Press **Finish**.")
    number = after + 1
    closes_at = now + timedelta(minutes=meeting.minutes)
    transitions.open_round(connection, round_of(connection, meeting_id, number).id, now, closes_at)
    is_that_round = (meeting_rounds.c.meeting_id == meeting_id) & (meeting_rounds.c.number == number)
    connection.execute(meeting_rounds.update().where(is_that_round).values(opened_by=press_id))
    _touch(connection, meeting, now, stage=Stage.ROUND, round=number)
    return round_of(connection, meeting_id, number)


def end_round(
    connection: Connection, member: Member, meeting_id: int, number: int, press_id: int, now: datetime
) -> None:
    """Take no answer that was sent after this press. The round is revealed once the earlier ones are marked."""
    meeting = _as_host(connection, member, meeting_id)
    meeting.check_is_at(Screen(Stage.ROUND, number))
    current = round_of(connection, meeting_id, number)
    if not current.is_open(now):
        raise RefusalError("This round is over, and its answer is on the way.")
    transitions.end_round(connection, current.id, now, request_id=press_id)
    _touch(connection, meeting, now)


def reveal(connection: Connection, meeting: Meeting, current: Round, now: datetime) -> None:
    transitions.close_round(connection, current.id)
    _touch(connection, meeting, now, stage=Stage.REVEALED)


def finish(
    connection: Connection, member: Member, meeting_id: int, press_id: int, now: datetime, *, sure: bool
) -> None:
    meeting = _as_host(connection, member, meeting_id)
    meeting.check_is_running()
    if not sure and (meeting.rounds_left or meeting.stage is Stage.ROUND):
        raise RoundsLeftError("The meeting ends now, and any rounds that are left are not played.")
    if meeting.stage is Stage.ROUND:
        current = round_of(connection, meeting_id, meeting.round)
        if current.is_open(now):
            transitions.end_round(connection, current.id, now, request_id=press_id)
        transitions.close_round(connection, current.id)
    end(connection, meeting, now)


def end(connection: Connection, meeting: Meeting, now: datetime) -> None:
    """End a meeting that has no open round, and delete the rounds that it did not reach."""
    unplayed = select(meeting_rounds.c.challenge_id).where(
        meeting_rounds.c.meeting_id == meeting.id, meeting_rounds.c.number > meeting.round
    )
    connection.execute(challenges.delete().where(challenges.c.id.in_(connection.scalars(unplayed).all())))
    _touch(connection, meeting, now, stage=Stage.ENDED)


class Explainable(NamedTuple):
    meeting: Meeting
    round: Round
    is_host: bool


def to_explain(connection: Connection, member: Member, meeting_id: int, number: int, now: datetime) -> Explainable:
    """Give a round that has been revealed. A host who explains it keeps the meeting from ending as idle."""
    guilds.lock(connection, member.guild_id)
    meeting = get(connection, member.guild_id, meeting_id)
    if not 1 <= number <= meeting.round or meeting.screen == Screen(Stage.ROUND, number):
        raise RefusalError("That round has not been revealed yet.")
    is_host = member.id == meeting.host_id or guilds.is_organiser(connection, member)
    if is_host and meeting.stage is not Stage.ENDED:
        connection.execute(meetings.update().where(meetings.c.id == meeting_id).values(touched_at=now))
    return Explainable(meeting, round_of(connection, meeting_id, number), is_host)


def erase(connection: Connection, user_id: int) -> None:
    """Forget a member. Their answers are attempts, and go with their others."""
    connection.execute(meeting_members.delete().where(meeting_members.c.user_id == user_id))
    connection.execute(meetings.update().where(meetings.c.host_id == user_id).values(host_id=None))


def _as_host(connection: Connection, member: Member, meeting_id: int) -> Meeting:
    organiser_role = guilds.lock(connection, member.guild_id)
    meeting = get(connection, member.guild_id, meeting_id)
    meeting.check_may_run(member.id, is_organiser=member.organises(organiser_role))
    return meeting


def _touch(connection: Connection, meeting: Meeting, now: datetime, **changes: Any) -> None:
    """Store a change, and have the publisher look at it. If that is posting already, it looks again afterwards."""
    is_this = meetings.c.id == meeting.id
    connection.execute(meetings.update().where(is_this).values(touched_at=now, **changes))
    connection.execute(meetings.update().where(is_this, meetings.c.tries == 0).values(due_at=now))
