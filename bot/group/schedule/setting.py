"""Setting the schedule, from `/hanoi-admin daily` or from the welcome's form."""

import discord

from bot.core import replies
from bot.core.cards import Card
from bot.core.channels import missing_permissions
from bot.core.members import bot_not_in_guild_error, member_of
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.db import guilds
from bot.errors import RefusalError
from bot.group.challenges import generating
from bot.group.schedule import cards, store
from bot.group.schedule.rules import Change


async def set_schedule(
    interaction: Interaction,
    services: Services,
    change: Change,
    channel: discord.TextChannel | None = None,
    role: discord.Role | None = None,
) -> Card:
    """Defer, check that the bot can post and ping as asked, save the schedule, and give the reply."""
    member = member_of(interaction)
    await replies.defer(interaction)
    before = await services.database.read(store.settings, member.guild_id)
    place = channel or channel_here(interaction, change.applied_to(before).channel_id)
    permissions = require_permissions(place)
    if role and role.is_default():
        raise RefusalError("I don't ping everyone. Pick a role that members can choose to have.")
    if role and not (role.mentionable or permissions.mention_everyone):
        raise RefusalError(f"I can't ping {role.mention}. In its settings, allow anyone to mention it.")
    saved = await generating.write(services.database, store.save, member, change, services.now())
    services.publisher.wake(member.guild_id)
    card = cards.scheduled(saved, services.now(), pictures=permissions.attach_files)
    if not permissions.create_public_threads:
        await services.database.write(guilds.note_missing_threads, member.guild_id)
    if await services.database.write(guilds.take_news_of_threads, member.guild_id):
        card = cards.with_missing_threads(card)
    return cards.with_pause(card, saved.replaced, resumed=True)


def channel_here(interaction: Interaction, channel_id: int) -> discord.TextChannel:
    """Give a text channel of the interaction's own server."""
    place = interaction.client.get_channel(channel_id)
    if not isinstance(place, discord.TextChannel) or place.guild.id != interaction.guild_id:
        gone = RefusalError("The schedule's channel is gone. Name another with `channel`.")
        raise bot_not_in_guild_error(interaction) or gone
    return place


def require_permissions(place: discord.TextChannel) -> discord.Permissions:
    permissions = place.permissions_for(place.guild.me)
    if missing := missing_permissions(permissions):
        raise RefusalError(f"In {place.mention} I lack {missing}. Grant that, or pick another channel.")
    return permissions
