"""Every interaction passes through here: it is routed, timed and logged, and an error becomes a reply.

discord.py's views and modals are never stored, so nothing times out or is lost at a restart.
"""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from cachetools import LRUCache
from discord import app_commands

from bot.core import forms, problems, replies
from bot.core.feature import Feature, Handling
from bot.core.forms import Fix, FixBox, FormTrigger
from bot.core.members import bot_not_in_guild_error
from bot.core.older_messages import OlderMessageError, refuse_if_older
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.core.triggers import Trigger
from bot.errors import RefusalError, StartError

log = logging.getLogger(__name__)

_OUT_OF_DATE = "I don't know that command or button. Reload Discord and try again, or see `/hanoi help`."


class Router(app_commands.CommandTree[Any]):
    def __init__(self, client: discord.Client, services: Services, features: Iterable[Feature]) -> None:
        super().__init__(client)
        self._services = services
        self._triggers = {fix.name: Handling(fix, self._fix, is_screened=False) for fix in (Fix, FixBox)}
        self._commands: dict[str, list[str]] = {}  # those of each trigger's feature
        for feature in features:
            for handling in feature.triggers:
                if handling.trigger.name in self._triggers:
                    raise StartError(f"Two handlers claim the trigger {handling.trigger.name!r}.")
                self._triggers[handling.trigger.name] = handling
                self._commands[handling.trigger.name] = [command.name for command in feature.commands]
        self.received: LRUCache[int, float] = LRUCache(2048)  # when each interaction came, by `perf_counter`
        self.on_finished: Callable[[str, str], None] | None = None  # takes the name and the outcome
        self._working: set[asyncio.Task[Any]] = set()

    def parse(self, custom_id: str) -> Trigger:
        try:
            return self._triggers[custom_id.partition(":")[0]].trigger.parse(custom_id)
        except (KeyError, ValueError):
            raise RefusalError(_OUT_OF_DATE) from None

    async def route(self, interaction: Interaction) -> None:
        """Handle a button or a modal. The tree itself dispatches commands."""
        if interaction.type not in replies.ROUTED or not await self.interaction_check(interaction):
            return
        try:
            await self._handle(interaction, self.parse(replies.trigger_id(interaction)))
        except Exception as error:
            await problems.report(interaction, error)

    async def interaction_check(self, interaction: Interaction) -> bool:
        """Drop a repeated delivery, and follow any other interaction until its task ends."""
        if interaction.id in self.received:
            return False
        self.received[interaction.id] = time.perf_counter()
        interaction.extras["services"] = self._services
        interaction.extras["received"] = self.received[interaction.id]
        if task := asyncio.current_task():
            self._working.add(task)
            task.add_done_callback(partial(self._finished, interaction))
        return True

    def _finished(self, interaction: Interaction, task: asyncio.Task[Any]) -> None:
        """Log and count an interaction whose task has ended."""
        self._working.discard(task)
        is_autocomplete = interaction.type is discord.InteractionType.autocomplete
        name = replies.name(interaction)
        outcome = interaction.extras.get("outcome", "ok")
        milliseconds = 1000 * (time.perf_counter() - interaction.extras["received"])
        log.log(logging.DEBUG if is_autocomplete else logging.INFO, "%s %s in %.1f ms", name, outcome, milliseconds)
        if self.on_finished and not is_autocomplete:
            trigger_name = replies.trigger_id(interaction).partition(":")[0]
            is_known = not trigger_name or trigger_name in self._triggers  # a command has no trigger
            self.on_finished(name if is_known else "unknown button", outcome)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        cause: Exception = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        if isinstance(error, app_commands.TransformerError):  # from outside a server, no channel can be used
            unusable = RefusalError("I can't use the value of one option. Pick it from the list.")
            cause = bot_not_in_guild_error(interaction) or unusable
        elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            cause = RefusalError(_OUT_OF_DATE)
        await problems.report(interaction, cause)

    async def drain(self, seconds: float) -> None:
        """Wait for the interactions in hand, for at most this long."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._working:
                    await asyncio.wait(self._working)

    async def _handle(self, interaction: Interaction, trigger: Trigger) -> None:
        handling = self._triggers[trigger.name]
        try:
            if handling.is_screened:
                await self._screen(interaction, trigger)
            await handling.handler(interaction, self._services, trigger)
        except OlderMessageError:
            name = trigger.form.partition(":")[0] if isinstance(trigger, Fix | FixBox) else trigger.name
            raise OlderMessageError(self._commands.get(name, [])) from None

    async def _screen(self, interaction: Interaction, trigger: Trigger) -> None:
        if interaction.message:
            refuse_if_older(interaction.message.embeds)
        try:
            await self._services.spoilers.screen_message(interaction)
        except RefusalError:
            if isinstance(trigger, FormTrigger) and interaction.type is discord.InteractionType.modal_submit:
                forms.submitted(interaction, trigger)  # so that the refusal shows what was typed
            raise

    async def _fix(self, interaction: Interaction, _services: Services, fix: Fix | FixBox) -> None:
        trigger = self.parse(fix.form)
        if not isinstance(trigger, FormTrigger):
            raise RefusalError(_OUT_OF_DATE)
        embeds = replies.source(interaction).embeds
        refuse_if_older(embeds)
        typed = forms.form_from_embeds(embeds, trigger)
        if isinstance(fix, FixBox):
            typed = replace(typed, wrong=fix.box)
        await interaction.response.send_modal(forms.modal(typed))
