"""Sending a card, by whichever call the state of the interaction allows."""

import contextlib
import io
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord
from cachetools import LRUCache

from bot.core.cards import Card
from bot.errors import RefusalError

Interaction = discord.Interaction[Any]
Parts = dict[str, Any]
T = TypeVar("T")
ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)

# How long a handler may wait if it cannot defer, as when its answer may be public but a refusal must be private.
UNDEFERRED_SECONDS = 2
_TOKEN_SECONDS = 15 * 60  # for which Discord takes replies to an interaction
_NO_UPLOADS = (50013, 400001)  # no permission; uploads are limited in this server
NO_FILES = "I may not attach files here. Ask a moderator to give me Attach Files, or use me in a direct message."
_KEPT_PRIVATE = "Only you can see this, because it would give away a challenge that is open here."


def keep_private(interaction: Interaction) -> None:
    """Let nothing that answers this interaction reach the channel, whatever its handler asks for."""
    interaction.extras["kept private"] = True


def is_kept_private(interaction: Interaction) -> bool:
    return "kept private" in interaction.extras


async def send(interaction: Interaction, card: Card, *, private: bool = False) -> int | None:
    """Answer with a new message, and give its id. After a private `defer`, it is private in any case."""
    explanation = {}
    if is_kept_private(interaction):
        if not private:
            explanation = {"content": _KEPT_PRIVATE}
        private = True
        card = card.without_share()
    if private and interaction.extras.get("placeholder") == "public":
        return await _send_beside_a_public_placeholder(interaction, card)

    async def call(parts: Parts, files: list[discord.File]) -> int | None:
        parts = parts | card.mentions() | explanation
        if not interaction.response.is_done():
            sent = await interaction.response.send_message(**parts, files=files, ephemeral=private)
            return sent.message_id
        message: discord.Message
        if "placeholder" in interaction.extras:
            message = await interaction.edit_original_response(**parts, attachments=files)
        else:
            message = await interaction.followup.send(**parts, files=files, ephemeral=private, wait=True)
        return message.id

    return await deliver(card, call)


async def _send_beside_a_public_placeholder(interaction: Interaction, card: Card) -> int | None:
    """Send a private message after a public `defer`, and remove the placeholder, which Discord cannot make private."""
    del interaction.extras["placeholder"]
    await interaction.edit_original_response(content="I could not answer that.")  # or the follow-up would fill it
    message_id = await send(interaction, card, private=True)
    with contextlib.suppress(discord.HTTPException):
        await interaction.delete_original_response()
    return message_id


async def update(interaction: Interaction, card: Card) -> None:
    """Change the button's own message. A reply that is kept private goes beside a public message, and not into it."""
    if is_kept_private(interaction):
        if interaction.message is None or not interaction.message.flags.ephemeral:
            await send(interaction, card)
            return
        card = card.without_share()
    response = interaction.response
    edit: Callable[..., Awaitable[object]]
    edit = interaction.edit_original_response if response.is_done() else response.edit_message
    await deliver(card, lambda parts, files: edit(**parts, attachments=files))


async def update_or_copy(interaction: Interaction, card: Card) -> None:
    """Change the message for the member who asked for it. Anyone else gets a private copy."""
    if owns_message(interaction):
        await update(interaction, card)
    else:
        await send(interaction, card, private=True)


async def defer(interaction: Interaction, *, private: bool = True) -> None:
    """Promise a message, for work that may outlast Discord's three seconds. Only the first promise counts."""
    if not interaction.response.is_done():
        private = private or is_kept_private(interaction)
        await interaction.response.defer(ephemeral=private, thinking=True)
        interaction.extras["placeholder"] = "private" if private else "public"


def seconds_left(interaction: Interaction) -> float:
    """Say how long Discord will still take a reply.

    This counts from receipt. discord.py's `expires_at` is by Discord's clock, and the host's may be far from that.
    """
    received: float = interaction.extras["received"]
    return _TOKEN_SECONDS - (time.perf_counter() - received)


async def deliver(
    card: Card, call: Callable[[Parts, list[discord.File]], Awaitable[T]], *, may_attach: bool = True
) -> T:
    """Hand a card to one of discord.py's send or edit calls, as text alone if files are refused.

    A reply to an interaction needs no permission for its files, so it always tries them.
    """
    if card.attachments and may_attach:
        files = [discord.File(io.BytesIO(file.data), file.name, description=file.alt) for file in card.attachments]
        try:
            return await call(card.parts(), files)
        except discord.HTTPException as error:
            if error.code not in _NO_UPLOADS:
                raise
    if card.files_are_the_point:
        raise RefusalError(NO_FILES)
    return await call(card.without_files().parts(), [])


def source(interaction: Interaction) -> discord.Message:
    """Return the message that a button, or the modal that it opened, belongs to."""
    if interaction.message is None or not interaction.message.embeds:
        raise RefusalError("That message has lost its embed, which held the puzzle. Run the command again.")
    return interaction.message


def owns_message(interaction: Interaction) -> bool:
    """Say whether the member who pressed a button is the one whose command made its message."""
    message = source(interaction)
    asked = message.interaction_metadata
    return message.flags.ephemeral or (asked is not None and asked.user.id == interaction.user.id)


def trigger_id(interaction: Interaction) -> str:
    """Give the id of a button or a modal, without the ending that makes each opening of a modal unique."""
    return (interaction.custom_id or "").partition("#")[0]


def name(interaction: Interaction) -> str:
    """Name the kind of request, for logs and metrics."""
    if interaction.type in ROUTED:
        kind = "button" if interaction.type is discord.InteractionType.component else "modal"
        return f"{kind} {trigger_id(interaction).partition(':')[0]}"
    return f"/{interaction.command.qualified_name}" if interaction.command else "unknown command"


class Shares:
    """Shows a private message to the channel, once however often Share is pressed."""

    def __init__(self) -> None:
        self._shared: LRUCache[tuple[int, str], None] = LRUCache(2048)  # each message, with the page that it showed

    async def post(self, interaction: Interaction, card: Card) -> None:
        if is_kept_private(interaction):
            raise RefusalError("That would give away a challenge that is open here, so I won't spoil it yet.")
        key = source(interaction).id, f"{card.embeds[0].title} {card.embeds[0].description}"
        if key in self._shared:
            raise RefusalError("You have shared this already.")
        self._shared[key] = None
        try:
            await send(interaction, card)
        except Exception:
            self._shared.pop(key, None)
            raise
