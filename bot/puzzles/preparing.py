"""What comes before a reply about a puzzle: reading it from the message, and any long search."""

from bot.core import replies
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.puzzles import statement
from bot.puzzles.statement import Question
from solver.engine.methods import best_route, is_quick, remember
from solver.model.puzzle import Puzzle


def question_in(interaction: Interaction) -> Question:
    return statement.read(replies.source(interaction).embeds)


async def prepare(interaction: Interaction, services: Services, puzzle: Puzzle, *, public: bool = False) -> None:
    """Make `plan_for(puzzle)` quick in this process. If that takes a search, this defers the reply."""
    if not is_quick(puzzle):
        remember(puzzle, await services.worker.run(interaction, best_route, puzzle, public=public))


async def prepare_to_edit(interaction: Interaction, services: Services, puzzle: Puzzle) -> None:
    """Do the same, for a reply that will change the button's own message."""
    if not is_quick(puzzle) and not interaction.response.is_done():
        await interaction.response.defer()
    await prepare(interaction, services, puzzle)
