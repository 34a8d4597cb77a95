"""`/hanoi meeting`, and its buttons. Answering and playing are the challenge's own."""

import contextlib
from collections.abc import Iterator

import discord
from discord.app_commands import Range

from bot.core import replies
from bot.core.cards import DANGER, Button, Card, notice
from bot.core.channels import require_can_post
from bot.core.feature import Feature
from bot.core.members import member_of
from bot.core.problems import OfferError
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.db.database import UnavailableError
from bot.errors import RefusalError
from bot.group.challenges.spoilers import keep_secret
from bot.group.meetings import agendas, cards
from bot.group.meetings.rules import DEFAULT_MINUTES, MAX_MINUTES, MAX_ROUNDS, ChannelBusyError, RoundsLeftError, Topic
from bot.group.meetings.store import meetings, outbox, results
from bot.group.meetings.triggers import Finish, Join, MyResults, NextRound, RevealRound, Walk, WalkPage
from bot.puzzles.preparing import prepare
from bot.puzzles.statement import Question
from bot.puzzles.why import explain
from bot.tasks.feedback import feedback

feature = Feature(erase=meetings.erase, screened=False)


@feature.command(
    "meeting",
    topic="What the rounds are about (mixed by default)",
    rounds="How many rounds (5 by default)",
    minutes="How long each round lasts (3 by default)",
    file="Rounds of your own, as a plan file. You do not score on them",
)
async def meeting(
    interaction: Interaction,
    services: Services,
    topic: Topic | None = None,
    rounds: Range[int, 1, MAX_ROUNDS] | None = None,
    minutes: Range[int, 1, MAX_MINUTES] = DEFAULT_MINUTES,
    file: discord.Attachment | None = None,
) -> None:
    """Host a live meeting: the whole room on one puzzle, round after round."""
    host = member_of(interaction)
    require_can_post(interaction)
    if file and (topic or rounds):
        raise RefusalError("A file brings its own rounds, so leave out `topic` and `rounds`: `/hanoi meeting file:`.")
    channel_id = interaction.channel_id or 0
    with _offering_to_finish():
        database = services.database.with_timeout(replies.UNDEFERRED_SECONDS)
        around = await database.read(meetings.surroundings, host, channel_id, services.now())
        await replies.defer(interaction, private=False)
        if file:
            agenda = await agendas.from_file(interaction, services, file, minutes, around)
        else:
            agenda = await agendas.from_story(interaction, services, topic, rounds, minutes, around)
        created = await services.database.write(meetings.create, host, channel_id, agenda, services.now())
    message_id = await replies.send(interaction, cards.lobby(created, []))
    with contextlib.suppress(UnavailableError):  # the publisher can find the lobby without its id
        await services.database.write(outbox.lobby_was_the_reply, created, message_id, services.now())
    services.publisher.wake_meeting(created.guild_id, created.id)


@contextlib.contextmanager
def _offering_to_finish() -> Iterator[None]:
    """Give a way to end the meeting that is in the way, since its message may be far up, or deleted."""
    try:
        yield
    except ChannelBusyError as error:
        raise OfferError(str(error), [[Button("Finish", Finish(error.meeting.id))]]) from None


@feature.on(Join)
async def _join(interaction: Interaction, services: Services, trigger: Join) -> None:
    member = member_of(interaction)
    await replies.defer(interaction)
    database = services.database.queued_for_server(member.guild_id)
    scores = await database.write(meetings.join, member, trigger.key, services.now())
    services.publisher.wake_meeting(member.guild_id, trigger.key)
    text = "You are in. Each round appears in this channel, and only you see your verdicts."
    if not scores:
        text += " You do not score, because you supplied the rounds or deleted your earlier answers."
    await replies.send(interaction, notice(text), private=True)


@feature.on(NextRound)
async def _next_round(interaction: Interaction, services: Services, trigger: NextRound) -> None:
    member = member_of(interaction)
    await interaction.response.defer()
    opened = await services.database.write(
        meetings.open_next_round, member, trigger.key, trigger.round, interaction.id, services.now()
    )
    keep_secret(services.spoilers, opened, services.now())
    services.publisher.wake_meeting(member.guild_id, trigger.key)


@feature.on(RevealRound)
async def _reveal(interaction: Interaction, services: Services, trigger: RevealRound) -> None:
    member = member_of(interaction)
    await interaction.response.defer()
    database = services.database.queued_for_server(member.guild_id)  # behind the answers that came before it
    await database.write(meetings.end_round, member, trigger.key, trigger.round, interaction.id, services.now())
    services.publisher.wake_meeting(member.guild_id, trigger.key)


@feature.on(Finish)
async def _finish(interaction: Interaction, services: Services, trigger: Finish) -> None:
    member = member_of(interaction)
    await interaction.response.defer()
    database = services.database.queued_for_server(member.guild_id)
    try:
        await database.write(meetings.finish, member, trigger.key, interaction.id, services.now(), sure=trigger.sure)
    except RoundsLeftError as warning:
        button = Button("Finish", Finish(trigger.key, sure=True), style=DANGER)
        await replies.send(interaction, notice(str(warning), "Finish the meeting?", button), private=True)
        return
    services.publisher.wake_meeting(member.guild_id, trigger.key)
    if trigger.sure:
        await replies.update(interaction, notice("The meeting has ended."))


@feature.on(Walk)
async def _walk(interaction: Interaction, services: Services, trigger: Walk) -> None:
    """Open Why? for a round: for the whole room if its host presses it in the channel, and otherwise in private."""
    await interaction.response.defer()
    card, in_public = await _page(interaction, services, trigger.key, trigger.round, page=0)
    await replies.send(interaction, card, private=not in_public)


@feature.on(WalkPage)
async def _turn_page(interaction: Interaction, services: Services, trigger: WalkPage) -> None:
    await interaction.response.defer()
    card, in_public = await _page(interaction, services, trigger.key, trigger.round, trigger.page)
    if in_public or replies.source(interaction).flags.ephemeral:
        await replies.update(interaction, card)
    else:
        await replies.send(interaction, card, private=True)


async def _page(interaction: Interaction, services: Services, key: int, number: int, page: int) -> tuple[Card, bool]:
    """Build a page of Why?, and say whether it is for the whole room."""
    found = await services.database.write(meetings.to_explain, member_of(interaction), key, number, services.now())
    puzzle = found.round.task.puzzle
    await services.spoilers.screen(interaction, puzzle)  # a later round may have the same costs
    in_public = found.is_host and not replies.source(interaction).flags.ephemeral
    explanation = await services.worker.run(interaction, explain, puzzle, page)
    return cards.walk(found.meeting, number, Question.about(puzzle), explanation, in_public=in_public), in_public


@feature.on(MyResults)
async def _my_results(interaction: Interaction, services: Services, trigger: MyResults) -> None:
    member = member_of(interaction)
    await replies.defer(interaction)
    database = services.database.queued_for_server(member.guild_id)
    record = await database.read(results.record_once_ended, member, trigger.key)
    advice = {}
    for finished, played in zip(record.rounds, record.played, strict=True):
        await prepare(interaction, services, finished.task.puzzle)
        if wrong := cards.first_wrong(played, member.id):
            advice[played.number] = await services.worker.run(
                interaction, feedback, finished.task, wrong.grade, wrong.text
            )
    await replies.send(interaction, cards.own_results(record, member.id, advice), private=True)
