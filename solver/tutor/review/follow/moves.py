"""From what a function printed or stored to its moves. A move is any output that uses two pegs."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from solver.tutor.output.moves import words
from solver.tutor.output.moves.symbols import Vocabulary, lines_of_symbols
from solver.tutor.review.follow.values import Output, Peg, Piece, Size
from solver.tutor.review.syntax.language import NotFollowedError

_PEG = "\0"  # stands for a peg in an output's text
_DISC_WORD = "dis[ck]o?|disque|scheibe|ring|plate|диск"
_DISC_NUMBER = re.compile(rf"\b(?:{_DISC_WORD})(?: (?:no|number))?\W{{0,3}}([0-9]{{1,3}})\b", re.IGNORECASE)


class FoundMove(NamedTuple):
    """A move that a function printed or stored.

    `settled` is whether a word, an arrow or a pop says which peg is the source.
    Moves of one `wording` must name their pegs in the same order. `disc` is the number shown with the move, and
    `disc_is_named` whether a word such as "disc" says what that number is. A move is `contradicted` if it is both
    printed and made on stacks, and the two differ.
    """

    source: int
    target: int
    settled: bool
    wording: tuple[frozenset[str], str]
    disc: int | None
    disc_is_named: bool
    output: Output
    contradicted: bool = False

    @property
    def pair(self) -> tuple[int, int]:
        return self.source, self.target

    @property
    def reversed_pair(self) -> tuple[int, int]:
        return self.target, self.source


class FoundMoves(NamedTuple):
    """The moves among some outputs. `doubt` is about an output that uses pegs, but may or may not be a move."""

    moves: list[FoundMove]
    doubt: NotFollowedError | None


def moves_in(outputs: Iterable[Output], *, three_pegs_too: bool) -> FoundMoves:
    """Pick the moves out of a function's outputs.

    With `three_pegs_too`, "from A to C using B" is a move; without, it is taken for a trace of the calls.
    """
    moves: list[FoundMove] = []
    doubt = None
    for _, together in groupby(outputs, lambda output: (output.frame, output.calls_before)):
        stretch = list(together)
        found = [move for output in _joined(stretch) if (move := _move(output, three_pegs_too))]
        merged = list(_merged(found))
        unsure = any(not move.settled for move in found) and any(move.contradicted for move in merged)
        if unsure or (not found and any(len(_names(output)) != 3 for output in stretch)):
            doubt = doubt or NotFollowedError("I cannot tell whether this is a move.", stretch[0].line)
        moves += merged
    return FoundMoves(moves, doubt)


def _names(output: Output) -> set[str]:
    return {piece.name for piece in output.pieces if isinstance(piece, Peg)}


def _joined(outputs: list[Output]) -> list[Output]:
    """Join outputs of one peg each that make a move together, as in `print(a); print(" to "); print(b)`."""
    halves = [output for output in outputs if len(_names(output)) == 1]
    if len({name for half in halves for name in _names(half)}) != 2:
        return outputs if len(outputs) == 1 else [output for output in outputs if len(_names(output)) > 1]
    texts_around_two = (_texts_and_pegs(output)[0] for output in outputs if len(_names(output)) == 2)
    if any(_direction(*texts[:2]) is None for texts in texts_around_two):
        return [output for output in outputs if len(_names(output)) > 1]  # that is the move, and the halves serve it
    sink = frozenset(name for half in halves for name in half.sink)
    whole = halves[0]._replace(pieces=tuple(piece for half in halves for piece in half.pieces), sink=sink)
    kept = [output for output in outputs if output is halves[0] or len(_names(output)) > 1]
    return [whole if output is halves[0] else output for output in kept]


def _texts_and_pegs(output: Output) -> tuple[list[str], list[Peg]]:
    """Return the texts before, between and after the pegs. A peg that is named again counts where it was named last."""
    last = {piece.name: at for at, piece in enumerate(output.pieces) if isinstance(piece, Peg)}
    places = set(last.values()) if len(last) > 1 else range(len(output.pieces))
    kept = [piece for at, piece in enumerate(output.pieces) if at in places or not isinstance(piece, Peg)]
    return " ".join(map(_as_text, kept)).split(_PEG), [piece for piece in kept if isinstance(piece, Peg)]


def _as_text(piece: Piece) -> str:
    if isinstance(piece, Peg):
        return _PEG
    return "?" if piece is None else str(piece).replace(_PEG, "")[-200:]


@lru_cache(maxsize=256)
def _direction(before: str, between: str) -> int | None:
    """Give 1 if the words put the source first, and -1 if the target.

    It asks the reader of outputs, so that a program and what it prints are read alike.
    """
    label = [word for word in _last_words(before) if word not in words.PEG_NOUNS][-1:]
    return words.direction("".join(label), _last_words(between))


def _last_words(text: str) -> list[str]:
    vocabulary = Vocabulary(" ".join(text[-80:].lower().split()))
    spelled = vocabulary.spelled(lines_of_symbols(vocabulary)[0]).split()
    return [word for word in spelled if word.isalpha() or word in "→←"][-3:]


def _move(output: Output, three_pegs_too: bool) -> FoundMove | None:
    texts, pegs = _texts_and_pegs(output)
    if len(pegs) not in (2, 3):
        return None
    direction = _direction(texts[0], texts[1])
    if len(pegs) == 3 and not (three_pegs_too and direction and len(_names(output)) == 3):
        return None
    first, second, *_ = pegs
    source, target = (second, first) if direction == -1 else (first, second)
    wording, named = _words_and_disc(_PEG.join(texts))
    numbers = [piece for piece in output.pieces if isinstance(piece, int)]
    shown: set[int] = {number for number in numbers if isinstance(number, Size)}
    if not shown and output.frame.size <= 1:
        shown = {0, 1}.intersection(numbers)
    disc = named
    if named is None and len(shown) == 1:
        disc = shown.pop()
    return FoundMove(source.peg, target.peg, bool(direction), (output.sink, wording), disc, named is not None, output)


@lru_cache(maxsize=256)
def _words_and_disc(text: str) -> tuple[str, int | None]:
    named = _DISC_NUMBER.search(text)
    return "".join(filter(str.isalpha, text)).lower(), int(named[1]) if named else None


def _merged(moves: list[FoundMove]) -> Iterator[FoundMove]:
    """Merge the tellings of each move: one that is printed and also stored, or all that one call of a helper does."""
    same: list[FoundMove] = []
    for move in moves:
        if any(earlier.output.sink == move.output.sink and not _from_one_helper(earlier, move) for earlier in same):
            yield _agreed(same)
            same = []
        same.append(move)
    if same:
        yield _agreed(same)


def _from_one_helper(move: FoundMove, other: FoundMove) -> bool:
    return move.output.from_helper and move.output.line == other.output.line


def _agreed(tellings: list[FoundMove]) -> FoundMove:
    """Return the clearest telling of a move, marked if another contradicts it."""
    best = max(tellings, key=lambda move: (move.settled, move.disc_is_named))
    for move in tellings:
        agrees = move.pair == best.pair or (not move.settled and move.reversed_pair == best.pair)
        if not agrees:
            return best._replace(contradicted=True)
    return best
