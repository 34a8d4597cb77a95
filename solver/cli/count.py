"""`hanoi count`."""

import argparse
import json
import sys

from solver.cli.puzzles import puzzle_in
from solver.engine.plan import plan_for


def print_counts(args: argparse.Namespace) -> int:
    counts = plan_for(puzzle_in(args)).count()
    if args.json:
        print(json.dumps(counts._asdict()))
        return 0
    print(f"moves: {counts.moves}")
    sys.stdout.writelines(f"disc {disc}: {times}\n" for disc, times in enumerate(counts.by_disc, 1))
    sys.stdout.writelines(f"{' → '.join(pair)}: {times}\n" for pair, times in counts.by_pair.items())
    return 0
