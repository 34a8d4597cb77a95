"""`/hanoi play`."""

from dataclasses import replace
from random import Random

from discord.app_commands import Range

from bot.core import forms, replies
from bot.core.cards import Card
from bot.core.feature import Feature
from bot.core.forms import Form, FormTrigger
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.core.triggers import Trigger
from bot.errors import RefusalError
from bot.puzzles import board, options
from bot.puzzles.options import Matrix, Place, Rules, Weights, puzzle_in_form
from bot.puzzles.preparing import prepare, prepare_to_edit, question_in
from solver.engine.game import MAX_GAME_DISCS, MAX_GAME_PEGS, Game, can_be_played, scrambled
from solver.engine.plan import plan_for
from solver.model.puzzle import most_searched_discs

feature = Feature()


class Play(FormTrigger, name="play"):
    title = "Play"
    boxes = options.boxes_with_default("3")
    scramble: bool


class Press(Trigger, name="game"):
    action: str
    state: str


@feature.command(
    "play",
    discs="How many discs (3 by default)",
    scramble="Start from a random position",
    matrix=options.MATRIX,
    rules=options.RULES,
    pegs=options.PEGS,
    weights=options.WEIGHTS,
    **options.ENDS,
)
async def play(
    interaction: Interaction,
    services: Services,
    discs: Range[int, 1, MAX_GAME_DISCS] | None = None,
    scramble: bool = False,
    matrix: Matrix | None = None,
    rules: Rules | None = None,
    start: Place | None = None,
    goal: Place | None = None,
    pegs: Range[int, 3, MAX_GAME_PEGS] | None = None,
    weights: Weights | None = None,
) -> None:
    """Play the puzzle with buttons."""
    puzzle = {"discs": discs, "start": start, "goal": goal, "pegs": pegs, "weights": weights}
    typed = options.remember_puzzle_form(interaction, Play(scramble), matrix, rules, **puzzle)
    await _play(interaction, services, Play(scramble), typed)


@feature.on(Play)
async def _play(interaction: Interaction, services: Services, trigger: Play, typed: Form | None = None) -> None:
    typed = typed or forms.submitted(interaction, trigger)
    puzzle = puzzle_in_form(typed, most=MAX_GAME_DISCS, default=3)
    if not can_be_played(puzzle):
        raise RefusalError(
            f"A game may have up to {MAX_GAME_PEGS} pegs, and on {MAX_GAME_PEGS} pegs up to "
            f"{most_searched_discs(MAX_GAME_PEGS)} discs, such as `/hanoi play discs:5 pegs:4`."
        )
    if trigger.scramble:
        if typed.get("start"):
            raise RefusalError("`scramble` picks the start, so leave `start` empty: `/hanoi play scramble:True`.")
        if puzzle.pegs == 3:
            puzzle = scrambled(puzzle, Random())
        else:
            puzzle = await services.worker.run(interaction, scrambled, puzzle, Random(), public=True)
    if puzzle.start == puzzle.goal:
        raise RefusalError("The start is the goal, so there is nothing to play. Try start `A` and goal `C`.")
    await services.spoilers.screen(interaction, puzzle)
    plan_for(puzzle.smallest(3))  # most impossible puzzles can be refused before deferring
    await prepare(interaction, services, puzzle, public=True)
    await replies.send(interaction, _card(Game.new(puzzle)))


@feature.on(Press)
async def _press(interaction: Interaction, services: Services, trigger: Press) -> None:
    if not replies.owns_message(interaction):
        fresh = Game.new(question_in(interaction).puzzle)
        await prepare(interaction, services, fresh.puzzle)
        note = "That game is someone else's, so here is one of your own, from the start."
        await replies.send(interaction, _card(fresh, note=note), private=True)
        return
    game, action = board.pressed(replies.source(interaction), trigger.action, trigger.state)
    if action == board.HINT:
        game = replace(game, hints=game.hints + 1)
        await prepare_to_edit(interaction, services, game.rest)
    await prepare_to_edit(interaction, services, game.puzzle)
    await replies.update(interaction, _card(game, hint=action == board.HINT))


def _card(game: Game, *, hint: bool = False, note: str = "") -> Card:
    return board.card(game, plan_for(game.puzzle).route.cost, Press, hint=hint, note=note)
