"""Which slots of a template could be from, to and the disc, judged by the words beside them and what they hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from typing import NamedTuple

from solver.model.puzzle import Puzzle
from solver.tutor.output.moves import words
from solver.tutor.output.moves.alphabets import NUMBER, PEG, Alphabet
from solver.tutor.output.moves.reading import rank
from solver.tutor.output.moves.symbols import number_in
from solver.tutor.output.moves.templates import Template

SAMPLE = 64  # rows; a column shows what it is in far fewer
_MOST_SLOTS = 16


class Ends(NamedTuple):
    """The slots of a move's pegs. With no `source`, the disc says where it starts. Unlikely ones are tried last."""

    source: int | None
    target: int
    is_likely: bool = True

    @property
    def slots(self) -> tuple[int, ...]:
        return (self.target,) if self.source is None else (self.source, self.target)


class _Signs(NamedTuple):
    """What shows that two slots of numbers are a move's pegs. Each counts only where those before it are equal."""

    neither_counts: bool
    says_from_and_to: bool
    neither_is_the_disc: bool
    is_linked: bool
    says_to: bool


@dataclass(eq=False)
class Columns:
    """The first rows of one template, slot by slot. `labels` are the words before the slots, or above them."""

    template: Template
    labels: Sequence[str]
    rows: Sequence[str]
    alphabet: Alphabet
    puzzle: Puzzle

    @cached_property
    def cells(self) -> list[str]:
        return ["".join(row[place] for row in self.rows) for place in self.template.places]

    @cached_property
    def ends(self) -> list[Ends]:
        """Return the ways to find a move in the rows, the likeliest first; none if they hold no move."""
        if not 2 <= len(self.template.slots) <= _MOST_SLOTS:
            return []
        return self._by_name() if self.alphabet.peg == PEG else self._by_number()

    @cached_property
    def names_a_third_peg(self) -> bool:
        if self.alphabet.peg == PEG:
            return len(self._named_slots) > 2
        return not words.VIA.isdisjoint(self.labels) and self._from_and_to(range(len(self.cells))) is not None

    @property
    def has_headings(self) -> bool:
        """Say whether the labels come from a line above the rows, which names from and to."""
        return self.labels != self.template.labels

    def counts(self, slot: int) -> bool:
        """Say whether a column goes up or down from row to row, as a counter does."""
        cells = self.cells[slot]
        if self.template.slots[slot] != NUMBER or len(cells) < 3:
            return [*map(number_in, cells)] in ([1], [1, 2])
        rises = all(above < below for above, below in pairwise(cells))
        falls = all(above > below for above, below in pairwise(cells))
        return rises or falls

    def varies(self, slot: int) -> bool:
        return len(set(self.cells[slot])) > 1

    def disc_slot(self, ends: Ends) -> int | None:
        """Return the slot that holds the disc, if one surely does."""
        if ends.source is None:
            return ends.target - 1
        slots = [slot for slot, kind in enumerate(self.template.slots) if kind == NUMBER and slot not in ends.slots]
        if named := [slot for slot in slots if self.labels[slot] in words.DISC]:
            return named[0]
        possible = [slot for slot in slots if self._could_be_the_disc(slot, ends.source, ends.target)]
        return possible[0] if len(possible) == 1 and not self.puzzle.is_priced else None  # it may be a price

    def _could_be_the_disc(self, slot: int, source: int, target: int) -> bool:
        cells = self.cells[slot]
        most = self.puzzle.discs + 1 if len(self.rows) > 2 else self.puzzle.discs  # a program may be off by one
        moves = list(zip(self.cells[source], self.cells[target], cells, strict=True))
        is_the_spare = len(moves) > 2 and all(len(set(move)) == 3 and set(move) == set(moves[0]) for move in moves)
        is_constant = len(cells) > 1 and not self.varies(slot)
        is_a_line_number = self._numbers_the_line(slot) and not self._alternates(slot)
        is_something_else = is_a_line_number or self.labels[slot] in words.COUNTER | words.VIA
        is_small = all(number is not None and number <= most for number in map(number_in, cells))
        return is_small and not (is_the_spare or is_constant or is_something_else or self.counts(slot))

    def _numbers_the_line(self, slot: int) -> bool:
        """Say whether a slot is the number of a line in a list, as in `1.` or `1)`."""
        return slot == 0 and not self.template.gaps[0] and self.template.gaps[1][:1] in (["."], [")"])

    def _from_and_to(self, slots: Sequence[int], froms: frozenset[str] = words.ENGLISH_FROM) -> Ends | None:
        """Return the slots that the words "from" and "to" mark."""
        sources = [slot for slot in slots if self.labels[slot] in froms - {"←"}]
        targets = [slot for slot in slots if self.labels[slot] in words.TO - {"on", "→"}]
        return Ends(sources[0], targets[0]) if len(sources) == len(targets) == 1 else None

    # Pegs with names

    @cached_property
    def _named_slots(self) -> list[int]:
        """The slots that hold a peg's name. Of three or more, one may be the disc's name, or the word "a"."""
        slots = [slot for slot, kind in enumerate(self.template.slots) if kind == PEG]
        for slot in sorted(slots, key=lambda slot: slot in (slots[0], slots[-1])):
            is_a_word = len(self.rows) > 1 and {*map(self.alphabet.name_of, self.cells[slot])} == {"a"}
            if len(slots) > 2 and (is_a_word or (self.labels[slot] in words.DISC and slot == slots[0])):
                slots.remove(slot)
        return slots

    def _by_name(self) -> list[Ends]:
        template = self.template
        slots = self._named_slots
        if len(slots) == 1:
            return self._disc_and_peg()
        if len(slots) == 3 and not template.is_typed:
            if marked := self._from_and_to(slots, words.FROM):
                return [marked]
            pairs = [(first, second) for first, second in pairwise(slots) if self.labels[second] not in words.VIA]
            linked = [pair for pair in pairs if words.LINKS.intersection(template.between(*pair))]
            return [Ends(*template.directed(*linked[0]))] if len(linked) == 1 else []
        if len(slots) != 2:
            return []
        link = template.between(*slots)
        is_one_typed_move = template.is_typed and len(self.rows) == 1
        is_one_word_twice = len({*self.cells[slots[0]], *self.cells[slots[1]]}) == 1 and not is_one_typed_move
        has_lost_a_peg = len(link) > 1 and link[-1] in ",;" and link[-2] in words.LINKS and link[0] != link[-1]
        if is_one_word_twice or has_lost_a_peg:
            return []
        by_headings = self._from_and_to(slots, words.FROM) if self.has_headings else None
        return [by_headings or Ends(*template.directed(*slots))]

    def _disc_and_peg(self) -> list[Ends]:
        """Find a move that names only its disc and its target, as `disc 1 to C` does, perhaps after a counter."""
        slots = [slot for slot in range(len(self.cells)) if len(self.rows) < 3 or not self.counts(slot)]
        if len(slots) != 2 or slots[1] != slots[0] + 1 or self.template.slots[slots[0]] != NUMBER:
            return []
        disc, peg = slots
        is_named = self.labels[disc] in words.DISC
        is_a_peg = self._holds_pegs(peg) if self.alphabet.peg == NUMBER else self.alphabet.are_letters
        is_a_word = {*map(self.alphabet.name_of, self.cells[peg])} == {"a"}
        is_another_peg = self.labels[peg] in words.FROM | words.VIA
        if not is_a_peg or is_a_word or is_another_peg or self.labels[disc] in words.COUNTER:
            return []
        return [Ends(None, peg, is_named or not self._holds_pegs(disc))] if is_named or len(self.rows) > 2 else []

    # Pegs with numbers

    def _by_number(self) -> list[Ends]:
        template = self.template
        every = range(len(self.cells))
        if marked := self._from_and_to(every, words.FROM if self.has_headings else words.ENGLISH_FROM):
            return [marked]
        links = len([gap for gap in template.gaps[1:-1] if words.LINKS.intersection(gap)])
        is_a_table = not template.words and not links and len(every) > 3 and not any(map(self.counts, every))
        if is_a_table or (links > 1 and len(self.rows) < 3):  # 1 → 2 → 3
            return []
        slots = self._numbered_slots(is_linked=links > 0)[-5:]
        signs = {pair: self._signs(*pair) for pair in combinations(slots, 2)}
        best = max(signs.values(), default=None)

        def likelihood(pair: tuple[int, int]) -> tuple[_Signs, tuple[int, ...]]:
            first, second = pair
            return signs[pair], rank(closeness=first - second, lateness=first)

        pairs = sorted(signs, key=likelihood, reverse=True)
        ways = [Ends(*template.directed(*pair), is_likely=signs[pair] == best) for pair in pairs]
        return sorted([*ways, *self._disc_and_peg()], key=lambda ends: not ends.is_likely)

    def _numbered_slots(self, is_linked: bool) -> list[int]:
        """Give the slots whose numbers could be pegs."""
        every = list(range(len(self.cells)))
        slots = [slot for slot in every if self._holds_pegs(slot) and self.labels[slot] not in words.VIA]
        if len(every) == 2 and (is_linked or not self.template.words):
            are_digits = all((number_in(cell) or 0) < 10 for cell in "".join(self.cells))
            if are_digits or (is_linked and len(set("".join(self.cells))) == self.puzzle.pegs):
                return every  # so that a wrong peg is named as one, and 7, 8 and 9 are three names
        if len(every) > 2 or len(self.rows) < 3:
            slots = [slot for slot in slots if not self._numbers_the_line(slot)]
        varying = [slot for slot in slots if self.varies(slot) and not self.counts(slot)]
        most_fields = 4 if is_linked else 3
        if len(varying) > most_fields:  # there is more than one move to a row
            return []
        if len(varying) > 1 and len(self.rows) > 3:
            return [slot for slot in slots if slot >= varying[0] and not self.counts(slot)]
        is_a_sentence = len(self.rows) == 1 and not self.template.is_typed
        return [] if is_a_sentence and len({self.cells[slot] for slot in slots}) == 1 else slots

    def _holds_pegs(self, slot: int) -> bool:
        """Say whether at least four in five of a column's cells could be the number of a peg."""
        cells = self.cells[slot]
        pegs = [number for number in map(number_in, cells) if number is not None and number <= self.puzzle.pegs]
        return 5 * len(pegs) >= 4 * len(cells)

    def _signs(self, first: int, second: int) -> _Signs:
        discs = [slot for slot in range(len(self.cells)) if self._alternates(slot)]
        discs = discs or [slot for slot, label in enumerate(self.labels) if label in words.DISC]
        is_linked = bool(words.LINKS.intersection(self.template.gaps[second]))
        return _Signs(
            neither_counts=not any(self.labels[slot] in words.COUNTER - {"="} for slot in (first, second)),
            says_from_and_to=self.labels[first] in words.FROM and is_linked,
            neither_is_the_disc=first not in discs and second not in discs,
            is_linked=is_linked,
            says_to=self.labels[second] in words.TO | {"←"},
        )

    def _alternates(self, slot: int) -> bool:
        """Say whether the lowest number is in every other row. Disc 1 makes every other move, and no peg does."""
        cells = self.cells[slot]
        lowest = min(cells)
        if not 4 < len(cells) <= 2 * cells.count(lowest):
            return False
        changes = [above for above, below in pairwise(cells) if (above == lowest) != (below == lowest)]
        return 5 * len(changes) >= 4 * (len(cells) - 1)
