"""Answers and hints, and the `scores` that change with them, in the same transaction and under the server's lock."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, func, select

from bot.db import erasures, guilds, tables
from bot.db.tables import attempts, hints, is_hidden, members, scores
from bot.errors import RefusalError
from bot.group.challenges import rules
from bot.group.challenges.rules import Arrival, Attempt, Challenge, Duel, Entry, Receipt, State, check_may_try
from bot.group.challenges.store import challenges, inbox
from bot.tasks.marks import ATTEMPTS, Mark
from bot.tasks.members import Member
from solver import Move, Plan, Position
from solver.engine.calls import reason
from solver.engine.verdict import Grade
from solver.model.codec import position_digits, position_from_digits

a, s = attempts.c, scores.c
_BUSY_FROM = 10  # attempts at one challenge


def of(connection: Connection, challenge_id: int, *only: ColumnElement[bool]) -> list[Attempt]:
    """Return a challenge's attempts, in the order that they came."""
    named = attempts.join(members, (members.c.guild_id == a.guild_id) & (members.c.user_id == a.user_id))
    columns = a.user_id, members.c.name, a.number, a.answer, a.grade, a.points, is_hidden, a.cost
    query = select(*columns).select_from(named)
    rows = connection.execute(query.where(a.challenge_id == challenge_id, *only).order_by(a.arrival, a.sequence))
    return [
        Attempt(user, name, number, answer, Grade(grade), points, bool(hidden), None if cost is None else int(cost))
        for user, name, number, answer, grade, points, hidden, cost in rows
    ]


def to_try(connection: Connection, member: Member, challenge_id: int, now: datetime) -> Challenge:
    """Return the challenge, if this member may still try it."""
    challenge = challenges.get(connection, member.guild_id, challenge_id)
    challenge.check_admits(member.id)
    check_may_try(challenge, of(connection, challenge_id, a.user_id == member.id), in_time=challenge.is_open(now))
    return challenge


def record(connection: Connection, arrival: Arrival, mark: Mark) -> Receipt:
    """Make an attempt of a marked answer. If its source or its answer was sent before, the earlier attempt stands."""
    member = arrival.member
    erasures.admit(connection, member.id, arrival.id)
    guilds.lock(connection, member.guild_id)
    challenge = challenges.get(connection, member.guild_id, arrival.challenge_id)
    inbox.check_turn(connection, challenge, arrival)
    inbox.remove(connection, arrival)
    earlier = of(connection, challenge.id, a.user_id == member.id)
    scoring = challenge.ranked and not challenges.is_friendly_for(connection, challenge.id, member.id)
    is_won = bool(challenge.duel and of(connection, challenge.id, a.grade == Grade.CORRECT))
    entry = Entry(challenge, member, earlier, len(_hinted(connection, challenge.id, member)), scoring, is_won)
    if delivered := of(connection, challenge.id, a.source_id == arrival.source_id):
        receipt = entry.again(delivered[0], mark, is_repeat=False)
    elif not (receipt := entry.judge(mark, arrival)).is_repeat:
        _insert(connection, arrival, entry, receipt)
    if not challenge.duel:
        return receipt
    duel = challenges.get(connection, member.guild_id, challenge.id)
    return receipt._replace(wins_duel=duel.winner_id == member.id)


def _insert(connection: Connection, arrival: Arrival, entry: Entry, receipt: Receipt) -> None:
    member, challenge, attempt, gain = entry.member, entry.challenge, receipt.attempt, receipt.best - entry.best
    count = 1 + (connection.scalar(select(func.max(a.sequence)).where(a.challenge_id == challenge.id)) or 0)
    season = guilds.season_of_request(connection, member.guild_id, arrival.id, arrival.at)
    guilds.remember_member(connection, member)
    connection.execute(
        attempts.insert(),
        {"source_id": arrival.source_id, "arrival": arrival.id, "made_at": arrival.at, "season": season}
        | {"guild_id": member.guild_id, "challenge_id": challenge.id, "user_id": member.id}
        | {"number": attempt.number, "sequence": count, "answer": attempt.answer, "grade": attempt.grade}
        | {"hints": entry.hints, "points": attempt.points, "gain": gain}
        | {"cost": None if attempt.cost is None else str(attempt.cost)},
    )
    is_right = attempt.grade is Grade.CORRECT
    if not challenge.duel:
        _add_to_score(connection, member.guild_id, season, member.id, gain)
    if challenge.state in (State.CLOSING, State.CLOSED):
        _correct_the_results(connection, challenge, arrival.at)
    elif challenge.duel and (is_right or count == 2 * ATTEMPTS):  # nothing can beat it, or nobody has a try left
        challenges.change(connection, challenge.id, closes_at=arrival.at, closed_by=arrival.id, due_at=arrival.at)
        challenges.change(connection, challenge.id, duel=rules.decided(challenge, of(connection, challenge.id)))
    elif is_right and challenge.state is State.OPEN:
        challenges.recount_soon(connection, challenge, arrival.at, busy=count > _BUSY_FROM)


def _correct_the_results(connection: Connection, challenge: Challenge, due: datetime) -> None:
    """Another process closed the challenge before this answer, which was in time, had reached the inbox."""
    duel = challenge.duel
    if duel in (Duel.DRAWN, Duel.HOST_WON, Duel.OPPONENT_WON):
        duel = rules.decided(replace(challenge, duel=Duel.RUNNING), of(connection, challenge.id))
    challenges.change(connection, challenge.id, state=State.CLOSING, duel=duel, tries=1, due_at=due)
    connection.execute(tables.tallies.delete().where(tables.tallies.c.challenge_id == challenge.id))


def take_hint(connection: Connection, member: Member, challenge_id: int, position: Position, now: datetime) -> int:
    """Charge for a hint, once for each position, and give the number that this member has now had."""
    guilds.lock_for(connection, member)
    if to_try(connection, member, challenge_id, now).duel:
        raise RefusalError("A duel has no hints.")
    guilds.remember_member(connection, member)
    guilds.put(connection, hints, challenge_id=challenge_id, user_id=member.id, position=position_digits(position))
    return len(_hinted(connection, challenge_id, member))


def take_opening_hint(
    connection: Connection, member: Member, challenge_id: int, plan: Plan, press_id: int, now: datetime
) -> tuple[list[Move], int, str]:
    """Give the best route to one move past what this member has seen, their count of hints, and the move's reason.

    Discord's ids rise with time. So a double tap, or a press after a reply that never came, buys nothing new.
    """
    guilds.lock_for(connection, member)
    opening, position = rules.opening_hint(plan, _hinted(connection, challenge_id, member, hints.c.shown_in < press_id))
    return opening, take_hint(connection, member, challenge_id, position, now), reason(plan.puzzle, position)


def hints_shown(connection: Connection, member: Member, challenge_id: int, message_id: int) -> None:
    unseen = (hints.c.challenge_id == challenge_id) & (hints.c.user_id == member.id) & hints.c.shown_in.is_(None)
    connection.execute(hints.update().where(unseen).values(shown_in=message_id))


def progress(
    connection: Connection, member: Member, challenge_id: int, now: datetime, *, agreed: int | None = None
) -> tuple[Challenge, list[Attempt]]:
    """Give everyone's attempts. Whoever sees them while the challenge is open scores nothing on it.

    `agreed` is the number of points that the member has agreed to lose, if they have been asked.
    """
    challenge = challenges.get_as_host(connection, member, challenge_id)
    if challenge.is_open(now):
        own = (a.challenge_id == challenge_id) & (a.user_id == member.id)
        if challenge.ranked and not challenges.is_friendly_for(connection, challenge_id, member.id):
            rules.check_stake_is_agreed(of(connection, challenge_id, own), agreed)
        challenges.make_friendly(connection, challenge_id, member.id)
        connection.execute(attempts.update().where(own), {"points": 0, "gain": 0})
        _recount_scores(connection, member.guild_id, member.id)
    return challenge, of(connection, challenge_id)


def results(connection: Connection, guild_id: int, challenge_id: int) -> tuple[Challenge, list[Attempt]]:
    return challenges.get(connection, guild_id, challenge_id), of(connection, challenge_id)


def _hinted(connection: Connection, challenge_id: int, member: Member, *only: ColumnElement[bool]) -> set[Position]:
    own = (hints.c.challenge_id == challenge_id) & (hints.c.user_id == member.id)
    return set(map(position_from_digits, connection.scalars(select(hints.c.position).where(own, *only))))


def _add_to_score(connection: Connection, guild_id: int, season: int, user_id: int, gain: int) -> None:
    own = (s.guild_id == guild_id) & (s.season == season) & (s.user_id == user_id)
    if not connection.execute(scores.update().where(own).values(points=s.points + gain)).rowcount:
        connection.execute(scores.insert().values(guild_id=guild_id, season=season, user_id=user_id, points=gain))


def _recount_scores(connection: Connection, guild_id: int, user_id: int) -> None:
    connection.execute(scores.delete().where(s.guild_id == guild_id, s.user_id == user_id))
    own = select(a.guild_id, a.season, a.user_id, func.sum(a.gain)).join(tables.challenges)
    own = own.where(a.guild_id == guild_id, a.user_id == user_id, tables.challenges.c.duel.is_(None))
    connection.execute(scores.insert().from_select(list(s.keys()), own.group_by(a.guild_id, a.season, a.user_id)))
