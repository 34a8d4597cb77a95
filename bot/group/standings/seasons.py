"""The `season` option, which the leaderboard, the report and the export share."""

from discord import app_commands

from bot.core import replies
from bot.core.members import member_of
from bot.core.replies import Interaction
from bot.core.services import services_of
from bot.db import guilds
from bot.errors import RefusalError
from bot.group.standings.rules import seasons_like

MOST_SUGGESTIONS = 25  # Discord's limit

SeasonName = app_commands.Range[str, 1, 100]


async def suggest_seasons(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    database = services_of(interaction).database.with_timeout(replies.UNDEFERRED_SECONDS)
    try:
        names = await database.read(guilds.season_names, member_of(interaction).guild_id)
    except RefusalError:
        return []
    found = seasons_like(typed, names)[:MOST_SUGGESTIONS]
    return [app_commands.Choice(name=season.label, value=f"#{season.number}") for season in found]
