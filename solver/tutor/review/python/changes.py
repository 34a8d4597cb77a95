"""Single small changes to a Python program. None is trusted: each is only offered if the program passes with it."""

import ast
import builtins
import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property, partial
from itertools import combinations, permutations, product
from typing import Any, NamedTuple, TypeGuard

from solver.tutor.review.python.setups import Source
from solver.tutor.review.splicing import Splice

_COMPARISONS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
_OTHER_OPERATORS = {ast.Add: ["-"], ast.Sub: ["+"], ast.Div: ["//"], ast.Mult: ["**", "+"], ast.BitXor: ["**"]}
_OPPOSITES = {"min": "max", "max": "min", "and": "or", "or": "and"}


class Change(NamedTuple):
    line: int
    splices: tuple[Splice, ...]
    why: str


def changes(source: Source, error: str, crash_line: int | None) -> Iterator[Change]:
    """Those that the error points to come first, and then each kind in turn, nearest the crash first."""
    maker = _Changes(source)
    nodes = [node for node in source.nodes if isinstance(node, ast.expr | ast.stmt)]
    nodes.sort(key=lambda node: (abs(node.lineno - (crash_line or 0)), node.col_offset))
    kinds: list[Callable[[Any], Iterator[Change]]] = [
        *([maker.missing_global] if error.startswith("UnboundLocalError") else []),
        *([partial(maker.misspelt, error=error)] if error.startswith(("NameError", "AttributeError")) else []),
        *([maker.conversions, maker.missing_argument] if error.startswith("TypeError") else []),
    ]
    kinds += maker.shared_lists, maker.operators, maker.exchanges, maker.bounds, maker.constants
    kinds += maker.statements, maker.terms, maker.names  # these offer the most changes, so they come last
    return (change for kind in kinds for node in nodes for change in kind(node))


class _Changes:
    """Each method gives the changes of one kind that can be made at a node."""

    def __init__(self, source: Source) -> None:
        self._source, self._text = source, source.text_of
        self._newline = "\r\n" if "\r\n" in source.text else "\n"

    def missing_global(self, node: ast.stmt) -> Iterator[Change]:
        if isinstance(node, ast.FunctionDef):
            first = node.body[bool(ast.get_docstring(node)) and len(node.body) > 1]
            for name, word in product(_assigned(node), ("global", "nonlocal")):
                why = f"`{node.name}` changes `{name}`, so it needs `{word} {name}`."
                yield self._put(first, f"{word} {name}{self._new_line(first)}{self._text(first)}", why)

    def misspelt(self, node: ast.expr, error: str) -> Iterator[Change]:
        wrong = error.split("'")[-2]
        if isinstance(node, ast.Name) and node.id == wrong:
            known = [*self._in_scope(node), *(function.name for function in self._source.functions), *dir(builtins)]
            yield from (self._put(node, name) for name in get_close_matches(wrong, known, 5, 0.5))
        elif isinstance(node, ast.Attribute) and node.attr == wrong:
            known = [*dir(list), *dir(str), *dir(dict), *re.findall(r"\w+", self._source.text)]
            close = get_close_matches(wrong, set(known) - {wrong})
            yield from (self._put(node, f"{self._text(node.value)}.{name}") for name in [*close, "append"])

    def conversions(self, node: ast.expr) -> Iterator[Change]:
        if isinstance(node, ast.Call) and re.search(r"(?:input|readline)$", self._text(node.func)):
            yield self._put(node, f"int({self._text(node)})", "What is read is text. It needs `int` to be a number.")
        if isinstance(node, ast.Call) and self._text(node.func).endswith(".split"):
            yield self._put(node, f"list(map(int, {self._text(node)}))", "What is read is text, and not yet numbers.")
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            for side in (one for one in (node.right, node.left) if not isinstance(one, ast.Constant)):
                text = self._text(side)
                yield self._put(side, f"str({text})", f"`{text}` needs `str` to be joined to text.")

    def missing_argument(self, node: ast.expr) -> Iterator[Change]:
        if isinstance(node, ast.Call) and self._text(node.func) in (one.name for one in self._source.functions):
            for new, old in product([*self._in_scope(node), '"B"', '"C"', "2", "3"], node.args):
                why = f"This call has an argument too few. It needs `{new}` after `{self._text(old)}`."
                yield self._put(old, f"{self._text(old)}, {new}", why)

    def shared_lists(self, node: ast.expr) -> Iterator[Change]:
        if _repeats_a_list(node):
            yield self._put(node, self._afresh(node), "`*` does not copy a list: every row here is the same list.")

    def _afresh(self, node: ast.expr) -> str:
        if not _repeats_a_list(node):
            return self._text(node)
        assert isinstance(node.left, ast.List)
        return f"[{self._afresh(node.left.elts[0])} for _ in range({self._text(node.right)})]"

    def operators(self, node: ast.expr) -> Iterator[Change]:
        if isinstance(node, ast.Name) and node.id in _OPPOSITES:
            yield self._put(node, _OPPOSITES[node.id])
        elif isinstance(node, ast.Compare) and type(node.ops[0]) in _COMPARISONS:
            yield from (self._between(node, node.left, node.comparators[0], sign) for sign in _COMPARISONS.values())
        elif isinstance(node, ast.BinOp):
            signs = _OTHER_OPERATORS.get(type(node.op), [])
            yield from (self._between(node, node.left, node.right, sign) for sign in signs)
        elif isinstance(node, ast.BoolOp):
            yield self._between(node, node.values[0], node.values[1], _OPPOSITES[type(node.op).__name__.lower()])
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            yield self._put(node, self._text(node).removeprefix("not").strip())

    def exchanges(self, node: ast.expr) -> Iterator[Change]:
        items: Sequence[ast.expr] = node.args if isinstance(node, ast.Call) else getattr(node, "elts", ())
        if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
            items = node.value.slice, node.slice
        elif isinstance(node, ast.JoinedStr):
            items = [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
        for one, two in combinations(items[:8], 2):
            if self._text(one) != self._text(two):
                why = f"`{self._text(one)}` and `{self._text(two)}` must change places."
                yield self._exchanged(one, two, why)

    def bounds(self, node: ast.expr) -> Iterator[Change]:
        """Add or take away 1: at a range, an index, a call's argument, the length of a list, or a result."""
        parent, text = self._source.parents.get(node), self._text(node)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub) and self._text(node.right) == "1":
            yield self._put(node, text[:-1].rstrip()[:-1].rstrip())
        elif isinstance(node, ast.Name | ast.BinOp) and not isinstance(getattr(node, "ctx", None), ast.Store):
            is_a_length = isinstance(parent, ast.BinOp) and isinstance(parent.left, ast.List) and node is parent.right
            is_a_count = node in getattr(parent, "args", ()) or node is getattr(parent, "slice", None)
            is_a_result = isinstance(node, ast.BinOp) and isinstance(parent, ast.Return | ast.Assign | ast.IfExp)
            for sign in "+-" if is_a_length or is_a_count or is_a_result else "":
                yield self._put(node, f"({text} {sign} 1)" if is_a_length else f"{text} {sign} 1")

    def constants(self, node: ast.expr) -> Iterator[Change]:
        if isinstance(node, ast.Constant) and type(node.value) is int:
            others = [node.value + 1, node.value - 1, *([2 - node.value] if node.value in (0, 2) else [])]
            yield from (self._put(node, str(number)) for number in others)
        elif isinstance(node, ast.Constant) and node.value in ("A", "B", "C") and len(text := self._text(node)) == 3:
            yield from (self._put(node, f"{text[0]}{peg}{text[0]}") for peg in "ABC" if peg != node.value)

    def statements(self, node: ast.stmt) -> Iterator[Change]:
        for body in (getattr(node, name, ()) for name in ("body", "orelse") if isinstance(node, ast.stmt)):
            simple = [one for one in body if isinstance(one, ast.Expr | ast.Assign | ast.AugAssign)]
            for one, two in combinations(simple[:6], 2):
                yield self._exchanged(one, two, f"This step and the one on line {two.lineno} must change places.")
        if isinstance(node, ast.If) and isinstance(last := node.body[-1], ast.Expr) and not node.orelse:
            for word in ("return", "continue"):
                why = f"After this the code must not go on, so it needs `{word}`."
                yield self._put(last, f"{self._text(last)}{self._new_line(last)}{word}", why)
        if isinstance(node, ast.Expr) and not isinstance(node.value, ast.Constant):
            yield self._put(node, f"return {self._text(node)}", "This value is worked out, but not returned.")

    def terms(self, node: ast.expr) -> Iterator[Change]:
        """Double a cell or a call in a sum of them, or add one; or add a peg to the key of a memo."""
        is_whole_sum = isinstance(node, ast.BinOp) and not isinstance(self._source.parents[node], ast.BinOp)
        terms = _terms(node) if is_whole_sum else []
        yield from (self._put(one, f"2 * {self._text(one)}") for one in terms if type(one) in (ast.Call, ast.Subscript))
        used = (name for term in terms for pair in _peg_places(term) for name in map(self._text, pair))
        pegs = list(dict.fromkeys(used))[:4]
        for term in {self._text(term): term for term in terms}.values():
            for first, second in _peg_places(term):
                for new in permutations(pegs, 2):
                    start = self._source.replacing(term, "").start
                    text = self._source.data[start : self._source.replacing(first, "").start].decode() + new[0]
                    text += self._gap(first, second) + new[1] + self._text(term)[-1]
                    yield self._put(node, f"{self._text(node)} + {text}", f"This sum needs `{text}` too.")
        if isinstance(node, ast.Tuple) and all(isinstance(item, ast.Name) for item in node.elts):
            tuples = (one for one in self._source.nodes if isinstance(one, ast.Tuple))
            same = [one for one in tuples if self._text(one) == self._text(node)]
            for name in self._in_scope(node) if node is same[0] else ():
                splices = (self._source.replacing(one.elts[-1], f"{self._text(one.elts[-1])}, {name}") for one in same)
                yield Change(node.lineno, tuple(splices), f"`{self._text(node)}` needs `{name}` too.")

    def names(self, node: ast.expr) -> Iterator[Change]:
        if isinstance(node, ast.Name) and node.id in (names := self._in_scope(node)):
            is_stored = isinstance(node.ctx, ast.Store)
            alike = (name for name in names if (name in self._containers) == (node.id in self._containers))
            yield from (self._put(node, name) for name in alike if name != node.id and not is_stored)

    @cached_property
    def _containers(self) -> set[str]:
        owners = (node.value for node in self._source.nodes if isinstance(node, ast.Subscript | ast.Attribute))
        return {owner.id for owner in owners if isinstance(owner, ast.Name)}

    def _in_scope(self, node: ast.AST) -> list[str]:
        functions = [one for one in self._source.around(node) if isinstance(one, ast.FunctionDef)]
        own = [name for one in functions for name in (*(argument.arg for argument in one.args.args), *_assigned(one))]
        top_level = (one for one in self._source.tree.body if not isinstance(one, ast.FunctionDef))
        outer = (name for one in top_level for name in _assigned(one))
        return [name for name in dict.fromkeys([*own, *outer]) if name != "_"]

    def _put(self, node: ast.expr | ast.stmt, text: str, why: str = "") -> Change:
        why = why or f"`{self._text(node)}` must be `{text}` here."
        return Change(node.lineno, (self._source.replacing(node, text),), why)

    def _exchanged(self, one: ast.expr | ast.stmt, two: ast.expr | ast.stmt, why: str) -> Change:
        splices = self._source.replacing(one, self._text(two)), self._source.replacing(two, self._text(one))
        return Change(one.lineno, splices, why)

    def _between(self, node: ast.expr, left: ast.expr, right: ast.expr, sign: str) -> Change:
        start, gap = self._source.replacing(left, "").end, self._gap(left, right)
        new = re.sub(r"[^\s()]+", sign, gap, count=1)
        why = f"In `{self._text(node)}`, `{gap.strip('() ')}` must be `{sign}`."
        return Change(node.lineno, (Splice(start, start + len(gap.encode()), new),), why)

    def _gap(self, left: ast.expr, right: ast.expr) -> str:
        start, end = self._source.replacing(left, "").end, self._source.replacing(right, "").start
        return self._source.data[start:end].decode()

    def _new_line(self, statement: ast.stmt) -> str:
        start = self._source.replacing(statement, "").start
        before = self._source.data[start - statement.col_offset : start].decode()
        return "; " if before.strip() else self._newline + before


def _assigned(node: ast.AST) -> list[str]:
    stored = (one.id for one in ast.walk(node) if isinstance(one, ast.Name) and isinstance(one.ctx, ast.Store))
    return list(dict.fromkeys(stored))


def _repeats_a_list(node: ast.expr) -> TypeGuard[ast.BinOp]:
    """`[[0] * 3] * 3` does, and `[0] * 3` does not."""
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult) and isinstance(node.left, ast.List)):
        return False
    return len(node.left.elts) == 1 and isinstance(node.left.elts[0], ast.List | ast.ListComp | ast.BinOp | ast.Dict)


def _terms(node: ast.expr) -> list[ast.expr]:
    return [*_terms(node.left), *_terms(node.right)] if isinstance(node, ast.BinOp) else [node]


def _peg_places(term: ast.expr) -> list[tuple[ast.expr, ast.expr]]:
    """Give the last two indices of a cell, or the last two arguments of a call, if it has them."""
    if isinstance(term, ast.Subscript) and isinstance(term.value, ast.Subscript):
        return [(term.value.slice, term.slice)]
    return [(term.args[-2], term.args[-1])] if isinstance(term, ast.Call) and len(term.args) > 2 else []
