"""The options that `hanoi judge` and `hanoi tests` share."""

import argparse
import random

from solver.cli.streams import read_discs
from solver.errors import HanoiError
from solver.tutor.cases import Assignment, Exercise

_MOST_RANDOM = 10_000


def assignment_in(args: argparse.Namespace) -> Assignment:
    """Read the assignment that the command line describes."""
    if not 0 <= args.random <= _MOST_RANDOM:
        raise HanoiError(f"--random adds from 0 to {_MOST_RANDOM:,} cases.", example="--random 50 --seed 1")
    return Assignment(
        Exercise(args.task),
        goal=args.goal,
        rules=args.rules,
        pegs=args.pegs,
        discs=None if args.discs is None else read_discs(args.discs),
        needs_count=args.count,
        random=args.random,
        seed=random.randrange(10**6) if args.seed is None else args.seed,
        size_first=args.size_first,
        # Only the judge has these two.
        format=getattr(args, "format", None),
        any_status=getattr(args, "any_status", False),
    )
