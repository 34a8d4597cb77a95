"""What all the readers do first: undo what keyboards, editors and chat clients do to text."""

import re
import unicodedata

from solver.errors import HanoiError

_SUPERSCRIPT = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+")
_FRACTION = re.compile("[¼-¾⅐-⅞]")
_FENCE = re.compile(r"```(?:(?![a-c]{2}\s|[a-cx]\s)[a-z][\w+#-]{0,20}(?=[ \t]*\n))?", re.IGNORECASE)
_ARROW = re.compile(r"(?<![-=])[-=]++>+|[⟶⇒⟹➔➜➝➞➡⮕↦»>]|\\(?:to|rightarrow)\b")
_BACK_ARROW = re.compile(r"<[-=]+|[⟵⇐⬅]")
_LOOKALIKES = (
    dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("“”„«", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff\0", "")
    | dict.fromkeys("\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069", "")  # the direction of text
    | {"、": ",", "│": "|", "¦": "|"}
)
_LOOKALIKE = re.compile(f"[{''.join(_LOOKALIKES)}]")
_PEG_WORDS = {"left": 0, "middle": 1, "centre": 1, "center": 1, "right": 2}


def clean(text: str) -> str:
    """Return plain characters and line breaks, with no code fences. Spaces and tabs stay, as they may be cells.

    >>> clean("```py\\r\\n０，10²```")
    '\\n0,10^2'
    """
    if not text.isascii():
        size = len(text)
        text = _SUPERSCRIPT.sub(r"^\g<0>", text)  # or 10² would read as 102
        text = _FRACTION.sub("\u2044\\g<0>", text)  # or 1½ would read as 11/2
        text = unicodedata.normalize("NFKC", text)
        if len(text) > size + size // 4 + 200:  # one ligature can stand for 18 letters
            raise HanoiError("That text is over the limit once its special characters are spelled out.")
    text = _LOOKALIKE.sub(lambda match: _LOOKALIKES[match[0]], text.replace("\r\n", "\n"))
    if "\\" in text:
        text = re.sub(r"(?<!\\)(?:\\r)?\\n", "\n", text)
        text = re.sub(r"\\t(?![a-z]{2}|o\b)", "\t", text)
    return _FENCE.sub("", text).replace("`", "")


def with_plain_arrows(text: str) -> str:
    return _ARROW.sub("→", _BACK_ARROW.sub("←", text))


def peg_called(word: str) -> int | None:
    """Return the peg that a letter or a word such as "left" names. The caller checks that the puzzle has it."""
    word = word.lower()
    if len(word) == 1 and "a" <= word <= "z":
        return ord(word) - ord("a")
    return _PEG_WORDS.get(word)


def quoted(text: str) -> str:
    """Put someone's text in quotes, on one line and cut short, for a message."""
    text = " ".join(text.split())
    return f"'{text if len(text) <= 30 else text[:29] + '…'}'"
