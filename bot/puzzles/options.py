"""The options that several commands share, and the puzzle that they describe."""

from dataclasses import replace
from random import Random
from typing import Literal

import discord
from discord.app_commands import Choice, Range

from bot.core import forms
from bot.core.forms import Box, Form, FormTrigger, form
from bot.core.replies import Interaction
from bot.errors import RefusalError
from bot.puzzles import solution, statement
from bot.puzzles.statement import Question
from bot.tasks.pools import puzzle_with_a_detour
from bot.tasks.task import Kind
from solver import limits
from solver.engine.methods import is_quick
from solver.errors import MatrixError, NumberError, PositionError
from solver.limits import MAX_DISCS, MAX_LISTED_DISCS, MAX_MATRIX_TEXT, MAX_PEGS, MAX_POSITION_TEXT, MAX_WEIGHTS_TEXT
from solver.model.costs import READING_A_MATRIX
from solver.model.puzzle import Puzzle
from solver.notation.costs import read_costs
from solver.notation.numbers import read_count
from solver.notation.positions import discs_in
from solver.notation.puzzles import read_puzzle

Discs = Range[int, 1, MAX_DISCS]
Matrix = Range[str, 1, MAX_MATRIX_TEXT]
Place = Range[str, 1, MAX_POSITION_TEXT]
Pegs = Range[int, 3, MAX_PEGS]
Weights = Range[str, 1, MAX_WEIGHTS_TEXT]
Rules = Literal["classic", "cyclic", "adjacent"]

ENDS = {
    "start": "A peg (A by default), or a position such as A: 3 2, B: 1",
    "goal": "A peg (the last by default), or a position",
}
DISCS = "How many discs"
MATRIX = "What each move costs: AC=9 others=1, or a row for each peg: 0 1 9; 1 0 1; 1 1 0 (x forbids a move)"
RULES = "classic; cyclic: only to the next peg, A → B → C → A; adjacent: only between neighbours"
PEGS = "3 by default, or as many as the matrix has"
WEIGHTS = "Each disc's weight, which multiplies its costs: size, one number, or a list from disc 1 up"
ASKING = {"kind": "What to ask (by default the kinds take turns)", "difficulty": "medium by default"}
KIND_CHOICES = [
    Choice(name="Fewest moves", value=Kind.shortest.value),
    Choice(name="Cheapest route", value=Kind.cheapest.value),
    Choice(name="Minimum cost only", value=Kind.total.value),
    Choice(name="Predict a position", value=Kind.predict.value),
]
PRIVATE = "Show the reply to you alone"

EXAMPLES = {
    "A → C is expensive, so the detour wins": "0 1 50; 1 0 1; 1 1 0",
    "Equal costs, the classic puzzle": "0 1 1; 1 0 1; 1 1 0",
    "One-way moves, in a circle": "0 1 x; x 0 1; 1 x 0",
    "Four pegs, with a cheap B": "0 1 3 3; 1 0 1 1; 3 1 0 3; 3 1 3 0",
    "random": "random",
}

MATRIX_BOX = Box("matrix", "What each move costs", "0 1 9\n1 0 1\n1 1 0", MAX_MATRIX_TEXT, note=READING_A_MATRIX)
DISCS_BOX = Box("discs", "Discs", "3", 20)
END_BOXES = (
    Box("start", "Start", "A, or a position such as A: 3 2, B: 1", MAX_POSITION_TEXT),
    Box("goal", "Goal", "C, or a position", MAX_POSITION_TEXT),
)
PEGS_BOX = Box("pegs", "Pegs", "3", 20)
WEIGHTS_BOX = Box("weights", "Weights", "size, or one number, or a list from disc 1 up", MAX_WEIGHTS_TEXT)
PUZZLE_BOXES = (MATRIX_BOX, DISCS_BOX, *END_BOXES, PEGS_BOX, WEIGHTS_BOX)
MOVE_BOX = Box("move", "Move number", "1", 200, required=True)
ANSWER_BOX = Box("answer", "Your answer", "", limits.MAX_MOVES_TEXT, required=True)


def boxes_with_default(discs: str) -> tuple[Box, ...]:
    discs_box = DISCS_BOX._replace(note=f"If empty: as many as the start has, or else {discs}")
    return MATRIX_BOX, discs_box, *PUZZLE_BOXES[2:]


def remember_puzzle_form(
    interaction: Interaction, trigger: FormTrigger, matrix: str | None, rules: str | None, **boxes: object
) -> Form:
    """Return the form for a command that takes `matrix` or `rules`, kept so that any error from here on has Fix."""
    typed = forms.remember_form(interaction, form(trigger, matrix=matrix or rules, **boxes))
    if matrix and rules not in (None, "classic"):
        raise RefusalError(
            "Give `matrix` or `rules`, not both, since a rule is only a name for a matrix. "
            "To forbid a move in your own, write `x`: `0 1 x; 2 0 1; x 2 0`."
        )
    return typed


def puzzle_in_form(
    form: Form, *, most: int = MAX_DISCS, default: int | None = None, rules: str | None = None, pegs: int | None = None
) -> Puzzle:
    """Read the puzzle in a form. `rules` and `pegs` are for a command whose form has no box for them.

    With the number of discs left blank, the matrix or a position may state it; failing that it is `default`.
    """
    start = form.get("start")
    goal = form.get("goal")
    matrix = form.get("matrix") or rules
    discs = None
    if typed_discs := form.get("discs"):
        discs = _count_in("discs", typed_discs, example="3")
    if typed_pegs := form.get("pegs"):
        pegs = _count_in("pegs", typed_pegs, example="4")
    if matrix and discs is None:
        discs = read_costs(matrix).discs
    if discs is None:
        discs = discs_in(start or "") or discs_in(goal or "") or default
    if discs is None:
        raise RefusalError("The Discs box is empty. Say how many there are, such as `3`.")
    if not 1 <= discs <= most:
        raise RefusalError(f"The number of discs must be from 1 to {most:,} here, such as `3`.")
    puzzle = read_puzzle(discs, matrix, start, goal, pegs, form.get("weights"))
    if discs > MAX_LISTED_DISCS and not puzzle.is_tower:
        raise PositionError(f"With more than {MAX_LISTED_DISCS} discs, the start and the goal are pegs.", example="B")
    return puzzle


def _count_in(box: str, text: str, example: str) -> int:
    try:
        return read_count(text, example=example)
    except NumberError as error:
        error.part = box
        raise


def priced_puzzle_in_form(form: Form) -> Puzzle:
    """Read a puzzle that must have a matrix. In its place, `random` draws one and `example` gives the first example."""
    matrix = form.get("matrix")
    if matrix is None:
        raise MatrixError("The matrix is empty.")
    word = matrix.strip().lower()
    if word == "random":
        form = form.filled(matrix=str(puzzle_with_a_detour([3], Random()).costs))
    elif word == "example":
        form = form.filled(matrix=next(iter(EXAMPLES.values())))
    return puzzle_in_form(form)


def move_modal(trigger: FormTrigger, question: Question) -> discord.ui.Modal:
    """Build the box that asks for a move. It cannot wait for a search, so it may not say how many moves there are."""
    note = f"From 1 to {solution.listed_plan(question).length:,}" if is_quick(question.puzzle) else ""
    return forms.modal(form(trigger), boxes=[MOVE_BOX._replace(note=note)])


def submitted_move(interaction: Interaction, trigger: FormTrigger, question: Question) -> int:
    """Read the number that was typed in the box of `move_modal`."""
    typed = replace(forms.submitted(interaction, trigger), context=statement.fields(question))
    forms.remember_form(interaction, typed)
    move = read_count(typed.values["move"], example="1")
    length = solution.listed_plan(question).length
    if not 1 <= move <= length:
        raise RefusalError(f"There is no such move. Give a number from `1` to `{length:,}`.")
    return move
