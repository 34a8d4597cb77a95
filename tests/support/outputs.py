"""Programs' outputs, and the verdict on one."""

from solver import HanoiError
from solver.engine.verdict import Grade, check
from solver.notation.puzzles import read_puzzle
from solver.tutor.output.moves import read_list
from tests.support.cases import cases
from tests.support.printing import textbook

CASES = cases("program-outputs")
ROUTE = textbook(3)


def verdict(text, discs=3, **puzzle):
    puzzle = read_puzzle(discs, **puzzle)
    try:
        found = check(puzzle, read_list(text, puzzle).steps)
    except HanoiError as error:
        return f"refused: {error}"
    is_on_another_peg = found.grade is Grade.UNFINISHED and found.headline.startswith("The tower ends on")
    return f"Unfinished: {found.headline}" if is_on_another_peg else found.headline
