"""`/hanoi review`, and Trace."""

import discord

from bot.core import forms, replies
from bot.core.feature import Feature
from bot.core.forms import Form, form
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.errors import RefusalError
from bot.puzzles.triggers import PasteCode
from bot.submissions import uploads
from bot.submissions.review_cards import trace_card
from bot.submissions.reviewing import send_review
from bot.submissions.triggers import OpenTrace, ReviewCode, TracePage
from solver.tutor.cases import Exercise

feature = Feature()


@feature.command(
    "review",
    file="Your Python, C, C++, Java or JavaScript file. Leave this out to get a box to paste into",
    task="What your program is meant to print: the moves, their count, or the minimum cost",
)
async def review(
    interaction: Interaction, services: Services, file: discord.Attachment | None = None, task: Exercise | None = None
) -> None:
    """Check your Hanoi program, find the wrong line, and get a fix."""
    empty = form(ReviewCode(task))
    if file is None:
        await interaction.response.send_modal(forms.modal(empty))
    else:
        await _review(interaction, services, forms.remember_form(interaction, empty), file, task)


@feature.on(PasteCode, screened=False)
async def _open_box(interaction: Interaction, _services: Services, _trigger: PasteCode) -> None:
    await interaction.response.send_modal(forms.modal(form(ReviewCode())))


@feature.on(ReviewCode)
async def _submitted(interaction: Interaction, services: Services, trigger: ReviewCode) -> None:
    await _review(
        interaction, services, forms.submitted(interaction, trigger), forms.uploaded(interaction), trigger.task
    )


async def _review(
    interaction: Interaction, services: Services, typed: Form, file: discord.Attachment | None, task: Exercise | None
) -> None:
    if file:
        uploads.screen_code(file)
    elif typed.get("code") is None:
        raise RefusalError("There is nothing to review. Paste your function, such as `def hanoi(n, a, b, c): …`.")
    await replies.defer(interaction)
    code = await uploads.text_of(interaction, services, file) if file else typed.values["code"]
    await send_review(interaction, services, code, file.filename if file else None, task=task)


@feature.on(OpenTrace)
async def _open_trace(interaction: Interaction, _services: Services, _trigger: OpenTrace) -> None:
    await replies.send(interaction, trace_card(replies.source(interaction).embeds), private=True)


@feature.on(TracePage)
async def _turn_trace(interaction: Interaction, _services: Services, trigger: TracePage) -> None:
    await replies.update(interaction, trace_card(replies.source(interaction).embeds, trigger.page))
