"""The kinds of mistake that the bot can name, and the form of what it says about one. `catalogue` has the sentences.

The names are in JSON, CSV and the database, so they never change.
"""

from enum import StrEnum
from typing import NamedTuple, Self


class MistakeKind(StrEnum):
    """A kind of mistake: its name, the same in words, and the lesson of `/hanoi learn` that deals with it."""

    words: str
    lesson: int

    def __new__(cls, name: str, words: str = "", lesson: int = 0) -> Self:
        kind = str.__new__(cls, name)
        kind._value_ = name
        kind.words = words
        kind.lesson = lesson
        return kind

    def __repr__(self) -> str:
        return repr(self.value)

    # In a list of moves
    OUTER_CALL = "outer-call", "a tower between the wrong pegs", 1
    FIRST_CALL = "first-call", "a wrong first call", 2
    FIXED_SPARE = "fixed-spare", "a spare peg that never changes", 2
    SECOND_CALL = "second-call", "a wrong second call", 3
    MISSING_CALL = "missing-call", "a missing call", 3
    ORDER = "order", "steps in the wrong order", 4
    EXTRA_MOVE = "extra-move", "a move that is made twice", 4
    SILENT_BASE = "silent-base", "a base case that leaves out a move", 4
    EXTRA_BASE = "extra-base", "a base case that makes a move too many", 4
    BASE_PEGS = "base-pegs", "the wrong pegs in the base case", 4
    NO_BASE = "no-base", "no base case", 4
    NO_RETURN = "no-return", "a base case that does not return", 4
    SAME_SIZE = "same-size", "a call for the same number of discs", 4
    PRINTED_PEGS = "printed-pegs", "the wrong pegs in the move", 5
    DISC_NUMBER = "disc-number", "wrong disc numbers", 5
    MISSING_STEP = "missing-step", "a step missing from the detour", 7

    # In a total
    DISC_COUNT = "disc-count", "a disc too few or too many", 6
    COUNT_FORMULA = "count-formula", "a wrong formula for the count", 6
    OVERFLOW = "overflow", "a number too large for its type", 12
    FLOATS = "floats", "rounding", 12
    SMALL_INFINITY = "small-infinity", "an infinity that is too small", 12
    DETOUR_TERMS = "detour-terms", "a wrong term in the detour", 7
    BASE_DETOUR = "base-detour", "no detour for one disc", 8
    TRANSPOSED = "transposed", "rows and columns exchanged", 8
    NO_DETOUR = "no-detour", "never trying the detour", 9
    CHEAPEST_STEPS = "cheapest-steps", "shortcuts that a large disc cannot take", 9
    WRONG_COST = "wrong-cost", "a cost from the wrong cell", 9
    GREEDY = "greedy", "choosing by the large disc's own cost", 9
    WRONG_GOAL = "wrong-goal", "the answer for other pegs", 10
    IN_PLACE = "in-place", "a table updated in place", 10
    MEMO_KEY = "memo-key", "a memo whose key leaves something out", 11


class Mistake(NamedTuple):
    """A mistake, in words. `wrong` is the faulty line of pseudocode, and `right` what belongs there."""

    name: MistakeKind
    sentence: str
    wrong: str = ""
    right: str = ""

    def filled(self, **values: object) -> "Mistake":
        """Fill in the fields of an entry of the catalogue, such as `{size}`."""
        return Mistake(
            self.name, self.sentence.format(**values), self.wrong.format(**values), self.right.format(**values)
        )

    def named(self, kind: MistakeKind) -> "Mistake":
        """Give the same words as another kind of mistake, as when they are about the second call."""
        return self._replace(name=kind)
