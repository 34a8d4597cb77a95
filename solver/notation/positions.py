"""Reading a position. Every token has a part in this grammar, and the first that has none is refused.

    position = tower | named stacks | placed discs | stacks in order
    tower           = [ "all" ], [ "discs" ], [ "on" ], peg       B, all on peg 2
    named stacks    = { peg, [ ":" ], stack }                     A: 3 2, B: 1
    placed discs    = { stack, "on", peg }                        3 and 2 on A, 1 on B
    stacks in order = stack, { bar, stack }                       3 2 | 1 |   or   [3, 2], [1], []
    stack           = discs | "empty" | opening bracket, [ discs ], closing bracket

One position keeps to one of these, since in `A: 3 2 and 1 on B` disc 2 could be on either peg.
"""

import re
from enum import Enum, auto

from solver.errors import PositionError
from solver.limits import MAX_LISTED_DISCS
from solver.model.position import PEG_NAMES, Position
from solver.notation.text import clean, peg_called, quoted
from solver.notation.tokens import Cursor, Lexicon, Token, Tokens, is_any, split, stripped, text_of


class _Kind(Enum):
    WRAPPING = auto()
    LINK = auto()
    NOTHING = auto()
    PEG = auto()
    RUN = auto()
    NUMBER = auto()
    OPENING = auto()
    CLOSING = auto()
    WORD = auto()
    MARK = auto()


_PEG_NOUN = r"(?:peg|rod|pole|tower)"
_LEXICON = Lexicon(
    {
        _Kind.WRAPPING: [
            r"\A\s*position ?:",
            r"[\"'\t]|\*\*(?![0-9])|(?<![0-9])\*\*|\bthe\b|^[-*•] (?=[^\W\d])",
            r"\.(?=\s*\Z|\s+[^\W\d])",
        ],
        _Kind.LINK: [r"[:=]\n(?=[0-9])|[:=→]|[-=]>|(?<=[a-z] )-(?= [0-9])"],
        _Kind.NOTHING: [r"\((?:empty|none)\)|\b(?:empty|none|nothing)\b|∅|(?<![0-9])[-_]+(?![0-9])"],
        _Kind.PEG: [
            rf"\b(?:{_PEG_NOUN} ?)?(?:left|middle|cent(?:re|er)|right|[a-z])(?![^\W\d])(?: {_PEG_NOUN}(?! \w\b))?",
            rf"\b{_PEG_NOUN} ?[0-9]\b",
            r"\b[0-9](?=[\"']? ?[:=])",
        ],
        _Kind.RUN: [r"[0-9]+ ?\.{2,3} ?[0-9]+"],
        _Kind.NUMBER: ["[0-9]+"],
        _Kind.OPENING: [r"[(\[{]"],
        _Kind.CLOSING: [r"[)\]}]"],
        _Kind.WORD: [r"[^\W\d]+"],
        _Kind.MARK: [r".|\n"],
    }
)
_DISC_WORDS = ("disc", "discs", "disk", "disks")
_ON = ("on", "at", "in", "to")
_BARS = ("|", "/", ";", "\n")
_BETWEEN_STACKS = (*_BARS, ",", "and")

Stacks = dict[int, list[Token]]  # the discs that were written for each peg


def read_position(text: str, discs: int, pegs: int = 3) -> Position:
    """Read a position. A stack may be written from the bottom or from the top, since only one order is legal.

    >>> read_position("3 2 | 1 |", 3).pegs, read_position("b", 2).pegs
    ((1, 0, 0), (1, 1))
    """
    try:
        return _position(_tokens_of(text), discs, pegs)
    except PositionError as error:
        raise PositionError(str(error), example=_example(discs, pegs)) from None


def discs_in(text: str) -> int | None:
    """Return how many discs a written position holds, or None if it does not say."""
    tokens = _tokens_of(text)
    if _peg_of_tower(tokens):
        return None
    written = " ".join(token.text for token in tokens if is_any(token, _Kind.NUMBER, _Kind.RUN))
    numbers = re.findall("[0-9]{1,9}", written)
    digits = sorted("".join(number for number in numbers if number != "0"))
    if digits and ".." not in written and digits == list("123456789"[: len(digits)]):  # with or without spaces: 32|1|
        return len(digits)
    return max(map(int, numbers), default=None)


def _example(discs: int, pegs: int) -> str:
    if not 1 < discs <= (MAX_LISTED_DISCS if pegs == 3 else 6):
        return "B"
    return str(Position.tower(discs, 0).move(0, 1))


def _tokens_of(text: str) -> Tokens:
    tokens = _LEXICON.tokens(re.sub(" +", " ", clean(text)))
    return stripped([token for token in tokens if token.kind is not _Kind.WRAPPING], "\n")


def _position(tokens: Tokens, discs: int, pegs: int) -> Position:
    if not tokens:
        raise PositionError("The position is empty.")
    if peg := _peg_of_tower(tokens):
        return Position.tower(discs, _peg(peg, pegs))
    if re.fullmatch(r"[a-h](?:[ ,]*[a-h])+", text_of(tokens), re.IGNORECASE):
        shown = quoted(text_of(tokens).upper())
        raise PositionError(f"{shown} could start from either end. List the discs on each peg instead.")
    stacks = _stacks(_without_outer_brackets(tokens), pegs)
    return _placed({peg: _discs(stack, discs) for peg, stack in stacks.items()}, discs)


def _peg_of_tower(tokens: Tokens) -> Token | None:
    """Give the peg that a text names, if it names nothing else."""
    cursor = Cursor(stripped(tokens, _Kind.OPENING, _Kind.CLOSING, ":"))
    cursor.take("all")
    cursor.take("discs", "disks", "tower")
    cursor.take(*_ON)
    is_after_discs = cursor.index > 0 and not is_any(cursor.tokens[cursor.index - 1], *_ON)  # as in "discs 2"
    peg = cursor.take(_Kind.PEG) if is_after_discs else cursor.take(_Kind.PEG, *"0123456789")
    return None if cursor.next else peg


def _without_outer_brackets(tokens: Tokens) -> Tokens:
    """Take off the brackets around `[[3, 2], [1], []]` or `{A: 3 2, B: 1}`."""
    depth = 0
    for token in tokens[:-1]:
        if token.kind is _Kind.OPENING:
            depth += 1
        elif token.kind is _Kind.CLOSING:
            depth -= 1
        if depth < 1:
            return tokens
    return stripped(tokens[1:-1], "\n") if depth == 1 and tokens[-1].kind is _Kind.CLOSING else tokens


def _stacks(tokens: Tokens, pegs: int) -> Stacks:
    cursor = Cursor(tokens)
    if cursor.sees(_Kind.PEG, *_ON):
        return _named_stacks(cursor, pegs)
    if any(is_any(token, *_ON) for token in tokens):
        return _placed_discs(cursor, pegs)
    return _stacks_in_order(tokens, pegs)


def _named_stacks(cursor: Cursor, pegs: int) -> Stacks:
    stacks: Stacks = {}
    while cursor.next:
        cursor.take(*_ON)
        name = cursor.take(_Kind.PEG)
        if not name:
            raise _refusal(cursor)
        peg = _peg(name, pegs)
        if peg in stacks:
            raise PositionError(f"Peg {PEG_NAMES[peg]} appears twice.")
        after_name = cursor.index
        cursor.take(_Kind.LINK, "has", "holds", "is")
        stacks[peg] = _take_stack(cursor)
        if cursor.index == after_name:
            raise PositionError(f"No discs follow the peg in {name.quoted_onward()}. Write each peg before its discs.")
        if cursor.sees(*_ON):
            raise _refusal(cursor)
        cursor.skip(*_BETWEEN_STACKS)
    return stacks


def _placed_discs(cursor: Cursor, pegs: int) -> Stacks:
    """Discs that are placed one by one say nothing of their order, so they are put in the legal one."""
    stacks: Stacks = {}
    while cursor.next:
        before = cursor.index
        stack = _take_stack(cursor)
        has_a_stack = cursor.index > before
        cursor.take("is", "are")
        if not has_a_stack or not cursor.take(*_ON) or not (name := cursor.take(_Kind.PEG)):
            raise _refusal(cursor)
        stacks.setdefault(_peg(name, pegs), []).extend(stack)
        cursor.skip(*_BETWEEN_STACKS)
    for stack in stacks.values():
        stack.sort(key=lambda token: int(re.findall("[0-9]{1,9}", token.text)[0]), reverse=True)
    return stacks


def _stacks_in_order(tokens: Tokens, pegs: int) -> Stacks:
    stacks = [_whole_stack(piece) for piece in _pieces(tokens, pegs)]
    if len(stacks) == 1:
        raise PositionError(f"{quoted(text_of(tokens))} does not say which peg each disc is on.")
    if len(stacks) > pegs:
        raise PositionError(f"That makes {len(stacks)} pegs, and the puzzle has {pegs}.")
    return dict(enumerate(stacks))


def _pieces(tokens: Tokens, pegs: int) -> list[list[Token]]:
    """Cut stacks in order apart: at one kind of bar, or else after each bracket, or else at commas."""
    texts = [token.text for token in tokens]
    has_brackets = any(token.kind is _Kind.OPENING for token in tokens)
    bar = next((bar for bar in _BARS if bar in texts), None)
    if has_brackets and bar in (None, "\n"):
        return _bracketed_pieces(Cursor(tokens))
    if bar is None:
        pieces = split(tokens, ",")
        is_one_list = all(len(piece) == 1 and len(piece[0].text) == 1 and piece[0].text > "0" for piece in pieces)
        return pieces if len(pieces) == pegs and not is_one_list else [list(tokens)]
    pieces = split(tokens, bar)
    if len(pieces) == pegs + 2 and not pieces[0] and not pieces[-1]:
        return pieces[1:-1]
    # With one bar too many, `| 3 2 | 1 |` could be framed or could start with an empty peg.
    if len(pieces) == pegs + 1 and pieces[0] and not pieces[-1]:
        return pieces[:-1]
    return pieces


def _bracketed_pieces(cursor: Cursor) -> list[list[Token]]:
    pieces: list[list[Token]] = []
    while cursor.next:
        first = cursor.index
        if not cursor.sees(_Kind.OPENING, _Kind.NOTHING):
            raise _refusal(cursor)
        _take_stack(cursor)
        pieces.append(list(cursor.tokens[first : cursor.index]))
        cursor.take(",")
        cursor.skip("\n")
    return pieces


def _whole_stack(tokens: Tokens) -> list[Token]:
    cursor = Cursor(stripped(tokens, "\n"))
    stack = _take_stack(cursor)
    if cursor.next:
        raise _refusal(cursor)
    return stack


def _take_stack(cursor: Cursor) -> list[Token]:
    """Move past one peg's discs, and return them. There may be none."""
    if cursor.take(_Kind.NOTHING, "0"):
        return []
    opening = cursor.take(_Kind.OPENING)
    if not opening:
        return _take_discs(cursor, between=(",", "and", "-"))
    stack = _take_discs(cursor, between=(",", "and", "\n"))
    cursor.skip(",", "\n")
    if cursor.take(_Kind.CLOSING):
        return stack
    raise _refusal(cursor) if cursor.next else PositionError(f"The bracket at {opening.quoted_onward()} is not closed.")


def _take_discs(cursor: Cursor, between: tuple[str, ...]) -> list[Token]:
    stack: list[Token] = []
    while True:
        ahead = cursor.copy()
        if stack:
            ahead.skip(*between)
        elif "\n" in between:
            ahead.skip("\n")
        ahead.take(*_DISC_WORDS)
        disc = ahead.take(_Kind.NUMBER, _Kind.RUN)
        if not disc:
            return stack
        stack.append(disc)
        cursor.index = ahead.index


def _refusal(cursor: Cursor) -> PositionError:
    """Word the refusal of the next token, which has no part where it stands."""
    token = cursor.next
    if token is None:
        return PositionError(f"The position ends too soon, at {cursor.tokens[-1].quoted_onward()}.")
    if is_any(token, _Kind.WORD) and not is_any(token, *_ON, *_DISC_WORDS):
        return PositionError(f"{quoted(token.text)} is not a disc or a peg.")
    advice = "Write each peg's name, and then its discs."
    return PositionError(f"I can't tell what {token.quoted_onward()} means where it stands. {advice}")


def _peg(token: Token, pegs: int) -> int:
    name = re.sub(_PEG_NOUN, "", token.text.lower()).strip()
    peg = int(name) - 1 if name.isdecimal() else peg_called(name)
    if peg is None or not 0 <= peg < pegs or (len(name) > 1 and pegs > 3):
        shown = name.upper() if len(name) == 1 else quoted(name)
        raise PositionError(f"There is no peg {shown}. The pegs are A to {PEG_NAMES[pegs - 1]}, or 1 to {pegs}.")
    return peg


def _discs(tokens: Tokens, discs: int) -> list[int]:
    """Spell out each run, such as `6..3`, and each number whose digits can only be discs, such as `321`."""
    stack: list[int] = []
    for token in tokens:
        if token.kind is _Kind.RUN:
            first, last = (_disc(digits, discs) for digits in re.findall("[0-9]+", token.text))
            stack += range(first, last + 1) if first < last else range(first, last - 1, -1)
        elif discs < 10 and 1 < len(token.text) <= discs and "0" not in token.text:
            stack += (_disc(digit, discs) for digit in token.text)
        else:
            stack.append(_disc(token.text, discs))
    return stack


def _disc(digits: str, discs: int) -> int:
    if len(digits) > 9 or not 1 <= int(digits) <= discs:
        raise PositionError(f"There is no disc {digits[:9]}: the discs are 1 to {discs}.")
    return int(digits)


def _placed(stacks: dict[int, list[int]], discs: int) -> Position:
    """Make the position, if the stacks hold each disc once and in a legal order."""
    peg_of_disc: dict[int, int] = {}
    for peg, stack in stacks.items():
        for disc in stack:
            if disc in peg_of_disc:
                raise PositionError(f"Disc {disc} appears twice.")
            peg_of_disc[disc] = peg
    if missing := next((disc for disc in range(1, discs + 1) if disc not in peg_of_disc), None):
        advice = (
            f"List the discs of each peg, all {discs} of them, and write a run as 3..1. Or name one peg for a tower."
        )
        raise PositionError(f"Disc {missing} is missing. {advice}")
    upside_down = [peg for peg, stack in stacks.items() if stack != sorted(stack, reverse=True)]
    if upside_down and any(stack != sorted(stack) for stack in stacks.values()):
        raise PositionError(f"Peg {PEG_NAMES[upside_down[0]]} has a larger disc on a smaller one.")
    return Position(tuple(peg_of_disc[disc] for disc in range(1, discs + 1)))
