"""Forgetting a member, or a server that has removed the bot."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select, union

from bot.db import erasures, guilds, tables
from bot.db.tables import attempts, challenges, hints, inbox, members, scores
from bot.group.challenges.duel import DuelStatus
from bot.group.challenges.rules import State
from bot.group.challenges.store import challenges as challenge_store
from bot.group.challenges.store import markers, tallies, transitions
from solver.engine.verdict import Grade

KEPT_AFTER_REMOVAL = timedelta(days=30)
_LATEST_ANSWER = timedelta(minutes=15)  # after this, no answer that was sent can still be on its way

Eraser = Callable[[Connection, int], None]  # erases what another feature has stored about a user id


class Erased(NamedTuple):
    attempts: int
    guild_ids: list[int]


def forget(connection: Connection, user_id: int, erasers: Sequence[Eraser], now: datetime, press_id: int) -> Erased:
    """Erase a member from every server."""
    erasures.begin(connection, user_id, press_id, now)  # from here on, the member can join no other server
    guild_ids = _servers_of(connection, user_id)
    for guild_id in guild_ids:
        guilds.lock(connection, guild_id)
    is_own_attempt = attempts.c.guild_id.in_(guild_ids) & (attempts.c.user_id == user_id)

    _keep_limits(connection, user_id, is_own_attempt, now)
    _give_up_duels(connection, user_id, now)
    _recount_closed_posts(connection, is_own_attempt, now)
    tallies.take_out(connection, is_own_attempt)
    connection.execute(inbox.delete().where(inbox.c.user_id == user_id))
    connection.execute(scores.delete().where(scores.c.guild_id.in_(guild_ids), scores.c.user_id == user_id))
    erased_attempts = connection.execute(attempts.delete().where(is_own_attempt)).rowcount
    connection.execute(hints.delete().where(hints.c.user_id == user_id))
    connection.execute(members.delete().where(members.c.user_id == user_id))
    _take_name_off_challenges(connection, user_id)
    for erase in erasers:
        erase(connection, user_id)
    return Erased(erased_attempts, guild_ids)


def _servers_of(connection: Connection, user_id: int) -> list[int]:
    """Give the servers that hold something about a member. They are sorted, so that locking them cannot deadlock."""
    joined = select(members.c.guild_id).where(members.c.user_id == user_id)
    answering = select(inbox.c.guild_id).where(inbox.c.user_id == user_id)
    hosting_or_duelling = select(challenges.c.guild_id).where(challenge_store.has_host_or_opponent(user_id))
    return sorted(connection.scalars(union(joined, answering, hosting_or_duelling)))


def _keep_limits(connection: Connection, user_id: int, is_own_attempt: ColumnElement[bool], now: datetime) -> None:
    """See that being forgotten buys neither fresh attempts for points nor room for more open challenges."""
    open_ids = select(challenges.c.id).where(challenge_store.is_open(now))
    tried = select(attempts.c.challenge_id).where(is_own_attempt)
    hinted = select(hints.c.challenge_id).where(hints.c.user_id == user_id)
    for challenge_id in connection.scalars(open_ids.where(challenges.c.id.in_(union(tried, hinted)))).all():
        markers.make_friendly(connection, challenge_id, user_id)
        transitions.redraw_now(connection, challenge_id, now)  # its count of solvers may have changed
    for challenge_id in connection.scalars(open_ids.where(challenges.c.host_id == user_id)).all():
        markers.mark_host(connection, challenge_id, user_id)


def _recount_closed_posts(connection: Connection, is_own_attempt: ColumnElement[bool], now: datetime) -> None:
    """Have the posts edited that count this member among their solvers, so that they agree with their Results."""
    solved = select(attempts.c.challenge_id).where(is_own_attempt, attempts.c.grade == Grade.CORRECT)
    closed = select(challenges.c.id).where(challenges.c.id.in_(solved), challenges.c.state == State.CLOSED)
    for challenge_id in connection.scalars(closed.where(tables.is_for_the_season)).all():
        transitions.redraw_now(connection, challenge_id, now)


def _give_up_duels(connection: Connection, user_id: int, now: datetime) -> None:
    """Resign the member's running duels, and let their invitations lapse now."""
    own = select(challenges.c.id, challenges.c.host_id).where(challenge_store.has_host_or_opponent(user_id))
    for duel in connection.execute(own.where(challenges.c.duel == DuelStatus.RUNNING)).all():
        status = DuelStatus.HOST_RESIGNED if duel.host_id == user_id else DuelStatus.OPPONENT_RESIGNED
        transitions.decide_duel(connection, duel.id, status)
    for duel in connection.execute(own.where(challenge_store.is_live_duel(now))).all():
        transitions.move_deadline(connection, duel.id, closes_at=now, now=now)


def _take_name_off_challenges(connection: Connection, user_id: int) -> None:
    is_host = challenges.c.host_id == user_id
    is_opponent = challenges.c.opponent_id == user_id
    connection.execute(challenges.delete().where(is_host, challenges.c.state == State.DRAFT))
    connection.execute(challenges.update().where(is_host).values(host_id=None, host_name=None))
    connection.execute(challenges.update().where(is_opponent).values(opponent_id=None, opponent_name=None))


def sweep(connection: Connection, is_member: Callable[[int], bool | None], now: datetime) -> int:
    """Note which servers the bot has left or rejoined, and erase those left long ago. Give how many were erased.

    `is_member` gives None for a server that is another process's to judge.
    """
    _erase_old_hashes(connection, now)
    servers = tables.guilds
    erased = 0
    for server in connection.execute(select(servers.c.id, servers.c.removed_at).order_by(servers.c.id)).all():
        is_present = is_member(server.id)
        if is_present is None:
            continue
        is_this_server = servers.c.id == server.id
        if is_present:
            if server.removed_at:
                connection.execute(servers.update().where(is_this_server).values(removed_at=None))
        elif server.removed_at is None:
            connection.execute(servers.update().where(is_this_server).values(removed_at=now))
        elif now - server.removed_at >= KEPT_AFTER_REMOVAL:
            erased += connection.execute(servers.delete().where(is_this_server)).rowcount
    return erased


def _erase_old_hashes(connection: Connection, now: datetime) -> None:
    """Erase the hashes of members' ids that no late answer can need any more."""
    settled = now - _LATEST_ANSWER
    connection.execute(tables.erasures.delete().where(tables.erasures.c.made_at < settled))
    its_challenge_is_over = select(challenges.c.id).where(
        challenges.c.id == tables.markers.c.challenge_id,
        challenges.c.state == State.CLOSED,
        challenges.c.closes_at < settled,
    )
    connection.execute(tables.markers.delete().where(its_challenge_is_over.exists()))
