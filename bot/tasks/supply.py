"""Generated tasks for a transaction, made while it is not running.

Generating can take a sixth of a second, which is too long to hold the event loop or a lock. So a transaction that
needs a task says which and is rolled back, and runs again once that task has been made.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from enum import IntEnum
from typing import NamedTuple, TypeVar, TypeVarTuple

from bot.tasks.generator import Seeded, Wanted, unused_task
from bot.tasks.task import Task
from solver.model.codec import fingerprint

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# A thread, since a reply that cannot be deferred has no time to start a process or to queue for one.
# Only one, since each takes turns with the event loop.
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="generating")


async def off_the_loop(generate: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Run a function that generates a task, and let the bot go on answering meanwhile."""
    return await asyncio.wrap_future(_THREAD.submit(generate, *arguments))


class Staleness(IntEnum):
    """How well a server knows a task already. Lower is better."""

    NEW = 0
    REPEAT = 1
    STILL_OPEN = 2


class History(NamedTuple):
    """The fingerprint and step of each task that a server has had, and the fingerprints of those that are open."""

    used: frozenset[tuple[str, int]]
    still_open: frozenset[str]

    def staleness(self, task: Task) -> Staleness:
        its_fingerprint = fingerprint(task.puzzle)
        if its_fingerprint in self.still_open:
            return Staleness.STILL_OPEN
        return Staleness.REPEAT if (its_fingerprint, task.step) in self.used else Staleness.NEW


class TaskNeededError(Exception):
    """A transaction cannot go on until this task has been generated."""

    def __init__(self, wanted: Wanted, history: History) -> None:
        super().__init__(wanted)
        self.wanted = wanted
        self.history = history


class _Generated(NamedTuple):
    wanted: Wanted
    seed: int
    task: Task
    staleness: Staleness


class TaskSupply:
    """Carries a generated task from one run of a transaction to the next."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._ready: _Generated | None = None

    def take(self, wanted: Wanted, history: History) -> Seeded:
        """Return a seed and its task. Ask for another if there is none, or the server has had it since it was made."""
        ready = self._ready
        if ready is None or ready.wanted != wanted or history.staleness(ready.task) > ready.staleness:
            raise TaskNeededError(wanted, history)
        return Seeded(ready.seed, ready.task)

    async def generate(self, wanted: Wanted, history: History) -> None:
        made = await off_the_loop(unused_task, wanted, self._seed, history.used, history.still_open)
        self._ready = _Generated(wanted, made.seed, made.task, history.staleness(made.task))
