"""Buttons that several features show. `learn`, `check` and `practice` handle one each, and `solve` the others."""

from typing import Annotated

from bot.core.triggers import Trigger
from bot.tasks.course import TITLES
from bot.tasks.kinds.base import MAX_TYPED_MOVES
from bot.tasks.task import Kind

LessonNumber = Annotated[int, range(1, len(TITLES) + 1)]
Step = Annotated[int, range(MAX_TYPED_MOVES)]  # the move that a `predict` task asks about


class TurnPage(Trigger, name="page"):
    page: int
    button: str


class Jump(Trigger, name="jump"):
    pass


class Why(Trigger, name="why"):
    pass


class WhatIf(Trigger, name="whatif"):
    pass


class Animate(Trigger, name="animate"):
    page: int
    shared: bool = False


class Download(Trigger, name="download"):
    page: int


class Edit(Trigger, name="edit"):
    pass


class WhyPage(Trigger, name="whypage"):
    page: int
    button: str


class WhyTable(Trigger, name="whytable"):
    pass


class Calls(Trigger, name="calls"):
    move: int


class OpenLesson(Trigger, name="lesson"):
    lesson: LessonNumber


class ShareWhy(Trigger, name="sharewhy"):
    page: int


class PasteCode(Trigger, name="pastecode"):
    pass


class Practise(Trigger, name="practice"):
    """With no `level`, the puzzle is at the member's own."""

    kind: Kind | None
    level: Annotated[int, range(7)] | None = None
