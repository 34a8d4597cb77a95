"""Everything that can be wrong with a puzzle or an answer, worded for a person."""


class HanoiError(ValueError):
    """Bad input, or an impossible request. The message is plain text.

    `example` shows right input, and `part` names the part of the input that is at fault, if one is.
    """

    example = ""
    part = ""

    def __init__(self, *args: object, example: str | None = None, part: str | None = None) -> None:
        super().__init__(*args)
        if example is not None:
            self.example = example
        if part is not None:
            self.part = part


class NumberError(HanoiError):
    example = "1000"


class MatrixError(HanoiError):
    example = "0 1 2; 2 0 1; 3 2 0"
    part = "matrix"


class WeightsError(HanoiError):
    example = "size"
    part = "weights"


class SearchLimitError(HanoiError):
    """Only a search can solve the puzzle, and it has too many positions."""


class PositionError(HanoiError):
    example = "A: 3 2, B: 1"


class MoveListError(HanoiError):
    example = "A → B, A → C, B → C"


class FormatError(MoveListError):
    example = "Move {disc} from {from} to {to}"
    part = "format"


class LoneNumberError(MoveListError):
    """A number was given where moves were wanted."""


class CrashError(MoveListError):
    """The output holds the report of a crash, and nothing that can be marked."""

    example = ""


class SourceError(HanoiError):
    """Source code is past a limit."""


class IllegalMoveError(HanoiError):
    """The move can be read, but breaks the rules."""


class UnreachableError(HanoiError):
    """The forbidden moves leave no route to the goal."""

    example = "0 1 x; 1 0 1; x 1 0"
