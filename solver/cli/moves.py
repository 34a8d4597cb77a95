"""`hanoi moves`."""

import argparse

from solver.cli.puzzles import print_route, puzzle_in
from solver.engine.plan import plan_for
from solver.notation.numbers import read_count


def print_moves(args: argparse.Namespace) -> int:
    plan = plan_for(puzzle_in(args))
    if args.at is None:
        print_route(plan, priced=False)
    else:
        number = read_count(args.at, example="--at 5")
        print(f"{number} {plan.move(number)}\n{plan.position(number)}")
    return 0
