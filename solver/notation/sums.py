"""Arithmetic as people type it, worked out exactly.

    equation = sum {"=" sum}
    sum      = product {("+" | "-") product}
    product  = signed {("*" | "/") signed}
    signed   = ["+" | "-"] power
    power    = (number | "(" sum ")") ["^" signed]

Each rule is a method of `_Parser`.
"""

from collections import deque
from collections.abc import Callable, Sequence
from decimal import Context, Decimal, Inexact
from fractions import Fraction

from solver.errors import NumberError
from solver.notation.text import quoted

_MOST_BITS = 4_000  # about 1,200 digits, at every step
_DEEPEST = 30  # brackets and powers within each other
_TIMES = ("*", "×", "x", "·", "⋅", "∙", "∗")
_DIVIDED_BY = ("/", "÷")
_TO_THE_POWER = ("^", "**")
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_TOO_LARGE = "That sum is over the limit for a number."
_DIVIDES_BY_ZERO = "That sum divides by zero."


def work_out(tokens: Sequence[str], read_number: Callable[[str], Decimal]) -> Decimal:
    """Return the value of a sum, or of an equation whose sides agree. Every token must have a part in it.

    >>> work_out("( 2 ^ 10 ) - 1 = 1023".split(), Decimal)
    Decimal('1023')
    """
    value = _Parser(tokens, read_number).equation()
    exactly = Context(prec=2 * _MOST_BITS, traps=[Inexact])
    try:
        return exactly.divide(value.numerator, value.denominator)
    except Inexact:
        raise NumberError("That sum comes to a decimal that never ends.") from None


def is_number(token: str) -> bool:
    return token.removeprefix(".")[:1].isdecimal()


def no_part(token: str) -> NumberError:
    """Return the refusal of a token that the grammar has no place for."""
    if token == "\n":
        return NumberError("That is more than one line. Give one number, or one sum.")
    return NumberError(f"I can't tell what {quoted(token)} means here. Give one number, or one sum.")


class _Parser:
    def __init__(self, tokens: Sequence[str], read_number: Callable[[str], Decimal]) -> None:
        self._tokens = deque(tokens)
        self._read_number = read_number
        self._last = ""
        self._depth = 0

    def equation(self) -> Fraction:
        sides = {self._sum()}
        while self._take("="):
            sides.add(self._sum())
        if self._tokens:
            raise no_part(self._tokens[0])
        if len(sides) > 1:
            raise NumberError("The two sides of '=' are not equal. Give only the one that you mean.")
        return sides.pop()

    def _sum(self) -> Fraction:
        value = self._product()
        while operator := self._take("+", "-"):
            term = self._product()
            value = _within_limit(value + term if operator == "+" else value - term)
        return value

    def _product(self) -> Fraction:
        value = self._signed()
        while operator := self._take(*_TIMES, *_DIVIDED_BY):
            factor = self._signed()
            if operator in _DIVIDED_BY and not factor:
                raise NumberError(_DIVIDES_BY_ZERO)
            value = _within_limit(value * factor if operator in _TIMES else value / factor)
        return value

    def _signed(self) -> Fraction:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise NumberError(f"That sum is over the limit of {_DEEPEST} brackets or powers within each other.")
        sign = self._take("+", "-")
        value = self._power()
        self._depth -= 1
        return -value if sign == "-" else value

    def _power(self) -> Fraction:
        base = self._number_or_brackets()
        if not self._take(*_TO_THE_POWER):
            return base
        exponent = self._signed()
        if exponent.denominator != 1:
            raise NumberError("A power must be a whole number.")
        if not base and exponent < 0:
            raise NumberError(_DIVIDES_BY_ZERO)
        if (_bits(base) - 1) * abs(exponent) > _MOST_BITS:
            raise NumberError(_TOO_LARGE)
        return _within_limit(base**exponent.numerator)

    def _number_or_brackets(self) -> Fraction:
        if opening := self._take(*_CLOSING):
            value = self._sum()
            if self._take(_CLOSING[opening]):
                return value
            if self._tokens:
                raise no_part(self._tokens[0])
            raise NumberError(f"The bracket {quoted(opening)} is never closed.")
        if not self._tokens:
            raise NumberError(f"A number is missing after {quoted(self._last)}.")
        token = self._tokens.popleft()
        if not is_number(token):
            raise no_part(token)
        return _within_limit(Fraction(self._read_number(token)))

    def _take(self, *wanted: str) -> str | None:
        """Return the next token and move past it, if it is one of these."""
        if not self._tokens or self._tokens[0] not in wanted:
            return None
        self._last = self._tokens.popleft()
        return self._last


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _within_limit(value: Fraction) -> Fraction:
    if _bits(value) > _MOST_BITS:
        raise NumberError(_TOO_LARGE)
    return value
