"""Ranks and streaks, and finding the member or the season that someone names."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta, tzinfo
from enum import StrEnum
from typing import NamedTuple

from bot.errors import RefusalError
from bot.group.challenges.rules import Challenge
from bot.tasks.task import Kind

BEFORE_ANY = "Before the first season"


class Period(StrEnum):
    season = "season"
    week = "week"
    all = "all"

    @property
    def label(self) -> str:
        return "all time" if self is Period.all else f"this {self}"


class Season(NamedTuple):
    number: int  # 0 for the time before the first season
    name: str | None  # None in a server that has never started one

    @property
    def label(self) -> str:
        """Return what a suggestion shows. After a paste, Discord may send this in place of the suggestion's value."""
        return f"{self.number}: {self.name}" if self.number else BEFORE_ANY


class Score(NamedTuple):
    user_id: int
    name: str
    points: int


class Place(NamedTuple):
    rank: int
    user_id: int
    name: str
    points: int


class Standings(NamedTuple):
    season: Season
    places: list[Place]
    hidden: dict[int, int]  # by user id, the points of those who are left out of `places`


class RunningStreak(NamedTuple):
    name: str
    length: int


class SeasonNews(NamedTuple):
    """What a scheduled puzzle's results say of the season. Neither list has a hidden member."""

    leaders: list[Place]
    streaks: list[RunningStreak]


class Day(NamedTuple):
    """How a member did on one scheduled puzzle."""

    solved: bool
    excused: bool = False  # missing it breaks no streak


class Streaks(NamedTuple):
    current: int
    best: int


@dataclass(frozen=True, slots=True)
class Record:
    """One member's results in one server."""

    season_points: int
    all_points: int
    solved: dict[Kind, int]
    streaks: Streaks
    unsolved: Sequence[Challenge] = ()
    hidden: bool = False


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
    wanted = text.strip().casefold()
    bare = wanted.strip("<@!>")
    found = [person for person in people if bare == str(person.user_id) or wanted == person.label.casefold()]
    if not found:
        found = [person for person in people if person.name.casefold() in (wanted, bare) or person.username == bare]
    if len(found) != 1:
        fault = "Several members have that name" if found else "Nobody with that name has a record here"
        raise RefusalError(f"{fault}. Pick one from the list that appears as you type.")
    return found[0]


def season_called(text: str | None, names: Mapping[int, str]) -> Season:
    """Find a season that is given as `#2`, by name or by label. With no text, give the current one."""
    if text is None:
        current = max(names, default=0)
        return Season(current, names.get(current))
    wanted = text.strip().casefold()
    seasons = _all_seasons(names)
    found = [season for season in seasons if wanted == f"#{season.number}"]
    if not found:
        found = [season for season in seasons if wanted in (str(season.name).casefold(), season.label.casefold())]
    if len(found) != 1:
        fault = "Several seasons have that name" if found else "This server has no season of that name"
        raise RefusalError(f"{fault}. Pick one from the list that appears as you type.")
    return found[0]


def seasons_like(text: str, names: Mapping[int, str]) -> list[Season]:
    """Give the seasons that have this text in their label, the latest first."""
    if not names:
        return []
    return [season for season in reversed(_all_seasons(names)) if text.casefold() in season.label.casefold()]


def _all_seasons(names: Mapping[int, str]) -> list[Season]:
    return [Season(0, BEFORE_ANY), *(Season(number, name) for number, name in names.items())]


def ranked(scores: Iterable[Score]) -> list[Place]:
    """Put scores in order. Equal points share a rank, and the next rank is skipped.

    >>> [place.rank for place in ranked([Score(1, "a", 10), Score(2, "b", 30), Score(3, "c", 30)])]
    [1, 1, 3]
    """
    places: list[Place] = []
    for score in sorted(scores, key=lambda score: (-score.points, score.name.casefold(), score.user_id)):
        is_tied = bool(places) and places[-1].points == score.points
        rank = places[-1].rank if is_tied else len(places) + 1
        places.append(Place(rank, score.user_id, score.name, score.points))
    return places


def streaks(days: Iterable[Day]) -> Streaks:
    """Measure the runs of solved puzzles, which are given oldest first.

    >>> streaks([Day(True), Day(True), Day(False), Day(True), Day(False, excused=True)])
    Streaks(current=1, best=2)
    """
    current = 0
    best = 0
    for day in days:
        if day.solved:
            current += 1
            best = max(best, current)
        elif not day.excused:
            current = 0
    return Streaks(current, best)


def week_start(now: datetime, zone: tzinfo) -> datetime:
    today = now.astimezone(zone).date()
    monday = today - timedelta(days=today.weekday())
    return datetime.combine(monday, time(), zone)
