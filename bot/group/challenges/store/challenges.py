"""Setting, finding and ending challenges."""

import hashlib
import secrets
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, select

from bot.db import guilds
from bot.db.tables import challenges, markers
from bot.errors import RefusalError
from bot.group.challenges.rules import Challenge, Duel, RankedChallengeError, State, Terms, check_may_run, check_room
from bot.tasks.generator import Wanted
from bot.tasks.members import Member
from bot.tasks.supply import History, TaskSupply
from bot.tasks.task import Difficulty, Kind, Task
from solver.model import codec
from solver.model.codec import fingerprint

DRAFT_LIFE = timedelta(days=1)
_BUSY_POST_DELAY = timedelta(seconds=30)
c = challenges.c


def get(connection: Connection, guild_id: int, challenge_id: int) -> Challenge:
    """Read one challenge. Every way to a challenge names its server, so that no server can reach another's."""
    row = connection.execute(select(challenges).where(c.id == challenge_id, c.guild_id == guild_id)).first()
    if row is None:
        raise RefusalError("I no longer have that challenge. Set a new one with `/hanoi challenge`.")
    return from_row(row)


def from_row(row: Row[Any]) -> Challenge:
    puzzle = codec.from_fields(codec.Fields(row.start, row.goal, row.matrix, row.weights))
    task = Task(Kind(row.kind), puzzle, row.step)
    copied = ("id", "guild_id", "channel_id", "message_id", "number", "host_id", "day", "title", "text", "ranked")
    of_a_duel = ("opponent_id", "minutes", "host_name", "opponent_name")
    plain = {name: getattr(row, name) for name in (*copied, "opens_at", "closes_at", "closed_by", *of_a_duel)}
    difficulty, state, duel = Difficulty(row.difficulty), State(row.state), row.duel and Duel(row.duel)
    return Challenge(**plain, task=task, difficulty=difficulty, state=state, duel=duel)


def is_live_duel(now: datetime) -> ColumnElement[bool]:
    """True of an invitation that has not lapsed, and of a duel that is running."""
    return c.duel.is_not(None) & c.state.in_([State.INVITED, State.OPEN]) & (c.closes_at > now)


def is_open(now: datetime) -> ColumnElement[bool]:
    return c.state.in_([State.UNSENT, State.OPEN]) & (c.closes_at > now)


def took_part(user_id: int) -> ColumnElement[bool]:
    return (c.host_id == user_id) | (c.opponent_id == user_id)


def open_ranked(connection: Connection, guild_id: int, now: datetime) -> frozenset[str]:
    """Return the fingerprints of the puzzles that are being played for points, or in a duel."""
    query = select(c.fingerprint).where(c.guild_id == guild_id, c.ranked | c.duel.is_not(None), is_open(now))
    return frozenset(connection.scalars(query))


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
    organiser = _check_room(connection, host, None, now)
    number = next_number(connection, host.guild_id)
    wanted = Wanted(kind or Kind.in_turn(number - 1), terms.difficulty, terms.minutes)
    seed, task = supply.take(wanted, history(connection, host.guild_id, now))
    hosted = _hosted(host, channel_id, terms, organiser, now)
    return insert(connection, task, seed, **hosted, state=State.OPEN, number=number, due_at=hosted["closes_at"])


def draft(
    connection: Connection, host: Member, channel_id: int, task: Task, terms: Terms, seed: int, now: datetime
) -> tuple[Challenge, bool]:
    """Keep a host's own puzzle until they post it, and say whether they are an organiser, who may plan it instead.

    They have seen its answer, so it is friendly for them.
    """
    organiser = _check_room(connection, host, task, now, drafting=True)
    hosted = _hosted(host, channel_id, terms, organiser, now)
    challenge = insert(connection, task, seed, **hosted, state=State.DRAFT, due_at=now + DRAFT_LIFE)
    make_friendly(connection, challenge.id, host.id)
    return challenge, organiser


def publish(connection: Connection, host: Member, challenge_id: int, now: datetime) -> Challenge:
    guilds.lock_for(connection, host)
    challenge = get(connection, host.guild_id, challenge_id)
    if challenge.state is not State.DRAFT:
        raise RefusalError("That challenge has been posted already, or planned.")
    if challenge.host_id != host.id:
        raise RefusalError("Only the member who wrote that challenge can post it.")
    organiser = _check_room(connection, host, challenge.task, now)
    closes_at = now + (challenge.closes_at - challenge.opens_at)
    number, ranked = next_number(connection, host.guild_id), challenge.ranked and organiser
    times = {"opens_at": now, "closes_at": closes_at, "due_at": closes_at}
    season = guilds.season(connection, host.guild_id)[0]
    change(connection, challenge_id, state=State.OPEN, number=number, ranked=ranked, season=season, **times)
    return get(connection, host.guild_id, challenge_id)


def recount_soon(connection: Connection, challenge: Challenge, now: datetime, *, busy: bool) -> None:
    """Ask for the post's count of solvers to be edited. Discord limits edits, so a busy post has them less often."""
    due = min(now + _BUSY_POST_DELAY, challenge.closes_at) if busy else now
    is_later_or_in_hand = (c.due_at > due) | (c.tries > 0)
    connection.execute(challenges.update().where(c.id == challenge.id, is_later_or_in_hand).values(due_at=due))


def withdraw(connection: Connection, challenge_id: int, now: datetime) -> None:
    """A challenge whose post Discord refused is a draft again."""
    change(connection, challenge_id, state=State.DRAFT, number=None, due_at=now + DRAFT_LIFE)


def end(
    connection: Connection, member: Member, challenge_id: int, press_id: int, now: datetime, *, sure: bool = True
) -> Challenge:
    if not (challenge := get_as_host(connection, member, challenge_id)).is_open(now):
        raise RefusalError("This challenge has closed already.")
    if challenge.ranked and not sure:
        raise RankedChallengeError(challenge)
    change(connection, challenge_id, closes_at=now, closed_by=press_id, due_at=now)
    return challenge


def get_as_host(connection: Connection, member: Member, challenge_id: int) -> Challenge:
    role = guilds.lock(connection, member.guild_id)
    challenge = get(connection, member.guild_id, challenge_id)
    if challenge.duel:
        raise RefusalError("That is a duel. Only its players can end it, with **Resign**.")
    check_may_run(organiser=member.organises(role), host=_hosts(connection, member, challenge))
    return challenge


def change(connection: Connection, challenge_id: int, /, **values: Any) -> None:
    connection.execute(challenges.update().where(c.id == challenge_id).values(values))


def make_friendly(connection: Connection, challenge_id: int, user_id: int) -> None:
    guilds.put(connection, markers, challenge_id=challenge_id, digest=digest(challenge_id, user_id))


def is_friendly_for(connection: Connection, challenge_id: int, user_id: int) -> bool:
    return _is_marked(connection, challenge_id, digest(challenge_id, user_id))


def mark_host(connection: Connection, challenge_id: int, user_id: int) -> None:
    """Let a challenge count towards the limit of a host whose id is about to be erased."""
    guilds.put(connection, markers, challenge_id=challenge_id, digest=digest(challenge_id, user_id, "host"))


def _hosts(connection: Connection, member: Member, challenge: Challenge) -> bool:
    if challenge.host_id is not None or challenge.day or challenge.duel:
        return challenge.host_id == member.id and not challenge.duel
    return _is_marked(connection, challenge.id, digest(challenge.id, member.id, "host"))


def _is_marked(connection: Connection, challenge_id: int, hashed: str) -> bool:
    marker = (markers.c.challenge_id == challenge_id) & (markers.c.digest == hashed)
    return connection.scalar(select(markers.c.digest).where(marker)) is not None


def running(connection: Connection, guild_id: int, now: datetime) -> list[Challenge]:
    rows = connection.execute(select(challenges).where(c.guild_id == guild_id, is_open(now)).order_by(c.number))
    return [from_row(row) for row in rows]


def open_for_organiser(connection: Connection, member: Member, now: datetime) -> list[Challenge]:
    guilds.check_organiser(connection, member)
    return [one for one in running(connection, member.guild_id, now) if not one.duel]


def next_number(connection: Connection, guild_id: int) -> int:
    return (connection.scalar(select(func.max(c.number)).where(c.guild_id == guild_id)) or 0) + 1


def history(connection: Connection, guild_id: int, now: datetime) -> History:
    """Return what the server has had, so that a generated task can be a new one."""
    query = select(c.fingerprint, c.step, is_open(now).label("is_open")).where(c.guild_id == guild_id)
    rows = connection.execute(query).all()
    used = frozenset((row.fingerprint, row.step) for row in rows)
    return History(used, frozenset(row.fingerprint for row in rows if row.is_open))


def insert(connection: Connection, task: Task, seed: int, **values: Any) -> Challenge:
    """Store a challenge. The puzzle is stored beside its seed, so that a later generator cannot change it."""
    puzzle = task.puzzle
    season = guilds.season(connection, values["guild_id"])[0]
    values |= {"id": secrets.randbelow(10**12), "seed": seed, "tries": 0, "season": season}
    values |= {"kind": task.kind, "step": task.step, "fingerprint": fingerprint(puzzle)}
    values |= codec.to_fields(puzzle)._asdict()
    return from_row(connection.execute(challenges.insert().values(values).returning(challenges)).one())


def _hosted(host: Member, channel_id: int, terms: Terms, organiser: bool, now: datetime) -> dict[str, Any]:
    who = {"guild_id": host.guild_id, "channel_id": channel_id, "host_id": host.id}
    what = {"title": terms.title, "text": terms.text, "difficulty": terms.difficulty}
    when = {"opens_at": now, "closes_at": now + timedelta(minutes=terms.minutes)}
    return {**who, **what, **when, "ranked": terms.is_ranked(organiser=organiser)}


def _check_room(
    connection: Connection, host: Member, task: Task | None, now: datetime, *, drafting: bool = False
) -> bool:
    """Refuse one challenge too many, or a second of the same puzzle. Says whether the host is an organiser."""
    organiser = host.organises(guilds.lock_for(connection, host))
    others = running(connection, host.guild_id, now)
    if drafting and organiser:  # the draft may be for the plan, where the limits do not apply
        others = [other for other in others if task and other.task.puzzle == task.puzzle]
    check_room(task, others, [other for other in others if _hosts(connection, host, other)], organiser=organiser)
    return organiser


def digest(*parts: object) -> str:
    return hashlib.sha256(":".join(map(str, parts)).encode()).hexdigest()
