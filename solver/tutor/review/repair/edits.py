"""An edit: a change to the student's text, and the same change to the lowered function."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from solver.tutor.diagnosis.mistakes import Mistake
from solver.tutor.review.follow.following import Changes
from solver.tutor.review.splicing import Splice, spliced
from solver.tutor.review.syntax.language import SourceFile
from solver.tutor.review.syntax.nodes import Span

_REST_OF_LINE = re.compile(rb"[ \t]*(?:(?:#|//)[^\r\n]*)?(?=[\r\n]|\Z)")


class Replacement(NamedTuple):
    """What to write in place of a stretch of the source.

    A `Span` among the parts stands for that stretch of the source, with any other replacements made in it.
    """

    span: Span
    parts: Sequence[str | Span]

    @property
    def is_insertion(self) -> bool:
        return self.span.start == self.span.end


@dataclass(frozen=True, eq=False)
class Edit:
    """One change that may mend a function. Two edits of one `place` cannot both be made.

    An edit of the base case's test has an `old_test` and no `mistake`: which one it was depends on what the
    function did.
    """

    place: object
    changes: Changes
    replacements: Sequence[Replacement]
    line: int
    mistake: Mistake | None
    old_test: str = ""


def changes_of(edits: Iterable[Edit]) -> Changes:
    return {old: new for edit in edits for old, new in edit.changes.items()}


def edited(source: bytes, edits: Iterable[Edit]) -> str:
    """Give the whole source with the edits made."""
    replacements = [replacement for edit in edits for replacement in edit.replacements]
    return rendered(source, Span(0, len(source), 1), replacements)


def rendered(source: bytes, stretch: Span, replacements: list[Replacement]) -> str:
    """Give one stretch of the source, with the replacements that lie inside it made."""

    def text_of(part: str | Span) -> str:
        return part if isinstance(part, str) else rendered(source, part, _moving_with(part, replacements))

    # Of those that start together, insertions come first, and then the longest.
    in_order = sorted(replacements, key=lambda replacement: (not replacement.is_insertion, -replacement.span.end))
    splices = [
        Splice(span.start - stretch.start, span.end - stretch.start, "".join(map(text_of, parts)))
        for span, parts in in_order
        if stretch.start <= span.start and span.end <= stretch.end
    ]
    return spliced(source[stretch.start : stretch.end], splices)


def _moving_with(moved: Span, replacements: list[Replacement]) -> list[Replacement]:
    """Leave out the replacements that do not go along with a stretch that is moved: insertions, and the move itself."""
    return [
        replacement
        for replacement in replacements
        if not replacement.is_insertion and (replacement.span.start, replacement.span.end) != (moved.start, moved.end)
    ]


class Layout:
    """Writes new statements in the style of the student's own: the same indent, line ends and braces."""

    def __init__(self, program: SourceFile) -> None:
        self._source = program.source
        self.is_python = program.language == "python"
        self._newline = "\r\n" if b"\r\n" in program.source else "\n"
        self._between = "; " if self.is_python else " "  # two statements on one line

    def inserted_before(self, statement: Span, text: str) -> Replacement:
        indent = self._indent(statement)
        gap = self._between if indent is None else self._newline + indent
        return Replacement(statement._replace(end=statement.start), [text, gap])

    def inserted_after(self, statement: Span, text: str) -> Replacement:
        indent = self._indent(statement)
        rest = _REST_OF_LINE.match(self._source, statement.end)
        if indent is None or rest is None:
            ends_bare = not self.is_python and self._source[statement.end - 1] not in b";}"
            return Replacement(statement._replace(start=statement.end), ["; " if ends_bare else self._between, text])
        return Replacement(Span(rest.end(), rest.end(), statement.line), [self._newline, indent, text])

    def if_statement(self, before: Span, test: str, text: str) -> str:
        if not self.is_python:
            return f"if ({test}) {text}"
        indent = self._indent(before) or ""
        spaces = "  " if len(indent) % 4 == 2 else "    "
        one_level = "\t" if "\t" in indent else spaces
        return f"if {test}:{self._newline}{indent}{one_level}{text}"

    def in_braces(self, choice: Span, statement: Span, text: str) -> Replacement:
        """Return the one statement of an `if` and a new one after it, in braces."""
        indent = self._indent(statement)
        head = self._source[choice.start : statement.start]
        if indent is None or b"/" in head:  # a brace after a comment would be lost
            return Replacement(statement, ["{ ", statement, f" {text} }}"])
        new_line = self._newline + indent
        outer = self._indent(choice) or ""
        after_test = statement._replace(start=choice.start + len(head.rstrip()))
        return Replacement(after_test, [" {", new_line, statement, new_line, text, self._newline, outer, "}"])

    def _indent(self, statement: Span) -> str | None:
        """Return the space before a statement, or None if it does not begin its line."""
        before = self._source[self._source.rfind(b"\n", 0, statement.start) + 1 : statement.start]
        return None if before.strip() else before.decode()
