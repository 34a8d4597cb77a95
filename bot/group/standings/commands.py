"""`/hanoi leaderboard` and `/hanoi stats`."""

import discord
from discord import app_commands

from bot.core import replies
from bot.core.cards import Card
from bot.core.feature import Feature
from bot.core.members import is_by_user_install, member_of
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.errors import RefusalError
from bot.group.standings import cards, store
from bot.group.standings.cards import Hide, LeaderboardPage
from bot.group.standings.rules import Period
from bot.group.standings.seasons import SeasonName, suggest_seasons

feature = Feature()


@feature.command(
    "leaderboard", period="This season by default", public="Show it to the channel", season="A past season"
)
@app_commands.choices(period=[app_commands.Choice(name=period.label, value=period.value) for period in Period])
@app_commands.autocomplete(season=suggest_seasons)
async def leaderboard(
    interaction: Interaction,
    services: Services,
    period: str = "season",
    public: bool = False,
    season: SeasonName | None = None,
) -> None:
    """This server's standings."""
    if season and period != Period.season:
        raise RefusalError("Give `season` or `period`, not both, such as `/hanoi leaderboard season:Spring`.")
    card = await _leaderboard(interaction, services, Period(period), season, 0, public=public)
    await replies.send(interaction, card, private=not public)


@feature.on(LeaderboardPage)
async def _page(interaction: Interaction, services: Services, trigger: LeaderboardPage) -> None:
    public = replies.owns_message(interaction) and not replies.source(interaction).flags.ephemeral
    season = None if trigger.season is None else f"#{trigger.season}"
    card = await _leaderboard(interaction, services, trigger.period, season, trigger.page, public=public)
    await replies.update_or_copy(interaction, card)


async def _leaderboard(
    interaction: Interaction, services: Services, period: Period, season: str | None, page: int, *, public: bool
) -> Card:
    member = member_of(interaction)
    database = services.database.with_timeout(replies.UNDEFERRED_SECONDS)
    standings = await database.read(store.leaderboard, member.guild_id, period, season, services.now())
    return cards.leaderboard(period, standings, page, None if public else member.id, chosen=season is not None)


@feature.command("stats", member="Whose stats (yours by default)")
async def stats(interaction: Interaction, services: Services, member: discord.User | None = None) -> None:
    """Points, puzzles solved and streaks, and the challenges that are waiting for you."""
    await replies.defer(interaction)
    await replies.send(interaction, await _stats(interaction, services, member or interaction.user), private=True)


async def _stats(interaction: Interaction, services: Services, who: discord.abc.User) -> Card:
    own = who.id == interaction.user.id
    database = services.database
    lines = [await database.read(profile, interaction.guild_id, who.id, own) for profile in services.profiles]
    record = None
    if interaction.guild_id and not is_by_user_install(interaction):
        record = await database.read(store.record, member_of(interaction).guild_id, who.id, services.now())
    if record and record.hidden and not own:
        raise RefusalError("That member is hidden from the standings, and so are their stats.")
    return cards.stats(who.display_name, record, dict(filter(None, lines)), own=own)


@feature.on(Hide)
async def _hide(interaction: Interaction, services: Services, trigger: Hide) -> None:
    await interaction.response.defer()
    await services.database.write(store.hide_self, member_of(interaction), trigger.hidden)
    await replies.update(interaction, await _stats(interaction, services, interaction.user))
