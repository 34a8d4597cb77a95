"""`hanoi find`."""

import argparse

from solver.cli.puzzles import puzzle_in
from solver.cli.streams import complain
from solver.engine.plan import plan_for


def print_move_number(args: argparse.Namespace) -> int:
    puzzle = puzzle_in(args)
    number = plan_for(puzzle).find(args.position)
    if number is None:
        is_exact = puzzle.pegs == 3 or puzzle.is_searchable
        complain(f"No {'best' if is_exact else 'Frame–Stewart'} route reaches that position.")
        return 1
    print(number)
    return 0
