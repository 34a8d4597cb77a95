"""Apps → Check Hanoi moves, on any message."""

from collections.abc import Iterable, Iterator

import discord

from bot.core import forms, replies
from bot.core.feature import Feature
from bot.core.forms import form
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.errors import RefusalError
from bot.features.check_message.finding import Part, find_moves, parts_of
from bot.submissions import marking, uploads, verdict_cards
from bot.submissions.reviewing import send_review
from bot.submissions.triggers import Check
from solver.errors import CrashError, MoveListError
from solver.model.amounts import counted

feature = Feature()

_MOST_FILES = 4


@feature.message_command("Check Hanoi moves")
async def _check_message(interaction: Interaction, services: Services, message: discord.Message) -> None:
    await replies.defer(interaction)
    whole: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    words = "\n".join(text for part in whole for text in _texts(part) if text)
    forms.remember_form(interaction, form(Check(), moves=words))
    attachments = [file for part in whole for file in part.attachments]
    files, unread = await _read_files(interaction, services, attachments)
    parts = parts_of(words) + files
    if not parts:
        raise unread or RefusalError("That message has no text. Use this on one with moves, such as `AC AB CB`.")
    try:
        found = await services.worker.run(interaction, find_moves, parts, words)
    except CrashError as error:
        raise verdict_cards.crash_refusal(error) from None
    except MoveListError as error:
        raise unread or marking.offering_a_format(error) from None
    if found.puzzle is None:
        await send_review(interaction, services, found.part.text, found.part.file_name)
        return
    typed = forms.remember_form(interaction, form(Check(), moves=found.part.text, discs=found.puzzle.discs))
    await services.spoilers.screen(interaction, found.puzzle)
    size = counted(found.puzzle.discs, "disc")
    note = f"I assumed {size}, from A to C. For another puzzle, use `/hanoi check`. {found.note}".strip()
    marked = await marking.moves(interaction, services, typed, found.puzzle)
    await replies.send(interaction, verdict_cards.moves(marked, typed, note), private=True)


def _texts(message: discord.Message | discord.MessageSnapshot) -> Iterator[str | None]:
    yield message.content
    for embed in message.embeds:
        yield from (embed.description, *(field.value for field in embed.fields))
    yield from _texts_in(message.components)


def _texts_in(components: Iterable[discord.Component]) -> Iterator[str]:
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        yield from _texts_in(getattr(component, "children", ()))


async def _read_files(
    interaction: Interaction, services: Services, files: list[discord.Attachment]
) -> tuple[list[Part], RefusalError | None]:
    """Give the files that are text, and the reason why another could not be read, in case no moves are found."""
    parts = []
    unread = None
    for file in sorted(files, key=uploads.is_picture)[:_MOST_FILES]:
        try:
            uploads.screen(file)
            parts.append(Part(await uploads.text_of(interaction, services, file), file.filename))
        except RefusalError as refusal:
            unread = unread or refusal
    return parts, unread
