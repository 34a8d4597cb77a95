"""`hanoi ranges`."""

import argparse
import json

from solver.cli.puzzles import priced_plan_in
from solver.engine.ranges import CostRange


def print_ranges(args: argparse.Namespace) -> int:
    ranges = priced_plan_in(args).ranges()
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
