"""A text as lines of symbols, one for each word, number or mark, so that a line's shape is a plain string.

A word's symbol is a letter from outside ASCII, and a mark's is the mark itself. Every kind of arrow is `>` or `<`.
"""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import takewhile

from solver.notation.text import clean

ARROW = ">"
BACK_ARROW = "<"
_FIRST_WORD = 0x100  # the code of the first word's symbol
_FIRST_NUMBER = 0xE000  # and of the symbol for 0
LARGE_NUMBER = chr(_FIRST_NUMBER + 1000)  # stands for any value that is no peg's or disc's: 1000, -1, 2.5, #REF!
NUMBER_SYMBOLS = range(_FIRST_NUMBER, _FIRST_NUMBER + 1001)
_MOST_WORDS = 20_000  # any others share one symbol

_SYLLABLES = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # scripts that put no space around a name
_LATIN = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ"
_ARROWS = r"[-=~─]*+(?:>++|[→⟶⇒⟹⇨➔➜➝➞➡⮕↦»▶►👉])|\\(?:to|rightarrow)\b"
_BACK_ARROWS = r"<[-=]++|[←⟵⇐⬅]"
_SPREADSHEET_ERROR = "#[A-Z/0]{3,5}[!?]|#N/A"
_TOKEN = re.compile(
    rf"{_SPREADSHEET_ERROR}|[{_LATIN}]++|"
    rf"(?:(?<![^\s(\[,=:>'\"])-)?[0-9]++(?:\.[0-9]++(?! ?(?:[-→0-9]|=>|to)))?|[{_SYLLABLES}]"
    rf"|[^\W\d_{_LATIN}{_SYLLABLES}]++|{_BACK_ARROWS}|{_ARROWS}|-[-=~─]*+|[=~─]++|[^\s_#*\"'\\]"
)
_HUMP = re.compile(  # the words of diskFromAtoB
    r"[A-Z](?=(?:to|vers|nach|para)(?![a-z]))|(?<=[a-z])[ABC](?=[a-z]+[ABC]$)|[A-Z]?[^A-Z]+|[A-Z]+?(?![A-Z]{2}|[A-Z]$)"
)
_LONG_NUMBER = re.compile("[0-9]{4,}+")
_COMMENT = re.compile(r"(?<=\S)[ \t]++(?:#[ \t]++(?![0-9])|//).*")
_COLOUR = re.compile(r"\x1b\[[0-9;]*+[A-Za-z]")
_LINE_TAG = re.compile(r"<(?:br|/p|/li|/tr|/div) ?/?>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:p|li|ul|ol|tr|td|div|span|pre|code|strong|em)(?: [^<>]{0,200})?>|<b>(?=[^<>]{0,80}</b>)|</b>")
_INDENTED_GROUP = re.compile(r"[\[({]\s*\n[^\[\](){}]{0,200}+[\])}]")
_FROM_TO = re.compile(r"\bfrom (\w++) to (\w++)")


def prepared(text: str) -> str:
    """Remove colours and HTML, and put each move of indented JSON on its first line."""
    text = clean(text)
    if not text.isascii():
        text = re.sub(r"[^\D0-9]", lambda digit: str(unicodedata.digit(digit[0])), text)
    if "&" in text:
        text = re.sub(r"&(?:gt|lt|nbsp|quot|rarr|#39);", lambda entity: html.unescape(entity[0]), text)
    if "<" in text or "\x1b" in text:
        text = _TAG.sub(" ", _LINE_TAG.sub("\n", _COLOUR.sub("", text)))
    if "from from" in text:  # pegs that are called "from" and "to"; in capitals, they differ from the words
        text = _FROM_TO.sub(lambda move: f"from {move[1].upper()} to {move[2].upper()}", text)
    if any(opener in text for opener in "[({"):
        text = _INDENTED_GROUP.sub(lambda group: " ".join(group[0].split()) + "\n" * group[0].count("\n"), text)
    return text


def number_in(symbol: str) -> int | None:
    """Give the number that a symbol stands for, if it stands for a small one."""
    return ord(symbol) - _FIRST_NUMBER if ord(symbol) in NUMBER_SYMBOLS[:-1] else None


class Vocabulary(dict[str, str]):
    """Gives each token of a text a symbol, when it is first met. `words` gives a word back from its symbol."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words: dict[str, str] = {}

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def __missing__(self, token: str) -> str:
        if token[-1].isdecimal() or token.startswith("#"):
            is_small = token.isdecimal() and len(token) < 4
            symbols = chr(_FIRST_NUMBER + int(token)) if is_small else LARGE_NUMBER
        elif re.fullmatch(_ARROWS, token):
            symbols = ARROW
        elif re.fullmatch(_BACK_ARROWS, token):
            symbols = BACK_ARROW
        elif not token.isalpha():
            symbols = token[0] if token[0].isascii() and token[0] != "~" else "="
        elif token.isascii() and not token.isupper() and len(_HUMP.findall(token)) > 1:
            symbols = "".join(map(self.word, _HUMP.findall(token)))
        else:
            return self.word(token)
        self[token] = symbols
        return symbols

    def word(self, word: str) -> str:
        """Give the symbol of a word."""
        if word not in self:
            symbol = chr(_FIRST_WORD + min(len(self.words), _MOST_WORDS))
            self[word] = symbol
            self.words.setdefault(symbol, word)
        return self[word]

    def spelled(self, symbols: str) -> str:
        """Turn symbols back into their tokens.

        >>> vocabulary = Vocabulary("07. diskFromAtoB --> 把1000号")
        >>> vocabulary.spelled(lines_of_symbols(vocabulary)[0])
        '7 . disk From A to B → 把 … 号'
        """
        return " ".join(map(self._token, symbols))

    def _token(self, symbol: str) -> str:
        number = number_in(symbol)
        others = {ARROW: "→", BACK_ARROW: "←", LARGE_NUMBER: "…"}
        return str(number) if number is not None else self.words.get(symbol) or others.get(symbol, symbol)


def lines_of_symbols(vocabulary: Vocabulary) -> list[str]:
    """Turn each line of a text into symbols.

    Once long numbers are all alike, a million lines are only a few thousand different ones, and each is cut once.
    """
    text = vocabulary.text
    if text.count("\n") > 1 and ("# " in text or "//" in text):  # on one line, more moves may follow a comment
        text = _COMMENT.sub("", text)
    known: dict[str, str] = {}
    lines: list[str] = []
    for chunk in _chunks(text):
        own = _LONG_NUMBER.sub("1000", chunk).split("\n")
        for line in dict.fromkeys(own):
            if line not in known:
                known[line] = "".join(map(vocabulary.__getitem__, _TOKEN.findall(line)))
        lines += map(known.__getitem__, own)
    return lines


def _chunks(text: str) -> Iterator[str]:
    """Yield whole lines, about a megabyte at a time, since a string for every line at once would fill the memory."""
    start = 0
    while (end := text.find("\n", start + (1 << 20))) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:]


def shared_start(texts: Iterable[str]) -> str:
    """Give the beginning that all the texts have in common.

    >>> shared_start(["peg_a", "peg_b"])
    'peg_'
    """
    columns = zip(*texts, strict=False)
    alike = takewhile(lambda column: len(set(column)) == 1, columns)
    return "".join(column[0] for column in alike)
