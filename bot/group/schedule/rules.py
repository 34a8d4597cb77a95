"""When a server's scheduled puzzle is due, and reading that from what an organiser typed."""

import contextlib
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from time import strptime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.errors import RefusalError
from bot.tasks.task import Difficulty, Kind
from solver import HanoiError
from solver.notation.text import clean, quoted

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
EVERY_DAY = frozenset(range(7))
_DAY_SETS = {"daily": EVERY_DAY, "all": EVERY_DAY, "weekday": range(5), "weekend": range(5, 7)}
SHORTEST_RUN = timedelta(hours=12)
_GRACE = timedelta(hours=1)  # a post due at 23:59 is not lost by being late


class TimeError(HanoiError):
    example = "18:30"


class DaysError(HanoiError):
    example = "mon,thu"


class DateError(HanoiError):
    example = "2027-03-26"


@dataclass(frozen=True, slots=True)
class Timetable:
    """`until` is the last day that may have a puzzle."""

    at: time
    zone: ZoneInfo
    days: frozenset[int] = EVERY_DAY
    until: date = date.max

    def is_in_term(self, slot: datetime) -> bool:
        return self.today(slot) <= self.until

    def slot(self, day: date) -> datetime:
        """A time that the clocks repeat is its first occurrence; one that they skip is as late as the skip."""
        return datetime.combine(day, self.at, self.zone).astimezone(UTC)

    def today(self, now: datetime) -> date:
        return now.astimezone(self.zone).date()

    def is_timely(self, day: date, now: datetime) -> bool:
        """Say whether a puzzle for that day would be today's, and not backlog."""
        return day >= self.today(now) or now - self.slot(day) <= _GRACE

    def due(self, now: datetime, since: datetime) -> date | None:
        """Return the day whose puzzle belongs in the channel now, for a schedule that has been waiting `since` then."""
        today = self.today(now)
        for day in (today, today - timedelta(days=1)):
            awaited = day == today or (self.slot(day) >= since and self.is_timely(day, now))
            if day.weekday() in self.days and self.slot(day) <= now and awaited and day <= self.until:
                return day
        return None

    def next_slot(self, now: datetime, posted: date = date.min) -> datetime:
        """Return the next time due, on a day after the last one `posted`."""
        days = (self.today(now) + timedelta(days=ahead) for ahead in count(-1))
        slots = (self.slot(day) for day in days if day.weekday() in self.days and day > posted)
        return next(slot for slot in slots if slot > now)


@dataclass(frozen=True, slots=True)
class Schedule:
    """With no `kind`, the kinds take turns. `paused` is the reason, while it is paused."""

    channel_id: int
    timetable: Timetable
    kind: Kind | None = None
    difficulty: Difficulty = Difficulty.medium
    role_id: int | None = None
    paused: str | None = None


@dataclass(frozen=True, slots=True)
class Change:
    """The options that an organiser gave. Whatever they left out stays as it was; `rotate` takes a chosen kind back."""

    channel_id: int | None
    at: time | None
    zone: ZoneInfo | None = None
    days: frozenset[int] | None = None
    kind: Kind | None = None
    difficulty: Difficulty | None = None
    role_id: int | None = None
    rotate: bool = False
    until: date | None = None

    def applied_to(self, before: Schedule | None) -> Schedule:
        if before is None:
            if self.channel_id is None or self.at is None:
                example = "`/hanoi-admin daily channel:#hanoi time:9:00`"
                raise RefusalError(f"A new schedule needs a channel and a time: {example}.")
            before = Schedule(self.channel_id, Timetable(self.at, ZoneInfo("UTC")))
        was = before.timetable
        timetable = Timetable(self.at or was.at, self.zone or was.zone, self.days or was.days, self.until or was.until)
        kind, difficulty = None if self.rotate else self.kind or before.kind, self.difficulty or before.difficulty
        channel_id, role_id = self.channel_id or before.channel_id, self.role_id or before.role_id
        return Schedule(channel_id, timetable, kind, difficulty, role_id)


class SavedSchedule(NamedTuple):
    """`deadlines` are those of the scheduled puzzles that are open, oldest first."""

    schedule: Schedule
    replaced: Schedule | None
    posting_now: bool
    next_at: datetime
    deadlines: list[datetime]


def deadline(opens_at: datetime, next_at: datetime) -> datetime:
    """A scheduled puzzle is open until the next, and long enough for everyone even if that comes soon."""
    return max(next_at, opens_at + SHORTEST_RUN)


def read_time(text: str) -> time:
    """Read a time of day. A time with no am or pm is on the 24-hour clock.

    >>> [str(read_time(text)) for text in ("9:00", "18.30", "6pm", "12 a.m.")]
    ['09:00:00', '18:30:00', '18:00:00', '00:00:00']
    """
    bare = re.sub(r"\s", "", clean(text).lower())
    bare = {"noon": "12", "midday": "12", "midnight": "0"}.get(bare, bare)
    match = re.fullmatch(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9])(?::00)?)?(?:([ap])\.?m?\.?|h|uhr)?", bare)
    if not match or not (1 <= int(match[1]) <= 12 if match[3] else int(match[1]) <= 23):
        raise TimeError(f"{quoted(text)} is not a time of day. The time zone has an option of its own.")
    hour = int(match[1]) % 12 + 12 * (match[3] == "p") if match[3] else int(match[1])
    return time(hour, int(match[2] or 0))


def read_last_day(text: str, today: date) -> date:
    """Read the date on which a term ends. With no year, it is the next such date.

    >>> [str(read_last_day(text, date(2027, 3, 22))) for text in ("2027-06-04", "Fri 4th June", "Jan 8", "never")]
    ['2027-06-04', '2027-06-04', '2028-01-08', '9999-12-31']
    """
    lower = clean(text).lower().strip()
    if lower in ("never", "none", "off", "no"):
        return date.max
    words = re.findall(r"\d+|[a-z]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b|(?<=\bsep)t\b", "", lower))
    bare = " ".join(word for word in words if not any(day.startswith(word) for day in DAYS))
    dates = _dates(bare) or {day for day in _dates(f"{bare} {today.year}") if day >= today}
    dates = dates or _dates(f"{bare} {today.year + 1}")
    if len(meant := sorted(dates)) != 1 or (re.fullmatch(r"\d\d? \d\d?", bare) and len(_dates(f"{bare} 2000")) > 1):
        raise DateError(f"{quoted(text)} {'can be read as two dates' if meant else 'is not a date that I can read'}.")
    if meant[0] < today:
        raise DateError(f"{meant[0]} has passed. To stop the schedule now, use /hanoi-admin daily-off.")
    return meant[0]


def _dates(text: str) -> set[date]:
    found = set()
    for layout in ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"):
        with contextlib.suppress(ValueError):
            found.add(date(*strptime(text, layout)[:3]))
    return found


def read_days(text: str) -> frozenset[int]:
    """
    >>> sorted(read_days("Mondays and thu")), sorted(read_days("fri-mon"))
    ([0, 3], [0, 4, 5, 6])
    """
    lower = re.sub(r"\.?\s*(?:-|\bto\b|\bthrough\b)\s*", "-", clean(text).lower())
    lower = re.sub(r"\b(?:and|on|every)\b", " ", re.sub(r"\bevery ?day\b", "daily", lower))
    days: set[int] = set()
    for word in re.findall(r"[^\s,;/&+.]+", lower):
        if named := _DAY_SETS.get(word.removesuffix("s")):
            days.update(named)
        else:
            first, _, last = word.partition("-")
            start, end = _day(first), _day(last or first)
            days.update((start + ahead) % 7 for ahead in range((end - start) % 7 + 1))
    if not days:
        raise DaysError("No day is named.")
    return frozenset(days)


def _day(word: str) -> int:
    matches = [index for index, day in enumerate(DAYS) if word and f"{day}s".startswith(word.replace("weds", "wed"))]
    if len(matches) > 1:
        raise DaysError(f"{quoted(word)} could be {' or '.join(sorted(DAYS[index].title() for index in matches))}.")
    if not matches:
        raise DaysError(f"{quoted(word)} is not a day of the week.")
    return matches[0]
