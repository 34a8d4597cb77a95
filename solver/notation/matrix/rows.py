"""Cutting a grid into rows and cells.

    grid  = row, { row break, row }
    row   = [ label ], cells  |  [ label ], opening bracket, cells, closing bracket

A line's end breaks a row. So does `;` or `|`, unless it stands between single cells. Cells are set apart by those two,
a tab, `&`, a comma or a space.
"""

import re
from typing import NamedTuple

from solver.errors import MatrixError
from solver.limits import MAX_PEGS
from solver.notation.matrix.lexicon import SEPARATORS, Kind
from solver.notation.matrix.remarks import refusal_of
from solver.notation.tokens import Cursor, Token, Tokens, is_any, split, split_at_spaces, stripped, text_of

SIZES = range(3, MAX_PEGS + 1)
BLANKS = ("-", "--", "_", ".", "·", "*")
_NUMBER_WITH_MARKS = r"[0-9.]+,[0-9]+|[1-9][0-9]{0,2}(?:[, ][0-9]{3})+(?:[.,][0-9]+)?"


class Cell(NamedTuple):
    """A cost, a peg's label, some words, or nothing."""

    tokens: Tokens

    @property
    def text(self) -> str:
        return text_of(self.tokens).strip('"')

    @property
    def is_label(self) -> bool:
        return len(self.tokens) == 1 and self.tokens[0].kind is Kind.PEG

    @property
    def is_cost(self) -> bool:
        """Say whether it stands for a cost. It may still be no number, as `1/2` is not."""
        return bool(self.tokens) and (is_any(self.tokens[0], Kind.NUMBER, Kind.FORBIDDEN) or self.text in BLANKS)

    @property
    def is_words(self) -> bool:
        return bool(self.tokens) and not self.is_cost and not self.is_label


Row = list[Cell]


def rows_in(tokens: Tokens) -> list[Row]:
    """Return every row that has something in it."""
    lines = _lines(_without_signs_after_labels(tokens))
    return [row for line in lines for row in _rows_on(line) if any(cell.tokens for cell in row)]


def _without_signs_after_labels(tokens: Tokens) -> list[Token]:
    """Leave out the `:` of `A: 0 4 6`."""
    kept: list[Token] = []
    for token in tokens:
        if not (is_any(token, ":", "=") and kept and kept[-1].kind is Kind.PEG):
            kept.append(token)
    return kept


def _lines(tokens: Tokens) -> list[Tokens]:
    """Make a line of each pair of brackets, with its label, and of each line of text that has no brackets."""
    lines: list[Tokens] = []
    pending: list[Token] = []
    cursor = Cursor(tokens)
    while token := cursor.next:
        if token.kind is Kind.OPENING:
            lines += _before_brackets(pending)
            label = [pending[-1]] if pending and pending[-1].kind is Kind.PEG else []
            pending = []
            lines += _in_brackets(token, take_bracketed(cursor), label)
            if cursor.next and not cursor.sees(*SEPARATORS, Kind.OPENING, Kind.PEG):
                raise refusal_of(cursor.next)
        elif token.kind is Kind.CLOSING:
            raise MatrixError(f"The bracket at {token.quoted_onward()} was never opened.")
        elif cursor.take(Kind.LINE_END):
            lines.append(pending)
            pending = []
        else:
            pending.append(token)
            cursor.index += 1
    return [*lines, pending]


def _before_brackets(tokens: Tokens) -> list[Tokens]:
    """What stands before a bracket is its label, or is set apart from it. `2 [...]` would be a product."""
    if tokens and tokens[-1].kind is Kind.PEG:
        return [tokens[:-1]]
    if tokens and not is_any(tokens[-1], *SEPARATORS):
        raise refusal_of(stripped(tokens, *SEPARATORS)[0])
    return [tokens]


def _in_brackets(opening: Token, contents: Tokens, label: list[Token]) -> list[Tokens]:
    if any(is_any(token, Kind.OPENING, ";") for token in contents):
        if label:
            raise refusal_of(label[0])
        return _lines(contents)
    row = [token for token in contents if token.kind is not Kind.LINE_END]
    if len(row) < 2 or any(token.text == ":" for token in row):  # an index or a slice
        raise refusal_of(opening)
    return [[*label, *row]]


def _rows_on(line: Tokens) -> list[Row]:
    texts = [token.text for token in line]
    if texts.count("|") == 1 and texts[1:2] == ["|"] and line[0].kind is Kind.PEG:  # it only sets off the label
        return _rows_on([line[0], *line[2:]])
    if texts.count(";") == 1 and texts[-1] == ";":  # it only ends the row
        return _rows_on(line[:-1])
    for mark in (";", "|"):
        if mark in texts:
            pieces = split(line, mark)
            if not _are_cells(pieces):
                return [row for piece in pieces for row in _rows_on(piece)]
            is_framed = mark == "|" and not pieces[0] and not pieces[-1]
            return [_cells(pieces[1:-1] if is_framed else pieces)]
    if _has_slashes_between_rows(line):
        return [row for piece in split(line, "/") for row in _rows_on(piece)]
    for mark in ("\t", "&"):
        if mark in texts and _are_cells(split(line, mark)):
            return [_cells(split(line, mark))]
    return _rows_by_commas_and_spaces([token for token in line if not is_any(token, "\t", "&")])


def _has_slashes_between_rows(line: Tokens) -> bool:
    """Tell `0 4 6/5 0 7/9 8 0` from `0 1/2 3/4`. The first and the last piece may be a number of discs."""
    pieces = split(line, "/")
    whole_rows = [piece for piece in pieces if len(piece) > 2]
    return len(pieces) > 2 and len(whole_rows) >= max(2, len(pieces) - 1)


def _rows_by_commas_and_spaces(line: Tokens) -> list[Row]:
    """A comma may set apart cells, or rows, or be part of a number."""
    pieces = split(line, ",")
    text = text_of(line)
    has_two_kinds_of_comma = re.search(r"[0-9],[0-9]", text) and re.search(r"[0-9], [0-9]", text)
    if len(pieces) > 2 and _are_cells(pieces) and not has_two_kinds_of_comma:
        return [_cells(pieces)]
    spaced_pieces = [split_at_spaces(piece) for piece in pieces if piece]
    if len(spaced_pieces) in SIZES and all(len(piece) > 1 for piece in spaced_pieces):
        rows = [_cells(piece) for piece in spaced_pieces]
        if sum(map(len, rows)) >= 3 * len(rows) - 1:
            return rows
    words = [stripped(word, ",") for word in split_at_spaces(line)]
    words = [word for word in words if word]
    if len(words) > 2 and all(map(_is_one_cell, words)) and not re.search(r" ,\S", text):
        return [_cells(words)]
    return [_cells([word for piece in spaced_pieces for word in piece])]


def _are_cells(pieces: list[list[Token]]) -> bool:
    """Say whether each piece is a single cell. Beside three such cells, a longer piece may be a note."""
    longer = [piece for piece in pieces if not _is_one_cell(piece)]
    if not longer:
        return True
    return len(pieces) - len(longer) > 2 and all(is_any(piece[0], Kind.WORD, Kind.TITLE) for piece in longer)


def _is_one_cell(tokens: Tokens) -> bool:
    if len(split_at_spaces(tokens)) < 2 and not any(is_any(token, *SEPARATORS, "&") for token in tokens):
        return True
    return bool(re.fullmatch(_NUMBER_WITH_MARKS, text_of(tokens)))


def _cells(pieces: list[Tokens] | list[list[Token]]) -> Row:
    return [Cell(piece) for piece in pieces]


def take_bracketed(cursor: Cursor) -> Tokens:
    """Move from an opening bracket past the one that closes it, and return what is between them."""
    first = cursor.index
    depth = 0
    for index in range(first, len(cursor.tokens)):
        if cursor.tokens[index].kind is Kind.OPENING:
            depth += 1
        elif cursor.tokens[index].kind is Kind.CLOSING:
            depth -= 1
        if depth == 0:
            cursor.index = index + 1
            return cursor.tokens[first + 1 : index]
    raise MatrixError(f"The bracket at {cursor.tokens[first].quoted_onward()} is never closed.")
