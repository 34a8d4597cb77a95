"""Forgetting a member, or a server that has removed the bot."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from sqlalchemy import Connection, select, union

from bot.db import erasures, guilds, tables
from bot.db.tables import attempts, hints, members
from bot.group.challenges.rules import Duel, State
from bot.group.challenges.store import challenges, inbox, tallies
from bot.group.challenges.store.attempts import a
from bot.group.challenges.store.challenges import c

KEPT_AFTER_REMOVAL = timedelta(days=30)
_LATEST_ANSWER = timedelta(minutes=15)  # after this, no answer that was sent can still be on its way


Eraser = Callable[[Connection, int], None]


def forget(
    connection: Connection, user_id: int, erasers: Sequence[Eraser], now: datetime, press_id: int
) -> tuple[int, list[int]]:
    """Erase a member from every server. Gives the number of attempts erased, and those servers."""
    erasures.begin(connection, user_id, press_id, now)  # from here on, the member can join no other server
    took_part = challenges.took_part(user_id)
    joined = select(members.c.guild_id).where(members.c.user_id == user_id)
    waiting = select(inbox.i.guild_id).where(inbox.i.user_id == user_id)
    servers = sorted(connection.scalars(union(joined, waiting, select(c.guild_id).where(took_part))))
    for guild_id in servers:
        guilds.lock(connection, guild_id)
    connection.execute(tables.inbox.delete().where(inbox.i.user_id == user_id))
    own = a.guild_id.in_(servers) & (a.user_id == user_id)
    begun = union(select(a.challenge_id).where(own), select(hints.c.challenge_id).where(hints.c.user_id == user_id))
    for challenge_id in connection.scalars(select(c.id).where(c.id.in_(begun), challenges.is_open(now))).all():
        challenges.make_friendly(connection, challenge_id, user_id)  # or forgetting would buy five fresh attempts
        challenges.change(connection, challenge_id, due_at=now)  # its count of solvers may have changed
    for challenge_id in connection.scalars(select(c.id).where(c.host_id == user_id, challenges.is_open(now))).all():
        challenges.mark_host(connection, challenge_id, user_id)
    live = challenges.is_live_duel(now)
    for player, outcome in ((c.host_id, Duel.HOST_RESIGNED), (c.opponent_id, Duel.OPPONENT_RESIGNED)):
        running = tables.challenges.update().where(player == user_id, c.duel == Duel.RUNNING)
        connection.execute(running.values(duel=outcome))
    connection.execute(tables.challenges.update().where(took_part, live).values(closes_at=now, due_at=now))
    tallies.take_out(connection, own)
    scores = tables.scores
    connection.execute(scores.delete().where(scores.c.guild_id.in_(servers), scores.c.user_id == user_id))
    erased = connection.execute(attempts.delete().where(own)).rowcount
    connection.execute(hints.delete().where(hints.c.user_id == user_id))
    connection.execute(members.delete().where(members.c.user_id == user_id))
    connection.execute(tables.challenges.delete().where(c.host_id == user_id, c.state == State.DRAFT))
    connection.execute(tables.challenges.update().where(c.host_id == user_id).values(host_id=None, host_name=None))
    as_opponent = tables.challenges.update().where(c.opponent_id == user_id)
    connection.execute(as_opponent.values(opponent_id=None, opponent_name=None))
    for erase in erasers:
        erase(connection, user_id)
    return erased, servers


def sweep(connection: Connection, is_member: Callable[[int], bool | None], now: datetime) -> int:
    """Note which servers the bot has left or rejoined, and erase those left long ago. Gives how many were erased.

    It also erases the hashes that are no longer needed. `is_member` gives None for a server that is another
    process's to judge.
    """
    settled = now - _LATEST_ANSWER
    connection.execute(tables.erasures.delete().where(tables.erasures.c.made_at < settled))
    over = select(c.id).where(c.id == tables.markers.c.challenge_id, c.state == State.CLOSED, c.closes_at < settled)
    connection.execute(tables.markers.delete().where(over.exists()))
    g, erased = tables.guilds.c, 0
    for guild_id, removed_at in connection.execute(select(g.id, g.removed_at).order_by(g.id)).all():
        present = is_member(guild_id)
        if present is False and removed_at and now - removed_at >= KEPT_AFTER_REMOVAL:
            erased += connection.execute(tables.guilds.delete().where(g.id == guild_id)).rowcount
        elif present is not None and present == bool(removed_at):
            connection.execute(tables.guilds.update().where(g.id == guild_id), {"removed_at": None if present else now})
    return erased
