"""The inputs that `/hanoi debug` asks for, and the jobs that it gives to a worker."""

import io
import re
import zipfile
from functools import cache
from typing import NamedTuple

from solver.engine.plan import plan_for
from solver.errors import CrashError, NumberError
from solver.model.puzzle import Puzzle
from solver.notation.puzzles import read_puzzle
from solver.tutor.cases import LARGE, PART_BY_PART, PROBE, Assignment, Exercise
from solver.tutor.diagnosis import Diagnosis, diagnose_totals
from solver.tutor.output.crashes import crash_in
from solver.tutor.output.totals import Total, read_total


class Stage(NamedTuple):
    """One request for output. `next` is the stage that follows a right answer; without one, the program has passed."""

    puzzles: list[Puzzle]
    text: str
    next: int | None = None


# Buttons hold a stage's number, so a number never changes its meaning.
FIRST = 0
ODD_SIZE = 1  # of the moves
AFTER_THE_WRONG_PEG = 2  # of the moves
FORMER_SMALL_TOTALS = 2  # of the cost; only the buttons of older messages lead here
MORE_TOTALS = 3  # of the cost
SMALL_TOTALS = 4  # of the cost

# The last was found by a search: with it, no memo whose key is too short gives the totals of another known mistake.
SMALL_INPUTS = [*PART_BY_PART[:4], read_puzzle(3, "0 3 80; 6 0 33; 1 21 0")]
_EACH_TESTS_A_PART = "Each of these small inputs tests one part of your program."

STAGES = {
    Exercise.moves: {
        FIRST: Stage([read_puzzle(4)], "Run your program with **4 discs**, from A (or 1) to C (or 3).", ODD_SIZE),
        ODD_SIZE: Stage([read_puzzle(3)], "That is right for an even size. Now an odd one: **3 discs**."),
        AFTER_THE_WRONG_PEG: Stage(
            [read_puzzle(3)], "Run it with **3 discs** too, which shows whether every tower goes there."
        ),
    },
    Exercise.cost: {
        FIRST: Stage(
            [PROBE], "Run your program on these costs and **4 discs**, from the first peg to the third.", MORE_TOTALS
        ),
        SMALL_TOTALS: Stage(SMALL_INPUTS, _EACH_TESTS_A_PART),
        FORMER_SMALL_TOTALS: Stage(PART_BY_PART[:5], _EACH_TESTS_A_PART),
        MORE_TOTALS: Stage(
            [PART_BY_PART[1], PART_BY_PART[4], LARGE],
            "That total is right. Three more runs test odd sizes and large numbers. "
            "If the last never ends, your program needs a memo or a table.",
        ),
    },
    Exercise.count: {
        FIRST: Stage([read_puzzle(discs) for discs in (1, 4, 5, 20)], "Run your program on each of these."),
    },
}


class MarkedTotals(NamedTuple):
    """The first puzzle with a wrong total, with that total, and what all the totals show."""

    wrong: tuple[Puzzle, Total] | None
    diagnosis: Diagnosis


def mark_totals(text: str, puzzles: list[Puzzle]) -> MarkedTotals:
    """Mark the totals for these puzzles. The first few are enough, if one of them is wrong already."""
    try:
        return _marked(_outputs(text, len(puzzles)), puzzles)
    except NumberError:
        outputs = _first_outputs(text)
        if not 0 < len(outputs) < len(puzzles):
            raise
        marked = _marked(outputs, puzzles[: len(outputs)])
        right_totals = {plan_for(puzzle).cost for puzzle in puzzles}
        if marked.wrong is None or marked.wrong[1].value in right_totals:  # then one may only have been left out
            raise
        return marked


def _marked(outputs: list[str], puzzles: list[Puzzle]) -> MarkedTotals:
    runs = [(puzzle, read_total(output, puzzle)) for puzzle, output in zip(puzzles, outputs, strict=True)]
    wrong = ((puzzle, total) for puzzle, total in runs if total.value != plan_for(puzzle).cost)
    return MarkedTotals(next(wrong, None), diagnose_totals(runs))


def _first_outputs(text: str) -> list[str]:
    """Divide a text into outputs that each hold one number, in the same words. Give none if it is anything else.

    >>> _first_outputs("9, 7"), _first_outputs("Cost: 9\\nCost: 7"), _first_outputs("Discs: 1\\nCost: 9")
    (['9', '7'], ['Cost: 9', 'Cost: 7'], [])
    """
    text = text.strip("` \n")
    has_words = any(map(str.isalpha, text))
    parts = [part.strip() for part in re.split(r"\n" if has_words else r"[,;]?\s+|;", text) if part.strip()]
    wordings = {re.sub(r"-?[0-9]+", "#", part) for part in parts}
    return parts if len(wordings) == 1 and wordings.pop().count("#") == 1 else []


@cache
def zipped_tests(exercise: Exercise) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in Assignment(exercise).files():
            archive.writestr(name, text)
    return packed.getvalue()


def _outputs(text: str, count: int) -> list[str]:
    """Divide what several runs printed: at empty lines, at equal numbers of lines, or within one line.

    >>> _outputs("9, 8, 52", 3), _outputs("n? 1\\ncost 9\\nn? 2\\ncost 52", 2)
    (['9', '8', '52'], ['n? 1\\ncost 9', 'n? 2\\ncost 52'])
    """
    if crash := crash_in(text):
        raise CrashError(crash)
    at_empty_lines = re.split(r"\n\s*\n", text.strip())
    within_a_line = re.split(r"[,;]?\s+|;", text.strip("` \n"))
    for parts in ([text], at_empty_lines, _in_equal_parts(text, count), within_a_line):
        if len(parts) == count and all(re.search("[0-9]", part) for part in parts):
            return parts
    example = "\n".join(str(10 * number) for number in range(1, count + 1))
    raise NumberError(f"I need {count} totals, one on each line, in the order of the inputs.", example=example)


def _in_equal_parts(text: str, count: int) -> list[str]:
    """Divide the lines that hold a number into parts of the same length."""
    lines = [line for line in text.splitlines() if re.search("[0-9]", line)]
    length = len(lines) // count
    if not length:
        return []
    return ["\n".join(lines[first : first + length]) for first in range(0, len(lines), length)]
