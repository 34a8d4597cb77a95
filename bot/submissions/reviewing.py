"""Sending the review of a member's code, whichever command it came by."""

from functools import partial

from bot.core import forms, replies
from bot.core.forms import form
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.errors import RefusalError
from bot.submissions.review_cards import review_card
from bot.submissions.triggers import CODE_BOX, ReviewCode
from solver.model.puzzle import Puzzle
from solver.notation.puzzles import read_puzzle
from solver.tutor.review import review_instead_of_marking
from solver.tutor.review.syntax.recognition import check_limits

_CLASSIC = read_puzzle(3)


async def send_review(
    interaction: Interaction, services: Services, code: str, file_name: str | None, puzzle: Puzzle = _CLASSIC
) -> None:
    typed = forms.remember_form(interaction, form(ReviewCode(), code=code))
    check_limits(code)
    job = partial(review_instead_of_marking, code, puzzle, file_name, services.run_python)
    review = await services.worker.run(interaction, job, advice="Send only the Hanoi program.")
    was_understood = review.trace or review.ran
    if file_name is None and CODE_BOX.is_filled_by(code) and not was_understood:
        raise RefusalError("Your code fills the box, so it was probably cut off. Send its file to `/hanoi review`.")
    await replies.send(interaction, review_card(review, typed), private=True)
