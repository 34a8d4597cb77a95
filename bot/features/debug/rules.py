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
SMALL_TOTALS = 2  # of the cost
MORE_TOTALS = 3  # of the cost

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
        SMALL_TOTALS: Stage(PART_BY_PART[:5], "Each of these small inputs tests one part of your program."),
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
    outputs = _outputs(text, len(puzzles))
    runs = [(puzzle, read_total(output, puzzle)) for puzzle, output in zip(puzzles, outputs, strict=True)]
    wrong = ((puzzle, total) for puzzle, total in runs if total.value != plan_for(puzzle).cost)
    return MarkedTotals(next(wrong, None), diagnose_totals(runs))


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
