"""A diagnosis, written into an embed."""

from collections.abc import Iterable

import discord

from bot.core.cards import Button, add_fields
from bot.core.text import listed
from bot.puzzles.triggers import OpenLesson
from bot.tasks.course import TITLES
from solver.tutor.diagnosis import Diagnosis
from solver.tutor.diagnosis.mistakes import Bug


def write(embed: discord.Embed, diagnosis: Diagnosis) -> None:
    """Add the diagnosis to an embed. Its words are our own, so they need no escaping."""
    lines = list(diagnosis.lines("`", with_names=False))
    for start, end in ((0, 6), (6, len(lines))) if len("\n".join(lines)) > 1000 else ((0, len(lines)),):
        if lines[start:end]:
            add_fields(embed, [("…" if start else "Diagnosis", listed(lines[start:end], 1000, "\n"))])


def lessons(mistakes: Iterable[str]) -> list[Button]:
    numbers = list(dict.fromkeys(Bug(name).lesson for name in mistakes))[:3]
    return [Button(f"Lesson {number}: {TITLES[number - 1]}", OpenLesson(number)) for number in numbers]
