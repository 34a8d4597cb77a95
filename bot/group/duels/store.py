"""A duel is a row of `challenges`, and its answers are attempts. Only its beginning is its own."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, func, select

from bot.db import guilds, tables
from bot.errors import RefusalError
from bot.group.challenges.rules import Challenge, Duel, State
from bot.group.challenges.store import challenges
from bot.group.challenges.store.challenges import c
from bot.group.duels.rules import INVITATION_MINUTES, check_free, check_not_pestering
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
) -> Challenge:
    guilds.lock_for(connection, member)
    _, difficulty, minutes = terms
    live = challenges.is_live_duel(now)
    own = select(tables.challenges).where(c.guild_id == member.guild_id, live, challenges.took_part(member.id))
    check_free(member.id, opponent.id, [challenges.from_row(row) for row in connection.execute(own)])
    refused = c.duel.in_([Duel.DECLINED, Duel.LAPSED, Duel.INVITED]) & (c.state != State.DRAFT)
    to_them = (c.guild_id == member.guild_id) & (c.host_id == member.id) & (c.opponent_id == opponent.id)
    check_not_pestering(connection.scalar(select(func.max(c.closes_at)).where(to_them, refused)), now)
    seed, task = supply.take(terms, challenges.history(connection, member.guild_id, now))
    lapses = now + timedelta(minutes=INVITATION_MINUTES)
    who: dict[str, object] = {"guild_id": member.guild_id, "channel_id": channel_id, "host_id": member.id}
    who |= {"host_name": member.name, "opponent_id": opponent.id, "opponent_name": opponent.name}
    what = {"difficulty": difficulty, "minutes": minutes, "ranked": False, "duel": Duel.INVITED, "state": State.INVITED}
    return challenges.insert(connection, task, seed, **who, **what, opens_at=now, closes_at=lapses, due_at=lapses)


def respond(connection: Connection, member: Member, key: int, now: datetime, *, accept: bool) -> Challenge:
    """Accept or decline. The challenger may decline too, which withdraws the invitation."""
    duel = as_player(connection, member, key)
    if accept and member.id != duel.opponent_id:
        raise RefusalError("Only your opponent can accept. **Decline** withdraws your invitation.")
    if duel.state is not State.INVITED or now >= duel.closes_at:
        raise RefusalError("That invitation has expired, or has been answered. Start another with `/hanoi duel`.")
    if accept:
        deadline = now + timedelta(minutes=duel.minutes or 0)
        times = {"opens_at": now, "closes_at": deadline, "due_at": now}
        challenges.change(connection, key, state=State.OPEN, duel=Duel.RUNNING, **times)
    else:
        challenges.change(connection, key, duel=Duel.DECLINED, closes_at=now, due_at=now)
    return challenges.get(connection, member.guild_id, key)


def resign(connection: Connection, member: Member, key: int, now: datetime, *, sure: bool = True) -> None:
    """For a member who is not yet `sure`, only check that they could resign."""
    duel = as_player(connection, member, key)
    if duel.duel is not Duel.RUNNING or not duel.is_open(now):
        raise RefusalError("This duel is over already.")
    outcome = Duel.HOST_RESIGNED if member.id == duel.host_id else Duel.OPPONENT_RESIGNED
    if sure:
        challenges.change(connection, key, duel=outcome, closes_at=now, due_at=now)


def as_player(connection: Connection, member: Member, key: int) -> Challenge:
    guilds.lock(connection, member.guild_id)
    duel = challenges.get(connection, member.guild_id, key)
    if not duel.duel:
        raise RefusalError("That is not a duel. Start one with `/hanoi duel`.")
    duel.check_admits(member.id)
    return duel


def profile(connection: Connection, guild_id: int | None, user_id: int, _own: bool) -> tuple[str, str] | None:
    played = select(c.duel, c.host_id).where(c.guild_id == guild_id, challenges.took_part(user_id))
    rows = [(Duel(duel), host_id == user_id) for duel, host_id in connection.execute(played.where(c.duel.is_not(None)))]
    wins = [duel.host_won == hosted for duel, hosted in rows if duel.host_won is not None]
    draws = sum(duel is Duel.DRAWN for duel, _ in rows)
    return ("Duels", f"Wins {sum(wins)} · losses {wins.count(False)} · draws {draws}") if wins or draws else None
