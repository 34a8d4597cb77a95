"""From source text to a syntax tree, in the grammar that fits it best."""

import re
import time
from collections.abc import Iterator
from functools import cache
from importlib import import_module

import tree_sitter

from solver.errors import SourceError
from solver.limits import MAX_NESTING
from solver.tutor.output.source import DEFINITION
from solver.tutor.review.syntax.language import NotFollowedError
from solver.tutor.review.syntax.recognition import LANGUAGES, NAMES

SyntaxNode = tree_sitter.Node

_STRINGS_AND_COMMENTS = re.compile(rb"""//.*|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])'""")
_PARSING_SECONDS = 0.75  # of CPU; 32 kB of real code takes a tenth of that

# The grammars of C and Java keep every reading of an ambiguous statement, and weigh them all in one step that cannot
# be stopped. Its time and memory grow with the square of the statement's operators and brackets.
_MARK = re.compile(rb"[-+*/%=<>&|^!~?:(\[.@]")
_MOST_MARKS = 400  # in one statement


def parse(source: bytes, language: str | None, tag: str | None = None) -> tuple[str, SyntaxNode]:
    """Return the language and the tree with the fewest errors. Places in the tree are places in `source`.

    A code block's `tag` is only tried first, since people often leave the wrong one.
    """
    if language and _grammar(language) is None:
        raise NotFollowedError(f"This copy of Hanoi Bot cannot review {NAMES[language]}: its grammar is not installed.")
    names = [language] if language else sorted(LANGUAGES, key=lambda name: name != tag)
    deadline = time.thread_time() + _PARSING_SECONDS
    attempts = []
    for text in _repairs(source):
        for name in names:
            root = _tree(text, name, deadline)
            if root is None:
                continue
            if not root.has_error:
                return name, root
            attempts.append((name, root))
    if not attempts:
        raise SourceError("That is too tangled for me to read as code. Send only the Hanoi program.")
    return min(attempts, key=_unread_bytes)


def _unread_bytes(attempt: tuple[str, SyntaxNode]) -> int:
    """Measure the errors in a language's tree. A missing token counts as one byte."""
    _, root = attempt
    return sum(error.end_byte - error.start_byte + 1 for error in errors_in(root))


def missing_languages() -> list[str]:
    return [NAMES[language] for language in LANGUAGES if _grammar(language) is None]


def _tree(text: bytes, language: str, deadline: float) -> SyntaxNode | None:
    """Parse a text in one language. Give None if the grammar is missing, or the text would take it too long."""
    statements = re.split(rb"[;{}]", text) if language in ("c", "cpp", "java") else []
    grammar = _grammar(language)
    if grammar is None or any(len(_MARK.findall(statement)) > _MOST_MARKS for statement in statements):
        return None
    try:
        parser = tree_sitter.Parser(grammar)
        tree = parser.parse(lambda at, _: text[at:], progress_callback=lambda *_: time.thread_time() > deadline)
    except ValueError:  # the callback stopped it
        return None
    return tree.root_node


def nodes_with_parents(root: SyntaxNode) -> Iterator[tuple[SyntaxNode, SyntaxNode]]:
    """Return each named node with its parent, in the order of the source. The root stands as its own parent."""
    pending = [(root, root, 0)]
    while pending:
        node, parent, depth = pending.pop()
        if depth > 3 * MAX_NESTING:  # each level of code is up to three of the tree
            raise SourceError(f"The code is nested more than {MAX_NESTING} deep, which is the limit.")
        yield node, parent
        pending += ((child, node, depth + 1) for child in reversed(node.named_children))


def errors_in(node: SyntaxNode) -> Iterator[SyntaxNode]:
    """Return the stretches that the grammar could not read and the tokens that it missed, in order."""
    pending = [node]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            yield node
        elif node.has_error:
            pending += reversed(node.children)


@cache
def _grammar(language: str) -> tree_sitter.Language | None:
    try:
        return tree_sitter.Language(import_module(f"tree_sitter_{language}").language())
    except ModuleNotFoundError:
        return None


def _repairs(source: bytes) -> Iterator[bytes]:
    """Return the source with any last braces put back, and then with the words before its first function blanked."""
    bare = _STRINGS_AND_COMMENTS.sub(b"", source)
    closed = source + b"\n}" * (bare.count(b"{") - bare.count(b"}"))
    yield closed
    first = re.search(DEFINITION.encode(), closed, re.MULTILINE)
    start = closed.rfind(b"\n", 0, first.start()) + 1 if first else 0
    if start > 0:
        yield re.sub(rb"[^\n]", b" ", closed[:start]) + closed[start:]
