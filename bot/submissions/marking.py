"""From what a member sent to its verdict, off the event loop."""

from dataclasses import replace

import discord

from bot.core import forms, replies
from bot.core.forms import Form
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.errors import RefusalError
from bot.submissions import jobs, uploads, verdict_cards
from bot.submissions.reviewing import send_review
from bot.submissions.triggers import MOVES_BOX
from solver.engine.verdict import Grade
from solver.errors import CrashError, FormatError, LoneNumberError, MoveListError
from solver.model.puzzle import Puzzle
from solver.tutor.output.crashes import crash_in
from solver.tutor.output.source import is_source_code
from solver.tutor.review.syntax.recognition import is_source_file


async def output_of(interaction: Interaction, services: Services, typed: Form, file: discord.Attachment | None) -> Form:
    """Defer, and give the form with the output as its `moves`: the file's text if there is a file."""
    if file is None:
        if typed.get("moves") is None:
            raise RefusalError("There is nothing to check. Paste the output, such as `AC AB CB`, or add its file.")
        await replies.defer(interaction)
        return typed
    uploads.screen(file)
    text = await uploads.text_of(interaction, services, file)
    return forms.remember_form(interaction, typed.filled(moves=text))


async def reviewed_instead(
    interaction: Interaction, services: Services, text: str, file: discord.Attachment | None, puzzle: Puzzle
) -> bool:
    """If the text is code, reply with its review and say so. Code is never marked as moves."""
    if is_code := is_source_code(text) or (file is not None and is_source_file(file.filename)):
        await send_review(interaction, services, text, file.filename if file else None, puzzle)
    return is_code


async def moves(
    interaction: Interaction, services: Services, typed: Form, puzzle: Puzzle, *, may_be_typed: bool = False
) -> jobs.MarkedMoves:
    text = typed.get("moves") or ""
    try:
        marked = await services.worker.run(
            interaction, jobs.mark_moves, text, puzzle, typed.get("format"), may_be_typed
        )
    except CrashError as error:
        raise verdict_cards.crash_refusal(error) from None
    except (FormatError, LoneNumberError):
        raise
    except MoveListError as error:
        raise (
            RefusalError(verdict_cards.CUT_OFF) if MOVES_BOX.is_filled_by(text) else offering_a_format(error)
        ) from None
    if marked.verdict.grade is Grade.UNFINISHED:  # the verdict would say whether it is a best route to that place
        await services.spoilers.screen(interaction, replace(puzzle, goal=marked.verdict.position))
    return marked


def offering_a_format(error: MoveListError) -> MoveListError:
    way_out = "You can also press Fix, and say in the Format box how your program writes a move."
    return MoveListError(f"{error} {way_out}", example=FormatError.example)


async def total(
    interaction: Interaction, services: Services, text: str, puzzle: Puzzle, *, may_be_typed: bool = False
) -> jobs.MarkedTotal:
    if crash := crash_in(text):
        raise verdict_cards.crash_refusal(CrashError(crash))
    return await services.worker.run(interaction, jobs.mark_total, text, puzzle, may_be_typed)
