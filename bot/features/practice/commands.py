"""`/hanoi practice`."""

import contextlib
from dataclasses import replace
from functools import partial

from discord.app_commands import choices

from bot.core import replies
from bot.core.cards import PRIMARY, Button, Card, notice
from bot.core.feature import Feature
from bot.core.forms import Form
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.db.database import UnavailableError
from bot.features.practice import cards, store
from bot.features.practice.cards import Drill, DrillAnswer, DrillAnswered, DrillHint, DrillPlay, DrillPress, DrillWhy
from bot.features.practice.rules import choose, news_of
from bot.puzzles import board, exercises, explaining
from bot.puzzles.options import KIND_CHOICES
from bot.puzzles.preparing import question_in
from bot.puzzles.statement import Question
from bot.puzzles.triggers import Practise
from bot.tasks.generator import new_seed
from bot.tasks.kinds import KINDS
from bot.tasks.marks import Mark, mark_game
from bot.tasks.supply import off_the_loop
from bot.tasks.task import Kind, Task
from solver.engine.game import Game
from solver.engine.verdict import Grade

feature = Feature(erase=store.erase, profile=store.profile)


@feature.command("practice", kind="What to practise (by default the kinds take turns)")
@choices(kind=KIND_CHOICES)
async def practice(interaction: Interaction, services: Services, kind: Kind | None = None) -> None:
    """A private puzzle at your own level, for no points."""
    await _next(interaction, services, Practise(kind))


@feature.on(Practise, screened=False)
async def _next(interaction: Interaction, services: Services, trigger: Practise) -> None:
    await replies.defer(interaction)
    outlook = await services.database.read(store.outlook, interaction.user.id, trigger.kind, trigger.level)
    choice = await off_the_loop(choose, outlook, new_seed())
    await services.database.write(store.serve, interaction.user.id, choice, interaction.id)
    await replies.send(interaction, cards.puzzle(choice.ticket, rotating=trigger.kind is None), private=True)


def _task(interaction: Interaction, drill: Drill) -> Task:
    return Task(drill.kind, question_in(interaction).puzzle, drill.step)


async def _settle(interaction: Interaction, services: Services, drill: Drill, solved: bool | None) -> str:
    """Give what to say about the member's level."""
    with contextlib.suppress(UnavailableError):  # a level is not worth holding up a verdict for
        change = await services.database.write(store.settle, interaction.user.id, drill.ticket, solved)
        return news_of(drill.kind, change)
    return ""


@feature.on(DrillAnswer)
async def _answer(interaction: Interaction, _services: Services, trigger: DrillAnswer) -> None:
    await exercises.open_answer_box(interaction, trigger.to(DrillAnswered), _task(interaction, trigger))


@feature.on(DrillAnswered)
async def _answered(interaction: Interaction, services: Services, trigger: DrillAnswered) -> None:
    task = _task(interaction, trigger)
    typed = exercises.submitted_answer(interaction, trigger, task)
    mark = await exercises.marked(interaction, services, task, typed)
    await replies.send(interaction, await _verdict(interaction, services, trigger, task, mark, typed), private=True)


async def _verdict(
    interaction: Interaction, services: Services, drill: Drill, task: Task, mark: Mark, typed: Form | None
) -> Card:
    news = await _settle(interaction, services, drill, mark.grade is Grade.CORRECT)
    again = [] if typed or mark.grade is Grade.CORRECT else [Button("Play again", drill.to(DrillPlay))]
    return await exercises.verdict(interaction, services, task, mark, typed, news, [*again, *cards.onward(drill)])


@feature.on(DrillHint)
async def _hint(interaction: Interaction, services: Services, trigger: DrillHint) -> None:
    task = _task(interaction, trigger)
    await replies.defer(interaction)
    await _settle(interaction, services, trigger, None)
    await replies.send(interaction, notice(KINDS[task.kind].hint(task), "Hint"), private=True)


@feature.on(DrillWhy)
async def _why(interaction: Interaction, services: Services, trigger: DrillWhy) -> None:
    task = _task(interaction, trigger)
    await replies.defer(interaction)
    await _settle(interaction, services, trigger, None)
    card = await explaining.card(interaction, services, Question.about(task.puzzle))
    card.embeds[0].description = f"{KINDS[task.kind].worked(task)}\n\n{card.embeds[0].description}"
    if task.kind is Kind.predict:
        card.embeds[0].title = f"Why that position after move {task.step}?"
    await replies.send(interaction, card, private=True)


@feature.on(DrillPlay)
async def _play(interaction: Interaction, _services: Services, trigger: DrillPlay) -> None:
    game = Game.new(_task(interaction, trigger).puzzle)
    card = board.card(game, None, partial(trigger.to, DrillPress), title="Practice")
    await replies.send(interaction, card, private=True)


@feature.on(DrillPress)
async def _run(interaction: Interaction, services: Services, trigger: DrillPress) -> None:
    """Where the answer is not a route, the board is only for trying things out."""
    task = _task(interaction, trigger)
    game, action = board.pressed(replies.source(interaction), trigger.action, trigger.state)
    card = board.card(game, None, partial(trigger.to, DrillPress), title="Practice", hint=action == board.HINT)
    if action == board.HINT:
        await interaction.response.defer()
        await _settle(interaction, services, trigger, None)
    elif game.solved and KINDS[task.kind].playable:
        await interaction.response.defer()
        card = await _verdict(interaction, services, trigger, task, mark_game(game), None)
    elif game.solved:
        card.embeds[0].description = cards.what_next(task)
        card = replace(card, rows=[*card.rows, [Button("Answer", trigger.to(DrillAnswer), style=PRIMARY)]])
    await replies.update(interaction, card)
