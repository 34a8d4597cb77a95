"""What is noted while a function is followed: its calls, its outputs, my doubts, and the steps that it takes."""

from dataclasses import dataclass, field
from itertools import groupby

from solver.tutor.review.follow.parameters import Recursion
from solver.tutor.review.follow.values import Bundle, Frame, Output, Peg, Value, pegs_in, pieces_of
from solver.tutor.review.syntax.language import Function, NotFollowedError
from solver.tutor.review.syntax.nodes import Node


class OutOfStepsError(Exception):
    """The review has used all the steps that it may."""


@dataclass
class Allowance:
    """The steps that are left to one review, so that no source can make it slow."""

    steps: int


@dataclass
class Recording:
    """What the function did. `effects` were printed or stored outside it, and `result` was returned or yielded.

    `stopped` is "endless" or "crash" if it did not finish. `doubt` is something that could not be worked out: it is
    no matter if the moves are right, but a function cannot be called wrong in spite of it.
    """

    frames: list[Frame] = field(default_factory=list)
    effects: list[Output] = field(default_factory=list)
    result: Value = None
    counted: int = 0
    stopped: str = ""
    doubt: NotFollowedError | None = None
    assumed_true: set[int] = field(default_factory=set)


@dataclass
class Scope:
    """The function or helper that is being followed. `statement` is the function's own, even inside a helper."""

    function: Function
    frame: Frame
    variables: dict[str, Value]
    statement: Node
    helper_depth: int = 0
    yielded: Bundle | None = None

    def pegs_named_in(self, node: Node) -> set[str]:
        """Return the peg parameters that the node uses, by their own names or through other variables."""
        return {peg.name for name in node.names for peg in pegs_in(self.variables.get(name))}


@dataclass
class Recorder:
    """Adds to the recording of one run, and keeps that run within its allowance."""

    recursion: Recursion
    allowance: Allowance
    run: Recording = field(default_factory=Recording)

    def report(self, value: Value, scope: Scope) -> None:
        self.run.effects += self.sealed(value, scope)

    def sealed(self, value: Value, scope: Scope) -> list[Output]:
        """Return the value as outputs: each stretch of loose pieces with a peg in it becomes one of this statement."""
        outputs: list[Output] = []
        for is_output, stretch in groupby(pieces_of(value), lambda piece: isinstance(piece, Output)):
            pieces = tuple(stretch)
            if is_output:
                outputs += (piece for piece in pieces if isinstance(piece, Output))
            elif any(isinstance(piece, Peg) for piece in pieces):
                sink = self.recursion.sink_of(scope.statement)
                line = scope.statement.span.line
                outputs.append(Output(pieces, sink, line, scope.frame, len(self.run.frames), scope.helper_depth > 0))
        self.spend(len(outputs) // 8)
        return outputs

    def kept(self, value: Value) -> Value:
        """Charge for a long value, and give it back. Doubling one again and again would otherwise fill the memory."""
        if isinstance(value, Bundle):
            self.spend(len(value.pieces) // 8)
        return value

    def spend(self, steps: int) -> None:
        self.allowance.steps -= steps
        if self.allowance.steps < 0:
            raise OutOfStepsError

    def doubt(self, reason: str, line: int) -> None:
        self.run.doubt = self.run.doubt or NotFollowedError(reason, line)
