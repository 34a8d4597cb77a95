"""Naming the mistake in a program from what it printed.

The textbook program is run with a fault put in, and the fault is named only if the output is exactly the same.

mistakes, catalogue   the kinds of mistake, and every sentence about them; the reviewer and the bot use these too
findings              what a diagnosis says
moves                 explains a list of moves, by the faulty programs of `recursion` and `variants`
totals                explains a number, by the faulty programs of `table`
parts                 says where to look in a cost program, when no known mistake fits
"""

from solver.errors import HanoiError
from solver.model.costs import Costs
from solver.notation.puzzles import read_puzzle
from solver.tutor.diagnosis.findings import Diagnosis
from solver.tutor.diagnosis.moves import diagnose_moves
from solver.tutor.diagnosis.totals import diagnose_totals
from solver.tutor.output.moves import read_list
from solver.tutor.output.totals import read_total

__all__ = ["Diagnosis", "diagnose", "diagnose_moves", "diagnose_totals"]


def diagnose(
    discs: int, *, moves: str | None = None, total: str | int | None = None, costs: Costs | str | None = None
) -> Diagnosis:
    """Return the mistakes that explain a program's `moves`, or its `total`, for a tower that goes from A to C.

    >>> diagnose(3, moves="AB AC BC AB CA CB AB").mistakes
    ['outer-call']
    >>> diagnose(4, total=3033, costs="0 997 9; 29 0 26; 8 1 0").mistakes == []
    True
    """
    puzzle = read_puzzle(discs, costs)
    if moves is not None and total is None:
        return diagnose_moves([(puzzle, read_list(moves, puzzle))])
    if total is not None and moves is None:
        return diagnose_totals([(puzzle, read_total(str(total), puzzle))])
    raise HanoiError("Give either the moves or the total.")
