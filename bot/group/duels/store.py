"""Starting and giving up duels. A duel is a row of `challenges`, and its answers are attempts."""

from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection, select

from bot.db import guilds
from bot.db.tables import challenges, is_hidden, members
from bot.errors import RefusalError
from bot.group.challenges.duel import NOT_ACCEPTED, WON_BY_HOST, WON_BY_OPPONENT, Duel, DuelStatus
from bot.group.challenges.rules import State
from bot.group.challenges.store import challenges as challenge_store
from bot.group.challenges.store import transitions
from bot.group.challenges.store.rows import duel_from
from bot.group.duels.rules import INVITATION_MINUTES, WAIT_AFTER_REFUSAL, check_free, check_not_pestering
from bot.tasks.generator import Wanted
from bot.tasks.members import Member
from bot.tasks.supply import TaskSupply


def invite(
    connection: Connection,
    supply: TaskSupply,
    member: Member,
    opponent: Member,
    channel_id: int,
    terms: Wanted,
    now: datetime,
) -> Duel:
    """Store an invitation, with the puzzle that the two will get."""
    guilds.lock_for(connection, member)
    check_free(member.id, opponent.id, _live_duels(connection, member, now))
    check_not_pestering(_last_refused(connection, member, opponent, now), now)
    generated = supply.take(terms, challenge_store.history(connection, member.guild_id, now))
    lapses_at = now + timedelta(minutes=INVITATION_MINUTES)
    invitation = challenge_store.insert(
        connection,
        generated.task,
        generated.seed,
        guild_id=member.guild_id,
        channel_id=channel_id,
        host_id=member.id,
        host_name=member.name,
        opponent_id=opponent.id,
        opponent_name=opponent.name,
        difficulty=terms.difficulty,
        minutes=terms.minutes,
        ranked=False,
        duel=DuelStatus.INVITED,
        state=State.INVITED,
        opens_at=now,
        closes_at=lapses_at,
        due_at=lapses_at,
    )
    return _get(connection, member, invitation.id)


def rematch(
    connection: Connection, supply: TaskSupply, member: Member, duel_id: int, channel_id: int, now: datetime
) -> Duel:
    """Invite the other player of an earlier duel, on the same terms, or accept if they have invited this member.

    Their name is read and stored under one lock of the server, so that it cannot outlive their `/hanoi forget`.
    """
    guilds.lock_for(connection, member)
    earlier = _get(connection, member, duel_id)
    rival = earlier.rival_of(member.id)
    if rival.id is None or rival.name is None:
        raise RefusalError("Your opponent has asked to be forgotten. Start a new duel with `/hanoi duel`.")
    for live in _live_duels(connection, member, now):
        if live.status is DuelStatus.INVITED and live.host.id == rival.id and _terms(live) == _terms(earlier):
            return respond(connection, member, live.id, now, accept=True)
    opponent = Member(member.guild_id, rival.id, rival.name)
    return invite(connection, supply, member, opponent, channel_id, _terms(earlier), now)


def _terms(duel: Duel) -> Wanted:
    return Wanted(duel.task.kind, duel.difficulty, duel.minutes)


def respond(connection: Connection, member: Member, duel_id: int, now: datetime, *, accept: bool) -> Duel:
    """Accept or decline an invitation. The challenger may decline too, which withdraws it."""
    guilds.lock(connection, member.guild_id)
    duel = _get(connection, member, duel_id)
    if accept and member.id != duel.opponent.id:
        raise RefusalError("Only your opponent can accept. **Decline** withdraws your invitation.")
    if duel.state is not State.INVITED or now >= duel.closes_at:
        raise RefusalError("That invitation has expired, or has been answered. Start another with `/hanoi duel`.")
    if accept:
        transitions.accept_duel(connection, duel_id, now + timedelta(minutes=duel.minutes), now)
    else:
        status = DuelStatus.WITHDRAWN if member.id == duel.host.id else DuelStatus.DECLINED
        transitions.end_duel(connection, duel_id, status, now)
    return _get(connection, member, duel_id)


def resign(connection: Connection, member: Member, duel_id: int, now: datetime, *, sure: bool = True) -> None:
    """Give the duel to the other player. For a member who is not yet `sure`, only check that they could."""
    guilds.lock(connection, member.guild_id)
    duel = _get(connection, member, duel_id)
    if duel.status is not DuelStatus.RUNNING or not duel.is_open(now):
        raise RefusalError("This duel is over already.")
    if sure:
        status = DuelStatus.HOST_RESIGNED if member.id == duel.host.id else DuelStatus.OPPONENT_RESIGNED
        transitions.end_duel(connection, duel_id, status, now)


def profile(connection: Connection, guild_id: int | None, user_id: int, _own: bool) -> tuple[str, str] | None:
    """Give the heading and the text of a member's record in duels, for `/hanoi stats`."""
    query = select(challenges.c.duel, challenges.c.host_id).where(
        challenges.c.guild_id == guild_id,
        challenges.c.duel.is_not(None),
        challenge_store.has_host_or_opponent(user_id),
    )
    counts: Counter[str] = Counter()
    for row in connection.execute(query):
        was_host = row.host_id == user_id
        if row.duel in WON_BY_HOST:
            counts["wins" if was_host else "losses"] += 1
        elif row.duel in WON_BY_OPPONENT:
            counts["losses" if was_host else "wins"] += 1
        elif row.duel == DuelStatus.DRAWN:
            counts["draws"] += 1
    if not counts:
        return None
    return "Duels", f"Wins {counts['wins']} · losses {counts['losses']} · draws {counts['draws']}"


def _get(connection: Connection, member: Member, duel_id: int) -> Duel:
    """Read a duel, if this member is one of its players."""
    duel = challenge_store.get(connection, member.guild_id, duel_id)
    if not isinstance(duel, Duel):
        raise RefusalError("That is not a duel. Start one with `/hanoi duel`.")
    duel.check_admits(member.id)
    return with_hidden_players(connection, duel)


def with_hidden_players(connection: Connection, duel: Duel) -> Duel:
    is_player = members.c.user_id.in_([player.id for player in duel.players])
    query = select(members.c.user_id).where(members.c.guild_id == duel.guild_id, is_player, is_hidden)
    return replace(duel, hidden_ids=frozenset(connection.scalars(query)))


def _live_duels(connection: Connection, member: Member, now: datetime) -> list[Duel]:
    query = select(challenges).where(
        challenges.c.guild_id == member.guild_id,
        challenge_store.is_live_duel(now),
        challenge_store.has_host_or_opponent(member.id),
    )
    return [duel_from(row) for row in connection.execute(query)]


def _last_refused(connection: Connection, member: Member, opponent: Member, now: datetime) -> datetime | None:
    """Say when the member's last invitation to this opponent came to nothing, if that was lately.

    One that they withdrew does not count, as it may have been a slip. A second one does, since each pings.
    """
    query = select(challenges.c.duel, challenges.c.closes_at).where(
        challenges.c.guild_id == member.guild_id,
        challenges.c.host_id == member.id,
        challenges.c.opponent_id == opponent.id,
        challenges.c.duel.in_(NOT_ACCEPTED),
        challenges.c.state != State.DRAFT,  # Discord refused that one's post, so nobody was pinged
        challenges.c.closes_at > now - WAIT_AFTER_REFUSAL,
    )
    lately = connection.execute(query).all()
    if [row.duel for row in lately] == [DuelStatus.WITHDRAWN]:
        return None
    return max((row.closes_at for row in lately), default=None)
