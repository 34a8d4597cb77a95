"""Marking one run of a program, however it was run, and diagnosing all its runs together."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from solver.engine.plan import plan_for
from solver.engine.verdict import Grade, Verdict, check
from solver.errors import HanoiError
from solver.model.position import PEG_NAMES
from solver.notation.text import quoted
from solver.tutor.cases import Assignment, Case, Exercise
from solver.tutor.diagnosis.findings import Diagnosis
from solver.tutor.diagnosis.moves import diagnose_moves
from solver.tutor.diagnosis.parts import simplest_first
from solver.tutor.diagnosis.totals import diagnose_totals
from solver.tutor.output.crashes import crash_in
from solver.tutor.output.moves import Reading, read_list
from solver.tutor.output.totals import Total, read_total

LOOP_RULE = "In a loop, the spare and the target must change places for an even number of discs, and only then."
SMALL = 6  # discs; any right program is quick up to here, so one that is not has a fault


class Ran(NamedTuple):
    """What one run of a program printed, and how it ended.

    `fault` says how the run went wrong, if it did; `errors` is the end of its standard error.
    A run that was `stopped` went on too long, or printed too much.
    """

    output: str
    errors: str
    fault: str
    stopped: bool = False
    timed_out: bool = False
    left_input_unread: bool = False


class Result(NamedTuple):
    """How a program did on one case.

    `fault` is empty for a case that passed. The rest say how the output was read, if it could be.
    """

    case: Case
    ran: Ran
    fault: str
    reading: Reading | None = None
    verdict: Verdict | None = None
    total: Total | None = None

    @property
    def was_read(self) -> bool:
        return self.reading is not None or self.total is not None


def judged(assignment: Assignment, case: Case, ran: Ran) -> Result:
    """Mark the output, and how the run ended."""
    result = marked(assignment, case, ran)
    is_excused = assignment.any_status and not ran.stopped and not result.fault
    if not ran.fault or is_excused:
        return result
    if result.fault:
        return result._replace(fault=crash_in(f"{ran.errors}\n{ran.fault}") or ran.fault)
    right = "The moves were right" if result.reading else "The total was right"
    return result._replace(fault=f"{right}, but the program did not end well. {ran.fault} {_why(ran)}".strip())


def marked(assignment: Assignment, case: Case, ran: Ran) -> Result:
    """Mark the output alone."""
    try:
        if assignment.exercise is not Exercise.moves:
            total = read_total(ran.output, case.puzzle)
            fault = "" if total.value == plan_for(case.puzzle).cost else "The total is wrong."
            return Result(case, ran, fault, total=total)
        reading = read_list(ran.output, case.puzzle, assignment.format)
    except HanoiError as error:
        return Result(case, ran, str(error) if ran.output.strip() else "It printed nothing.")
    if ran.fault and not ran.timed_out and not assignment.any_status:
        reading = replace(reading, crash=ran.fault)
    verdict = check(case.puzzle, reading.steps)
    if verdict.grade is not Grade.CORRECT:
        return Result(case, ran, f"{verdict.headline}. {verdict.details[0]}", reading, verdict)
    return Result(case, ran, _fault_in_count(assignment, ran.output, reading), reading, verdict)


def smallest_failure(results: Sequence[Result]) -> Result | None:
    """Find the failure that is easiest to work by hand.

    Of two cases of one size, that in which the direct route wins tries less of the program.
    """
    failures = [result for result in results if result.fault]
    if failures and all(result.case.puzzle.pegs == 3 for result in failures):
        return min(failures, key=lambda result: simplest_first(result.case.puzzle))
    return next(iter(failures), None)


def diagnosed(results: Sequence[Result]) -> Diagnosis:
    """Find the mistakes that explain all the results of one program."""
    if parity := right_for_one_parity(results):
        return Diagnosis(advice=parity)
    lists = [(result.case.puzzle, result.reading) for result in results if result.reading]
    totals = [(result.case.puzzle, result.total) for result in results if result.total and not result.ran.fault]
    return diagnose_moves(lists) if lists else diagnose_totals(totals)


def right_for_one_parity(results: Sequence[Result]) -> str:
    """Say so if a program is right for only the odd sizes, or only the even ones.

    A loop that sends the smallest disc the same way round for every size ends on two pegs in turn.
    """
    by_parity = {
        "odd": [result for result in results if result.case.puzzle.discs % 2 == 1],
        "even": [result for result in results if result.case.puzzle.discs % 2 == 0],
    }
    for right, wrong in (("odd", "even"), ("even", "odd")):
        all_pass = by_parity[right] and not any(result.fault for result in by_parity[right])
        ends = {result.verdict.flawless_to if result.verdict else None for result in by_parity[wrong]}
        end = ends.pop() if len(ends) == 1 else None
        if all_pass and end is not None:
            return ends_in_turn(right, wrong, PEG_NAMES[end])
    return ""


def ends_in_turn(right: str, wrong: str, peg: str) -> str:
    return f"It is right for {right} sizes, and ends on {peg} for {wrong} ones. {LOOP_RULE}"


def seen_together(results: list[Result]) -> list[Result]:
    """Correct the results of one program by what its other outputs show."""
    results = _with_one_goal(_with_lone_move_read(results))
    if slowness := right_but_too_slow(results):
        return [*results[:-1], results[-1]._replace(fault=slowness)]
    return results


def right_but_too_slow(results: Sequence[Result]) -> str:
    """Say so if a program's totals were all right until it ran out of time on a large case."""
    if len(results) < 2:
        return ""
    *finished, last = results
    discs = last.case.puzzle.discs
    if not last.ran.timed_out or any(result.fault or not result.total for result in finished):
        return ""
    largest = max(result.case.puzzle.discs for result in finished)
    if discs <= max(largest, SMALL):
        return ""
    advice = "Work out each smaller tower only once, with a memo or a table."
    if len(finished[-1].ran.output.splitlines()) >= 2**largest - 1 > 2**SMALL:
        advice = "It prints as many lines as there are moves, or more. For a large tower, work out only the total."
    return (
        f"It is right but too slow: every total is right up to {largest} discs, and with {discs} I had to stop it. "
        f"{advice}"
    )


def _with_one_goal(results: list[Result]) -> list[Result]:
    """Match the program's own names to the pegs once, for all sizes.

    One output alone is taken to end on the goal, wherever it ends. Where the outputs disagree, names in alphabetical
    order are believed, and otherwise those of the first output that uses the most pegs.
    """
    matched = [result.reading for result in results if result.reading and result.reading.matched and not result.fault]
    if not matched:
        return results
    most_pegs = max(len(reading.pegs_used) for reading in matched)
    namings = [reading.names for reading in matched if len(reading.pegs_used) == most_pegs]
    names = next((names for names in namings if list(names) == sorted(names)), namings[0])
    return [_marked_with_names(result, names) for result in results]


def _marked_with_names(result: Result, names: tuple[str, ...]) -> Result:
    """Mark a passing result again, if it passed by taking another peg for the goal than these names do."""
    reading = result.reading
    if result.fault or reading is None or not reading.matched:
        return result
    goal = result.case.puzzle.goal.pegs[0]
    if reading.names[goal] == names[goal] or any(reading.names[peg] not in names for peg in reading.pegs_used):
        return result
    reading = reading.renamed(names)
    verdict = check(result.case.puzzle, reading.steps)
    fault = f"{verdict.headline}. {verdict.details[0]} Other sizes end on {quoted(names[goal])}."
    return result._replace(fault=fault, reading=reading, verdict=verdict)


def _with_lone_move_read(results: list[Result]) -> list[Result]:
    """Pass an unread output for one disc, if it is the first move of a right output for three.

    One move alone may not show which of its words are pegs. Three discs begin with the same move, and do.
    """
    by_size = {result.case.puzzle.discs: result for result in results if result.case.puzzle.is_classic_tower}
    one_disc = by_size.get(1)
    three_discs = by_size.get(3)
    if one_disc is None or one_disc.reading or one_disc.ran.fault:
        return results
    if three_discs is None or three_discs.reading is None or three_discs.fault:
        return results
    lines = three_discs.ran.output.split("\n")
    first_move = lines[three_discs.reading.lines[0] - 1]
    lines_with_no_move = len(lines) - len(three_discs.reading.steps)
    own_lines = one_disc.ran.output.split("\n")
    if first_move in own_lines and len(own_lines) == lines_with_no_move + 1:
        return [result._replace(fault="") if result is one_disc else result for result in results]
    return results


def _fault_in_count(assignment: Assignment, output: str, reading: Reading) -> str:
    moves = len(reading.steps)
    if reading.count not in (None, moves):
        return f"The moves are right, but it gives their number as {reading.count:,}, and there are {moves:,}."
    if assignment.needs_count and reading.count is None and moves not in _numbers_beside(output, reading):
        return "The moves are right, but it does not print how many there are, which --count asks for."
    return ""


def _numbers_beside(output: str, reading: Reading) -> set[int]:
    """Find the numbers on the lines with no move, for a count whose label is in words that we lack."""
    lines_with_moves = set(reading.lines)
    numbers = set()
    for number, line in enumerate(output.split("\n"), 1):
        if number in lines_with_moves:
            continue
        for digits in re.findall(r"[0-9]+(?:,[0-9]{3})*", line):
            with suppress(ValueError):
                numbers.add(int(digits.replace(",", "")))
    return numbers


def _why(ran: Ran) -> str:
    """Give the likely cause of a bad end after a right answer."""
    if re.search(r"(?i)press|any key", ran.output[-100:]) or re.search("EOFError|NoSuchElementException", ran.errors):
        return "It seems to wait for more input, such as a last key press."
    is_only_a_status = "exit status" in ran.fault and not ran.errors
    return "In C, `main` should end with `return 0`; --any-status passes it as it is." if is_only_a_status else ""
