"""Who may start a duel."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.errors import RefusalError
from bot.group.challenges.duel import Duel
from solver.model.amounts import counted

INVITATION_MINUTES = 10
DEFAULT_MINUTES = 10
MAX_MINUTES = 24 * 60
AT_ONCE = 3  # duels that one member may have started
WAIT_AFTER_REFUSAL = timedelta(minutes=10)


class AlreadyDuellingError(RefusalError):
    def __init__(self, duel: Duel) -> None:
        super().__init__("You two already have an invitation or a duel. Finish that one first, or end it here.")
        self.duel = duel


def check_opponent(challenger_id: int, opponent_id: int, *, is_bot: bool, is_member: bool) -> None:
    if not is_member:
        raise RefusalError("That person is not in this server. Pick a member, or try `/hanoi practice`.")
    if opponent_id == challenger_id:
        raise RefusalError("You can't duel yourself. Pick another member, or try `/hanoi practice`.")
    if is_bot:
        raise RefusalError("A bot can't accept a duel. Pick a member, or try `/hanoi practice`.")


def check_free(challenger_id: int, opponent_id: int, live: Sequence[Duel]) -> None:
    """Refuse a second duel between the two, or one too many. `live` are the challenger's, on either side."""
    for duel in live:
        if duel.has_player(opponent_id):
            raise AlreadyDuellingError(duel)
    started = [duel for duel in live if duel.host.id == challenger_id]
    if len(started) >= AT_ONCE:
        raise RefusalError(f"You have started {AT_ONCE} duels, the limit. Finish one first.")


def check_not_pestering(last_refused: datetime | None, now: datetime) -> None:
    """Refuse to repeat at once an invitation that was not taken up, because each one pings."""
    if last_refused and (wait := last_refused + WAIT_AFTER_REFUSAL - now) > timedelta():
        minutes = counted(math.ceil(wait / timedelta(minutes=1)), "minute")
        raise RefusalError(f"Your last invitation to them was not accepted. You can ask again in {minutes}.")
