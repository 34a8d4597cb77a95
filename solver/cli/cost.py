"""`hanoi cost`."""

import argparse

from solver.cli.puzzles import priced_plan_in, print_route
from solver.model.amounts import plain


def print_cost(args: argparse.Namespace) -> int:
    plan = priced_plan_in(args)
    print(plain(plan.cost))
    if args.moves:
        print_route(plan, priced=True)
    return 0
