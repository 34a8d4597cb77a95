"""Posts that are made once and only in time: a server's welcome, and a challenge's reminder.

A notice's row stays after it is sent, which is what keeps it from being sent again.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from bot.db import guilds, tables
from bot.db.tables import notices

WELCOME = -1  # the subject of a welcome; that of a reminder is its challenge's id
_LATEST = timedelta(minutes=15)  # after its time, a notice is dropped
_FIRST_RETRY = timedelta(seconds=10)


class Notice(NamedTuple):
    guild_id: int
    subject: int
    channel_id: int
    since: datetime
    is_retry: bool  # an earlier try may have reached Discord without being recorded


def welcome(connection: Connection, guild_id: int, channel_id: int, now: datetime) -> None:
    """Owe a server its welcome, unless it has had the bot before."""
    had_the_bot = connection.scalar(select(tables.guilds.c.id).where(tables.guilds.c.id == guild_id))
    if not had_the_bot:
        guilds.lock(connection, guild_id)
        set_for(connection, guild_id, WELCOME, channel_id, now)


def set_for(connection: Connection, guild_id: int, subject: int, channel_id: int, due_at: datetime) -> None:
    """Set a notice's time, unless it has been tried already. The caller holds the server's lock."""
    if not connection.scalar(select(notices.c.tries).where(_is(guild_id, subject))):
        times = {"due_at": due_at, "expires_at": due_at + _LATEST}
        guilds.put(connection, notices, guild_id=guild_id, subject=subject, channel_id=channel_id, tries=0, **times)


def cancel_reminders(connection: Connection, guild_id: int) -> None:
    untried = (notices.c.subject != WELCOME) & (notices.c.tries == 0)
    connection.execute(notices.delete().where(notices.c.guild_id == guild_id, untried))


def claim(connection: Connection, guild_id: int, now: datetime) -> Notice | None:
    """Claim a notice that is due, and drop any that is too late."""
    guilds.lock(connection, guild_id)
    is_due = (notices.c.guild_id == guild_id) & (notices.c.due_at <= now)
    connection.execute(notices.update().where(is_due, notices.c.expires_at <= now).values(due_at=None))
    row = connection.execute(select(notices).where(is_due)).first()
    if row is None:
        return None
    until = now + _FIRST_RETRY * 2**row.tries
    connection.execute(notices.update().where(_is(guild_id, row.subject)).values(due_at=until, tries=row.tries + 1))
    return Notice(guild_id, row.subject, row.channel_id, since=row.expires_at - _LATEST, is_retry=row.tries > 0)


def done(connection: Connection, notice: Notice) -> None:
    connection.execute(notices.update().where(_is(notice.guild_id, notice.subject)).values(due_at=None))


def _is(guild_id: int, subject: int) -> ColumnElement[bool]:
    return (notices.c.guild_id == guild_id) & (notices.c.subject == subject)
