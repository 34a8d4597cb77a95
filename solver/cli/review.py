"""`hanoi review`."""

import argparse
import json
from pathlib import Path

from solver.cli.files import files_matching
from solver.cli.streams import BAD_INPUT, complain, printable, read_input, write_row
from solver.errors import HanoiError
from solver.limits import MAX_SOURCE_BYTES
from solver.notation.encoding import decode
from solver.tutor.review import Review, review
from solver.tutor.review.result import Finding, ReviewVerdict

_STATUSES = {
    ReviewVerdict.RIGHT: 0,
    ReviewVerdict.RECURSION_IS_RIGHT: 0,
    ReviewVerdict.WRONG: 1,
    ReviewVerdict.NOT_FOLLOWED: 3,
}
_WORST_FIRST = (BAD_INPUT, 1, 3, 0)


def review_files(args: argparse.Namespace) -> int:
    """Review each file, and give the worst status. One that cannot be read does not stop the rest, and has its row."""
    statuses = set()
    if args.csv:
        write_row("file", "verdict", "mistakes", "note")
    names = [name for given in args.files for name in files_matching(given) or [given]]
    for name in names:
        try:
            found = review_file(name, run=not args.no_run, task=args.task)
            statuses.add(_STATUSES[found.verdict])
        except HanoiError as error:
            statuses.add(complain(f"{printable(name)}: {error}"))
            found = Review(ReviewVerdict.NOT_FOLLOWED, "", (Finding(None, str(error)),))
            if not args.csv and not args.json:
                continue
        if args.csv:
            note = " ".join(map(str, found.findings or found.notes))
            write_row(name, found.verdict, " ".join(found.mistakes), note)
        else:
            show(found, name, as_json=args.json, with_name=len(names) > 1)
    return min(statuses, key=_WORST_FIRST.index)


def review_file(name: str, *, run: bool, task: str | None = None) -> Review:
    """Review the file of that name, or standard input for `-`."""
    if name == "-":
        return review(read_input(), run=run, task=task)
    try:
        with Path(name).open("rb") as file:
            data = file.read(4 * MAX_SOURCE_BYTES + 8)  # enough to be over the limit in any encoding
    except OSError as error:
        raise HanoiError(f"The file cannot be read: {error.strerror}.") from None
    return review(decode(data), Path(name).suffix, run=run, task=task)


def show(found: Review, name: str, *, as_json: bool, with_name: bool = False) -> int:
    """Print a review, and give its exit status."""
    if as_json:
        facts = {"mistakes": found.mistakes, "lines": found.lines, "mended": found.mended, "text": found.text}
        print(json.dumps({"file": name, "verdict": found.verdict, **facts}, ensure_ascii=False))
    elif with_name:
        verdict, *details = found.text
        print(printable(f"{name}: {verdict}"), *map(printable, details), sep="\n    ")
    else:
        print(*map(printable, found.text), sep="\n")
    return _STATUSES[found.verdict]
