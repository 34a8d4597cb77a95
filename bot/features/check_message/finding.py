"""Finding the moves in a message that may also hold a question, a program and files."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from solver import HanoiError
from solver.errors import CrashError
from solver.limits import MAX_LISTED_DISCS
from solver.model.puzzle import Puzzle
from solver.notation.puzzles import read_puzzle
from solver.tutor.output.moves import Reading, read_list
from solver.tutor.output.source import is_source_code
from solver.tutor.review.syntax.recognition import is_source_file

_CODE_BLOCK = re.compile("```.*?```", re.DOTALL)
_STATED_SIZE = re.compile(
    r"(?<!move )(?<![\w.])([0-9]{1,3})[ -](?:dis[ck]s|rings|dis[ck] (?:tower|puzzle|case))\b|\bn ?= ?([0-9]{1,3})\b",
    re.IGNORECASE,
)


class Part(NamedTuple):
    text: str
    file_name: str | None = None

    @property
    def is_code(self) -> bool:
        return is_source_file(self.file_name or "") or is_source_code(self.text)


class Found(NamedTuple):
    """With no `puzzle`, the part is a program to review."""

    part: Part
    puzzle: Puzzle | None
    note: str = ""


def parts_of(message: str) -> list[Part]:
    """Split a message into the words around its code blocks, and each block."""
    texts = [_CODE_BLOCK.sub("\n", message), *_CODE_BLOCK.findall(message)]
    return [Part(text) for text in texts if text.strip()]


def find_moves(parts: Sequence[Part], message: str) -> Found:
    """Take the part with the most moves. Failing that take the program, or say why the likeliest part is no list."""
    stated = _stated_size("\n".join(part.text for part in parts if not part.is_code and not part.file_name))
    programs, others = [part for part in parts if part.is_code], [part for part in parts if not part.is_code]
    lists, errors = [], []
    for part in reversed(others):
        try:
            lists.append((part, _read_at_any_size(part.text, stated)))
        except HanoiError as error:
            errors.append(error)
    if programs:  # "it moves A to C twice", beside a program, is the question and not the output
        lists = [(part, reading) for part, reading in lists if len(reading.steps) > 2 or part.text.startswith("```")]
    if lists:
        part, reading = max(lists, key=lambda found: len(found[1].steps))
        several = sum(len(other.steps) > 2 for _, other in lists) > 1
        note = "The message has several lists. I checked the longest, or the last of equal ones." if several else ""
        return Found(part, read_puzzle(stated or _likely_size(reading)), note)
    if programs:
        return Found(max(programs, key=_signs_of_hanoi) if programs[0].file_name else Part(message), None)
    raise next((error for error in errors if isinstance(error, CrashError)), errors[0])


def _signs_of_hanoi(program: Part) -> tuple[bool, int]:
    """Of several files, the program has a function that calls itself, or else the most words of the puzzle."""
    is_recursive = re.search(r"(?s)\b(\w{1,40}) ?\([^()]{1,200}\)[^;]{0,40}[:{].{0,2000}?\b\1 ?\(", program.text[:8000])
    return bool(is_recursive), len(re.findall("(?i)hanoi|dis[ck]|peg|tower|cost|move", program.text))


def _stated_size(text: str) -> int | None:
    """Find the number of discs, if the text gives exactly one.

    >>> _stated_size("4 discs, stuck after: AB"), _stated_size("3 discs work, but 4 discs fail")
    (4, None)
    """
    sizes = {int(found[1] or found[2]) for found in _STATED_SIZE.finditer(text)}
    return sizes.pop() if len(sizes) == 1 and 1 <= min(sizes) <= MAX_LISTED_DISCS else None


def _read_at_any_size(text: str, stated: int | None) -> Reading:
    """Pictures of the pegs can be read only at their own size, so several are tried."""
    if not stated and len(text) < 20_000:
        for discs in (3, 4, 2, 5, 1, 6, 7, 8):
            with suppress(HanoiError):
                return read_list(text, read_puzzle(discs))
    return read_list(text, read_puzzle(stated or 3))


def _likely_size(reading: Reading) -> int:
    """Count the discs that the output names, or else go by its length."""
    named, count = {disc for disc in reading.written_discs if disc is not None}, len(reading.steps)
    by_length = ((count + 1) * 3 // 2).bit_length() - 1
    by_name = max(named, default=0) + (0 in named)
    is_a_counter = by_name >= count > 4
    return min(by_name if len(named) > 1 and not is_a_counter else by_length, MAX_LISTED_DISCS)
