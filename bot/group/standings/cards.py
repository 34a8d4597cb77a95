"""The leaderboard, and one member's record."""

from functools import partial

import discord
from discord.utils import format_dt

from bot.core.cards import BLUE, Button, Card, add_fields, page_count, pager
from bot.core.text import escaped, listed
from bot.core.triggers import Trigger
from bot.group.challenges.cards import link
from bot.group.challenges.cards import name as challenge_name
from bot.group.standings.rules import Period, Place, Record, SeasonNews, Standings
from solver.model.amounts import counted

PAGE = 10


class LeaderboardPage(Trigger, name="board"):
    period: Period
    page: int
    button: str
    season: int | None = None


class Hide(Trigger, name="hide"):
    hidden: bool


def season_so_far(news: SeasonNews) -> discord.Embed | None:
    """Build the end of a scheduled puzzle's results: the season's leaders, and the longest streaks."""
    if not news.leaders:
        return None
    lines = [f"`#{place.rank}` {escaped(place.name)} · {counted(place.points, 'point')}" for place in news.leaders]
    embed = discord.Embed(title="The season so far", description="\n".join(lines), colour=BLUE)
    if news.streaks:
        lines = [f"{escaped(streak.name)} · {streak.length} in a row" for streak in news.streaks]
        embed.add_field(name="Longest streaks", value="\n".join(lines), inline=False)
    return embed


def leaderboard(period: Period, standings: Standings, page: int, asker: int | None, *, chosen: bool) -> Card:
    """Build a page of the leaderboard.

    With no `asker` it is for the whole channel. Its pages keep to a `chosen` season when a new one starts.
    """
    season = standings.season
    places = standings.places
    hidden = standings.hidden
    pages = page_count(len(places), PAGE)
    page = min(page, pages - 1)
    shown = places[page * PAGE : (page + 1) * PAGE]
    lines = [_line(place, len(str(shown[-1].rank))) for place in shown]
    span = escaped(season.name) if season.name and period is Period.season else period.label
    title = f"Leaderboard: {span}"
    empty = "Nobody has points yet. They come from ranked challenges: see `/hanoi help`."
    if hidden:
        empty = "Everyone who has points is hidden from the standings."
    embed = discord.Embed(title=title, description="\n".join(lines) or empty, colour=BLUE)
    if asker and asker in hidden:
        embed.add_field(name="Your place", value=f"You are hidden, with {counted(hidden[asker], 'point')}.")
    elif places and asker:
        own = next((place for place in places if place.user_id == asker), None)
        embed.add_field(name="Your place", value=_line(own, 1) if own else "No points yet")
    if places:
        embed.set_footer(text=f"{counted(len(places), 'member')} · page {page + 1} of {pages}")
    turn_to = partial(LeaderboardPage, period, season=season.number if chosen else None)
    return Card([embed], [pager(turn_to, page, pages)])


def stats(name: str, record: Record | None, more: dict[str, str], *, own: bool) -> Card:
    """Build a member's stats. There is no `record` outside a server. `more` is what other features have to add."""
    embed = discord.Embed(title=f"Stats: {escaped(name)}", colour=BLUE)
    if not record:
        embed.description = "Points belong to a server that has added me. `/hanoi practice` works anywhere."
        return Card([add_fields(embed, more.items())])
    fields = {
        "Points": f"{record.season_points:,} this season · {record.all_points:,} all time",
        "Solved": " · ".join(f"{kind} {count:,}" for kind, count in record.solved.items()),
        "Streak of scheduled puzzles": f"Current {record.streaks.current:,} · best {record.streaks.best:,}",
    }
    add_fields(embed, (fields | more).items())
    if not own:
        return Card([embed])
    links = [
        f"[{challenge_name(challenge)}]({link(challenge)}), closes {format_dt(challenge.closes_at, 'R')}"
        for challenge in record.unsolved
    ]
    add_fields(embed, [("Open, and not yet solved", listed(links, 1000, "\n") or "Nothing is waiting for you.")])
    if record.hidden:
        embed.description = (
            "You are hidden from public standings and results, and your points are kept. "
            "Results that are posted already keep your name."
        )
    label = "Show me again" if record.hidden else "Hide me from standings"
    return Card([embed], [[Button(label, Hide(not record.hidden))]])


def _line(place: Place, width: int) -> str:
    return f"`#{place.rank:<{width}}` {escaped(place.name)} · **{place.points:,}**"
