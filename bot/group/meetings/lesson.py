"""What a round teaches: how the room answered, and what is true of its wrong answers. A worker makes this."""

import io
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.group.meetings.rules import Room
from bot.tasks.feedback import feedback
from bot.tasks.kinds import KINDS
from bot.tasks.marks import shortened
from bot.tasks.task import Kind, Task
from solver.engine.verdict import Grade
from solver.tutor.diagnosis.catalogue import BY_HAND

# Pixels
_WIDTH = 600
_MARGIN = 16
_TITLE_HEIGHT = 44
_ROW_HEIGHT = 56

_BACKGROUND = "#1d2130"
_TEXT = "#eef1f8"
_RIGHT = "#5cdba6"
_WRONG = "#f2b24c"
_SILENT = "#69728f"
_LABEL_ROOM = 36  # characters


class Bar(NamedTuple):
    label: str
    members: int
    colour: str


class Lesson(NamedTuple):
    """`remarks` has one for each of the room's commonest wrong answers."""

    chart: bytes
    remarks: list[str]


def lesson_of(task: Task, room: Room) -> Lesson:
    return Lesson(_chart(bars_of(room)), [_remark(task, wrong.answer) for wrong in room.commonest_wrong])


def bars_of(room: Room) -> list[Bar]:
    """Give the bars of the chart. Each member who scores is in exactly one."""
    bars = [Bar("Right", room.right_at_once, _RIGHT)]
    bars += (Bar(shortened(wrong.answer, _LABEL_ROOM), wrong.members, _WRONG) for wrong in room.commonest_wrong)
    if room.other_wrong:
        bars.append(Bar("Other answers", room.other_wrong, _WRONG))
    if room.silent:
        bars.append(Bar("No answer", room.silent, _SILENT))
    return bars


def _remark(task: Task, answer: str) -> str:
    """Say what is true of a wrong answer, and which known mistake gives it."""
    sentences = [KINDS[task.kind].describe(task, answer)]
    for mistake in feedback(task, Grade.WRONG, answer).mistakes:
        if task.kind is Kind.total:
            sentences.append(f"That is what you get if {BY_HAND[mistake]}.")
        else:
            sentences.append(f"That is what you get from {mistake.words}.")
    return " ".join(sentences)


def _chart(bars: list[Bar]) -> bytes:
    image = Image.new("RGB", (_WIDTH, _TITLE_HEIGHT + _ROW_HEIGHT * len(bars)), _BACKGROUND)
    draw = ImageDraw.Draw(image)
    font = ImageFont.load_default(24)
    draw.text((_MARGIN, _TITLE_HEIGHT // 2), "First answers", _SILENT, font, anchor="lm")
    width_per_member = (_WIDTH - 2 * _MARGIN) / max(1, *(bar.members for bar in bars))
    for row, bar in enumerate(bars):
        top = _TITLE_HEIGHT + row * _ROW_HEIGHT
        label = bar.label.replace("…", "...")  # the built-in font lacks that character
        draw.text((_MARGIN, top + 12), label, _TEXT, font, anchor="lm")
        draw.text((_WIDTH - _MARGIN, top + 12), str(bar.members), _TEXT, font, anchor="rm")
        if bar.members:
            draw.rectangle((_MARGIN, top + 28, _MARGIN + bar.members * width_per_member, top + 44), bar.colour)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=2)
    return png.getvalue()
