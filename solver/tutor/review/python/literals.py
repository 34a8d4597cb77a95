"""Finding the puzzle in a program's source: its matrix, and the numbers that could be its size.

Each is given as splices whose texts have fields, such as `{n}`, for the parts of another puzzle.
"""

import ast
import re
from collections.abc import Hashable, Iterator
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from solver.model.position import PAIRS
from solver.tutor.review.python.source import Source, callee, name_of, parameters_of
from solver.tutor.review.splicing import Splice

_MOST_DISCS = 100
_MOST_RUNS = 3  # of a program that solves several puzzles, one after the other
_SIZE_NAME = re.compile(r"(?i)^[nk]$|^n_|_n$|dis[ckq]|ring|plate|num|^nb|height|size|level|cant|anzahl")
_PEG_NAME = re.compile(r"(?i)peg|rod|pole|pillar|towers|stacks|mov|step|source|target|spare|src|dst|dest|aux|width")
_USUAL_PEGS = ("ABC", "abc", "012", "123")
_FIRST_AND_LAST = {(0, 2), (1, 3), ("A", "C"), ("a", "c")}
_Cells = dict[tuple[Hashable, ...], ast.expr]


class Size(NamedTuple):
    """Literals that may together be the number of discs. It `is_named` if its variable is called so."""

    line: int
    splices: tuple[Splice, ...]
    is_named: bool


class _Number(NamedTuple):
    """A literal, and the variable or parameter that takes it."""

    node: ast.expr
    value: int
    name: str
    splice: Splice


def is_a_size_name(name: str) -> bool:
    return bool(_SIZE_NAME.search(name)) and not _PEG_NAME.search(name)


def matrix_in(source: Source) -> tuple[Splice, ...]:
    """Give the costs of every matrix in the program, apart from those in its tests."""
    holders = (node for node in source.nodes if isinstance(node, ast.List | ast.Tuple | ast.Dict))
    return tuple(cell for node in holders for cell in _costs(source, node) if not source.is_in_a_test(node))


def holds_a_matrix(source: Source) -> bool:
    return any(_costs(source, node) for node in source.nodes)


def holds_unlike_matrices(source: Source) -> bool:
    """Say whether it has matrices for different purposes, such as its costs and a first row that was worked by hand."""
    assignments = [node for node in source.nodes if isinstance(node, ast.Assign) and _costs(source, node.value)]
    names = {name_of(node.targets[0]).rstrip("0123456789") for node in assignments}
    return len(names) > 1 and len({ast.dump(node.value) for node in assignments}) > 1


def own_peg_names(source: Source) -> list[str]:
    """Give the names of the pegs in its matrix, in our order, if they are not A, B and C or numbers."""
    for node in source.nodes:
        if _costs(source, node):
            pegs = _pegs_in_order(source, _cells(node))
            return [] if _are_usual(pegs) else [str(peg) for peg in pegs]
    return []


def asks_for_the_way_back(source: Source) -> bool:
    """Say whether it only ever names the last peg before the first, as in `cost(n, 2, 0)` or `table[n][2][0]`."""
    pairs = {pair for node in source.nodes for pair in combinations(_constants_given_to(source, node), 2)}
    turned = {(second, first) for first, second in pairs}
    return bool(turned & _FIRST_AND_LAST) and not pairs & _FIRST_AND_LAST


def _constants_given_to(source: Source, node: ast.AST) -> list[object]:
    """Give the literal arguments of a call of one of the program's functions, or the last two indices of a cell."""
    given: list[ast.expr] = []
    if isinstance(node, ast.Call) and callee(node) in source.definitions:
        given = node.args
    elif isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
        given = [node.value.slice, node.slice]
    return [item.value for item in given if isinstance(item, ast.Constant)]


def _cells(node: ast.AST) -> _Cells:
    """Give the cells of a matrix: in rows, in a dictionary of dictionaries, or in one keyed by pairs."""
    cells: _Cells = {}
    for key, value in _items(node):
        if isinstance(key, tuple | str) and len(key) == 2 and not _items(value):
            cells[tuple(key)] = value
        else:
            cells |= {(key, column): cell for column, cell in _items(value)}
    counts_from_one = {peg for pair in cells for peg in pair} == {0, 1, 2, 3} and not any(
        getattr(cell, "value", True) for pair, cell in cells.items() if 0 in pair
    )
    return {pair: cell for pair, cell in cells.items() if 0 not in pair} if counts_from_one else cells


def _are_usual(pegs: list[Hashable]) -> bool:
    return "".join(sorted(map(str, pegs))) in _USUAL_PEGS


def _pegs_in_order(source: Source, cells: _Cells) -> list[Hashable]:
    """Give the pegs as start, spare and goal. Names such as S, A and D have no order but that of the first call."""
    pegs = list(dict.fromkeys(peg for pair in cells for peg in pair))
    if len(pegs) != 3 or _are_usual(pegs):
        return sorted(pegs, key=str)
    values = {name: node for node, name in _values_with_names(source) if isinstance(node, ast.Constant)}
    arguments = [node for call in source.first_calls for node in (*call.args, *(word.value for word in call.keywords))]
    literals = (values.get(name_of(node), node) for node in arguments)
    given = (node.value for node in literals if isinstance(node, ast.Constant))
    named: list[Hashable] = list(dict.fromkeys(value for value in given if value in pegs))
    others = [peg for peg in pegs if peg not in named]
    return [*named[:1], *others, *named[1:]]


def _costs(source: Source, node: ast.AST) -> list[Splice]:
    """Find the six costs of a matrix."""
    cells = _cells(node)
    pegs = _pegs_in_order(source, cells)
    if len(pegs) != 3:
        return []
    costs = [cells.get((pegs[start], pegs[end])) for start, end in PAIRS]
    numbers = [cost for cost in costs if isinstance(cost, ast.Constant) and type(cost.value) in (int, float)]
    values = [number.value for number in numbers]
    if len(values) < len(PAIRS) or not any(values):  # all zeros is an empty table
        return []
    spares = [3 - start - end for start, end in PAIRS]
    lists_pegs = all(_is_an_order_of_pegs(row) for _, row in _items(node))
    if values in (spares, [pegs[spare] for spare in spares]) or lists_pegs:
        return []
    pairs = zip(numbers, PAIRS, strict=True)
    return [source.replacing(number, f"{{costs[{start}][{end}]}}") for number, (start, end) in pairs]


def _is_an_order_of_pegs(row: ast.expr) -> bool:
    """Such as `(0, 2, 1)`. Rows of costs are lists."""
    return isinstance(row, ast.Tuple) and {getattr(item, "value", None) for item in row.elts} in ({0, 1, 2}, {1, 2, 3})


def _items(node: ast.AST) -> list[tuple[Hashable, ast.expr]]:
    if isinstance(node, ast.Dict):
        with suppress(ValueError, TypeError):
            keys = [ast.literal_eval(key) for key in node.keys if key]
            return list(dict(zip(keys, node.values, strict=True)).items())
    return list(enumerate(node.elts)) if isinstance(node, ast.List | ast.Tuple) else []


def sizes_in(source: Source, *, is_priced: bool) -> list[Size]:
    """Give each set of literals that could be the size. Only running the program can tell which is."""
    numbers = [number for number in _numbers(source) if not source.is_in_a_test(number.node)]
    sizes: list[Size] = []
    for name in dict.fromkeys(number.name for number in numbers):
        alike = [number for number in numbers if number.name == name]
        sizes += _sizes_called(source, alike, is_priced=is_priced)
        if len(alike) == 1 and (copies := _copies(source, alike[0], numbers)):
            sizes.insert(-1, Size(alike[0].node.lineno, (alike[0].splice, *copies), is_a_size_name(name)))
    for node in source.nodes:
        if isinstance(node, ast.List) and (stacks := _stacks(source, len(node.elts))) and _stack_text(node):
            sizes.append(Size(node.lineno, stacks, is_named=False))
    distinct: dict[frozenset[Splice], Size] = {}
    for size in sizes:
        distinct.setdefault(frozenset(size.splices), size)
    return list(distinct.values())


def _sizes_called(source: Source, numbers: list[_Number], *, is_priced: bool) -> Iterator[Size]:
    """Set all the literals of one name together. Lists of moves would run into each other, so one run is kept."""
    is_named = is_a_size_name(numbers[0].name)
    splices = tuple(number.splice for number in numbers)
    splices += tuple(stack for value in {number.value for number in numbers} for stack in _stacks(source, value))
    calls = [call for call in source.first_calls if parameters_of(source.definitions[callee(call)])]
    runs = [source.statement_of(call) for call in calls if callee(call) == callee(calls[-1])]
    runs = list(dict.fromkeys(run for run in runs if isinstance(run, ast.Expr)))
    if is_priced or len(runs) < 2 or len(numbers) < 2:
        yield Size(numbers[0].node.lineno, splices, is_named)
        return
    for kept in runs[-_MOST_RUNS:]:
        others = tuple(source.removing(run) for run in runs if run is not kept)
        yield Size(kept.lineno, splices + others, is_named)


def _numbers(source: Source) -> Iterator[_Number]:
    for node, name in _values_with_names(source):
        if _PEG_NAME.search(name) and not re.search("(?i)dis[ck]", name):
            continue
        if isinstance(node, ast.Constant) and type(node.value) is int and 1 <= node.value <= _MOST_DISCS:
            yield _Number(node, node.value, name, source.replacing(node, "{n}"))
    for call in source.first_calls:  # as in `for n in range(1, 5): print(count(n))`
        given = {name_of(argument) for argument in (*call.args, *(keyword.value for keyword in call.keywords))}
        for loop in source.around(call):
            if isinstance(loop, ast.For) and isinstance(loop.target, ast.Name) and loop.target.id in given:
                yield _Number(loop.iter, 0, loop.target.id, source.replacing(loop.iter, "[{n}]"))


def _values_with_names(source: Source) -> Iterator[tuple[ast.expr, str]]:
    """Give what the program assigns, passes or has as a default where it sets its puzzle."""
    for call in source.first_calls:
        yield from zip(call.args, parameters_of(source.definitions[callee(call)]), strict=False)
        yield from ((keyword.value, keyword.arg or "") for keyword in call.keywords)
    for node in source.nodes:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value and source.is_outside(node):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                yield from zip(node.value.elts, map(name_of, target.elts), strict=False)
            elif name_of(target):
                yield node.value, name_of(target)
    for function in source.functions:
        yield from zip(reversed(function.args.defaults), reversed(parameters_of(function)), strict=False)


def _copies(source: Source, size: _Number, numbers: list[_Number]) -> tuple[Splice, ...]:
    """Find where the size is written again, as in `range(3, 0, -1)`, `2**3` or `table[3]`."""
    named = (number for number in numbers if number is not size and is_a_size_name(number.name))
    copies = [number.splice for number in named if number.value == size.value]
    for node in source.nodes:
        is_the_same = isinstance(node, ast.Constant) and type(node.value) is int and node.value == size.value
        if is_the_same and size.value > 2 and source.is_outside(node) and _counts_discs(node, source.parents[node]):
            assert isinstance(node, ast.Constant)
            copies.append(source.replacing(node, "{n}"))
    return (*copies, *_stacks(source, size.value)) if copies else ()


def _counts_discs(node: ast.AST, holder: ast.AST) -> bool:
    if isinstance(holder, ast.Call):
        return callee(holder) == "range" and len(holder.args) == 3 and node is holder.args[0]
    if isinstance(holder, ast.BinOp):
        return isinstance(holder.op, ast.Pow | ast.LShift) and node is holder.right
    return isinstance(holder, ast.Subscript) and isinstance(holder.value, ast.Name)


def _stacks(source: Source, discs: int) -> tuple[Splice, ...]:
    """Find each list of that many discs, such as `[3, 2, 1]`."""
    lists = (node for node in source.nodes if isinstance(node, ast.List) and len(node.elts) == discs)
    return tuple(source.replacing(node, text) for node in lists if (text := _stack_text(node)))


def _stack_text(node: ast.List) -> str:
    values = [getattr(item, "value", None) for item in node.elts]
    rising = list(range(1, len(values) + 1))
    if len(values) > 1 and values == rising:
        return "{rising}"
    return "{falling}" if len(values) > 1 and values == rising[::-1] else ""
