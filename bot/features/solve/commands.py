"""`/hanoi moves` and `/hanoi cost`. Each reads its options, solves the puzzle, and shows the first page."""

from discord.app_commands import Choice, autocomplete

from bot.core import replies
from bot.core.feature import Feature
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.features.solve import editing, extras, files
from bot.features.solve.solving import solve
from bot.puzzles import options, solution
from bot.puzzles.options import Discs, Matrix, Pegs, Place, Rules, Weights, priced_puzzle_in_form, puzzle_in_form
from bot.puzzles.preparing import prepare_to_edit, question_in
from bot.puzzles.statement import Question
from bot.puzzles.triggers import TurnPage

feature = Feature()
feature.include(editing.feature, extras.feature, files.feature)

# By label, since after a paste Discord may send a suggestion's label in place of its value.
_SUGGESTED_MATRICES = {
    name if matrix == "random" else f"{name}: {matrix}": matrix for name, matrix in options.EXAMPLES.items()
}


@feature.command(
    "moves", discs=options.DISCS, rules=options.RULES, pegs="3 by default", private=options.PRIVATE, **options.ENDS
)
async def moves(
    interaction: Interaction,
    services: Services,
    discs: Discs,
    start: Place | None = None,
    goal: Place | None = None,
    rules: Rules = "classic",
    pegs: Pegs = 3,
    private: bool = False,
) -> None:
    """List the fewest moves that solve the puzzle."""
    typed = editing.moves_options(interaction, private, rules, pegs, discs=discs, start=start, goal=goal)
    question = Question(puzzle_in_form(typed, rules=rules, pegs=pegs), priced=False)
    page = await solve(interaction, services, question, private=private)
    await replies.send(interaction, page, private=private)


async def _examples(_interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Enter picks the first suggestion, so there are none once a member has begun to type."""
    if typed.strip():
        return []
    return [Choice(name=label, value=matrix) for label, matrix in _SUGGESTED_MATRICES.items()]


@feature.command(
    "cost", discs=options.DISCS, matrix=options.MATRIX, weights=options.WEIGHTS, private=options.PRIVATE, **options.ENDS
)
@autocomplete(matrix=_examples)
async def cost(
    interaction: Interaction,
    services: Services,
    discs: Discs,
    matrix: Matrix,
    start: Place | None = None,
    goal: Place | None = None,
    private: bool = False,
    weights: Weights | None = None,
) -> None:
    """Find the minimum cost and the route, given what each move costs."""
    matrix = _SUGGESTED_MATRICES.get(matrix.strip(), matrix)
    ends = {"start": start, "goal": goal}
    typed = editing.cost_options(interaction, private, matrix=matrix, discs=discs, weights=weights, **ends)
    question = Question(priced_puzzle_in_form(typed), priced=True)
    page = await solve(interaction, services, question, private=private)
    await replies.send(interaction, page, private=private)


@feature.on(TurnPage)
async def turn_page(interaction: Interaction, services: Services, trigger: TurnPage) -> None:
    question = question_in(interaction)
    await prepare_to_edit(interaction, services, question.puzzle)
    await replies.update_or_copy(interaction, solution.card(question, trigger.page))
