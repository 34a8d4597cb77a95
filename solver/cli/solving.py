"""`hanoi moves`, `hanoi cost`, `hanoi ranges`, `hanoi count` and `hanoi find`."""

import argparse
import json
import sys

from solver.amounts import plain
from solver.cli.streams import complain, read_discs, read_input
from solver.errors import MatrixError
from solver.listing import rows
from solver.notation.costs import read_costs
from solver.notation.numbers import read_count
from solver.notation.puzzles import read_puzzle
from solver.plan import Plan, plan_for, solve
from solver.puzzle import Puzzle
from solver.ranges import CostRange


def puzzle_in(args: argparse.Namespace) -> Puzzle:
    costs = args.matrix or args.rules
    return read_puzzle(read_discs(args.discs), costs, args.start, args.goal, args.pegs, args.weights)


def print_moves(args: argparse.Namespace) -> int:
    plan = plan_for(puzzle_in(args))
    if args.at is None:
        _list(plan, priced=False)
    else:
        number = read_count(args.at, example="--at 5")
        print(f"{number} {plan.move(number)}\n{plan.position(number)}")
    return 0


def _priced_plan(args: argparse.Namespace) -> Plan:
    stated = None if args.discs is None else read_discs(args.discs)
    text = read_input() if args.matrix in (None, "-") else args.matrix
    costs, discs = read_costs(text, stated)
    if discs is None:
        raise MatrixError("The number of discs is missing: give it as an argument, or on a line beside the matrix.")
    return solve(read_discs(str(discs)), costs, start=args.start, goal=args.goal, weights=args.weights)


def print_cost(args: argparse.Namespace) -> int:
    print(plain((plan := _priced_plan(args)).cost))
    if args.moves:
        _list(plan, priced=True)
    return 0


def print_ranges(args: argparse.Namespace) -> int:
    ranges = _priced_plan(args).ranges()
    if args.json:
        print(json.dumps({move: _range_as_json(found) for move, found in ranges.items()}))
        return 0
    for move, found in ranges.items():
        print(f"{' → '.join(move)}: uses {found.uses}, {_range_in_words(found)}")
    return 0


def _range_as_json(found: CostRange) -> dict[str, int | str | None]:
    low = None if found.low is None else str(found.low)
    high = None if found.high is None else str(found.high)
    return {"uses": found.uses, "low": low, "high": high}


def _range_in_words(found: CostRange) -> str:
    if found.low is None:
        return "and another route is cheaper at any cost"
    if found.high is None:
        return f"from {found.low} to any cost"
    return f"from {found.low} to {found.high}"


def print_counts(args: argparse.Namespace) -> int:
    counts = plan_for(puzzle_in(args)).count()
    if args.json:
        print(json.dumps(counts._asdict()))
        return 0
    print(f"moves: {counts.moves}")
    sys.stdout.writelines(f"disc {disc}: {times}\n" for disc, times in enumerate(counts.by_disc, 1))
    sys.stdout.writelines(f"{' → '.join(pair)}: {times}\n" for pair, times in counts.by_pair.items())
    return 0


def print_move_number(args: argparse.Namespace) -> int:
    puzzle = puzzle_in(args)
    if (number := plan_for(puzzle).find(args.position)) is None:
        is_exact = puzzle.pegs == 3 or puzzle.is_searchable
        complain(f"No {'best' if is_exact else 'Frame–Stewart'} route reaches that position.")
        return 1
    print(number)
    return 0


def _list(plan: Plan, *, priced: bool) -> None:
    if priced:
        sys.stdout.writelines(f"{row.number} {row.move} +{row.price} ={row.total}\n" for row in rows(plan))
    else:
        sys.stdout.writelines(f"{number} {move}\n" for number, move in enumerate(plan.moves(), 1))
