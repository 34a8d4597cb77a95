"""A diagnosis, written into an embed."""

from collections.abc import Iterable

import discord

from bot.core.cards import Button, add_fields
from bot.core.text import listed
from bot.puzzles.triggers import OpenLesson
from bot.tasks.course import TITLES
from solver.tutor.diagnosis import Diagnosis
from solver.tutor.diagnosis.mistakes import MistakeKind

_FIELD_LENGTH = 1000  # characters
_LINES_IN_THE_FIRST_FIELD = 6  # of a diagnosis that is too long for one
_MOST_LESSONS = 3


def write(embed: discord.Embed, diagnosis: Diagnosis) -> None:
    """Add the diagnosis to an embed. Its words are our own, so they need no escaping."""
    lines = list(diagnosis.lines("`", with_names=False))
    fields = {"Diagnosis": lines}
    if len("\n".join(lines)) > _FIELD_LENGTH:
        fields = {"Diagnosis": lines[:_LINES_IN_THE_FIRST_FIELD], "…": lines[_LINES_IN_THE_FIRST_FIELD:]}
    for name, own_lines in fields.items():
        if own_lines:
            add_fields(embed, [(name, listed(own_lines, _FIELD_LENGTH, "\n"))])


def lessons(mistakes: Iterable[str]) -> list[Button]:
    """Give a button for each lesson that deals with these mistakes."""
    numbers = list(dict.fromkeys(MistakeKind(name).lesson for name in mistakes))[:_MOST_LESSONS]
    return [Button(f"Lesson {number}: {TITLES[number - 1]}", OpenLesson(number)) for number in numbers]
