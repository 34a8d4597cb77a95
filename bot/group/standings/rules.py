"""Ranks and streaks, worked out from points and results."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta, tzinfo
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from bot.errors import RefusalError
from bot.group.challenges.rules import Challenge
from bot.tasks.kinds import KINDS
from bot.tasks.task import Kind, Task
from solver.engine.verdict import Grade
from solver.tutor.diagnosis.mistakes import MistakeKind

LATELY = 3  # ranked challenges
BEFORE_ANY = "Before the first season"


class Period(StrEnum):
    season = "season"
    week = "week"
    all = "all"

    @property
    def label(self) -> str:
        return "all time" if self is Period.all else f"this {self}"


class Place(NamedTuple):
    rank: int
    user_id: int
    name: str
    points: int


@dataclass(frozen=True, slots=True)
class Record:
    """One member's results in one server."""

    season_points: int
    all_points: int
    solved: dict[Kind, int]
    streak: int
    best_streak: int
    unsolved: Sequence[Challenge] = ()
    hidden: bool = False


class Standings(NamedTuple):
    """`hidden` has the points of those who are not in `places`."""

    season: int
    name: str | None
    places: list[Place]
    hidden: dict[int, int]


class Tally(NamedTuple):
    """How many members tried a closed challenge, solved it, and made each known mistake."""

    number: int
    name: str
    kind: Kind
    tried: int
    solved: int
    mistakes: dict[str, int]


class Stuck(NamedTuple):
    """A member, and one of their wrong answers."""

    name: str
    challenge: str
    grade: Grade
    mistakes: list[str]


class Gone(NamedTuple):
    name: str
    last_challenge: str | None


class SeasonReport(NamedTuple):
    """`lately` are the last ranked challenges, by which members are stuck or gone."""

    season: str | None
    tallies: list[Tally]
    lately: list[Tally]
    stuck: list[Stuck]
    gone: list[Gone]


class Person(NamedTuple):
    user_id: int
    name: str
    username: str | None

    @property
    def label(self) -> str:
        """Return their name, with what tells them apart from anyone who shares it."""
        return f"{self.name} (@{self.username})" if self.username else f"{self.name} (id {self.user_id})"


def person_called(text: str, people: Sequence[Person]) -> Person:
    """Find a member by their id, mention, label, name or username."""
    wanted, bare = text.strip().casefold(), text.strip().casefold().strip("<@!>")
    found = [one for one in people if bare == str(one.user_id) or wanted == one.label.casefold()]
    found = found or [one for one in people if one.name.casefold() in (wanted, bare) or one.username == bare]
    if len(found) != 1:
        fault = "Several members have that name" if found else "Nobody with that name has a record here"
        raise RefusalError(f"{fault}. Pick one from the list that appears as you type.")
    return found[0]


def season_called(text: str | None, names: Mapping[int, str]) -> tuple[int, str | None]:
    """Return the number and name of a season, given as `#2`, by name or by label. With no text, the current one."""
    known = {0: BEFORE_ANY, **names}
    if text is None:
        return max(known), names.get(max(known))
    wanted = text.strip().casefold()
    found = [number for number in known if wanted == f"#{number}"]
    if not found:
        for number, name in known.items():
            if wanted in (name.casefold(), _season_label(number, name).casefold()):
                found.append(number)
    if len(found) != 1:
        fault = "Several seasons have that name" if found else "This server has no season of that name"
        raise RefusalError(f"{fault}. Pick one from the list that appears as you type.")
    return found[0], known[found[0]]


def seasons_like(text: str, names: Mapping[int, str]) -> list[tuple[str, str]]:
    """Return a label and a value for each season that has this text in its label, the latest first."""
    known = reversed({0: BEFORE_ANY, **names}.items()) if names else ()
    choices = [(_season_label(number, name), f"#{number}") for number, name in known]
    return [(label, value) for label, value in choices if text.casefold() in label.casefold()]


def _season_label(number: int, name: str) -> str:
    """Return what a suggestion shows. After a paste, Discord may send this in place of the suggestion's value."""
    return f"{number}: {name}" if number else name


def mistakes_in(task: Task, answers: Iterable[str]) -> dict[str, list[MistakeKind]]:
    return {answer: KINDS[task.kind].diagnose(task, answer).counted for answer in answers}


def ranked(scores: Iterable[tuple[int, str, int]]) -> list[Place]:
    """Rank (id, name, points). Equal points share a rank, and the next rank is skipped.

    >>> [place.rank for place in ranked([(1, "a", 10), (2, "b", 30), (3, "c", 30)])]
    [1, 1, 3]
    """
    places: list[Place] = []
    for user_id, name, points in sorted(scores, key=lambda score: (-score[2], score[1].casefold(), score[0])):
        tied = places and places[-1].points == points
        places.append(Place(places[-1].rank if tied else len(places) + 1, user_id, name, points))
    return places


def streaks(results: Sequence[tuple[bool, bool]]) -> tuple[int, int]:
    """Return the current and the best run, from (solved, excused) for each scheduled puzzle, oldest first.

    An excused puzzle adds to a run if it was solved, and breaks none if it was not.

    >>> streaks([(True, False), (True, False), (False, False), (True, False), (False, True)])
    (1, 2)
    """
    settled = (solved for solved, excused in results if solved or not excused)
    runs = [sum(run) for _, run in groupby(settled)]
    return (runs[-1], max(runs)) if runs else (0, 0)


def week_start(now: datetime, zone: tzinfo) -> datetime:
    today = now.astimezone(zone).date()
    return datetime.combine(today - timedelta(days=today.weekday()), time(), zone)
