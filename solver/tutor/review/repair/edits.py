"""An edit: a change to the student's text, and the same change to the lowered function."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from solver.tutor.diagnosis.mistakes import MistakeKind
from solver.tutor.review.follow.following import Changes
from solver.tutor.review.syntax.language import SourceFile
from solver.tutor.review.syntax.nodes import Span

_REST_OF_LINE = re.compile(rb"[ \t]*(?:(?:#|//)[^\r\n]*)?(?=[\r\n]|\Z)")


class Replacement(NamedTuple):
    """A `Span` among the parts stands for that stretch of the source, with any other replacements made in it."""

    span: Span
    parts: Sequence[str | Span]

    @property
    def is_insertion(self) -> bool:
        return self.span.start == self.span.end


@dataclass(frozen=True, eq=False)
class Edit:
    """`mistake` and `why` say what was wrong. Two edits of one `place` cannot both be made.

    An edit of the base case's test has no `mistake`: which one it was depends on what the function did.
    """

    place: object
    changes: Changes
    replacements: Sequence[Replacement]
    line: int
    mistake: MistakeKind | None
    why: str


def changes_of(edits: Iterable[Edit]) -> Changes:
    return {old: new for edit in edits for old, new in edit.changes.items()}


def edited(source: bytes, edits: Iterable[Edit]) -> str:
    return rendered(source, Span(0, len(source), 1), [one for edit in edits for one in edit.replacements])


def rendered(source: bytes, stretch: Span, replacements: list[Replacement]) -> str:
    written, done = [], stretch.start
    insertions_first = sorted(replacements, key=lambda one: (one.span.start, not one.is_insertion, -one.span.end))
    for span, parts in insertions_first:
        if done <= span.start and span.end <= stretch.end:
            written.append(source[done : span.start].decode())
            for part in parts:
                written.append(part if isinstance(part, str) else rendered(source, part, _within(part, replacements)))
            done = span.end
    return "".join([*written, source[done : stretch.end].decode()])


def _within(span: Span, replacements: list[Replacement]) -> list[Replacement]:
    """Return the replacements inside a stretch that is being moved, without the insertions and moves at its edges."""
    return [one for one in replacements if span.start <= one.span.start < one.span.end and one.span[:2] != span[:2]]


class Layout:
    def __init__(self, program: SourceFile) -> None:
        self._source, self.is_python = program.source, program.language == "python"
        self._newline = "\r\n" if b"\r\n" in program.source else "\n"
        self._between = "; " if self.is_python else " "  # two statements on one line

    def inserted_before(self, statement: Span, text: str) -> Replacement:
        indent = self._indent(statement)
        gap = self._between if indent is None else self._newline + indent
        return Replacement(statement._replace(end=statement.start), [text, gap])

    def inserted_after(self, statement: Span, text: str) -> Replacement:
        indent, rest = self._indent(statement), _REST_OF_LINE.match(self._source, statement.end)
        if indent is None or rest is None:
            ends_bare = not self.is_python and self._source[statement.end - 1] not in b";}"
            return Replacement(statement._replace(start=statement.end), ["; " if ends_bare else self._between, text])
        return Replacement(Span(rest.end(), rest.end(), statement.line), [self._newline, indent, text])

    def if_statement(self, before: Span, test: str, text: str) -> str:
        if not self.is_python:
            return f"if ({test}) {text}"
        indent = self._indent(before) or ""
        one_level = "\t" if "\t" in indent else "  " if len(indent) % 4 == 2 else "    "
        return f"if {test}:{self._newline}{indent}{one_level}{text}"

    def in_braces(self, choice: Span, statement: Span, text: str) -> Replacement:
        """Return the one statement of an `if` and a new one after it, in braces."""
        indent, head = self._indent(statement), self._source[choice.start : statement.start]
        if indent is None or b"/" in head:  # a brace after a comment would be lost
            return Replacement(statement, ["{ ", statement, f" {text} }}"])
        new_line, outer = self._newline + indent, self._indent(choice) or ""
        after_test = statement._replace(start=choice.start + len(head.rstrip()))
        return Replacement(after_test, [" {", new_line, statement, new_line, text, self._newline, outer, "}"])

    def _indent(self, statement: Span) -> str | None:
        """Return the space before a statement, or None if it does not begin its line."""
        before = self._source[self._source.rfind(b"\n", 0, statement.start) + 1 : statement.start]
        return None if before.strip() else before.decode()
