"""A server's own row: its lock, its organisers and its seasons."""

from datetime import datetime
from importlib import import_module
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, Table, func, select

from bot.db import erasures
from bot.db.tables import guilds, members, seasons
from bot.errors import RefusalError
from bot.tasks.members import Member


def put(connection: Connection, table: Table, **values: Any) -> None:
    """Insert a row, or update the one with the same primary key."""
    insert = import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert  # the other would cost 2 MB
    statement = insert(table).values(values)
    keys = [column.name for column in table.primary_key]
    if changes := {name: statement.excluded[name] for name in values if name not in keys}:
        connection.execute(statement.on_conflict_do_update(index_elements=keys, set_=changes))
    else:
        connection.execute(statement.on_conflict_do_nothing())


def lock(connection: Connection, guild_id: int) -> int | None:
    """Make a server's writers take turns, across processes. Gives the organisers' role."""
    query = select(guilds.c.organiser_role_id).where(guilds.c.id == guild_id).with_for_update(key_share=True)
    if (row := connection.execute(query).first()) is None:
        put(connection, guilds, id=guild_id)
        row = connection.execute(query).one()
    role: int | None = row.organiser_role_id
    return role


def lock_for(connection: Connection, member: Member) -> int | None:
    """Lock the member and then their server, for a write that may store something about them."""
    erasures.admit(connection, member.id, member.request_id)
    return lock(connection, member.guild_id)


def lock_as_organiser(connection: Connection, member: Member) -> None:
    member.require_organiser(lock_for(connection, member))


def check_organiser(connection: Connection, member: Member) -> None:
    member.require_organiser(_organiser_role(connection, member.guild_id))


def is_organiser(connection: Connection, member: Member) -> bool:
    return member.organises(_organiser_role(connection, member.guild_id))


def _organiser_role(connection: Connection, guild_id: int) -> int | None:
    role: int | None = connection.scalar(select(guilds.c.organiser_role_id).where(guilds.c.id == guild_id))
    return role


def set_organisers(connection: Connection, member: Member, role_id: int | None) -> None:
    member.require_manager()
    put(connection, guilds, id=member.guild_id, organiser_role_id=role_id)


def current_season(connection: Connection, guild_id: int) -> int:
    """Return the current season's number, which is 0 until one is started."""
    return connection.scalar(select(func.max(seasons.c.number)).where(seasons.c.guild_id == guild_id)) or 0


def season_of_request(connection: Connection, guild_id: int, request_id: int, arrived_at: datetime) -> int:
    """Return the number of the season in which a request arrived, whichever has begun since."""
    had_begun = func.coalesce(seasons.c.started_by < request_id, seasons.c.started_at <= arrived_at)
    return connection.scalar(select(func.max(seasons.c.number)).where(seasons.c.guild_id == guild_id, had_begun)) or 0


def season_names(connection: Connection, guild_id: int) -> dict[int, str]:
    query = select(seasons.c.number, seasons.c.name).where(seasons.c.guild_id == guild_id)
    return dict(connection.execute(query.order_by(seasons.c.number)).all())


def zone(connection: Connection, guild_id: int) -> ZoneInfo:
    """Return the time zone of the server's last schedule."""
    return ZoneInfo(connection.scalar(select(guilds.c.zone).where(guilds.c.id == guild_id)) or "UTC")


def start_season(connection: Connection, member: Member, name: str, now: datetime) -> None:
    lock_as_organiser(connection, member)
    if name.casefold() in (taken.casefold() for taken in season_names(connection, member.guild_id).values()):
        raise RefusalError("A season already has that name, so I started no new one. Try one such as `Spring 2028`.")
    number = current_season(connection, member.guild_id) + 1
    start = {"started_at": now, "started_by": member.request_id}
    put(connection, seasons, guild_id=member.guild_id, number=number, name=name, **start)


def remember_member(connection: Connection, member: Member, **values: bool) -> None:
    names = {"name": member.name, "username": member.username}
    put(connection, members, guild_id=member.guild_id, user_id=member.id, **names, **values)


def note_missing_threads(connection: Connection, guild_id: int) -> None:
    """Note that the bot may not make threads in a server, unless that is known already."""
    is_news = (guilds.c.id == guild_id) & guilds.c.told_of_threads.is_(None)
    connection.execute(guilds.update().where(is_news).values(told_of_threads=False))


def take_news_of_threads(connection: Connection, guild_id: int) -> bool:
    """Say whether an organiser is yet to hear of that. It is true only once."""
    is_untold = (guilds.c.id == guild_id) & guilds.c.told_of_threads.is_(False)
    return bool(connection.execute(guilds.update().where(is_untold).values(told_of_threads=True)).rowcount)
