"""The reader of lines that share a template. A program prints every move with one or two, whatever its language.

A list typed by hand is read the same way: there, each way of writing a move is a template of its own.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from solver.errors import MoveListError
from solver.model.puzzle import Puzzle
from solver.tutor.output.moves import alphabets
from solver.tutor.output.moves.accounting import account_for
from solver.tutor.output.moves.alphabets import NUMBER, PEG, Alphabet, shape_of
from solver.tutor.output.moves.columns import Ends
from solver.tutor.output.moves.guessing import guess_in
from solver.tutor.output.moves.page import Page, Wording
from solver.tutor.output.moves.reading import Proposal, Written, rank, unreadable
from solver.tutor.output.moves.selecting import Selection, selections
from solver.tutor.output.moves.symbols import ARROW, Vocabulary, lines_of_symbols

ENOUGH = 3  # rows that make a template more than a heading and a closing line
_SAMPLE_LINES = 300
_SAMPLE_SYMBOLS = 1500
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


class Listing(NamedTuple):
    """A page that seems to hold moves."""

    page: Page

    @property
    def main(self) -> Wording:
        return self.page.wordings[0]

    @property
    def could_be_bare_numbers(self) -> bool:
        """Say whether the lines may not be the moves: there are few of them, or each has four numbers and no words."""
        main = self.main
        is_wide = self.page.alphabet.peg == NUMBER and not main.template.words and len(main.template.slots) > 3
        return not main.is_linked and (len(main.places) < ENOUGH or is_wide)

    @property
    def has_only_numbers(self) -> bool:
        """Say whether its pegs would be numbers, with no word or arrow to link them."""
        return self.page.alphabet.peg == NUMBER and not self.main.is_linked

    def has_a_move_between(self, pictures: int) -> bool:
        """Say whether there are enough moves to stand between so many pictures of the pegs."""
        return (self.main.is_linked or self.main.varies) and 2 * len(self.main.places) >= min(pictures - 1, 2 * ENOUGH)

    def propose(self) -> Iterator[Proposal]:
        """First the likely choice of lines, with each way to find the pegs in them, and then the other choices."""
        first, *others = selections(self.page)
        likely = [ends for ends in self.main.columns.ends if ends.is_likely] or self.main.columns.ends[:1]
        yield from (self._proposal(first, ends) for ends in likely)
        unlikely = self.main.columns.ends[len(likely) :]
        yield from (replace(self._proposal(first, ends), likely=False) for ends in unlikely)
        yield from (self._proposal(other, ends) for other in others for ends in likely)

    def _proposal(self, selection: Selection, ends: Ends) -> Proposal:
        page = self.page
        main = self.main
        records = list(map(page.records.__getitem__, selection.places))
        for at, record in selection.trimmed.items():
            records[at] = record
        ways = {wording.template.shape: self._way(wording, ends) for wording in selection.wordings}
        meanings: dict[Hashable, Written] = {}
        for record in dict.fromkeys(records):
            wording, own_ends, disc_slot = ways[shape_of(record)]
            meanings[record] = wording.written(record, own_ends, disc_slot)
        clauses: tuple[str, ...] = ()
        if ends.source is None:
            clauses = ("read each move as a disc and the peg that it goes to",)
        elif len(main.columns.ends) > 1 and not main.is_linked and max(ends.source, ends.target) < len(_ORDINALS):
            which = f"{_ORDINALS[ends.source]} and {_ORDINALS[ends.target]}"
            clauses = (f"took the {which} numbers of each move as from and to",)
        lines = list(map(page.lines.__getitem__, selection.places)) if len(records) < len(page.records) else page.lines
        account = account_for(page, selection)
        account = replace(account, guess=account.guess or guess_in(page, selection))
        return Proposal(records, meanings, lines, account, selection.likely, clauses)

    def _way(self, wording: Wording, ends: Ends) -> tuple[Wording, Ends, int | None]:
        """Give a wording with the slots of its pegs and of its disc.

        One with the same slots as the main wording, such as a base case's, has its pegs in the same ones.
        """
        has_those_ends = any(own.slots == ends.slots for own in wording.columns.ends)
        own = ends if has_those_ends and wording.template.slots == self.main.template.slots else wording.ends
        return wording, own, wording.columns.disc_slot(own)


def find(text: str, puzzle: Puzzle) -> Listing | None:
    """Find moves that stand one or several to a line; or else that take several lines each, or follow a prompt."""
    vocabulary = Vocabulary(text)
    lines = lines_of_symbols(vocabulary)
    sample = _sample(lines)
    best = _best_page(sample, vocabulary, puzzle)
    if not (best and _is_sure(best)) and _has_few_shapes(sample):
        spread = _best_page(["".join(sample)], vocabulary, puzzle)
        if spread and _rows(spread) >= ENOUGH and (spread.alphabet.peg == PEG or spread.wordings[0].is_linked):
            return _listing(Page(["".join(lines)], spread.alphabet, puzzle))
    if best is None and len(sample) == 1:
        lines = [line.rpartition(":")[2] for line in lines]
        best = _best_page(_sample(lines), vocabulary, puzzle)
    return _listing(Page(lines, best.alphabet, puzzle)) if best else None


def _has_few_shapes(sample: list[str]) -> bool:
    """Say whether the lines repeat enough that a move may take several of them."""
    shapes = {shape_of(line) for line in sample}
    return len(sample) > 2 and 2 * len(shapes) <= max(len(sample), 30)


def find_in_numbers(text: str, line: int, puzzle: Puzzle) -> Listing | None:
    """Find moves in lines of our own making, which all stand for one line of the member's."""
    vocabulary = Vocabulary(text)
    return _listing(Page(lines_of_symbols(vocabulary), Alphabet(vocabulary), puzzle, line))


def why_none(text: str, puzzle: Puzzle) -> MoveListError:
    """Name the first line that was meant as a move, if there is one."""
    vocabulary = Vocabulary(text[:4000])
    page = Page(lines_of_symbols(vocabulary), alphabets.letters(vocabulary, puzzle.pegs).either_case, puzzle)
    for place, shape in enumerate(page.shapes):
        if page.template(shape).is_typed and (PEG in shape or (ARROW in shape and NUMBER in shape)):
            first_is_clear = len(shape) > 3 and shape[0] == shape[2] in (PEG, NUMBER)
            move = 2 if first_is_clear else 1
            return unreadable(move, page.lines[place], page.text_of(place))
    return MoveListError("I found no moves in that.")


def _listing(page: Page) -> Listing | None:
    return Listing(page) if page.wordings else None


def _sample(lines: Sequence[str]) -> list[str]:
    """Return as much as shows the template. Lines that repeat cost nothing, so a long introduction is passed."""
    sample = []
    seen = set()
    room = _SAMPLE_SYMBOLS
    for line in filter(None, lines[: 4 * _SAMPLE_LINES]):
        sample.append(line[:room])
        if line not in seen:
            is_early = len(sample) < 10  # one long line at the start must not use all the room
            room -= min(len(line), _SAMPLE_SYMBOLS // 2) if is_early else len(line)
        seen.add(line)
        if room <= 0 or len(sample) == _SAMPLE_LINES:
            break
    return sample


def _best_page(sample: list[str], vocabulary: Vocabulary, puzzle: Puzzle) -> Page | None:
    """Return the alphabet under which most of the sample looks like moves. On a tie, the first that is tried."""

    def pages(candidates: Iterator[Alphabet]) -> list[Page]:
        return [page for page in (Page(sample, alphabet, puzzle) for alphabet in candidates) if page.wordings]

    letters = pages(iter(alphabets.letters(vocabulary, puzzle.pegs)))
    if len(letters) == 2:
        capitals, either_case = letters
        main = capitals.wordings[0]
        says_a = len(main.places) > 1 and "a" in main.template.words  # as Spanish does
        letters = [either_case if _rows(either_case) > _rows(capitals) and not says_a else capitals]
    if letters and _holds_only_moves(letters[0]):
        return letters[0]
    varying = [page for page in pages(alphabets.varying(sample, vocabulary, puzzle.pegs)) if page.wordings[0].varies]
    others = pages(chain([Alphabet(vocabulary)], alphabets.flanking(sample, vocabulary, puzzle.pegs)))
    found = [*letters, *sorted(varying, key=_rows, reverse=True), *others]
    whole = [page for page in found if not any(_lacks_a_name_of(page, other) for other in found)]
    return max(whole, key=_merit, default=None)


def _is_sure(page: Page) -> bool:
    """Say whether the lines are plainly the moves. With one peg to a line, a move may also take two lines."""
    main = page.wordings[0]
    if main.has_one_peg:
        return 3 * _rows(page) > 2 * len(page.records)
    return _rows(page) >= ENOUGH or main.is_linked


def _holds_only_moves(page: Page) -> bool:
    return _rows(page) == len(page.records) and not page.wordings[0].is_aside and not page.wordings[0].has_one_peg


def _rows(page: Page) -> int:
    """Count the records of a page that look like moves."""
    main = page.wordings[0]
    wordings = page.wordings if page.alphabet.are_letters else [main]
    return sum(len(wording.places) for wording in wordings if wording.has_one_peg == main.has_one_peg)


def _lacks_a_name_of(page: Page, other: Page) -> bool:
    """Say whether a page takes one of the other's pegs for a word, as A, B and C would the T of A, T and C."""
    records = set(page.records)
    used = {name for name in page.alphabet.names if any(page.alphabet.marked(name) in record for record in records)}
    return bool(used) and used < set(other.alphabet.names) and _rows(page) < _rows(other)


def _merit(page: Page) -> tuple[int, ...]:
    main = page.wordings[0]
    rows = _rows(page)
    is_named = rows >= ENOUGH and page.alphabet.peg == PEG
    return rank(
        rows=min(rows, ENOUGH),
        has_two_pegs=not main.has_one_peg,
        is_no_aside=not main.is_aside,
        is_linked_or_named=main.is_linked or is_named,
        is_one_named_move=page.alphabet.peg == PEG and rows == 1,
    )
