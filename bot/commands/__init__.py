"""A module for each feature. Each reads its input, calls the rules, and sends what `ui` built."""

from typing import Any

from discord import app_commands

from bot.commands import checking, fixing, help, learning, playing, solving
from bot.routing import Routes

ROUTES: Routes = {**solving.ROUTES, **fixing.ROUTES, **learning.ROUTES, **checking.ROUTES, **playing.ROUTES}


_Commands = tuple[app_commands.Command[Any, ..., None], ...]
_FOR_EVERYONE: _Commands = (solving.moves, solving.cost, checking.check, playing.play, help.show)


def groups(*, user_install: bool) -> list[app_commands.Group]:
    """The top-level commands. `user_install` says whether the developer portal allows that kind of install."""
    hanoi = app_commands.Group(
        name="hanoi",
        description="The Tower of Hanoi",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=user_install),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=user_install),
    )
    for command in _FOR_EVERYONE:
        hanoi.add_command(command)
    return [hanoi]
