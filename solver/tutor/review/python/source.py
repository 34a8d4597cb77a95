"""A Python program's text and syntax tree."""

import ast
import warnings
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate

from solver.tutor.review.splicing import Splice, spliced

_TEST_RUNNERS = ("doctest.testmod", "testmod", "unittest.main")


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self.data = text.encode(errors="replace")
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree = ast.parse(text)
        except (SyntaxError, ValueError, RecursionError):  # the sandbox's Python may be newer than ours
            self.tree = ast.Module([], [])
        self.nodes = list(ast.walk(self.tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self.functions = [node for node in self.nodes if isinstance(node, ast.FunctionDef)]
        self._line_starts = [0, *accumulate(map(len, self.data.splitlines(keepends=True)))]

    def replacing(self, node: ast.expr | ast.stmt, text: str) -> Splice:
        start = self._line_starts[node.lineno - 1] + node.col_offset
        end = self._line_starts[(node.end_lineno or node.lineno) - 1] + (node.end_col_offset or 0)
        return Splice(start, end, text)

    def removing(self, statement: ast.stmt) -> Splice:
        """Put a statement that does nothing in place of this one. The lines after it keep their numbers."""
        return self.replacing(statement, "(" + "\n" * self.text_of(statement).count("\n") + ")")

    def text_of(self, node: ast.expr | ast.stmt) -> str:
        place = self.replacing(node, "")
        return self.data[place.start : place.end].decode()

    def spliced(self, splices: Iterable[Splice]) -> str:
        """Make the splices. Of two that overlap, the outer one is made."""
        return spliced(self.data, sorted(splices, key=lambda splice: -splice.end))

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """Give the nodes that hold this one, the innermost first."""
        while node in self.parents:
            node = self.parents[node]
            yield node

    def statement_of(self, node: ast.AST) -> ast.stmt:
        return next(holder for holder in (node, *self.around(node)) if isinstance(holder, ast.stmt))

    def is_outside(self, node: ast.AST) -> bool:
        """Say whether a node is where the puzzle is set: at the top level, or in a function such as `main()`."""
        holders = (holder for holder in self.around(node) if isinstance(holder, ast.FunctionDef | ast.Lambda))
        return not any(parameters_of(holder) for holder in holders)

    def is_in_a_test(self, node: ast.AST) -> bool:
        holders = set(self.around(node))
        in_a_test_case = any(isinstance(holder, ast.ClassDef) and _is_a_test_case(holder) for holder in holders)
        return in_a_test_case or not holders.isdisjoint(self.own_tests)

    @cached_property
    def own_tests(self) -> list[ast.stmt]:
        """The statements that check the program's answer to its own puzzles. They must not see another puzzle."""
        tests: list[ast.stmt] = []
        for node in self.nodes:
            if isinstance(node, ast.Assert) and self.is_outside(node):
                tests.append(node)
            elif isinstance(node, ast.Call) and self.text_of(node.func) in _TEST_RUNNERS:
                tests.append(self.statement_of(node))
        return tests

    @cached_property
    def definitions(self) -> dict[str, ast.FunctionDef]:
        """The program's functions by name. A class stands for its `__init__`."""
        found = {}
        for function in self.functions:
            holder = self.parents[function]
            is_a_constructor = function.name == "__init__" and isinstance(holder, ast.ClassDef)
            found[getattr(holder, "name", "") if is_a_constructor else function.name] = function
        return found

    @cached_property
    def first_calls(self) -> list[ast.Call]:
        """The calls from outside of the program's own functions, apart from those in its tests."""
        calls = (node for node in self.nodes if isinstance(node, ast.Call) and callee(node) in self.definitions)
        return [call for call in calls if self.is_outside(call) and not self.is_in_a_test(call)]


def callee(call: ast.Call) -> str:
    return name_of(call.func)


def name_of(node: ast.AST) -> str:
    """Give the name of a variable or an attribute, or nothing for any other node."""
    if isinstance(node, ast.Name):
        return node.id
    return node.attr if isinstance(node, ast.Attribute) else ""


def parameters_of(function: ast.FunctionDef | ast.Lambda) -> list[str]:
    names = (argument.arg for argument in (*function.args.posonlyargs, *function.args.args))
    return [name for name in names if name not in ("self", "cls")]


def _is_a_test_case(node: ast.ClassDef) -> bool:
    return any(name_of(base) == "TestCase" for base in node.bases)
