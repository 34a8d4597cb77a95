"""Move lists, as people type them and as their programs print them, in any language.

Readers only propose, and know nothing of what is legal. One chooser plays what they propose, and decides.

    stated       reads lines by the `format` that the member gave
    positions    works out the moves from pictures of the pegs
    repeated     reads the template that most lines share, and typed lists
                   symbols → alphabets → cutting → page (templates, columns) → selecting
                   → accounting (leftover), guessing
    numbers      deals bare numbers into moves
    chooser      gives the pegs their names (`naming`), cuts several `runs` apart, and takes one reading or refuses

`python -m solver.tutor.output.moves FILE [DISCS]` prints each stage for a text, and the rule that refused it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from solver.errors import CrashError, LoneNumberError, MoveListError
from solver.model.puzzle import Puzzle
from solver.tutor.output.crashes import crash_in, without_crash_report
from solver.tutor.output.moves import numbers, positions, repeated, stated
from solver.tutor.output.moves.chooser import choose
from solver.tutor.output.moves.reading import Proposal, Reading
from solver.tutor.output.moves.symbols import prepared
from solver.tutor.output.source import is_source_code

__all__ = ["Reading", "read_list"]

_BEGINNING = 60_000  # characters of a long output that are read first
_LONE_NUMBER = re.compile(
    r"\s*+(?:(?i:moves|total|answer) ?[:=]? ?)?[0-9][0-9,.]{0,400}+(?: (?i:moves?|steps?))?[.\s]*+"
)
_NUMBER = r"([0-9]{1,3}(?:,[0-9]{3})++|[0-9]{1,30}+)(?:\.0+)?"
_NOUN = r"(?:moves|steps|movements|count|movimientos|movimentos|mouvements|züge|schritte|ходов)"
_ALONE = re.compile(rf"\s*+{_NUMBER}\s*+")
_NAMED = re.compile(rf"\b{_NOUN}\b[^0-9\n]{{0,30}}+{_NUMBER}[.!]?\s*+$|(?<![\w.]){_NUMBER} {_NOUN}\b", re.IGNORECASE)
_NEARBY = 4  # lines
_LONGEST_LINE = 200


def read_list(text: str, puzzle: Puzzle, format: str | None = None, *, one_run: bool = False) -> Reading:
    """Return the moves in a text, and how they were read.

    What is in doubt raises a `MoveListError` that names the line.
    `format` says how each move is written, such as `Move {disc} from {from} to {to}`. With `one_run`, as for an
    answer that earns points, several runs are refused, and so is any line that could be a move but was passed over.
    A very long list is read only as far as is needed to find an illegal move.

    >>> from solver.notation.puzzles import read_puzzle
    >>> read_list("n = 2\\nL nach M\\nL nach R\\nM nach R", read_puzzle(2)).note
    'I read L, M and R as A, B and C, and skipped 1 line with no move in it.'
    """
    if is_source_code(text):
        raise MoveListError("That is source code, and I need the moves that it prints.")
    crash = crash_in(text)
    try:
        reading = _read_as_far_as_needed(without_crash_report(text) if crash else text, puzzle, format)
    except MoveListError:
        if crash:
            raise CrashError(crash) from None
        raise
    if crash and puzzle.is_solved_by(reading.steps):
        raise CrashError(f"{crash} The moves before the crash do reach the goal.")
    if one_run and reading.doubt:
        raise MoveListError(f"{reading.doubt} Send the moves of one solution, and nothing else.")
    return replace(reading, crash=crash)


def _read_as_far_as_needed(text: str, puzzle: Puzzle, format: str | None) -> Reading:
    """Read a long text's beginning first, and no more of it if that holds an illegal move."""
    if len(text) > 2 * _BEGINNING:
        beginning = _beginning(text)
        try:
            reading = _read(beginning, puzzle, format)
        except MoveListError:
            if not _has_a_usual_line(beginning):  # otherwise a run may only have been cut short
                raise
        else:
            if reading.legal_moves < len(reading.steps) - 10:  # the last few may have been cut short
                return replace(reading, clauses=("stopped reading soon after the illegal move",), count=None)
    return _read(text, puzzle, format)


def _beginning(text: str) -> str:
    """Cut off the beginning of a long text: at the end of a line if there is one, or else at another separator."""
    for mark in "\n; ":
        end = text.rfind(mark, _BEGINNING // 2, _BEGINNING)
        if end > 0:
            return text[:end]
    return text[:_BEGINNING]


def _has_a_usual_line(text: str) -> bool:
    """Say whether some line keeps recurring, as a program's moves do."""
    lines = Counter(re.sub("[0-9]+", "0", line) for line in text.split("\n") if len(line) > 2)
    return bool(lines) and 20 * max(lines.values()) > lines.total() > 20


def _read(text: str, puzzle: Puzzle, format: str | None) -> Reading:
    text = prepared(text)
    if _LONE_NUMBER.fullmatch(text) and not (puzzle.discs == 1 and len(text.strip()) == 2):  # 13 moves one disc
        raise LoneNumberError("That is one number, and I need the moves themselves.")
    reading = choose(stated.propose(text, format) if format else _proposals(text, puzzle), puzzle)
    return replace(reading, count=stated_count(text, reading, puzzle))


def _proposals(text: str, puzzle: Puzzle) -> Iterator[Proposal]:
    """Pick the reader that fits a text, and give its proposals.

    Moves that are printed count before pictures of the pegs, since they may be wrong where those are right.
    """
    pictures = positions.find(text, puzzle)
    listing = repeated.find(positions.blanked(text, pictures), puzzle)
    if pictures and not (listing and listing.has_a_move_between(len(pictures))):
        return positions.propose(text, pictures, puzzle)
    if (listing is None or listing.has_only_numbers) and positions.lists_only_towers(text, puzzle):
        raise MoveListError("That shows the discs of whole towers, and I need the moves from one to the other.")
    if listing is None or listing.could_be_bare_numbers:
        run = numbers.find(text, has_other_reading=listing is not None)
        if run:
            return numbers.propose(run, listing, puzzle)
    if listing is None:
        raise repeated.why_none(text, puzzle)
    return listing.propose()


def stated_count(text: str, reading: Reading, puzzle: Puzzle) -> int | None:
    """Return a number that is called the moves, or else one that stands alone and is not the number of discs."""
    if puzzle.is_priced or not reading.lines or reading.doubt:  # a total may be a cost, or another run's
        return None
    first = reading.lines[0]
    last = reading.lines[-1]
    if first == last and not re.search("[^0-9\\s]", text):  # bare numbers, which were dealt into moves
        return None
    # Only the lines around the moves are split off, since there may be a million moves.
    *before, _ = text.split("\n", first - 1)
    _, *after = text.rsplit("\n", text.count("\n") + 1 - last)
    before = [line[:_LONGEST_LINE] for line in before if line.strip()]
    after = [line[:_LONGEST_LINE] for line in after if line.strip()]
    nearby = before[-_NEARBY:] + after[:_NEARBY]
    named = [found[1] or found[2] for found in map(_NAMED.search, nearby) if found]
    adjacent = after[:1]
    if before and (before[-1].strip() != str(puzzle.discs) or len(reading.steps) == puzzle.discs):
        adjacent.insert(0, before[-1])
    alone = [found[1] for found in map(_ALONE.fullmatch, adjacent) if found]
    counts = [int(number.replace(",", "")) for number in named or alone]
    if len(reading.steps) in counts:
        return len(reading.steps)
    return next((count for count in counts if count != puzzle.discs), None)  # "Moves for n = 3" is a heading
