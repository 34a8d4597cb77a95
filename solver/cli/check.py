"""`hanoi check`."""

import argparse
import json

from solver.cli import review
from solver.cli.puzzles import puzzle_in
from solver.cli.streams import read_input
from solver.engine.plan import plan_for
from solver.engine.verdict import Grade, check
from solver.errors import CrashError, FormatError, LoneNumberError, MoveListError
from solver.model.amounts import grouped, plain
from solver.model.puzzle import Puzzle
from solver.tutor.diagnosis import Diagnosis, diagnose_moves, diagnose_totals
from solver.tutor.output.answers import read_route_to_check, read_total_to_check
from solver.tutor.output.moves import Reading
from solver.tutor.output.source import is_source_code
from solver.tutor.review import instead_of_marking
from solver.tutor.review import review as review_of

_STATUSES = {Grade.CORRECT: 0, Grade.OVER_PAR: 1, Grade.UNFINISHED: 3, Grade.ILLEGAL: 4}
_VERDICTS = {
    Grade.CORRECT: "Optimal",
    Grade.OVER_PAR: "Solved",
    Grade.UNFINISHED: "Unfinished",
    Grade.ILLEGAL: "Illegal move",
}
_TRY_FORMAT = "You can also say how your program writes a move."
_TRY_REVIEW = "`hanoi review FILE` can find the line."


def check_output(args: argparse.Namespace) -> int:
    """Mark a list of moves or a total. Source code that is sent instead is reviewed."""
    puzzle = puzzle_in(args)
    text = read_input() if args.answer in (None, "-") else args.answer
    if is_source_code(text):
        found = instead_of_marking(review_of(text), puzzle)
        return review.show(found, "-", as_json=args.json)
    if args.answer is not None:
        return _check_total(args, text, puzzle)
    return _check_moves(args, text, puzzle)


def _check_total(args: argparse.Namespace, text: str, puzzle: Puzzle) -> int:
    said = read_total_to_check(text, puzzle)
    right = plan_for(puzzle).cost
    diagnosis = diagnose_totals([(puzzle, said)])
    if said.value == right:
        _say(args, "Correct", [f"Correct: {grouped(right)}"], diagnosis, expected=plain(right))
        return 0
    _say(args, "Wrong", [f"Wrong: {grouped(said.value)} is not the answer"], diagnosis, expected=plain(right))
    return 1


def _check_moves(args: argparse.Namespace, text: str, puzzle: Puzzle) -> int:
    reading = _read_with_advice(text, puzzle, args.format)
    verdict = check(puzzle, reading.steps)
    lines = [verdict.headline, *verdict.details]
    if verdict.flawless_to is not None:
        lines.append(f"If that is the peg that you meant, add --goal {verdict.position}.")
    if reading.note:
        lines.append(reading.note)
    if reading.crash:
        lines.append(f"{reading.crash} {_TRY_REVIEW}")
    diagnosis = Diagnosis() if verdict.grade is Grade.CORRECT else diagnose_moves([(puzzle, reading)])
    _say(args, _VERDICTS[verdict.grade], lines, diagnosis, moves=verdict.moves)
    return _STATUSES[verdict.grade]


def _read_with_advice(text: str, puzzle: Puzzle, format: str | None) -> Reading:
    """Read the moves. A refusal also names the flag or the command that would help."""
    try:
        return read_route_to_check(text, puzzle, format)
    except CrashError as error:
        raise CrashError(f"{error} {_TRY_REVIEW}") from None
    except LoneNumberError as error:
        raise LoneNumberError(f"{error} To mark a total, give it with --answer.") from None
    except FormatError:
        raise
    except MoveListError as error:
        raise MoveListError(f"{error} {_TRY_FORMAT}", example=f"--format '{FormatError.example}'") from None


def _say(args: argparse.Namespace, verdict: str, lines: list[str], diagnosis: Diagnosis, **facts: object) -> None:
    lines = [*lines, *diagnosis.lines()]
    if args.json:
        result = {"verdict": verdict, "mistakes": diagnosis.mistakes, **facts, "text": lines}
        print(json.dumps(result, ensure_ascii=False))
    else:
        print(*lines, sep="\n")
