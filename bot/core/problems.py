"""The private message that an error becomes."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.core import forms, replies
from bot.core.cards import RED, Button, Card
from bot.core.forms import Form
from bot.core.replies import Interaction
from bot.core.text import escaped
from bot.errors import RefusalError
from solver import errors
from solver.errors import HanoiError

log = logging.getLogger(__name__)

EXPECTED = (HanoiError, RefusalError)
ALREADY_ANSWERED = 40060
_UNANSWERABLE = {10062: "too late", ALREADY_ANSWERED: "already answered elsewhere", 10015: "expired", 50027: "expired"}
_TITLES: dict[type[BaseException], str] = {
    errors.FormatError: "I can't use that format",
    errors.MatrixError: "I can't use that matrix",
    errors.WeightsError: "I can't use those weights",
    errors.SearchLimitError: "That puzzle is too large to search",
    errors.PositionError: "I can't use that position",
    errors.MoveListError: "I can't read those moves",
    errors.UnreachableError: "That puzzle has no solution",
}


class OfferError(RefusalError):
    """A refusal with buttons that may clear the way."""

    def __init__(self, message: str, rows: Sequence[Sequence[Button]]) -> None:
        super().__init__(message)
        self.rows = rows


async def report(interaction: Interaction, error: Exception) -> None:
    if isinstance(error, discord.HTTPException) and error.code in _UNANSWERABLE:
        interaction.extras["outcome"] = _UNANSWERABLE[error.code]
        return
    interaction.extras["outcome"] = "refused" if isinstance(error, EXPECTED) else "failed"
    if not isinstance(error, EXPECTED):
        log.error("%s raised an exception", replies.name(interaction), exc_info=error)
    try:
        await replies.send(interaction, card(error, forms.remembered_form(interaction)), private=True)
    except Exception as failure:
        log.warning("Could not tell the member that %s went wrong: %s", replies.name(interaction), failure)


def card(error: BaseException, form: Form | None) -> Card:
    if isinstance(error, HanoiError):
        title = next((title for kind, title in _TITLES.items() if isinstance(error, kind)), "I can't use that")
        embed = discord.Embed(title=title, description=escaped(str(error)))
        if error.example:
            embed.description = f"{embed.description}\nFor example: `{error.example}`"
    elif isinstance(error, RefusalError):
        embed = discord.Embed(description=str(error))
    else:
        embed = discord.Embed(title="Something went wrong", description="It was my error, and I logged it. Try again.")
    embed.colour = RED
    if form and isinstance(error, HanoiError):
        form = replace(form, wrong=error.part)
    made = Card([embed]) if form is None else forms.fixable(embed, form)
    return replace(made, rows=[*made.rows, *error.rows]) if isinstance(error, OfferError) else made
