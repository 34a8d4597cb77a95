"""What a text may call its pegs: letters, other words that stand in for each other, or numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import eq
from typing import NamedTuple

from solver.model.position import PEG_NAMES
from solver.tutor.output.moves import words
from solver.tutor.output.moves.symbols import ARROW, NUMBER_SYMBOLS, Vocabulary, number_in, shared_start

PEG = "P"  # in a line's shape, this stands for any peg's name
NUMBER = "N"  # and this for any number
PAIRED = "~"  # joins the two pegs of AC

_NAME_SYMBOLS = "abcdefghijklmnop"
_NO_NUMBERS = dict.fromkeys(NUMBER_SYMBOLS, NUMBER)
_SHAPE = _NO_NUMBERS | dict.fromkeys(map(ord, _NAME_SYMBOLS), PEG)
_COMPARED_LINES = 30  # the commonest, in which words that stand in for each other are looked for
_LONGEST_LINE = 40  # symbols of a line that are compared
_LONGEST_NAME = 4  # symbols
_ALSO_WORDS = {"ad", "be", "da", "de", "he", "dead", "face", "head", "each", "aged", "edge"}  # with four pegs or more


def shape_of(record: str) -> str:
    """Give a record with all its pegs alike, and all its numbers."""
    return record.translate(_SHAPE)


class Alphabet:
    """Names for the pegs, each a run of symbols. With none, the pegs are numbers."""

    def __init__(self, vocabulary: Vocabulary, names: Sequence[str] = (), *, are_letters: bool = False) -> None:
        self.vocabulary = vocabulary
        self.names = tuple(names)
        self.are_letters = are_letters
        self.peg = PEG if names else NUMBER
        self._symbols = dict(zip(self.names, _NAME_SYMBOLS, strict=False))
        self._spellings = {symbol: _joined(vocabulary.spelled(name)) for name, symbol in self._symbols.items()}
        self._letters = {self._spellings[symbol]: symbol for symbol in self._spellings} if are_letters else {}
        self._name = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)")
        self._table = _Translation(self)

    def marked(self, line: str) -> str:
        """Return the line with a small letter for each peg's name, and its other words in lower case."""
        if self.are_letters:
            return self._without_articles(line).translate(self._table)
        return self._name.sub(lambda name: self._symbols[name[0]], line).translate(self._table)

    def name_of(self, symbol: str) -> str:
        return self._spellings.get(symbol) or self.vocabulary.spelled(symbol)

    def spelled(self, record: str) -> str:
        return " ".join(map(self.name_of, record)).replace(f" {PAIRED} ", "")

    def translated(self, symbol: str) -> str:
        """Give what a symbol becomes in a marked line: a peg, pairs of pegs as in `ACAB`, or a word in lower case."""
        word = self.vocabulary.words.get(symbol)
        if word is None:
            return symbol
        if word in self._letters:
            return self._letters[word]
        others = (other for other in self.vocabulary.words.values() if other not in _ALSO_WORDS)
        if self._is_pairs(word) and (word not in _ALSO_WORDS or (len(word) == 2 and any(map(self._is_pairs, others)))):
            pegs = word.translate(str.maketrans(self._letters))
            return "".join(pegs[at] + PAIRED + pegs[at + 1] for at in range(0, len(pegs), 2))
        return self.vocabulary.word(word.lower())

    def _is_pairs(self, word: str) -> bool:
        return len(word) % 2 == 0 and set(word) <= self._letters.keys()

    def _without_articles(self, line: str) -> str:
        """Replace the article of "move a disc", which is no peg. The `a` of "to a disc 2" is one, and stays."""
        if "a" not in self._letters:
            return line
        article = self.vocabulary.word("a")
        if article not in line:
            return line
        for at in (at for at, symbol in enumerate(line[:-1]) if symbol == article):
            before = self.vocabulary.spelled(line[max(0, at - 1)]).lower()
            after = self.vocabulary.spelled(line[at + 1]).lower()
            is_numbered = number_in(line[at + 2 : at + 3] or " ") is not None
            if after in words.DISC - {"d"} and before not in words.LINKS | {"=", ":", ","} and not is_numbered:
                line = f"{line[:at]}{self.vocabulary.word('the')}{line[at + 1 :]}"
        return line


class _Translation(dict[int, str]):
    """A table for `str.translate`, which asks the alphabet about each symbol when it first comes."""

    def __init__(self, alphabet: Alphabet) -> None:
        self._alphabet = alphabet

    def __missing__(self, code: int) -> str:
        self[code] = self._alphabet.translated(chr(code))
        return self[code]


def _joined(name: str) -> str:
    """Join a name's symbols as they were written: `pegA`, but `first pole`."""
    return re.sub(r" (?=\w$)|(?<=^\w) (?=\w)", "", name)


class Letters(NamedTuple):
    """The two alphabets of A, B and C."""

    capitals: Alphabet
    either_case: Alphabet


def letters(vocabulary: Vocabulary, pegs: int) -> Letters:
    upper = [vocabulary.word(name) for name in PEG_NAMES[:pegs]]
    lower = [vocabulary.word(name.lower()) for name in PEG_NAMES[:pegs]]
    return Letters(Alphabet(vocabulary, upper, are_letters=True), Alphabet(vocabulary, upper + lower, are_letters=True))


def varying(lines: Sequence[str], vocabulary: Vocabulary, pegs: int) -> Iterator[Alphabet]:
    """Return sets of words that stand in for each other, in lines that are otherwise the same."""
    pieces = Counter(piece for line in lines for piece in _periods(line.translate(_NO_NUMBERS), alone=len(lines) < 3))
    groups = _interchangeable(pieces, vocabulary)
    capitals = set(letters(vocabulary, pegs).capitals.names)
    groups = [group for group in groups if not capitals < set(group)]  # beside A, B and C, a D is a wrong peg
    groups.sort(key=lambda group: (len(group) < 3, min(map(len, group))))
    for group in groups[:2]:
        if len(group) > 2 or len(lines) > 2:
            yield Alphabet(vocabulary, group[:pegs])


def _interchangeable(pieces: Counter[str], vocabulary: Vocabulary) -> list[list[str]]:
    """Compare the commonest pieces two by two, and group the words in which alone they differ."""
    swaps: Counter[frozenset[str]] = Counter()
    shuffled: set[str] = set()  # lines that name all three pegs never differ in just one
    for (first, first_count), (second, second_count) in combinations(pieces.most_common(_COMPARED_LINES), 2):
        head = len(shared_start([first, second]))
        tail = len(shared_start([first[head:][::-1], second[head:][::-1]]))
        both = [piece[head : len(piece) - tail] for piece in (first, second)]
        are_names = all(0 < len(name) <= _LONGEST_NAME and set(name) <= vocabulary.words.keys() for name in both)
        if (head or tail) and are_names:
            swaps[frozenset(both)] += first_count * second_count
        elif len(first) == len(second):
            odd = [(own, other) for own, other in zip(first, second, strict=True) if own != other]
            moved = {own for own, _ in odd}
            if len(odd) < 4 and moved == {other for _, other in odd} <= vocabulary.words.keys():
                shuffled |= moved
    groups: list[list[str]] = []
    for pair, _ in swaps.most_common():
        if group := next((group for group in groups if not pair.isdisjoint(group)), None):
            group += sorted(pair.difference(group))
        else:
            groups.append(sorted(pair))
    if len(shuffled) == 3 and not any(shuffled <= set(group) for group in groups):
        groups.append(sorted(shuffled))
    return groups


def _periods(line: str, *, alone: bool) -> Iterator[str]:
    """Cut a line that holds many moves at the period with which it repeats. Where the cuts fall does not matter."""
    periods = range(2, min(_LONGEST_LINE, len(line) // 3) + 1) if alone or len(line) > _LONGEST_LINE else ()
    likeness = {period: sum(map(eq, line, line[period:])) / (len(line) - period) for period in periods}
    best = max(likeness.values(), default=0)
    if best < 0.4:
        yield line[:_LONGEST_LINE]
    else:
        period = next(period for period in periods if likeness[period] > best - 0.15)
        yield from (line[at : at + period] for at in range(0, len(line), period))


def flanking(lines: Sequence[str], vocabulary: Vocabulary, pegs: int) -> Iterator[Alphabet]:
    """Return the words on either side of an arrow, or of "from … to". Names that do not vary can be found only so."""
    found: Counter[str] = Counter()
    for line in lines:
        kept = [symbol for symbol in line if vocabulary.words.get(symbol, "").lower() not in words.PEG_NOUNS]
        said = [vocabulary.words.get(symbol, "") for symbol in kept]
        for at in range(1, len(kept) - 1):
            linked = kept[at] == ARROW or (said[at] == "to" and at > 1 and said[at - 2].lower() == "from")
            if linked and said[at - 1] and said[at + 1]:
                found.update((kept[at - 1], kept[at + 1]))
        capitals = [symbol for symbol, word in zip(kept, said, strict=True) if len(word) == 1 and word.isupper()]
        if not found and len(capitals) == 2 and len(kept) > 3 and NUMBER in shape_of(line):
            found.update(capitals)
    if len(found) > 1 and not set(letters(vocabulary, pegs).capitals.names) <= found.keys():
        yield Alphabet(vocabulary, [name for name, _ in found.most_common(pegs)])
