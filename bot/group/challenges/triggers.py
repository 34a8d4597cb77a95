"""A challenge's buttons and modals. `key` is its id."""

from typing import Annotated

from bot.core.forms import Box, FormTrigger
from bot.core.triggers import Key, Trigger
from bot.group.challenges.rules import MAX_MINUTES, MAX_TEXT, MAX_TITLE
from bot.puzzles import options
from bot.tasks.task import Difficulty, Kind

TITLE_BOX = Box("title", "Title", "", MAX_TITLE)
TEXT_BOX = Box("text", "The exercise in your own words", "", MAX_TEXT)


class Own(FormTrigger, name="challenge"):
    title = "Your own challenge"
    boxes = (*options.boxes_with_default("3 (10 for a total)"), TITLE_BOX, TEXT_BOX)
    kind: Kind | None
    difficulty: Difficulty
    minutes: Annotated[int, range(1, MAX_MINUTES + 1)]
    ranked: bool | None


class Post(Trigger, name="post"):
    key: Key


class Progress(Trigger, name="progress"):
    """Shows the host everyone's attempts. `points` is what the question said that the member would lose."""

    key: Key
    sure: bool = False
    points: int | None = None


class End(Trigger, name="end"):
    key: Key
    sure: bool = False


class ListOpen(Trigger, name="open"):
    pass


class Results(Trigger, name="results"):
    key: Key


class Answer(Trigger, name="answer"):
    key: Key


class Answered(FormTrigger, name="answered"):
    title = "Answer the challenge"
    boxes = (options.ANSWER_BOX,)
    key: Key

    @property
    def fix(self) -> Trigger:
        return Answer(self.key)


class Hint(Trigger, name="hint"):
    key: Key


class Try(Trigger, name="try"):
    key: Key


class BoardPress(Trigger, name="run"):
    key: Key
    action: str
    state: str


class CatchUp(Trigger, name="catchup"):
    key: Key


class CaughtUp(FormTrigger, name="caughtup"):
    title = "Try it, for no points"
    boxes = (options.ANSWER_BOX,)
    key: Key

    @property
    def fix(self) -> Trigger:
        return CatchUp(self.key)


class AddToPlan(Trigger, name="plan"):
    key: Key
