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
from solver.tutor.diagnosis import Diagnosis, diagnose_moves, diagnose_totals
from solver.tutor.output.answers import read_route_to_check, read_total_to_check
from solver.tutor.output.source import is_source_code
from solver.tutor.review import review_instead_of_marking

STATUSES = {Grade.CORRECT: 0, Grade.OVER_PAR: 1, Grade.UNFINISHED: 3, Grade.ILLEGAL: 4}
_VERDICTS = {
    Grade.CORRECT: "Optimal",
    Grade.OVER_PAR: "Solved",
    Grade.UNFINISHED: "Unfinished",
    Grade.ILLEGAL: "Illegal move",
}
_TRY_FORMAT = "You can also say how your program writes a move."
_TRY_REVIEW = "`hanoi review FILE` can find the line."


def check_output(args: argparse.Namespace) -> int:
    puzzle = puzzle_in(args)
    text = read_input() if args.answer in (None, "-") else args.answer
    if is_source_code(text):
        return review.show(review.within_limits(review_instead_of_marking, text, puzzle), "-", as_json=args.json)
    if args.answer is not None:
        said, right = read_total_to_check(text, puzzle), plan_for(puzzle).cost
        correct = said.value == right
        line = f"Correct: {grouped(right)}" if correct else f"Wrong: {grouped(said.value)} is not the answer"
        _say(args, "Correct" if correct else "Wrong", [line], diagnose_totals([(puzzle, said)]), expected=plain(right))
        return int(not correct)
    try:
        reading = read_route_to_check(text, puzzle, args.format)
    except CrashError as error:
        raise CrashError(f"{error} {_TRY_REVIEW}") from None
    except LoneNumberError as error:
        raise LoneNumberError(f"{error} To mark a total, give it with --answer.") from None
    except FormatError:
        raise
    except MoveListError as error:
        raise MoveListError(f"{error} {_TRY_FORMAT}", example=f"--format '{FormatError.example}'") from None
    verdict = check(puzzle, reading.steps)
    lines = [verdict.headline, *verdict.details, reading.note, reading.crash and f"{reading.crash} {_TRY_REVIEW}"]
    if verdict.flawless_to is not None:
        lines.insert(2, f"If that is the peg that you meant, add --goal {verdict.position}.")
    diagnosis = Diagnosis() if verdict.grade is Grade.CORRECT else diagnose_moves([(puzzle, reading)])
    _say(args, _VERDICTS[verdict.grade], lines, diagnosis, moves=verdict.moves)
    return STATUSES[verdict.grade]


def _say(args: argparse.Namespace, verdict: str, lines: list[str], diagnosis: Diagnosis, **facts: object) -> None:
    lines = [line for line in (*lines, *diagnosis.lines()) if line]
    if args.json:
        result = {"verdict": verdict, "mistakes": diagnosis.mistakes, **facts, "text": lines}
        print(json.dumps(result, ensure_ascii=False))
    else:
        print(*lines, sep="\n")
