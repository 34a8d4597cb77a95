"""Setting, finding and ending challenges."""

import secrets
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from bot.db import guilds
from bot.db.tables import challenges
from bot.errors import RefusalError
from bot.group.challenges.duel import Duel
from bot.group.challenges.hosting import RankedChallengeError, check_may_run, check_room
from bot.group.challenges.round import Round
from bot.group.challenges.rules import Challenge, State, Terms
from bot.group.challenges.store import markers, transitions
from bot.group.challenges.store.rows import challenge_from
from bot.tasks.generator import Wanted
from bot.tasks.members import Member
from bot.tasks.supply import History, TaskSupply
from bot.tasks.task import Kind, Task
from solver.model import codec


class Draft(NamedTuple):
    """A host's own puzzle, before they post it."""

    challenge: Challenge
    by_organiser: bool  # so it may be planned instead


def is_open(now: datetime) -> ColumnElement[bool]:
    return challenges.c.state.in_([State.UNSENT, State.OPEN]) & (challenges.c.closes_at > now)


def is_live_duel(now: datetime) -> ColumnElement[bool]:
    """Select the invitations that have not lapsed, and the duels that are running."""
    is_live = challenges.c.state.in_([State.INVITED, State.OPEN]) & (challenges.c.closes_at > now)
    return challenges.c.duel.is_not(None) & is_live


def has_host_or_opponent(user_id: int) -> ColumnElement[bool]:
    return (challenges.c.host_id == user_id) | (challenges.c.opponent_id == user_id)


def get(connection: Connection, guild_id: int, challenge_id: int) -> Challenge:
    """Read one challenge. Every way to a challenge names its server, so that no server can reach another's."""
    query = select(challenges).where(challenges.c.id == challenge_id, challenges.c.guild_id == guild_id)
    row = connection.execute(query).first()
    if row is None:
        raise RefusalError("I no longer have that challenge. Set a new one with `/hanoi challenge`.")
    return challenge_from(row)


def get_as_host(connection: Connection, member: Member, challenge_id: int) -> Challenge:
    """Lock the server and read a challenge, if this member is its host or an organiser."""
    organiser_role = guilds.lock(connection, member.guild_id)
    challenge = get(connection, member.guild_id, challenge_id)
    if isinstance(challenge, Duel):
        raise RefusalError("That is a duel. Only its players can end it, with **Resign**.")
    if isinstance(challenge, Round):
        raise RefusalError("That is a meeting's round. Its host can end it, with **Reveal**.")
    check_may_run(organiser=member.organises(organiser_role), host=_is_host(connection, member, challenge))
    return challenge


def running(connection: Connection, guild_id: int, now: datetime) -> list[Challenge]:
    """Give a server's open challenges, its duels among them, but no meeting's round."""
    query = (
        select(challenges)
        .where(challenges.c.guild_id == guild_id, challenges.c.meeting_id.is_(None), is_open(now))
        .order_by(challenges.c.number)
    )
    return [challenge_from(row) for row in connection.execute(query)]


def open_for_organiser(connection: Connection, member: Member, now: datetime) -> list[Challenge]:
    """Give the open challenges that an organiser may end."""
    guilds.check_organiser(connection, member)
    return [challenge for challenge in running(connection, member.guild_id, now) if not isinstance(challenge, Duel)]


def next_number(connection: Connection, guild_id: int) -> int:
    last = connection.scalar(select(func.max(challenges.c.number)).where(challenges.c.guild_id == guild_id))
    return (last or 0) + 1


def history(connection: Connection, guild_id: int, now: datetime) -> History:
    """Return what the server has had, so that a generated task can be a new one."""
    query = select(challenges.c.fingerprint, challenges.c.step, is_open(now).label("is_open"))
    rows = connection.execute(query.where(challenges.c.guild_id == guild_id)).all()
    used = frozenset((row.fingerprint, row.step) for row in rows)
    still_open = frozenset(row.fingerprint for row in rows if row.is_open)
    return History(used, still_open)


def create(
    connection: Connection,
    supply: TaskSupply,
    host: Member,
    channel_id: int,
    kind: Kind | None,
    terms: Terms,
    now: datetime,
) -> Challenge:
    """Open a generated challenge. With no kind given, the kinds take turns."""
    organiser = host.organises(guilds.lock_for(connection, host))
    _check_room(connection, host, None, running(connection, host.guild_id, now), organiser=organiser)
    number = next_number(connection, host.guild_id)
    wanted = Wanted(kind or Kind.in_turn(number - 1), terms.difficulty, terms.minutes)
    generated = supply.take(wanted, history(connection, host.guild_id, now))
    columns = _hosted_columns(host, channel_id, terms, now, organiser=organiser)
    columns |= {"state": State.OPEN, "number": number, "due_at": columns["closes_at"]}
    return insert(connection, generated.task, generated.seed, **columns)


def draft(
    connection: Connection, host: Member, channel_id: int, task: Task, terms: Terms, seed: int, now: datetime
) -> Draft:
    """Keep a host's own puzzle until they post it. They have seen its answer, so it is friendly for them."""
    organiser = host.organises(guilds.lock_for(connection, host))
    others = running(connection, host.guild_id, now)
    if organiser:  # the draft may be for the plan, where the limits on open challenges do not apply
        others = [other for other in others if other.task.puzzle == task.puzzle]
    _check_room(connection, host, task, others, organiser=organiser)
    columns = _hosted_columns(host, channel_id, terms, now, organiser=organiser)
    challenge = insert(connection, task, seed, **columns, state=State.DRAFT, due_at=now + transitions.DRAFT_LIFE)
    markers.make_friendly(connection, challenge.id, host.id)
    return Draft(challenge, by_organiser=organiser)


def publish(connection: Connection, host: Member, challenge_id: int, now: datetime) -> Challenge:
    """Open a host's draft. It stays ranked only if they are still an organiser."""
    organiser = host.organises(guilds.lock_for(connection, host))
    challenge = get(connection, host.guild_id, challenge_id)
    if challenge.state is not State.DRAFT:
        raise RefusalError("That challenge has been posted already, or planned.")
    if challenge.host_id != host.id:
        raise RefusalError("Only the member who wrote that challenge can post it.")
    _check_room(connection, host, challenge.task, running(connection, host.guild_id, now), organiser=organiser)
    number = next_number(connection, host.guild_id)
    transitions.open_draft(connection, challenge, now, number=number, ranked=challenge.ranked and organiser)
    return get(connection, host.guild_id, challenge_id)


def end(
    connection: Connection, member: Member, challenge_id: int, press_id: int, now: datetime, *, sure: bool = True
) -> Challenge:
    """End a challenge before its deadline. A ranked one ends only if the member is `sure`."""
    challenge = get_as_host(connection, member, challenge_id)
    if not challenge.is_open(now):
        raise RefusalError("This challenge has closed already.")
    if challenge.ranked and not sure:
        raise RankedChallengeError(challenge)
    transitions.end_early(connection, challenge_id, press_id, now)
    return challenge


def insert(connection: Connection, task: Task, seed: int, *, guild_id: int, **columns: Any) -> Challenge:
    """Store a new row. The puzzle is stored beside its seed, so that a later generator cannot change it."""
    statement = challenges.insert().values(
        id=secrets.randbelow(10**12),
        guild_id=guild_id,
        season=guilds.current_season(connection, guild_id),
        tries=0,
        seed=seed,
        kind=task.kind,
        step=task.step,
        fingerprint=codec.fingerprint(task.puzzle),
        **codec.to_fields(task.puzzle)._asdict(),
        **columns,
    )
    return challenge_from(connection.execute(statement.returning(challenges)).one())


def _hosted_columns(host: Member, channel_id: int, terms: Terms, now: datetime, *, organiser: bool) -> dict[str, Any]:
    return {
        "guild_id": host.guild_id,
        "channel_id": channel_id,
        "host_id": host.id,
        "title": terms.title,
        "text": terms.text,
        "difficulty": terms.difficulty,
        "ranked": terms.is_ranked(organiser=organiser),
        "opens_at": now,
        "closes_at": now + timedelta(minutes=terms.minutes),
    }


def _check_room(
    connection: Connection, host: Member, task: Task | None, others: list[Challenge], *, organiser: bool
) -> None:
    own = [other for other in others if _is_host(connection, host, other)]
    check_room(task, others, own, organiser=organiser)


def _is_host(connection: Connection, member: Member, challenge: Challenge) -> bool:
    if isinstance(challenge, Duel) or challenge.day:
        return False
    if challenge.host_id is None:
        return markers.is_forgotten_host(connection, challenge.id, member.id)
    return challenge.host_id == member.id
