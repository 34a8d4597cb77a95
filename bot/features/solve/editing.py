"""The modals of a solution: Fix after an error, Edit, and Go to."""

from enum import StrEnum

from bot.core import forms, replies
from bot.core.feature import Feature
from bot.core.forms import Form, FormTrigger, form
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.features.solve.solving import compared, solve
from bot.puzzles import options, solution
from bot.puzzles.options import DISCS_BOX, END_BOXES, MATRIX_BOX, WEIGHTS_BOX, priced_puzzle_in_form, puzzle_in_form
from bot.puzzles.preparing import prepare_to_edit, question_in
from bot.puzzles.statement import Question
from bot.puzzles.triggers import Edit, Jump
from solver.model.codec import as_typed

feature = Feature()


class Shown(StrEnum):
    public = "public"
    private = "private"
    edit = "edit"  # in place of an earlier reply


class MovesForm(FormTrigger, name="moves"):
    title = "Fewest moves"
    boxes = (DISCS_BOX.needed(), *END_BOXES)
    shown: Shown
    rules: str
    pegs: int


class CostForm(FormTrigger, name="cost"):
    """`message_id` is that of the reply being edited, once the edit has gone through Fix."""

    title = "Minimum cost"
    boxes = (MATRIX_BOX.needed(), DISCS_BOX.needed(), *END_BOXES, WEIGHTS_BOX)
    shown: Shown
    message_id: int | None = None


class GoTo(FormTrigger, name="goto"):
    title = "Go to a move"
    boxes = (options.MOVE_BOX,)
    message_id: int | None = None


def moves_options(interaction: Interaction, private: bool, rules: str, pegs: int, **typed: object) -> Form:
    """Keep what was typed, so that any error comes with Fix."""
    trigger = MovesForm(Shown.private if private else Shown.public, rules, pegs)
    return forms.remember_form(interaction, form(trigger, **typed))


def cost_options(interaction: Interaction, private: bool, **typed: object) -> Form:
    return forms.remember_form(interaction, form(CostForm(Shown.private if private else Shown.public), **typed))


@feature.on(MovesForm)
async def _moves_fixed(interaction: Interaction, services: Services, trigger: MovesForm) -> None:
    puzzle = puzzle_in_form(forms.submitted(interaction, trigger), rules=trigger.rules, pegs=trigger.pegs)
    await _send(interaction, services, Question(puzzle, priced=False), trigger.shown)


@feature.on(CostForm, screened=False)  # `solve` screens the puzzle that is typed
async def _cost_fixed_or_edited(interaction: Interaction, services: Services, trigger: CostForm) -> None:
    if trigger.shown is not Shown.edit:
        puzzle = priced_puzzle_in_form(forms.submitted(interaction, trigger))
        await _send(interaction, services, Question(puzzle, priced=True), trigger.shown)
        return
    async with services.amendments.of(interaction, trigger.message_id) as amendment:
        puzzle = priced_puzzle_in_form(forms.submitted(interaction, CostForm(Shown.edit, amendment.message_id)))
        page = await solve(interaction, services, Question(puzzle, priced=True), editing=True)
        if edited := interaction if trigger.message_id is None else amendment.earlier:
            page = await compared(interaction, services, page, question_in(edited).puzzle, puzzle)
        await amendment.show(page)


async def _send(interaction: Interaction, services: Services, question: Question, shown: Shown) -> None:
    private = shown is Shown.private
    await replies.send(interaction, await solve(interaction, services, question, private=private), private=private)


@feature.on(Edit, screened=False)
async def _edit(interaction: Interaction, _services: Services, _trigger: Edit) -> None:
    typed = Form(CostForm(Shown.edit), as_typed(question_in(interaction).puzzle))
    await interaction.response.send_modal(forms.modal(typed))


@feature.on(Jump)
async def _jump(interaction: Interaction, _services: Services, _trigger: Jump) -> None:
    await interaction.response.send_modal(options.move_modal(GoTo(), question_in(interaction)))


@feature.on(GoTo)
async def _go_to(interaction: Interaction, services: Services, trigger: GoTo) -> None:
    question = question_in(interaction)
    await prepare_to_edit(interaction, services, question.puzzle)
    async with services.amendments.of(interaction, trigger.message_id) as amendment:
        move = options.submitted_move(interaction, GoTo(amendment.message_id), question)
        await amendment.show(solution.card_at_move(question, move))
