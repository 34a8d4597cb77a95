"""Reading the discs' weights. Every token has a part in this grammar, and the first that has none is refused.

    weights = [ "weights =" ], ( "size" | numbers | opening bracket, numbers, closing bracket )
    numbers = number, { separator, number }

A comma between digits may set two weights apart, or be part of one. If both readings fit the puzzle, it is refused.
"""

import re
from collections.abc import Sequence
from decimal import Decimal
from enum import Enum, auto

from solver.errors import NumberError, WeightsError
from solver.limits import MAX_WEIGHTS_TEXT
from solver.model.amounts import Amount, counted, plain
from solver.model.weights import Weights
from solver.notation.numbers import read_number
from solver.notation.text import clean, quoted
from solver.notation.tokens import Cursor, Lexicon, Tokens, is_any, split, split_at_spaces, stripped, text_of


class _Kind(Enum):
    LABEL = auto()
    SIZE = auto()
    NUMBER = auto()
    OPENING = auto()
    CLOSING = auto()
    SEPARATOR = auto()
    OTHER = auto()


_LEXICON = Lexicon(
    {
        _Kind.LABEL: [r"\A\s*(?:weights?|w) ?[=:]"],
        _Kind.SIZE: [r"\b(?:by )?(?:dis[ck] )?sizes?\b"],
        _Kind.NUMBER: [r"[-+]?(?:[0-9]+(?:[_'.][0-9]+)*\.?|\.[0-9]+)(?:e[-+]?[0-9]+|(?:\^|\*\*)[0-9]+)?(?![\w.+*^-])"],
        _Kind.OPENING: [r"[(\[{]"],
        _Kind.CLOSING: [r"[)\]}]"],
        _Kind.SEPARATOR: [r"[\s;|\"']", r",(?![0-9])|(?<![0-9]),"],
        _Kind.OTHER: [r",|[^\s,;|]+"],
    }
)
_GROUPED_BY_SPACES = r"[1-9][0-9]{0,2}(?: [0-9]{3})+"


def read_weights(given: str | Amount | Sequence[Amount], discs: int) -> Weights:
    """Read `size` (disc d weighs d), one number for every disc, or a list from disc 1 up.

    >>> [str(read_weights(text, 3)) for text in ("1, 2, 3", "1,000,000", "[0.5, 1, 10]", "1 1 1")]
    ['size', '1000000', '0.5 1 10', '']
    """
    if isinstance(given, str):
        values = _values_in(given, discs)
    elif isinstance(given, int | float | Decimal):
        values = [given]
    else:
        values = list(given)
    if len(values) not in (1, discs):
        raise WeightsError(
            f"The puzzle has {counted(discs, 'disc')}, but I count {counted(len(values), 'weight')}. "
            "Give one for each disc, from the smallest up, or one number for all of them.",
            example=" ".join(map(str, range(1, discs + 1))) if discs < 10 else "size",
        )
    weights = Weights(tuple(values * discs if len(values) == 1 else values))
    if isinstance(given, str) and len(str(weights)) > MAX_WEIGHTS_TEXT:
        raise WeightsError(f"The weights are over the limit of {MAX_WEIGHTS_TEXT} characters.")
    return weights


def _values_in(text: str, discs: int) -> list[Amount]:
    tokens = _unwrapped(_LEXICON.tokens(clean(text)))
    cursor = Cursor(tokens)
    is_by_size = cursor.take(_Kind.SIZE)
    if not is_by_size:
        cursor.skip(_Kind.NUMBER, _Kind.SEPARATOR, ",")
    if cursor.next:
        advice = "Write size, one number for all discs, or a number for each."
        raise WeightsError(f"I can't tell what {cursor.next.quoted_onward()} means for the weights. {advice}")
    if is_by_size:
        return list(range(1, discs + 1))
    if re.search(r"[,;|]\s*[,;|]", text_of(tokens)):
        raise WeightsError(f"A weight is missing between two separators in {quoted(text_of(tokens))}.")
    words = [text_of(word) for piece in split(tokens, _Kind.SEPARATOR) for word in split_at_spaces(piece)]
    if re.fullmatch(_GROUPED_BY_SPACES, text_of(tokens)) and any(map(_has_a_leading_zero, words)):
        return _numbers([text_of(tokens)])
    if len(words) == 1 and "," in words[0]:
        return _one_number_or_a_list(words[0], discs)
    return _numbers(words)


def _unwrapped(tokens: Tokens) -> Tokens:
    if tokens and tokens[0].kind is _Kind.LABEL:
        tokens = tokens[1:]
    tokens = stripped(tokens, _Kind.SEPARATOR)
    if tokens and is_any(tokens[0], _Kind.OPENING) and is_any(tokens[-1], _Kind.CLOSING):
        return stripped(tokens[1:-1], _Kind.SEPARATOR)
    return tokens


def _one_number_or_a_list(word: str, discs: int) -> list[Amount]:
    """Read digits and commas with no spaces: `1,2,3` can only be a list, and `1,000,000` only one number."""
    parts = word.split(",")
    if any(map(_has_a_leading_zero, parts)):
        return _numbers([word])
    try:
        number = read_number(word, whole=True)
    except NumberError:
        return _numbers(parts)
    could_be_a_miscounted_list = len(parts) == 2 and discs > 1
    if len(parts) != discs and not could_be_a_miscounted_list:
        return _numbers([word])
    as_a_list = " ".join(parts)
    raise WeightsError(
        f"{quoted(word)} could be the one weight {plain(number)}, or the list {quoted(as_a_list)}. "
        "Put spaces between weights, and no comma in a number.",
        example=as_a_list if len(parts) == discs else plain(number),
    )


def _has_a_leading_zero(word: str) -> bool:
    """Nobody writes a number as `000` or `050`, so that is part of a longer one."""
    return bool(re.match("0[0-9]", word))


def _numbers(words: list[str]) -> list[Amount]:
    try:
        values: list[Amount] = [read_number(word) for word in words]
    except NumberError as error:
        raise WeightsError(f"{error} Put spaces between weights, and no comma in a number.") from None
    if len(words) > 1 and (part := next(filter(_has_a_leading_zero, words), None)):
        raise WeightsError(
            f"{quoted(part)} looks like part of a longer number. Write each weight with no spaces in it."
        )
    return values
