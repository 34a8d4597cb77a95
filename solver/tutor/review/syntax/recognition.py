"""Finding the code among other words, naming its language, and holding it to the limits. Nothing here parses it."""

import re
import textwrap
from itertools import accumulate
from pathlib import PurePath

from solver.errors import SourceError
from solver.limits import MAX_NESTING, MAX_SOURCE_BYTES
from solver.tutor.output.source import DEFINITION, is_source_code
from solver.tutor.review.syntax.tracebacks import refusal_of, without_tracebacks

NAMES = {"python": "Python", "c": "C", "javascript": "JavaScript", "java": "Java", "cpp": "C++"}
LANGUAGES = tuple(NAMES)  # in the order in which they are tried
_OTHER_NAMES = {
    **dict.fromkeys(("py", "py3", "pyw", "python3"), "python"),
    **dict.fromkeys(("js", "mjs", "cjs", "jsx", "node"), "javascript"),
    **dict.fromkeys(("c++", "cc", "cxx", "h", "hpp"), "cpp"),
}
_OTHER_LANGUAGES = set("cs dart go hs ipynb jl kt lua pas php rb rs scala swift ts".split())  # noqa: SIM905

_FENCED = re.compile(r"```(?:(?P<tag>[\w+#]{1,20})?[ \t]*\r?\n)?(?P<code>.*?)(?:```(?=\s|\Z)|\Z)", re.DOTALL)


def is_source_file(name: str) -> bool:
    suffix = PurePath(name).suffix[1:].lower()
    return language_called(suffix) is not None or suffix in _OTHER_LANGUAGES


def language_called(name: str | None) -> str | None:
    """Return the language that a name, a file's name or its ending stands for, if the reviewer reads it.

    >>> language_called("Main.JAVA"), language_called("c++"), language_called("notes.txt")
    ('java', 'cpp', None)
    """
    name = (name or "").rpartition(".")[2].lower()
    return name if name in LANGUAGES else _OTHER_NAMES.get(name)


def is_another_language(name: str | None) -> bool:
    return (name or "").rpartition(".")[2].lower() in _OTHER_LANGUAGES


def code_in(text: str) -> tuple[str, str | None]:
    """Return the code, and the language that its fence names. Text with no code in a fence is taken whole."""
    text = text.removeprefix("\ufeff").replace("\u00a0", " ")
    if all(line.startswith(">") for line in text.strip().splitlines()) or text.startswith(">>> "):  # Discord's quotes
        quote_marks = r"\A>>> " if text.lstrip().startswith(">>>") else r"(?m)^> ?"
        text = re.sub(quote_marks, "", text)
    text = without_tracebacks(text)
    if ticked := re.fullmatch(r"[^`]{0,300}?(?:^|\s)`{1,2}([^`]+)`{1,2}[^`]{0,300}", text):
        outside = text[: ticked.start(1)] + text[ticked.end(1) :]
        if is_source_code(ticked[1]) and not is_source_code(outside):
            return ticked[1], None
    blocks = [block for block in _FENCED.finditer(text) if is_source_code(block["code"])]
    if not blocks or re.search(DEFINITION, text[: blocks[0].start()], re.MULTILINE):  # the backticks are in the code
        return text, None
    return "\n".join(block["code"] for block in blocks), blocks[0]["tag"]


def python_in(source: str, *, is_a_file: bool) -> str:
    """Give the code without a shared indent. Words before it are left out too, unless it is a whole file."""
    code = textwrap.dedent(source) if source.lstrip("\r\n")[:1] in " \t" else source
    lines = code.split("\n")
    first = next((at for at, line in enumerate(lines) if re.match(r"(?:def|class|import|from) |\w+ ?=", line)), 0)
    refusal = None if is_a_file else refusal_of(code)
    if refusal and (refusal.line or 0) <= first:
        return "\n" * first + "\n".join(lines[first:])
    return code


def looks_like_python(source: str) -> bool:
    """Say whether a text is meant as Python, though it may not parse. Ruby has `def` too, and `end`."""
    has_a_sign = re.search(r"(?m)^[ \t]*(?:def \w+ ?\(|for \w+ in range\()", source)
    return bool(has_a_sign) and not re.search(r"(?m)^[ \t]*end\b[ \t\r]*$|[{;][ \t\r]*\n[ \t]*\}", source)


def has_lost_its_line_breaks(source: str) -> bool:
    """Say whether Python's statements follow each other on one line, as in a slash command's option."""
    return "\n" not in source.strip() and len(re.findall(r"\b(?:def|if|for|while|else)\b[^:]*:", source)) > 1


def is_about_costs(source: str) -> bool:
    """Say whether it takes the lower of some sums of cells."""
    return bool(re.search(r"(?i)min\w*\s*\(|cost", source) and re.search(r"\]\s*\[", source))


def check_limits(source: str) -> None:
    """Refuse code that is too long or too deeply nested, before any grammar sees it."""
    if len(source) > MAX_SOURCE_BYTES or len(source.encode(errors="replace")) > MAX_SOURCE_BYTES:
        raise SourceError(f"The code is over the limit of {MAX_SOURCE_BYTES >> 10} kB. Send only the Hanoi function.")
    brackets = accumulate(1 if bracket in "([{" else -1 for bracket in re.findall(r"[][(){}]", source))
    indents = {len(indent) for indent in re.findall(r"(?m)^[ \t]+(?=(?:if|for|while|def|with|try)\b)", source)}
    # Java's grammar takes quadratic time on `a<a<a<…`, where each may open a type's arguments.
    angles = (len(re.findall(r"\w\s*<(?![<=])", statement)) for statement in re.split("[;{}:]", source))
    if max(*brackets, *angles, len(indents)) > MAX_NESTING:
        raise SourceError(f"The code is nested more than {MAX_NESTING} deep, which is the limit.")
