"""Finding the square of costs among rows that may also hold labels, notes and a number of discs.

table = [ count ], [ header ], row, row, row…, [ count ]
row   = a cost for each peg, with perhaps a label and a note
"""

from collections import Counter
from typing import NamedTuple

from solver.errors import MatrixError
from solver.limits import MAX_PEGS
from solver.model.amounts import counted
from solver.notation.matrix.lexicon import Kind, names_a_source, names_a_target, peg_number, peg_of
from solver.notation.matrix.remarks import first_meaningful, refusal_of
from solver.notation.matrix.rows import SIZES, Cell, Row
from solver.notation.text import quoted

_SQUARES = [size * size for size in SIZES]
_OPERATORS = ("*", "x", "×", "·", "-")  # each could also be a cell

Order = list[int]  # the peg of each row, or of each column


class Square(NamedTuple):
    """The cells in the order of the pegs, and any numbers of discs that stood beside them."""

    rows: list[Row]
    disc_counts: list[int]


def by_columns() -> MatrixError:
    return MatrixError("This table seems to have 'from' along the top. Each row must have the moves from one peg.")


def square_of_rows(rows: list[Row]) -> Square:
    rows = _without_empty_columns(rows)
    if len(rows) >= _SQUARES[0] and all(len(_filled(row)) == 1 for row in rows):
        rows = [[_filled(row)[0] for row in rows]]
    disc_counts: list[int] = []
    for end in (0, -1):
        while len(rows) > 1 and _is_count(_filled(rows[end])):
            disc_counts.append(int(_filled(rows.pop(end))[0].text))
    if not any(map(_costs, rows)):
        _refuse_meaningful_words(rows)
        raise MatrixError("There are no numbers in the matrix.")
    if len(rows) == 1:
        cells = _filled(rows[0])
        disc_counts += _take_count(cells)
        rows = _folded(cells)
    return Square(_in_order_of_pegs(rows), disc_counts)


def _in_order_of_pegs(rows: list[Row]) -> list[Row]:
    header = _header(rows)
    labels, rows = _take_labels(rows[1:] if header else rows)
    rows = _without_notes(rows, has_header=bool(header), has_labels=bool(labels))
    _check_shape(rows)
    if any(names_a_target(label.tokens[0]) for label in labels):
        raise by_columns()
    pegs = list(range(len(rows)))
    columns = _order(header, len(rows)) if header else pegs
    order = _order(labels, len(rows)) if labels else columns
    if labels and not header and order != pegs and any(rows[at][peg].text != "0" for at, peg in enumerate(order)):
        raise MatrixError("The rows are out of order, so the columns need labels too.")
    return [[rows[order.index(source)][columns.index(target)] for target in pegs] for source in pegs]


def _without_empty_columns(rows: list[Row]) -> list[Row]:
    """A spreadsheet writes out its empty columns too."""
    if len(rows) < 3 or len({len(row) for row in rows}) > 1 or len(rows[0]) < 4:
        return list(rows)
    used = [column for column in range(len(rows[0])) if any(row[column].tokens for row in rows)]
    return [[row[column] for column in used] for row in rows]


def _take_count(cells: Row) -> list[int]:
    """Take a number of discs off a matrix on one line. The matrix begins with 0, and such a number does not."""
    if len(cells) - 1 not in _SQUARES:
        return []
    end = 0 if _is_count(cells[:1]) else -1
    return [int(cells.pop(end).text)] if _is_count([cells[end]]) else []


def _folded(cells: Row) -> list[Row]:
    """Fold a matrix that has lost its line breaks."""
    for size in SIZES:
        has_a_header = len(cells) in (size * (size + 1), size * (size + 2)) and _could_be_labels(cells[:size])
        header = [cells[:size]] if has_a_header else []
        body = cells[size:] if has_a_header else cells
        has_labels = len(body) == size * (size + 1) and _could_be_labels(body[:: size + 1])
        if has_labels or len(body) == size * size:
            width = len(body) // size
            return [*header, *(body[start : start + width] for start in range(0, len(body), width))]
    _refuse_all_but_costs([cells])
    _refuse_arithmetic(cells, _SQUARES)
    raise MatrixError(f"A matrix has 9 numbers for three pegs, 16 for four, and so on, but this has {len(cells)}.")


def _header(rows: list[Row]) -> Row:
    """Give the labels of the columns, or none if the first row is no row of labels."""
    labels = [cell for cell in rows[0] if cell.is_label]
    numbers = _costs(rows[0])
    size = len(rows) - 1
    if len(labels) >= SIZES.start and not numbers:
        header = labels
    elif not labels and len(numbers) == size and _count_up(numbers) and all(len(_filled(r)) > size for r in rows[1:]):
        header = numbers  # bare numbers are labels only if the rows have labels too
    else:
        return []
    _refuse_meaningful_words(rows[:1])
    if any(names_a_source(label.tokens[0]) for label in header):
        raise by_columns()
    return header


def _take_labels(rows: list[Row]) -> tuple[Row, list[Row]]:
    """Take the label out of each row, wherever it stands. A bare number can be a label only at the beginning."""
    labelled = [row for row in rows if sum(cell.is_label for cell in row) == 1 and _costs(row)]
    if len(labelled) == len(rows):
        labels = [next(cell for cell in row if cell.is_label) for row in rows]
    elif len(labelled) > 1:
        _refuse_meaningful_words(rows)
        unlabelled = next(row for row in rows if row not in labelled)
        raise MatrixError(f"{_quoted_row(unlabelled)} is not the row of one peg, as the other rows are.")
    else:
        labels = [_filled(row)[0] for row in rows]
        if not _count_up(labels) or any(len(_costs(row)) != len(rows) + 1 for row in rows):
            return [], rows
    return labels, [_without_label(row, label) for row, label in zip(rows, labels, strict=True)]


def _without_label(row: Row, label: Cell) -> Row:
    place = row.index(label)
    return [*_filled(row[:place]), *row[place + 1 :]]


def _without_notes(rows: list[Row], *, has_header: bool, has_labels: bool) -> list[Row]:
    """Leave out a column of notes, and any empty cells that the rows have no room for."""
    size = len(rows)
    rows = [_without_spare_blanks(row, size) for row in rows]
    noted = [row for row in rows if len(row) > size and len(_places(row)) == size]
    note_places = {len(_places(row[:at])) for row in noted for at, cell in enumerate(row) if cell.is_words}
    # Words on one row of a bare grid are more likely a slip, and words before the costs may name their peg.
    is_a_column = len(note_places) == 1 and (len(noted) > 1 or has_header)
    if not is_a_column or (note_places == {0} and not has_labels):
        return rows
    _refuse_meaningful_words(noted)
    return [_places(row) if row in noted else row for row in rows]


def _without_spare_blanks(row: Row, size: int) -> Row:
    if len(_costs(row)) >= size:
        return _filled(row)
    while len(_places(row)) > size and not row[-1].tokens:
        row = row[:-1]
    return row


def _check_shape(rows: list[Row]) -> None:
    size = len(rows)
    if size in SIZES and all(len(row) == size for row in rows):
        return
    _refuse_all_but_costs(rows)
    widths = Counter(map(len, rows))
    usual_width = widths.most_common(1)[0][0] if rows else 0
    for row in rows:
        if len(row) != usual_width:
            _refuse_arithmetic(row, [0, usual_width])
    if size not in SIZES:
        raise MatrixError(f"A matrix has a row for each peg, from 3 to {MAX_PEGS}, and this has {size}.")
    if widths[usual_width] == usual_width == size - 1 or (len(widths) == 1 and usual_width == size - 1):
        odd = next((row for row in rows if len(row) != usual_width), None)
        advice = f"Remove {_quoted_row(odd)}" if odd else "Remove any row that is not a peg's, such as one of totals"
        raise MatrixError(f"Rows of {usual_width} cells make a matrix of as many rows, but this has {size}. {advice}.")
    if len(widths) == 1:
        advice = " Remove any column that is not a peg's, such as one of totals." if usual_width > size else ""
        cause = f"A matrix has as many columns as rows, but this has {size} rows of {usual_width} cells."
        raise MatrixError(cause + advice)
    faults = [f"row {number} has {counted(len(row), 'cell')}" for number, row in enumerate(rows, 1) if len(row) != size]
    raise MatrixError(f"Each row needs {size} cells, but {' and '.join(faults)}.")


def _refuse_meaningful_words(rows: list[Row]) -> None:
    for row in rows:
        for cell in row:
            if not cell.is_words:
                continue
            if cell.text.lower() == "to":  # beside the labels of the rows, it would make them the targets
                raise by_columns()
            if meaningful := first_meaningful(cell.tokens):
                is_a_remark_before = meaningful.kind is Kind.WORD
                raise refusal_of(meaningful if is_a_remark_before else cell.tokens[0])


def _refuse_all_but_costs(rows: list[Row]) -> None:
    """Name what is not a cost in rows that make no square. That is the cause, and their shape only follows from it."""
    _refuse_meaningful_words(rows)
    for row in rows:
        for cell in _filled(row):
            is_more_than_a_number = any(
                token.text not in ",.-" and token.kind is Kind.MARK for token in cell.tokens[1:]
            )
            if not cell.is_cost or is_more_than_a_number:
                raise refusal_of(cell.tokens[0])


def _refuse_arithmetic(cells: Row, right_widths: list[int]) -> None:
    """Name the `* 2` after a row or a matrix that would be whole without it."""
    if len(cells) - 2 in right_widths and cells[-2].text.lower() in _OPERATORS:
        raise refusal_of(cells[-2].tokens[0])


def _order(labels: Row, size: int) -> Order:
    tokens = [label.tokens[0] for label in labels]
    first_number = 0 if any(peg_number(token) == 0 for token in tokens) else 1
    order = [peg_of(token, first_number) for token in tokens]
    if sorted(order) != list(range(size)):
        raise MatrixError(f"The labels {_quoted_row(labels)} do not name each of {size} pegs once.")
    return order


def _could_be_labels(cells: Row) -> bool:
    return all(cell.is_label for cell in cells) or _count_up(cells)


def _count_up(cells: Row) -> bool:
    """Say whether the cells are 0, 1, 2… or 1, 2, 3…."""
    texts = [cell.text.removesuffix(".") for cell in cells]
    return any(texts == [str(first + step) for step in range(len(cells))] for first in (0, 1))


def _is_count(cells: Row) -> bool:
    text = " ".join(cell.text for cell in cells)
    return text.isascii() and text.isdecimal() and len(text) < 10 and int(text) > 0


def _filled(row: Row) -> Row:
    return [cell for cell in row if cell.tokens]


def _costs(row: Row) -> Row:
    return [cell for cell in row if cell.is_cost]


def _places(row: Row) -> Row:
    """Give the cells that are not words: the costs, and the empty cells that may stand for the diagonal."""
    return [cell for cell in row if not cell.is_words]


def _quoted_row(row: Row) -> str:
    return quoted(" ".join(cell.text for cell in row))
