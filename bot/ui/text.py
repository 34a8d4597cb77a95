"""Putting people's text and large numbers into a message safely."""

import re
from decimal import Decimal
from itertools import accumulate

from solver.amounts import Amount, grouped

PHONE_COLUMNS = 30  # what a code block in an embed holds on a screen 390 pixels wide
_ZERO_WIDTH = "\u200b"


def escaped(text: str) -> str:
    r"""Text that Discord shows as typed: no markdown, mention, link or list.

    >>> print(escaped("**x** `y` <#1>"))
    \*\*x\*\* \`y\` \<\#1\>
    """
    text = re.sub(r"[\\*_~`|<>\[\]#]|^[-+]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"@|:(?=//)", rf"\g<0>{_ZERO_WIDTH}", re.sub(r"^(\d+)\.(?= )", r"\1\\.", text))


def block(text: str) -> str:
    return f"```\n{text}\n```"


def listed(items: list[str], room: int, between: str) -> str:
    """As many items as fit, and a count of the rest.

    >>> listed(["first", "second", "third", "fourth", "fifth"], 30, ", ")
    'first, second, and 3 more'
    """
    if len(whole := between.join(items)) <= room:
        return whole
    kept = sum(size <= room - 15 for size in accumulate(len(item) + len(between) for item in items))
    return between.join([*items[:kept], f"and {len(items) - kept:,} more"])


def brief(amount: Amount, room: int = 40) -> str:
    """The amount in full if it fits, and otherwise rounded and marked so.

    >>> brief(1023), brief(2**1000)
    ('1,023', '≈ 1.072 × 10^301')
    """
    if len(text := grouped(amount)) <= room:
        return text
    digits, exponent = f"{Decimal(amount):.3e}".split("e")
    return f"≈ {digits} × 10^{int(exponent)}"


def table(rows: list[list[str]], gap: str = "  ", left: int = 0) -> list[str]:
    """Lines with aligned columns: the first `left` of them to the left, the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    layout = gap.join(f"{{:{'<' if index < left else '>'}{width}}}" for index, width in enumerate(widths))
    return [layout.format(*row).rstrip() for row in rows]
