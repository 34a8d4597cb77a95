"""`hanoi judge`, for one program or a whole class.

outcomes      what is said about one program
submissions   judges each file of --each, in a workspace of its own
feedback      the page that a student gets back
"""

import argparse
import json
import shutil
import signal
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from solver.cli.assignments import assignment_in
from solver.cli.files import files_matching
from solver.cli.judge.feedback import FeedbackFolder
from solver.cli.judge.outcomes import JudgeVerdict, Outcome, outcome_of, sources_named_in
from solver.cli.judge.submissions import Submissions
from solver.cli.streams import BAD_INPUT, complain, printable, write_row
from solver.errors import HanoiError
from solver.model.amounts import counted
from solver.tutor.judge import sandbox
from solver.tutor.judge.command import Program, moved_into
from solver.tutor.judge.workspace import absolute, new_workspace

_EXAMPLE = "hanoi judge cost --each 'subs/*'"
_EXAMPLE_WITH_A_COMMAND = "hanoi judge moves --each 'subs/*.py' -- python3 '{file}'"
_COMMONEST_SHOWN = 5


def run_judge(args: argparse.Namespace) -> int:
    program = Program(assignment_in(args), args.program, args.timeout)
    _check_options(args, program)
    with _ending_on_signals():
        return _judge_class(args, program) if args.each else _judge_one(args, program)


def _check_options(args: argparse.Namespace, program: Program) -> None:
    if not args.program and not args.each:
        raise HanoiError("Name the files with --each, or a program after --.", example=_EXAMPLE)
    if args.timeout is not None and not 0 < args.timeout <= 3600:
        raise HanoiError("--timeout takes more than 0 and up to 3,600 seconds.", example="--timeout 5")
    if args.program and bool(args.each) != program.uses("{file}"):
        message = "With --each a command needs {file}, and {file} needs --each."
        raise HanoiError(message, example=_EXAMPLE_WITH_A_COMMAND)
    if args.feedback and not args.each:
        raise HanoiError("--feedback needs --each.", example=f"{_EXAMPLE} --feedback feedback")
    if args.program and "{file}" not in args.program[0] and not shutil.which(args.program[0]):
        raise HanoiError(f"{args.program[0]} cannot be run: there is no such program, or it is not executable.")


@contextmanager
def _ending_on_signals() -> Iterator[None]:
    """Turn a signal to stop into an exit that cleans up, or the programs would run on."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    handlers = {number: signal.signal(number, lambda number, _frame: sys.exit(128 + number)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _judge_one(args: argparse.Namespace, program: Program) -> int:
    is_sandboxed = not args.no_sandbox
    if is_sandboxed and (reason := sandbox.why_unavailable()):
        complain(f"The program runs with no sandbox, as there is none here: {reason}.")
        is_sandboxed = False
    sources = sources_named_in(program.words(1))
    if is_sandboxed:
        with new_workspace(is_sandboxed=True) as workspace:
            outcome = outcome_of(moved_into(workspace, program), sources, verbose=args.verbose)
    else:
        outcome = outcome_of(program, sources, verbose=args.verbose)
    _print_heading(args)
    _print(args, "", outcome)
    return 0 if outcome.verdict is JudgeVerdict.PASSED else 1


def _judge_class(args: argparse.Namespace, program: Program) -> int:
    from tqdm import tqdm  # here, so that one program is judged sooner

    if not args.no_sandbox and (reason := sandbox.why_unavailable()):
        raise HanoiError(
            f"There is no sandbox here: {reason}. To let the submissions use your files and network, pass --no-sandbox."
        )
    files = files_matching(args.each)
    if args.feedback:  # the pages of an earlier run are no submissions
        files = [file for file in files if not FeedbackFolder.holds(args.feedback, file)]
    if not files:
        raise HanoiError(f"No file matches {args.each}. Put the pattern in quotes.", example=_EXAMPLE)
    feedback = FeedbackFolder(Path(args.feedback), files) if args.feedback else None
    also_withheld = [absolute(args.feedback)] if args.feedback else []
    submissions = Submissions(program, files, also_withheld, is_sandboxed=not args.no_sandbox)
    for language, reason in submissions.unusable_languages.items():
        complain(printable(f"{language.name} is not judged. {reason}"))

    _print_heading(args)
    outcomes = []
    progress = tqdm(total=len(files), unit="file", leave=False, disable=None)
    with progress, closing(submissions.judged()) as judged:
        for file, outcome in zip(files, judged, strict=True):
            outcomes.append(outcome)
            if feedback:
                feedback.write(file, outcome)
            progress.update()
            with tqdm.external_write_mode():
                _print(args, file, outcome)
                sys.stdout.flush()
    print(*_summary(outcomes), sep="\n", file=sys.stderr if args.csv or args.json else sys.stdout)

    verdicts = {outcome.verdict for file, outcome in zip(files, outcomes, strict=True) if file in submissions.programs}
    if JudgeVerdict.NOT_JUDGED in verdicts or not verdicts:
        return BAD_INPUT
    return 0 if verdicts == {JudgeVerdict.PASSED} else 1


def _print_heading(args: argparse.Namespace) -> None:
    if args.csv:
        write_row("file", "verdict", "passed", "tests", "mistakes", "note")


def _print(args: argparse.Namespace, file: str, outcome: Outcome) -> None:
    if args.csv:
        name = file or " ".join(args.program)
        passed = "" if outcome.passed is None else outcome.passed
        write_row(name, outcome.verdict, passed, outcome.tests, " ".join(outcome.mistakes), printable(outcome.note))
    elif args.json:
        named = {"file": file} if file else {}
        print(json.dumps(named | outcome.facts(), ensure_ascii=False))
    elif file:
        print(printable(f"{file}: {outcome.verdict}. {outcome.note}".strip()))
    else:
        print(*outcome.text(), sep="\n")


def _summary(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """Say how many of the class passed, and which mistakes were made most."""
    verdicts = Counter(outcome.verdict for outcome in outcomes)
    not_judged = verdicts.pop(JudgeVerdict.NOT_JUDGED, 0)
    sentences = [f"{verdicts[JudgeVerdict.PASSED]} of {counted(verdicts.total(), 'file')} passed."]
    if not_built := verdicts[JudgeVerdict.DOES_NOT_BUILD]:
        sentences.append(f"{not_built} did not build.")
    if not_judged:
        sentences.append(f"{not_judged} more {'was' if not_judged == 1 else 'were'} not judged.")
    yield " ".join(sentences)
    causes = Counter(cause for outcome in outcomes for cause in outcome.causes)
    if causes:
        yield "The commonest mistakes:"
    for cause, count in causes.most_common(_COMMONEST_SHOWN):
        yield f"{count:5}  {cause}"
