"""The features that the bot has, and the commands that they come under."""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

import discord
from discord import app_commands

import bot.features
import bot.group
from bot.core.feature import Feature
from bot.core.forms import FormTrigger


def _features_in(parent: ModuleType) -> list[Feature]:
    """Load the `feature` of each package in `parent` that has a `commands.py`.

    The packages themselves import nothing, so that a worker can load a feature's rules without discord.py.
    """
    modules = [f"{parent.__name__}.{package.name}.commands" for package in iter_modules(parent.__path__)]
    return [import_module(module).feature for module in modules if find_spec(module)]


FEATURES = [*_features_in(bot.features), *_features_in(bot.group)]


def top_level(*, user_install: bool) -> list[app_commands.Group | app_commands.ContextMenu]:
    """Build `/hanoi`, `/hanoi-admin` and the commands on messages.

    `user_install` says whether the developer portal allows that kind of install.
    """
    anywhere: dict[str, Any] = {
        "allowed_contexts": app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=user_install),
        "allowed_installs": app_commands.AppInstallationType(guild=True, user=user_install),
    }
    hanoi = app_commands.Group(name="hanoi", description="The Tower of Hanoi", **anywhere)
    # Discord sets default permissions on top-level commands alone, so these need one of their own.
    organising = app_commands.Group(
        name="hanoi-admin",
        description="Run a Tower of Hanoi study group",
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    menus = []
    for feature in FEATURES:
        for command in feature.commands:
            hanoi.add_command(command)
        for command in feature.admin_commands:
            organising.add_command(command)
        for name, callback in feature.message_commands:
            menus.append(app_commands.ContextMenu(name=name, callback=callback, **anywhere))
    return [hanoi, organising, *menus]


def request_names() -> list[str]:
    """List every name under which the metrics may count a request."""
    names = ["button fix", "button fixbox", "unknown button", "unknown command"]
    for feature in FEATURES:
        names += (f"/hanoi {command.name}" for command in feature.commands)
        names += (f"/hanoi-admin {command.name}" for command in feature.admin_commands)
        names += (f"/{name}" for name, _ in feature.message_commands)
        for handling in feature.triggers:
            kind = "modal" if issubclass(handling.trigger, FormTrigger) else "button"
            names.append(f"{kind} {handling.trigger.name}")
    return names
