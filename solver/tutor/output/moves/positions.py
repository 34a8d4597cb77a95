"""The reader of pictures of the pegs, which a program prints between its moves or instead of them."""

import re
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
    """`pegs` is None for three stacks that make no position. `labels` are the stacks' own, if they are words."""

    pegs: tuple[int, ...] | None
    start: int
    end: int
    labels: tuple[str, ...] = ()


def find(text: str, puzzle: Puzzle) -> list[Snapshot]:
    """Return every position in a text that prints them from the start of the puzzle on; otherwise none."""
    finders: list[Callable[[str, Puzzle], Iterator[Snapshot]]] = [partial(_matching, pattern) for pattern in _STACKS]
    for finder in (_labelled, *finders, _peg_of_each_disc, _drawings) if puzzle.pegs == 3 else ():
        sample = list(finder(text[: _SAMPLE + 20 * puzzle.discs], puzzle))
        whole = [one.pegs for one in sample if one.pegs]
        if len(whole) > 1 and 3 * len(whole) >= 2 * len(sample) and whole[0][1:] == puzzle.start.pegs[1:]:
            return list(finder(text, puzzle))
    return []


def blanked(text: str, found: list[Snapshot]) -> str:
    """Return the text with its positions and the labels of their pegs blanked, and its lines as they were."""
    parts: list[str] = []
    done = 0
    for pegs, start, end, _ in found:
        if pegs:
            parts += text[done:start], " " + "\n" * text.count("\n", start, end)
            done = end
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
    lines, before, line, done = [], puzzle.start.pegs, 1, 0
    for pegs, start, end, _ in found:
        line, done = line + text.count("\n", done, start), start
        moved = [disc for disc, (old, new) in enumerate(zip(before, pegs or before, strict=True)) if old != new]
        if pegs is None or len(moved) > 1:
            incomplete = f"It does not hold discs 1 to {puzzle.discs} once each."
            fault = "It is not one move from the position before." if pegs else incomplete
            raise unreadable(len(moves) + 1, line, text[start:end], fault)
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
    lines = [(re.findall(r"\w", line[0]), line) for line in _PEGS_ALONE.finditer(text)]
    rows = [(pegs, line) for pegs, line in lines if len(pegs) == puzzle.discs]
    if len(rows) < 3 or len(set(rows[0][0])) > 1 or not puzzle.is_tower or puzzle.discs == 1:
        return
    names = next(names for names in ("123", "012", "ABC") if rows[0][0][0] in names or names == "ABC")
    order = 1 if rows[1][0][0] != rows[0][0][0] else -1
    if all(sum(map(str.__ne__, one, two)) == 1 and set(two) <= set(names) for (one, _), (two, _) in pairwise(rows)):
        yield from (Snapshot(tuple(map(names.find, pegs[::order])), *line.span()) for pegs, line in rows)


def _labelled(text: str, puzzle: Puzzle) -> Iterator[Snapshot]:
    """Find stacks under the three words that recur most, in any language and any order."""
    stacks = list(_LABELLED.finditer(text))
    common = {label for label, _ in Counter(stack["label"] for stack in stacks).most_common(3)}
    stacks = [stack for stack in stacks if stack["label"] in common]
    labels = tuple(stack["label"] for stack in stacks[:3])
    if len(set(labels)) == 3:
        yield from (one._replace(labels=labels) for one in _positions(stacks, puzzle))


def _matching(pattern: re.Pattern[str], text: str, puzzle: Puzzle) -> Iterator[Snapshot]:
    return _positions(list(pattern.finditer(text)), puzzle)


def _positions(stacks: list[re.Match[str]], puzzle: Puzzle) -> Iterator[Snapshot]:
    known: dict[tuple[str, ...], tuple[int, ...] | None] = {}
    at, begun = 0, False
    while at < len(stacks):
        three = stacks[at : at + 3]
        if sorted((stack["peg"] or "").lower() for stack in three) == ["a", "b", "c"]:
            three.sort(key=lambda stack: stack["peg"].lower())
        if (key := tuple(stack["discs"] for stack in three)) not in known:
            known[key] = _pegs(key, puzzle.discs)
        begun = begun or bool(known[key])
        if begun:
            yield Snapshot(known[key], stacks[at].start(), stacks[at + len(three) - 1].end())
        at += 3 if known[key] else 1


def _drawings(text: str, puzzle: Puzzle) -> Iterator[Snapshot]:
    """Return pegs drawn side by side. A disc is a number or a bar, and stands on the peg that its middle is over."""
    marks = [
        (int(digits[0]) if (digits := re.search("[0-9]{1,4}", mark[0])) else len(mark[0]), sum(mark.span()), line)
        for line in _WORDLESS_LINE.finditer(text)
        for mark in re.finditer(r"\S+", line[0].expandtabs())
        if mark[0] not in _POLES
    ]
    seen = Counter(size for size, _, _ in marks)
    # Every drawing has each disc once; the base and the rules between drawings are wider, or commoner.
    sizes = [size for size in sorted(seen) if abs(seen[size] - seen[min(seen)]) < 2][: puzzle.discs]
    marks = [mark for mark in marks if mark[0] in sizes]
    middles = sorted({middle for _, middle, _ in marks})
    if len(middles) < 3 or len(sizes) < puzzle.discs:
        return
    borders = sorted(range(1, len(middles)), key=lambda at: middles[at - 1] - middles[at])[:2]
    for at in range(0, len(marks), puzzle.discs):
        frame = marks[at : at + puzzle.discs]
        where = {size: sum(middle >= middles[border] for border in borders) for size, middle, _ in frame}
        pegs = tuple(where[size] for size in sizes) if len(where) == puzzle.discs else None
        yield Snapshot(pegs, frame[0][2].start(), frame[-1][2].end())


def _pegs(stacks: tuple[str, ...], discs: int) -> tuple[int, ...] | None:
    """Zeros are padding, unless the discs count from 0."""
    placed = sorted((int(disc), peg) for peg, stack in enumerate(stacks) for disc in re.findall("[0-9]+", stack))
    for kept, first in ((placed, 0), ([pair for pair in placed if pair[0]], 1)):
        if len(stacks) == 3 and len(kept) == discs and all(disc == at for at, (disc, _) in enumerate(kept, first)):
            return tuple(peg for _, peg in kept)
    return None
