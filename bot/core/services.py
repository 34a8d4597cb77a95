"""All that a handler may use besides its interaction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol

from sqlalchemy import Connection

from bot.core.amending import Amendments
from bot.core.replies import Interaction, Shares
from bot.core.worker import Worker
from bot.db.database import Database
from solver.model.puzzle import Puzzle

Clock = Callable[[], datetime]
# Queries on one member. A profile takes the server, the member and whether it is they who ask, and may give a
# heading and a line for `/hanoi stats`.
Eraser = Callable[[Connection, int], None]
Profile = Callable[[Connection, int | None, int, bool], tuple[str, str] | None]


class Spoilers(Protocol):
    async def screen(self, interaction: Interaction, puzzle: Puzzle) -> None:
        """If an answer about this puzzle would give an open challenge away, refuse, or make the reply private."""

    async def screen_message(self, interaction: Interaction) -> None:
        """Do the same for the puzzle that a button's message states, if it states one."""

    def opened(self, challenge_id: int, guild_id: int, puzzle: Puzzle, *, is_contested: bool) -> None:
        """Begin to keep a challenge secret. It is contested if it is ranked, a duel, or a meeting's round."""

    async def refresh(self) -> None:
        """Catch up with the challenges that have closed, and those that other processes have opened."""


class Posting(Protocol):
    def wake(self, guild_id: int) -> None:
        """Look now whether the server is owed a post, or an edit of one."""

    def wake_meeting(self, guild_id: int, meeting_id: int) -> None:
        """Do the same for one meeting."""


@dataclass(frozen=True, slots=True)
class Services:
    """`marker` only marks answers to tasks, so that none waits behind the slow jobs that `worker` has."""

    database: Database
    now: Clock
    spoilers: Spoilers
    publisher: Posting
    worker: Worker
    marker: Worker
    erasers: Sequence[Eraser] = ()
    profiles: Sequence[Profile] = ()
    run_python: bool = True
    amendments: Amendments = field(default_factory=Amendments)
    shares: Shares = field(default_factory=Shares)


def services_of(interaction: Interaction) -> Services:
    """For autocompletes, which are not given the services as handlers are."""
    services: Services = interaction.extras["services"]
    return services
