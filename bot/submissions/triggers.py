"""The buttons and modals of checking, debugging and reviewing."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import discord

from bot.core.forms import Box, FormTrigger
from bot.core.triggers import Trigger
from bot.errors import RefusalError
from bot.puzzles import statement
from bot.puzzles.options import DISCS_BOX, MATRIX_BOX, PUZZLE_BOXES
from solver.errors import FormatError
from solver.limits import MAX_FORMAT_TEXT, MAX_MOVES_TEXT, MAX_PEGS
from solver.model.codec import as_typed
from solver.notation.puzzles import read_puzzle
from solver.tutor.cases import Exercise

MOVES_BOX = Box("moves", "Your moves", "A → C, A → B, C → B… or your program's output", MAX_MOVES_TEXT, stashed=True)
FILE_BOX = Box("file", "Or a file of them", "", 0, note="Text, up to 1 MB")
FORMAT_BOX = Box("format", "Format", FormatError.example, MAX_FORMAT_TEXT, note="Only if I misread a move")
CODE_BOX = Box("code", "Your code", "Python, C, C++, Java or JavaScript", MAX_MOVES_TEXT, stashed=True)
CODE_FILE_BOX = Box("file", "Or its file", "", 0, note="Up to 32 kB")
TOTAL_BOX = Box("total", "Your total", "What your program printed", 600, required=True)


class _AboutAPuzzle(FormTrigger):
    """A form whose puzzle is read back from the verdict, which then need not show the options as they were typed."""

    def values_in(self, embeds: Sequence[discord.Embed]) -> Mapping[str, str]:
        try:
            puzzle = statement.read(embeds).puzzle
        except RefusalError:
            return {}
        usual = as_typed(read_puzzle(1, pegs=puzzle.pegs)) | {"discs": "", "pegs": "3"}
        return {key: text for key, text in as_typed(puzzle).items() if text != usual[key]}


class Check(_AboutAPuzzle, name="check"):
    title = "Check a solution"
    boxes = (MOVES_BOX, FILE_BOX, MATRIX_BOX, DISCS_BOX, FORMAT_BOX, *PUZZLE_BOXES[2:])


class CheckTotal(_AboutAPuzzle, name="total"):
    title = "Check a total"
    boxes = (TOTAL_BOX, *PUZZLE_BOXES)


class Reveal(Trigger, name="reveal"):
    pass


class MarkForGoal(Trigger, name="regoal"):
    """Stands under a flawless tower to another peg than the goal."""

    peg: Annotated[int, range(MAX_PEGS)]


class Debug(Trigger, name="debug"):
    exercise: Exercise


class Paste(Trigger, name="paste"):
    """`stage` is the place of the input among those that `/hanoi debug` gives for the exercise.

    `goal` is a checksum of the program's own name for the peg on which its last run ended, if it has its own names.
    """

    exercise: Exercise
    stage: int
    goal: int | None = None


class Pasted(FormTrigger, name="pasted"):
    title = "What your program printed"
    boxes = MOVES_BOX._replace(label="Its output", example=""), FILE_BOX, FORMAT_BOX
    exercise: Exercise
    stage: int
    goal: int | None = None  # as in `Paste`


class TestFiles(Trigger, name="tests"):
    exercise: Exercise


class ReviewCode(FormTrigger, name="review"):
    title = "Review my code"
    boxes = (CODE_BOX, CODE_FILE_BOX)
    task: Exercise | None = None


class OpenTrace(Trigger, name="trace"):
    pass


class TracePage(Trigger, name="tracepage"):
    page: int
    button: str
