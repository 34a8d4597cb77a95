"""Taking part in a challenge: Answer, Play and Hint while it is open, and Try it once it has closed."""

import contextlib
from functools import partial

import discord

from bot.core import forms, replies
from bot.core.cards import RED, Button, Card
from bot.core.feature import Feature
from bot.core.members import member_of
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.db.database import UnavailableError
from bot.db.erasures import ErasedError
from bot.errors import RefusalError
from bot.group.challenges import cards, marking, verdicts
from bot.group.challenges.rules import Arrival, Challenge, NoMoreAnswersError, Receipt
from bot.group.challenges.store import attempts, challenges
from bot.group.challenges.triggers import Answer, Answered, BoardPress, CatchUp, CaughtUp, Hint, Results, Try
from bot.puzzles import board, exercises
from bot.puzzles.preparing import prepare
from bot.tasks.marks import route_of
from bot.tasks.task import Task
from solver import HanoiError
from solver.engine.game import Game
from solver.engine.plan import plan_for

feature = Feature(screened=False)

_UNDEFERRED = 1.5  # seconds; a modal cannot follow a deferral, and a move should not need one


@feature.on(Answer)
async def _answer(interaction: Interaction, services: Services, trigger: Answer) -> None:
    """Open the box for both Answer and Fix, filled with whatever answer the message holds."""
    challenge = await _challenge_to_try(interaction, services, trigger.key)
    await exercises.open_answer_box(interaction, Answered(trigger.key), challenge.task if challenge else None)


async def _challenge_to_try(interaction: Interaction, services: Services, key: int) -> Challenge | None:
    """Refuse a member who may not try. In an outage let them go on, as it may be over before they have an answer."""
    with contextlib.suppress(UnavailableError):
        database = services.database.with_timeout(_UNDEFERRED)
        return await database.read(attempts.to_try, member_of(interaction), key, services.now())
    return None


@feature.on(Answered)
async def _answered(interaction: Interaction, services: Services, trigger: Answered) -> None:
    typed = forms.submitted(interaction, trigger)
    arrival = Arrival(
        id=interaction.id,
        at=services.now(),
        member=member_of(interaction),
        challenge_id=trigger.key,
        source_id=interaction.id,
        text=typed.get("answer") or "",
    )
    try:
        receipt = await _take_typed(interaction, services, arrival)
    except (NoMoreAnswersError, ErasedError) as refusal:
        card = Card(forms.with_typed(discord.Embed(description=str(refusal), colour=RED), typed))
        interaction.extras["outcome"] = "refused"
    else:
        card = verdicts.verdict(receipt, typed)
    await replies.send(interaction, card, private=True)


async def _take_typed(interaction: Interaction, services: Services, arrival: Arrival) -> Receipt:
    """Mark a typed answer. If it cannot be read, ask for it again only if the member may still answer."""
    try:
        return await marking.take(interaction, services, arrival, replies.defer(interaction))
    except HanoiError:
        await services.database.read(attempts.to_try, arrival.member, arrival.challenge_id, arrival.at)
        raise


@feature.on(Hint)
async def _hint(interaction: Interaction, services: Services, trigger: Hint) -> None:
    member = member_of(interaction)
    await replies.defer(interaction)
    challenge = await services.database.read(challenges.get, member.guild_id, trigger.key)
    await prepare(interaction, services, challenge.task.puzzle)
    await marking.catch_up(services, member.guild_id, trigger.key, member.id)
    plan = plan_for(challenge.task.puzzle)
    database = services.database.queued_for_server(member.guild_id)
    hint = await database.write(attempts.take_opening_hint, member, trigger.key, plan, interaction.id, services.now())
    message_id = await replies.send(interaction, verdicts.hint(hint.moves, hint.taken, hint.reason), private=True)
    await _record_hints_shown(interaction, services, trigger.key, message_id)


async def _record_hints_shown(interaction: Interaction, services: Services, key: int, message_id: int | None) -> None:
    with contextlib.suppress(UnavailableError):  # then the next press shows the same hint again, for nothing
        await services.database.write(attempts.hints_shown, member_of(interaction), key, message_id or 0)


@feature.on(Try)
async def _play(interaction: Interaction, services: Services, trigger: Try) -> None:
    await replies.defer(interaction)
    challenge = await services.database.read(attempts.to_try, member_of(interaction), trigger.key, services.now())
    game = Game.new(challenge.task.puzzle)
    press = partial(BoardPress, trigger.key)
    card = board.card(game, None, press, title=cards.name(challenge), offers_hints=challenge.offers_hints)
    await replies.send(interaction, card, private=True)


@feature.on(BoardPress)
async def _press_on_the_board(interaction: Interaction, services: Services, trigger: BoardPress) -> None:
    key = trigger.key
    member = member_of(interaction)
    message = replies.source(interaction)
    game, action = board.pressed(message, trigger.action, trigger.state)
    title = message.embeds[0].title or ""
    offers_hints = board.offers_hints(message)
    draw = partial(board.card, game, None, partial(BoardPress, key), title=title, offers_hints=offers_hints)
    if game.solved:
        arrival = Arrival(interaction.id, services.now(), member, key, message.id, route_of(game), game.cost)
        receipt = await marking.take(interaction, services, arrival, interaction.response.defer())
        await replies.update(interaction, verdicts.verdict(receipt, None))
    elif action == board.HINT:
        await interaction.response.defer()
        await prepare(interaction, services, game.rest)
        await marking.catch_up(services, member.guild_id, key, member.id)
        taken = await services.database.write(attempts.take_hint, member, key, game.position, services.now())
        await replies.update(interaction, draw(hint=True, note=verdicts.hints_taken(taken)))
        await _record_hints_shown(interaction, services, key, message.id)
    else:
        await _challenge_to_try(interaction, services, key)
        await replies.update(interaction, draw())


async def _task_if_closed(interaction: Interaction, services: Services, key: int) -> Task:
    database = services.database.with_timeout(replies.UNDEFERRED_SECONDS)
    challenge = await database.read(challenges.get, member_of(interaction).guild_id, key)
    if not challenge.is_over(services.now()):
        raise RefusalError("This challenge is still open. Press **Answer** on its post.")
    await services.spoilers.screen(interaction, challenge.task.puzzle)
    return challenge.task


@feature.on(CatchUp)
async def _try_it(interaction: Interaction, services: Services, trigger: CatchUp) -> None:
    task = await _task_if_closed(interaction, services, trigger.key)
    await exercises.open_answer_box(interaction, CaughtUp(trigger.key), task)


@feature.on(CaughtUp)
async def _tried(interaction: Interaction, services: Services, trigger: CaughtUp) -> None:
    typed = forms.submitted(interaction, trigger)
    await replies.defer(interaction)
    task = await _task_if_closed(interaction, services, trigger.key)
    marked = await exercises.marked(interaction, services, task, typed)
    note = "This challenge has closed, so there are no points."
    buttons = [Button("Results", Results(trigger.key))]
    card = await exercises.verdict(interaction, services, task, marked, typed, note, buttons)
    await replies.send(interaction, card, private=True)
