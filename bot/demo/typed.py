"""Running a command that was typed out in full and sent as chat, as Discord's own client would."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

import discord
import simcord
from discord import app_commands

from bot.app.client import HanoiBot
from bot.core import forms
from bot.core.cards import Button, Card
from bot.demo.scene import FAULTY_PROGRAM, Scene

_TYPES = discord.AppCommandOptionType
_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}


async def run_typed(env: simcord.Env, bot: HanoiBot, scene: Scene) -> bool:
    """If the last message is a command, put the bot's answer in its place. Says whether it was."""
    channel = scene.channel
    message = channel.history()[-1]
    line = message.content.strip()
    member = next((member for member in scene.members if member.id == message.author.id), None)
    if member is None or not line.lower().startswith("/hanoi"):
        return False
    try:
        command, rest = _command_in(line, bot.tree)
        if command.qualified_name not in member.available_commands(channel):
            raise ValueError("that command is for organisers, so choose Organiser as the viewer first")
        result = await member.slash(channel, command.qualified_name, **_options_in(rest, command, scene))
    except (ValueError, simcord.SetupError) as error:
        await member.send(channel, f"(The demo could not run that: {error})")
        return True
    env.backend.delete_message(channel.id, message.id)
    if result.modal:
        _show_only_to(member, _way_to_the_box(bot, command.qualified_name, result.modal), env, channel)
        await env.settle()
    return True


def _way_to_the_box(bot: HanoiBot, command: str, modal: Mapping[str, Any]) -> Card:
    """The page opens a box only for a press of its own, so it gets a button, which `follow.js` presses."""
    trigger = bot.tree.parse(modal["custom_id"].partition("#")[0])
    assert isinstance(trigger, forms.FormTrigger)
    boxes = (row["component"] for row in modal["components"])
    typed = forms.Form(trigger, {box["custom_id"]: box.get("value") or "" for box in boxes})
    embeds = forms.with_typed(discord.Embed(description=f"`/{command}` opens a box."), typed)
    return Card(embeds, [[Button("Open the box", trigger.fix)]])


def _show_only_to(member: simcord.MemberActor, card: Card, env: simcord.Env, channel: simcord.ChannelHandle) -> None:
    """Store a private message. The bot cannot send it, because a box was its one answer to the command."""
    user = {"id": str(member.id), "username": member.name, "discriminator": "0", "avatar": None}
    env.backend.create_message(
        channel.id,
        env.backend.bot_user.id,
        embeds=[dict(embed.to_dict()) for embed in card.embeds],
        components=card.parts()["view"].to_components(),
        flags=discord.MessageFlags(ephemeral=True).value,
        interaction_metadata={"id": "0", "type": discord.InteractionType.application_command.value, "user": user},
    )


def _command_in(line: str, tree: app_commands.CommandTree[Any]) -> tuple[app_commands.Command[Any, ..., Any], str]:
    """Return the command that a line names, and the rest of the line."""
    name = " ".join(line.removeprefix("/").split()[:2])
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command) and command.qualified_name == name.lower():
            return command, "".join(line.split(maxsplit=2)[2:])
    raise ValueError(f"there is no /{name}; try /hanoi help")


def _options_in(rest: str, command: app_commands.Command[Any, ..., Any], scene: Scene) -> dict[str, object]:
    """Read a command's options. Values with no name go to the first options, in order."""
    known = {parameter.name: parameter for parameter in command.parameters}
    takes_a_paste = "moves" in known  # in which `Total moves: 8` or `discs: 3` is the program's own text
    is_named = re.match(r"\w+:", rest)  # someone who names the first option may put a space after each colon
    after_colon = "(?! )" if takes_a_paste and not is_named else ""
    for word in set(re.findall(rf"(?:^|\s)([a-z]{{3,}}):{after_colon}", rest)) - set(known):
        if meant := get_close_matches(word, known, 1):
            raise ValueError(f"there is no option `{word}`. Did you mean `{meant[0]}`?")
    bare, *parts = re.split(rf"(?:^|\s)({'|'.join(known) or '(?!)'}):{after_colon}", rest)
    required = max(1, sum(parameter.required for parameter in known.values()))
    given = dict(zip(known, bare.split(maxsplit=required if takes_a_paste else required - 1), strict=False))
    last = next(reversed(given), "")
    for key, text in zip(parts[::2], parts[1::2], strict=True):
        if key in given:
            given[last] += f" {key}:{text}"
        else:
            given[last := key] = text.strip()
    for name, parameter in known.items():
        if parameter.required and not given.get(name):
            raise ValueError(f"add `{name}:` and its value. {parameter.description}")
    if bare.strip() and not known:
        raise ValueError(f"`/{command.qualified_name}` has no options, so type nothing after it")
    return {name: _value(known[name], text.strip(), scene) for name, text in given.items()}


def _value(parameter: app_commands.Parameter, text: str, scene: Scene) -> object:
    if parameter.choices:
        return _choice(parameter, text)
    if parameter.type is _TYPES.integer:
        return _number(parameter, text)
    if parameter.type is _TYPES.attachment:
        return _file(text)
    if parameter.type is _TYPES.boolean:
        if text.lower() not in _YES_OR_NO:
            raise ValueError(f"`{parameter.name}` takes `true` or `false`")
        return _YES_OR_NO[text.lower()]
    if parameter.type in (_TYPES.channel, _TYPES.role, _TYPES.user):
        return _part_of_the_server(parameter, text, scene)
    if not text:
        raise ValueError(f"`{parameter.name}:` has no value. {parameter.description}")
    if parameter.max_value and len(text) > parameter.max_value:
        raise ValueError(f"`{parameter.name}` takes at most {parameter.max_value:,} characters")
    return text


def _choice(parameter: app_commands.Parameter, text: str) -> object:
    for choice in parameter.choices:
        if text.lower() in (choice.name.lower(), str(choice.value).lower()):
            return choice.value
    raise ValueError(f"`{parameter.name}` takes one of {_listed(choice.value for choice in parameter.choices)}")


def _number(parameter: app_commands.Parameter, text: str) -> int:
    if not text.isdecimal():
        raise ValueError(f"`{parameter.name}` takes a whole number")
    number = int(text)
    if parameter.min_value is not None and number < parameter.min_value:
        raise ValueError(f"`{parameter.name}` must be at least {parameter.min_value:,}")
    if parameter.max_value is not None and number > parameter.max_value:
        raise ValueError(f"`{parameter.name}` must be at most {parameter.max_value:,}")
    return number


def _file(text: str) -> tuple[str, bytes]:
    """Give the welcome's file, or several pasted lines as a file. One line is taken for the name of another."""
    if text == "bug.py":
        return text, FAULTY_PROGRAM.encode()
    if "\n" in text:
        return "typed.txt", text.encode()
    raise ValueError(
        "it knows only `bug.py` by name. For a file of your own, click the command in the list and add its `file` "
        "option. `/hanoi review` by itself opens a box to paste into"
    )


def _part_of_the_server(parameter: app_commands.Parameter, text: str, scene: Scene) -> object:
    parts: dict[discord.AppCommandOptionType, Mapping[str, object]] = {
        _TYPES.channel: {str(scene.channel.name): scene.channel},
        _TYPES.role: {role.name: role for role in scene.roles},
        _TYPES.user: {member.name: member for member in scene.members},
    }
    by_name = parts[parameter.type]
    for name, part in by_name.items():
        if name.lower() == text.lstrip("#@").lower():
            return part
    raise ValueError(f"`{parameter.name}` takes one of {_listed(by_name)}")


def _listed(values: Iterable[object]) -> str:
    return ", ".join(f"`{value}`" for value in values)
