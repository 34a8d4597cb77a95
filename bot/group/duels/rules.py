"""Who may start a duel."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.errors import RefusalError
from bot.group.challenges.rules import Challenge
from solver.model.amounts import counted

INVITATION_MINUTES, DEFAULT_MINUTES, MAX_MINUTES = 10, 10, 24 * 60
AT_ONCE = 3
WAIT_AFTER_REFUSAL = timedelta(minutes=10)


class AlreadyDuellingError(RefusalError):
    def __init__(self, duel: Challenge) -> None:
        super().__init__("You two already have an invitation or a duel. Finish that one first, or end it here.")
        self.duel = duel


def check_opponent(challenger_id: int, opponent_id: int, *, is_bot: bool, is_member: bool) -> None:
    if not is_member:
        raise RefusalError("That person is not in this server. Pick a member, or try `/hanoi practice`.")
    if opponent_id == challenger_id:
        raise RefusalError("You can't duel yourself. Pick another member, or try `/hanoi practice`.")
    if is_bot:
        raise RefusalError("A bot can't accept a duel. Pick a member, or try `/hanoi practice`.")


def check_free(challenger_id: int, opponent_id: int, live: Sequence[Challenge]) -> None:
    """`live` are the challenger's invitations and running duels, on either side."""
    if between := next((duel for duel in live if opponent_id in (duel.host_id, duel.opponent_id)), None):
        raise AlreadyDuellingError(between)
    if sum(duel.host_id == challenger_id for duel in live) >= AT_ONCE:
        raise RefusalError(f"You have started {AT_ONCE} duels, the limit. Finish one first.")


def check_not_pestering(last_refused: datetime | None, now: datetime) -> None:
    """Each invitation pings, so one that was not taken up cannot be sent again at once."""
    if last_refused and (wait := last_refused + WAIT_AFTER_REFUSAL - now) > timedelta():
        minutes = counted(math.ceil(wait / timedelta(minutes=1)), "minute")
        raise RefusalError(f"Your last invitation to them was not accepted. You can ask again in {minutes}.")
