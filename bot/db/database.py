"""Running queries: each as one transaction, and none for longer than a member can be kept waiting."""

import asyncio
import contextlib
import logging
import sqlite3
import ssl
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import URL, Connection
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, OperationalError, ProgrammingError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db import files, schema
from bot.db.engines import engine_for, secrets_in
from bot.errors import RefusalError, StartError, TryLaterError, redacted

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[Connection, P], T]

_IN_DOUBT = (
    "My database stopped answering just as I saved that, so it may or may not have been kept. "
    "Try again in a minute: the same answer or hint never counts twice."
)
_LOST = ", so that was not saved and does not count"
_TIMEOUT_SECONDS = 6  # for a queued query, from when its turn comes
_LONGEST_QUEUE = 600  # seconds, of the 900 that a deferred reply has
_AT_ONCE = 3  # queued reads, and as many writes; the rest of the pool is for replies that cannot wait
_GRACE = 5  # seconds in which a query that was given up on may end by itself
_UNVERIFIED = (
    "; sslmode=verify-full, sslrootcert and channel_binding=require each make me check the server's certificate, "
    "so give the host's name as the certificate has it, and set sslrootcert to your provider's CA file"
)
_QUERY_FAULTS = ("0A", "22", "23", "2B", "42")  # PostgreSQL's classes of error that trying again will not mend


class UnavailableError(TryLaterError):
    """`in_doubt` means that a write had been sent for committing when the database went silent."""

    def __init__(self, *, writing: bool, in_doubt: bool = False) -> None:
        lost = _LOST if writing else ""
        super().__init__(_IN_DOUBT if in_doubt else f"My database is not answering{lost}. Try again in a minute.")


class BusyError(UnavailableError):
    """The database is answering others, and this query's turn did not come in time."""

    def __init__(self, *, writing: bool) -> None:
        lost = _LOST if writing else ""
        RefusalError.__init__(self, f"I am busy with many requests at once{lost}. Try again in 10 seconds.")


@dataclass
class _Progress:
    begun: bool = False
    committing: bool = False
    called_off: bool = False

    def check(self) -> None:
        if self.called_off:
            raise _OutageError


class Session:
    """Reads and writes that give up after `seconds`.

    With none, they are for a reply that is deferred: they queue for as long as the database is answering others.
    """

    def __init__(self, database: "Database", seconds: float | None = None, line: int | None = None) -> None:
        self._database = database
        self._seconds = seconds
        self._line = line

    async def read(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._run(lambda connection: query(connection, *args, **kwargs), False)

    async def write(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """When this returns, the change is committed."""
        return await self._run(lambda connection: query(connection, *args, **kwargs), True)

    async def _run(self, query: Callable[[Connection], T], writing: bool) -> T:
        if self._seconds is None:
            return await self._database.queue(query, writing, self._line)
        return await self._database.run(query, writing, self._seconds)


class Database(Session):
    def __init__(self, url: URL, name: str = "DATABASE_URL") -> None:
        super().__init__(self)
        self.url = url
        self._name = name
        self.engine = engine_for(url, name)
        self._is_sqlite = url.drivername == "sqlite"
        self._file = Path(url.database or "")  # if it is SQLite
        self._log_has_writes = True  # a crash may have left some
        # SQLite's own wait for its one writer is unfair, so that in a crowd some writers would time out.
        self._writer = asyncio.Lock() if self._is_sqlite else contextlib.nullcontext()
        self._places = {writing: asyncio.Semaphore(_AT_ONCE) for writing in (False, True)}
        self._lines: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # one for each busy server
        self._abandoned: set[asyncio.Task[Any]] = set()
        self._answered_at = {False: 0.0, True: 0.0}  # a read, and a write
        self._failed_at = 0.0
        self._down = self._stopping = False

    def with_timeout(self, seconds: float) -> Session:
        """For a reply that cannot be deferred, or a long query. It does not queue."""
        return Session(self, seconds)

    def queued_for_server(self, guild_id: int) -> Session:
        """For what a whole server may do at once. Its members go one by one, so other servers get their turns."""
        return Session(self, line=guild_id)

    def stop_queueing(self) -> None:
        """The bot is stopping, so those who still wait are told to try again."""
        self._stopping = True

    async def open(self, *, migrate: bool = True) -> bool:
        """Connect, and say whether the schema is current. Any failure is one sentence, with no password in it."""
        try:
            if self._is_sqlite and migrate:
                await asyncio.to_thread(files.create, self._file)
            current = await self._transact(schema.is_current, False)
            if migrate:
                if self._is_sqlite:  # only now is the file known to be a database
                    await asyncio.to_thread(files.make_private, self._file)
                await self._enable_wal()
                if not current:
                    await self._migrate()
        except _OutageError as outage:
            advice = _UNVERIFIED if isinstance(outage.__cause__, ssl.SSLCertVerificationError) else ""
            raise StartError(f"The database in {self._name} cannot be opened: {self.reason(outage)}{advice}.") from None
        except (DBAPIError, OSError) as error:
            raise StartError(f"The database in {self._name} cannot be used: {self.reason(error)}.") from None
        return current or migrate

    async def _migrate(self) -> None:
        connection = await self._connect(None)
        try:
            if self._is_sqlite:
                await connection.exec_driver_sql("PRAGMA foreign_keys = OFF")  # which a transaction would ignore
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            await connection.run_sync(schema.upgrade)
            await connection.commit()
        except DBAPIError as error:
            failure = f"The database in {self._name} could not be upgraded, and was left as it was"
            raise StartError(f"{failure}: {self.reason(error)}.") from None
        finally:
            await connection.invalidate()  # no query may run on it with foreign keys off
            await connection.close()

    async def aclose(self) -> None:
        if self._abandoned:
            await asyncio.wait(self._abandoned, timeout=_GRACE + 1)
        await self.engine.dispose()

    async def scrub(self) -> None:
        """Remove erased rows from where they would linger: SQLite's log, and the copies made before migrations."""
        if self._is_sqlite:
            await asyncio.to_thread(files.delete_copies, self._file)
            await self.empty_log()

    async def delete_copies(self, made_before: datetime) -> None:
        if self._is_sqlite:
            await asyncio.to_thread(files.delete_copies, self._file, made_before)

    async def empty_log(self) -> None:
        """Make SQLite's file whole by itself. If a backup or an export is reading, the next call tries again."""
        if self._is_sqlite and self._log_has_writes:
            async with self._writer:
                self._log_has_writes = not await asyncio.to_thread(files.empty_log, self._file)

    async def queue(self, query: Callable[[Connection], T], writing: bool, line: int | None) -> T:
        joined = time.monotonic()
        own_line = contextlib.nullcontext() if line is None else self._lines.setdefault(line, asyncio.Lock())
        async with own_line, self._places[writing]:
            if self._stopping or time.monotonic() - joined > _LONGEST_QUEUE:
                raise BusyError(writing=writing)
            if self._down and self._failed_at > joined and (writing or not self._is_sqlite):
                raise UnavailableError(writing=writing)  # one who stood ahead has just waited in vain
            return await self.run(query, writing, _TIMEOUT_SECONDS)

    async def run(self, query: Callable[[Connection], T], writing: bool, seconds: float) -> T:
        """A query can take seconds to unwind, so it runs in a task that need not be waited for."""
        started = time.monotonic()
        progress = _Progress()
        task = asyncio.create_task(self._transact(query, writing, progress))
        try:
            await asyncio.wait([task], timeout=seconds)
            if progress.committing and not task.done():  # too late to call it off, so wait for the outcome
                await asyncio.wait([task], timeout=10)
            if not task.done():
                if self._answered_at[writing] > started and not progress.committing:
                    raise BusyError(writing=writing)
                raise _OutageError(f"no answer in {seconds:g} s")
            result = task.result()
        except _OutageError as outage:
            if not self._down:
                log.warning("The database is not answering: %s", self.reason(outage))
            self._down = True
            if task.done() or seconds >= _TIMEOUT_SECONDS:
                self._failed_at = time.monotonic()
            raise UnavailableError(writing=writing, in_doubt=progress.committing) from None
        finally:
            if not task.done():
                self._abandon(task, progress)
        self._answered_at[False] = self._answered_at[writing] = time.monotonic()
        if self._down and (writing or not self._is_sqlite):
            self._down = False
            log.info("The database is answering again")
        return result

    def _abandon(self, task: asyncio.Task[Any], progress: _Progress) -> None:
        """Keep a query from committing. Cancelling it in mid-statement loses its connection, so that comes last."""
        progress.called_off = True
        asyncio.get_running_loop().call_later(_GRACE if progress.begun else 0, task.cancel)
        self._abandoned.add(task)
        task.add_done_callback(self._forget)

    async def _transact(self, query: Callable[[Connection], T], writing: bool, progress: _Progress | None = None) -> T:
        progress = progress or _Progress()
        async with self._writer if writing else contextlib.nullcontext():
            progress.begun = True
            connection = await self._connect("BEGIN IMMEDIATE" if writing else "BEGIN")
            try:
                if not writing and not self._is_sqlite:  # a read sees one moment, as it does on SQLite
                    await connection.execution_options(isolation_level="REPEATABLE READ")
                progress.check()
                result = await connection.run_sync(query)
                if writing:
                    progress.check()
                    progress.committing = True
                    self._log_has_writes = True
                    await connection.commit()
            except (DBAPIError, OSError) as error:
                if _is_the_querys_fault(error):
                    raise
                await connection.invalidate()
                raise _OutageError from error
            finally:
                await connection.close()
            return result

    async def _connect(self, begin: str | None) -> AsyncConnection:
        try:
            return await (await self.engine.connect()).execution_options(sqlite_begin=begin)
        except Exception as error:  # each driver has errors of its own for this, which SQLAlchemy does not wrap
            raise _OutageError from error

    async def _enable_wal(self) -> None:
        """SQLite changes its journal mode only outside a transaction, and does not wait for the lock, so we do."""
        for left in reversed(range(20 if self._is_sqlite else 0)):
            try:
                async with self.engine.connect() as connection:
                    await connection.execution_options(sqlite_begin=None)
                    await connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                return
            except OperationalError:
                if not left:
                    raise
                await asyncio.sleep(0.1)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._abandoned.discard(task)
        if not task.cancelled() and task.exception():
            log.debug("An abandoned query ended with %s", type(task.exception()).__name__)

    def reason(self, error: BaseException) -> str:
        """Return the driver's own first line, without the password."""
        error = error.__cause__ or error if isinstance(error, _OutageError) else error
        text = str(getattr(error, "orig", None) or error).partition("\n")[0].rstrip(".") or type(error).__name__
        return redacted(text, secrets_in(self.url))


def _is_the_querys_fault(error: Exception) -> bool:
    """SQLite raises the same class for a missing column as for a failing disk, so the codes decide."""
    cause = getattr(error, "orig", None)
    if isinstance(error, IntegrityError | ProgrammingError | DataError):
        return True
    state = getattr(cause, "sqlstate", None) or ""
    return getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR or state.startswith(_QUERY_FAULTS)


class _OutageError(Exception):
    """The database, not the query, is at fault."""
