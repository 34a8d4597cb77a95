"""The puzzle that a command's arguments describe, and printing its route."""

import argparse
import sys

from solver.cli.streams import read_discs, read_input
from solver.engine.listing import rows
from solver.engine.plan import Plan, solve
from solver.errors import MatrixError
from solver.model.puzzle import Puzzle
from solver.notation.costs import read_costs
from solver.notation.puzzles import read_puzzle


def puzzle_in(args: argparse.Namespace) -> Puzzle:
    costs = args.matrix or args.rules
    return read_puzzle(read_discs(args.discs), costs, args.start, args.goal, args.pegs, args.weights)


def priced_plan_in(args: argparse.Namespace) -> Plan:
    stated = None if args.discs is None else read_discs(args.discs)
    text = read_input() if args.matrix in (None, "-") else args.matrix
    costs, discs = read_costs(text, stated)
    if discs is None:
        raise MatrixError("The number of discs is missing: give it as an argument, or on a line beside the matrix.")
    return solve(read_discs(str(discs)), costs, start=args.start, goal=args.goal, weights=args.weights)


def print_route(plan: Plan, *, priced: bool) -> None:
    if priced:
        sys.stdout.writelines(f"{row.number} {row.move} +{row.price} ={row.total}\n" for row in rows(plan))
    else:
        sys.stdout.writelines(f"{number} {move}\n" for number, move in enumerate(plan.moves(), 1))
