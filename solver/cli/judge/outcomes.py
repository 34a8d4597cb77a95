"""`hanoi judge`, for one program or a folder of them."""

import argparse
import json
import shutil
import signal
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from solver.cli.assignments import assignment_in
from solver.cli.files import files_matching
from solver.cli.review import review_file
from solver.cli.streams import printable, write_row
from solver.errors import HanoiError
from solver.model.amounts import counted
from solver.process_limits import usable_cores
from solver.tutor.cases import Exercise
from solver.tutor.diagnosis.mistakes import MistakeKind
from solver.tutor.diagnosis.parts import part_to_look_at, worked_out
from solver.tutor.grading import Result
from solver.tutor.judge import running
from solver.tutor.judge.command import Program, in_its_own_folder
from solver.tutor.judge.report import Report, judge_program
from solver.tutor.review.result import ReviewVerdict
from solver.tutor.review.syntax.recognition import language_called

_SHOWN_LINES = 8
_EXAMPLE = "hanoi judge moves --each 'subs/*.py' -- python3 '{file}'"


class Judged(NamedTuple):
    """What is printed about one program.

    `facts` are the keys of the JSON object. `note` is the cause of a failure, on one line.
    """

    facts: dict[str, object]
    text: list[str]
    mistakes: list[MistakeKind]
    note: str = ""


def run_judge(args: argparse.Namespace) -> int:
    if not args.program or not (args.timeout is None or 0 < args.timeout <= 3600):
        example = "hanoi judge cost -- ./a.out"
        raise HanoiError("Name the program after --, and give it from 0 to 3,600 seconds.", example=example)
    program = Program(assignment_in(args), args.program, args.timeout)
    if bool(args.each) != program.uses("{file}"):
        raise HanoiError("--each needs {file} in the command, and {file} needs --each.", example=_EXAMPLE)
    for name in ("SIGTERM", "SIGHUP"):  # the programs are in sessions of their own, and would run on
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _frame: sys.exit(128 + number))
    outcomes = _each(program, args.each) if args.each else [("", _outcome(program, verbose=args.verbose))]
    verdicts: Counter[object] = Counter()
    for file, outcome in outcomes:
        if args.csv and not verdicts:
            write_row("file", "verdict", "passed", "tests", "mistakes", "note")
        verdicts[outcome.facts["verdict"]] += 1
        _print(args, file, outcome)
    if args.each and not (args.csv or args.json):
        print(f"{verdicts['Passed']} of {counted(verdicts.total(), 'file')} passed.")
    return 1 if "Failed" in verdicts else 0


def _print(args: argparse.Namespace, file: str, outcome: Judged) -> None:
    facts = outcome.facts
    if args.csv:
        name = file or " ".join(args.program)
        write_row(name, facts["verdict"], facts["passed"], facts["tests"], " ".join(outcome.mistakes), outcome.note)
    elif args.json:
        named = {"file": file} if file else {}
        print(json.dumps({**named, **facts, "mistakes": outcome.mistakes, "text": outcome.text}, ensure_ascii=False))
    elif file:
        print(printable(f"{file}: {facts['verdict']}. {outcome.note}".strip()))
    else:
        print(*outcome.text, sep="\n")


def _each(program: Program, pattern: str) -> list[tuple[str, Judged]]:
    """Judge every file that matches, several at a time, each in a folder of its own."""
    from tqdm import tqdm  # here, so that the other commands start quickly

    files = files_matching(pattern)
    if not files:
        raise HanoiError(f"No file matches {pattern}. Put the pattern in quotes.", example=_EXAMPLE)
    if "{file}" not in program.command[0] and not shutil.which(program.command[0]):
        raise HanoiError(f"{program.command[0]} cannot be run: there is no such program.")

    submissions = {Path(file).absolute().parent.resolve() / Path(file).name for file in files}

    def judge_file(file: str) -> Judged:
        try:
            with in_its_own_folder(program, file, submissions) as own:
                return _outcome(own)
        except HanoiError as error:
            facts = {"verdict": "Failed", "passed": 0, "tests": len(program.assignment.cases)}
            return Judged(facts, [str(error)], [], str(error))

    pool = ThreadPoolExecutor(max(2, usable_cores()))
    try:
        outcomes = tqdm(pool.map(judge_file, files), total=len(files), unit="file", leave=False, disable=None)
        return list(zip(files, outcomes, strict=True))
    except BaseException:
        running.stop_all.set()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _outcome(program: Program, *, verbose: bool = False) -> Judged:
    def progress(result: Result) -> None:
        print(f"{result.case.name}: {'failed' if result.fault else 'passed'}", file=sys.stderr, flush=True)

    report = judge_program(program, progress if verbose else None)
    assignment = program.assignment
    passed = len([result for result in report.results if not result.fault])
    tests = len(assignment.cases)
    facts: dict[str, object] = {"verdict": "Failed" if report.failure else "Passed", "passed": passed, "tests": tests}
    seed = []
    if assignment.random:
        facts["seed"] = assignment.seed
        seed.append(f"The random tests are from --seed {assignment.seed}.")
    failure = report.failure
    if failure is None:
        return Judged(facts, [f"Passed {'all ' if tests > 1 else ''}{counted(tests, 'test')}.", *seed], [])
    facts["input"] = failure.case.input
    summary = f"Failed {tests - passed} of {counted(tests, 'test')}."
    if not_run := tests - len(report.results):
        summary = f"Failed {len(report.results) - passed} of {counted(tests, 'test')}; {not_run} more were not run."
    if report.other_assignment:
        return Judged(facts, [summary, report.other_assignment], [], report.other_assignment)
    review_lines, mistakes_in_the_code = _review(program)
    text = [f"{summary} The smallest that failed is {failure.case.name}.", *_details(program, report, failure)]
    note = " ".join([failure.fault, *(line for line in review_lines if line.startswith("Line "))])
    return Judged(facts, [*text, *review_lines, *seed], report.diagnosis.mistakes or mistakes_in_the_code, note)


def _details(program: Program, report: Report, failure: Result) -> Iterator[str]:
    yield failure.fault
    yield _quoted("Input", failure.case.input)
    yield _quoted("Expected", program.assignment.output(failure.case.puzzle))
    yield _quoted("Printed", failure.ran.output, last=bool(failure.ran.fault))
    if failure.ran.errors:
        yield _quoted("Its last error lines", failure.ran.errors, last=True)
    if program.assignment.exercise is Exercise.cost and failure.case.puzzle.pegs == 3 and not failure.ran.fault:
        yield from (*worked_out(failure.case.puzzle), part_to_look_at(failure.case.puzzle))
    yield from report.diagnosis.lines()


def _review(program: Program) -> tuple[list[str], list[MistakeKind]]:
    """Give the reviewer's lines and mistakes, if the command names a source file in which it finds a fault."""
    if program.assignment.exercise is Exercise.cost or not program.assignment.puzzle(1).is_classic_tower:
        return [], []
    for word in program.words(1):
        if "." not in word or not language_called(word):
            continue
        try:
            found = review_file(word, run=False)
        except HanoiError:
            continue
        if found.verdict is ReviewVerdict.WRONG:
            return list(map(printable, [f"In {word}:", *map(str, found.findings), *found.diff])), found.mistakes
    return [], []


def _quoted(heading: str, text: str, *, last: bool = False) -> str:
    """Show the first lines of a text under a heading, or its `last` ones."""
    lines = text.splitlines() or ["(nothing)"]
    if len(lines) > _SHOWN_LINES:
        more = f"({len(lines) - _SHOWN_LINES:,} more)"
        lines = [more, *lines[-_SHOWN_LINES:]] if last else [*lines[:_SHOWN_LINES], more]
    return "\n    ".join([f"{heading}:", *(printable(line[:200]) for line in lines)])
