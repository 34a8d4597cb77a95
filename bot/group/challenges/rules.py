"""A challenge, the people around it, and who may do what."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from bot.errors import RefusalError
from bot.tasks import kinds
from bot.tasks.marks import ATTEMPTS, Mark, finished, moves_played, points, steps_in
from bot.tasks.members import Member
from bot.tasks.task import Difficulty, Task
from solver import Move, Plan, Position
from solver.engine.plan import plan_for
from solver.engine.verdict import Grade
from solver.model.amounts import counted
from solver.model.position import PAIRS

DEFAULT_MINUTES = 24 * 60
MAX_MINUTES = 30 * 24 * 60
RANKED_FROM_MINUTES = 12 * 60
OPEN_PER_MEMBER, OPEN_PER_SERVER = 2, 20
MAX_TITLE, MAX_TEXT = 80, 1000  # characters


class State(StrEnum):
    DRAFT = "draft"  # previewed by its host, not yet posted
    PLANNED = "planned"  # waiting, hidden, for a scheduled day
    INVITED = "invited"  # a duel that is not yet accepted
    UNSENT = "unsent"  # scheduled, and not yet known to be in the channel
    OPEN = "open"
    CLOSING = "closing"  # over, and its results are not yet known to be in the channel
    CLOSED = "closed"


class Duel(StrEnum):
    INVITED = "invited"
    DECLINED = "declined"
    LAPSED = "lapsed"
    RUNNING = "running"
    DRAWN = "drawn"
    HOST_WON = "host won"
    OPPONENT_WON = "opponent won"
    HOST_RESIGNED = "host resigned"
    OPPONENT_RESIGNED = "opponent resigned"

    @property
    def host_won(self) -> bool | None:
        """Say whether the challenger won, or return None if nobody did."""
        if self in (Duel.HOST_WON, Duel.OPPONENT_RESIGNED):
            return True
        return False if self in (Duel.OPPONENT_WON, Duel.HOST_RESIGNED) else None


@dataclass(frozen=True, slots=True)
class Terms:
    """What a host chose. None for `ranked` leaves it to the length of the challenge."""

    difficulty: Difficulty = Difficulty.medium
    minutes: int = DEFAULT_MINUTES
    ranked: bool | None = None
    title: str | None = None
    text: str | None = None

    def is_ranked(self, *, organiser: bool) -> bool:
        """A short challenge is friendly by default, so that a live warm-up costs absentees nothing."""
        return organiser and (self.minutes >= RANKED_FROM_MINUTES if self.ranked is None else self.ranked)


@dataclass(frozen=True, slots=True)
class Challenge:
    """`day` is the local day of a scheduled challenge, which has no host. A draft has no `number`."""

    id: int
    guild_id: int
    channel_id: int
    message_id: int | None
    number: int | None
    host_id: int | None
    day: date | None
    title: str | None
    task: Task
    difficulty: Difficulty
    ranked: bool
    state: State
    opens_at: datetime
    closes_at: datetime
    duel: Duel | None = None
    opponent_id: int | None = None
    minutes: int | None = None
    host_name: str | None = None
    opponent_name: str | None = None
    text: str | None = None
    closed_by: int | None = None  # the id of the interaction that ended it early
    hidden_ids: frozenset[int] = frozenset()  # the players of a duel who must not be named in its result

    @property
    def name(self) -> str:
        return "Duel" if self.duel else challenge_name(self.title, self.day, self.number)

    @property
    def players(self) -> tuple[int | None, int | None]:
        return self.host_id, self.opponent_id

    @property
    def winner_id(self) -> int | None:
        if self.duel is None or self.duel.host_won is None:
            return None
        return self.host_id if self.duel.host_won else self.opponent_id

    def is_over(self, now: datetime) -> bool:
        """Say whether it has been played, so that its answer may be shown."""
        return self.number is not None and not self.is_open(now)

    def check_admits(self, user_id: int) -> None:
        if self.duel and user_id not in self.players:
            raise RefusalError("That duel is between two other members. Start your own with `/hanoi duel`.")

    def is_open(self, now: datetime) -> bool:
        return self.state in (State.UNSENT, State.OPEN) and now < self.closes_at

    def was_open_for(self, answer: "Arrival") -> bool:
        """Go by when the answer arrived, whatever has happened since."""
        was_played = self.state not in (State.DRAFT, State.PLANNED, State.INVITED)
        if not was_played or self.duel in (Duel.DECLINED, Duel.LAPSED):
            return False
        return answer.id < self.closed_by if self.closed_by else answer.at < self.closes_at


class Arrival(NamedTuple):
    """An answer before it is marked. `id` is its interaction's, and Discord's ids rise with time.

    `source_id` is the same, or else a game's message. A game has its `cost`, and its `text` is its route.
    """

    id: int
    at: datetime
    member: Member
    challenge_id: int
    source_id: int
    text: str
    cost: int | None = None


@dataclass(frozen=True, slots=True)
class Attempt:
    """`points` is 0 on a friendly challenge, and for a member for whom it is friendly."""

    user_id: int
    name: str
    number: int
    answer: str
    grade: Grade
    points: int
    hidden: bool = False  # its member does not want to be named in public
    cost: int | None = None  # in units, of a route that reaches the goal


class Receipt(NamedTuple):
    """`scoring` says whether this member is playing this challenge for points, and `best` is the most they have had.

    `used` counts their attempts. `is_repeat` means that this one is an earlier one, sent again.
    """

    challenge: Challenge
    attempt: Attempt
    mark: Mark
    scoring: bool
    best: int
    used: int
    is_repeat: bool = False
    wins_duel: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    """One member's part in a challenge so far."""

    challenge: Challenge
    member: Member
    attempts: Sequence[Attempt]
    hints: int
    scoring: bool
    is_won: bool = False  # it is a duel with a right answer, whose player has been told so

    @property
    def best(self) -> int:
        return max((attempt.points for attempt in self.attempts), default=0)

    def again(self, attempt: Attempt, mark: Mark, *, is_repeat: bool) -> Receipt:
        """The receipt of an earlier attempt. `is_repeat` means that the member sent it twice, and not Discord."""
        return Receipt(self.challenge, attempt, mark, self.scoring, self.best, len(self.attempts), is_repeat)

    def judge(self, mark: Mark, arrival: Arrival) -> Receipt:
        """Score an answer. The same answer again is the same attempt, even after the deadline."""
        if same := next((one for one in self.attempts if mark.repeats(one.grade, one.answer)), None):
            return self.again(same, mark, is_repeat=True)
        in_time = self.challenge.was_open_for(arrival) and not self.is_won
        check_may_try(self.challenge, self.attempts, in_time=in_time)
        won = points(self.challenge.difficulty, mark.share, self.hints + len(self.attempts)) if self.scoring else 0
        number = len(self.attempts) + 1
        attempt = Attempt(self.member.id, self.member.name, number, mark.answer, mark.grade, won, cost=mark.cost)
        return Receipt(self.challenge, attempt, mark, self.scoring, max(self.best, won), attempt.number)


def challenge_name(title: str | None, day: date | None, number: int | None) -> str:
    if title:
        return title
    return f"Puzzle for {day:%A} {day.day} {day:%B}" if day else f"Challenge {number or ''}".strip()


def opening_hint(plan: Plan, seen: Container[Position]) -> tuple[list[Move], Position]:
    """Return the best route as far as the first move that has not been seen, and the position before that move."""
    position, opening = plan.puzzle.start, []
    for move in plan.moves():
        opening.append(move)
        if position not in seen or (after := position.move(*move[1:])) == plan.puzzle.goal:
            break
        position = after
    return opening, position


def check_may_run(*, organiser: bool, host: bool) -> None:
    if not (organiser or host):
        raise RefusalError("That is for the challenge's host and the organisers. **Answer** is for everyone.")


class PointsAtStakeError(RefusalError):
    """Progress would cost the member the points that they have earned, or their chance of some."""

    def __init__(self, points: int) -> None:
        stake = "You can still earn points on this challenge."
        loss = "ends that chance"
        if points:
            stake = f"You have earned **{counted(points, 'point')}** on this challenge."
            loss = "takes those points away"
        super().__init__(
            f"{stake} Progress shows the others' answers, so opening it {loss}. "
            "It costs nothing once the challenge has closed."
        )
        self.points = points


def check_stake_is_agreed(own: Sequence[Attempt], agreed: int | None) -> None:
    """Ask a member who is playing for points, unless they have `agreed` to lose just what they now have."""
    earned = max((attempt.points for attempt in own), default=0)
    may_try_again = len(own) < ATTEMPTS and all(attempt.grade is not Grade.CORRECT for attempt in own)
    if (earned or may_try_again) and earned != agreed:
        raise PointsAtStakeError(earned)


class RankedChallengeError(RefusalError):
    """Ending it takes away everyone's chance of points, so the member is asked first."""

    def __init__(self, challenge: Challenge) -> None:
        super().__init__("It is ranked. Ending it posts the answer, and nobody can earn points on it afterwards.")
        self.challenge = challenge


class OpenChallengeConflictError(RefusalError):
    """Open challenges stand in the way of a new one. `endable` are those that this member may end."""

    def __init__(self, reason: str, endable: Sequence[Challenge]) -> None:
        super().__init__(f"{reason} {'Press **End now** to make room.' if endable else 'Try again later.'}")
        self.endable = endable


def check_room(task: Task | None, running: Sequence[Challenge], own: Sequence[Challenge], *, organiser: bool) -> None:
    """`running` is every open challenge of the server, and `own` those that this host set."""
    hosted = [challenge for challenge in running if challenge.day is None and not challenge.duel]
    if twins := [challenge for challenge in running if task and challenge.task.puzzle == task.puzzle]:
        reason = "That puzzle is an open challenge here already, so I won't spoil it."
        endable = [twin for twin in twins if (organiser or twin in own) and not twin.duel]
        raise OpenChallengeConflictError(reason, endable)
    if len(own) >= OPEN_PER_MEMBER and not organiser:
        raise OpenChallengeConflictError(f"You have {OPEN_PER_MEMBER} challenges open, the limit.", own)
    if len(hosted) >= OPEN_PER_SERVER:
        reason = f"This server has {OPEN_PER_SERVER} challenges open, the limit."
        raise OpenChallengeConflictError(reason, hosted if organiser else own)


def best_points(attempts: Sequence[Attempt]) -> dict[int, int]:
    """What each member has from a challenge. Their best attempt counts, even if a later one solved it."""
    return {attempt.user_id: attempt.points for attempt in sorted(attempts, key=lambda attempt: attempt.points)}


def best_attempt(task: Task, attempts: Sequence[Attempt]) -> Attempt | None:
    """Return the one nearest to the best possible, and of those the earliest."""
    return max(attempts, key=lambda attempt: _merit(task, attempt), default=None)


def _merit(task: Task, attempt: Attempt) -> Fraction:
    if attempt.grade is not Grade.OVER_PAR:
        return Fraction(attempt.grade is Grade.CORRECT)
    return Fraction(1, 2 + cost_of(task, attempt))


def cost_of(task: Task, attempt: Attempt) -> int:
    """Give the cost of a route that reaches the goal. An attempt from an older release has none stored."""
    if attempt.cost is not None:
        return attempt.cost
    if moves := moves_played(attempt.answer):  # only its length is known, so take each move to be the dearest
        return moves * max(task.puzzle.price(1, *pair) for pair in PAIRS)
    return task.puzzle.replay(steps_in(attempt.answer)).cost


def decided(duel: Challenge, attempts: Sequence[Attempt]) -> Duel | None:
    """Return how a duel stands once its time is up."""
    if duel.duel is not Duel.RUNNING:
        return Duel.LAPSED if duel.duel is Duel.INVITED else duel.duel
    if (best := best_attempt(duel.task, attempts)) is None or not _merit(duel.task, best):
        return Duel.DRAWN
    return Duel.HOST_WON if best.user_id == duel.host_id else Duel.OPPONENT_WON


class NoMoreAnswersError(RefusalError):
    """Sending the answer again would not help, so the reply has no Fix."""


def check_may_try(challenge: Challenge, earlier: Sequence[Attempt], *, in_time: bool) -> None:
    if not in_time and not challenge.duel:
        raise NoMoreAnswersError("This challenge has closed, so it takes no more answers.")
    if any(attempt.grade is Grade.CORRECT for attempt in earlier):
        raise NoMoreAnswersError("You have solved this one already.")
    if len(earlier) >= ATTEMPTS:
        raise NoMoreAnswersError(f"You have used all {ATTEMPTS} attempts. The answer is posted with the results.")
    if not in_time:
        raise NoMoreAnswersError(f"This duel is over, because {_why_over(challenge)}. The result is in the channel.")


def _why_over(duel: Challenge) -> str:
    """Give the reason, to a player who has attempts left and no right answer."""
    if duel.duel in (Duel.HOST_RESIGNED, Duel.OPPONENT_RESIGNED):
        return "one of you resigned"
    return "your opponent's best answer reached me first" if duel.closed_by else "the time ran out"


def commonest_wrong(attempts: Sequence[Attempt], most: int) -> list[tuple[str, int]]:
    """Give wrong answers, each with the number of members who gave it."""
    given = dict.fromkeys((one.answer, one.user_id) for one in attempts if one.grade is not Grade.CORRECT)
    return Counter(answer for answer, _ in given).most_common(most)


def marked(task: Task, arrival: Arrival) -> Mark:
    if arrival.cost is None:
        return kinds.mark(task, arrival.text)
    return finished(arrival.text, arrival.cost, plan_for(task.puzzle).route.cost)
