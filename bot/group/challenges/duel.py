"""A duel, and who wins it. It is answered and marked as any challenge is; `bot.group.duels` starts and shows it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.errors import RefusalError
from bot.group.challenges.rules import Attempt, Challenge, NoMoreAnswersError, State, check_attempts_left
from solver.engine.verdict import Grade


class DuelStatus(StrEnum):
    INVITED = "invited"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    RUNNING = "running"
    DRAWN = "drawn"
    HOST_WON = "host won"
    OPPONENT_WON = "opponent won"
    HOST_RESIGNED = "host resigned"
    OPPONENT_RESIGNED = "opponent resigned"


NEVER_PLAYED = (DuelStatus.DECLINED, DuelStatus.WITHDRAWN, DuelStatus.LAPSED)
NOT_ACCEPTED = (DuelStatus.INVITED, *NEVER_PLAYED)
DECIDED_BY_ANSWERS = (DuelStatus.DRAWN, DuelStatus.HOST_WON, DuelStatus.OPPONENT_WON)
RESIGNED = (DuelStatus.HOST_RESIGNED, DuelStatus.OPPONENT_RESIGNED)
WON_BY_HOST = (DuelStatus.HOST_WON, DuelStatus.OPPONENT_RESIGNED)
WON_BY_OPPONENT = (DuelStatus.OPPONENT_WON, DuelStatus.HOST_RESIGNED)


class Player(NamedTuple):
    """One side of a duel. A player who has been forgotten has neither id nor name."""

    id: int | None
    name: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Duel(Challenge):
    """A challenge for two, which has no number and gives no points. Its host is the challenger."""

    status: DuelStatus
    host: Player
    opponent: Player
    minutes: int  # that it lasts, once it is accepted
    hidden_ids: frozenset[int] = frozenset()  # the players who must not be named, once the invitation is answered

    @property
    def name(self) -> str:
        return "Duel"

    @property
    def offers_hints(self) -> bool:
        return False

    @property
    def is_contested(self) -> bool:
        return True

    @property
    def was_played(self) -> bool:
        return self.state is not State.DRAFT and self.status not in NOT_ACCEPTED

    @property
    def players(self) -> tuple[Player, Player]:
        return self.host, self.opponent

    @property
    def winner(self) -> Player | None:
        if self.status in WON_BY_HOST:
            return self.host
        if self.status in WON_BY_OPPONENT:
            return self.opponent
        return None

    def rival_of(self, user_id: int | None) -> Player:
        return self.opponent if user_id == self.host.id else self.host

    def has_player(self, user_id: int) -> bool:
        return user_id in (self.host.id, self.opponent.id)

    def check_admits(self, user_id: int) -> None:
        if not self.has_player(user_id):
            raise RefusalError("That duel is between two other members. Start your own with `/hanoi duel`.")

    def check_may_try(self, earlier: Sequence[Attempt], *, in_time: bool) -> None:
        check_attempts_left(earlier)
        if not in_time:
            raise NoMoreAnswersError(f"This duel is over, because {self._why_over()}. The result is in the channel.")

    def _why_over(self) -> str:
        """Give the reason, to a player who has attempts left and no right answer."""
        if self.status in RESIGNED:
            return "one of you resigned"
        return "your opponent's best answer reached me first" if self.closed_by else "the time ran out"

    def final_status(self, attempts: Sequence[Attempt]) -> DuelStatus:
        """Say how the duel stands once its time is up."""
        if self.status is DuelStatus.INVITED:
            return DuelStatus.LAPSED
        if self.status is DuelStatus.RUNNING:
            return self.status_by_answers(attempts)
        return self.status

    def status_by_answers(self, attempts: Sequence[Attempt]) -> DuelStatus:
        """Give the win to the best attempt. It is a draw if none is right or reaches the goal."""
        best = best_attempt(attempts)
        if best is None or best.grade not in (Grade.CORRECT, Grade.OVER_PAR):
            return DuelStatus.DRAWN
        return DuelStatus.HOST_WON if best.user_id == self.host.id else DuelStatus.OPPONENT_WON


def best_attempt(attempts: Sequence[Attempt]) -> Attempt | None:
    """Return the first right attempt, or else the first of the cheapest that reach the goal, or else the first."""
    for attempt in attempts:
        if attempt.is_correct:
            return attempt
    if over_par := [attempt for attempt in attempts if attempt.grade is Grade.OVER_PAR]:
        return min(over_par, key=lambda attempt: math.inf if attempt.cost is None else attempt.cost)
    return attempts[0] if attempts else None
