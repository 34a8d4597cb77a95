"""Cutting a line that holds several moves, because it was typed so or because a paste lost its line breaks."""

import re
from collections import Counter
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


def cuts_in(shape: str, alphabet: Alphabet, wordings: int = _WORDINGS_A_LINE) -> list[int]:
    peg = alphabet.peg
    if shape.count(peg) < 4 or not wordings:
        return _after_pairs(shape) if _has_a_mistyped_pair(shape, alphabet) else []
    if not shape.replace(_PAIR, ""):
        return list(range(len(_PAIR), len(shape), len(_PAIR)))
    link = _commonest_link(shape[:_SAMPLE], alphabet)
    is_linked = link is not None and _strength(link, alphabet) == 2
    is_typed = all(word in words.TYPED for word in map(alphabet.vocabulary.words.get, set(shape)) if word)
    cuts = [] if is_linked else _at_marks(shape, peg)
    if not cuts and not is_linked and is_typed and peg == PEG:
        return _in_pairs(shape, alphabet)
    if not cuts and link is not None and (is_linked or is_typed or peg == PEG or shape.count(peg + link + peg) > 2):
        cuts = _around(shape, peg + link + peg)
    if not cuts:
        return _after_pairs(shape)
    edges = [0, *cuts, len(shape)]
    pieces = list(map(shape.__getitem__, map(slice, edges, edges[1:])))
    inner = {piece: cuts_in(piece, alphabet, wordings - 1) for piece in set(pieces) - {shape}}
    if not any(inner.values()):
        return cuts
    further = (start + cut for start, piece in zip(edges, pieces, strict=False) for cut in inner.get(piece, ()))
    return sorted({*cuts, *further})


def _strength(link: str, alphabet: Alphabet) -> int:
    """An arrow or "to" joins two pegs more surely than other words do, and those more than marks."""
    said = [alphabet.vocabulary.spelled(symbol) for symbol in link if symbol != NUMBER]
    return 2 if PAIRED in link or words.LINKS.intersection(said) else any(map(str.isalpha, said))


def _commonest_link(shape: str, alphabet: Alphabet) -> str | None:
    """Return what stands between the two pegs of each move: it recurs, but hardly ever twice running."""
    gaps = shape.split(alphabet.peg)[1:-1]
    counts = Counter(gap for gap in gaps if len(gap) <= _LONGEST_GAP)
    running = Counter(one for one, two in pairwise(gaps) if one == two)
    apart = [gap for gap, count in counts.items() if 2 * running[gap] < count - 1]

    def merit(gap: str) -> tuple[int, ...]:
        """Rank a gap. One that comes only twice may be a heading's and a closing line's.

        A heading can also make the text between moves as common as the text within them, which is the shorter.
        """
        count, strength = counts[gap], _strength(gap, alphabet)
        return rank(is_a_pair=PAIRED in gap, recurs=count > 2, strength=strength, count=count, shortness=-len(gap))

    best = max(apart, key=merit, default=None)
    return None if best is None or running[best] else best


def _around(shape: str, core: str) -> list[int]:
    """Widen each core by the text that all have around them. The first and last may be a heading and a closing."""
    gaps = shape.split(core)
    cores = len(gaps) - 1
    best, chosen = 0, (0, 0, 0, 0)
    for low, high in product((0, 1) if gaps[0] else (0,), (cores, cores - 1)):
        if high - low < 2:
            continue
        before = _shared({gap[::-1] for gap in set(gaps[low:high])})[::-1]
        left, right = len(before), len(_shared(set(gaps[low + 1 :])))
        if left + right > (room := min(map(len, gaps[low + 1 : high]))):
            # A heading may end in a number, but little that follows a list is worded like the end of a move.
            disputed = (low or left < len(gaps[0])) and before[:1] == NUMBER and right > 1
            goes_right = disputed or (right > left and set("([{").isdisjoint(before))
            left, right = (room - right, right) if goes_right else (left, room - left)
        if (covered := (high - low) * (left + len(core) + right)) > best:
            best, chosen = covered, (low, high, left, right)
    low, high, left, right = chosen
    starts = [found.start() for found in re.finditer(re.escape(core), shape)]
    return [cut for start in starts[low:high] for cut in (start - left, start + len(core) + right)]


def _shared(gaps: set[str]) -> str:
    """Return what all the gaps start with, up to the next peg."""
    return shared_start(gaps)[:_LONGEST_GAP].partition(PEG)[0]


def _at_marks(shape: str, peg: str) -> list[int]:
    """Cut at brackets or separators, if that leaves several pieces with two fields or more."""
    groups = [group for group in _IN_BRACKETS.finditer(shape) if group[0].count(peg) > 1]
    if len(groups) > 1:
        is_named = not shape[groups[1].start() - 1].isascii()  # as in Move(1, 3)
        return [max(0, groups[0].start() - is_named), *(group.end() for group in groups)]
    for mark in ";|," if shape.isascii() else "":
        fields = [piece.count(peg) for piece in shape.split(mark)]
        if 2 * (several := sum(count > 1 for count in fields)) > sum(map(bool, fields)) and several > 1:
            return [found.end() for found in re.finditer(re.escape(mark), shape)]
    return []


def _in_pairs(shape: str, alphabet: Alphabet) -> list[int]:
    """Cut a typed list, in which the pegs go two by two. `A → B → C` is not guessed at."""
    fields = [found.start() for found in re.finditer(PEG, shape)]
    numbers_trail = shape[-1] != PEG and NUMBER not in shape[: fields[0]]
    chaining, cuts = (ARROW, BACK_ARROW, "-", alphabet.vocabulary.word("to")), []
    for first, second, following in zip(fields[::2], fields[1::2], [*fields[2::2], len(shape)], strict=False):
        link, after = shape[first + 1 : second], shape[second + 1 : following]
        is_a_chain = link not in ("", PAIRED) and following < len(shape) and after in chaining
        if is_a_chain or (link[1:] and link[-1] in ",;"):
            break
        cuts.append(following if numbers_trail and NUMBER in after else second + 1)
    return cuts


def _has_a_mistyped_pair(shape: str, alphabet: Alphabet) -> bool:
    if PAIRED not in shape:
        return False
    return shape.count(PEG) > 2 or any(map(words.is_mistyped_pair, alphabet.spelled(shape).split()))


def _after_pairs(shape: str) -> list[int]:
    return [cut for pair in re.finditer(_PAIR, shape) for cut in pair.span()]
