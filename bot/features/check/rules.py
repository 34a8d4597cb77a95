"""The inputs that `/hanoi debug` asks for, and the jobs that checking gives to a worker."""

import io
import re
import zipfile
from functools import cache
from typing import NamedTuple

from solver.check import Verdict, check
from solver.diagnosis import Diagnosis, diagnose_moves, diagnose_totals
from solver.errors import CrashError, NumberError
from solver.notation.answers import read_route_to_check, read_total_to_check
from solver.notation.crashes import crash_in
from solver.notation.moves import Reading, read_list
from solver.notation.puzzles import read_puzzle
from solver.notation.totals import Total, read_total
from solver.packs import LARGE, PART_BY_PART, PROBE, Exercise
from solver.plan import plan_for
from solver.puzzle import Puzzle


class MarkedMoves(NamedTuple):
    text: str
    reading: Reading
    verdict: Verdict
    diagnosis: Diagnosis


class MarkedTotal(NamedTuple):
    puzzle: Puzzle
    total: Total
    correct: bool
    diagnosis: Diagnosis


def mark_moves(text: str, puzzle: Puzzle, format: str | None = None, may_be_typed: bool = False) -> MarkedMoves:
    read = read_route_to_check if may_be_typed else read_list
    reading = read(text, puzzle, format)
    return MarkedMoves(text, reading, check(puzzle, reading.steps), diagnose_moves([(puzzle, reading)]))


def mark_total(text: str, puzzle: Puzzle, may_be_typed: bool = False) -> MarkedTotal:
    read = read_total_to_check if may_be_typed else read_total
    total = read(text, puzzle)
    return MarkedTotal(puzzle, total, total.value == plan_for(puzzle).cost, diagnose_totals([(puzzle, total)]))


@cache
def zipped_tests(exercise: Exercise) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in exercise.files():
            archive.writestr(name, text)
    return packed.getvalue()


class Stage(NamedTuple):
    """`next` is the stage that follows a right answer. Without one, the program has passed."""

    puzzles: list[Puzzle]
    text: str
    next: int | None = None


# Buttons hold a stage's number, so a stage never changes its place.
SMALL_TOTALS, AFTER_THE_WRONG_PEG = 2, 2
STAGES = {
    Exercise.moves: [
        Stage([read_puzzle(4)], "Run your program with **4 discs**, from A (or 1) to C (or 3).", 1),
        Stage([read_puzzle(3)], "That is right for an even size. Now an odd one: **3 discs**."),
        Stage([read_puzzle(3)], "Run it with **3 discs** too, which shows whether every tower goes there."),
    ],
    Exercise.cost: [
        Stage([PROBE], "Run your program on these costs and **4 discs**, from the first peg to the third.", 3),
        Stage([LARGE], "Run your program on these costs and **40 discs**.", 3),
        Stage(PART_BY_PART[:5], "Each of these small inputs tests one part of your program."),
        Stage(
            [PART_BY_PART[1], PART_BY_PART[4], LARGE],
            "That total is right. Three more runs test odd sizes and large numbers. "
            "If the last never ends, your program needs a memo or a table.",
        ),
    ],
    Exercise.count: [Stage([read_puzzle(discs) for discs in (1, 4, 5, 20)], "Run your program on each of these.")],
}


class MarkedTotals(NamedTuple):
    """`wrong` is the first puzzle with a wrong total, and that total."""

    wrong: tuple[Puzzle, Total] | None
    diagnosis: Diagnosis


def mark_totals(text: str, puzzles: list[Puzzle]) -> MarkedTotals:
    outputs = _outputs(text, len(puzzles))
    runs = [(puzzle, read_total(output, puzzle)) for puzzle, output in zip(puzzles, outputs, strict=True)]
    wrong = (run for run in runs if run[1].value != plan_for(run[0]).cost)
    return MarkedTotals(next(wrong, None), diagnose_totals(runs))


def _outputs(text: str, count: int) -> list[str]:
    """Divide what several runs printed: at empty lines, at equal numbers of lines, or within one line.

    >>> _outputs("9, 8, 52", 3), _outputs("n? 1\\ncost 9\\nn? 2\\ncost 52", 2)
    (['9', '8', '52'], ['n? 1\\ncost 9', 'n? 2\\ncost 52'])
    """
    if crash := crash_in(text):
        raise CrashError(crash)
    lines = [line for line in text.splitlines() if re.search("[0-9]", line)]
    each = len(lines) // count
    evenly = ["\n".join(lines[at : at + each]) for at in range(0, len(lines), each)] if each else []
    for parts in ([text], re.split(r"\n\s*\n", text.strip()), evenly, re.split(r"[,;]?\s+|;", text.strip("` \n"))):
        if len(parts) == count and all(re.search("[0-9]", part) for part in parts):
            return parts
    example = "\n".join(str(10 * number) for number in range(1, count + 1))
    raise NumberError(f"I need {count} totals, one on each line, in the order of the inputs.", example=example)
