"""Which reader an answer goes to. What a person typed is read whole, and only a program's output is forgiven."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from solver.errors import CrashError, LoneNumberError, MoveListError, NumberError
from solver.limits import MAX_MOVES_TEXT
from solver.model.amounts import counted
from solver.model.position import PEG_NAMES, Step
from solver.model.puzzle import Puzzle
from solver.notation.numbers import TOTAL_WORDS, read_lone_number
from solver.notation.routes import MiscountedError, is_aside, read_route
from solver.notation.text import clean, quoted, with_plain_arrows
from solver.tutor.output.crashes import crash_in
from solver.tutor.output.moves import Reading, read_list, words
from solver.tutor.output.moves.symbols import prepared
from solver.tutor.output.totals import Total, as_total, read_total

_MOST_SHOWN = 40  # moves
_FEWEST_PRINTED = 3  # moves; with fewer, nothing shows that their wording is a program's
_PRINTED_LABEL = re.compile(
    r"[^\W\d]\)? ?[:=]|\? |cost|price|moves|steps|dis[ck]s|result|résultat|ergebnis|coût|kosten|züge|movim|mouvem"
    r"|стоимость|ходов|花费|代价|费用|コスト|비용",
    re.IGNORECASE,
)
_RANGE_IN_A_PROMPT = re.compile(r"\([0-9]+ ?- ?[0-9]+\) ?[:?]")
_WORKS_ON_A_NUMBER = re.compile(
    r"[0-9][ )]{0,9}[-+*/×x·÷^=][ (*]{0,9}[0-9]|[0-9] ?(?:[+%^]|[km]\b)|[<≈~≠≤≥±√]|!=|(?<![-=>])> ?[0-9]"
    r"|\b[0-9]{1,3} [0-9]{3}\b|[+×÷] ?[0-9](?<![0-9]e\+[0-9])|[0-9] [a-z]+ [-*/x] ?[0-9]",
    re.IGNORECASE,
)
# A person's words, which no program prints beside its result. A line with one is never forgiven.
_QUALIFIER = re.compile(
    r"n't\b|illions?\b|\b(?:not|never|or|than|over|under|about|almost|plus|minus|times|twice|doubled?|half|halved"
    r"|squared|cubed|divided|hundred|thousand|dozen|undo|except|instead|skip|repeat|reversed?|backwards?)\b",
    re.IGNORECASE,
)
_PRINTED_LAYOUT = re.compile(
    r"\t| {4}|: ?\["  # columns, or a picture of the pegs
    r"|^[0-9 ]++$"  # bare numbers
    r"|^(?=[^:]{0,80}?[^\W\d]{3}[^:]{0,40}? [^\W\d]{3})[^:>→]{1,80}:"  # a prompt of several words
    r"|^[^\W\d]{3,20}+: [^\W\d]{3,20}+ [^\W\d]{2}"  # a prompt of one word, and then a sentence
    r"|(?i:\bfrom[ ,]to\b)"  # the headings of a table
)
_PRINTED_TOKEN = re.compile(r"[a-z]++|[0-9]++|[^\s,;.|()\[\]{}\"']")
_WORD = re.compile(r"(?!(?:then|and|left|middle|right)\b)\b[^\W\d_]{3,}+|[^\W\x00-\u2fff]")  # or an Asian character
_PROMPT_WORDS = words.PROMPT | {"anzahl", "der", "de", "di", "nombre", "numero", "número", "dischi", "of", "the"}


def read_typed_total(text: str, puzzle: Puzzle) -> Decimal:
    """Read one number or sum, with at most a plain label or unit.

    >>> from solver.notation.puzzles import read_puzzle
    >>> read_typed_total("2 × 511 + 1 moves for 10 discs", read_puzzle(10))
    Decimal('1023')
    """
    size = re.compile(rf"\b(?:for|with) {puzzle.discs} dis[ck]s?\b", re.IGNORECASE)
    formula = re.compile(rf"\A\s*[a-z] ?\( ?{puzzle.discs} ?\) ?=", re.IGNORECASE)  # as in T(10) = 1023
    return read_lone_number(formula.sub("", size.sub("\n", text)), whole=not puzzle.places, words=TOTAL_WORDS)


def read_total_to_check(text: str, puzzle: Puzzle) -> Total:
    """Read a total that may be typed or printed. One line is typed, unless it has a program's wording and no sum."""
    line = clean(text).strip()
    if "\n" in line or crash_in(text):
        return read_total(text, puzzle)
    try:
        return as_total(read_typed_total(text, puzzle), line)
    except NumberError:
        has_a_sum = _WORKS_ON_A_NUMBER.search(_RANGE_IN_A_PROMPT.sub(":", line))
        if has_a_sum or _QUALIFIER.search(line) or not _PRINTED_LABEL.search(line):
            raise
    return read_total(text, puzzle)


def read_typed_route(text: str, puzzle: Puzzle) -> Reading:
    """Read a route that is handed in as an answer. A program's output is taken too, if none of it is passed over."""
    reading = _read_whole_route(text, puzzle)
    if reading.count not in (None, len(reading.steps)):
        listed = counted(len(reading.steps), "move")
        raise MiscountedError(f"It gives the number of moves as {reading.count:,}, but I count {listed}.")
    return reading


def _read_whole_route(text: str, puzzle: Puzzle) -> Reading:
    """Read a route as typed, or else as a program's output in which every line is accounted for."""
    try:
        return _as_typed(text, puzzle)
    except MiscountedError:
        raise
    except MoveListError as error:
        refusal = error
    try:
        reading = read_list(text, puzzle, one_run=True)
    except (CrashError, LoneNumberError):
        raise
    except MoveListError:
        raise refusal from None
    if reading.crash:
        raise CrashError(reading.crash)
    if _QUALIFIER.search(text) or not _is_worded_alike(text, reading):
        raise refusal
    if stray := _stray_line(text, reading, puzzle):
        raise MoveListError(
            f"I can't tell what {quoted(stray)} means. Send the moves of one solution, and nothing else."
        )
    return reading


def read_route_to_check(text: str, puzzle: Puzzle, format: str | None = None) -> Reading:
    """Read moves that may be typed or printed. One line is typed, unless it looks like output that lost its lines."""
    if format or len(text) > MAX_MOVES_TEXT:
        return read_list(text, puzzle, format)
    has_lines = "\n" in clean(text).strip()
    try:
        typed = _as_typed(text, puzzle)
    except MoveListError:
        if has_lines or _looks_printed(text):
            return read_list(text, puzzle)
        return _read_whole_route(text, puzzle)
    if has_lines and puzzle.replay(typed.steps).moves < len(typed.steps):  # it may be several runs of a program
        return read_list(text, puzzle)
    if has_lines or text.upper().split() == _pairs(typed.steps):
        return typed
    return replace(typed, clauses=(f"read {as_read(typed.steps)}",))


def as_read(steps: Sequence[Step]) -> str:
    """Show the moves that were read, or the beginning and the end of a long list.

    >>> as_read([Step(0, 1), Step(0, 2)])
    '2 moves: AB AC'
    """
    if len(steps) > _MOST_SHOWN:
        half = _MOST_SHOWN // 2
        shown = [*_pairs(steps[:half]), "…", *_pairs(steps[-half:])]
    else:
        shown = _pairs(steps)
    return f"{counted(len(steps), 'move')}: {' '.join(shown)}"


def _as_typed(text: str, puzzle: Puzzle) -> Reading:
    route = read_route(text, puzzle)
    return Reading(route.steps, route.lines, count=route.other_count)


def _pairs(steps: Sequence[Step]) -> list[str]:
    return [PEG_NAMES[step.source] + PEG_NAMES[step.target] for step in steps]


def _looks_printed(text: str) -> bool:
    """Say whether a line has a program's layout, the report of a crash, or a word that recurs as in a template."""
    if crash_in(text):
        return True
    if _QUALIFIER.search(text):
        return False
    if _PRINTED_LAYOUT.search(text):
        return True
    return max(Counter(_WORD.findall(text.lower())).values(), default=0) >= _FEWEST_PRINTED


def _is_worded_alike(text: str, reading: Reading) -> bool:
    """Say whether the moves differ only in their pegs and numbers, so that no word was added to one of them."""
    moves = len(reading.steps)
    if moves < _FEWEST_PRINTED:
        return False
    lines = with_plain_arrows(prepared(text)).lower().split("\n")
    listed = " ".join(line for number, line in enumerate(lines, 1) if number in reading.lines)
    if names := "|".join(re.escape(name.lower()) for name in reading.names if not name.isdecimal()):
        listed = re.sub(rf"(?<![a-z])(?:{names}){{1,2}}(?![a-z])", " 0 ", listed)
    shape = ["0" if token.isdecimal() else token for token in _PRINTED_TOKEN.findall(listed)]
    first_move = shape[: len(shape) // moves]
    return shape == first_move * moves


def _stray_line(text: str, reading: Reading, puzzle: Puzzle) -> str | None:
    """Return the first line that holds no move, unless it only gives the size or is another aside."""
    for number, line in enumerate(prepared(text).split("\n"), 1):
        if number in reading.lines or not re.search(r"[^\s=_|+-]", line) or is_aside(line, puzzle):
            continue
        if number > reading.lines[0] or not _is_a_prompt(line, puzzle, len(reading.steps)):
            return line
    return None


def _is_a_prompt(line: str, puzzle: Puzzle, moves: int) -> bool:
    """Say whether a line only asks for the size, or gives it, or gives the number of moves."""
    known = _PROMPT_WORDS | {str(puzzle.discs), str(moves)}
    return known.issuperset(re.findall(r"\w+", line.lower()))
