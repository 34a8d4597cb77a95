"""The template of a line: its words and marks, with a slot for each name or number."""

from difflib import SequenceMatcher
from functools import cached_property

from solver.tutor.output.moves import words
from solver.tutor.output.moves.alphabets import NUMBER, PAIRED, PEG
from solver.tutor.output.moves.symbols import ARROW, Vocabulary

_UNTELLING = words.PEG_NOUNS | words.IDLE
_LONGEST_COMPARED = 60  # symbols


class Template:
    """The words and marks that some lines share, around slots for their pegs and numbers.

    Slots are numbered from 0. Gap i is what stands before slot i, and the last gap ends the line.
    """

    def __init__(self, shape: str, vocabulary: Vocabulary) -> None:
        self.shape = shape
        self._vocabulary = vocabulary
        self.places = [at for at, symbol in enumerate(shape) if symbol in (PEG, NUMBER)]
        self.slots = [shape[at] for at in self.places]
        self.words = frozenset(vocabulary.words[symbol] for symbol in set(shape) if symbol in vocabulary.words)

    @cached_property
    def gaps(self) -> list[list[str]]:
        gaps = self.shape.replace(PAIRED, ">").replace(NUMBER, PEG).split(PEG)
        return [self._vocabulary.spelled(gap).split() for gap in gaps]

    @cached_property
    def labels(self) -> list[str]:
        """Return the last word or arrow before each slot, leaving out such words as "peg"."""
        labels = []
        for gap in self.gaps:
            kept = [part for part in gap if (part.isalpha() or part in "→←+") and part not in _UNTELLING]
            if len(kept) > 1 and len(kept[-1]) == 1 and kept[-1].isascii() and kept[-1] not in "ad+":
                kept.pop()  # the T of T1
            if kept:
                labels.append(kept[-1])
            else:
                labels.append("=" if "=" in gap else "")
        return labels

    @property
    def is_bare(self) -> bool:
        """Say whether it has only fields and marks, and no word or arrow."""
        return not self.words and ARROW not in self.shape and PAIRED not in self.shape

    @property
    def is_typed(self) -> bool:
        """Say whether it says no more than a move that is typed by hand does."""
        return self.words <= words.TYPED

    @cached_property
    def is_about_a_tower(self) -> bool:
        """Say whether it speaks of several discs or of a call, or is one, such as `solve(3, A, C)`."""
        name, bracket, arguments = self.shape.partition("(")
        is_call = bool(bracket) and name[-1:] in self._vocabulary.words and len(self.slots) > 2
        links = words.LINKS.intersection(self._vocabulary.spelled(arguments).split())
        return bool(self.words & words.TRACE) or (is_call and not links)

    def between(self, first: int, second: int) -> list[str]:
        low, high = sorted((first, second))
        return [part for gap in self.gaps[low + 1 : high + 1] for part in gap]

    def direction(self, first: int, second: int) -> int | None:
        """Give 1 if the words say that the earlier slot is the source, and -1 if the later one is."""
        first, second = sorted((first, second))
        return words.direction(self.labels[first], self.between(first, second), self.gaps[second + 1])

    def directed(self, first: int, second: int) -> tuple[int, int]:
        """Put two slots in the order source, target. That is their own, unless a word or an arrow says otherwise."""
        return (second, first) if self.direction(first, second) == -1 else (first, second)

    def missing_from(self, usual: "Template") -> int:
        """Count the symbols of the usual template that this one lacks."""
        shape = self.shape[:_LONGEST_COMPARED]
        whole = usual.shape[:_LONGEST_COMPARED]
        blocks = SequenceMatcher(None, shape, whole, autojunk=False).get_matching_blocks()
        return len(whole) - sum(block.size for block in blocks)

    def resembles(self, usual: "Template") -> bool:
        """Say whether this looks like a move of the usual template with some part lost, changed or added."""
        shape = self.shape[:_LONGEST_COMPARED]
        whole = usual.shape[:_LONGEST_COMPARED]
        shortest_start = 3 if self.words and PEG not in shape else 2
        if len(shape) >= shortest_start and self.slots and whole.startswith(shape):
            return True
        may_lack = max(1, len(whole) // 3)
        if len(set(whole) - set(shape)) > may_lack:  # a quick test, since most records are nothing like it
            return False
        missing = self.missing_from(usual)
        return missing == 0 or (missing <= may_lack and len(shape) <= len(whole) + 2)
