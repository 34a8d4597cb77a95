"""A challenge, the answers to it, and what they earn."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from bot.errors import RefusalError
from bot.tasks import kinds
from bot.tasks.marks import ATTEMPTS, Mark, finished, points
from bot.tasks.members import Member
from bot.tasks.task import Difficulty, Task
from solver import Move, Plan, Position
from solver.engine.plan import plan_for
from solver.engine.verdict import Grade

DEFAULT_MINUTES = 24 * 60
MAX_MINUTES = 30 * 24 * 60
RANKED_FROM_MINUTES = 12 * 60
MAX_TITLE = 80  # characters
MAX_TEXT = 1000  # characters


class State(StrEnum):
    """Where a row of `challenges` stands. `store/transitions.py` has every way from one state to another."""

    DRAFT = "draft"  # previewed by its host, not yet posted
    PLANNED = "planned"  # waiting, hidden, for a scheduled day
    WAITING = "waiting"  # a meeting's round that is not yet opened
    INVITED = "invited"  # a duel that is not yet accepted
    UNSENT = "unsent"  # scheduled, and not yet known to be in the channel
    OPEN = "open"
    CLOSING = "closing"  # over, and its results are not yet known to be in the channel
    CLOSED = "closed"


class NoMoreAnswersError(RefusalError):
    """The member may not answer any more. Sending the answer again would not help, so the reply has no Fix."""


@dataclass(frozen=True, slots=True)
class Terms:
    """What a host chose for a challenge."""

    difficulty: Difficulty = Difficulty.medium
    minutes: int = DEFAULT_MINUTES
    ranked: bool | None = None  # None leaves it to the length of the challenge
    title: str | None = None
    text: str | None = None

    def is_ranked(self, *, organiser: bool) -> bool:
        """Say whether it earns points. By default a short one does not, so that absentees lose nothing by a warm-up."""
        if not organiser:
            return False
        if self.ranked is None:
            return self.minutes >= RANKED_FROM_MINUTES
        return self.ranked


class Arrival(NamedTuple):
    """An answer before it is marked."""

    id: int  # its interaction's. Discord's ids rise with time, so this puts answers in order
    at: datetime
    member: Member
    challenge_id: int
    source_id: int  # the same as `id`, or else the message of a game
    text: str  # of a game, its route
    cost: int | None = None  # only a game has one


@dataclass(frozen=True, slots=True)
class Attempt:
    """An answer that has been marked and counted."""

    user_id: int
    name: str
    number: int
    answer: str
    grade: Grade
    points: int  # 0 on a friendly challenge, and for a member for whom it is friendly
    hidden: bool = False  # its member does not want to be named in public
    cost: int | None = None  # in units, of a route that reaches the goal

    @property
    def is_correct(self) -> bool:
        return self.grade is Grade.CORRECT


@dataclass(frozen=True, slots=True, kw_only=True)
class Challenge:
    """A task that is posted in a channel, and takes answers until its deadline."""

    id: int
    guild_id: int
    channel_id: int
    message_id: int | None
    number: int | None  # in its server; a draft has none
    host_id: int | None  # None if it is scheduled, or if its host has been forgotten
    day: date | None  # the local day of a scheduled challenge
    title: str | None
    text: str | None
    task: Task
    difficulty: Difficulty
    ranked: bool
    state: State
    opens_at: datetime
    closes_at: datetime
    closed_by: int | None  # the id of the interaction that ended it early

    @property
    def name(self) -> str:
        return challenge_name(self.title, self.day, self.number)

    @property
    def is_contested(self) -> bool:
        """Say whether something is at stake, so that its puzzle is kept strictly secret."""
        return self.ranked

    @property
    def offers_hints(self) -> bool:
        return True

    @property
    def was_played(self) -> bool:
        """Say whether it takes answers or once did."""
        return self.state not in (State.DRAFT, State.PLANNED, State.WAITING, State.INVITED)

    def is_open(self, now: datetime) -> bool:
        return self.state in (State.UNSENT, State.OPEN) and now < self.closes_at

    def is_over(self, now: datetime) -> bool:
        """Say whether it has been played, so that its answer may be shown."""
        return self.number is not None and not self.is_open(now)

    def was_open_for(self, arrival: Arrival) -> bool:
        """Say whether it was open when this answer arrived, whatever has happened since."""
        if not self.was_played:
            return False
        if self.closed_by:
            return arrival.id < self.closed_by
        return arrival.at < self.closes_at

    def check_admits(self, user_id: int) -> None:
        """Refuse a member who may not take part. A plain challenge is for everyone."""

    def check_may_try(self, earlier: Sequence[Attempt], *, in_time: bool) -> None:
        """Refuse another attempt from the member who made the `earlier` ones, if they may have none."""
        if not in_time:
            raise NoMoreAnswersError("This challenge has closed, so it takes no more answers.")
        check_attempts_left(earlier)


class Receipt(NamedTuple):
    """What became of an answer."""

    challenge: Challenge
    attempt: Attempt
    mark: Mark
    scoring: bool  # the member is playing this challenge for points
    best: int  # the most points that any of their attempts has earned
    used: int  # how many attempts they have made
    is_repeat: bool = False  # the member sent an earlier attempt again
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

    def receipt_for_earlier(self, attempt: Attempt, mark: Mark, *, is_repeat: bool) -> Receipt:
        """Give an earlier attempt's receipt again. `is_repeat` means that the member sent it twice, and not Discord."""
        used = len(self.attempts)
        return Receipt(self.challenge, attempt, mark, self.scoring, self.best, used, is_repeat)

    def judge(self, mark: Mark, arrival: Arrival) -> Receipt:
        """Score an answer. The same answer again is the same attempt, even after the deadline."""
        for earlier in self.attempts:
            if mark.repeats(earlier.grade, earlier.answer):
                return self.receipt_for_earlier(earlier, mark, is_repeat=True)
        in_time = self.challenge.was_open_for(arrival) and not self.is_won
        self.challenge.check_may_try(self.attempts, in_time=in_time)
        penalties = self.hints + len(self.attempts)
        earned = points(self.challenge.difficulty, mark.share, penalties) if self.scoring else 0
        number = len(self.attempts) + 1
        attempt = Attempt(self.member.id, self.member.name, number, mark.answer, mark.grade, earned, cost=mark.cost)
        return Receipt(self.challenge, attempt, mark, self.scoring, best=max(self.best, earned), used=number)


class Opening(NamedTuple):
    """The first moves of a best route."""

    moves: list[Move]
    before_last: Position  # from which the last of them is made


class HintsTaken(NamedTuple):
    so_far: int
    cost_points: bool  # the member is playing this challenge for points


class WrongAnswer(NamedTuple):
    answer: str
    members: int  # how many gave it


def challenge_name(title: str | None, day: date | None, number: int | None) -> str:
    if title:
        return title
    if day:
        return f"Puzzle for {day:%A} {day.day} {day:%B}"
    return f"Challenge {number}" if number else "Challenge"


def check_attempts_left(earlier: Sequence[Attempt]) -> None:
    if any(attempt.is_correct for attempt in earlier):
        raise NoMoreAnswersError("You have solved this one already.")
    if len(earlier) >= ATTEMPTS:
        raise NoMoreAnswersError(f"You have used all {ATTEMPTS} attempts. The answer is posted with the results.")


def opening_hint(plan: Plan, seen: Container[Position]) -> Opening:
    """Follow the best route as far as the first move from a position whose hint has not been seen."""
    position = plan.puzzle.start
    moves = []
    for move in plan.moves():
        moves.append(move)
        after = position.move(move.source, move.target)
        if position not in seen or after == plan.puzzle.goal:
            break
        position = after
    return Opening(moves, position)


def best_points(attempts: Sequence[Attempt]) -> dict[int, int]:
    """Give each member's points from a challenge. Their best attempt counts, even if a later one solved it."""
    best: dict[int, int] = {}
    for attempt in attempts:
        best[attempt.user_id] = max(attempt.points, best.get(attempt.user_id, 0))
    return best


def commonest_wrong(attempts: Sequence[Attempt], most: int) -> list[WrongAnswer]:
    """Give the wrong answers that the most members gave. Of two that are as common, the earlier comes first."""
    given = dict.fromkeys((attempt.answer, attempt.user_id) for attempt in attempts if not attempt.is_correct)
    counts = Counter(answer for answer, _user_id in given)
    return [WrongAnswer(answer, members) for answer, members in counts.most_common(most)]


def marked(task: Task, arrival: Arrival) -> Mark:
    """Mark a typed answer, or a finished game."""
    if arrival.cost is None:
        return kinds.mark(task, arrival.text)
    return finished(arrival.text, arrival.cost, par=plan_for(task.puzzle).route.cost)
