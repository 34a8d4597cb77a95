"""Members and a moment for tests of the stores, and storing an answer."""

from datetime import UTC, datetime

from bot.group.challenges.rules import Arrival
from bot.group.challenges.store import attempts
from bot.tasks.members import Member

NOW = datetime(2027, 1, 4, 12, tzinfo=UTC)
HOST, STUDENT = Member(1 << 60, 1 << 61, "host", manager=True), Member(1 << 60, 2, "Robert'); DROP TABLE attempts;--")


def record(connection, member, challenge_id, number, mark, now=NOW):
    return attempts.record(connection, Arrival(number, now, member, challenge_id, number, mark.answer), mark)
