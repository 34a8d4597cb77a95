"""Cutting a line that holds several moves, because it was typed so or because a paste lost its line breaks."""

import re
from collections import Counter
from enum import IntEnum
from itertools import pairwise, product

from solver.tutor.output.moves import words
from solver.tutor.output.moves.alphabets import NUMBER, PAIRED, PEG, Alphabet
from solver.tutor.output.moves.reading import rank
from solver.tutor.output.moves.symbols import ARROW, BACK_ARROW, shared_start

_LONGEST_GAP = 40  # symbols between two fields of one move, or between two moves
_SAMPLE = 1500  # symbols that show how a long line repeats
_WORDINGS_A_LINE = 3
_PAIR = f"{PEG}{PAIRED}{PEG}"
_IN_BRACKETS = re.compile(r"[(\[{][^(\[{)\]}]*+[)\]}]")


class _Strength(IntEnum):
    """How surely the text between two pegs joins them into a move."""

    MARKS = 0
    WORDS = 1
    LINK = 2  # an arrow, or a word such as "to"


def cuts_in(shape: str, alphabet: Alphabet, wordings: int = _WORDINGS_A_LINE) -> list[int]:
    """Find the places at which a line must be cut, so that no piece holds more than one move.

    The pieces are cut again, since a line may have up to so many `wordings`.
    """
    peg = alphabet.peg
    if shape.count(peg) < 4 or not wordings:
        return _after_pairs(shape) if _has_a_mistyped_pair(shape, alphabet) else []
    if not shape.replace(_PAIR, ""):
        return list(range(len(_PAIR), len(shape), len(_PAIR)))
    link = _commonest_link(shape[:_SAMPLE], alphabet)
    is_linked = link is not None and _strength(link, alphabet) is _Strength.LINK
    is_typed = all(word in words.TYPED for word in map(alphabet.vocabulary.words.get, set(shape)) if word)
    cuts = [] if is_linked else _at_marks(shape, peg)
    if not cuts and not is_linked and is_typed and peg == PEG:
        return _in_pairs(shape, alphabet)
    if not cuts and link is not None:
        core = peg + link + peg
        if is_linked or is_typed or peg == PEG or shape.count(core) > 2:
            cuts = _around(shape, core)
    if not cuts:
        return _after_pairs(shape)
    pieces = cut_at(shape, cuts)
    inner = {piece: cuts_in(piece, alphabet, wordings - 1) for piece in set(pieces) - {shape}}
    if not any(inner.values()):
        return cuts
    starts = [0, *cuts]
    further = (start + cut for start, piece in zip(starts, pieces, strict=True) for cut in inner.get(piece, ()))
    return sorted({*cuts, *further})


def cut_at(line: str, cuts: list[int]) -> list[str]:
    return [line[start:end] for start, end in pairwise([0, *cuts, len(line)])]


def _strength(link: str, alphabet: Alphabet) -> _Strength:
    said = [alphabet.vocabulary.spelled(symbol) for symbol in link if symbol != NUMBER]
    if PAIRED in link or words.LINKS.intersection(said):
        return _Strength.LINK
    return _Strength.WORDS if any(map(str.isalpha, said)) else _Strength.MARKS


def _commonest_link(shape: str, alphabet: Alphabet) -> str | None:
    """Return what stands between the two pegs of each move: it recurs, but hardly ever twice running."""
    gaps = shape.split(alphabet.peg)[1:-1]
    counts = Counter(gap for gap in gaps if len(gap) <= _LONGEST_GAP)
    running = Counter(gap for gap, following in pairwise(gaps) if gap == following)
    apart = [gap for gap, count in counts.items() if 2 * running[gap] < count - 1]

    def merit(gap: str) -> tuple[int, ...]:
        """Rank a gap. One that comes only twice may be a heading's and a closing line's.

        A heading can also make the text between moves as common as the text within them, which is the shorter.
        """
        count = counts[gap]
        strength = _strength(gap, alphabet)
        return rank(is_a_pair=PAIRED in gap, recurs=count > 2, strength=strength, count=count, shortness=-len(gap))

    best = max(apart, key=merit, default=None)
    return None if best is None or running[best] else best


def _around(shape: str, core: str) -> list[int]:
    """Cut around each core, which is two pegs and their link, with the text that all cores have on either side.

    The first and the last may be a heading and a closing line, so each is left out if the rest then cover more.
    """
    gaps = shape.split(core)
    starts = [found.start() for found in re.finditer(re.escape(core), shape)]
    firsts = (0, 1) if gaps[0] else (0,)
    most_covered = 0
    cuts = []
    for first, end in product(firsts, (len(starts), len(starts) - 1)):
        if end - first < 2:
            continue
        left, right = _margins(gaps, first, end)
        covered = (end - first) * (left + len(core) + right)
        if covered > most_covered:
            most_covered = covered
            cuts = [cut for start in starts[first:end] for cut in (start - left, start + len(core) + right)]
    return cuts


def _margins(gaps: list[str], first: int, end: int) -> tuple[int, int]:
    """Count the symbols that belong to a move before its core, and after it. Gap i stands before core i."""
    before = _shared({gap[::-1] for gap in set(gaps[first:end])})[::-1]
    left = len(before)
    right = len(_shared(set(gaps[first + 1 :])))
    room = min(map(len, gaps[first + 1 : end]))
    if left + right <= room:
        return left, right
    # A heading may end in a number, but little that follows a list is worded like the end of a move.
    has_a_heading = first > 0 or left < len(gaps[0])
    is_disputed = has_a_heading and before.startswith(NUMBER) and right > 1
    if is_disputed or (right > left and set("([{").isdisjoint(before)):
        return room - right, right
    return left, room - left


def _shared(gaps: set[str]) -> str:
    """Return what all the gaps start with, up to the next peg."""
    return shared_start(gaps)[:_LONGEST_GAP].partition(PEG)[0]


def _at_marks(shape: str, peg: str) -> list[int]:
    """Cut at brackets or separators, if that leaves several pieces with two fields or more."""
    groups = [group for group in _IN_BRACKETS.finditer(shape) if group[0].count(peg) > 1]
    if len(groups) > 1:
        is_named = not shape[groups[1].start() - 1].isascii()  # as in Move(1, 3)
        start = groups[0].start() - 1 if is_named else groups[0].start()
        return [max(0, start), *(group.end() for group in groups)]
    if not shape.isascii():  # it has words
        return []
    for mark in ";|,":
        with_fields = [piece for piece in shape.split(mark) if peg in piece]
        with_several = [piece for piece in with_fields if piece.count(peg) > 1]
        if len(with_several) > 1 and 2 * len(with_several) > len(with_fields):
            return [found.end() for found in re.finditer(re.escape(mark), shape)]
    return []


def _in_pairs(shape: str, alphabet: Alphabet) -> list[int]:
    """Cut a typed list, in which the pegs go two by two. `A → B → C` is not guessed at."""
    fields = [found.start() for found in re.finditer(PEG, shape)]
    numbers_trail = shape[-1] != PEG and NUMBER not in shape[: fields[0]]
    chaining = (ARROW, BACK_ARROW, "-", alphabet.vocabulary.word("to"))
    cuts = []
    for first, second, following in zip(fields[::2], fields[1::2], [*fields[2::2], len(shape)], strict=False):
        link = shape[first + 1 : second]
        after = shape[second + 1 : following]
        is_a_chain = link not in ("", PAIRED) and following < len(shape) and after in chaining
        if is_a_chain or (len(link) > 1 and link.endswith((",", ";"))):
            break
        cuts.append(following if numbers_trail and NUMBER in after else second + 1)
    return cuts


def _has_a_mistyped_pair(shape: str, alphabet: Alphabet) -> bool:
    if PAIRED not in shape:
        return False
    return shape.count(PEG) > 2 or any(map(words.is_mistyped_pair, alphabet.spelled(shape).split()))


def _after_pairs(shape: str) -> list[int]:
    return [cut for pair in re.finditer(_PAIR, shape) for cut in pair.span()]
