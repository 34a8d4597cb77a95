"""When a server's scheduled puzzle is due."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.errors import RefusalError
from bot.tasks.task import Difficulty, Kind

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
EVERY_DAY = frozenset(range(7))
MAX_REMIND_HOURS = 7 * 24
SHORTEST_RUN = timedelta(hours=12)
_GRACE = timedelta(hours=1)  # a post due at 23:59 is not lost by being late


@dataclass(frozen=True, slots=True)
class Timetable:
    """On which days, and at what local time, a puzzle goes out."""

    at: time
    zone: ZoneInfo
    days: frozenset[int] = EVERY_DAY  # with Monday as 0
    until: date = date.max  # the last day that may have a puzzle

    def is_in_term(self, slot: datetime) -> bool:
        return self.today(slot) <= self.until

    def slot(self, day: date) -> datetime:
        """Give the moment at which a day's puzzle is due.

        A time that the clocks repeat is its first occurrence; one that they skip is as late as the skip.
        """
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
    """A server's settings for its scheduled puzzle."""

    channel_id: int
    timetable: Timetable
    kind: Kind | None = None  # None lets the kinds take turns
    difficulty: Difficulty = Difficulty.medium
    role_id: int | None = None
    paused: str | None = None  # the reason, while it is paused
    remind: int = 0  # hours before a puzzle closes; 0 for no reminder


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
    remind: int | None = None

    def applied_to(self, before: Schedule | None) -> Schedule:
        if before is None:
            if self.channel_id is None or self.at is None:
                example = "`/hanoi-admin daily channel:#hanoi time:9:00`"
                raise RefusalError(f"A new schedule needs a channel and a time: {example}.")
            before = Schedule(self.channel_id, Timetable(self.at, ZoneInfo("UTC")))
        timetable = Timetable(
            at=self.at or before.timetable.at,
            zone=self.zone or before.timetable.zone,
            days=self.days or before.timetable.days,
            until=self.until or before.timetable.until,
        )
        return Schedule(
            channel_id=self.channel_id or before.channel_id,
            timetable=timetable,
            kind=None if self.rotate else self.kind or before.kind,
            difficulty=self.difficulty or before.difficulty,
            role_id=self.role_id or before.role_id,
            remind=before.remind if self.remind is None else self.remind,
        )


class SavedSchedule(NamedTuple):
    """A schedule that has just been set, and what follows from it."""

    schedule: Schedule
    replaced: Schedule | None
    posting_now: bool
    next_at: datetime
    deadlines: list[datetime]  # of the scheduled puzzles that are open, oldest first


def deadline(opens_at: datetime, next_at: datetime) -> datetime:
    """Say when a scheduled puzzle closes: at the next one, but late enough for everyone if that comes soon."""
    return max(next_at, opens_at + SHORTEST_RUN)
