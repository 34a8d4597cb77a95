"""Keeping open challenges secret. Every puzzle that is typed, or that a pressed message states, is screened here.

The process remembers a key for each open puzzle, so a question that matches none costs no query. One that matches is
checked against the database, which knows whether the challenge is still open and whom it binds.
"""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.core import replies
from bot.core.replies import Interaction
from bot.core.services import Clock, Spoilers
from bot.db.database import Database, UnavailableError
from bot.errors import RefusalError
from bot.group.challenges.rules import Challenge
from bot.group.challenges.secrecy import Secrecy, keys_of, secrets_of
from bot.group.challenges.store import open_puzzles
from bot.puzzles import statement
from solver import HanoiError
from solver.model import codec
from solver.model.puzzle import Puzzle

_TIMEOUT_SECONDS = 0.5  # the reply has not been deferred yet
_REFRESH_EVERY = timedelta(seconds=30)
_READ_AT_ONCE = 100  # puzzles; other work goes on between one batch and the next


def keep_secret(spoilers: Spoilers, challenge: Challenge, now: datetime) -> None:
    """Begin to keep a challenge secret. Call this before it is posted, so that nobody can see it sooner."""
    if challenge.is_open(now):
        spoilers.opened(challenge.id, challenge.guild_id, challenge.task.puzzle, is_contested=challenge.is_contested)


class _Secret(NamedTuple):
    guild_id: int
    secrecy: Secrecy


class SpoilerGuard:
    """Refuses a question that would give an open challenge away, or keeps its answer private."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._secrets: defaultdict[int, dict[int, _Secret]] = defaultdict(dict)  # by key, and then by challenge
        self._keys: dict[int, list[int]] = {}  # by challenge
        self._refreshed_at: datetime | None = None

    async def screen(self, interaction: Interaction, puzzle: Puzzle) -> None:
        secrecy = await self._secrecy_of(puzzle, interaction.guild_id, interaction.user.id)
        if secrecy is Secrecy.DECLINED:
            raise RefusalError(
                "That would give away a ranked challenge, a duel or a meeting's round that is open, "
                "so I won't spoil it. Ask again once it closes."
            )
        if secrecy is Secrecy.PRIVATE:
            replies.keep_private(interaction)

    async def screen_message(self, interaction: Interaction) -> None:
        if not self._keys or interaction.message is None:
            return
        try:
            puzzle = statement.read(interaction.message.embeds).puzzle
        except (RefusalError, HanoiError):
            return  # it states no puzzle, so no handler can read one from it
        await self.screen(interaction, puzzle)

    def opened(self, challenge_id: int, guild_id: int, puzzle: Puzzle, *, is_contested: bool) -> None:
        self._forget(challenge_id)  # a puzzle that went back to the plan may have been edited there
        secrets = secrets_of(puzzle, is_contested=is_contested)
        self._keys[challenge_id] = list(secrets)
        for key, secrecy in secrets.items():
            self._secrets[key][challenge_id] = _Secret(guild_id, secrecy)

    async def refresh(self) -> None:
        now = self._clock()
        if self._refreshed_at and timedelta() <= now - self._refreshed_at < _REFRESH_EVERY:
            return
        known = set(self._keys)
        still_open = await self._database.read(open_puzzles.ids, now)
        for challenge_id in known - still_open:
            self._forget(challenge_id)
        new = list(still_open - known)
        for first in range(0, len(new), _READ_AT_ONCE):
            for found in await self._database.read(open_puzzles.of_challenges, new[first : first + _READ_AT_ONCE]):
                puzzle = codec.from_fields(found.fields)
                self.opened(found.challenge_id, found.guild_id, puzzle, is_contested=found.is_contested)
        self._refreshed_at = now

    def _forget(self, challenge_id: int) -> None:
        for key in self._keys.pop(challenge_id, []):
            del self._secrets[key][challenge_id]
            if not self._secrets[key]:
                del self._secrets[key]

    async def _secrecy_of(self, puzzle: Puzzle, guild_id: int | None, user_id: int) -> Secrecy | None:
        matches = [
            (challenge_id, secret)
            for key in keys_of(puzzle)
            for challenge_id, secret in self._secrets.get(key, {}).items()
            if secret.guild_id == guild_id or secret.secrecy is Secrecy.DECLINED
        ]
        if not matches:
            return None
        try:
            database = self._database.with_timeout(_TIMEOUT_SECONDS)
            binding = await database.read(open_puzzles.ids_that_bind, guild_id, user_id, self._clock())
        except UnavailableError:  # this server's challenges were open a moment ago, so they stay secret
            binding = {challenge_id for challenge_id, secret in matches if secret.guild_id == guild_id}
        return max((secret.secrecy for challenge_id, secret in matches if challenge_id in binding), default=None)
