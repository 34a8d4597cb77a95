"""From `DATABASE_URL` to an engine, for SQLite or PostgreSQL."""

import asyncio
import logging
import sqlite3
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.db.postgres_address import connect_arguments
from bot.errors import SettingError

_OLDEST_SQLITE = (3, 35)  # for RETURNING


def read_url(text: str, name: str = "DATABASE_URL") -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = URL.create("")
    backend = url.get_backend_name()
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql")
    if backend == "sqlite" and url.database not in (None, "", ":memory:"):
        return URL.create("sqlite", database=str(Path(url.database or "").expanduser().absolute()))
    raise SettingError(f"{name} must look like sqlite:///hanoi.db or postgresql://user:password@host/database.")


def sqlite_in(folder: Path) -> URL:
    return URL.create("sqlite", database=str(folder / "hanoi.db"))


def secrets_in(url: URL) -> list[str]:
    """Return the passwords, as they may appear in a message."""
    query = url.normalized_query
    passwords = [str(url.password or ""), *query.get("password", ()), *query.get("sslpassword", ())]
    return [form for password in passwords for form in (password, quote(password, safe=""))]


def engine_for(url: URL, name: str = "DATABASE_URL") -> AsyncEngine:
    logging.getLogger("sqlalchemy.pool.impl.AsyncAdaptedQueuePool").addFilter(_drop_timeout_tracebacks)
    return _sqlite(url) if url.drivername == "sqlite" else _postgres(url, name)


def _drop_timeout_tracebacks(record: logging.LogRecord) -> bool:
    """The pool logs a traceback when it closes the connection of a query that timed out, which has been logged."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError | TimeoutError))


def _postgres(url: URL, name: str) -> AsyncEngine:
    arguments = connect_arguments(url, name)
    try:
        pool = {"max_overflow": 5, "pool_pre_ping": True}
        return create_async_engine("postgresql+asyncpg://", connect_args=arguments, hide_parameters=True, **pool)
    except ImportError:
        raise SettingError("A PostgreSQL DATABASE_URL needs the postgres extra: pip install '.[postgres]'.") from None


def _sqlite(url: URL) -> AsyncEngine:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        advice = "use a newer Python, or PostgreSQL in DATABASE_URL"
        raise SettingError(f"This Python has SQLite {sqlite3.sqlite_version}, and 3.35 or later is needed; {advice}.")
    arguments = {"timeout": 4, "isolation_level": None}
    engine = create_async_engine(url.set(drivername="sqlite+aiosqlite"), connect_args=arguments, hide_parameters=True)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        """A writer takes the lock first: SQLite fails one that has read already, where it could have waited."""
        if statement := connection.get_execution_options().get("sqlite_begin", "BEGIN"):
            connection.exec_driver_sql(statement)

    return engine
