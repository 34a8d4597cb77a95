"""Reading a row of `challenges` as what it holds: a challenge, a duel, a round or a planned puzzle."""

from typing import Any, TypeAlias

from sqlalchemy import Row

from bot.group.challenges.duel import Duel, DuelStatus, Player
from bot.group.challenges.planned import PlannedPuzzle
from bot.group.challenges.round import Round
from bot.group.challenges.rules import Challenge, State
from bot.tasks.task import Difficulty, Kind, Task
from solver.model import codec

AnyRow: TypeAlias = Row[*tuple[Any, ...]]


def challenge_from(row: AnyRow) -> Challenge:
    """Read a challenge, which may be a duel or a meeting's round."""
    if row.duel:
        return duel_from(row)
    if row.meeting_id is not None:
        return round_from(row)
    return Challenge(**_fields_of_a_challenge(row))


def round_from(row: AnyRow) -> Round:
    return Round(**_fields_of_a_challenge(row), meeting_id=row.meeting_id)


def duel_from(row: AnyRow) -> Duel:
    return Duel(
        **_fields_of_a_challenge(row),
        status=DuelStatus(row.duel),
        host=Player(row.host_id, row.host_name),
        opponent=Player(row.opponent_id, row.opponent_name),
        minutes=row.minutes,
    )


def planned_puzzle_from(row: AnyRow) -> PlannedPuzzle:
    posted_on = row.day or (row.opens_at.date() if row.number else None)  # one that was posted at once has no day
    return PlannedPuzzle(row.id, _task_from(row), Difficulty(row.difficulty), row.title, row.text, posted_on=posted_on)


def _task_from(row: AnyRow) -> Task:
    puzzle = codec.from_fields(codec.Fields(row.start, row.goal, row.matrix, row.weights))
    return Task(Kind(row.kind), puzzle, row.step)


def _fields_of_a_challenge(row: AnyRow) -> dict[str, Any]:
    return {
        "id": row.id,
        "guild_id": row.guild_id,
        "channel_id": row.channel_id,
        "message_id": row.message_id,
        "number": row.number,
        "host_id": row.host_id,
        "day": row.day,
        "title": row.title,
        "text": row.text,
        "task": _task_from(row),
        "difficulty": Difficulty(row.difficulty),
        "ranked": row.ranked,
        "state": State(row.state),
        "opens_at": row.opens_at,
        "closes_at": row.closes_at,
        "closed_by": row.closed_by,
    }
