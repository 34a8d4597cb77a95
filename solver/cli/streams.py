"""Standard input, and streams that fail."""

import csv
import os
import sys
from typing import TextIO

from solver import HanoiError
from solver.limits import MAX_DISCS, MAX_INPUT_BYTES
from solver.notation.encoding import decode
from solver.notation.numbers import read_count
from solver.notation.spreadsheet import as_text

BAD_INPUT = 2


def complain(message: str) -> int:
    try:
        if sys.stderr:
            print(f"hanoi: {message}", file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)
    return BAD_INPUT


def discard(stream: TextIO) -> None:
    """Send a stream that has failed to nowhere, or the flush at exit would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def read_discs(text: str) -> int:
    if not 1 <= (discs := read_count(text, example="3")) <= MAX_DISCS:
        raise HanoiError(f"The number of discs must be from 1 to {MAX_DISCS:,}.")
    return discs


def read_input() -> str:
    if sys.stdin is None:
        raise HanoiError("Standard input is closed.")
    if sys.stdin.isatty():
        print("Type or paste, then press Ctrl-D (Ctrl-Z and Enter on Windows).", file=sys.stderr)
    try:
        data = sys.stdin.buffer.read(MAX_INPUT_BYTES + 1)
    except OSError as error:
        raise HanoiError(f"Standard input cannot be read: {error.strerror}.") from None
    if len(data) > MAX_INPUT_BYTES:
        raise HanoiError(f"Standard input is over the limit of {MAX_INPUT_BYTES >> 20} MB.")
    return decode(data)


def printable(line: str) -> str:
    """Return someone else's text, without the control characters that a terminal would act on."""
    return "".join(letter if letter.isprintable() else " " for letter in line)


def write_row(*cells: object) -> None:
    """Print a row of CSV, in which text stays text."""
    csv.writer(sys.stdout, lineterminator="\n").writerow(as_text(str(cell)) for cell in cells)
