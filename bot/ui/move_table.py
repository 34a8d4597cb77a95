"""A page of moves as aligned lines that fit a phone where the numbers allow it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.ui.text import PHONE_COLUMNS
from solver.listing import Row
from solver.position import arrow

_KEPT_DIGITS = 6


class MoveTable(NamedTuple):
    """`notes` say what each `…` stands for, so that no digit is lost."""

    lines: list[str]
    notes: list[str]


def move_table(rows: Sequence[Row], *, priced: bool) -> MoveTable:
    numbers = _aligned([str(row.number) for row in rows])
    discs = _aligned([str(row.move.disc) for row in rows])
    prices = _aligned([f"+{row.price}" for row in rows]) if priced else []
    totals = _aligned([row.total for row in rows]) if priced else []

    def line(index: int, gap: str, disc: str) -> str:
        text = f"{numbers[index]}{gap}{disc}{discs[index]}{gap}{arrow(*rows[index].move[1:])}"
        return f"{text}{gap}{prices[index]}{gap}={gap[1:]}{totals[index]}" if priced else text

    notes = []
    styles = [("  ", "disc "), (" ", "disc "), (" ", "d")]
    if len(line(0, *styles[-1])) > PHONE_COLUMNS:
        for name, column in (("move numbers", numbers), ("totals", totals)):
            if column and (shared := _shared_digits(column)).isdecimal():
                column[:] = [f"…{cell[len(shared) :]}" for cell in column]
                notes.append(f"In the {name}, … stands for {int(shared):,}")
    style = next((style for style in styles if len(line(0, *style)) <= PHONE_COLUMNS), styles[-1])
    return MoveTable([line(index, *style).rstrip() for index in range(len(rows))], notes)


def _aligned(cells: list[str]) -> list[str]:
    """Pad cells to one width, with their decimal points in line."""
    if any("." in cell for cell in cells):
        places = [len(cell) - cell.index(".") if "." in cell else 0 for cell in cells]
        cells = [cell + " " * (max(places) - own) for cell, own in zip(cells, places, strict=True)]
    width = max(map(len, cells))
    return [cell.rjust(width) for cell in cells]


def _shared_digits(column: list[str]) -> str:
    """The leading groups of three digits that every cell has in common."""
    whole = [cell.partition(".")[0].rstrip() for cell in column]
    heads = (whole[0][:cut] for cut in range(len(whole[0]) - _KEPT_DIGITS, 2, -3))
    return next((head for head in heads if all(cell.startswith(head) for cell in whole)), "")
