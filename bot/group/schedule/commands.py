"""`/hanoi-admin daily`, `daily-off` and `organisers`."""

from datetime import timedelta

import discord
from discord import app_commands

from bot.core import replies
from bot.core.cards import DANGER, Button, notice
from bot.core.feature import Feature
from bot.core.members import member_of
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.core.triggers import Trigger
from bot.db import guilds
from bot.group.schedule import cards, store
from bot.group.schedule.cards import StopPinging
from bot.group.schedule.organisers import reply_to_organiser
from bot.group.schedule.reading import read_days, read_last_day, read_time
from bot.group.schedule.rules import MAX_REMIND_HOURS, Change
from bot.group.schedule.setting import set_schedule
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
    remind="How many hours before a puzzle closes to remind the channel (0 for no reminder)",
    **options.ASKING,
)
@app_commands.choices(kind=[*options.KIND_CHOICES, app_commands.Choice(name="Each in turn", value=_IN_TURN)])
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
    remind: app_commands.Range[int, 0, MAX_REMIND_HOURS] | None = None,
) -> None:
    """Post a ranked puzzle on a schedule. What you leave out stays as it was."""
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
        remind=remind,
    )
    await replies.send(interaction, await set_schedule(interaction, services, change, channel, role), private=True)


@feature.on(StopPinging)
async def _stop_pinging(interaction: Interaction, services: Services, _trigger: StopPinging) -> None:
    await interaction.response.defer()
    await services.database.write(store.stop_pinging, member_of(interaction))
    await replies.update(interaction, notice("Nobody is pinged any more. The rest of the schedule stays as it was."))


@feature.admin_command("daily-off")
async def daily_off(interaction: Interaction, services: Services) -> None:
    """Stop the scheduled puzzle, and keep its settings."""
    member = member_of(interaction)
    await replies.defer(interaction)
    stopped = await services.database.write(store.turn_off, member)
    text = "There was no schedule to stop."
    if stopped:
        text = "The schedule is off. An open puzzle runs to its deadline. `/hanoi-admin daily` alone starts it again."
    await replies.send(interaction, cards.with_pause(notice(text), stopped), private=True)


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
