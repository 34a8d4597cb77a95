"""A message before it is sent: its embeds, buttons and files."""

import copy
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import discord

from bot.core.text import size
from bot.core.triggers import Trigger

BLUE = 0x5865F2
GREEN = 0x2DA44E
AMBER = 0xE3A008
RED = 0xE5484D
GREY = 0x80848E
PRIMARY = discord.ButtonStyle.primary
DANGER = discord.ButtonStyle.danger
EMBED_BUDGET = 6000  # Discord's limit on the text in all the embeds of a message


class Button(NamedTuple):
    label: str
    trigger: Trigger
    enabled: bool = True
    style: discord.ButtonStyle = discord.ButtonStyle.secondary


class Attachment(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None


@dataclass(frozen=True, slots=True)
class Card:
    """A message that is ready to send.

    `instead` is a field's name and value, which stand in for the picture where the bot may not send files.
    """

    embeds: Sequence[discord.Embed]
    rows: Sequence[Sequence[Button]] = ()
    attachments: Sequence[Attachment] = ()
    instead: tuple[str, str] | None = None
    files_are_the_point: bool = False
    ping: Sequence[int | None] = ()  # the members whom a new message notifies
    removes_pings: bool = False  # as an edit, it takes away the mentions that the message was sent with

    def parts(self) -> dict[str, Any]:
        """Return the arguments that discord.py's send and edit calls have in common."""
        parts = {"embeds": list(self.embeds), "view": _view(*map(tuple, self.rows))}
        return {**parts, "content": None} if self.removes_pings else parts

    def mentions(self, role_id: int | None = None) -> dict[str, Any]:
        """Return the arguments that make a new message notify its members and this role, and nobody else."""
        users = [discord.Object(user_id) for user_id in self.ping if user_id]
        roles = [discord.Object(role_id)] if role_id else []
        content = " ".join([*(f"<@&{role.id}>" for role in roles), *(f"<@{user.id}>" for user in users)])
        allowed = discord.AllowedMentions(everyone=False, users=users or False, roles=roles or False)
        return {"content": content, "allowed_mentions": allowed} if content else {}

    def without_share(self) -> "Card":
        return replace(self, rows=[[button for button in row if button.label != "Share"] for row in self.rows])

    def without_files(self) -> "Card":
        if not self.attachments:
            return self
        embeds = copy.deepcopy(self.embeds)
        for embed in embeds:
            if embed.image.url and self.instead:
                embed.add_field(name=self.instead[0], value=self.instead[1], inline=False)
            embed.set_image(url=None)
        return replace(self, embeds=embeds, attachments=())


def notice(text: str, title: str | None = None, *buttons: Button) -> Card:
    return Card([discord.Embed(title=title, description=text, colour=BLUE)], [buttons])


def with_files(text: str, title: str | None, *files: Attachment) -> Card:
    return replace(notice(text, title), attachments=files, files_are_the_point=True)


def add_fields(embed: discord.Embed, fields: Iterable[tuple[str, str]]) -> discord.Embed:
    """Add each field on a row of its own, as a phone would show them anyway."""
    for name, value in fields:
        embed.add_field(name=name, value=value, inline=False)
    return embed


def embed_size(embed: discord.Embed) -> int:
    """Count the text of an embed that Discord's limit applies to."""
    fields = [f"{field.name}{field.value}" for field in embed.fields]
    texts = [embed.title, embed.description, embed.footer.text, *fields]
    return sum(size(text or "") for text in texts)


def button_ids(message: discord.Message) -> list[str]:
    rows = (row.children for row in message.components if isinstance(row, discord.ActionRow))
    return [button.custom_id for row in rows for button in row if button.custom_id]


@lru_cache(maxsize=32)  # most replies have the same few sets of buttons
def _view(*rows: tuple[Button, ...]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for button in row:
            view.add_item(
                discord.ui.Button(
                    label=button.label,
                    custom_id=button.trigger.custom_id,
                    style=button.style,
                    disabled=not button.enabled,
                    row=number,
                )
            )
    view.stop()  # so that discord.py does not store it: the router handles the presses
    return view


def page_count(items: int, size: int) -> int:
    return max(1, (items + size - 1) // size)


def pager(trigger: Callable[[int, str], Trigger], page: int, pages: int, *middle: Button) -> list[Button]:
    """Make the buttons that turn pages.

    `trigger` takes the page to show and, since the ids in a message must differ, the button's initial.
    """
    if pages == 1:
        return []

    def button(label: str, target: int) -> Button:
        nearest = max(0, min(target, pages - 1))
        return Button(label, trigger(nearest, label[0]), enabled=target == nearest and target != page)

    return [button("First", 0), button("Back", page - 1), *middle, button("Next", page + 1), button("Last", pages - 1)]
