"""What organisers are told of the schedule."""

from dataclasses import replace
from datetime import date, datetime

import discord
from discord.utils import format_dt

from bot.core.cards import RED, Card, notice
from bot.group.schedule.rules import DAYS, EVERY_DAY, SavedSchedule, Schedule
from bot.group.schedule.zones import places_meant


def scheduled(outlook: SavedSchedule, now: datetime, *, pictures: bool) -> Card:
    schedule, _, posting_now, next_at, deadlines = outlook
    timetable = schedule.timetable
    upcoming = "The term has no more puzzles. A later `until`, or `until:never`, starts it again with these settings."
    if timetable.is_in_term(next_at):
        upcoming = f"The next is at {format_dt(next_at, 'F')}."
    lines = [
        in_words(schedule),
        f"It is **{now.astimezone(timetable.zone):%H:%M on %A}** there now. {_doubt(timetable.zone.key)}".strip(),
        f"Kind: {schedule.kind or 'each in turn'}. Difficulty: {schedule.difficulty}.",
        f"Each post pings <@&{schedule.role_id}>." if schedule.role_id else "Nobody is pinged.",
        f"{'I am posting the puzzle for today now. ' if posting_now else ''}{upcoming}",
        *(f"The puzzle that is open closes {format_dt(deadline, 'F')}." for deadline in deadlines[-1:]),
        *(f"The one before it stays open until {format_dt(deadline, 'F')}." for deadline in deadlines[-2:-1]),
        "An organiser who presses **Progress** on an open puzzle scores nothing on it.",
        "" if pictures else "I lack Attach Files there, so the posts will have no picture.",
    ]
    return notice("\n".join(filter(None, lines)), "The schedule is set")


def in_words(schedule: Schedule) -> str:
    timetable = schedule.timetable
    days = "Every day" if timetable.days == EVERY_DAY else ", ".join(DAYS[d].title() for d in sorted(timetable.days))
    end = "" if timetable.until == date.max else f", until **{timetable.until.day} {timetable.until:%B %Y}**"
    return f"{days} at **{timetable.at:%H:%M}** (`{timetable.zone.key}`) in <#{schedule.channel_id}>{end}."


def _doubt(zone: str) -> str:
    """Warn about a name in the zone database that is not what it seems."""
    meant = places_meant(zone)
    if not meant or zone in ("UTC", "GMT"):
        return ""
    return f"`{zone}` is not a place, and may not keep your time. Did you mean `{meant[0]}`?"


def with_pause(card: Card, schedule: Schedule | None, *, resumed: bool = False) -> Card:
    if not (schedule and schedule.paused):
        return card
    text = f"I could not post in <#{schedule.channel_id}>: {schedule.paused}. "
    text += "It is running again now." if resumed else "Run `/hanoi-admin daily` to resume."
    warning = discord.Embed(title=f"The schedule {'was' if resumed else 'is'} paused", description=text, colour=RED)
    return replace(card, embeds=[*card.embeds, warning])
