"""What a host or an organiser may do: how many challenges they may open, and what they are asked first."""

from collections.abc import Sequence

from bot.errors import RefusalError
from bot.group.challenges.duel import Duel
from bot.group.challenges.rules import Attempt, Challenge
from bot.tasks.marks import ATTEMPTS
from bot.tasks.task import Task
from solver.model.amounts import counted

OPEN_PER_MEMBER = 2
OPEN_PER_SERVER = 20


class PointsAtStakeError(RefusalError):
    """Progress would cost the member the points that they have earned, or their chance of some."""

    def __init__(self, points: int) -> None:
        if points:
            stake = f"You have earned **{counted(points, 'point')}** on this challenge."
            loss = "takes those points away"
        else:
            stake = "You can still earn points on this challenge."
            loss = "ends that chance"
        super().__init__(
            f"{stake} Progress shows the others' answers, so opening it {loss}. "
            "It costs nothing once the challenge has closed."
        )
        self.points = points


class RankedChallengeError(RefusalError):
    """Ending a ranked challenge takes away everyone's chance of points, so the member is asked first."""

    def __init__(self, challenge: Challenge) -> None:
        super().__init__("It is ranked. Ending it posts the answer, and nobody can earn points on it afterwards.")
        self.challenge = challenge


class OpenChallengeConflictError(RefusalError):
    """Open challenges stand in the way of a new one. `endable` are those that this member may end."""

    def __init__(self, reason: str, endable: Sequence[Challenge]) -> None:
        advice = "Press **End now** to make room." if endable else "Try again later."
        super().__init__(f"{reason} {advice}")
        self.endable = endable


def check_may_run(*, organiser: bool, host: bool) -> None:
    if not (organiser or host):
        raise RefusalError("That is for the challenge's host and the organisers. **Answer** is for everyone.")


def check_stake_is_agreed(own: Sequence[Attempt], agreed: int | None) -> None:
    """Ask a member who is playing for points, unless they have `agreed` to lose just what they now have."""
    earned = max((attempt.points for attempt in own), default=0)
    may_try_again = len(own) < ATTEMPTS and not any(attempt.is_correct for attempt in own)
    if (earned or may_try_again) and earned != agreed:
        raise PointsAtStakeError(earned)


def check_room(task: Task | None, running: Sequence[Challenge], own: Sequence[Challenge], *, organiser: bool) -> None:
    """Refuse one challenge too many, or a second of the same puzzle.

    `running` is every open challenge of the server, and `own` those that this host set.
    """
    if twins := [challenge for challenge in running if task and challenge.task.puzzle == task.puzzle]:
        reason = "That puzzle is an open challenge here already, so I won't spoil it."
        endable = [twin for twin in twins if (organiser or twin in own) and not isinstance(twin, Duel)]
        raise OpenChallengeConflictError(reason, endable)
    if len(own) >= OPEN_PER_MEMBER and not organiser:
        raise OpenChallengeConflictError(f"You have {OPEN_PER_MEMBER} challenges open, the limit.", own)
    hosted = [challenge for challenge in running if challenge.day is None and not isinstance(challenge, Duel)]
    if len(hosted) >= OPEN_PER_SERVER:
        reason = f"This server has {OPEN_PER_SERVER} challenges open, the limit."
        raise OpenChallengeConflictError(reason, hosted if organiser else own)
