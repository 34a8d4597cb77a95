"""Telling a failure that passes from one that lasts."""

import contextlib
import logging
from collections.abc import Iterator

import aiohttp
import discord

from bot.db.database import UnavailableError
from bot.errors import TryLaterError

log = logging.getLogger(__name__)

# Discord's error codes
UNKNOWN_MESSAGE = 10008
_SENDING_DISABLED_FOR_NOW = 40004
_BLOCKED_BY_CLOUDFLARE = 40333
_PASSING = (_SENDING_DISABLED_FOR_NOW, _BLOCKED_BY_CLOUDFLARE)


def is_permanent(error: discord.HTTPException) -> bool:
    return error.status < 500 and error.status not in (401, 429) and error.code not in _PASSING


@contextlib.contextmanager
def logging_failures(what: str) -> Iterator[None]:
    """Log a failure and go on. Whatever was due stays due, so it is tried again."""
    try:
        yield
    except UnavailableError:
        pass  # the database has logged it
    except (discord.HTTPException, aiohttp.ClientError, OSError, TryLaterError) as error:
        log.warning("%s will be tried again: %s", what, str(error) or type(error).__name__)
    except Exception:
        log.exception("%s failed, and will be tried again", what)
