"""`hanoi judge`, for one program or a folder of them, and `hanoi tests`, which writes the same cases as files."""

import argparse
import glob
import json
import os
import random
import re
import shutil
import signal
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from solver.cli.review import review_file
from solver.cli.streams import printable, read_discs, write_row
from solver.errors import HanoiError
from solver.model.amounts import counted
from solver.process_limits import usable_cores
from solver.tutor.cases import Assignment, Exercise
from solver.tutor.diagnosis.mistakes import MistakeKind
from solver.tutor.diagnosis.parts import part_to_look_at, worked_out
from solver.tutor.judge import running
from solver.tutor.judge.command import in_its_own_folder
from solver.tutor.judge.report import Program, Report, Result, judge_program
from solver.tutor.review.result import ReviewVerdict
from solver.tutor.review.syntax.recognition import language_called

_SHOWN_LINES = 8
_EXAMPLE = "hanoi judge moves --each 'subs/*.py' -- python3 '{file}'"
_MOST_RANDOM = 10_000
_OURS = re.compile(r"(?:random-)?[0-9]+-discs-[0-9]+\.(?:in|out)")


class Judged(NamedTuple):
    """`facts` are the keys of the JSON object. `note` is the cause of a failure, on one line."""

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
    return int("Failed" in verdicts)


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
    from tqdm import tqdm  # here, so that the other commands start quickly

    files = sorted(glob.glob(os.path.expanduser(pattern), recursive=True))  # noqa: PTH111, PTH207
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

    report, assignment = judge_program(program, progress if verbose else None), program.assignment
    passed, tests = sum(not result.fault for result in report.results), len(assignment.cases)
    facts: dict[str, object] = {"verdict": "Failed" if report.failure else "Passed", "passed": passed, "tests": tests}
    seed = []
    if assignment.random:
        facts["seed"], seed = assignment.seed, [f"The random tests are from --seed {assignment.seed}."]
    if (failure := report.failure) is None:
        return Judged(facts, [f"Passed {'all ' if tests > 1 else ''}{counted(tests, 'test')}.", *seed], [])
    facts["input"], summary = failure.case.input, f"Failed {tests - passed} of {counted(tests, 'test')}."
    if not_run := tests - len(report.results):
        summary = f"Failed {len(report.results) - passed} of {counted(tests, 'test')}; {not_run} more were not run."
    if report.notice:
        return Judged(facts, [summary, report.notice], [], report.notice)
    mend, reviewed = _review(program)
    text = [f"{summary} The smallest that failed is {failure.case.name}.", *_details(program, report, failure)]
    note = " ".join([failure.fault, *(line for line in mend if line.startswith("Line "))])
    return Judged(facts, [*text, *mend, *seed], report.diagnosis.mistakes or reviewed, note)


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
        try:
            found = review_file(word, run=False) if "." in word and language_called(word) else None
        except HanoiError:
            continue
        if found and found.verdict is ReviewVerdict.WRONG:
            return list(map(printable, [f"In {word}:", *map(str, found.findings), *found.diff])), found.mistakes
    return [], []


def _quoted(heading: str, text: str, *, last: bool = False) -> str:
    lines = text.splitlines() or ["(nothing)"]
    shown = lines[-_SHOWN_LINES:] if last else lines[:_SHOWN_LINES]
    more = [f"({len(lines) - len(shown):,} more)"] if len(lines) > len(shown) else []
    safe = (printable(line[:200]) for line in ([*more, *shown] if last else [*shown, *more]))
    return "\n    ".join([f"{heading}:", *safe])


def assignment_in(args: argparse.Namespace) -> Assignment:
    if not 0 <= args.random <= _MOST_RANDOM:
        raise HanoiError(f"--random adds from 0 to {_MOST_RANDOM:,} cases.", example="--random 50 --seed 1")
    discs = None if args.discs is None else read_discs(args.discs)
    seed = random.randrange(10**6) if args.seed is None else args.seed
    marking = getattr(args, "format", None), getattr(args, "any_status", False)  # only the judge has these
    puzzle = args.goal, args.rules, args.pegs, discs
    return Assignment(Exercise(args.task), *puzzle, args.count, args.random, seed, *marking)


def write_tests(args: argparse.Namespace) -> int:
    assignment, folder = assignment_in(args), Path(args.folder)
    files = dict(assignment.files())
    try:
        _refuse_to_mix(folder, files)
        (folder / "test").mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            if name.startswith("test/") or not (folder / name).exists():  # a README of their own stays
                (folder / name).write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise HanoiError(f"{error.filename} cannot be written: {error.strerror}.") from None
    seed = f" The random ones are from --seed {assignment.seed}." if assignment.random else ""
    print(f"Wrote {counted(len(files) // 2, 'test')} in {folder / 'test'}.{seed}")
    return 0


def _refuse_to_mix(folder: Path, files: dict[str, str]) -> None:
    for path in sorted((folder / "test").glob("*")):
        if _OURS.fullmatch(path.name) and files.get(f"test/{path.name}", "").encode() != path.read_bytes():
            raise HanoiError(
                f"{folder / 'test'} already holds the tests of another exercise, such as {path.name}. "
                "No program could pass both sets, so choose another folder, or empty that one."
            )
