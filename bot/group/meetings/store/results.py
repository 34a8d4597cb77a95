"""Who takes part in a meeting, and what they have answered."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import Connection, select

from bot.db.tables import attempts, is_hidden, meeting_members, meeting_rounds, members
from bot.errors import RefusalError
from bot.group.challenges.round import Round
from bot.group.meetings.rules import Answer, Count, Meeting, Person, Played, Stage, is_done
from bot.group.meetings.store import meetings as meeting_store
from bot.tasks.members import Member
from solver.engine.verdict import Grade


class Record(NamedTuple):
    """Everyone who takes part, and the rounds that are over: what each asked, and how it was answered."""

    meeting: Meeting
    people: list[Person]
    rounds: list[Round]
    played: list[Played]


def people(connection: Connection, meeting: Meeting) -> list[Person]:
    is_the_member = (members.c.guild_id == meeting.guild_id) & (members.c.user_id == meeting_members.c.user_id)
    query = (
        select(
            members.c.user_id,
            members.c.name,
            is_hidden.label("is_hidden"),
            meeting_members.c.scores,
            meeting_members.c.joined_in,
        )
        .select_from(meeting_members.join(members, is_the_member))
        .where(meeting_members.c.meeting_id == meeting.id)
        .order_by(members.c.name, members.c.user_id)
    )
    return [
        Person(row.user_id, row.name, bool(row.is_hidden), row.scores, row.joined_in)
        for row in connection.execute(query)
    ]


def add_latecomers(connection: Connection, meeting: Meeting, current: Round) -> None:
    """Let those join who have answered this round."""
    joined = select(meeting_members.c.user_id).where(meeting_members.c.meeting_id == meeting.id)
    late = select(attempts.c.user_id).where(attempts.c.challenge_id == current.id, attempts.c.user_id.not_in(joined))
    for user_id in connection.scalars(late.distinct()).all():
        meeting_store.add_member(connection, meeting, user_id)


def count(connection: Connection, meeting: Meeting, current: Round) -> Count:
    grades: defaultdict[int, list[Grade]] = defaultdict(list)
    made = select(attempts.c.user_id, attempts.c.grade).where(attempts.c.challenge_id == current.id)
    for attempt in connection.execute(made):
        grades[attempt.user_id].append(Grade(attempt.grade))
    scoring = connection.scalars(
        select(meeting_members.c.user_id).where(meeting_members.c.meeting_id == meeting.id, meeting_members.c.scores)
    ).all()
    done = [user_id for user_id in scoring if is_done(grades[user_id])]
    return Count(len(done), len(scoring))


def had_members_before_this_round(connection: Connection, meeting: Meeting) -> bool:
    """Say whether the room's size is known. If not, the first to answer would look like all of it."""
    query = select(meeting_members.c.user_id).where(
        meeting_members.c.meeting_id == meeting.id,
        meeting_members.c.scores,
        meeting_members.c.joined_in < meeting.round,
    )
    return connection.execute(query.limit(1)).first() is not None


def record(connection: Connection, meeting: Meeting) -> Record:
    last = meeting.round - 1 if meeting.stage is Stage.ROUND else meeting.round
    numbers = range(1, last + 1)
    rounds = [meeting_store.round_of(connection, meeting.id, number) for number in numbers]
    played = [_played(connection, meeting, number) for number in numbers]
    return Record(meeting, people(connection, meeting), rounds, played)


def record_once_ended(connection: Connection, member: Member, meeting_id: int) -> Record:
    meeting = meeting_store.get(connection, member.guild_id, meeting_id)
    if meeting.stage is not Stage.ENDED:
        raise RefusalError("Your results come when the meeting ends.")
    return record(connection, meeting)


def _played(connection: Connection, meeting: Meeting, number: int) -> Played:
    is_that_round = (meeting_rounds.c.meeting_id == meeting.id) & (meeting_rounds.c.number == number)
    held = connection.execute(select(meeting_rounds).where(is_that_round)).one()
    query = select(attempts).where(attempts.c.challenge_id == held.challenge_id).order_by(attempts.c.arrival)
    answers = [
        Answer(
            user_id=row.user_id,
            text=row.answer,
            grade=Grade(row.grade),
            cost=None if row.cost is None else int(row.cost),
            delay=row.arrival - held.opened_by,
        )
        for row in connection.execute(query)
    ]
    return Played(number, int(held.par), answers)
