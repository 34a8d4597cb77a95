"""The `hanoi` command: the solver in a terminal."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from importlib import import_module

from solver.cli.streams import complain, discard
from solver.errors import HanoiError
from solver.model.costs import RULES

_TASKS = ("moves", "cost", "count")


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # a pipe on Windows has no arrows otherwise
    words = list(sys.argv[1:] if argv is None else argv)
    program: list[str] = []
    if words[:1] == ["judge"] and "--" in words:
        dashes = words.index("--")
        program = words[dashes + 1 :]
        words = words[:dashes]
    args = _parser().parse_args(_with_signs_attached(words), argparse.Namespace(program=program))
    status = 0
    try:
        if sys.stdout is None:
            raise HanoiError("Standard output is closed.")
        module, function = args.run.split(".")  # only what this command needs is imported, so that it starts quickly
        status = getattr(import_module(f"solver.cli.{module}"), function)(args)
        sys.stdout.flush()
    except HanoiError as error:
        return complain(f"{error}" + (f" Example: {error.example}" if error.example else ""))
    except OSError as error:
        discard(sys.stdout)
        if not isinstance(error, BrokenPipeError):
            return complain(f"The output cannot be written: {error.strerror}.")
    except KeyboardInterrupt:
        return 130
    return status


def _with_signs_attached(words: list[str]) -> list[str]:
    """Join `--answer` to its value, or argparse would take the `-2.1e+09` of `--answer -2.1e+09` for an option."""
    if "--answer" not in words[:-1]:
        return words
    option = words.index("--answer")
    value = words[option + 1]
    if value.startswith("--"):
        return words
    return [*words[:option], f"--answer={value}", *words[option + 2 :]]


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        print("hanoi", import_module("importlib.metadata").version("hanoi-bot"))
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    ends = argparse.ArgumentParser(add_help=False)
    ends.add_argument("--start", default="A", help="a peg, or a position such as 'A: 3 2, B: 1' (default: A)")
    ends.add_argument("--goal", help="a peg or a position (default: the last peg)")
    ends.add_argument("--weights", help="size (disc d weighs d), one number for all discs, or a list from disc 1 up")
    puzzle = argparse.ArgumentParser(add_help=False, parents=[ends])
    puzzle.add_argument("discs")
    puzzle.add_argument("--pegs", type=int, help="3 to 8 (default: 3, or as many as the matrix has)")
    costs = puzzle.add_mutually_exclusive_group()
    costs.add_argument("--matrix", help="what each move costs, such as '0 1 2; 2 0 1; 3 2 0'")
    costs.add_argument("--rules", choices=RULES)

    parser = argparse.ArgumentParser(prog="hanoi", description="Solve the Tower of Hanoi exactly.")
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(required=True, metavar="command")

    moves = commands.add_parser("moves", parents=[puzzle], help="list the moves of a best route")
    moves.add_argument("--at", metavar="K", help="print only move K, and the position after it")
    moves.set_defaults(run="moves.print_moves")

    count = commands.add_parser("count", parents=[puzzle], help="count the moves of each disc and pair of pegs")
    count.set_defaults(run="count.print_counts")

    find = commands.add_parser("find", parents=[puzzle], help="say when a best route reaches a position")
    find.epilog = "Exits with 1 if none does."
    find.add_argument("position", help="such as 'A: 3, B: 2 1'")
    find.set_defaults(run="find.print_move_number")

    cost = commands.add_parser("cost", parents=[ends], help="print the minimum cost")
    ranges = commands.add_parser("ranges", parents=[ends], help="say how far each cost may change for the same route")
    ranges.set_defaults(run="ranges.print_ranges")
    for command in (cost, ranges):
        command.add_argument("discs", nargs="?", help="may be left out if standard input states it")
        command.add_argument("matrix", nargs="?", help="such as 'AC=9 others=1' (default: standard input)")
    cost.add_argument("--moves", action="store_true", help="list the route after the cost")
    cost.set_defaults(run="cost.print_cost")

    statuses = "Exit status: 0 optimal, 1 solved but not optimal, 2 unreadable, 3 unfinished, 4 illegal."
    marking = commands.add_parser("check", parents=[puzzle], help="mark the moves on standard input", epilog=statuses)
    marking.add_argument("--format", help="how a move is written, such as 'Move {disc} from {from} to {to}'")
    marking.add_argument("--answer", help="check this total instead (- for standard input): 0 if correct, 1 if wrong")
    marking.set_defaults(run="check.check_output")

    statuses = "Exit status: 2 if a file cannot be read, else 1 if any is Wrong, else 3 if any is Not followed, else 0."
    review = commands.add_parser("review", help="find and fix the mistake in source code", epilog=statuses)
    review.add_argument("files", nargs="+", metavar="FILE", help="Python, C, C++, Java or JavaScript; or 'subs/*.py'")
    review.add_argument("--task", choices=("moves", "count", "cost"), help="what the program is meant to print")
    review.add_argument("--no-run", action="store_true", help="only read Python, and do not run it in the sandbox")
    layout = review.add_mutually_exclusive_group()
    layout.add_argument("--json", action="store_true", help="print one JSON object for each file")
    layout.add_argument("--csv", action="store_true", help="print one row for each file")
    review.set_defaults(run="review.review_files")

    for command in (count, marking, ranges):
        command.add_argument("--json", action="store_true", help="print one JSON object")
    _add_judging(commands.add_parser)
    return parser


def _add_judging(add_command: Callable[..., argparse.ArgumentParser]) -> None:
    assignment = argparse.ArgumentParser(add_help=False)
    assignment.add_argument("task", choices=_TASKS)
    assignment.add_argument("--goal", help="the peg that the tower must end on (default: the last)")
    assignment.add_argument("--rules", choices=RULES)
    assignment.add_argument("--pegs", type=int, default=3, help="3 to 8 (default: 3)")
    assignment.add_argument("--discs", metavar="N", help="only this size, as for a program that fixes it")
    assignment.add_argument("--count", action="store_true", help="the number of moves must be printed too")
    assignment.add_argument("--size-first", action="store_true", help="the number of discs comes before the matrix")
    assignment.add_argument("--random", type=int, default=0, metavar="K", help="add K random cases")
    assignment.add_argument("--seed", type=int, metavar="S", help="to get the same random cases again")

    tests = add_command("tests", parents=[assignment], help="write test files, as oj reads them")
    tests.add_argument("folder")
    tests.set_defaults(run="tests.write_tests")

    judge = add_command("judge", parents=[assignment], help="run a program on the tests")
    judge.usage = "hanoi judge {moves,cost,count} [options] [--each GLOB] [-- COMMAND…]"
    judge.description = (
        "With --each and no command, it builds and runs Python, C, C++, Java and JavaScript by their endings. "
        "In COMMAND, {n} is the number of discs, and {file} each file of --each. Programs run in a sandbox."
    )
    judge.epilog = "Exit status: 0 if every test passes, 1 if one fails, 2 if a program cannot be run."
    judge.add_argument("--each", metavar="GLOB", help="judge every file or folder that matches, several at a time")
    judge.add_argument("--feedback", metavar="FOLDER", help="write a Markdown page there for each file of --each")
    judge.add_argument("--no-sandbox", action="store_true", help="let programs use your files, network and environment")
    usual = "default: 2, and 1 more for each 4,000 moves"
    judge.add_argument("--timeout", type=float, metavar="SECONDS", help=f"for each test ({usual})")
    judge.add_argument("--format", metavar="F", help="how a move is written, such as 'Move {disc} from {from} to {to}'")
    judge.add_argument("--any-status", action="store_true", help="pass right output whatever the exit status")
    judge.add_argument("--verbose", action="store_true", help="print a line for each test")
    layout = judge.add_mutually_exclusive_group()
    layout.add_argument("--json", action="store_true", help="print one JSON object for each program")
    layout.add_argument("--csv", action="store_true", help="print one row for each program")
    judge.set_defaults(run="judge.run_judge")
