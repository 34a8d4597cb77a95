"""Building the reviewer's sandbox in the background, while the bot answers."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from subprocess import DEVNULL, PIPE

from solver.tutor.review.python.sandbox import building

log = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def building_the_sandbox() -> AsyncIterator[None]:
    """Build it unless it is there. A build that is still going on at the end is stopped."""
    task = asyncio.create_task(_build())
    try:
        yield
    finally:
        task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await task


async def _build() -> None:
    if building.is_built():
        return
    log.info("Building the sandbox for Python. For about a minute, Python is only read")
    process = await asyncio.create_subprocess_exec(*building.COMMAND, stdin=DEVNULL, stdout=DEVNULL, stderr=PIPE)
    try:
        _, errors = await process.communicate()
    except asyncio.CancelledError:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        raise
    if process.returncode:
        reason = building.reason_in(errors.decode(errors="replace"))
        log.warning("The sandbox cannot be built, so Python is only read: %s", reason)
    else:
        log.info("The sandbox for Python is ready")
