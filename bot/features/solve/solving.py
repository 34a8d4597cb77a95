"""From a question to its first page: at once where that is quick, and otherwise through a worker."""

from copy import deepcopy
from dataclasses import replace

from bot.core.cards import Card
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.puzzles import solution
from bot.puzzles.preparing import prepare
from bot.puzzles.statement import Question
from bot.puzzles.totals import change_between, totals
from solver.engine.methods import is_quick
from solver.engine.plan import plan_for
from solver.limits import MAX_LISTED_DISCS
from solver.model.puzzle import Puzzle


async def solve(
    interaction: Interaction, services: Services, question: Question, *, private: bool = True, editing: bool = False
) -> Card:
    """Build the first page of the answer.

    Slow work defers the reply, so this must know whether that will be `private`, or is `editing` an old one.
    """
    puzzle = question.puzzle
    await services.spoilers.screen(interaction, puzzle)
    is_listed = puzzle.discs <= MAX_LISTED_DISCS
    if is_listed and is_quick(puzzle):
        return solution.card(question)
    # Forbidden moves that stop a few discs stop them all, and before deferring that refusal can be private.
    plan_for(puzzle.smallest(3))
    if editing:
        await interaction.response.defer()
    if is_listed:
        await prepare(interaction, services, puzzle, public=not private)
        return solution.card(question)
    return solution.total_card(question, await services.worker.run(interaction, totals, puzzle, public=not private))


async def compared(interaction: Interaction, services: Services, page: Card, old: Puzzle, new: Puzzle) -> Card:
    """Add what an edit has changed, beside the buttons. Pages are cached, so this changes a copy."""
    if all(is_quick(puzzle) and puzzle.discs <= MAX_LISTED_DISCS for puzzle in (old, new)):
        change = change_between(old, new)
    else:
        if not interaction.response.is_done():
            await interaction.response.defer()
        change = await services.worker.run(interaction, change_between, old, new)
    embed = deepcopy(page.embeds[0])
    embed.add_field(name=embed.title, value=change, inline=False)
    return replace(page, embeds=[embed])
