"""From a host's options to the rounds of their meeting."""

import discord

from bot.core import downloads, replies
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.core.text import escaped, listed
from bot.errors import RefusalError
from bot.group.meetings.rules import DEFAULT_ROUNDS, MAX_ROUNDS, Topic
from bot.group.meetings.store.meetings import Agenda, Surroundings
from bot.group.meetings.story import Exercise, story
from bot.group.plan.plan_file import read_row, read_sheet
from bot.group.plan.rules import PlanRow
from bot.puzzles.preparing import prepare
from bot.tasks.generator import new_seed
from solver.engine.plan import plan_for


async def from_story(
    interaction: Interaction,
    services: Services,
    topic: Topic | None,
    rounds: int | None,
    minutes: int,
    around: Surroundings,
) -> Agenda:
    topic = topic or Topic.mixed
    rounds = rounds or DEFAULT_ROUNDS
    exercises = await services.worker.run(interaction, story, topic, rounds, new_seed(), around.still_open)
    return Agenda(topic, minutes, exercises, await _pars(interaction, services, exercises))


async def from_file(
    interaction: Interaction, services: Services, file: discord.Attachment, minutes: int, around: Surroundings
) -> Agenda:
    """Make a round of every row of a plan file."""
    if file.size > downloads.MAX_BYTES:
        raise RefusalError("That file is over the limit of 1 MB, which is far more than a meeting needs.")
    content = await downloads.read(interaction, services, file, "Save it as CSV, and send that.")
    sheet = await services.worker.run(interaction, read_sheet, content.text)
    if sheet.ignored:
        columns = listed([escaped(name) for name in sheet.ignored], 300, ", ")
        raise RefusalError(f"I can't use these columns: {columns}. Remove them, or name them as in an exported plan.")
    if len(sheet.rows) > MAX_ROUNDS:
        raise RefusalError(f"A meeting has up to {MAX_ROUNDS} rounds, and that file has {len(sheet.rows):,} rows.")
    rows = [await services.worker.run(interaction, read_row, row.number, row.cells) for row in sheet.rows]
    if content.is_a_guess:
        _refuse_guessed_words(rows, content.encoding)
    if not around.is_organiser:
        await _refuse_open_puzzles(interaction, services, rows)
    exercises = [Exercise(row.task, row.title, row.text) for row in rows]
    return Agenda(None, minutes, exercises, await _pars(interaction, services, exercises))


def _refuse_guessed_words(rows: list[PlanRow], encoding: str) -> None:
    if not all(f"{row.title} {row.text}".isascii() for row in rows):
        raise RefusalError(
            f"That file is not Unicode, and I could only guess that its words are in {escaped(encoding)}. "
            "Save it as CSV UTF-8, and send it again."
        )


async def _refuse_open_puzzles(interaction: Interaction, services: Services, rows: list[PlanRow]) -> None:
    """A round's answer is posted, so it may not be that of an open challenge."""
    for row in rows:
        await services.spoilers.screen(interaction, row.task.puzzle)
        if replies.is_kept_private(interaction):
            raise RefusalError(f"Row {row.number} would give away a challenge that is open here, so I won't spoil it.")


async def _pars(interaction: Interaction, services: Services, exercises: list[Exercise]) -> list[int]:
    pars = []
    for exercise in exercises:
        await prepare(interaction, services, exercise.task.puzzle)
        pars.append(plan_for(exercise.task.puzzle).route.cost)
    return pars
