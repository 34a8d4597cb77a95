"""The reader of pictures of the pegs, which a program prints between its moves or instead of them."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from solver.errors import MoveListError
from solver.model.puzzle import Puzzle
from solver.tutor.output.moves.reading import Proposal, Written, unreadable

_DISCS = r"(?P<discs>(?:[ \t,'\"]*+[0-9]{1,4}+(?![0-9]*+ ?[:=]))*+)"
_NOUN = r"(?:(?:peg|rod|tower|pole|stack) ?)"
_STACKS = [
    re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    for pattern in (
        rf"(?:\b{_NOUN}?(?P<peg>[abc])[\"']? ?[:=]? ?)?\[{_DISCS}[ ,'\"]*+\]",
        rf"(?:\b{_NOUN}?(?P<peg>[abc])[\"']? ?[:=]? ?)?[({{]{_DISCS}[ ,'\"]*+[)}}]",
        rf"\b(?:{_NOUN}?(?P<peg>[abc])|{_NOUN}[0-3]|left|middle|right) ?[:=|]{_DISCS}",
        rf"(?P<peg>)(?:^(?=[0-9 ,]*+\|[0-9 ,]*+\|[0-9 ,]*+$)|\|){_DISCS}",
    )
]
_LABELLED = re.compile(rf"\b(?P<label>[^\W\d]{{2,20}}+(?: ?[0-9])?)[\"']? ?[:=] ?[\[({{]?{_DISCS}(?P<peg>)")
_WORDLESS_LINE = re.compile(r"^(?:[^\w\n]|[0-9_XOo])++$", re.MULTILINE)
_PEGS_ALONE = re.compile(r"^[ \t(\[]*+(?:[0-3ABC][ ,]*+)++[ \t)\]]*+$", re.MULTILINE)
_ROW_OF_LABELS = re.compile(  # A B C, or Peg 1 Peg 2 Peg 3
    rf"^[^\w\n→]*+(?:{_NOUN}?a|{_NOUN}1)[^\w\n→]++(?:{_NOUN}?b|{_NOUN}2)[^\w\n→]++(?:{_NOUN}?c|{_NOUN}3)[^\w\n]*+$",
    re.IGNORECASE | re.MULTILINE,
)
_POLES = ("|", "||", "!", "0", ".", ":")
_MOST_TOWERS = 4  # before and after; `1 2 3` on more lines than this is a row of labels
_SAMPLE = 2000  # characters in which the first positions are looked for


class Snapshot(NamedTuple):
    """One picture of the pegs, and where it stands in the text.

    `pegs` is None for three stacks that make no position. `labels` are the stacks' own, if they are words.
    """

    pegs: tuple[int, ...] | None
    start: int
    end: int
    labels: tuple[str, ...] = ()


def find(text: str, puzzle: Puzzle) -> list[Snapshot]:
    """Return every position in a text that prints them from the start of the puzzle on; otherwise none."""
    if puzzle.pegs != 3:
        return []
    finders: list[Callable[[str, Puzzle], Iterator[Snapshot]]] = [partial(_matching, pattern) for pattern in _STACKS]
    for finder in (_labelled, *finders, _peg_of_each_disc, _drawings):
        sample = list(finder(text[: _SAMPLE + 20 * puzzle.discs], puzzle))
        whole = [snapshot.pegs for snapshot in sample if snapshot.pegs]
        are_mostly_whole = len(whole) > 1 and 3 * len(whole) >= 2 * len(sample)
        if are_mostly_whole and whole[0][1:] == puzzle.start.pegs[1:]:  # disc 1 may have moved already
            return list(finder(text, puzzle))
    return []


def blanked(text: str, found: list[Snapshot]) -> str:
    """Return the text with its positions and the labels of their pegs blanked, and its lines as they were."""
    parts: list[str] = []
    done = 0
    for snapshot in found:
        if snapshot.pegs:
            parts.append(text[done : snapshot.start])
            parts.append(" " + "\n" * text.count("\n", snapshot.start, snapshot.end))
            done = snapshot.end
    rest = "".join([*parts, text[done:]])
    if not found:
        return rest
    without_labels, rows_of_labels = _ROW_OF_LABELS.subn(" ", rest)
    return without_labels if rows_of_labels >= len(found) else rest


def lists_only_towers(text: str, puzzle: Puzzle) -> bool:
    """Say whether the numbers in a text are only whole towers, as where a program prints its pegs before and after.

    >>> from solver.notation.puzzles import read_puzzle
    >>> lists_only_towers("[3, 2, 1]\\n[] [] [3, 2, 1]", read_puzzle(3))
    True
    """
    discs = puzzle.discs
    could_be_a_move = "→" in text or discs == 1 or (discs == 2 and "[]" not in text)
    if could_be_a_move or len(text) > _SAMPLE + 20 * discs:
        return False
    upwards = [f"<{disc}>" for disc in range(1, discs + 1)]
    numbers = "".join(f"<{number}>" for number in re.findall("[0-9]+", text))
    rest, towers = re.subn(f"{''.join(upwards)}|{''.join(reversed(upwards))}", "", numbers)
    harmless = {0, discs, 2**discs - 1}  # padding, the size, and the count of moves
    return 0 < towers <= _MOST_TOWERS and set(re.findall("[0-9]+", rest)) <= set(map(str, harmless))


def propose(text: str, found: list[Snapshot], puzzle: Puzzle) -> Iterator[Proposal]:
    """Find the move from each position to the next. Stacks go by their labels, or else from left to right."""
    names = found[0].labels if found[0].labels and puzzle.is_tower else "ABC"
    moves: list[Hashable] = []
    meanings: dict[Hashable, Written] = {}
    lines = []
    before = puzzle.start.pegs
    line = 1
    done = 0
    for snapshot in found:
        line += text.count("\n", done, snapshot.start)
        done = snapshot.start
        pegs = snapshot.pegs
        moved = [disc for disc, (old, new) in enumerate(zip(before, pegs or before, strict=True)) if old != new]
        if pegs is None or len(moved) > 1:
            incomplete = f"It does not hold discs 1 to {puzzle.discs} once each."
            fault = "It is not one move from the position before." if pegs else incomplete
            raise unreadable(len(moves) + 1, line, text[snapshot.start : snapshot.end], fault)
        for disc in moved:
            move = Written(names[before[disc]], names[pegs[disc]], disc + 1)
            moves.append(meanings.setdefault(move, move))
            lines.append(line)
        before = pegs
    if not moves:
        raise MoveListError("I found no moves in that: every position in it is the start.")
    yield Proposal(moves, meanings, lines, clauses=("worked out the moves from the positions",))


def _peg_of_each_disc(text: str, puzzle: Puzzle) -> Iterator[Snapshot]:
    """Find lines such as `(1 1 1)` or `AAA`, which give each disc's peg. The first move shows which end is disc 1."""
    rows = []
    spans = []
    for line in _PEGS_ALONE.finditer(text):
        row = re.findall(r"\w", line.group())
        if len(row) == puzzle.discs:
            rows.append(row)
            spans.append(line.span())
    if len(rows) < 3 or not puzzle.is_tower or puzzle.discs == 1:
        return
    start, after_one_move = rows[:2]
    if len(set(start)) > 1:
        return
    names = next((names for names in ("123", "012") if start[0] in names), "ABC")
    for before, after in pairwise(rows):
        moved = [old for old, new in zip(before, after, strict=True) if old != new]
        if len(moved) != 1 or not set(after) <= set(names):
            return
    is_smallest_first = after_one_move[0] != start[0]
    for row, span in zip(rows, spans, strict=True):
        pegs = row if is_smallest_first else reversed(row)
        yield Snapshot(tuple(map(names.find, pegs)), *span)


def _labelled(text: str, puzzle: Puzzle) -> Iterator[Snapshot]:
    """Find stacks under the three words that recur most, in any language and any order."""
    stacks = list(_LABELLED.finditer(text))
    common = {label for label, _ in Counter(stack["label"] for stack in stacks).most_common(3)}
    stacks = [stack for stack in stacks if stack["label"] in common]
    labels = tuple(stack["label"] for stack in stacks[:3])
    if len(set(labels)) == 3:
        yield from (snapshot._replace(labels=labels) for snapshot in _positions(stacks, puzzle))


def _matching(pattern: re.Pattern[str], text: str, puzzle: Puzzle) -> Iterator[Snapshot]:
    return _positions(list(pattern.finditer(text)), puzzle)


def _positions(stacks: list[re.Match[str]], puzzle: Puzzle) -> Iterator[Snapshot]:
    """Take the stacks three at a time, from the first three that make a position."""
    known: dict[tuple[str, ...], tuple[int, ...] | None] = {}
    at = 0
    begun = False
    while at < len(stacks):
        three = stacks[at : at + 3]
        if sorted((stack["peg"] or "").lower() for stack in three) == ["a", "b", "c"]:
            three.sort(key=lambda stack: stack["peg"].lower())
        key = tuple(stack["discs"] for stack in three)
        if key not in known:
            known[key] = _pegs(key, puzzle.discs)
        begun = begun or bool(known[key])
        if begun:
            yield Snapshot(known[key], stacks[at].start(), stacks[at + len(three) - 1].end())
        at += 3 if known[key] else 1


class _Disc(NamedTuple):
    """A number or a bar in a drawing, which may be a disc. `middle` is across its line, in half characters."""

    size: int
    middle: int
    line: re.Match[str]


def _drawn_discs(text: str) -> Iterator[_Disc]:
    for line in _WORDLESS_LINE.finditer(text):
        for mark in re.finditer(r"\S+", line.group().expandtabs()):
            if mark.group() not in _POLES:
                digits = re.search("[0-9]{1,4}", mark.group())
                size = int(digits.group()) if digits else len(mark.group())
                yield _Disc(size, mark.start() + mark.end(), line)


def _drawings(text: str, puzzle: Puzzle) -> Iterator[Snapshot]:
    """Return pegs drawn side by side. A disc is a number or a bar, and stands on the peg that its middle is over."""
    discs = list(_drawn_discs(text))
    seen = Counter(disc.size for disc in discs)
    # Every drawing has each disc once; the base and the rules between drawings are wider, or commoner.
    sizes = [size for size in sorted(seen) if abs(seen[size] - seen[min(seen)]) < 2][: puzzle.discs]
    discs = [disc for disc in discs if disc.size in sizes]
    middles = sorted({disc.middle for disc in discs})
    if len(middles) < 3 or len(sizes) < puzzle.discs:
        return
    # The second and third pegs begin after the two widest gaps.
    gap_before = {right: right - left for left, right in pairwise(middles)}
    borders = sorted(sorted(gap_before, key=lambda middle: -gap_before[middle])[:2])
    for at in range(0, len(discs), puzzle.discs):
        drawing = discs[at : at + puzzle.discs]
        where = {disc.size: bisect_right(borders, disc.middle) for disc in drawing}
        pegs = tuple(where[size] for size in sizes) if len(where) == puzzle.discs else None
        yield Snapshot(pegs, drawing[0].line.start(), drawing[-1].line.end())


def _pegs(stacks: tuple[str, ...], discs: int) -> tuple[int, ...] | None:
    """Give each disc's peg, if three stacks hold each disc once. Zeros are padding, unless the discs count from 0."""
    if len(stacks) != 3:
        return None
    placed = sorted((int(disc), peg) for peg, stack in enumerate(stacks) for disc in re.findall("[0-9]+", stack))
    for first in (0, 1):
        kept = [(disc, peg) for disc, peg in placed if disc >= first]
        if len(kept) == discs and [disc for disc, _ in kept] == list(range(first, first + discs)):
            return tuple(peg for _, peg in kept)
    return None
