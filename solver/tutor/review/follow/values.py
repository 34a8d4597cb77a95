"""The values that a followed function can hold, and what operators do to them. None is a value that is unknown."""

import math
import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from operator import eq, ge, gt, le, lt, ne
from typing import NamedTuple

from solver.tutor.review.syntax.language import COMPARISONS

_LARGEST = 1 << 64
_PLACEHOLDER = re.compile(r"%(?:(\d)\$|\((\w+)\))?[-+0-9.]*l*[cdisur]|\{(\w*)[^{}]{0,20}\}")
_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "//": operator.floordiv,
    "exact division": lambda a, b: int(str(Fraction(a, b))),  # a fraction fails here, and so is unknown
    "%": operator.mod,
    "remainder": lambda a, b: int(math.fmod(a, b)),
    "^": operator.xor,
    "&": operator.and_,
    "|": operator.or_,
    "**": lambda a, b: int(a ** min(b, 65)),
    "<<": lambda a, b: a << min(b, 65),
    ">>": operator.rshift,
}
_TESTS = dict(zip(COMPARISONS, (eq, ne, lt, le, gt, ge), strict=True))


class Size(int):
    """A number that was worked out from the size parameter, and so may be the number of a disc."""


class Peg(NamedTuple):
    """A peg, or a value that stands for one, as `peg + 1`, `names[peg]` or the disc taken from it do.

    `name` is the parameter that it came from, and is empty for a computed peg. `number` is what sums see.
    """

    name: str
    peg: int
    number: int | None


class PegSum(NamedTuple):
    """Two pegs added: on the way to a computed spare, or two names joined."""

    pegs: tuple[Peg, Peg]
    number: int


@dataclass(eq=False)
class Frame:
    """One call of the function. `order` counts the calls from 0."""

    order: int
    depth: int
    caller: "Frame | None"
    size: int
    pegs: tuple[int | None, ...]


class Output(NamedTuple):
    """What one statement printed, stored or yielded.

    `sink` tells statements apart by where they send it, and `calls_before` is how many calls had begun by then.
    """

    pieces: tuple["Piece", ...]
    sink: frozenset[str]
    line: int
    frame: Frame
    calls_before: int
    from_helper: bool = False


@dataclass(eq=False, slots=True)
class Bundle:
    """A list, a string or an object. Like a list, it can be added to in place."""

    pieces: list["Piece"] = field(default_factory=list)


Piece = str | int | Peg | Output | None
Value = int | Peg | PegSum | Bundle | None


def pieces_of(*values: Value) -> Iterator[Piece]:
    for value in values:
        if isinstance(value, Bundle):
            yield from value.pieces
        elif isinstance(value, PegSum):
            yield from value.pegs
        else:
            yield value


def pegs_in(*values: Value) -> list[Peg]:
    return [piece for piece in pieces_of(*values) if isinstance(piece, Peg)]


def holds_output(*values: Value) -> bool:
    return any(isinstance(piece, Output) for piece in pieces_of(*values))


def number_in(value: Value) -> int | None:
    """Give the number that sums and comparisons see in a value, if it has one."""
    if isinstance(value, Peg | PegSum):
        return value.number
    return value if isinstance(value, int) else None


def standing_for(*values: Value) -> Peg | None:
    """Give the one peg that the values belong to. What belongs to two, such as `cost[a][b]`, is unknown."""
    pegs = {peg.name: peg for peg in pegs_in(*values)}
    if len(pegs) != 1:
        return None
    (peg,) = pegs.values()
    return peg._replace(number=None)


def operate(sign: str, left: Value, right: Value) -> Value:
    """Apply an operator to two values. A test gives 1 or 0, as in C."""
    a = number_in(left)
    b = number_in(right)
    if sign in _TESTS:
        if sign in ("==", "!=") and isinstance(left, Bundle) and b == 0:  # a list is not None
            return int(sign == "!=")
        return None if a is None or b is None else int(_TESTS[sign](a, b))
    if a is not None and b is not None:
        return _sum(sign, left, right, a, b)
    if sign == "%" and isinstance(left, Bundle):
        arguments = (Bundle([piece]) if isinstance(piece, str | Output) else piece for piece in pieces_of(right))
        return formatted([left, *arguments], {})
    if sign in ("+", "<<") and any(isinstance(side, Bundle) or side is None for side in (left, right)):
        is_plain_sum = sign == "+" and not any(isinstance(side, Bundle | Peg | PegSum) for side in (left, right))
        return None if is_plain_sum else Bundle(list(pieces_of(left, right)))
    pegs = pegs_in(left, right)
    if sign == "+" and len(pegs) == 2:
        return Bundle(list(pegs))
    return standing_for(left, right)


def _sum(sign: str, left: Value, right: Value, a: int, b: int) -> Value:
    """Do arithmetic on the numbers `a` and `b` of two values, and keep track of any peg or size that it came from."""
    try:
        number = _ARITHMETIC[sign](a, b)
    except (KeyError, ArithmeticError, ValueError):
        return None
    if abs(number) > _LARGEST:
        return None
    if isinstance(left, int) and isinstance(right, int):
        return Size(number) if isinstance(left, Size) or isinstance(right, Size) else number
    pegs = pegs_in(left, right)
    if len(pegs) == 1 and pegs[0].name:
        return pegs[0]._replace(number=number)
    if len(pegs) == 1 and sign == "+" and 0 <= pegs[0].peg <= 3:  # a computed peg, shown as `spare + 1`
        return pegs[0]._replace(number=number)
    return PegSum((pegs[0], pegs[1]), number) if sign == "+" and len(pegs) == 2 else Peg("", number, number)


def formatted(arguments: list[Value], keywords: dict[str, Value]) -> Bundle:
    """Return the arguments of a call side by side, with those after a format string put in its placeholders."""
    for at, template in enumerate(arguments[:3]):
        if not isinstance(template, Bundle) or len(template.pieces) != 1:
            continue
        (text,) = template.pieces
        if isinstance(text, str) and _PLACEHOLDER.search(text):
            return _filled(text, arguments[at + 1 :], keywords)
    named = (part for name, value in keywords.items() for part in (Bundle([name]), value))
    return Bundle(list(pieces_of(*arguments, *named)))


def _filled(template: str, arguments: list[Value], keywords: dict[str, Value]) -> Bundle:
    pieces: list[Piece] = []
    in_turn = iter(arguments)
    done = 0
    for placeholder in _PLACEHOLDER.finditer(template):
        number_from_one, name_after_percent, name_in_braces = placeholder.groups()
        key = str(int(number_from_one) - 1) if number_from_one else name_after_percent or name_in_braces
        by_place = arguments[int(key)] if key and re.fullmatch("[0-9]", key) and int(key) < len(arguments) else None
        value = keywords.get(key, by_place) if key else next(in_turn, None)
        pieces += (template[done : placeholder.start()], *pieces_of(value))
        done = placeholder.end()
    return Bundle([*pieces, template[done:]])
