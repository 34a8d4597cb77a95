"""Replying to an organiser's command."""

from bot.core import replies
from bot.core.cards import Card
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.group.schedule import store
from bot.group.schedule.cards import with_pause


async def reply_to_organiser(interaction: Interaction, services: Services, card: Card) -> None:
    """Reply in private, with a warning if the schedule is paused. Organisers have no other way to hear of that."""
    schedule = await services.database.read(store.get, interaction.guild_id or 0)
    await replies.send(interaction, with_pause(card, schedule), private=True)
