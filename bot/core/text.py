"""Putting people's text and large numbers into a message safely."""

import re
import unicodedata
from decimal import Decimal
from itertools import accumulate

from solver.model.amounts import Amount, counted, grouped

PHONE_COLUMNS = 30  # what a code block in an embed holds on a screen 390 pixels wide
TITLE_ROOM = 27  # characters of a number: a phone cuts off a title that it cannot break
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_OVERRIDES = re.compile("[\u202a-\u202e\u2066\u2067]")
_INVITE = re.compile(r"(?i)discord(?:app)?(?=\.(?:gg|com/invite))")
# A whole address in plain letters. One with a user's name before its host is left out, as that can pass for the host.
_ADDRESS = re.compile(
    r"https?://[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+(?::[0-9]+)?(?:[/?#][A-Za-z0-9._~:/?#!$&+,;=%-]*)?"
    r"(?<![.,;:!?])(?=[.,;:!?)\]]*(?:\s|$))"
)
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters that draw nothing
BACKTICK = "\u02cb"  # looks like one, and cannot close the code block around it
WRAP = "↩\n"
_ZERO_WIDTH = "\u200b"


def defused(text: str) -> str:
    """Take the power out of invite links, and drop the marks that turn text round."""
    return _INVITE.sub(rf"\g<0>{_ZERO_WIDTH}", _OVERRIDES.sub("", text))


def escaped(text: str) -> str:
    r"""Return text that Discord shows as typed: no markdown, mention, link or list.

    >>> print(escaped("**x** `y` <#1>"))
    \*\*x\*\* \`y\` \<\#1\>
    """
    text = defused(_DIRECTION_MARKS.sub("", text))
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        text = f"\u2068{text}\u2069"  # an isolate, so that what stands around it keeps its order
    text = " ".join(text.split())
    text = re.sub(r"[\\*_~`|<>\[\]#]|^[-+]", r"\\\g<0>", text)  # markdown
    text = re.sub(r"^(\d+)\.(?= )", r"\1\\.", text)  # a numbered list
    return re.sub(r"@|:(?=//)", rf"\g<0>{_ZERO_WIDTH}", text)  # a mention or a link


def escaped_but_for_addresses(text: str) -> str:
    r"""Escape text, and let a web address in it work. It shows as itself, so no other words can disguise it.

    >>> print(escaped_but_for_addresses("See https://example.org/a_b. Not [this](https://example.com)"))
    See <https://example.org/a_b>. Not \[this\]( <https://example.com>)
    """
    pieces = []
    done = 0
    for address in _ADDRESS.finditer(text):
        if not _INVITE.search(address[0]):
            before = text[done : address.start()]
            pieces += [_escaped_after_an_address(before) if done else escaped(before), f" <{address[0]}>"]
            done = address.end()
    pieces.append(_escaped_after_an_address(text[done:]) if done else escaped(text))
    return "".join(pieces).strip()


def _escaped_after_an_address(text: str) -> str:
    return f" {escaped(text)}" if text[:1].isspace() else escaped(text)


def with_code(sentence: str) -> str:
    r"""Return a sentence of ours that quotes someone's code between backticks. All that is outside them is escaped.

    >>> print(with_code("The test `a * b` is *odd"))
    The test `a * b` is \*odd
    """
    parts = re.split(r"(\s*`[^`]+`\s*)", " ".join(sentence.split()))
    parts[::2] = map(escaped, parts[::2])  # words and code take turns
    parts[1::2] = (_DIRECTION_MARKS.sub("", code) for code in parts[1::2])
    return "".join(parts)


def as_code(text: str) -> str:
    """Return someone's text, made safe to stand inside a code block."""
    return _DIRECTION_MARKS.sub("", text).replace("`", BACKTICK)


def clipped(text: str, room: int) -> str:
    return text if len(text) <= room else f"{text[: room - 1]}…"


def is_visible(text: str) -> bool:
    return any(unicodedata.category(letter)[0] not in "CZM" and letter not in _BLANKS for letter in text)


def size(text: str) -> int:
    """Return the length in UTF-16 units, which is the safe reading of Discord's limits.

    >>> size("é😀")
    3
    """
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def wrapped(text: str) -> str:
    """Return text for a code block, which a phone does not wrap. Taking out each WRAP gives it back."""
    out = []
    column = 0
    for letter in text:
        width = _width(letter)
        if letter != "\n" and column + width >= PHONE_COLUMNS:
            out.append(WRAP)
            column = 0
        out.append(letter)
        column = 0 if letter == "\n" else column + width
    return "".join(out)


def _width(letter: str) -> int:
    if letter == "\t":
        return 8
    return 2 if unicodedata.east_asian_width(letter) in "WF" else 1


def block(text: str, language: str = "") -> str:
    return f"```{language}\n{text}\n```"


def listed(items: list[str], room: int, between: str) -> str:
    """Return as many items as fit, and a count of the rest.

    >>> listed(["first", "second", "third", "fourth", "fifth"], 30, ", ")
    'first, second, and 3 more'
    """
    if size(whole := between.join(items)) <= room:
        return whole
    kept = sum(total <= room - 15 for total in accumulate(size(item) + len(between) for item in items))
    return between.join([*items[:kept], f"and {len(items) - kept:,} more"])


def brief(amount: Amount, room: int = 40) -> str:
    """Return the amount in full if it fits, and otherwise rounded and marked so.

    >>> brief(1023), brief(2**1000)
    ('1,023', '≈ 1.072 × 10^301')
    """
    if len(text := grouped(amount)) <= room:
        return text
    digits, exponent = f"{Decimal(amount):.3e}".split("e")
    return f"≈ {digits} × 10^{int(exponent)}"


def brief_count(count: int, noun: str, room: int = 40) -> str:
    """Write a count and its noun, as `counted` does, but rounded if it does not fit."""
    return counted(count, noun).replace(grouped(count), brief(count, room))


def table(rows: list[list[str]], gap: str = "  ", left: int = 0) -> list[str]:
    """Return lines with aligned columns: the first `left` of them to the left, the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    layout = gap.join(f"{{:{'<' if index < left else '>'}{width}}}" for index, width in enumerate(widths))
    return [layout.format(*row).rstrip() for row in rows]
