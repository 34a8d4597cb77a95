"""Reading the time, the days and the last day of a schedule, as an organiser types them."""

import re
from datetime import date, time
from time import strptime

from bot.group.schedule.rules import DAYS, EVERY_DAY
from solver import HanoiError
from solver.notation.text import clean, quoted

_NAMED_TIMES = {"noon": "12", "midday": "12", "midnight": "0"}
_TIME = re.compile(r"(?P<hour>[0-9]{1,2})(?:[:.h]?(?P<minute>[0-5][0-9])(?::00)?)?(?:(?P<half>[ap])\.?m?\.?|h|uhr)?")
_DATE_LAYOUTS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_DATE_FILLERS = re.compile(r"(?<=\d)(st|nd|rd|th)\b|\bof\b|(?<=\bsep)t\b")  # as in "4th of Sept"
_A_LEAP_YEAR = 2000
_DAY_SETS = {"daily": EVERY_DAY, "all": EVERY_DAY, "weekday": range(5), "weekend": range(5, 7)}


class TimeError(HanoiError):
    example = "18:30"


class DaysError(HanoiError):
    example = "mon,thu"


class DateError(HanoiError):
    example = "2027-03-26"


def read_time(text: str) -> time:
    """Read a time of day. A time with no am or pm is on the 24-hour clock.

    >>> [str(read_time(text)) for text in ("9:00", "18.30", "6pm", "12 a.m.")]
    ['09:00:00', '18:30:00', '18:00:00', '00:00:00']
    """
    bare = re.sub(r"\s", "", clean(text).lower())
    if match := _TIME.fullmatch(_NAMED_TIMES.get(bare, bare)):
        hour = int(match["hour"])
        minute = int(match["minute"] or 0)
        if match["half"] is None and hour <= 23:
            return time(hour, minute)
        if match["half"] == "a" and 1 <= hour <= 12:
            return time(hour % 12, minute)
        if match["half"] == "p" and 1 <= hour <= 12:
            return time(hour % 12 + 12, minute)
    raise TimeError(f"{quoted(text)} is not a time of day. The time zone has an option of its own.")


def read_last_day(text: str, today: date) -> date:
    """Read the date on which a term ends. With no year, it is the next such date.

    >>> [str(read_last_day(text, date(2027, 3, 22))) for text in ("2027-06-04", "Fri 4th June", "Jan 8", "never")]
    ['2027-06-04', '2027-06-04', '2028-01-08', '9999-12-31']
    """
    lower = clean(text).lower().strip()
    if lower in ("never", "none", "off", "no"):
        return date.max
    words = re.findall(r"\d+|[a-z]+", _DATE_FILLERS.sub("", lower))
    bare = " ".join(word for word in words if not any(weekday.startswith(word) for weekday in DAYS))
    later_this_year = {day for day in _dates(f"{bare} {today.year}") if day >= today}
    meant = _dates(bare) or later_this_year or _dates(f"{bare} {today.year + 1}")
    if not meant:
        raise DateError(f"{quoted(text)} is not a date that I can read.")
    either_may_be_the_month = re.fullmatch(r"\d\d? \d\d?", bare) and len(_dates(f"{bare} {_A_LEAP_YEAR}")) > 1
    if len(meant) > 1 or either_may_be_the_month:
        raise DateError(f"{quoted(text)} can be read as two dates.")
    last_day = meant.pop()
    if last_day < today:
        raise DateError(f"{last_day} has passed. To stop the schedule now, use /hanoi-admin daily-off.")
    return last_day


def _dates(text: str) -> set[date]:
    """Give every date that a day, a month and a year can be read as."""
    found = set()
    for layout in _DATE_LAYOUTS:
        try:
            parsed = strptime(text, layout)
        except ValueError:
            continue
        found.add(date(parsed.tm_year, parsed.tm_mon, parsed.tm_mday))
    return found


def read_days(text: str) -> frozenset[int]:
    """Read days of the week, as numbers with Monday as 0.

    >>> sorted(read_days("Mondays and thu")), sorted(read_days("fri-mon"))
    ([0, 3], [0, 4, 5, 6])
    """
    plain = clean(text).lower()
    plain = re.sub(r"\.?\s*(?:-|\bto\b|\bthrough\b)\s*", "-", plain)
    plain = re.sub(r"\bevery ?day\b", "daily", plain)
    plain = re.sub(r"\b(?:and|on|every)\b", " ", plain)
    days: set[int] = set()
    for word in re.findall(r"[^\s,;/&+.]+", plain):
        days.update(_DAY_SETS.get(word.removesuffix("s")) or _days_in_span(word))
    if not days:
        raise DaysError("No day is named.")
    return frozenset(days)


def _days_in_span(word: str) -> list[int]:
    """Read one day, or a span such as `fri-mon`, which may go over the weekend."""
    first, _, last = word.partition("-")
    start = _day(first)
    end = _day(last or first)
    length = (end - start) % 7 + 1
    return [(start + ahead) % 7 for ahead in range(length)]


def _day(word: str) -> int:
    prefix = word.replace("weds", "wed")
    matches = [day for day in DAYS if prefix and f"{day}s".startswith(prefix)]
    if len(matches) > 1:
        raise DaysError(f"{quoted(word)} could be {' or '.join(sorted(day.title() for day in matches))}.")
    if not matches:
        raise DaysError(f"{quoted(word)} is not a day of the week.")
    return DAYS.index(matches[0])
