"""A meeting's stages, who may run it, and its scores."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from bot.errors import RefusalError
from bot.group.challenges.rules import WrongAnswer
from bot.tasks.marks import ATTEMPTS
from solver.engine.verdict import Grade

DEFAULT_ROUNDS = 5
MAX_ROUNDS = 10
DEFAULT_MINUTES = 3
MAX_MINUTES = 30
IDLE_LIMIT = timedelta(hours=1)
FULL_POINTS = 100
SCORING_RULE = (
    f"A right answer scores {FULL_POINTS} and any other route to the goal less than half of that, "
    "and time only orders equal scores."
)


class Topic(StrEnum):
    moves = "moves"
    costs = "costs"
    mixed = "mixed"


class Stage(StrEnum):
    LOBBY = "lobby"
    ROUND = "round"
    REVEALED = "revealed"
    ENDED = "ended"


class Screen(NamedTuple):
    """What the channel sees in one message. In the lobby the round is 0."""

    stage: Stage
    round: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Meeting:
    id: int
    guild_id: int
    channel_id: int
    number: int  # in its server
    host_id: int | None  # None once the host has been forgotten
    topic: Topic | None  # None if the rounds are the host's own
    rounds: int
    minutes: int  # for each round
    stage: Stage
    round: int  # the latest that was opened
    started_at: datetime
    touched_at: datetime

    @property
    def screen(self) -> Screen:
        return Screen(self.stage, self.round)

    @property
    def rounds_left(self) -> int:
        return self.rounds - self.round

    def check_may_run(self, user_id: int, *, is_organiser: bool) -> None:
        if user_id != self.host_id and not is_organiser:
            raise RefusalError("That button is for the meeting's host, or an organiser.")

    def check_is_running(self) -> None:
        if self.stage is Stage.ENDED:
            raise RefusalError("This meeting has ended. Start another with `/hanoi meeting`.")

    def check_is_at(self, screen: Screen) -> None:
        """Refuse a button of an earlier message, or a second press of the same one."""
        self.check_is_running()
        if self.screen != screen:
            raise RefusalError("The meeting has moved on since that button was shown. See its latest message.")


class ChannelBusyError(RefusalError):
    def __init__(self, meeting: Meeting) -> None:
        super().__init__("A meeting is running in this channel already. Its host or an organiser can finish it.")
        self.meeting = meeting


class RoundsLeftError(RefusalError):
    """Finishing would skip rounds, so the host is asked first."""


class Person(NamedTuple):
    user_id: int
    name: str
    hidden: bool  # they do not want to be named in public
    scores: bool  # not if they supplied the rounds
    joined_in: int  # the round, or 0 for the lobby


class Answer(NamedTuple):
    """A marked answer. `delay` rises with the time from the round's opening to its arrival, by Discord's clock."""

    user_id: int
    text: str
    grade: Grade
    cost: int | None
    delay: int


class Played(NamedTuple):
    """A round that is over, with its answers in the order of their arrival."""

    number: int
    par: int  # the best cost, in units
    answers: Sequence[Answer]

    def of(self, user_id: int) -> list[Answer]:
        return [answer for answer in self.answers if answer.user_id == user_id]


class Place(NamedTuple):
    rank: int
    person: Person
    points: int
    right: int  # rounds
    answered: int  # rounds


class Count(NamedTuple):
    """How many of those who score have solved the open round, or have no attempt left."""

    done: int
    taking_part: int


class Room(NamedTuple):
    """How those who score answered one round. All but `solved` are about each member's first answer."""

    answered: int
    solved: int
    right_at_once: int
    commonest_wrong: list[WrongAnswer]
    other_wrong: int
    silent: int


def points_for(answer: Answer, par: int) -> int:
    """Give an answer's points. Earlier attempts cost none, so that a right answer always beats a worse one.

    >>> points_for(Answer(1, "AB BC", Grade.OVER_PAR, cost=8, delay=0), par=7)
    43
    """
    if answer.grade is Grade.CORRECT:
        return FULL_POINTS
    if answer.grade is Grade.OVER_PAR and answer.cost:
        return FULL_POINTS * par // (2 * answer.cost)
    return 0


def best_answers(played: Played) -> dict[int, Answer]:
    """Give each member's answer that counts: the first of those with the most points."""
    best: dict[int, Answer] = {}
    for answer in played.answers:
        earlier = best.get(answer.user_id)
        if earlier is None or points_for(answer, played.par) > points_for(earlier, played.par):
            best[answer.user_id] = answer
    return best


def standings(people: Iterable[Person], rounds: Sequence[Played]) -> list[Place]:
    """Rank those who score by their points, and equal points by the time that their scoring answers took in all."""
    points: Counter[int] = Counter()
    right: Counter[int] = Counter()
    answered: Counter[int] = Counter()
    delay: Counter[int] = Counter()
    for played in rounds:
        for user_id, answer in best_answers(played).items():
            earned = points_for(answer, played.par)
            points[user_id] += earned
            answered[user_id] += 1
            if earned:
                delay[user_id] += answer.delay
            if answer.grade is Grade.CORRECT:
                right[user_id] += 1
    scoring = [person for person in people if person.scores]
    scoring.sort(key=lambda person: (-points[person.user_id], delay[person.user_id]))
    return [
        Place(rank, person, points[person.user_id], right[person.user_id], answered[person.user_id])
        for rank, person in enumerate(scoring, 1)
    ]


def leaders(places: Sequence[Place], most: int) -> list[Place]:
    """Give the first few. Nobody leads with no points."""
    return [place for place in places[:most] if place.points]


def is_done(grades: Sequence[Grade]) -> bool:
    return Grade.CORRECT in grades or len(grades) >= ATTEMPTS


def room_of(played: Played, people: Iterable[Person], most_wrong: int = 3) -> Room:
    scoring = {person.user_id for person in people if person.scores}
    answers = [answer for answer in played.answers if answer.user_id in scoring]
    first: dict[int, Answer] = {}
    for answer in answers:
        first.setdefault(answer.user_id, answer)
    wrong = Counter(answer.text for answer in first.values() if answer.grade is not Grade.CORRECT)
    commonest = [WrongAnswer(text, members) for text, members in wrong.most_common(most_wrong)]
    return Room(
        answered=len(first),
        solved=len({answer.user_id for answer in answers if answer.grade is Grade.CORRECT}),
        right_at_once=len(first) - wrong.total(),
        commonest_wrong=commonest,
        other_wrong=wrong.total() - sum(answer.members for answer in commonest),
        silent=len(scoring) - len(first),
    )


class Success(NamedTuple):
    """How many solved a round, of those who score and had joined by then."""

    number: int
    solved: int
    present: int

    @property
    def share(self) -> Fraction:
        return Fraction(self.solved, self.present)


def hardest(rounds: Sequence[Played], people: Sequence[Person]) -> list[Success]:
    """Give the rounds that the smallest share of the room solved. If all shares are equal, there is none.

    A round that nobody answered says nothing: the host may have skipped it.
    """
    successes = []
    for played in rounds:
        present = [person for person in people if person.scores and person.joined_in <= played.number]
        room = room_of(played, present)
        if room.answered:
            successes.append(Success(played.number, room.solved, len(present)))
    shares = {success.share for success in successes}
    if len(shares) < 2:
        return []
    return [success for success in successes if success.share == min(shares)]
