"""The total that a program printed, among any prompts, echoes and timings."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from solver.errors import CrashError, NumberError
from solver.model.puzzle import Puzzle
from solver.notation.numbers import read_number
from solver.notation.text import clean, quoted
from solver.tutor.output.crashes import crash_in

_LONGEST = 4000  # characters at the end of the output, where the answer is
_LONGEST_LINE = 700
_MOST_CANDIDATES = 40
_MOST_DIGITS = 600
_ATTACHED = r"A-Za-z0-9_@/\\^"  # a number beside one of these is part of something else, as in pc17 or week3/
_NUMBER = re.compile(
    rf"(?<![{_ATTACHED}.,-])(?<![0-9][:+])-?[0-9]++(?:[.,'][0-9]++)*+(?:[eE][-+]?[0-9]++)?+(?![{_ATTACHED}]|[-:+][0-9])"
)
_ABOUT_THE_RUN = re.compile(
    r"exit|return(?:ed| value)|\b(?:elapsed|time|took|pid|version|ms|secs?|seconds?|[kmg]b)\b|[0-9] s\b|\$ |^\S*> ",
    re.I,
)
_ABOUT_COST = re.compile(r"cost|price|coût|kosten|стоимость|花费|代价|费用|コスト|비용", re.IGNORECASE)
_ABOUT_MOVES = re.compile(r"moves|steps", re.IGNORECASE)
_WORD_AFTER = re.compile(r" ?[^\W\d]{0,20}+")
_ABOUT_DISCS = re.compile(r"dis[ck]s?\W{0,4}$|\bn\W{0,4}$", re.IGNORECASE)
_PROMPT = re.compile(r"[^:?]*+[:?]?")
_TWO_PROMPTS_END = re.compile(r"[:?][^0-9:?]++[:?]")
_INDEX = re.compile(r"(?<![0-9])[0-9](?![0-9])")
_WORDS_BEFORE = re.compile(r"^(?:[^\W\d]++\b|[ #:=*\"'])*+")
_WORDS_AFTER = re.compile(r"(?:st|nd|rd|th)?\*{0,4}(?: (?:moves?|dis[ck]s?|steps?|(?:in )?total))?[.!*\"']{0,4}$")


class Total(NamedTuple):
    """A number that a program printed. `digits` is how many are significant, if it was printed with an exponent."""

    value: Decimal
    digits: int | None = None


class _Candidate(NamedTuple):
    """A number that stands alone. `before` is the text since the last number on its line, and `after` the next word."""

    total: Total
    line: str
    before: str
    after: str

    @property
    def label(self) -> str:
        return self.after if _ABOUT_MOVES.search(self.after) else self.before


def read_total(text: str, puzzle: Puzzle) -> Total:
    """Find the total in a text.

    Numbers are set aside by what stands beside them, and never for being wrong. If several are left, it refuses.

    >>> from solver.notation.puzzles import read_puzzle
    >>> read_total("Discs? 20\\nMoves for 20 discs: 1.04858e+06\\nexit code 0", read_puzzle(20))
    Total(value=Decimal('1.04858E+6'), digits=6)
    """
    if crash := crash_in(text):  # its report is full of numbers
        raise CrashError(crash)
    text = clean(text[-_LONGEST:])
    whole = not puzzle.places
    try:  # one number in any notation, such as `1 048 575` or `2^20 - 1`
        if "\n" not in text.strip():
            return _total(text, whole=whole)
    except NumberError:
        if len(re.findall("[0-9][0-9.,]*", text)) < 2 and not _NUMBER.search(text):
            raise
    candidates = list(_candidates(text, whole=whole))[-_MOST_CANDIDATES:]
    for is_unlikely in _doubts(puzzle):
        candidates = [candidate for candidate in candidates if not is_unlikely(candidate)] or candidates
    totals = list(dict.fromkeys(candidate.total for candidate in candidates))
    if not totals:
        raise NumberError(f"I found no total in {quoted(text)}.")
    if len(totals) > 1:
        shown = " or ".join(quoted(str(total.value)) for total in totals[:3])
        raise NumberError(f"I can't tell which number is the total: {shown}. Send only the total.")
    return totals[0]


def _doubts(puzzle: Puzzle) -> list[Callable[[_Candidate], bool]]:
    """List the signs that a number is not the total, the surest first. Each counts only if another number lacks it."""
    cells = {cell for row in puzzle.costs.rows for cell in row}
    cheapest_move = min((cell for cell in cells if cell), default=0)
    least_total = cheapest_move * min(puzzle.weights.values, default=1) * puzzle.discs
    wanted_label = _ABOUT_COST if puzzle.is_priced else _ABOUT_MOVES
    other_label = _ABOUT_MOVES if puzzle.is_priced else _ABOUT_COST

    def lacks_the_label(number: _Candidate) -> bool:
        return not wanted_label.search(number.label)

    def is_about_the_run(number: _Candidate) -> bool:
        return bool(_ABOUT_THE_RUN.search(number.line)) and lacks_the_label(number)

    def is_in_a_run_of_prompts(number: _Candidate) -> bool:
        """Such as the 3 of "Enter 3 rows: Discs: Minimum cost: 9"."""
        if not number.after.strip() or number.before.rstrip().endswith((":", "?", "=")):
            return False
        _, _, rest_of_the_line = number.line.rpartition(number.after)
        return bool(_TWO_PROMPTS_END.search(rest_of_the_line))

    def is_in_a_row_of_the_matrix(number: _Candidate) -> bool:
        if _TWO_PROMPTS_END.search(number.before):  # so the other numbers on its line are those of prompts
            return False
        return number.total.value in cells and len(_NUMBER.findall(number.line)) > 2

    def is_called_the_discs(number: _Candidate) -> bool:
        is_beside_the_word = bool(_ABOUT_DISCS.search(number.before)) or number.after.startswith(" dis")
        return number.total.value == puzzle.discs and is_beside_the_word

    def has_the_other_label(number: _Candidate) -> bool:
        return bool(other_label.search(number.label)) and lacks_the_label(number)

    def could_be_the_discs(number: _Candidate) -> bool:
        return number.total.value == puzzle.discs and lacks_the_label(number)

    def is_in_a_prompt(number: _Candidate) -> bool:
        return number.line.rstrip().endswith((":", "?"))

    def is_too_small(number: _Candidate) -> bool:
        return 0 <= number.total.value < least_total

    def could_be_a_cell(number: _Candidate) -> bool:
        return number.total.value in cells and lacks_the_label(number)

    def is_in_an_answered_prompt(number: _Candidate) -> bool:
        """Such as the 9 of "Enter 9 costs: 334"."""
        if not number.after.strip():
            return False
        _, _, rest_of_the_line = number.line.rpartition(number.after)
        return ":" in rest_of_the_line or "?" in rest_of_the_line

    return [
        is_about_the_run,
        is_in_a_run_of_prompts,
        is_in_a_row_of_the_matrix,
        is_called_the_discs,
        has_the_other_label,
        could_be_the_discs,
        is_in_a_prompt,
        is_too_small,
        could_be_a_cell,
        lacks_the_label,
        is_in_an_answered_prompt,
    ]


def _candidates(text: str, *, whole: bool) -> Iterator[_Candidate]:
    """Find each number in a text that could be the total, with the words around it."""
    for whole_line in text.split("\n"):
        line = _without_numbered_prompts(whole_line[-_LONGEST_LINE:])
        with suppress(NumberError):  # all that follows a label may be one number, such as `2^20 - 1`
            label, _, rest = line.rpartition(":" if ":" in line else "=")
            if " " in rest.strip() and not _NUMBER.search(label) and not any(map(str.isalpha, rest)):
                yield _Candidate(_total(rest, whole=whole), line, label, "")
                continue
        done = 0
        for found in _NUMBER.finditer(line):
            after = _WORD_AFTER.match(line, found.end())
            is_a_version_or_date = found[0].count(".") > 1 and not re.fullmatch(r"\d{1,3}(?:\.\d{3})+", found[0])
            if not is_a_version_or_date:
                before = line[done : found.start()]
                yield _Candidate(_total(found[0], whole=whole), line, before, after[0] if after else "")
            done = found.end()


def _without_numbered_prompts(line: str) -> str:
    """Take out the prompts that differ only in an index. With no one typing, they run together on one line.

    >>> _without_numbered_prompts("Row 1: Row 2: Row 3: Number of discs: Minimum cost: 9")
    ' Number of discs: Minimum cost: 9'
    """

    def wording(part: str) -> str:
        return _INDEX.sub("#", part.strip())

    def is_numbered_prompt(part: str) -> bool:
        is_repeated = wordings[wording(part)] > 1
        return is_repeated and part.lstrip()[:1].isalpha() and bool(_INDEX.search(part))

    parts = _PROMPT.findall(line)
    wordings = Counter(map(wording, parts))
    return "".join(part for part in parts if not is_numbered_prompt(part))


def _total(text: str, *, whole: bool) -> Total:
    text = " ".join(text.split())
    number = _WORDS_AFTER.sub("", _WORDS_BEFORE.sub("", text))
    return as_total(read_number(number or text, whole=whole), text)


def as_total(value: Decimal, text: str) -> Total:
    """Return the number that was read from a text, with the digits that the text shows of it."""
    if abs(value.adjusted()) > _MOST_DIGITS:
        raise NumberError(f"{quoted(text)} has too many digits.")
    if not re.search("[0-9][eE][-+]?[0-9]", text):
        return Total(value)
    shown = len(value.as_tuple().digits)
    return Total(value, shown if shown > 2 else 6)  # C prints six, and leaves off zeros at the end
