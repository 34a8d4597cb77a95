"""`/hanoi duel`. Answering and playing are the challenge's own."""

import contextlib
from collections.abc import Iterator

import discord
from discord.app_commands import Range, choices

from bot.core import replies
from bot.core.cards import DANGER, PRIMARY, Button, notice
from bot.core.channels import require_can_post
from bot.core.feature import Feature
from bot.core.members import member_of
from bot.core.problems import OfferError
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.group.challenges import generating, marking
from bot.group.challenges.cards import link
from bot.group.challenges.commands import announce
from bot.group.challenges.duel import DuelStatus
from bot.group.challenges.spoilers import keep_secret
from bot.group.duels import cards, store
from bot.group.duels.rules import DEFAULT_MINUTES, MAX_MINUTES, AlreadyDuellingError, check_opponent
from bot.group.duels.triggers import Rematch, Resign, Respond
from bot.puzzles.options import KIND_CHOICES
from bot.tasks.generator import Wanted
from bot.tasks.members import Member
from bot.tasks.task import Difficulty, Kind

feature = Feature(profile=store.profile, screened=False)


@feature.command(
    "duel",
    opponent="Whom to invite",
    kind="What to ask (the fewest moves by default)",
    difficulty="medium by default",
    minutes="How long you both have (10 by default)",
)
@choices(kind=KIND_CHOICES)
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
    terms = Wanted(kind, difficulty, minutes)
    require_can_post(interaction)
    with _with_a_way_out(member.id):
        invitation = await generating.write_undeferred(
            services.database, store.invite, member, invited, interaction.channel_id or 0, terms, services.now()
        )
    await announce(interaction, services, invitation, cards.post(invitation))


@contextlib.contextmanager
def _with_a_way_out(user_id: int) -> Iterator[None]:
    """Offer to end the duel that stands in the way of a new one, as its post may be far up, or deleted."""
    try:
        yield
    except AlreadyDuellingError as error:
        buttons = [cards.way_out(error.duel)]
        if error.duel.status is DuelStatus.INVITED and error.duel.opponent.id == user_id:
            buttons.insert(0, Button("Accept", Respond(accept=True, key=error.duel.id), style=PRIMARY))
        raise OfferError(str(error), [buttons]) from None


@feature.on(Respond)
async def _respond(interaction: Interaction, services: Services, trigger: Respond) -> None:
    member = member_of(interaction)
    await interaction.response.defer()
    answered = await services.database.write(store.respond, member, trigger.key, services.now(), accept=trigger.accept)
    keep_secret(services.spoilers, answered, services.now())
    try:
        with contextlib.suppress(discord.HTTPException):  # this edit is only the quick way; the publisher makes sure
            await replies.update(interaction, cards.post(answered))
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
        button = Button("Resign", Resign(trigger.key, sure=True), style=DANGER)
        card = notice("The duel ends at once, and your opponent wins.", "Resign?", button)
    await replies.send(interaction, card, private=True)


@feature.on(Rematch)
async def _rematch(interaction: Interaction, services: Services, trigger: Rematch) -> None:
    member = member_of(interaction)
    require_can_post(interaction)
    with _with_a_way_out(member.id):
        invitation = await generating.write_undeferred(
            services.database, store.rematch, member, trigger.key, interaction.channel_id or 0, services.now()
        )
    if invitation.status is DuelStatus.RUNNING:  # both pressed Rematch
        keep_secret(services.spoilers, invitation, services.now())
        services.publisher.wake(member.guild_id)
        await replies.send(
            interaction, notice(f"You both asked, so [the rematch]({link(invitation)}) is on."), private=True
        )
        return
    await announce(interaction, services, invitation, cards.post(invitation))
