"""`/hanoi-admin daily`, `daily-off` and `organisers`."""

from datetime import timedelta

import discord
from discord import app_commands

from bot.core import replies
from bot.core.cards import DANGER, Button, notice
from bot.core.channels import missing_permissions
from bot.core.feature import Feature
from bot.core.members import bot_not_in_guild_error, member_of
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.core.triggers import Trigger
from bot.db import guilds
from bot.errors import RefusalError
from bot.group.challenges import generating
from bot.group.schedule import cards, store
from bot.group.schedule.organisers import reply_to_organiser
from bot.group.schedule.reading import read_days, read_last_day, read_time
from bot.group.schedule.rules import Change
from bot.group.schedule.zones import read_zone, zones_like
from bot.puzzles import options
from bot.tasks.task import Difficulty, Kind

feature = Feature()

_IN_TURN = "each in turn"
_LATEST_ZONE = timedelta(hours=12)  # behind UTC
Text = app_commands.Range[str, 1, 80]


class EveryoneOrganises(Trigger, name="everyone"):
    pass


async def _zones(_interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=zone, value=zone) for zone in zones_like(typed, 25)]


@feature.admin_command(
    "daily",
    channel="Where to post",
    time="Such as 9:00, 18.30 or 6pm",
    zone="Such as Europe/Berlin (UTC by default)",
    days="Such as mon,thu (every day by default)",
    role="A role to ping with each puzzle",
    until="The last day of term, such as 2027-03-26 or 26 March. Use never for no end",
    **options.ASKING,
)
@app_commands.choices(kind=[app_commands.Choice(name=name, value=name) for name in (*map(str, Kind), _IN_TURN)])
@app_commands.autocomplete(zone=_zones)
async def daily(
    interaction: Interaction,
    services: Services,
    channel: discord.TextChannel | None = None,
    time: Text | None = None,
    zone: Text | None = None,
    days: Text | None = None,
    kind: str | None = None,
    difficulty: Difficulty | None = None,
    role: discord.Role | None = None,
    until: Text | None = None,
) -> None:
    """Post a ranked puzzle on a schedule. What you leave out stays as it was."""
    member = member_of(interaction)
    earliest_today = (services.now() - _LATEST_ZONE).date()
    change = Change(
        channel_id=channel.id if channel else None,
        at=read_time(time) if time else None,
        zone=read_zone(zone) if zone else None,
        days=read_days(days) if days else None,
        kind=Kind(kind) if kind and kind != _IN_TURN else None,
        difficulty=difficulty,
        role_id=role.id if role else None,
        rotate=kind == _IN_TURN,
        until=read_last_day(until, earliest_today) if until else None,
    )
    await replies.defer(interaction)
    before = await services.database.read(store.get, member.guild_id)
    channel_id = change.applied_to(before).channel_id
    place = channel or interaction.client.get_channel(channel_id)
    if not isinstance(place, discord.TextChannel):
        gone = RefusalError("The schedule's channel is gone. Name another with `channel`.")
        raise bot_not_in_guild_error(interaction) or gone
    permissions = place.permissions_for(place.guild.me)
    if missing := missing_permissions(permissions):
        raise RefusalError(f"In {place.mention} I lack {missing}. Grant that, or pick another channel.")
    if role and role.is_default():
        raise RefusalError("I don't ping everyone. Pick a role that members can choose to have.")
    if role and not (role.mentionable or permissions.mention_everyone):
        raise RefusalError(f"I can't ping {role.mention}. In its settings, allow anyone to mention it.")
    saved = await generating.write(services.database, store.save, member, change, services.now())
    services.publisher.wake(member.guild_id)
    card = cards.scheduled(saved, services.now(), pictures=permissions.attach_files)
    await replies.send(interaction, cards.with_pause(card, saved.replaced, resumed=True), private=True)


@feature.admin_command("daily-off")
async def daily_off(interaction: Interaction, services: Services) -> None:
    """Stop the scheduled puzzle."""
    member = member_of(interaction)
    await replies.defer(interaction)
    removed = await services.database.write(store.remove, member)
    text = "The schedule is off. An open puzzle runs to its deadline." if removed else "There was no schedule to stop."
    await replies.send(interaction, cards.with_pause(notice(text), removed), private=True)


@feature.admin_command("organisers", role="Leave this out to go back to Manage Server alone")
async def organisers(interaction: Interaction, services: Services, role: discord.Role | None = None) -> None:
    """Name a role whose members may set ranked challenges."""
    member = member_of(interaction)
    member.require_manager()
    if role and role.is_default():
        warning = "Every member could then set ranked challenges, see the plan and export everyone's records."
        button = Button("Make everyone an organiser", EveryoneOrganises(), style=DANGER)
        await replies.send(interaction, notice(warning, "Make everyone an organiser?", button), private=True)
        return
    await replies.defer(interaction)
    await services.database.write(guilds.set_organisers, member, role.id if role else None)
    card = notice(f"Organisers are members with Manage Server{f' or {role.mention}' if role else ''}.")
    await reply_to_organiser(interaction, services, card)


@feature.on(EveryoneOrganises)
async def _everyone(interaction: Interaction, services: Services, _trigger: EveryoneOrganises) -> None:
    member = member_of(interaction)
    await interaction.response.defer()
    await services.database.write(guilds.set_organisers, member, member.guild_id)  # @everyone has the server's id
    await replies.update(interaction, notice("Everyone is an organiser. `/hanoi-admin organisers` undoes that."))
