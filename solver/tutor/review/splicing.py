"""Putting new text in place of stretches of a student's source."""

from collections.abc import Iterable
from typing import NamedTuple


class Splice(NamedTuple):
    """New text for a stretch of the source, in bytes."""

    start: int
    end: int
    text: str


def spliced(source: bytes, splices: Iterable[Splice]) -> str:
    """Make the splices. Of two that overlap, the one that starts first is made, or else the one that is given first.

    >>> spliced(b"go(n, a, b)", [Splice(9, 10, "c"), Splice(3, 4, "n - 1"), Splice(3, 7, "lost")])
    'go(n - 1, a, c)'
    """
    parts = []
    done = 0
    for splice in sorted(splices, key=lambda splice: splice.start):
        if splice.start >= done:
            parts += [source[done : splice.start], splice.text.encode()]
            done = splice.end
    parts.append(source[done:])
    return b"".join(parts).decode()
