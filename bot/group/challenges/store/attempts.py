"""Answers and hints, and the `scores` that change with them, in the same transaction and under the server's lock."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from bot.db import erasures, guilds
from bot.db.tables import attempts, challenges, hints, is_for_the_season, is_hidden, members, scores, tallies
from bot.errors import RefusalError
from bot.group.challenges.duel import DECIDED_BY_ANSWERS, Duel
from bot.group.challenges.hosting import check_stake_is_agreed
from bot.group.challenges.round import Round
from bot.group.challenges.rules import Arrival, Attempt, Challenge, Entry, HintsTaken, Receipt, State, opening_hint
from bot.group.challenges.store import challenges as challenge_store
from bot.group.challenges.store import inbox, markers, transitions
from bot.tasks.marks import ATTEMPTS, Mark
from bot.tasks.members import Member
from solver import Move, Plan, Position
from solver.engine.calls import reason
from solver.engine.verdict import Grade
from solver.model.codec import position_digits, position_from_digits

_BUSY_FROM = 10  # attempts at one challenge


class Answers(NamedTuple):
    """A challenge, and everyone's attempts at it."""

    challenge: Challenge
    attempts: list[Attempt]


class OpeningHint(NamedTuple):
    moves: list[Move]
    taken: HintsTaken
    reason: str  # for the last of the moves


def of(connection: Connection, challenge_id: int, *only: ColumnElement[bool]) -> list[Attempt]:
    """Return a challenge's attempts, in the order that they came."""
    query = (
        select(*attempts.c["user_id", "number", "answer", "grade", "points", "cost"])
        .add_columns(members.c.name, is_hidden.label("is_hidden"))
        .join(members, (members.c.guild_id == attempts.c.guild_id) & (members.c.user_id == attempts.c.user_id))
        .where(attempts.c.challenge_id == challenge_id, *only)
        .order_by(attempts.c.arrival, attempts.c.sequence)
    )
    return [
        Attempt(
            user_id=row.user_id,
            name=row.name,
            number=row.number,
            answer=row.answer,
            grade=Grade(row.grade),
            points=row.points,
            hidden=bool(row.is_hidden),
            cost=None if row.cost is None else int(row.cost),
        )
        for row in connection.execute(query)
    ]


def results(connection: Connection, guild_id: int, challenge_id: int) -> Answers:
    return Answers(challenge_store.get(connection, guild_id, challenge_id), of(connection, challenge_id))


def to_try(connection: Connection, member: Member, challenge_id: int, now: datetime) -> Challenge:
    """Return the challenge, if this member may still try it."""
    challenge = challenge_store.get(connection, member.guild_id, challenge_id)
    challenge.check_admits(member.id)
    earlier = of(connection, challenge_id, attempts.c.user_id == member.id)
    challenge.check_may_try(earlier, in_time=challenge.is_open(now))
    return challenge


def record(connection: Connection, arrival: Arrival, mark: Mark) -> Receipt:
    """Make an attempt of a marked answer. If its source or its answer was sent before, the earlier attempt stands."""
    member = arrival.member
    erasures.admit(connection, member.id, arrival.id)
    guilds.lock(connection, member.guild_id)
    challenge = challenge_store.get(connection, member.guild_id, arrival.challenge_id)
    inbox.check_turn(connection, challenge, arrival)
    inbox.remove(connection, arrival)

    entry = _entry(connection, challenge, member)
    if delivered := of(connection, challenge.id, attempts.c.source_id == arrival.source_id):
        receipt = entry.receipt_for_earlier(delivered[0], mark, is_repeat=False)
    else:
        receipt = entry.judge(mark, arrival)
        if not receipt.is_repeat:
            _count_attempt(connection, arrival, entry, receipt)
    if isinstance(challenge, Duel):
        return receipt._replace(wins_duel=_has_won(connection, member, challenge.id))
    return receipt


def _entry(connection: Connection, challenge: Challenge, member: Member) -> Entry:
    is_won = isinstance(challenge, Duel) and bool(of(connection, challenge.id, attempts.c.grade == Grade.CORRECT))
    return Entry(
        challenge,
        member,
        attempts=of(connection, challenge.id, attempts.c.user_id == member.id),
        hints=len(_hinted_positions(connection, challenge.id, member)),
        scoring=_is_scoring(connection, challenge, member),
        is_won=is_won,
    )


def _is_scoring(connection: Connection, challenge: Challenge, member: Member) -> bool:
    return challenge.ranked and not markers.is_friendly_for(connection, challenge.id, member.id)


def _has_won(connection: Connection, member: Member, duel_id: int) -> bool:
    duel = challenge_store.get(connection, member.guild_id, duel_id)
    return isinstance(duel, Duel) and duel.winner is not None and duel.winner.id == member.id


def _count_attempt(connection: Connection, arrival: Arrival, entry: Entry, receipt: Receipt) -> None:
    """Store a new attempt, and change what follows from it: the score, the post, and the result of a duel."""
    member = entry.member
    challenge = entry.challenge
    attempt = receipt.attempt
    gain = receipt.best - entry.best
    latest = select(func.max(attempts.c.sequence)).where(attempts.c.challenge_id == challenge.id)
    sequence = (connection.scalar(latest) or 0) + 1
    season = guilds.season_of_request(connection, member.guild_id, arrival.id, arrival.at)
    guilds.remember_member(connection, member)
    connection.execute(
        attempts.insert(),
        {
            "source_id": arrival.source_id,
            "arrival": arrival.id,
            "made_at": arrival.at,
            "season": season,
            "guild_id": member.guild_id,
            "challenge_id": challenge.id,
            "user_id": member.id,
            "number": attempt.number,
            "sequence": sequence,
            "answer": attempt.answer,
            "grade": attempt.grade,
            "hints": entry.hints,
            "points": attempt.points,
            "gain": gain,
            "cost": None if attempt.cost is None else str(attempt.cost),
        },
    )
    if isinstance(challenge, Round):
        return  # its meeting counts the attempts itself
    if not isinstance(challenge, Duel):
        _add_to_score(connection, member, season, gain)

    if challenge.state in (State.CLOSING, State.CLOSED):
        _correct_the_results(connection, challenge, arrival.at)
    elif isinstance(challenge, Duel):
        both_have_used_all = sequence == 2 * ATTEMPTS
        if attempt.is_correct or both_have_used_all:
            status = challenge.final_status(of(connection, challenge.id))
            transitions.end_duel_by_answer(connection, challenge.id, status, arrival)
    elif attempt.is_correct and challenge.state is State.OPEN:
        transitions.recount_soon(connection, challenge, arrival.at, busy=sequence > _BUSY_FROM)


def _correct_the_results(connection: Connection, challenge: Challenge, now: datetime) -> None:
    """Count an answer that was in time, but reached the inbox only after another process had closed the challenge."""
    if isinstance(challenge, Duel) and challenge.status in DECIDED_BY_ANSWERS:
        transitions.decide_duel(connection, challenge.id, challenge.status_by_answers(of(connection, challenge.id)))
    transitions.close_again(connection, challenge.id, now)
    connection.execute(tallies.delete().where(tallies.c.challenge_id == challenge.id))


def take_hint(
    connection: Connection, member: Member, challenge_id: int, position: Position, now: datetime
) -> HintsTaken:
    """Charge for a hint, once for each position, and give the number that this member has now had."""
    guilds.lock_for(connection, member)
    challenge = to_try(connection, member, challenge_id, now)
    if not challenge.offers_hints:
        raise RefusalError("A duel has no hints, and nor has a meeting.")
    guilds.remember_member(connection, member)
    guilds.put(connection, hints, challenge_id=challenge_id, user_id=member.id, position=position_digits(position))
    so_far = len(_hinted_positions(connection, challenge_id, member))
    return HintsTaken(so_far, cost_points=_is_scoring(connection, challenge, member))


def take_opening_hint(
    connection: Connection, member: Member, challenge_id: int, plan: Plan, press_id: int, now: datetime
) -> OpeningHint:
    """Give the best route to one move past what this member has seen, and charge for that move.

    Discord's ids rise with time. So a double tap, or a press after a reply that never came, buys nothing new.
    """
    guilds.lock_for(connection, member)
    seen = _hinted_positions(connection, challenge_id, member, hints.c.shown_in < press_id)
    opening = opening_hint(plan, seen)
    taken = take_hint(connection, member, challenge_id, opening.before_last, now)
    return OpeningHint(opening.moves, taken, reason(plan.puzzle, opening.before_last))


def hints_shown(connection: Connection, member: Member, challenge_id: int, message_id: int) -> None:
    """Record that this message has shown the member every hint that they have paid for."""
    unseen = (hints.c.challenge_id == challenge_id) & (hints.c.user_id == member.id) & hints.c.shown_in.is_(None)
    connection.execute(hints.update().where(unseen).values(shown_in=message_id))


def _hinted_positions(
    connection: Connection, challenge_id: int, member: Member, *only: ColumnElement[bool]
) -> set[Position]:
    query = select(hints.c.position).where(hints.c.challenge_id == challenge_id, hints.c.user_id == member.id, *only)
    return {position_from_digits(digits) for digits in connection.scalars(query)}


def progress(
    connection: Connection, member: Member, challenge_id: int, now: datetime, *, agreed: int | None = None
) -> Answers:
    """Give everyone's attempts. Whoever sees them while the challenge is open scores nothing on it.

    `agreed` is the number of points that the member has agreed to lose, if they have been asked.
    """
    challenge = challenge_store.get_as_host(connection, member, challenge_id)
    if challenge.is_open(now):
        is_own = (attempts.c.challenge_id == challenge_id) & (attempts.c.user_id == member.id)
        if _is_scoring(connection, challenge, member):
            check_stake_is_agreed(of(connection, challenge_id, is_own), agreed)
        markers.make_friendly(connection, challenge_id, member.id)
        connection.execute(attempts.update().where(is_own).values(points=0, gain=0))
        _recount_scores(connection, member.guild_id, member.id)
    return Answers(challenge, of(connection, challenge_id))


def _add_to_score(connection: Connection, member: Member, season: int, gain: int) -> None:
    is_own = (scores.c.guild_id == member.guild_id) & (scores.c.season == season) & (scores.c.user_id == member.id)
    updated = connection.execute(scores.update().where(is_own).values(points=scores.c.points + gain))
    if not updated.rowcount:
        first_score = scores.insert().values(guild_id=member.guild_id, season=season, user_id=member.id, points=gain)
        connection.execute(first_score)


def _recount_scores(connection: Connection, guild_id: int, user_id: int) -> None:
    """Work a member's scores out afresh from their attempts."""
    connection.execute(scores.delete().where(scores.c.guild_id == guild_id, scores.c.user_id == user_id))
    totals = (
        select(attempts.c.guild_id, attempts.c.season, attempts.c.user_id, func.sum(attempts.c.gain))
        .join(challenges)
        .where(attempts.c.guild_id == guild_id, attempts.c.user_id == user_id, is_for_the_season)
        .group_by(attempts.c.guild_id, attempts.c.season, attempts.c.user_id)
    )
    connection.execute(scores.insert().from_select(["guild_id", "season", "user_id", "points"], totals))
