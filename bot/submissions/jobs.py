"""The jobs that checking gives to a worker: reading an output, marking it and diagnosing it."""

from typing import NamedTuple

from solver.engine.plan import plan_for
from solver.engine.verdict import Verdict, check
from solver.model.puzzle import Puzzle
from solver.tutor.diagnosis import Diagnosis, diagnose_moves, diagnose_totals
from solver.tutor.output.answers import read_route_to_check, read_total_to_check
from solver.tutor.output.moves import Reading, read_list
from solver.tutor.output.totals import Total, read_total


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
