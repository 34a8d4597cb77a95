"""Python's own complaints: a traceback that was pasted with the code, and a syntax error."""

import re
import warnings
from typing import NamedTuple

_PROMPT = r"(?:^.{0,200}[$>%] ?(?:py|python[\d.]*) .*\n)?"
_OPENING = (
    r"^Traceback \(most recent call.*"  # in a terminal
    r"|^(?:-{20,}\s*\n)?\w+ +Traceback \(most recent call.*"  # in a notebook
    r"|^[ \t]*(?:File \".*\"|Cell In ?\[\d*\]), line \d+\s*$"  # of a syntax error
)
_TRACEBACK = re.compile(
    rf"{_PROMPT}(?:{_OPENING})(?:\n(?!```).*)*?(?:\n[\w.]*(?:Error|Exception|Interrupt|Iteration)\b.*|\Z|(?=\n```))",
    re.MULTILINE,
)
_FRAME = re.compile(r"(?m)^[ \t]*(?:File \"(?P<file>.*)\", line|Cell In ?\[\d*\], line|-+>) +(?P<line>\d+)")
_LIBRARY = re.compile(r"(?i)[/\\]lib[/\\]|<frozen")
_PROSE = re.compile(r"[^\W\d][^=()\[\]]*")
_STATEMENT = re.compile(r"(?:def|class|if|elif|else|for|while|return|import|from|try|except|print|global|pass)\b")


class Refusal(NamedTuple):
    """Why Python does not compile a text. `error` is as in the last line of a traceback."""

    line: int | None
    error: str


def without_tracebacks(text: str) -> str:
    return _TRACEBACK.sub("", text)


def line_of_the_crash(text: str) -> int | None:
    """Give the last line of the program's own that a traceback names.

    >>> line_of_the_crash('File "a.py", line 9\\nFile "a.py", line 4, in go\\nFile "/usr/lib/x.py", line 70')
    4
    """
    frames = [frame for frame in _FRAME.finditer(text) if not _LIBRARY.search(frame["file"] or "")]
    return int(frames[-1]["line"][:9]) if frames else None


def refusal_of(code: str) -> Refusal | None:
    """Compile the code, which runs nothing, and give what Python has against it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(code, "", "exec", dont_inherit=True)
    except SyntaxError as error:
        return Refusal(error.lineno, f"{type(error).__name__}: {error.msg}")
    except (ValueError, RecursionError, MemoryError) as error:
        return Refusal(None, f"SyntaxError: {error}")
    return None


def about_a_syntax_error(error: str, code: str) -> str:
    said = f"Python stops here with `{error.replace('`', chr(39))}`."
    if error.startswith("IndentationError") and not re.search(r"(?m)^[ \t]+\S", code):
        return f"{said} If the indents were lost in pasting, send the file instead."
    return said


def is_prose(code: str, line: int | None) -> bool:
    """Say whether a line is words that stand beside the code, such as "Thanks!"."""
    lines = code.split("\n")
    text = lines[line - 1].rstrip() if line and line <= len(lines) else ""
    return bool(_PROSE.fullmatch(text)) and not _STATEMENT.match(text)
