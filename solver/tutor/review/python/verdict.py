"""What running a program shows. A failure is the program's only if it cannot come from a wrong guess of ours."""

import re
import time
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from solver.engine.plan import plan_for
from solver.engine.verdict import Grade
from solver.model.amounts import counted
from solver.model.position import arrow
from solver.tutor.cases import Exercise
from solver.tutor.diagnosis.parts import part_to_look_at, worked_out
from solver.tutor.grading import Result, diagnosed, right_for_one_parity, smallest_failure
from solver.tutor.output.crashes import usual_cause
from solver.tutor.review.python import sandbox
from solver.tutor.review.python.changes import Change, changes
from solver.tutor.review.python.setups import Source, reads_input
from solver.tutor.review.python.trials import FROM_ITS_INPUT, SMALL, USUAL_ENDS, Runner, Trial, Tried, best_trial
from solver.tutor.review.result import Finding, Review, ReviewVerdict

_FIXING_SECONDS = 2.4  # from the start of the review
_SHOWN_LINES = 8
_ABOUT_HANOI = re.compile(r"(?i)hano[iï]|tower|torre|turm|dis[ck]|\bpeg|\brod|moves|detour|汉诺|3 ?- ?\w+ ?- ?\w+")
_PEG_NAME = re.compile("[\"']([ABC])[\"']")
_PRINTS = {"moves": "the shortest solution", "count": "the fewest moves", "cost": "the minimum cost"}


class Fix(NamedTuple):
    """`trial` is that of the fixed program. With no `change`, the fix is the follower's."""

    trial: Trial
    change: Change | None


def reviewed_by_running(text: str, followed: Review) -> Review:
    """`followed` is what reading the program gave. It stands, with the reason, wherever running shows nothing."""
    try:
        source = Source(text)
        with sandbox.opened() as run:
            found = _review(cache(run), source, followed, time.monotonic() + _FIXING_SECONDS)
    except sandbox.CannotRunError as error:
        found = f"I could not run it: {error}."
    return found if isinstance(found, Review) else replace(followed, notes=(*followed.notes, found))


def _review(run: Runner, source: Source, followed: Review, deadline: float) -> Review | str:
    as_it_is = None if reads_input(source) else run(source.spliced(source.imports), "", 0.05)
    trial = best_trial(run, source)
    own_crash = as_it_is if as_it_is and as_it_is.ran.errors else None
    if trial and trial.passes and not own_crash:
        return Review(ReviewVerdict.RIGHT, source.text, (), (_what_was_run(trial),), None, followed.trace, ran=True)
    if trial and trial.failures:
        fixed_by_follower = _if_it_passes(trial, followed.mended) if followed.mended else None
        fix = Fix(fixed_by_follower, None) if fixed_by_follower else _fix(trial, deadline)
        if fix:
            trial = replace(trial, ends=fix.trial.ends)
        else:
            trial = max(trial, *trial.with_other_ends(), trial, key=lambda one: len(one.right_sizes))
        if trial.failures and _is_at_fault(trial, followed, fixed=fix is not None, own_run=as_it_is):
            return _wrong(trial, followed, fix)
    if as_it_is and as_it_is.ran.stopped and not trial:
        own_crash = run(source.spliced(source.imports), "", 1)
    if own_crash and own_crash.ran.fault:
        return Review(ReviewVerdict.WRONG, source.text, (_ending(own_crash),), ("I ran it as it is.",), ran=True)
    return "I could not tell how to give it a puzzle, or how to read what it prints, so running it showed nothing."


def _is_at_fault(trial: Trial, followed: Review, *, fixed: bool, own_run: sandbox.Run | None) -> bool:
    failure, setup = _smallest(trial), trial.setup
    ran, is_about_hanoi = failure.result.ran, bool(_ABOUT_HANOI.search(trial.source.text))
    if followed.verdict is ReviewVerdict.WRONG or (fixed and (is_about_hanoi or trial.exercise is not Exercise.count)):
        return True
    if failure.is_starved:
        return False
    if ran.fault and setup.call:  # we chose the arguments
        return ran.errors.startswith("UnboundLocalError")
    if ran.fault and setup.input:
        has_begun = trial.right_sizes or failure.result.reading or setup.is_priced
        return bool(has_begun) or not ran.errors.startswith(FROM_ITS_INPUT)
    if ran.fault:  # a table or a stack may be just large enough for the program's own size
        return bool(own_run and own_run.ran.fault)
    results = [one.result for one in trial.tried]
    if all(result.verdict and result.verdict.grade in (Grade.OVER_PAR, Grade.CORRECT) for result in results):
        return any(one.fault and one.verdict and one.verdict.grade is Grade.CORRECT for one in results[2:])
    only_the_shortest_fail = all(one.result.case.puzzle.discs < 3 for one in trial.failures)
    if trial.exercise is Exercise.moves:
        is_known = bool(diagnosed(results).explanations) or len(trial.right_sizes) > 1
        answers_the_size = len({result.ran.output for result in results if result.reading}) > 3
        return not only_the_shortest_fail and (is_known or (answers_the_size and not setup.call))
    grows = bool(results[-1].total and results[-1].total.value > SMALL)
    if trial.exercise is Exercise.count and (followed.verdict is ReviewVerdict.RIGHT or not grows):
        return False  # the number may be something else, such as a time or the height of a stack
    is_one_number = len({result.ran.output.count("\n") for result in results}) == 1 and failure.result.was_read
    is_given_the_puzzle = setup.is_priced or not setup.call or bool(diagnosed(results).explanations)
    return is_about_hanoi and is_given_the_puzzle and (is_one_number or len(trial.right_sizes) > 1)


def _smallest(trial: Trial) -> Tried:
    result = smallest_failure([one.result for one in trial.failures])
    return next(one for one in trial.failures if one.result is result)


def _fix(trial: Trial, deadline: float) -> Fix | None:
    """A change is tried first on the case that defeated the last one, which is quick and stops nearly all."""
    failure = _smallest(trial)
    puzzles = [failure.result.case.puzzle, *(one for one in trial.puzzles if 1 < one.discs < 5)]
    for change in changes(trial.source, failure.result.ran.errors, failure.run.line):
        if time.monotonic() > deadline:
            break
        with suppress(sandbox.CannotRunError):
            if defeat := next((one for one in puzzles if _fails(trial.on(one, change.splices))), None):
                puzzles.sort(key=lambda one: one is not defeat)
            elif fixed := _if_it_passes(trial, trial.source.spliced(change.splices)):
                return Fix(fixed, change)
    return None


def _fails(tried: Tried) -> bool:
    """A flawless tower to another peg, or a lone move that cannot be read, is left for the whole trial to judge."""
    verdict, discs = tried.result.verdict, tried.result.case.puzzle.discs
    may_be_right = (verdict and verdict.flawless_to is not None) or (tried.is_unreadable and discs == 1)
    return bool(tried.result.ran.fault or (tried.result.fault and not may_be_right))


def _if_it_passes(original: Trial, text: str) -> Trial | None:
    """Judge the fixed text afresh. It must do the same task, and not turn the tower round or lose its goal."""
    with suppress(SyntaxError, sandbox.CannotRunError):
        source = Source(text)
        compile(source.tree, "", "exec", dont_inherit=True)  # for such errors as a misplaced `return`; nothing runs
        crashes = not reads_input(source) and original.run(source.spliced(source.imports), "", 0.05).ran.errors
        if (fixed := best_trial(original.run, source)) and fixed.passes and not crashes:
            names_the_same_pegs = _PEG_NAME.findall(text) == _PEG_NAME.findall(original.source.text)
            shows_its_goal = names_the_same_pegs and fixed.ends[0] == "A" and original.right_sizes <= {1}
            was_read = any(one.result.was_read for one in original.tried)
            is_the_same_task = fixed.exercise is original.exercise or not was_read
            if is_the_same_task and bool(fixed.setup.call) == bool(original.setup.call):
                return fixed if fixed.ends == original.ends or shows_its_goal or fixed.setup.call else None
    return None


def _wrong(trial: Trial, followed: Review, fix: Fix | None) -> Review:
    failure, diagnosis = _smallest(trial), diagnosed([one.result for one in trial.tried])
    puzzle, ran = failure.result.case.puzzle, failure.result.ran
    given = counted(puzzle.discs, "disc") + (f" and the costs `{puzzle.costs}`" if trial.setup.is_priced else "")
    findings, evidence = [], [f"I ran it {trial.setup.said}. The smallest case that fails is {given}."]
    if ran.fault:
        findings.append(_ending(failure.run))
    else:
        evidence += _compared(failure.result, trial.exercise)
    known = diagnosis.explanations[0] if diagnosis.likeliest and not ran.fault else ()
    if fix and fix.change:
        findings.append(Finding(fix.change.line, fix.change.why))
    elif fix or (followed.verdict is ReviewVerdict.WRONG and not followed.mended):
        findings = [*followed.findings, *findings]
    else:
        findings = findings or [Finding(None, f"It gives a wrong answer for {given}.")]
        findings += (Finding(None, mistake.sentence, mistake.name) for mistake in known)
        evidence += filter(None, [right_for_one_parity([one.result for one in trial.tried])])
        evidence += [part_to_look_at(puzzle)] if trial.exercise is Exercise.cost and not ran.fault else []
    note = f"With this change, {_what_it_prints(fix.trial)}." if fix else "I found no small fix."
    trace = followed.trace if followed.verdict is ReviewVerdict.WRONG else ()
    mended = fix.trial.source.text if fix else None
    return Review(ReviewVerdict.WRONG, trial.source.text, tuple(findings), (*evidence, note), mended, trace, ran=True)


def _ending(run: sandbox.Run) -> Finding:
    if not run.ran.errors:
        return Finding(run.line, run.ran.fault)
    error = run.ran.errors.replace("`", "'")
    return Finding(run.line, f"It crashes with `{error}`. {usual_cause(error)}".strip())


def _compared(result: Result, exercise: Exercise) -> list[str]:
    puzzle, lines = result.case.puzzle, result.ran.output.replace("`", "'").strip().splitlines()
    if result.total and exercise is Exercise.cost:
        return [f"It printed `{result.total.value}`.", *worked_out(puzzle)]
    if result.total:
        half = 2 ** (puzzle.discs - 1) - 1
        return [f"It printed `{result.total.value}`. The answer is {half} + 1 + {half} = {2 * half + 1}."]
    if not result.reading:
        return ["It printed nothing." if not lines else f"It printed `{lines[-1][:80]}`."]
    made = [arrow(step.source, step.target) for step in result.reading.steps]
    right = [arrow(move.source, move.target) for move in plan_for(puzzle).moves()]
    shown = [", ".join(moves[:_SHOWN_LINES]) + ", …" * (len(moves) > _SHOWN_LINES) for moves in (made, right)]
    return [f"Its moves: {shown[0]}. {result.fault}", f"The right moves: {shown[1]}."]


def _what_was_run(trial: Trial) -> str:
    said = f"I ran it {trial.setup.said}, and {_what_it_prints(trial)}."
    if trial.ends != USUAL_ENDS and not trial.setup.call:
        said += f" It takes the tower from {trial.ends[0]} to {trial.ends[1]}; check that your task asks for that."
    if len(trial.tried) < len(trial.puzzles):
        said += f" It was too slow for {trial.puzzles[len(trial.tried)].discs} discs: a memo or a table would help."
    return said


def _what_it_prints(trial: Trial) -> str:
    cases = f"{len(trial.tried)} cases of " if trial.exercise is Exercise.cost else ""
    return f"it prints {_PRINTS[trial.exercise]} for {cases}{min(trial.right_sizes)} to {max(trial.right_sizes)} discs"
