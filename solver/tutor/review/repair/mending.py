"""The search for the fewest edits after which a function is right."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from solver.tutor.review.follow.marking import Interpretation, Marker, Marking
from solver.tutor.review.repair.edits import Edit, changes_of
from solver.tutor.review.repair.peg_edits import PegEdits
from solver.tutor.review.repair.shape_edits import ShapeEdits
from solver.tutor.review.syntax.language import NotFollowedError

MOST_EDITS = 3
_MOST_CHOICES = 40  # of edits of one sort; a function that offers more is no textbook recursion

Edits = tuple[Edit, ...]


class Mend(NamedTuple):
    """Edits that make a function right, and the marking of the function with them made."""

    edits: Edits
    marking: Marking


def mends_of_moves(marker: Marker, readings: Sequence[Interpretation]) -> Iterator[Mend]:
    """Return mends that work, those with fewest edits first.

    Pegs do not change the number of moves. So pegs and orders are tried only on top of edits that get that right.
    """
    shapes = ShapeEdits(marker.recursion)
    pegs = PegEdits(marker.recursion)
    shape_edits = [*shapes.for_moves(), *pegs.missing_calls()][:_MOST_CHOICES]
    other_edits = [*pegs.spare_formulas(), *shapes.orders(), *shapes.disc_numbers()][:_MOST_CHOICES]

    @cache
    def sound_shapes(count: int, reading: Interpretation) -> list[Edits]:
        """Find the sets of so many edits that give the right number of moves, and hold no smaller set that does."""
        sound = (edits for smaller in range(count) for edits in sound_shapes(smaller, reading))
        fewer = [set(edits) for edits in sound if len(marker.attempt(1, reading, changes_of(edits)).moves) == 1]
        needed = (edits for edits in _sets(shape_edits, count) if not any(some < set(edits) for some in fewer))
        return [edits for edits in needed if _makes_enough_moves(marker, reading, edits)]

    for total, roles, reading in product(range(1, MOST_EDITS + 1), pegs.all_roles(), readings):
        further = [*pegs.for_roles(roles)[:_MOST_CHOICES], *other_edits]
        for count in range(total + 1):
            for shape, rest in product(sound_shapes(count, reading), _sets(further, total - count)):
                try:
                    marking = marker.mark_moves(reading, changes_of(shape + rest), roles)
                except NotFollowedError:
                    continue
                if marking.failed_at is None:
                    yield Mend(shape + rest, marking)


def mends_of_a_count(marker: Marker, reading: Interpretation) -> Iterator[Mend]:
    """Return the mends of a function that only counts.

    Only one edit is tried: with two, Fibonacci's numbers and the powers of two could be "mended" too.
    """
    for edit in ShapeEdits(marker.recursion).for_counts()[:_MOST_CHOICES]:
        try:
            marking = marker.mark_count(reading, edit.changes)
        except NotFollowedError:
            continue
        if marking.failed_at is None:
            yield Mend((edit,), marking)


def _sets(edits: Sequence[Edit], count: int) -> Iterator[Edits]:
    """Give each way to choose so many edits that can all be made together."""
    return (chosen for chosen in combinations(edits, count) if len({edit.place for edit in chosen}) == count)


def _makes_enough_moves(marker: Marker, reading: Interpretation, edits: Edits) -> bool:
    counts: list[int] = []
    for size in (1, 2, 3):
        try:
            attempt = marker.attempt(size, reading, changes_of(edits))
        except NotFollowedError:
            return False
        counts.append(len(attempt.moves))
        counting_from_one = [1, 3, 7][:size]
        counting_from_zero = [3, 7, 15][:size]
        if attempt.run.stopped or counts not in (counting_from_one, counting_from_zero):
            return False
    return True
