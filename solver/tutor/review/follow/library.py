"""What the functions of the five languages' own libraries do, as far as it matters to a move."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from solver.tutor.review.follow.recording import Recorder, Scope
from solver.tutor.review.follow.values import (
    Bundle,
    Peg,
    Value,
    formatted,
    holds_output,
    operate,
    pegs_in,
    pieces_of,
    standing_for,
)
from solver.tutor.review.syntax.language import NotFollowedError
from solver.tutor.review.syntax.nodes import Call


class Effect(Enum):
    """What a library's function does. Each value is a pattern for the names of that kind."""

    PRINT = r"[fw]?print|print(?:f|ln|_s)|[fw]printf|printf_s|f?puts|putchar|log|info|write(?:ln|line)?|alert"
    TAKE = r"pop(?:_back|_front|left)?|poll(?:first|last)?|remove(?:first|last)?|shift|erase"
    PUT = r"append|push(?:_back)?|emplace(?:_back)?|add(?:all|last)?|extend|offer|put"
    JOIN = r"concat|join|format|sprintf|chain|aslist|of|make_pair|make_tuple|tostring|c_str|repeat"
    SAME = r"str|int|chr|ord|list|tuple|string|number|to_string|valueof|static_cast"
    POWER = r"pow"
    REORDER = r"swap|insert|unshift|appendleft|push_front|addfirst|splice"
    OTHER = r".*"


@lru_cache(maxsize=1024)
def kind_of(name: str) -> Effect:
    """Tell from a function's name what it does.

    >>> [kind_of(name).name for name in ("println", "push_back", "moveDisk")]
    ['PRINT', 'PUT', 'OTHER']
    """
    return next(kind for kind in Effect if re.fullmatch(kind.value, name, re.IGNORECASE | re.DOTALL))


class LibraryCall(NamedTuple):
    """A call of a function that is not in the file, with the values that it is given."""

    node: Call
    receiver: Value
    arguments: list[Value]
    keywords: dict[str, Value]


def call_library(call: LibraryCall, recorder: Recorder, scope: Scope) -> Value:
    """Do to the values what such a function would, and give its result."""
    node = call.node
    receiver = call.receiver
    arguments = call.arguments
    keywords = call.keywords
    kind = kind_of(node.name)
    if kind in (Effect.TAKE, Effect.PUT) and receiver is None and not node.receiver and pegs_in(*arguments[:1]):
        receiver, *arguments = arguments  # push(stack, disc)
    if kind is Effect.TAKE and (peg := standing_for(receiver)):
        return Bundle([" from ", peg])
    if kind is Effect.PUT and isinstance(receiver, Peg):
        recorder.report(Bundle([*pieces_of(*arguments), " to ", receiver]), scope)
    elif kind is Effect.PUT and isinstance(receiver, Bundle):
        receiver.pieces += recorder.sealed(formatted(arguments, keywords), scope)
        return receiver
    elif kind in (Effect.PUT, Effect.PRINT):
        recorder.report(formatted(arguments, keywords), scope)
    elif kind is Effect.POWER and len(arguments) == 2:
        return operate("**", *arguments)
    elif kind is Effect.SAME and len(arguments) == 1:
        return arguments[0]
    else:
        return _made_from(node, kind, [receiver, *arguments], keywords)
    return None


def _made_from(node: Call, kind: Effect, values: list[Value], keywords: dict[str, Value]) -> Value:
    """Give the result of any other function, which is taken to be made of the pegs that it is given."""
    pegs = pegs_in(*values, *keywords.values())
    if (kind is Effect.REORDER and pegs) or (kind is not Effect.JOIN and holds_output(*values)):
        raise NotFollowedError(f"I do not know what `{node.name}` does to the moves.", node.span.line)
    if len(pegs) == 1 and not any(isinstance(value, Bundle) for value in values):
        return standing_for(pegs[0])
    return formatted(values, keywords) if pegs or kind is Effect.JOIN else None
