"""Text that a message carries for its buttons, without showing it. It is compressed into an address.

An embed with no title does not show its own address, so that is one place. The other is a link, which is seen.
"""

import base64
import re
import zlib
from collections.abc import Iterable

import discord

_PREFIX = "https://discord.com/#"
_LONGEST_URL = 2048
_LINK_ROOM = 960


def stash_url(key: str, text: str) -> str | None:
    """Return an address that holds the text, or None if the text is too long."""
    url = f"{_PREFIX}{key}={_packed(text)}"
    return url if len(url) <= _LONGEST_URL else None


def stashed(embeds: Iterable[discord.Embed], key: str) -> str | None:
    """Return the text that an embed's address holds, or None if there is none or Discord has altered it."""
    start = f"{_PREFIX}{key}="
    urls = (embed.url for embed in embeds if embed.url and embed.url.startswith(start))
    return next((_unpacked(url.removeprefix(start)) for url in urls), None)


def stash_links(key: str, text: str) -> list[str]:
    """Give markdown links, in pieces that each fit a field."""
    packed = _packed(text)
    pieces = [packed[start : start + _LINK_ROOM] for start in range(0, len(packed), _LINK_ROOM)]
    return [f"[(code)]({_PREFIX}{key}={piece})" for piece in pieces]


def stashed_in_links(markdown: str, key: str) -> str | None:
    pieces = re.findall(rf"\]\({re.escape(_PREFIX + key)}=([\w=-]+)\)", markdown)
    return _unpacked("".join(pieces)) if pieces else None


def has_a_stash_link(markdown: str) -> bool:
    """Say whether text has such a link. A member's own text never does, as it is escaped or in code."""
    outside_code = "".join(markdown.split("`")[::2])
    return f"]({_PREFIX}" in outside_code


def _packed(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text.encode(errors="replace"))).decode()


def _unpacked(packed: str) -> str | None:
    try:
        return zlib.decompress(base64.urlsafe_b64decode(packed)).decode()
    except (ValueError, zlib.error):
        return None
