"""Running a write that may need a generated task. Its query takes a `TaskSupply` after the connection."""

import time
from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from bot.core.replies import UNDEFERRED_SECONDS
from bot.db.database import Database, Session
from bot.tasks.generator import new_seed
from bot.tasks.supply import TaskNeededError, TaskSupply

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[Connection, TaskSupply, P], T]

_SHORTEST_TRY = 0.5  # seconds


async def write(session: Session, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run the query, and run it again with each task that it asks for."""
    return await _until_supplied(lambda supply: session.write(query, supply, *args, **kwargs))


async def write_undeferred(database: Database, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Write for a reply that cannot be deferred. All the runs of the query share its time."""
    deadline = time.monotonic() + UNDEFERRED_SECONDS

    def run(supply: TaskSupply) -> Awaitable[T]:
        seconds = max(deadline - time.monotonic(), _SHORTEST_TRY)
        return database.with_timeout(round(seconds, 1)).write(query, supply, *args, **kwargs)

    return await _until_supplied(run)


async def _until_supplied(run: Callable[[TaskSupply], Awaitable[T]]) -> T:
    supply = TaskSupply(new_seed())
    while True:
        try:
            return await run(supply)
        except TaskNeededError as need:
            await supply.generate(need.wanted, need.history)
