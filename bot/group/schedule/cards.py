"""What organisers are told of the schedule."""

from dataclasses import replace
from datetime import date, datetime

import discord
from discord.utils import format_dt

from bot.core.cards import AMBER, RED, Button, Card, notice
from bot.core.triggers import Trigger
from bot.group.schedule.rules import DAYS, EVERY_DAY, SavedSchedule, Schedule
from bot.group.schedule.zones import places_meant
from solver.model.amounts import counted


class StopPinging(Trigger, name="noping"):
    pass


def scheduled(saved: SavedSchedule, now: datetime, *, pictures: bool) -> Card:
    """Say the schedule back to the organiser who set it, with what will happen next."""
    schedule = saved.schedule
    zone = schedule.timetable.zone
    lines = [
        in_words(schedule),
        f"It is **{now.astimezone(zone):%H:%M on %A}** there now. {_doubt(zone.key)}".strip(),
        f"Kind: {schedule.kind or 'each in turn'}. Difficulty: {schedule.difficulty}.",
        f"Each post pings <@&{schedule.role_id}>." if schedule.role_id else "Nobody is pinged.",
        _upcoming(saved),
    ]
    if schedule.remind:
        hours = counted(schedule.remind, "hour")
        lines.append(f"A puzzle that is open for longer than {hours} gets a reminder that long before it closes.")
    if saved.deadlines:
        lines.append(f"The puzzle that is open closes {format_dt(saved.deadlines[-1], 'F')}.")
    if len(saved.deadlines) > 1:
        lines.append(f"The one before it stays open until {format_dt(saved.deadlines[-2], 'F')}.")
    lines.append("An organiser who presses **Progress** on an open puzzle scores nothing on it.")
    if not pictures:
        lines.append("I lack Attach Files there, so the posts will have no picture.")
    buttons = [Button("Stop pinging", StopPinging())] if schedule.role_id else []
    return notice("\n".join(lines), "The schedule is set", *buttons)


def _upcoming(saved: SavedSchedule) -> str:
    if saved.schedule.timetable.is_in_term(saved.next_at):
        later = f"The next is at {format_dt(saved.next_at, 'F')}."
    else:
        later = "The term has no more puzzles. A later `until`, or `until:never`, starts it again with these settings."
    return f"I am posting the puzzle for today now. {later}" if saved.posting_now else later


def in_words(schedule: Schedule) -> str:
    timetable = schedule.timetable
    days = "Every day"
    if timetable.days != EVERY_DAY:
        days = ", ".join(DAYS[day].title() for day in sorted(timetable.days))
    end = "" if timetable.until == date.max else f", until **{timetable.until.day} {timetable.until:%B %Y}**"
    return f"{days} at **{timetable.at:%H:%M}** (`{timetable.zone.key}`) in <#{schedule.channel_id}>{end}."


def _doubt(zone: str) -> str:
    """Warn about a name in the zone database that is not what it seems."""
    meant = places_meant(zone)
    if not meant or zone in ("UTC", "GMT"):
        return ""
    return f"`{zone}` is not a place, and may not keep your time. Did you mean `{meant[0]}`?"


def with_pause(card: Card, schedule: Schedule | None, *, resumed: bool = False) -> Card:
    """Add a warning to a card if the schedule is paused, or was until it was `resumed` just now."""
    if not (schedule and schedule.paused):
        return card
    text = f"I could not post in <#{schedule.channel_id}>: {schedule.paused}. "
    text += "It is running again now." if resumed else "Run `/hanoi-admin daily` to resume."
    warning = discord.Embed(title=f"The schedule {'was' if resumed else 'is'} paused", description=text, colour=RED)
    return replace(card, embeds=[*card.embeds, warning])


def with_missing_threads(card: Card) -> Card:
    text = (
        "I lack Create Public Threads, so results get no thread for talking about the solution. Grant it to have them."
    )
    return replace(card, embeds=[*card.embeds, discord.Embed(description=text, colour=AMBER)])
