"""The nodes of the small language that a student's function is lowered to.

They are compared by identity, so that an edit can stand for "this node, and no other like it".
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import NamedTuple, TypeVar

N = TypeVar("N", bound="Node")


class Span(NamedTuple):
    """A stretch of the source, in bytes, and the line on which it starts."""

    start: int
    end: int
    line: int


@dataclass(eq=False)
class Node:
    """On its own, a value that cannot be known, or a statement that does nothing."""

    span: Span

    def children(self) -> Iterator["Node"]:
        """Give the nodes that this one's fields hold."""
        for attribute in fields(self):
            value = getattr(self, attribute.name)
            if isinstance(value, Node):
                yield value
            elif isinstance(value, dict):
                yield from value.values()
            elif isinstance(value, list):
                yield from value

    @cached_property
    def nodes(self) -> list["Node"]:
        """Return this node and all that are inside it, in the order of the source."""
        return [self, *(node for child in self.children() for node in child.nodes)]

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(node.name for node in self.find(Name))

    def find(self, kind: type[N]) -> list[N]:
        return [node for node in self.nodes if isinstance(node, kind)]


@dataclass(eq=False)
class Number(Node):
    value: int


@dataclass(eq=False)
class Text(Node):
    value: str


@dataclass(eq=False)
class Name(Node):
    name: str


@dataclass(eq=False)
class Operation(Node):
    operator: str
    left: Node
    right: Node


@dataclass(eq=False)
class Not(Node):
    operand: Node


@dataclass(eq=False)
class Group(Node):
    """Things side by side: a list, a tuple, an object, or a string with values in it."""

    parts: list[Node]


@dataclass(eq=False)
class Lookup(Node):
    """`owner[key]`, or `owner.key` where the key is a `Text`."""

    owner: Node
    key: Node


@dataclass(eq=False)
class Call(Node):
    name: str
    receiver: Node | None
    arguments: list[Node]
    keywords: dict[str, Node] = field(default_factory=dict)


@dataclass(eq=False)
class Assign(Node):
    """An assignment. `operator` is the `+` of `+=`, or empty. `n++` gives the old value."""

    target: Node
    value: Node
    operator: str = ""
    gives_old_value: bool = False


@dataclass(eq=False)
class Choice(Node):
    """An `if`, a conditional expression, or an `and` or `or`."""

    test: Node
    yes: Node
    no: Node


@dataclass(eq=False)
class Block(Node):
    steps: list[Node]


@dataclass(eq=False)
class Return(Node):
    value: Node | None


@dataclass(eq=False)
class Yield(Node):
    """`yield value`, or `yield from value` if `each` is set."""

    value: Node
    each: bool


@dataclass(eq=False)
class ForEach(Node):
    target: Node
    items: Node
    body: Node


@dataclass(eq=False)
class Stop(Node):
    """An exception or an exit."""


@dataclass(eq=False)
class Unsupported(Node):
    """Something such as a loop, which is passed over unless it could change the moves."""

    what: str
    parts: list[Node]
