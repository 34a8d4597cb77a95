"""The ways in which a puzzle could get into a program. Each is only a guess until the program has been run with it."""

import ast
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, permutations, product
from typing import Any

from solver.model.position import PAIRS
from solver.model.puzzle import Puzzle
from solver.tutor.review.python import sandbox
from solver.tutor.review.splicing import Splice, spliced

_MOST_DISCS = 64
# What the judge gives comes first.
_PLAIN_INPUTS = ("{n}", "{n}\nA\nB\nC", "{n}\nA B C")
_PRICED_INPUTS = ("{rows}\n{n}", "{n}\n{rows}", "{cells}\n{n}", "{n}\n{cells}", "{n}\n{moves}", "{moves}\n{n}")
_PEG_ARGUMENTS = {0: [""], 2: ["0 2", "1 3"], 3: ["'A' 'B' 'C'", "1 2 3"]}
_PRICED_PEG_ARGUMENTS = {0: [""], 2: ["0 2"], 3: ["0 2 1", "0 1 2"]}
_CALL = """
{start_again}
_result = {call}
for _item in _result if isinstance(_result, list) else [_result]:
    if _item is not None: print(_item)
"""


class Source:
    """A program's text and its syntax tree."""

    def __init__(self, text: str) -> None:
        with warnings.catch_warnings(action="ignore"):
            self.tree = ast.parse(text)
        self.text, self.data = text, text.encode()
        self._line_starts = [0, *accumulate(map(len, self.data.splitlines(keepends=True)))]
        self.nodes = list(ast.walk(self.tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self.functions = [node for node in self.nodes if isinstance(node, ast.FunctionDef)]
        self.imports = [self.replacing(*pair) for pair in sandbox.replaced_imports(self.tree)]

    def replacing(self, node: ast.expr | ast.stmt, text: str) -> Splice:
        starts = self._line_starts
        end = starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)
        return Splice(starts[node.lineno - 1] + node.col_offset, end, text)

    def text_of(self, node: ast.expr | ast.stmt) -> str:
        start, end, _ = self.replacing(node, "")
        return self.data[start:end].decode()

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """Give the nodes that hold this one, the innermost first."""
        while node in self.parents:
            yield (node := self.parents[node])

    def spliced(self, splices: Iterable[Splice]) -> str:
        """Make the splices. Of two that start together, the shorter is made."""
        return spliced(self.data, sorted(splices, key=lambda splice: splice.end))


@dataclass(frozen=True)
class Setup:
    """The texts of `literals`, `input` and `call` have fields, such as `{n}`, for the parts of a puzzle."""

    said: str
    is_priced: bool
    literals: tuple[Splice, ...] = ()
    input: str = ""
    call: str = ""

    def filled(self, source: Source, puzzle: Puzzle, change: Sequence[Splice] = ()) -> tuple[str, str]:
        """Give the program and its input for this puzzle."""
        fields = _fields(puzzle)
        literals = (one._replace(text=one.text.format(**fields)) for one in self.literals)
        text = source.spliced([*source.imports, *literals, *change])
        if self.call:
            text += _CALL.format(start_again=sandbox.START_AGAIN, call=self.call.format(**fields))
        return text, f"{self.input.format(**fields)}\n" if self.input else ""


@lru_cache(maxsize=64)
def _fields(puzzle: Puzzle) -> dict[str, object]:
    cells, n = puzzle.costs.cells(), puzzle.discs
    return {
        "n": n,
        "down": ", ".join(map(str, range(n, 0, -1))),
        "up": ", ".join(map(str, range(1, n + 1))),
        "c": [list(row) for row in puzzle.costs.rows],
        "rows": "\n".join(map(" ".join, cells)),
        "cells": "\n".join(cell for row in cells for cell in row),
        "moves": "\n".join(cells[a][b] for a, b in PAIRS),
    }


def setups_of(source: Source) -> list[Setup]:
    """A program that does one run gets the puzzle as it takes its own. Otherwise its functions are called."""
    matrices = [cells for node in source.nodes if (cells := _cells(source, node))]
    matrix = matrices[0] if len(matrices) == 1 else ()
    runs = _calls_from_outside(source)
    is_in_a_loop = any(isinstance(node, ast.For) for call in runs for node in source.around(call))
    has_several_runs = len(runs) > len(set(map(_callee, runs))) or len(matrices) > 1 or is_in_a_loop
    found = list(_by_input(source, matrix))
    for line, size in _sizes(source) if len(matrices) < 2 else ():
        if matrix:
            found.append(Setup(f"with other sizes (line {line}) and other costs in its source", True, size + matrix))
        found.append(Setup(f"with other sizes on line {line}", False, size))
    return [*found, *_by_call(source, matrix)] if has_several_runs or not found or not runs else found


def reads_input(source: Source) -> bool:
    names = (node.id if isinstance(node, ast.Name) else getattr(node, "attr", "") for node in source.nodes)
    return not {"input", "stdin", "argv"}.isdisjoint(names)


def _by_input(source: Source, matrix: tuple[Splice, ...]) -> Iterator[Setup]:
    if reads_input(source):
        if matrix:
            yield Setup("with the size as its input, and other costs in its source", True, matrix, "{n}")
        yield from (Setup("with the size as its input", False, (), text) for text in _PLAIN_INPUTS)
        yield from (Setup("with costs and a size as its input", True, (), text) for text in _PRICED_INPUTS)


def _by_call(source: Source, matrix: tuple[Splice, ...]) -> Iterator[Setup]:
    for function in (node for node in reversed(source.tree.body) if isinstance(node, ast.FunctionDef)):
        count = len(function.args.args) - len(function.args.defaults) or len(function.args.args[:1])
        for fields, is_priced in ((["{n}"], False), (["{n}"], bool(matrix)), (["{n}", "{c}"], True)):
            choices = (_PRICED_PEG_ARGUMENTS if is_priced else _PEG_ARGUMENTS).get(count - len(fields), [])
            for pegs, places in product(choices, permutations(range(count), len(fields))):
                arguments, given = iter(pegs.split()), dict(zip(places, fields, strict=True))
                call = f"{function.name}({', '.join(given.get(at) or next(arguments) for at in range(count))})"
                said = f"by calling `{call.format(n='n', c='costs')}`"
                yield Setup(said, is_priced, matrix if is_priced else (), call=call)


def _callee(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def _calls_from_outside(source: Source) -> list[ast.Call]:
    """Find the calls of the program's own functions and classes that are not in a function with parameters."""
    own = {node.name for node in source.nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    calls = (node for node in source.nodes if isinstance(node, ast.Call) and _callee(node) in own)
    return [call for call in calls if _is_outside(source, call)]


def _is_outside(source: Source, node: ast.AST) -> bool:
    holders = (one for one in source.around(node) if isinstance(one, ast.FunctionDef))
    return all(argument.arg == "self" for holder in holders for argument in holder.args.args)


def _sizes(source: Source) -> Iterator[tuple[int, tuple[Splice, ...]]]:
    """Give each number that could be the size, with any stack of that many discs, and its line."""
    calls = _calls_from_outside(source)
    given = [node for call in calls for node in (*call.args, *(keyword.value for keyword in call.keywords))]
    values = [node.value for node in source.nodes if isinstance(node, ast.Assign | ast.AnnAssign) and node.value]
    assigned = [item for value in values for item in (value.elts if isinstance(value, ast.Tuple) else [value])]
    defaults = [node for function in source.functions for node in function.args.defaults]
    lists = [node for node in source.nodes if isinstance(node, ast.List) and len(node.elts) > 1]
    stacks = [(node, tuple(getattr(item, "value", None) for item in node.elts)) for node in lists]

    def stacks_of(discs: int) -> tuple[Splice, ...]:
        shapes: dict[object, str] = {tuple(range(discs, 0, -1)): "[{down}]", tuple(range(1, discs + 1)): "[{up}]"}
        return tuple(source.replacing(node, shapes[numbers]) for node, numbers in stacks if numbers in shapes)

    for node in [*given, *(one for one in assigned if _is_outside(source, one)), *defaults]:
        if isinstance(node, ast.Constant) and type(node.value) is int and 1 <= node.value <= _MOST_DISCS:
            size = (source.replacing(node, "{n}"),)
            yield from ((node.lineno, one) for one in dict.fromkeys([size + stacks_of(node.value), size]))
    yield from ((node.lineno, own) for node, numbers in stacks if (own := stacks_of(len(numbers))))


def _cells(source: Source, node: ast.AST) -> tuple[Splice, ...]:
    """Find the six costs of a literal matrix: in rows, in a dictionary of dictionaries, or in one keyed by pairs."""
    cells: dict[tuple[Any, ...], ast.expr] = {}
    for key, value in _items(node):
        is_pair = isinstance(key, tuple | str) and len(key) == 2
        cells |= {tuple(key): value} if is_pair else {(key, inner): cell for inner, cell in _items(value)}
    pegs = list(dict.fromkeys(peg for pair in cells for peg in pair))
    costs = [cells.get((pegs[a], pegs[b])) for a, b in PAIRS] if len(pegs) == 3 else [None]
    numbers = [cost for cost in costs if isinstance(cost, ast.Constant) and type(cost.value) in (int, float)]
    if len(numbers) < len(PAIRS) or not any(number.value for number in numbers):  # all zeros is an empty table
        return ()
    return tuple(source.replacing(cost, f"{{c[{a}][{b}]}}") for cost, (a, b) in zip(numbers, PAIRS, strict=True))


def _items(node: ast.AST) -> list[tuple[Any, ast.expr]]:
    if isinstance(node, ast.Dict):
        with suppress(ValueError, TypeError):
            keys = [ast.literal_eval(key or "") for key in node.keys if key]
            return list(dict(zip(keys, node.values, strict=True)).items())
    return list(enumerate(node.elts)) if isinstance(node, ast.List | ast.Tuple) else []
