"""A student's file as functions of `nodes`. Everything after the lowering works on this alone."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from solver.tutor.review.syntax.nodes import Assign, Call, Node

THIS = "this"  # the name of a method's own object, whatever the student called it
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


class NotFollowedError(Exception):
    """The function does something that the reviewer cannot follow. The message says what."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.line = line


class Parameter(NamedTuple):
    name: str
    default: Node | None = None


@dataclass(eq=False)
class Function:
    """A student's function, lowered. Its first parameter is always `THIS`, and `result_type` is as declared."""

    name: str
    line: int
    parameters: list[Parameter]
    body: Node
    local_names: frozenset[str]
    result_type: str
    declarations: dict[str, str]  # each parameter as it is written, with its type

    def bind(self, call: Call) -> dict[str, Node] | None:
        """Return what a call gives for each parameter that it names; None if it cannot be a call of this function."""
        _this, *own = self.parameters
        names = [parameter.name for parameter in own]
        if call.name != self.name or len(call.arguments) > len(names) or not call.keywords.keys() <= set(names):
            return None
        given = dict(zip(names, call.arguments, strict=False)) | call.keywords
        if any(parameter.name not in given and parameter.default is None for parameter in own):
            return None
        return given if call.receiver is None else {THIS: call.receiver, **given}

    @cached_property
    def recursive_calls(self) -> dict[Call, dict[str, Node]]:
        """Return each call of itself, in the order of the source, with its arguments."""
        return {call: given for call in self.body.find(Call) if (given := self.bind(call)) is not None}

    def calls_itself_in(self, node: Node) -> bool:
        return any(inner in self.recursive_calls for inner in node.nodes)


@dataclass(frozen=True)
class SourceFile:
    """A student's file, with the functions that the review needs.

    `calls` are those of the recursive functions, or of names much like theirs. `defined` names every function.
    """

    source: bytes
    language: str
    functions: list[Function]
    calls: list[Call]
    defined: list[str]

    @cached_property
    def varying_names(self) -> frozenset[str]:
        """Return the variables that are local to one of the functions, or that one of them assigns."""
        assigned = (node.target.names for function in self.functions for node in function.body.find(Assign))
        return frozenset().union(*assigned, *(function.local_names for function in self.functions))

    def text(self, node: Node) -> str:
        return self.source[node.span.start : node.span.end].decode(errors="replace")
