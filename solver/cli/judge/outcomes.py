"""What the judge says about one program."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from solver.cli.review import review_file
from solver.cli.streams import printable
from solver.errors import HanoiError
from solver.model.amounts import counted
from solver.tutor.cases import Assignment, Exercise
from solver.tutor.diagnosis import Diagnosis
from solver.tutor.diagnosis.mistakes import MistakeKind
from solver.tutor.diagnosis.parts import part_to_look_at, worked_out
from solver.tutor.grading import Result, right_but_too_slow
from solver.tutor.judge.command import Program
from solver.tutor.judge.languages import BuildError
from solver.tutor.judge.other_assignments import reads_no_input
from solver.tutor.judge.report import Report, judge_program
from solver.tutor.review.result import Review, ReviewVerdict
from solver.tutor.review.syntax.recognition import language_called

_SHOWN_LINES = 8
_SHOWN_COLUMNS = 200


class JudgeVerdict(StrEnum):
    PASSED = "Passed"
    FAILED = "Failed"
    DOES_NOT_BUILD = "Does not build"
    NOT_JUDGED = "Not judged"


class Heading(NamedTuple):
    """The start of a part of a feedback page. The terminal leaves it out."""

    title: str


class Quotation(NamedTuple):
    """Lines that are shown as they are, such as a program's output."""

    label: str
    lines: list[str]


class Diff(NamedTuple):
    """The lines that a fix takes out and puts in."""

    lines: list[str]


Passage = str | Heading | Quotation | Diff | Diagnosis


@dataclass(frozen=True, slots=True)
class Outcome:
    """The verdict on a program, and the `passages` that explain it.

    `note` is the cause of a failure, on one line. `mistakes` are all that could explain it, and `causes` only what is
    sure enough to be counted in the summary of a class. `input` is that of the smallest case that failed.
    """

    verdict: JudgeVerdict
    passed: int | None
    tests: int
    passages: Sequence[Passage]
    note: str = ""
    mistakes: Sequence[MistakeKind] = ()
    causes: Sequence[str] = ()
    input: str | None = None
    seed: int | None = None

    def text(self) -> list[str]:
        """Give the passages as the terminal shows them."""
        lines = []
        for passage in self.passages:
            match passage:
                case Quotation():
                    lines.append("\n    ".join([f"{passage.label}:", *passage.lines]))
                case Diff():
                    lines.extend(map(printable, passage.lines))
                case Diagnosis():
                    lines.extend(map(printable, passage.lines()))
                case str():
                    lines.append(printable(passage))
        return lines

    def facts(self) -> dict[str, object]:
        """Give the keys of the JSON object."""
        optional = {name: value for name, value in (("seed", self.seed), ("input", self.input)) if value is not None}
        score = {"verdict": self.verdict, "passed": self.passed, "tests": self.tests}
        return {**score, **optional, "mistakes": list(self.mistakes), "text": self.text()}


def sources_named_in(words: Sequence[str]) -> list[str]:
    """Pick the words of a command that look like the names of source files."""
    return [word for word in words if "." in word and language_called(word)]


def not_judged(assignment: Assignment, reason: str) -> Outcome:
    return Outcome(JudgeVerdict.NOT_JUDGED, None, len(assignment.cases), [reason], reason)


def not_built(assignment: Assignment, error: BuildError) -> Outcome:
    passages: list[Passage] = [str(error)]
    if error.output:
        passages.append(_quoted("The compiler said", error.output))
    return Outcome(JudgeVerdict.DOES_NOT_BUILD, 0, len(assignment.cases), passages, str(error))


def outcome_of(program: Program, sources: Sequence[str], *, verbose: bool = False) -> Outcome:
    """Judge a program. If it fails, the reviewer looks for the faulty line in its `sources`."""
    report = judge_program(program, _print_progress if verbose else None)
    assignment = program.assignment
    tests = len(assignment.cases)
    if report.failure:
        outcome = _failed(program, report, report.failure, sources)
    else:
        summary = f"Passed {'all ' if tests > 1 else ''}{counted(tests, 'test')}."
        outcome = Outcome(JudgeVerdict.PASSED, tests, tests, [summary])
    if not assignment.random:
        return outcome
    passages = [*outcome.passages, f"The random tests are from --seed {assignment.seed}."]
    return replace(outcome, passages=passages, seed=assignment.seed)


def _print_progress(result: Result) -> None:
    print(f"{result.case.name}: {'failed' if result.fault else 'passed'}", file=sys.stderr, flush=True)


def _failed(program: Program, report: Report, failure: Result, sources: Sequence[str]) -> Outcome:
    tests = len(program.assignment.cases)
    passed = len([result for result in report.results if not result.fault])
    summary = f"Failed {len(report.results) - passed} of {counted(tests, 'test')}"
    not_run = tests - len(report.results)
    summary += f"; {not_run} more were not run." if not_run else "."
    outcome = Outcome(JudgeVerdict.FAILED, passed, tests, [summary], input=failure.case.input)

    if report.refusal:
        last_words = _quoted("Its last lines", failure.ran.errors or failure.ran.output, last=True)
        passages: list[Passage] = [summary, report.refusal, last_words]
        return replace(outcome, passages=passages, note=report.refusal, causes=["stopped by the sandbox"])
    if report.other_assignment and reads_no_input(program, report.results):
        return _without_input(outcome, report.other_assignment, _review(program.assignment, sources, run=True))
    if report.other_assignment:
        advice = report.other_assignment
        return replace(outcome, passages=[summary, advice], note=advice, causes=["another form of the assignment"])
    return _with_a_mistake(outcome, program.assignment, report, failure, sources)


class _Reviewed(NamedTuple):
    source: str
    review: Review

    def passages(self) -> Iterator[Passage]:
        yield Heading("The fix" if self.review.diff else "In the code")
        yield f"In {self.source}:"
        yield from map(str, self.review.findings)
        if self.review.diff:
            yield Diff(self.review.diff)


def _without_input(outcome: Outcome, advice: str, reviewed: _Reviewed | None) -> Outcome:
    """Tell a program that it reads no input, and what the reviewer makes of its code."""
    outcome = replace(outcome, passages=[*outcome.passages, advice], note=advice, causes=["reading no input"])
    if reviewed is None:
        return outcome
    review = reviewed.review
    verdict = f"The reviewer's verdict on its code: {review.heading}."
    details = reviewed.passages() if review.findings else review.notes
    passages = [*outcome.passages, verdict, *details]
    return replace(outcome, passages=passages, note=f"{advice} {verdict}", mistakes=review.mistakes)


def _with_a_mistake(
    outcome: Outcome, assignment: Assignment, report: Report, failure: Result, sources: Sequence[str]
) -> Outcome:
    """Add the smallest case that fails, the mistake that fits the outputs, and the reviewer's fix."""
    (summary,) = outcome.passages
    passages: list[Passage] = [f"{summary} The smallest that failed is {failure.case.name}."]
    passages += _failing_case(assignment, failure, is_explained=bool(report.diagnosis.counted))
    if any(report.diagnosis.lines()):
        passages += [Heading("The mistake"), report.diagnosis]
    mistakes = report.diagnosis.mistakes
    sure_mistakes = report.diagnosis.counted
    note = [failure.fault]

    is_cost = assignment.exercise is Exercise.cost
    is_only_slow = bool(right_but_too_slow(report.results))
    reviewed = None if is_only_slow else _review(assignment, sources, run=is_cost)
    # Without a fix, the review of a cost program would only repeat the failing case.
    if reviewed and reviewed.review.verdict is ReviewVerdict.WRONG and (reviewed.review.mended or not is_cost):
        passages += reviewed.passages()
        note += [str(finding) for finding in reviewed.review.findings if finding.line]
        mistakes = mistakes or reviewed.review.mistakes
        sure_mistakes = sure_mistakes or reviewed.review.mistakes
    if len(note) == 1 and sure_mistakes:
        note.append(f"That fits {' and '.join(mistake.words for mistake in sure_mistakes)}.")

    causes = [f"{mistake.words} ({mistake})" for mistake in sure_mistakes]
    if is_only_slow:
        causes.append("right, but too slow")
    return replace(outcome, passages=passages, note=" ".join(note), mistakes=mistakes, causes=causes)


def _failing_case(assignment: Assignment, failure: Result, *, is_explained: bool) -> Iterator[Passage]:
    puzzle = failure.case.puzzle
    yield Heading("The smallest case that fails")
    yield failure.fault
    yield _quoted("Input", failure.case.input)
    yield _quoted("Expected", assignment.output(puzzle))
    yield _quoted("Printed", failure.ran.output, last=bool(failure.ran.fault))
    if failure.ran.errors:
        yield _quoted("Its last error lines", failure.ran.errors, last=True)
    gave_a_total = failure.total is not None and not failure.ran.fault
    if assignment.exercise is Exercise.cost and puzzle.pegs == 3 and gave_a_total:
        yield from worked_out(puzzle)
        if not is_explained:
            yield part_to_look_at(puzzle)


def _review(assignment: Assignment, sources: Sequence[str], *, run: bool) -> _Reviewed | None:
    """Review the sources, and give the first that is wrong, or else the first that has a verdict."""
    if not assignment.puzzle(1).is_classic_tower:
        return None
    with_verdicts = []
    for source in sources:
        try:
            review = review_file(source, run=run, task=assignment.exercise)
        except HanoiError:
            continue
        if review.verdict is not ReviewVerdict.NOT_FOLLOWED:
            with_verdicts.append(_Reviewed(Path(source).name, review))
    wrong = [reviewed for reviewed in with_verdicts if reviewed.review.verdict is ReviewVerdict.WRONG]
    return next(iter(wrong or with_verdicts), None)


def _quoted(label: str, text: str, *, last: bool = False) -> Quotation:
    """Quote the first lines of a text, or its `last` ones."""
    lines = text.splitlines() or ["(nothing)"]
    if len(lines) > _SHOWN_LINES:
        more = f"({len(lines) - _SHOWN_LINES:,} more)"
        lines = [more, *lines[-_SHOWN_LINES:]] if last else [*lines[:_SHOWN_LINES], more]
    return Quotation(label, [printable(line[:_SHOWN_COLUMNS]) for line in lines])
