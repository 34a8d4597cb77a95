"""Replying to an organiser's command."""

from bot.core import replies
from bot.core.cards import Card
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.db import guilds
from bot.group.schedule import store
from bot.group.schedule.cards import with_missing_threads, with_pause


async def reply_to_organiser(interaction: Interaction, services: Services, card: Card) -> None:
    """Reply in private, with word of a paused schedule or missing threads. Organisers hear of those no other way."""
    guild_id = interaction.guild_id or 0
    card = with_pause(card, await services.database.read(store.get, guild_id))
    if await services.database.write(guilds.take_news_of_threads, guild_id):
        card = with_missing_threads(card)
    await replies.send(interaction, card, private=True)
