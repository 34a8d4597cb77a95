"""Running a program under the setup that fits it, and marking it as the judge does."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from solver.model.position import PEG_NAMES
from solver.model.puzzle import Puzzle
from solver.notation.puzzles import read_puzzle
from solver.tutor import grading
from solver.tutor.cases import COST_CASES, PART_BY_PART, Assignment, Case, Exercise
from solver.tutor.grading import Ran, Result
from solver.tutor.review.python.sandbox import CannotRunError, Run
from solver.tutor.review.python.setups import Setup, Source, setups_of
from solver.tutor.review.splicing import Splice

Runner = Callable[[str, str, float], Run]
Ends = tuple[str, str]

USUAL_ENDS = ("A", "C")
FROM_ITS_INPUT = ("ValueError", "IndexError", "KeyError", "RuntimeError")  # input of another shape gives these too
SMALL = 6  # discs; above this, a program with no memo is slow without being wrong
_SECONDS, _QUICK_SECONDS = 0.6, 0.05  # for a case that decides the verdict, and for one that only chooses
_PRICED_CASES = sorted({*PART_BY_PART, *COST_CASES}, key=lambda puzzle: (puzzle.discs, str(puzzle.costs)))


class Tried(NamedTuple):
    result: Result
    run: Run
    input: str

    @property
    def is_starved(self) -> bool:
        """Say whether it asked for more input than the setup gives."""
        return self.run.lines_read > self.input.count("\n")

    @property
    def is_unreadable(self) -> bool:
        ran = self.result.ran
        return bool(self.result.fault and ran.output.strip()) and not self.result.was_read and not ran.fault


@dataclass(frozen=True)
class Trial:
    """One program with one setup, as an answer to one exercise."""

    run: Runner
    source: Source
    setup: Setup
    exercise: Exercise
    ends: Ends = USUAL_ENDS

    @cached_property
    def puzzles(self) -> list[Puzzle]:
        if self.exercise is Exercise.cost:
            return _PRICED_CASES
        return [read_puzzle(discs, None, *self.ends) for discs in range(1, SMALL + 1)]

    def on(self, puzzle: Puzzle, change: Sequence[Splice] = (), *, quick: bool = True) -> Tried:
        text, given = self.setup.filled(self.source, puzzle, change)
        run = self.run(text, given, _QUICK_SECONDS if quick else _SECONDS)
        return Tried(_judged(self.exercise, puzzle, run.ran), run, given)

    @cached_property
    def tried(self) -> list[Tried]:
        """Try every case, up to one that has to be stopped. A large one that is only slow is left out."""
        found = []
        for puzzle in self.puzzles:
            one = self.on(puzzle)
            if one.result.ran.stopped and puzzle.discs > SMALL:
                break
            found.append(self.on(puzzle, quick=False) if one.result.ran.timed_out else one)
            if found[-1].result.ran.stopped:
                break
        results = grading.seen_together([one.result for one in found])
        return [one._replace(result=result) for one, result in zip(found, results, strict=True)]

    @property
    def failures(self) -> list[Tried]:
        """Output that cannot be read is no failure: nothing is known of it."""
        return [one for one in self.tried if one.result.fault and not one.is_unreadable]

    @property
    def right_sizes(self) -> set[int]:
        return {one.result.case.puzzle.discs for one in self.tried if not one.result.fault}

    @property
    def passes(self) -> bool:
        """One or two moves can be hard to read, but every larger case must be right."""
        larger = [one.result for one in self.tried if one.result.case.puzzle.discs > 2]
        return bool(larger) and not any(result.fault for result in larger) and not self.failures

    def with_other_ends(self) -> Iterator["Trial"]:
        """A program may be meant to take its tower between other pegs. Its move of one disc shows which."""
        reading = self.tried[0].result.reading or self.tried[-1].result.reading
        if reading and self.exercise is Exercise.moves:
            ends = PEG_NAMES[reading.steps[0].source], PEG_NAMES[reading.steps[-1].target]
            if ends != self.ends and ends[0] != ends[1]:
                yield replace(self, ends=ends)


@lru_cache(maxsize=512)
def _judged(exercise: Exercise, puzzle: Puzzle, ran: Ran) -> Result:
    return grading.judged(Assignment(exercise), Case("", puzzle, ""), ran)


def best_trial(run: Runner, source: Source) -> Trial | None:
    """Take the first setup under which the program passes, or else the one under which it does best."""
    fits, lack, needs_only_a_size, stops, deadline = [], None, False, 0, time.monotonic() + 1
    for setup in dict.fromkeys(setups_of(source)):
        if needs_only_a_size and setup.input not in ("", "{n}"):
            continue
        try:
            candidate, probes = _probed(Trial(run, source, setup, Exercise.cost if setup.is_priced else Exercise.moves))
            if (last := probes[-1]).result.was_read and (passing := that_passes(candidate)):
                return passing
        except CannotRunError as error:  # a wrong guess can cause this too, so the other setups are still tried
            lack = lack or error
            continue
        if setup.input == "{n}":
            needs_only_a_size = not (last.is_starved or last.result.ran.errors.startswith(FROM_ITS_INPUT))
        if setup.input == "{n}" or last.run.lines_read >= last.input.count("\n"):
            fits.append((_fit(probes), candidate))
        stops += probes[0].result.ran.stopped
        if stops > 1 or time.monotonic() > deadline:
            break
    fit, best = max(fits, key=lambda pair: pair[0], default=(None, None))
    if lack and not (fit and fit.different_answers > 1):
        raise lack
    return best


def _probed(candidate: Trial) -> tuple[Trial, list[Tried]]:
    """Try three small cases, which also show whether the program lists its moves or counts them."""
    puzzles = PART_BY_PART[0:5:2] if candidate.setup.is_priced else candidate.puzzles[:3]
    if not candidate.setup.is_priced and _prints_one_answer([candidate.on(puzzle) for puzzle in puzzles]):
        candidate = replace(candidate, exercise=Exercise.count)
    return candidate, [candidate.on(puzzle) for puzzle in puzzles]


def that_passes(candidate: Trial) -> Trial | None:
    return next((one for one in (candidate, *candidate.with_other_ends()) if one.passes), None)


class _Fit(NamedTuple):
    """What speaks for a setup, the strongest first."""

    has_enough_input: bool
    different_answers: int
    right_answers: int
    takes_the_input: bool
    different_outputs: int


def _fit(probes: Sequence[Tried]) -> _Fit:
    read = [one.result for one in probes if one.result.was_read]
    return _Fit(
        not probes[-1].is_starved,
        len({result.ran.output for result in read}),
        sum(not result.fault for result in read),
        not probes[-1].result.ran.errors.startswith("ValueError"),
        len({one.result.ran for one in probes}),
    )


def _prints_one_answer(probes: Sequence[Tried]) -> bool:
    """Say whether the output is no list or stack: it has as many numbers for each size, and is not read as moves."""
    numbers = [re.findall(r"\d+(?:\.\d+)?", one.result.ran.output) for one in probes]
    lists = (one.reading and (len(one.reading.steps) > 1 or one.ran.fault) for one, _, _ in probes)
    return len(set(map(len, numbers))) == 1 and not any(lists) and bool(numbers[-1])
