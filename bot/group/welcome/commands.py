"""Set up, under the welcome."""

from dataclasses import replace

from bot.core import forms, replies
from bot.core.cards import PRIMARY, Button
from bot.core.feature import Feature
from bot.core.members import member_of
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.db import guilds
from bot.errors import RefusalError
from bot.group.plan.triggers import AddCourse
from bot.group.schedule.reading import read_days, read_time
from bot.group.schedule.rules import EVERY_DAY, Change
from bot.group.schedule.setting import set_schedule
from bot.group.schedule.zones import read_zone
from bot.group.welcome.cards import SetUp, SetUpForm

feature = Feature()


@feature.on(SetUp)
async def _open_form(interaction: Interaction, services: Services, _trigger: SetUp) -> None:
    database = services.database.with_timeout(replies.UNDEFERRED_SECONDS)
    await database.read(guilds.check_organiser, member_of(interaction))
    await interaction.response.send_modal(forms.modal(forms.form(SetUpForm(), channel=interaction.channel_id)))


@feature.on(SetUpForm)
async def _set_up(interaction: Interaction, services: Services, trigger: SetUpForm) -> None:
    typed = forms.submitted(interaction, trigger)
    channel = typed.get("channel") or ""
    if not channel.isdecimal():
        raise RefusalError("Pick the channel that the puzzles are for, such as `#hanoi`.")
    days = typed.get("days")
    change = Change(
        channel_id=int(channel),
        at=read_time(typed.get("time") or ""),
        zone=read_zone(typed.get("zone") or ""),
        days=read_days(days) if days else EVERY_DAY,
    )
    card = await set_schedule(interaction, services, change)
    offer = "\n\nThe puzzles are generated. **Add the course** lines up a ready term of exercises to go out first."
    card.embeds[0].description = f"{card.embeds[0].description}{offer}"
    course = Button("Add the course", AddCourse(), style=PRIMARY)
    await replies.send(interaction, replace(card, rows=[[course], *card.rows]), private=True)
