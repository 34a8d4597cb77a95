"""One line of a move list as tokens, each with a one-character kind, so that its shape can be matched.

P  a peg's name      N  a number        W  any other word
>  to, or an arrow   <  a back arrow    F  from
D  disc              M  move, step      , ; . = - ( )  punctuation
"""

import re
from typing import NamedTuple

from solver.notation.text import peg_called

PEG, NUMBER, WORD = "P", "N", "W"
_KEYWORDS = {
    word: kind
    for kind, words in {
        ">": "to on onto into",
        "F": "from by",
        "D": "disk disc ring plate",
        "M": "move moves moving moved step",
        "V": "via using",
        "": "rod peg pole tower pillar stack post needle the top then and no number",
    }.items()
    for word in words.split()
}
ROLES = {
    word: role
    for role, words in enumerate(["source src", "auxiliary aux spare helper temp", "destination dest dst target"])
    for word in words.split()
}
_ENGLISH = {"am", "an", "as", "at", "be", "ah"}
_MARKS = {"→": ">", "←": "<", "-": "-", ",": ",", ";": ";", "|": ";", ".": ".", ":": ".", "=": "="}
_MARKS |= dict.fromkeys("([{", "(") | dict.fromkeys(")]}", ")")
_REWORDINGS = (
    (re.compile(r"\bd(?= *[0-9])"), "disc "),
    (re.compile(r"\b(?:from|source|src)\W?\s?[=:]", re.IGNORECASE), "from "),
    (re.compile(r"\b(?:to|target|dest|destination|dst)\W?\s?[=:]", re.IGNORECASE), "to "),
    (re.compile(r"^\s*\w+ ?= ?(?=[\[({])"), ""),  # moves = [
)
_TOKEN = re.compile(r"[0-9]{1,60}|[^\W\d_]+|[^\s\w]")
_GLUED = re.compile("(?i:" + "|".join(sorted(_KEYWORDS, key=len, reverse=True)) + ")|[A-H]")


class Tokens(NamedTuple):
    """`kinds[i]` is the kind of `texts[i]`. `paired` says that some pegs were written together, as in `AC`."""

    kinds: str
    texts: list[str]
    paired: bool


def tokens(line: str) -> Tokens:
    """
    >>> tokens("3. disk1fromAtoB, CB").kinds
    'N.DNFP>P,PP'
    """
    found: list[tuple[str, str]] = []
    paired = False
    for pattern, word in _REWORDINGS:
        line = pattern.sub(word, line)
    for text in _TOKEN.findall(line):
        if text.isdecimal():
            found.append((NUMBER if text.isascii() else WORD, text))
        elif not text.isalpha():
            found.append((_MARKS.get(text, ""), text))
        elif _is_pairs(text):
            found += ((PEG, letter) for letter in text)
            paired = True
        else:
            found += ((_kind(word), word) for word in _unglued(text))
    found = [token for token in found if token[0]]
    kinds = "".join(kind for kind, _ in found)
    found = [
        (WORD, text) if kind == PEG and _is_prose(kinds, index, text) else (kind, text)
        for index, (kind, text) in enumerate(found)
        if not _is_idle(found, index)
    ]
    return Tokens("".join(kind for kind, _ in found), [text for _, text in found], paired)


def _is_pairs(word: str) -> bool:
    lower = word.lower()
    if len(word) == 2 and lower not in _KEYWORDS and lower not in _ENGLISH:
        return bool(re.fullmatch("[a-c][a-z]|[d-z][a-c]", lower))
    return len(word) % 2 == 0 and set(lower) <= set("abc")


def _unglued(word: str) -> list[str]:
    parts = _GLUED.findall(word)
    whole = "".join(parts) == word and word.lower() not in _KEYWORDS and any(len(part) > 1 for part in parts)
    return parts if whole and any(len(part) == 1 for part in parts) and not word.istitle() else [word]


def _kind(word: str) -> str:
    if word.lower() in _KEYWORDS:
        return _KEYWORDS[word.lower()]
    return PEG if word.lower() in ROLES or peg_called(word) is not None else WORD


def _is_idle(found: list[tuple[str, str]], index: int) -> bool:
    """`via B` and the `source` of `source A` name no peg of the move."""
    kind, text = found[index]
    if kind == "V" or (kind == PEG and index and found[index - 1][0] == "V"):
        return True
    after = found[index + 1] if index + 1 < len(found) else ("", "")
    return text.lower() in ROLES and (after[0] == NUMBER or (after[0] == PEG and len(after[1]) == 1)) and index > 0


def _is_prose(kinds: str, index: int, text: str) -> bool:
    """Whether a would-be peg is an ordinary word here: the `a` of `a disc`, or the `n` of `for n = 3`."""
    before, after = kinds[index - 1 : index], kinds[index + 1 : index + 2]
    if before in (">", "<", "F", PEG) or after in (">", "<", "-"):
        return False
    if text.lower() == "a" and after in ("D", WORD):
        return True
    return text.lower() not in "abc" and WORD in kinds and after != PEG
