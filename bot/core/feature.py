"""A feature: its slash commands, and the handlers of its buttons and modals."""

import functools
import inspect
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from discord import app_commands

from bot.core import problems
from bot.core.members import member_of
from bot.core.replies import UNDEFERRED_SECONDS, Interaction
from bot.core.services import Eraser, Profile, Services, services_of
from bot.core.triggers import Trigger
from bot.db import guilds

P = ParamSpec("P")
R = TypeVar("R", bound=Trigger)
Handler = Callable[Concatenate[Interaction, Services, P], Coroutine[Any, Any, None]]
TriggerHandler = Callable[Concatenate[Interaction, Services, R, P], Coroutine[Any, Any, None]]
Command = app_commands.Command[Any, ..., None]


class Handling(NamedTuple):
    """What to do when a button is pressed or a modal is sent."""

    trigger: type[Trigger]
    handler: TriggerHandler[Any, ...]
    is_screened: bool


class Feature:
    """`commands` go under `/hanoi`, and `admin_commands` under `/hanoi-admin`.

    A feature with tables of its own gives `erase`, which `/hanoi forget` runs, and may give a `profile`.

    Before a button's handler runs, the puzzle in its message is screened, so that no open challenge is given away.
    A feature whose buttons run the challenges themselves gives `screened=False`.
    """

    def __init__(self, *, erase: Eraser | None = None, profile: Profile | None = None, screened: bool = True) -> None:
        self.erase = erase
        self.profile = profile
        self._screened = screened
        self.commands: list[Command] = []
        self.admin_commands: list[Command] = []
        self.message_commands: list[tuple[str, Any]] = []
        self.triggers: list[Handling] = []

    def include(self, *parts: "Feature") -> None:
        for part in parts:
            self.commands += part.commands
            self.admin_commands += part.admin_commands
            self.message_commands += part.message_commands
            self.triggers += part.triggers

    def command(self, name: str, /, **descriptions: str) -> Callable[[Handler[P]], Handler[P]]:
        """The handler's parameters after `services` are the options, and its docstring is the description."""
        return functools.partial(self._add, self.commands, name, descriptions)

    def admin_command(self, name: str, /, **descriptions: str) -> Callable[[Handler[P]], Handler[P]]:
        """Only organisers get as far as the handler. Discord hides these commands, but a server can change that."""

        def add(handler: Handler[P]) -> Handler[P]:
            self._add(self.admin_commands, name, descriptions, _for_organisers(handler))
            return handler

        return add

    def message_command(self, name: str) -> Callable[[Handler[P]], Handler[P]]:
        """Add a command to the Apps menu of any message. The handler takes that message after `services`."""

        def add(handler: Handler[P]) -> Handler[P]:
            self.message_commands.append((name, _callback(handler)))
            return handler

        return add

    def on(self, trigger: type[R], *, screened: bool = True) -> Callable[[TriggerHandler[R, P]], TriggerHandler[R, P]]:
        """Handle a button or a modal. The router gives the handler the trigger, and no argument after it.

        `screened=False` is for a handler that says nothing about the puzzle in its message.
        """

        def add(handler: TriggerHandler[R, P]) -> TriggerHandler[R, P]:
            self.triggers.append(Handling(trigger, handler, screened and self._screened))
            return handler

        return add

    def _add(self, commands: list[Command], name: str, descriptions: dict[str, str], handler: Handler[P]) -> Handler[P]:
        commands.append(app_commands.command(name=name)(app_commands.describe(**descriptions)(_callback(handler))))
        return handler


def _for_organisers(handler: Handler[...]) -> Handler[...]:
    @functools.wraps(handler)
    async def checked(interaction: Interaction, services: Services, *args: Any, **options: Any) -> None:
        if not (member := member_of(interaction)).manager:
            await services.database.with_timeout(UNDEFERRED_SECONDS).read(guilds.check_organiser, member)
        await handler(interaction, services, *args, **options)

    return checked


def _callback(handler: Handler[...]) -> Any:
    """The handler as discord.py calls it. A refusal is an answer; anything else goes to the tree's `on_error`."""

    @functools.wraps(handler)
    async def callback(interaction: Interaction, *args: Any, **options: Any) -> None:
        services = services_of(interaction)
        try:
            await handler(interaction, services, *args, **options)
        except problems.EXPECTED as error:
            await problems.report(interaction, error)

    first, _, *options = (signature := inspect.signature(handler)).parameters.values()
    callback.__dict__["__signature__"] = signature.replace(parameters=[first, *options])
    return callback
