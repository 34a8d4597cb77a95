"""Keeping people's text as text in a CSV file."""

import re

# A spreadsheet may split a line on semicolons or tabs, and so begin a cell in the middle of ours.
_CELL_START = r"(?:\A|(?<=[;\t\n])|(?<=\r)(?!\n))"
# Apostrophes are looked past, the text's own and ours alike, so that guarding can be undone exactly.
_FORMULA = r"(?=[\s\"']*[-=+@＝＋－＠])"
_FORMULA_START = re.compile(_CELL_START + _FORMULA)
_GUARD = re.compile(f"{_CELL_START}'{_FORMULA}")


def as_text(cell: str) -> str:
    """Guard a cell. An apostrophe keeps a spreadsheet from running what follows as a formula.

    >>> print(as_text("=1+1"), as_text("x;=2+2"), as_text("Anne-Marie"))
    '=1+1 x;'=2+2 Anne-Marie
    """
    return _FORMULA_START.sub("'", cell)


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    return _GUARD.sub("", cell)
