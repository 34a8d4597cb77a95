"""Reading a cost matrix. Every token has a part in this grammar, and the first that has none is refused.

    text    = { heading }, wrapped, [ thanks ]
    wrapped = [ caption | declaration ], ( costs | opening bracket, wrapped, closing bracket )
    costs   = named moves | table

Markup, a comment, a sample's output and a count of discs or of pegs may stand anywhere.

    lexicon    the tokens
    remarks    the words that say nothing about the puzzle, and the refusal of those that might
    wrapping   headings, captions, declarations and brackets
    named      named moves: `AC=9 others=1`
    rows       a table's rows and cells
    square     its labels, its notes and its shape
"""

import re
from typing import NamedTuple

from solver.errors import MatrixError, NumberError
from solver.limits import MAX_MATRIX_TEXT
from solver.model.amounts import Amount
from solver.model.costs import Rows, cell_name
from solver.notation.matrix.lexicon import LEXICON, Kind, number_in
from solver.notation.matrix.named import begins_with_a_move, square_of_moves
from solver.notation.matrix.rows import BLANKS, Cell, Row, rows_in
from solver.notation.matrix.square import Square, by_columns, square_of_rows
from solver.notation.matrix.wrapping import unwrapped, without_markup
from solver.notation.numbers import read_number
from solver.notation.text import clean, quoted
from solver.notation.tokens import Token, Tokens, is_any


class Matrix(NamedTuple):
    """The costs, with None for a forbidden move, and the number of discs if the text states one."""

    rows: Rows
    discs: int | None


def read_matrix(text: str) -> Matrix:
    """Read all of a text as a matrix, or raise a `MatrixError` that quotes what has no part in one.

    >>> read_matrix("2 discs: AC=9 others=1").discs
    2
    """
    tokens = _tokens_of(text)
    _refuse_decimals_in_an_integer_array(tokens)
    tokens = without_markup(tokens)
    _refuse_columns_of_moves(tokens)
    square = _square_of([token for token in tokens if not is_any(token, Kind.DISC_COUNT, Kind.PEG_COUNT)])
    _check_peg_counts(tokens, len(square.rows))
    _check_one_convention(square.rows)
    rows = tuple(
        tuple(_cost(cell, source, target) for target, cell in enumerate(row)) for source, row in enumerate(square.rows)
    )
    return Matrix(rows, _disc_count(tokens, square))


def _tokens_of(text: str) -> list[Token]:
    too_long = MatrixError(f"The matrix is over the limit of {MAX_MATRIX_TEXT:,} characters.")
    if len(text) > MAX_MATRIX_TEXT:
        raise too_long
    text = clean(text)
    if len(text) > MAX_MATRIX_TEXT:
        raise too_long
    return LEXICON.tokens(re.sub(" +", " ", text))


def _refuse_decimals_in_an_integer_array(tokens: Tokens) -> None:
    is_of_integers = any(token.kind is Kind.WRAPPING and re.search("dtype.*int", token.text) for token in tokens)
    for token in tokens:
        if is_of_integers and token.kind is Kind.NUMBER and re.search(r"\.0*[1-9]", token.text):
            raise MatrixError(f"The dtype would cut the decimals off {quoted(token.text)}. Remove one or the other.")


def _refuse_columns_of_moves(tokens: Tokens) -> None:
    for token in tokens:
        if token.kind is Kind.BY_COLUMNS and token.text.startswith("matrix"):
            raise MatrixError("R fills a matrix column by column, so the order is in doubt. Paste it as R prints it.")
        if token.kind is Kind.BY_COLUMNS:
            raise by_columns()


def _square_of(tokens: Tokens) -> Square:
    costs = unwrapped(tokens)
    if begins_with_a_move(costs) or any(token.kind is Kind.OTHERS for token in costs[-3:]):
        return Square(square_of_moves(costs), disc_counts=[])
    return square_of_rows(rows_in(costs))


def _disc_count(tokens: Tokens, square: Square) -> int | None:
    counts = sorted({*square.disc_counts, *(number_in(token) for token in tokens if token.kind is Kind.DISC_COUNT)})
    if len(counts) > 1:
        raise MatrixError(f"The text gives different disc counts: {counts[0]} and {counts[1]}.")
    return counts[0] if counts else None


def _check_peg_counts(tokens: Tokens, pegs: int) -> None:
    for token in tokens:
        if token.kind is Kind.PEG_COUNT and number_in(token) != pegs:
            raise MatrixError(f"The text says {quoted(token.text)}, but its costs are for {pegs} pegs.")


def _check_one_convention(rows: list[Row]) -> None:
    """Beside decimal commas, the point in 1.000 may be a thousands mark."""
    texts = [cell.text for row in rows for cell in row]
    doubtful = next((text for text in texts if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", text)), None)
    if doubtful and any(re.fullmatch(r"[0-9.]+,[0-9]+", text) for text in texts):
        raise MatrixError(f"Beside decimal commas, {quoted(doubtful)} could also mean {doubtful.replace('.', '')}.")


def _cost(cell: Cell, source: int, target: int) -> Amount | None:
    is_forbidden = len(cell.tokens) == 1 and cell.tokens[0].kind is Kind.FORBIDDEN
    is_blank = not cell.tokens or cell.text in BLANKS
    if source == target and (is_forbidden or is_blank):
        return 0
    if is_forbidden:
        return None
    if is_blank:
        raise MatrixError(f"{cell_name(source, target)} is blank. Write 0 for a free move, or x to forbid it.")
    if re.fullmatch("[0-9]+/[0-9]+", cell.text):
        raise MatrixError(f"{cell_name(source, target)}: {quoted(cell.text)} is a fraction. Write it as a decimal.")
    try:
        return read_number(cell.text)
    except NumberError as error:
        raise MatrixError(f"{cell_name(source, target)}: {error}") from None
