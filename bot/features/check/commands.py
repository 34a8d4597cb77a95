"""`/hanoi check`."""

from dataclasses import replace

import discord
from discord.app_commands import Range

from bot.core import forms, replies
from bot.core.feature import Feature
from bot.core.forms import Form
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.errors import RefusalError
from bot.puzzles import options, solution
from bot.puzzles.options import Matrix, Pegs, Place, Rules, Weights, puzzle_in_form
from bot.puzzles.preparing import prepare, prepare_to_edit, question_in
from bot.submissions import marking, verdict_cards
from bot.submissions.triggers import TOTAL_BOX, Check, CheckTotal, MarkForGoal, Reveal
from solver.engine.plan import plan_for
from solver.limits import MAX_FORMAT_TEXT, MAX_LISTED_DISCS, MAX_MOVES_TEXT
from solver.model.codec import as_typed
from solver.model.position import PEG_NAMES
from solver.model.puzzle import Puzzle
from solver.notation.puzzles import read_position_in

feature = Feature()


@feature.command(
    "check",
    discs=options.DISCS,
    moves="Your moves, such as AC AB CB. Leave this out to get a box to paste into",
    matrix=options.MATRIX,
    rules=options.RULES,
    answer="A total to check instead: the minimum cost, or with no matrix the number of moves",
    file="Your program's output as a text file, or its source code",
    format="How your program writes a move, if I misread it, such as: Move {disc} from {from} to {to}",
    pegs=options.PEGS,
    weights=options.WEIGHTS,
    **options.ENDS,
)
async def check(
    interaction: Interaction,
    services: Services,
    discs: Range[int, 1, MAX_LISTED_DISCS],
    moves: Range[str, 1, MAX_MOVES_TEXT] | None = None,
    matrix: Matrix | None = None,
    rules: Rules | None = None,
    start: Place | None = None,
    goal: Place | None = None,
    answer: Range[str, 1, TOTAL_BOX.limit] | None = None,
    file: discord.Attachment | None = None,
    format: Range[str, 1, MAX_FORMAT_TEXT] | None = None,
    pegs: Pegs | None = None,
    weights: Weights | None = None,
) -> None:
    """Check your solution or your program's output in private, and find the mistake in it."""
    trigger = CheckTotal() if answer and not moves else Check()
    puzzle = {"discs": discs, "start": start, "goal": goal, "pegs": pegs, "weights": weights}
    output = {"moves": moves, "total": answer, "format": format}
    typed = options.remember_puzzle_form(interaction, trigger, matrix, rules, **output, **puzzle)
    if sum(map(bool, (moves, answer, file))) > 1:
        raise RefusalError("Give one of `moves`, `answer` and `file`, such as `/hanoi check discs:3 answer:7`.")
    if isinstance(trigger, CheckTotal):
        await _total(interaction, services, trigger, typed)
    elif moves or file:
        await _moves(interaction, services, typed, file)
    else:
        asked, _ = await _puzzle(interaction, services, typed)
        plan_for(asked.smallest(3))  # so that nobody types for an impossible puzzle
        if not forms.fits_a_modal(typed):
            raise RefusalError("Your puzzle is ready. Press **Fix** to paste your moves.")
        await interaction.response.send_modal(forms.modal(typed))


async def _puzzle(interaction: Interaction, services: Services, typed: Form) -> tuple[Puzzle, Form]:
    """Read the puzzle, and keep it for Fix in its standard form, which always fits in a message beside the moves."""
    puzzle = puzzle_in_form(typed, most=MAX_LISTED_DISCS)
    await services.spoilers.screen(interaction, puzzle)
    standard = {key: text for key, text in as_typed(puzzle).items() if typed.get(key)}
    return puzzle, forms.remember_form(interaction, typed.filled(**standard))


@feature.on(Check)
async def _submitted(interaction: Interaction, services: Services, trigger: Check) -> None:
    await _moves(interaction, services, forms.submitted(interaction, trigger), forms.uploaded(interaction))


async def _moves(interaction: Interaction, services: Services, typed: Form, file: discord.Attachment | None) -> None:
    puzzle, typed = await _puzzle(interaction, services, typed)
    typed = await marking.output_of(interaction, services, typed, file)
    if not await marking.reviewed_instead(interaction, services, typed.values["moves"], file, puzzle):
        marked = await marking.moves(interaction, services, typed, puzzle, may_be_typed=file is None)
        await replies.send(interaction, verdict_cards.moves(marked, typed), private=True)


@feature.on(CheckTotal)
async def _total(interaction: Interaction, services: Services, trigger: CheckTotal, typed: Form | None = None) -> None:
    puzzle, typed = await _puzzle(interaction, services, typed or forms.submitted(interaction, trigger))
    await replies.defer(interaction)
    if await marking.reviewed_instead(interaction, services, typed.get("total") or "", None, puzzle):
        return
    marked = await marking.total(interaction, services, typed.get("total") or "", puzzle, may_be_typed=True)
    await replies.send(interaction, verdict_cards.total(marked, typed), private=True)


@feature.on(Reveal)
async def _reveal(interaction: Interaction, services: Services, _trigger: Reveal) -> None:
    question = question_in(interaction)
    await prepare(interaction, services, question.puzzle)
    await replies.send(interaction, solution.card(question), private=True)


@feature.on(MarkForGoal)
async def _mark_for_goal(interaction: Interaction, services: Services, trigger: MarkForGoal) -> None:
    asked = question_in(interaction).puzzle
    puzzle = replace(asked, goal=read_position_in(asked, PEG_NAMES[trigger.peg]))
    await services.spoilers.screen(interaction, puzzle)
    await prepare_to_edit(interaction, services, puzzle)
    await replies.update(interaction, verdict_cards.optimal(puzzle))
