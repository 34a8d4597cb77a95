"""`/hanoi duel`. Answering and playing are the challenge's own."""

import contextlib

import discord
from discord.app_commands import Range

from bot.core import replies
from bot.core.cards import DANGER, Button, notice
from bot.core.channels import require_can_post
from bot.core.feature import Feature
from bot.core.members import member_of
from bot.core.problems import OfferError
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.errors import RefusalError
from bot.group.challenges import generating, marking
from bot.group.challenges.commands import announce
from bot.group.challenges.spoilers import keep_secret
from bot.group.duels import cards, store
from bot.group.duels.cards import Rematch, Resign, Respond
from bot.group.duels.rules import DEFAULT_MINUTES, MAX_MINUTES, AlreadyDuellingError, check_opponent
from bot.tasks.generator import Wanted
from bot.tasks.members import Member
from bot.tasks.task import Difficulty, Kind

feature = Feature(profile=store.profile, screened=False)


@feature.command(
    "duel",
    opponent="Whom to invite",
    kind="shortest by default",
    difficulty="medium by default",
    minutes="How long you both have (10 by default)",
)
async def duel(
    interaction: Interaction,
    services: Services,
    opponent: discord.User,
    kind: Kind = Kind.shortest,
    difficulty: Difficulty = Difficulty.medium,
    minutes: Range[int, 1, MAX_MINUTES] = DEFAULT_MINUTES,
) -> None:
    """Race one member on a fresh puzzle, for no points."""
    member = member_of(interaction)
    check_opponent(member.id, opponent.id, is_bot=opponent.bot, is_member=isinstance(opponent, discord.Member))
    invited = Member(member.guild_id, opponent.id, opponent.display_name)
    await _invite(interaction, services, invited, Wanted(kind, difficulty, minutes))


async def _invite(interaction: Interaction, services: Services, opponent: Member, terms: Wanted) -> None:
    member = member_of(interaction)
    require_can_post(interaction)
    try:
        channel_id = interaction.channel_id or 0
        invited = await generating.write_undeferred(
            services.database, store.invite, member, opponent, channel_id, terms, services.now()
        )
    except AlreadyDuellingError as error:  # its post may be far up, or deleted
        raise OfferError(str(error), [[cards.way_out(error.duel)]]) from None
    await announce(interaction, services, invited, cards.post(invited, []))


@feature.on(Respond)
async def _respond(interaction: Interaction, services: Services, trigger: Respond) -> None:
    member = member_of(interaction)
    await interaction.response.defer()
    answered = await services.database.write(store.respond, member, trigger.key, services.now(), accept=trigger.accept)
    keep_secret(services.spoilers, answered, services.now())
    try:
        with contextlib.suppress(discord.HTTPException):  # this edit is only the quick way; the publisher makes sure
            await replies.update(interaction, cards.post(answered, []))
    finally:
        services.publisher.wake(member.guild_id)


@feature.on(Resign)
async def _resign(interaction: Interaction, services: Services, trigger: Resign) -> None:
    member = member_of(interaction)
    await replies.defer(interaction)
    await marking.catch_up(services, member.guild_id, trigger.key)
    services.publisher.wake(member.guild_id)  # one of those answers may have ended it
    await services.database.write(store.resign, member, trigger.key, services.now(), sure=trigger.sure)
    if trigger.sure:
        services.publisher.wake(member.guild_id)
        card = notice("You have resigned.")
    else:
        button = Button("Resign", Resign(trigger.key, True), style=DANGER)
        card = notice("The duel ends at once, and your opponent wins.", "Resign?", button)
    await replies.send(interaction, card, private=True)


@feature.on(Rematch)
async def _rematch(interaction: Interaction, services: Services, trigger: Rematch) -> None:
    last = await services.database.with_timeout(1).write(store.as_player, member_of(interaction), trigger.key)
    hosted = interaction.user.id == last.host_id
    other, name = (last.opponent_id, last.opponent_name) if hosted else (last.host_id, last.host_name)
    if other is None or name is None:
        raise RefusalError("Your opponent has asked to be forgotten. Start a new duel with `/hanoi duel`.")
    terms = Wanted(last.task.kind, last.difficulty, last.minutes)
    await _invite(interaction, services, Member(last.guild_id, other, name), terms)
