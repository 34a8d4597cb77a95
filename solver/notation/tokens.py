"""Cutting typed text into tokens. A reader gives each token a part, and refuses the first that has none."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from solver.notation.text import quoted


class Token(NamedTuple):
    """A piece of `source` that begins at `start`."""

    kind: Enum
    text: str
    start: int
    source: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def touches(self, following: "Token") -> bool:
        """Say whether the other token comes right after this one, with no space between them."""
        return self.end == following.start

    def quoted_onward(self) -> str:
        """Quote the token with the rest of its phrase, so that a person can find it in what they typed."""
        phrase = re.split(r"[\n;]", self.source[self.end :], maxsplit=1)[0]
        return quoted(self.text + phrase)


Tokens = Sequence[Token]


class Lexicon:
    """The patterns of each kind of token. The first that matches wins, whatever the case of the letters.

    Only spaces are passed over, so the last pattern must match any other character.
    """

    def __init__(self, patterns: Mapping[Enum, Sequence[str]]) -> None:
        self._patterns = patterns
        self._kinds = {kind.name: kind for kind in patterns}

    @cached_property
    def _scanner(self) -> re.Pattern[str]:
        """Compile the patterns at their first use, so that a command that reads no such text starts sooner."""
        groups = [f"(?P<{kind.name}>{'|'.join(patterns)})" for kind, patterns in self._patterns.items()]
        return re.compile(f"(?! )(?:{'|'.join(groups)})", re.IGNORECASE | re.MULTILINE)

    def tokens(self, text: str) -> list[Token]:
        return [
            Token(self._kinds[str(match.lastgroup)], match[0], match.start(), text)
            for match in self._scanner.finditer(text)
        ]


class Cursor:
    """A place in a list of tokens. What is wanted is a kind of token, or its text in lower case."""

    def __init__(self, tokens: Tokens, index: int = 0) -> None:
        self.tokens = tokens
        self.index = index

    @property
    def next(self) -> Token | None:
        return self.tokens[self.index] if self.index < len(self.tokens) else None

    def copy(self) -> "Cursor":
        """Make a cursor for looking ahead."""
        return Cursor(self.tokens, self.index)

    def sees(self, *wanted: Enum | str) -> bool:
        return self.next is not None and is_any(self.next, *wanted)

    def take(self, *wanted: Enum | str) -> Token | None:
        """Move past the next token and return it, if it is one of those wanted."""
        if not self.sees(*wanted):
            return None
        self.index += 1
        return self.tokens[self.index - 1]

    def skip(self, *wanted: Enum | str) -> None:
        while self.take(*wanted):
            pass


def is_any(token: Token, *wanted: Enum | str) -> bool:
    """Say whether a token has one of these kinds, or one of these texts."""
    return token.kind in wanted or token.text.lower() in wanted


def split(tokens: Tokens, *separators: Enum | str) -> list[list[Token]]:
    """Cut a list at each separator, as `str.split` does."""
    pieces: list[list[Token]] = [[]]
    for token in tokens:
        if is_any(token, *separators):
            pieces.append([])
        else:
            pieces[-1].append(token)
    return pieces


def split_at_spaces(tokens: Tokens) -> list[list[Token]]:
    """Group the tokens that touch each other."""
    groups: list[list[Token]] = []
    for token in tokens:
        if groups and groups[-1][-1].touches(token):
            groups[-1].append(token)
        else:
            groups.append([token])
    return groups


def stripped(tokens: Tokens, *unwanted: Enum | str) -> Tokens:
    """Leave off these tokens at both ends, as `str.strip` does."""
    kept = [index for index, token in enumerate(tokens) if not is_any(token, *unwanted)]
    return tokens[kept[0] : kept[-1] + 1] if kept else []


def text_of(tokens: Tokens) -> str:
    """Write tokens out again, with one space wherever they were apart."""
    return " ".join("".join(token.text for token in group) for group in split_at_spaces(tokens))
