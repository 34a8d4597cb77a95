"""The welcome, and its form."""

import discord

from bot.core.cards import PRIMARY, Button, Card, button_ids, notice
from bot.core.forms import Box, FormTrigger
from bot.core.triggers import Trigger


class SetUp(Trigger, name="setup"):
    pass


class SetUpForm(FormTrigger, name="setupform"):
    title = "Post a puzzle on a schedule"
    boxes = (
        Box("channel", "Channel", "", 20, required=True, picks_a_channel=True),
        Box("days", "Days", "mon, thu", 80, note="Every day, if you leave this empty"),
        Box("time", "Time", "9:00", 80, required=True),
        Box("zone", "Time zone", "Europe/Berlin, or a city", 80, required=True),
    )


def welcome() -> Card:
    text = (
        "I am for people who study the Tower of Hanoi together. Try:\n"
        "`/hanoi moves discs:4` for the fewest moves\n"
        "`/hanoi cost discs:3 matrix:AC=9 others=1` for the cheapest route\n"
        "`/hanoi help` for lessons, challenges and meetings\n\n"
        "An organiser can press **Set up** to have a puzzle posted on the days that suit the group."
    )
    return notice(text, "Hello, I am Hanoi Bot", Button("Set up", SetUp(), style=PRIMARY))


def is_welcome(message: discord.Message) -> bool:
    return SetUp().custom_id in button_ids(message)
