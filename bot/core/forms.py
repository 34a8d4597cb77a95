"""Text that a member typed: asked for in a modal, and kept in a message so that it is never typed twice."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

import discord

from bot.core.cards import EMBED_BUDGET, GREY, PRIMARY, Button, Card, add_fields, embed_size
from bot.core.replies import Interaction
from bot.core.stash import stash_url, stashed
from bot.core.text import BACKTICK, PHONE_COLUMNS, WRAP, as_code, block, clipped, size, wrapped
from bot.core.triggers import Trigger

_ONE_LINE = 600  # a box for more characters than this has several lines
_MOST_BOXES = 5
_LOST = "Discord did not give me back your long text. Please paste it again"
_STASHED_FROM = 200  # characters
_FIELD_ROOM = 1000
_SPARE_ROOM = 100  # of a message's budget, for a footer
_EMBED_ROOM = 1700  # characters; each may be two units, and the wrapping adds more


class Box(NamedTuple):
    """A text box in a modal. Messages hold what was typed under its `label`, and open modals send its `key`.

    With a `limit` of 0 it takes a file instead. Long text from a `stashed` box is kept for Fix, but not shown.
    """

    key: str
    label: str
    example: str
    limit: int
    required: bool = False
    note: str = ""
    stashed: bool = False
    picks_a_channel: bool = False  # its text is then the channel's id

    @property
    def takes_a_file(self) -> bool:
        return self.limit == 0

    def is_filled_by(self, text: str) -> bool:
        """Say whether a text is as long as the box allows, and so was probably cut off."""
        return self.limit - 2 < len(text) <= self.limit  # Discord trims a space at the end

    def needed(self) -> "Box":
        return self._replace(required=True)


class Fix(Trigger, name="fix"):
    form: str


class FixBox(Trigger, name="fixbox"):
    """Fix, for a form that has more boxes than a modal holds. `box` is the key of the one that was wrong."""

    box: str
    form: str


class FormTrigger(Trigger):
    """The trigger that a modal sends. Its fields are the options that have no box."""

    title: ClassVar[str]
    boxes: ClassVar[tuple[Box, ...]]

    @property
    def fix(self) -> Trigger:
        """Give the trigger of the button that opens this form again."""
        return Fix(self.custom_id)

    def values_in(self, embeds: Sequence[discord.Embed]) -> Mapping[str, str]:
        """Give what belongs in the boxes, and can be told from the rest of the message."""
        return {}


@dataclass(frozen=True, slots=True)
class Form:
    """What a member typed, by the key of each box.

    `context` is any field that a message with Fix must carry for the trigger to work from there. `lost` means that a
    message held a long text, and that it could not be read back. `wrong` is the key of a box that a modal must show.
    """

    trigger: FormTrigger
    values: Mapping[str, str]
    context: Sequence[tuple[str, str]] = ()
    lost: bool = False
    wrong: str = ""

    def get(self, key: str) -> str | None:
        """Return what is in a box, or None if it is blank."""
        value = self.values.get(key)
        return value if value and value.strip() else None

    def filled(self, **values: str) -> "Form":
        return replace(self, values={**self.values, **values})


def form(trigger: FormTrigger, **values: object) -> Form:
    """Make a form from a command's options. Those that were not given are left out."""
    return Form(trigger, {key: str(value) for key, value in values.items() if value is not None})


def submitted(interaction: Interaction, trigger: FormTrigger) -> Form:
    """Read the text in each box of a modal, and remember it for Fix."""
    data: Any = interaction.data
    values = {}
    for row in data["components"]:
        for box in row.get("components") or [row.get("component", {})]:
            if "custom_id" in box:
                values[box["custom_id"]] = _text_sent_in(box)
    # A full modal may have had no room for some boxes. Their text is still in the message that it was opened from.
    if len(values) == _MOST_BOXES and interaction.message and interaction.message.embeds:
        held_by_the_message = form_from_embeds(interaction.message.embeds, trigger).values
        values = {**held_by_the_message, **values}
    return remember_form(interaction, Form(trigger, values))


def _text_sent_in(box: Mapping[str, Any]) -> str:
    if box.get("type") == discord.ComponentType.channel_select.value:
        return "".join(box.get("values") or ())
    return box.get("value") or ""


def uploaded(interaction: Interaction) -> discord.Attachment | None:
    """Return the file in a modal's file box. discord.py builds these only for modals that it has stored."""
    data: Any = interaction.data
    files = (data.get("resolved") or {}).get("attachments") or {}
    return next((discord.Attachment(data=file, state=interaction._state) for file in files.values()), None)


def remember_form(interaction: Interaction, typed: Form) -> Form:
    """Hold on to what was typed, so that any error from here on comes with a Fix button."""
    interaction.extras["form"] = typed
    return typed


def remembered_form(interaction: Interaction) -> Form | None:
    return interaction.extras.get("form")


def modal(typed: Form, *, intro: str = "", below: str = "", boxes: Sequence[Box] = ()) -> discord.ui.Modal:
    """Build the modal for a form, with any text above and below its boxes.

    `boxes` stand in for the trigger's own, to give them other notes or examples.
    """
    # A phone may show what a modal held when it first saw that id, so each opening has its own.
    dialog = discord.ui.Modal(title=typed.trigger.title, custom_id=f"{typed.trigger.custom_id}#{secrets.token_hex(4)}")
    if intro:
        dialog.add_item(discord.ui.TextDisplay(intro))
    for box in _those_that_fit(typed, boxes or typed.trigger.boxes):
        if box.takes_a_file:
            dialog.add_item(_file_box(box))
        elif box.picks_a_channel:
            dialog.add_item(_channel_box(box, typed))
        else:
            dialog.add_item(_text_box(box, typed))
    if below:
        dialog.add_item(discord.ui.TextDisplay(below))
    dialog.stop()  # so that discord.py does not store it
    return dialog


def _file_box(box: Box) -> discord.ui.Label[discord.ui.Modal]:
    upload = discord.ui.FileUpload[discord.ui.Modal](custom_id=box.key, required=False, min_values=0)
    return discord.ui.Label(text=box.label, description=box.note or None, component=upload)


def _channel_box(box: Box, typed: Form) -> discord.ui.Label[discord.ui.Modal]:
    chosen = typed.get(box.key) or ""
    picker = discord.ui.ChannelSelect[discord.ui.Modal](
        custom_id=box.key,
        channel_types=[discord.ChannelType.text, discord.ChannelType.news],
        default_values=[discord.Object(int(chosen), type=discord.abc.GuildChannel)] if chosen.isdecimal() else [],
        required=box.required,
    )
    return discord.ui.Label(text=box.label, description=box.note or None, component=picker)


def _text_box(box: Box, typed: Form) -> discord.ui.Label[discord.ui.Modal]:
    text = typed.values.get(box.key, "")
    has_a_line_break = "".join(text.splitlines()) != text  # Discord refuses one in a short box
    is_a_paragraph = box.limit > _ONE_LINE or has_a_line_break
    entry: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=box.key,
        style=discord.TextStyle.paragraph if is_a_paragraph else discord.TextStyle.short,
        placeholder=box.example or None,
        default=typed.get(box.key),
        max_length=box.limit,
        required=box.required,
    )
    note = _LOST if box.stashed and typed.lost else box.note
    return discord.ui.Label(text=box.label, description=note or None, component=entry)


def _those_that_fit(typed: Form, boxes: Sequence[Box]) -> list[Box]:
    """Choose the five boxes that a modal holds. The first always stays, and so does one that is wrong.

    Empty text boxes give way first, from the last; then the file box; and then filled ones, from the last.
    """
    from_the_last = [box for box in reversed(boxes[1:]) if box.key != typed.wrong]
    empty = [box for box in from_the_last if not box.takes_a_file and not typed.get(box.key)]
    for_files = [box for box in from_the_last if box.takes_a_file]
    filled = [box for box in from_the_last if typed.get(box.key)]
    too_many = max(0, len(boxes) - _MOST_BOXES)
    left_out = [*empty, *for_files, *filled][:too_many]
    return [box for box in boxes if box not in left_out]


def fits_a_modal(typed: Form) -> bool:
    """Say whether a modal can hold every filled box. If not, it must be opened from a message, which holds the rest."""
    filled_after_the_first = [box for box in typed.trigger.boxes[1:] if typed.get(box.key)]
    return len(filled_after_the_first) < _MOST_BOXES


def fixable(embed: discord.Embed, typed: Form) -> Card:
    """Return the embed, what was typed, and the Fix button that puts it back in a modal."""
    add_fields(embed, typed.context)
    fix = typed.trigger.fix
    shown = [box.key for box in _those_that_fit(replace(typed, wrong=""), typed.trigger.boxes)]
    if isinstance(fix, Fix) and typed.wrong not in shown and any(box.key == typed.wrong for box in typed.trigger.boxes):
        fix = FixBox(typed.wrong, fix.form)
    return Card(with_typed(embed, typed), [[Button("Fix", fix, style=PRIMARY)]])


def with_typed(first: discord.Embed, typed: Form) -> list[discord.Embed]:
    """Write the form into a message: short texts as fields of `first`, and long ones as embeds after it."""
    embeds = [first]
    room = EMBED_BUDGET - embed_size(first) - _SPARE_ROOM
    for box in typed.trigger.boxes:
        text = typed.get(box.key)
        if text is None or len(text) > box.limit:  # a long file is sent again
            continue
        if stash := _stash(box, text):
            embeds.append(stash)
            continue
        blocks = _code_blocks(text)
        needed = sum(len(box.label) + size(code) for code in blocks)
        if needed > room:
            first.set_footer(text="That was more text than one message holds, so Fix has only what is shown here.")
            continue
        room -= needed
        if needed <= _FIELD_ROOM:
            first.add_field(name=box.label, value=blocks[0], inline=False)
        else:
            embeds += (discord.Embed(title=box.label, description=code, colour=GREY) for code in blocks)
    return embeds


def _code_blocks(text: str) -> list[str]:
    """Show a text in code blocks that each fit an embed. `_text_in` gives it back."""
    text = text.replace("`", BACKTICK)
    return [block(wrapped(text[start : start + _EMBED_ROOM])) for start in range(0, len(text), _EMBED_ROOM)]


def _text_in(blocks: Sequence[str]) -> str:
    text = "".join(code.removeprefix("```\n").removesuffix("\n```") for code in blocks)
    return text.replace(WRAP, "").replace(BACKTICK, "`")


def _stash(box: Box, text: str) -> discord.Embed | None:
    """Make an embed that shows only the beginning of a long text and carries all of it, if the box allows that."""
    if not box.stashed or len(text) <= _STASHED_FROM:
        return None
    url = stash_url(box.key, text)
    if url is None:
        return None
    beginning = clipped(" ".join(as_code(text).split()), PHONE_COLUMNS - 2)
    return discord.Embed(description=f"**{box.label}**\n`{beginning}`", url=url, colour=GREY)


def form_from_embeds(embeds: Sequence[discord.Embed], trigger: FormTrigger) -> Form:
    """Read back what `with_typed` wrote."""
    shown = [(field.name, field.value) for field in embeds[0].fields]
    shown += [(embed.title, embed.description) for embed in embeds[1:]]
    implied = trigger.values_in(embeds)
    values = {}
    for box in trigger.boxes:
        blocks = [code or "" for label, code in shown if label == box.label]
        values[box.key] = stashed(embeds, box.key) or _text_in(blocks) or implied.get(box.key, "")
    lost = any(_was_stashed(box, embeds) and not values[box.key] for box in trigger.boxes)
    return Form(trigger, values, lost=lost)


def _was_stashed(box: Box, embeds: Sequence[discord.Embed]) -> bool:
    return box.stashed and any((embed.description or "").startswith(f"**{box.label}**") for embed in embeds[1:])
