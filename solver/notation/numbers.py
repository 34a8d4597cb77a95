"""Numbers with any separators, read exactly, and refused where they could mean two things."""

import re
from decimal import Decimal
from functools import partial
from itertools import takewhile

from solver.errors import NumberError
from solver.notation.sums import is_number, no_part, work_out
from solver.notation.text import clean, quoted

_MAX_DIGITS = 1_000
_PLAIN = re.compile(r"([0-9]++\.?[0-9]*+|\.[0-9]++)(?:e([+-]?[0-9]+))?")
_POWER = re.compile(r"(?:([0-9]+)\s*[*×·]\s*)?([0-9]+)\s*(?:\^|\*\*)\s*\{?([0-9]+)\}?(?:\s*([+-])\s*([0-9]+))?")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}(?P<mark>[,.' _])[0-9]{3}(?:(?P=mark)[0-9]{3})*)(?:(?!(?P=mark))[.,]([0-9]+))?")
_LAKH = re.compile(r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}")
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]+(?:e[+-]?[0-9]+)?")
_ONE_MARK = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_SUPERSCRIPT = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻]+")
_ON_THE_LINE = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")
_TOKEN = re.compile(
    r"0x[0-9a-f]++"  # not zero times something
    r"|(?:[0-9]++(?:[.,'_][0-9]++| [0-9]{3}(?![0-9]))*+|\.[0-9]++)(?:e[+-]?[0-9]++)?"
    r"|[^\W\d_]++(?:'s)?|\*\*|\.{2,}+|\n|\S"
)
_DASH_OR_MINUS = re.compile(r"[^0-9(\[{]*?- ")
_WRAPPERS = ("**", "*", "_", "|", '"', "'")
_MARKS_BEFORE = frozenset(":=#,$€£\n")
_MARKS_AFTER = frozenset(".!?,;$€£\n")

# The words that a label or a unit is made of. None of them changes a number.
_TOTAL_WORDS = (
    "a all altogether ans answer are be best cheapest cost costs dollars euros fewest final get got i in is it it's "
    "its least lowest min minimal minimum move moves my need needed needs number of optimal output points price "
    "required result so solution solved step steps takes the think total units would"
)
_OTHER_COUNT_WORDS = "disc discs disk disks rings peg pegs n go to st nd rd th"
TOTAL_WORDS = frozenset(_TOTAL_WORDS.split())
_COUNT_WORDS = TOTAL_WORDS.union(_OTHER_COUNT_WORDS.split())


def read_number(text: str, *, whole: bool = False) -> Decimal:
    """Read one number. `1,000` and `1.000` are a thousand when only a whole number makes sense.

    >>> read_number("1 234,5"), read_number("1.000", whole=True), read_number("2^6 - 1")
    (Decimal('1234.5'), Decimal('1000'), Decimal('63'))
    """
    digits = text.strip().lower().removeprefix("+")
    sign = "-" if digits.startswith("-") else ""
    digits = digits.removeprefix("-")
    if len(digits) > _MAX_DIGITS:
        raise NumberError(f"{quoted(text)} has too many digits.")
    if _ONE_MARK.fullmatch(digits) and not whole:
        if "," in digits:
            raise NumberError(f"{quoted(text)} could mean {digits.replace(',', '')} or {digits.replace(',', '.')}.")
    elif match := _GROUPED.fullmatch(digits):
        digits = f"{match[1].replace(match['mark'], '')}.{match[3] or ''}"
    elif _LAKH.fullmatch(digits):
        digits = digits.replace(",", "")
    elif _DECIMAL_COMMA.fullmatch(digits):
        digits = digits.replace(",", ".")
    if match := _PLAIN.fullmatch(digits):
        exponent = max(-10 * _MAX_DIGITS, min(int(match[2] or 0), 10 * _MAX_DIGITS))  # still past every limit
        return Decimal(f"{sign}{match[1]}e{exponent}")
    if match := _POWER.fullmatch(digits):
        factor, base, power = int(match[1] or 1), int(match[2]), int(match[3])
        if base.bit_length() * power > 4 * _MAX_DIGITS:
            raise NumberError(f"{quoted(text)} is over the limit for a number.")
        return Decimal(factor * base**power * (-1 if sign else 1) + int("".join(filter(None, match.groups()[3:])) or 0))
    raise NumberError(f"{quoted(text)} is not a number.")


def read_lone_number(text: str, *, whole: bool, words: frozenset[str] = _COUNT_WORDS) -> Decimal:
    """Read a box that holds one number or sum. A label before it, or a unit after it, may use only `words`.

    >>> read_lone_number("move #1,000", whole=True), read_lone_number("It costs 2 × 5 + 2.", whole=True)
    (Decimal('1000'), Decimal('12'))
    """
    raised = _SUPERSCRIPT.sub(lambda power: f"^({power[0].translate(_ON_THE_LINE)})", text)
    plain = re.sub(r"[^\S\n]+", " ", clean(raised)).lower()
    tokens = _TOKEN.findall(plain)
    if not any(map(is_number, tokens)):
        raise NumberError(f"{quoted(text)} is not a number.")
    tokens = _without_label_and_unit(tokens, words)
    if tokens[0] == "-" and _DASH_OR_MINUS.match(plain):
        raise NumberError("I can't tell whether '-' is a dash or a minus sign. Remove it, or the space after it.")
    if len(tokens) == 1 or (len(tokens) == 2 and tokens[0] == "-"):
        return read_number("".join(tokens), whole=whole)
    return work_out(tokens, partial(read_number, whole=whole))


def _without_label_and_unit(tokens: list[str], words: frozenset[str]) -> list[str]:
    """Return the tokens of the sum. Quotes and emphasis around it must come in pairs, as a lone star multiplies."""
    label = list(takewhile(words.union(_MARKS_BEFORE, _WRAPPERS).__contains__, tokens))
    unit = list(takewhile(words.union(_MARKS_AFTER, _WRAPPERS).__contains__, reversed(tokens)))
    for mark in _WRAPPERS:
        if (label + unit).count(mark) % 2:
            raise no_part(mark)
    return tokens[len(label) : len(tokens) - len(unit)]


def read_count(text: str, *, example: str | None = None) -> int:
    """Read a box that holds a whole number. `example` is one that the box would take."""
    try:
        number = read_lone_number(text, whole=True)
    except NumberError as error:
        raise NumberError(str(error), example=example) from None
    if number != number.to_integral_value():
        raise NumberError(f"{quoted(text)} is not a whole number.", example=example)
    if number.adjusted() > _MAX_DIGITS:
        raise NumberError(f"{quoted(text)} has too many digits.", example=example)
    return int(number)
