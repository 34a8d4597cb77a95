"""A meeting's buttons. `key` is its id, and `round` the round that the button's message is about."""

from typing import Annotated

from bot.core.triggers import Key, Trigger
from bot.group.meetings.rules import MAX_ROUNDS

RoundNumber = Annotated[int, range(MAX_ROUNDS + 1)]


class Join(Trigger, name="join"):
    key: Key


class NextRound(Trigger, name="nextround"):
    """In the lobby it is Start, and `round` is 0."""

    key: Key
    round: RoundNumber


class RevealRound(Trigger, name="revealround"):
    key: Key
    round: RoundNumber


class Finish(Trigger, name="finish"):
    key: Key
    sure: bool = False


class Walk(Trigger, name="walk"):
    """Why? under a reveal, or under a member's own results."""

    key: Key
    round: RoundNumber


class WalkPage(Trigger, name="walkpage"):
    key: Key
    round: RoundNumber
    page: int
    button: str


class MyResults(Trigger, name="myresults"):
    key: Key
