"""`/hanoi-admin season`, `report`, `export` and `hide`."""

import contextlib
import tempfile
from pathlib import Path

from discord import app_commands

from bot.core import replies
from bot.core.cards import Attachment, Button, notice, with_files
from bot.core.feature import Feature
from bot.core.members import member_of
from bot.core.replies import Interaction
from bot.core.services import Services, services_of
from bot.core.text import escaped, is_visible
from bot.core.triggers import Key, Trigger
from bot.db import guilds
from bot.errors import RefusalError
from bot.group.challenges import marking
from bot.group.challenges.store import inbox, tallies
from bot.group.reports import cards
from bot.group.reports.chart import chart
from bot.group.reports.rules import mistakes_in
from bot.group.reports.sheets import Sheets
from bot.group.reports.store import report
from bot.group.reports.store.export import export
from bot.group.schedule.organisers import reply_to_organiser
from bot.group.standings import store as standings_store
from bot.group.standings.seasons import MOST_SUGGESTIONS, SeasonName, suggest_seasons

feature = Feature(screened=False)

Name = app_commands.Range[str, 1, 80]
_LONG_JOB_SECONDS = 300


class Unhide(Trigger, name="unhide"):
    user_id: Key


@feature.admin_command("season", name="Such as Spring term")
async def season(interaction: Interaction, services: Services, name: Name) -> None:
    """Start fresh standings. Nothing is deleted."""
    member = member_of(interaction)
    if not is_visible(name):
        raise RefusalError("A season needs a name, such as `/hanoi-admin season name:Spring`.")
    await replies.defer(interaction)
    await services.database.write(guilds.start_season, member, name.strip(), services.now())
    text = "Everyone starts at 0. Earlier points still count for their own season, and for all time."
    card = notice(text, escaped(name))
    await reply_to_organiser(interaction, services, card)


@feature.admin_command("report", season="This one by default")
@app_commands.autocomplete(season=suggest_seasons)
async def show_report(interaction: Interaction, services: Services, season: SeasonName | None = None) -> None:
    """Who takes part, what they get wrong, and who needs help."""
    member = member_of(interaction)
    database = services.database
    await replies.defer(interaction)
    untallied = await database.read(report.untallied, member, season)
    for challenge_id in untallied.challenge_ids:
        wrong = await database.read(report.wrong_answers, member.guild_id, challenge_id)
        names = await services.worker.run(
            interaction, mistakes_in, wrong.task, wrong.answers, seconds=_LONG_JOB_SECONDS
        )
        await database.write(tallies.make, member.guild_id, challenge_id, names)
    figures = await database.read(report.report, member.guild_id, untallied.season)
    card = cards.card(figures, await services.worker.run(interaction, chart, figures.tallies))
    await reply_to_organiser(interaction, services, card)


@feature.admin_command("export", season="Only this season (all seasons by default)")
@app_commands.autocomplete(season=suggest_seasons)
async def send_export(interaction: Interaction, services: Services, season: SeasonName | None = None) -> None:
    """Download this server's members, attempts, grades and meetings as CSV."""
    member = member_of(interaction)
    await replies.defer(interaction)
    in_time = inbox.is_for_a_closed_challenge(services.now())
    await marking.finish(services.database, services.marker, member.guild_id, in_time)
    services.publisher.wake(member.guild_id)
    async with services.worker.large_file:
        with tempfile.TemporaryDirectory(prefix="hanoi-export-") as folder:
            sheets = Sheets(Path(folder))
            limit = interaction.filesize_limit
            database = services.database.with_timeout(_LONG_JOB_SECONDS)
            covered = await database.read(export, member, season, services.now(), sheets.write)
            files = await services.worker.run(interaction, sheets.files, limit, seconds=_LONG_JOB_SECONDS)
        attachments = [Attachment(name, data) for name, data in files.items()]
        card = with_files(sheets.summary(covered.seasons, covered.still_open), "Export", *attachments)
        await reply_to_organiser(interaction, services, card)


async def _members(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    with contextlib.suppress(RefusalError):
        database = services_of(interaction).database.with_timeout(replies.UNDEFERRED_SECONDS)
        people = await database.read(standings_store.people, member_of(interaction))
        wanted = typed.casefold().lstrip("@")
        found = [person for person in people if wanted in person.label.casefold()][:MOST_SUGGESTIONS]
        return [app_commands.Choice(name=person.label, value=str(person.user_id)) for person in found]
    return []


@feature.admin_command("hide", member="Their name, their username or a mention")
@app_commands.autocomplete(member=_members)
async def hide(interaction: Interaction, services: Services, member: Name) -> None:
    """Hide a member who has left from the standings and results. Their points are kept."""
    organiser = member_of(interaction)
    await replies.defer(interaction)
    person = await services.database.write(standings_store.set_has_left, organiser, member, True)
    text = f"{escaped(person.label)} is hidden, and keeps their points. "
    text += "To show them again, press **Undo**. You can run this command later to get that button back."
    await reply_to_organiser(interaction, services, notice(text, None, Button("Undo", Unhide(person.user_id))))


@feature.on(Unhide)
async def _unhide(interaction: Interaction, services: Services, trigger: Unhide) -> None:
    await interaction.response.defer()
    person = await services.database.write(
        standings_store.set_has_left, member_of(interaction), str(trigger.user_id), False
    )
    text = f"{escaped(person.label)} is shown again, unless they have hidden themselves."
    await replies.update(interaction, notice(text))
