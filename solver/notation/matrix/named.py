"""Costs that are given move by move, in any order.

moves = entry, { separators, entry }
entry = move, [ link ], cost                         AC=9, A -> C: 9, from peg 1 to peg 3 costs 9, A,C,9
      | "others", [ link ], cost
      | peg, ":", "{", { peg, link, cost }, "}"      A: {B: 4, C: 6}
"""

from typing import NamedTuple

from solver.errors import MatrixError
from solver.limits import MAX_PEGS
from solver.model.position import arrow, pairs_of
from solver.notation.matrix.lexicon import SEPARATORS, Kind, names_a_source, names_a_target, peg_number, peg_of
from solver.notation.matrix.remarks import refusal_of
from solver.notation.matrix.rows import Cell, Row
from solver.notation.tokens import Cursor, Token, Tokens, is_any

_BETWEEN_ENTRIES = (*SEPARATORS, Kind.OPENING, Kind.CLOSING, "and")
_BETWEEN_CELLS = (",", ";", "|", "\t")
_LINKS = ("=", ":", "cost", "costs", "is", "are", Kind.CLOSING, *_BETWEEN_CELLS)
_BOTH_WAYS = "↔⟷⇔⇄⇆"
_LEFTWARDS = "←⟵⇐⬅"
_EXAMPLE = "AC=9 others=1"


class _Move(NamedTuple):
    """A dash, as in `A-C`, may mean one way or both."""

    source: Token
    target: Token
    has_a_dash: bool = False


class _Entry(NamedTuple):
    """A cost and the moves that have it. It has none if it is the cost of the others."""

    moves: list[_Move]
    cost: Cell


def begins_with_a_move(tokens: Tokens) -> bool:
    """Say whether the costs are named move by move, and are not a grid whose labels stand side by side."""
    cursor = Cursor(tokens)
    cursor.skip(*_BETWEEN_ENTRIES)
    if cursor.sees(Kind.OTHERS, Kind.MOVE) or _take_source_of_group(cursor):
        return True
    if not _take_moves(cursor):
        return False
    has_an_arrow = any(token.kind is Kind.ARROW for token in tokens[: cursor.index])
    cursor.skip(*_LINKS)
    return has_an_arrow or cursor.sees(Kind.NUMBER, Kind.FORBIDDEN)


def square_of_moves(tokens: Tokens) -> list[Row]:
    """Put each named cost in its cell. The pegs are as many as the moves name, and at least three."""
    entries = _entries(Cursor(tokens))
    named = _costs_by_move(entries)
    others = [entry.cost for entry in entries if not entry.moves]
    if len(others) > 1:
        raise MatrixError("The cost of the other moves is given twice.", example=_EXAMPLE)
    pegs = max([3, *(max(pair) + 1 for pair in named)])
    unnamed = [pair for pair in pairs_of(pegs) if pair not in named]
    if unnamed and not others:
        missing = ", ".join(arrow(*pair) for pair in unnamed)
        advice = "Use others= for the rest, or x to forbid a move."
        raise MatrixError(f"No cost is given for {missing}. {advice}", example=_EXAMPLE)
    for pair in unnamed:
        named[pair] = others[0]
    return [[named.get((source, target), Cell([])) for target in range(pegs)] for source in range(pegs)]


def _costs_by_move(entries: list[_Entry]) -> dict[tuple[int, int], Cell]:
    pegs = [peg for entry in entries for move in entry.moves for peg in (move.source, move.target)]
    first_number = 0 if any(peg_number(peg) == 0 for peg in pegs) else 1
    named: dict[tuple[int, int], Cell] = {}
    dashed: list[tuple[int, int]] = []
    for entry in entries:
        for move in entry.moves:
            pair = peg_of(move.source, first_number), peg_of(move.target, first_number)
            if max(pair) >= MAX_PEGS:
                raise MatrixError(f"There are at most {MAX_PEGS} pegs.", example=_EXAMPLE)
            if pair in named:
                raise MatrixError(f"{arrow(*pair)} is given twice.", example=_EXAMPLE)
            named[pair] = entry.cost
            if move.has_a_dash:
                dashed.append(pair)
    for source, target in dashed:
        if (target, source) not in named:
            advice = "Write -> for one way, or <-> for both."
            cause = f"A dash does not say whether {arrow(target, source)} costs the same as {arrow(source, target)}."
            raise MatrixError(f"{cause} {advice}", example="A->C=9 others=1")
    return named


def _entries(cursor: Cursor) -> list[_Entry]:
    entries: list[_Entry] = []
    cursor.skip(*_BETWEEN_ENTRIES)
    while first := cursor.next:
        if cursor.take(Kind.OTHERS):
            entries.append(_Entry([], _take_cost(cursor, first)))
        elif source := _take_source_of_group(cursor):
            entries += _take_group(cursor, source)
        elif moves := _take_moves(cursor):
            entries.append(_Entry(moves, _take_cost(cursor, first)))
        elif first.kind is Kind.NUMBER:
            advice = "Give every cost with its move, or give only rows of costs."
            raise MatrixError(f"{first.quoted_onward()} belongs to no move. {advice}", example=_EXAMPLE)
        else:
            raise refusal_of(first)
        cursor.skip(*_BETWEEN_ENTRIES)
    return entries


def _take_source_of_group(cursor: Cursor) -> Token | None:
    """Move past `A: {`, if a peg follows it."""
    ahead = cursor.copy()
    source = ahead.take(Kind.PEG)
    if not source or names_a_target(source) or not ahead.take(":", "=") or not ahead.take("{"):
        return None
    ahead.skip(*SEPARATORS)
    if not ahead.sees(Kind.PEG):
        return None
    cursor.index = ahead.index
    return source


def _take_group(cursor: Cursor, source: Token) -> list[_Entry]:
    entries: list[_Entry] = []
    while target := cursor.take(Kind.PEG):
        if names_a_source(target):
            raise refusal_of(target)
        entries.append(_Entry([_Move(source, target)], _take_cost(cursor, target)))
        cursor.skip(*SEPARATORS)
    if not cursor.take("}"):
        raise refusal_of(cursor.next or source)
    return entries


def _take_moves(cursor: Cursor) -> list[_Move]:
    """Move past the name of a move, and return it. `A <-> C` names two. If there is none, stay and return none."""
    if pair := cursor.take(Kind.MOVE):
        return [_Move(pair._replace(text=pair.text[0]), pair._replace(text=pair.text[1]))]
    ahead = cursor.copy()
    first = _take_peg(ahead)
    link = ahead.take(Kind.ARROW, ">", "-", "to", *_BETWEEN_CELLS)
    second = _take_peg(ahead)
    if not first or not second or names_a_target(first) or names_a_source(second):
        return []
    has_a_direction = names_a_target(second) or (link is not None and not is_any(link, *_BETWEEN_CELLS))
    is_a_key = [token.text for token in ahead.tokens[ahead.index : ahead.index + 2]] == [")", ":"]  # (0, 2): 9
    if not has_a_direction and not is_a_key and Kind.NUMBER in (first.kind, second.kind):
        return []  # these are cells of a grid
    cursor.index = ahead.index
    sign = link.text if link else ""
    if (sign.startswith("<") and sign.endswith(">")) or sign in list(_BOTH_WAYS):
        return [_Move(first, second), _Move(second, first)]
    if sign.startswith("<") or sign in list(_LEFTWARDS):
        return [_Move(second, first)]
    return [_Move(first, second, has_a_dash=sign == "-")]


def _take_peg(cursor: Cursor) -> Token | None:
    return cursor.take(Kind.PEG, *"012345678")


def _take_cost(cursor: Cursor, entry: Token) -> Cell:
    """Move past a cost, with the link before it and all that touches it, such as the `,5` of `4,5`."""
    before_link = cursor.index
    cursor.skip(*_LINKS)
    commas_set_apart = any(token.text == "," for token in cursor.tokens[before_link : cursor.index])
    first = cursor.take(Kind.NUMBER, Kind.FORBIDDEN)
    if not first:
        if cursor.next and cursor.sees(Kind.WORD, Kind.MARK):
            raise refusal_of(cursor.next)
        cause = f"No cost follows the first move in {entry.quoted_onward()}. Give each move its own."
        raise MatrixError(cause, example=_EXAMPLE)
    tokens = [first]
    while (following := cursor.next) and _continues_cost(cursor, tokens[-1], commas_set_apart):
        tokens.append(following)
        cursor.index += 1
    return Cell(tokens)


def _continues_cost(cursor: Cursor, last: Token, commas_set_apart: bool) -> bool:
    following = cursor.tokens[cursor.index]
    if not last.touches(following):
        return following.text.isdecimal() and len(following.text) == 3  # as in `1 000`
    if following.text != ",":
        return not is_any(following, *_BETWEEN_ENTRIES)
    ahead = Cursor(cursor.tokens, cursor.index + 1)
    digits = ahead.next
    if commas_set_apart or not digits or digits.kind is not Kind.NUMBER or not following.touches(digits):
        return False
    return not _take_moves(ahead)
