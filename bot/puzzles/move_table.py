"""A page of moves as a table that is narrow enough for a phone."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core.text import PHONE_COLUMNS, wrapped
from solver.engine.listing import Row
from solver.model.position import arrow

_FEWEST_KEPT_DIGITS = 6


class MoveTable(NamedTuple):
    """The lines of the table, and notes that say what each abbreviation stands for, so that no digit is lost."""

    lines: list[str]
    notes: list[str]


class _Style(NamedTuple):
    gap: str  # between columns
    disc: str  # before a disc's number
    equals: str  # before a total


_WIDE = _Style(gap="  ", disc="disc ", equals="= ")
_NARROW = _Style(gap=" ", disc="disc ", equals="=")
_NARROWEST = _Style(gap=" ", disc="d", equals="=")


class _Column(NamedTuple):
    cells: list[str]
    notes: list[str]


def move_table(rows: Sequence[Row], *, priced: bool, marked: int | None = None) -> MoveTable:
    """Lay out moves, with their costs if they are `priced`, and with a mark at one of them if that is given.

    A page that is too wide gets less space, then fewer leading digits, and at last the costs on lines of their own.
    """
    numbers = [str(row.number) for row in rows]
    totals = [row.total for row in rows]
    table = _fitted(rows, numbers, totals if priced else None, marked)
    if table:
        return table

    short_numbers = _shortened(numbers, "move numbers")
    if priced:
        short_totals = _shortened(totals, "totals")
        table = _fitted(rows, short_numbers.cells, short_totals.cells, marked)
        if table:
            return MoveTable(table.lines, [*short_numbers.notes, *short_totals.notes, *table.notes])

    table = _fitted(rows, short_numbers.cells, None, marked)
    assert table  # a shortened number, a disc and a move always fit
    lines = table.lines
    if priced:
        costs = [wrapped(f"  +{row.price}\n  ={row.total}") for row in rows]
        lines = [f"{line}\n{cost}" for line, cost in zip(lines, costs, strict=True)]
    return MoveTable(lines, [*short_numbers.notes, *table.notes])


def _fitted(rows: Sequence[Row], numbers: list[str], totals: list[str] | None, marked: int | None) -> MoveTable | None:
    """Lay the table out in the widest style that fits, if one does. With no `totals` it has no costs."""
    for style in (_WIDE, _NARROW, _NARROWEST):
        lines = _lines(rows, numbers, totals, marked, style)
        if max(map(len, lines)) > PHONE_COLUMNS:
            continue
        notes = []
        if marked:
            notes.append(f"◂ marks move {marked:,}")
        if style is _NARROWEST:
            disc = rows[0].move.disc
            notes.append(f"d{disc} means disc {disc}")
        if totals:
            end_of_costs = lines[0].rfind("=") - len(style.gap)
            lines.insert(0, f"{'cost':>{end_of_costs}}{style.gap}total")
        return MoveTable(lines, notes)
    return None


def _lines(
    rows: Sequence[Row], numbers: list[str], totals: list[str] | None, marked: int | None, style: _Style
) -> list[str]:
    columns = [
        _aligned(numbers),
        [style.disc + disc for disc in _aligned([str(row.move.disc) for row in rows])],
        [arrow(row.move.source, row.move.target) for row in rows],
    ]
    if totals:
        columns.append(_aligned([f"+{row.price}" for row in rows]))
        columns.append([style.equals + total for total in _aligned(totals)])
    lines = []
    for row, cells in zip(rows, zip(*columns, strict=True), strict=True):
        line = style.gap.join(cells).rstrip()
        lines.append(f"{line} ◂" if row.number == marked else line)
    return lines


def _aligned(cells: list[str]) -> list[str]:
    """Pad cells to one width, with their decimal points in line."""
    if any("." in cell for cell in cells):
        tails = [len(cell) - cell.index(".") if "." in cell else 0 for cell in cells]
        cells = [cell + " " * (max(tails) - tail) for cell, tail in zip(cells, tails, strict=True)]
    width = max(map(len, cells))
    return [cell.rjust(width) for cell in cells]


def _shortened(cells: list[str], name: str) -> _Column:
    """Drop the leading groups of three digits, if they change at most once down the page."""
    whole_parts = [cell.partition(".")[0] for cell in cells]
    for kept in range(_FEWEST_KEPT_DIGITS, min(map(len, whole_parts)) - 2, 3):
        dropped = list(dict.fromkeys(digits[:-kept] for digits in whole_parts))
        if len(dropped) <= 2:
            short = [f"…{cell[len(digits) - kept :]}" for cell, digits in zip(cells, whole_parts, strict=True)]
            meanings = ", and then for ".join(f"{int(digits):,}" for digits in dropped)
            return _Column(short, [f"In the {name}, … stands for {meanings}"])
    return _Column(cells, [])
