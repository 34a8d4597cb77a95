"""A text as records, one for each move or other stretch of a line, grouped by their templates."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress, islice, pairwise, repeat

from solver.model.puzzle import Puzzle
from solver.tutor.output.moves import words
from solver.tutor.output.moves.alphabets import PAIRED, PEG, Alphabet, shape_of
from solver.tutor.output.moves.columns import SAMPLE, Columns, Ends
from solver.tutor.output.moves.cutting import cut_at, cuts_in
from solver.tutor.output.moves.reading import Written, rank
from solver.tutor.output.moves.symbols import ARROW, number_in
from solver.tutor.output.moves.templates import Template

_SEPARATORS = ",;|.-="
_MOST_WORDINGS = 40  # the commonest templates; prose has a wording for every move


@dataclass(eq=False)
class Wording:
    """The records of one template that holds a move, and their `places` among all the records."""

    columns: Columns
    places: Sequence[int]

    @property
    def template(self) -> Template:
        return self.columns.template

    @property
    def ends(self) -> Ends:
        return self.columns.ends[0]

    @property
    def link(self) -> list[str]:
        """The words and marks between a move's two pegs, or before its only one."""
        if self.ends.source is None:
            return self.template.gaps[self.ends.target]
        return self.template.between(self.ends.source, self.ends.target)

    @property
    def is_linked(self) -> bool:
        return not words.LINKS.isdisjoint(self.link)

    @property
    def states_direction(self) -> bool:
        """Say whether a word, an arrow or a table's heading says which peg is the source."""
        if self.ends.source is None:
            return True
        return bool(self.template.direction(self.ends.source, self.ends.target)) or self.columns.has_headings

    @property
    def has_one_peg(self) -> bool:
        return self.ends.source is None

    @property
    def is_unambiguous(self) -> bool:
        return len([ends for ends in self.columns.ends if ends.is_likely]) == 1

    @cached_property
    def is_numbered(self) -> bool:
        """Say whether the rows are counted without a gap, so that nothing between them can be a move."""
        columns = (cells for slot, cells in enumerate(self.columns.cells) if slot not in self.ends.slots)
        counters = (all(ord(below) == ord(above) + 1 for above, below in pairwise(cells)) for cells in columns)
        return len(self.places) > 2 and any(counters)

    @property
    def varies(self) -> bool:
        return any(self.columns.varies(slot) for slot in self.ends.slots)

    @property
    def peg_columns(self) -> list[str]:
        """The cells of the source's column, if there is one, and of the target's."""
        return [self.columns.cells[slot] for slot in self.ends.slots]

    @property
    def is_aside(self) -> bool:
        """Say whether it looks like a heading or the trace of a call. It is taken for moves only if nothing else is."""
        return self.columns.names_a_third_peg or self.template.is_about_a_tower

    @property
    def is_a_remark(self) -> bool:
        """Say whether it is an aside, or a line or two that speak of the whole task."""
        task_words = self.template.words & words.WHOLE_TASK - words.PEG_NOUNS
        return self.is_aside or (len(self.places) < 3 and bool(task_words))

    @property
    def weight(self) -> tuple[int, ...]:
        """A key that sorts wordings, with the likeliest to be the moves last."""
        rows = len(self.places)
        if rows > 1 and self.is_linked:
            score = 6 * rows
        elif rows > 1 and any(map(str.isalpha, self.link)):
            score = 2 * rows
        else:
            score = rows
        names_a_disc = bool(self.template.words & words.DISC)
        return rank(
            recurs=rows > 1,
            has_two_pegs=not self.has_one_peg,
            is_no_remark=not self.is_a_remark,
            score=score,
            is_linked=self.is_linked,
            names_a_disc=names_a_disc,
            starts_late=self.places[0],
        )

    def written(self, record: str, ends: Ends, disc_slot: int | None) -> Written:
        """Read the move in one record, from these slots."""
        name = self.columns.alphabet.name_of
        at = self.template.places
        disc = None if disc_slot is None else number_in(record[at[disc_slot]])
        source = None if ends.source is None else name(record[at[ends.source]])
        return Written(source, name(record[at[ends.target]]), disc)


class Page:
    """A text that was cut into records, under one alphabet.

    Record i has `shapes[i]`, and stands on `lines[i]`. With `first_line`, all count as being on that line.
    """

    def __init__(self, lines: Sequence[str], alphabet: Alphabet, puzzle: Puzzle, first_line: int | None = None) -> None:
        self.alphabet = alphabet
        self.puzzle = puzzle
        self._is_of_our_making = first_line is not None
        self._templates: dict[str, Template] = {}
        self._cuts: dict[str, list[int]] = {}
        # There may be a million lines, so each different one is cut once, and the rest is left to `map`.
        cut = {line: self._records_of(alphabet.marked(line)) for line in dict.fromkeys(lines)}
        pieces = list(map(cut.__getitem__, lines))
        self.records = list(chain.from_iterable(pieces))
        numbers = repeat(first_line) if first_line else range(1, len(lines) + 1)
        self.lines = array("I", chain.from_iterable(map(repeat, numbers, map(len, pieces))))
        shapes = {record: shape_of(record) for record in set(chain.from_iterable(cut.values()))}
        self.shapes = list(map(shapes.__getitem__, self.records))
        self.counts = Counter(self.shapes)

    def text_of(self, place: int) -> str:
        """Return a record as the member wrote it, if it has a line to itself, and otherwise word for word."""
        line = self.lines[place]
        if self.lines[max(0, place - 1) : place + 2].count(line) > 1 or self._is_of_our_making:
            return self.alphabet.spelled(self.records[place][:40])
        return self.alphabet.vocabulary.lines[line - 1]

    def template(self, shape: str) -> Template:
        if shape not in self._templates:
            self._templates[shape] = Template(shape, self.alphabet.vocabulary)
        return self._templates[shape]

    @cached_property
    def wordings(self) -> list[Wording]:
        """The templates that could hold moves, the likeliest first."""
        shapes = (shape for shape, _ in self.counts.most_common() if self.alphabet.peg in shape)
        found = filter(None, map(self._wording, islice(shapes, _MOST_WORDINGS)))
        return sorted(found, key=lambda wording: wording.weight, reverse=True)

    def _wording(self, shape: str) -> Wording | None:
        template = self.template(shape)
        first = self.shapes.index(shape)
        records = compress(self.records, map(shape.__eq__, self.shapes))
        rows = list(islice(records, min(SAMPLE, self.counts[shape])))
        labels = self._headings(first, template) or template.labels
        columns = Columns(template, labels, rows, self.alphabet, self.puzzle)
        return Wording(columns, self.places_of({shape})) if columns.ends else None

    def places_of(self, shapes: Iterable[str]) -> Sequence[int]:
        return array("I", compress(range(len(self.shapes)), map(set(shapes).__contains__, self.shapes)))

    def _headings(self, first: int, template: Template) -> list[str] | None:
        """Give the names of a table's columns, if the line above its first row has one for each, with from and to."""
        above = self.template(self.shapes[first - 1]) if first else template
        names = [part for part in above.gaps[0] if part.isalpha() and part not in words.PEG_NOUNS | words.IDLE]
        named = words.TO.intersection(names) and words.FROM.intersection(names)
        fits = not above.slots and not template.words and len(names) == len(template.slots)
        return names if named and fits else None

    def _records_of(self, line: str) -> list[str]:
        shape = shape_of(line)
        if shape not in self._cuts:
            self._cuts[shape] = cuts_in(shape, self.alphabet)
        pieces = cut_at(line, self._cuts[shape])
        kept = {piece: self._record(piece, is_whole_line=len(pieces) == 1) for piece in set(pieces)}
        return [kept[piece] for piece in pieces if kept[piece]]

    def _record(self, piece: str, *, is_whole_line: bool) -> str:
        """Strip the separators around a piece. Nothing is left if it only joins two moves, as "then" does."""
        record = piece.strip(_SEPARATORS)
        if not is_whole_line and re.fullmatch(f"{ARROW}?{PEG}{PAIRED}{PEG}{ARROW}?", shape_of(record)):
            return record.strip(ARROW)  # AC -> AB
        template = self.template(shape_of(record))
        return record if template.slots or (template.words and (is_whole_line or not template.is_typed)) else ""
