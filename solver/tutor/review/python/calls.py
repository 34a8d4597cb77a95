"""The ways in that call one of a program's functions, for a program that sets no puzzle of its own."""

import ast
import re
from collections.abc import Iterator

from solver.tutor.review.python.literals import is_a_size_name, matrix_in
from solver.tutor.review.python.source import Source, callee, name_of, parameters_of
from solver.tutor.review.python.ways import Way
from solver.tutor.review.splicing import Splice

_MOST_FUNCTIONS = 4
_COSTS_NAME = re.compile(r"(?i)cost|price|matrix")
# What is tried for the other parameters, by how many there are.
_Choices = dict[int, list[tuple[int | str, ...]]]
_PEGS: _Choices = {0: [()], 2: [(0, 2), (1, 3), ("A", "C")], 3: [("A", "B", "C"), (1, 2, 3), (0, 1, 2)]}
_PRICED_PEGS: _Choices = {0: [()], 2: [(0, 2), (1, 3)], 3: [(0, 2, 1), (0, 1, 2)]}


def calls_of_each_function(source: Source) -> Iterator[list[Way]]:
    """Give the ways to call each function that no other one uses. They differ in the pegs that they pass."""
    functions = [node for node in source.definitions.values() if node in source.tree.body and parameters_of(node)]
    used = {callee(call) for function in functions for call in _calls_in(function) if callee(call) != function.name}
    for function in [function for function in functions if function.name not in used][-_MOST_FUNCTIONS:]:
        if ways := list(_calls_of(source, function)):
            yield ways


def _calls_in(node: ast.AST) -> Iterator[ast.Call]:
    return (call for call in ast.walk(node) if isinstance(call, ast.Call))


def _calls_of(source: Source, function: ast.FunctionDef) -> Iterator[Way]:
    parameters = parameters_of(function)
    required = parameters[: len(parameters) - len(function.args.defaults)] or parameters[:1]
    costs = next((name for name in required if _is_a_matrix(function, name)), None)
    others = [name for name in required if name != costs]
    size = next((name for name in others if is_a_size_name(name) or _is_counted_down(function, name)), None)
    size = size or (others[0] if len(others) == 1 else None)
    if size is None:
        return
    pegs = [name for name in others if name != size]
    matrix = () if costs else matrix_in(source)
    is_priced = bool(costs or matrix)
    for values in (_PRICED_PEGS if is_priced else _PEGS).get(len(pegs), []):
        given = dict(zip(pegs, map(repr, values), strict=True))
        given[size] = "{n}"
        if costs:
            given[costs] = "{costs}"
        call = f"{function.name}({', '.join(given[name] for name in required)})"
        said = f"by calling `{call.format(n='n', costs='costs')}`"
        literals = (*_own_runs(source), *matrix)
        yield Way(said, is_priced, is_a_size_name(size), literals, call=call, chooses_pegs=True)


def _own_runs(source: Source) -> Iterator[Splice]:
    """Take out the statements that run the program's own puzzles, which could leave their totals in a memo."""
    for statement in source.tree.body:
        is_a_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
        if not is_a_definition and any(callee(call) in source.definitions for call in _calls_in(statement)):
            yield source.removing(statement)


def _is_a_matrix(function: ast.FunctionDef, name: str) -> bool:
    if _COSTS_NAME.search(name):
        return True
    cells = (node.value for node in ast.walk(function) if isinstance(node, ast.Subscript))
    return any(isinstance(row, ast.Subscript) and name_of(row.value) == name for row in cells)


def _is_counted_down(function: ast.FunctionDef, name: str) -> bool:
    differences = (node for node in ast.walk(function) if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub))
    return any(name_of(node.left) == name and getattr(node.right, "value", None) == 1 for node in differences)
