"""A round of a meeting. It is answered and marked as any challenge is, and its meeting posts it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.group.challenges.rules import Attempt, Challenge, NoMoreAnswersError, check_attempts_left


@dataclass(frozen=True, slots=True, kw_only=True)
class Round(Challenge):
    meeting_id: int

    @property
    def name(self) -> str:
        return self.title or "This round"

    @property
    def is_contested(self) -> bool:
        return True

    @property
    def offers_hints(self) -> bool:
        return False

    def check_may_try(self, earlier: Sequence[Attempt], *, in_time: bool) -> None:
        if not in_time:
            raise NoMoreAnswersError("This round is over, so it takes no more answers.")
        check_attempts_left(earlier)
