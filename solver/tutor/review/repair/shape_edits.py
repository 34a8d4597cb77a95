"""The edits that do not depend on which peg is which: sizes, the base case, the order of the steps, and numbers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise, permutations

from solver.tutor.diagnosis import catalogue
from solver.tutor.diagnosis.mistakes import Mistake, MistakeKind
from solver.tutor.review.follow.parameters import Recursion, is_size_test
from solver.tutor.review.repair.edits import Edit, Layout, Replacement
from solver.tutor.review.repair.peg_edits import steps_of
from solver.tutor.review.syntax.nodes import (
    Assign,
    Block,
    Call,
    Choice,
    Group,
    Lookup,
    Name,
    Node,
    Not,
    Number,
    Operation,
    Return,
    Span,
    Text,
    Yield,
)

_BASE_TESTS = (("==", 0), ("==", 1), ("<", 1), ("<=", 0), ("<=", 1), ("<", 2))
_RECURSIVE_TESTS = ((">", 0), (">", 1), (">=", 1), (">=", 2), ("!=", 0), ("!=", 1))
_FILL_STRINGS = {"format", "format_map", "locals", "vars", "replace", "eval"}
_WHOLE_NUMBER_TYPE = re.compile(r"\b(?:int|long|short|unsigned|ll|\w*int\w*_t)\b")


class ShapeEdits:
    """Proposes edits to a function. Each method gives those of one kind, and the search finds out which help."""

    def __init__(self, recursion: Recursion) -> None:
        self._recursion = recursion
        self._function = recursion.function
        self._size = recursion.size
        self._source = recursion.program.source
        self._body = recursion.function.body
        self._is_python = recursion.program.language == "python"
        self._semicolon = "" if self._is_python else ";"
        self._layout = Layout(recursion.program)

    def for_moves(self) -> list[Edit]:
        """Propose the edits that can change how many moves are made."""
        lost = [*self._returns(), *self._lost_calls(), *self._unfilled_strings(), *self._repeated_moves()]
        return [*self._sizes(), *lost, *self._base_tests(), *self._new_base_case()]

    def for_counts(self) -> list[Edit]:
        """Propose the edits for a function that only counts the moves."""
        return [*self._sums(), *self._sizes(), *self._base_tests(), *self._new_base_case()]

    def _sizes(self) -> Iterator[Edit]:
        """Propose one disc fewer for each recursive call that is for another number."""
        recursion = self._recursion
        calls = self._function.recursive_calls.items()
        sizes = {call: given[self._size] for call, given in calls if self._size in given}
        right = re.compile(rf"{re.escape(self._size)} ?- ?1")
        text = next(filter(right.fullmatch, map(recursion.program.text, sizes.values())), f"{self._size} - 1")
        for call, size in sizes.items():
            written = recursion.program.text(size)
            if not right.fullmatch(written):
                is_smaller = isinstance(size, Number) or (isinstance(size, Operation) and size.operator != "+")
                mistake = catalogue.CALL_SIZE_IN_CODE.filled(size=written, right_size=text)
                if is_smaller:
                    mistake = mistake.named(MistakeKind(f"{recursion.which_call(call)}-call"))
                smaller = Operation(size.span, "-", Name(size.span, self._size), Number(size.span, 1))
                yield _swap(size, smaller, text, mistake)

    def _base_tests(self) -> Iterator[Edit]:
        """Propose each usual test of the size in place of the student's, those with the same operator first."""
        for choice in self._body.find(Choice):
            test = choice.test
            if test.names != {self._size} or isinstance(test, Choice):
                continue
            written = self._recursion.program.text(test)
            sign = test.operator if isinstance(test, Operation) and is_size_test(test, self._size) else ""
            guards_calls = self._function.calls_itself_in(choice.yes)
            options = _RECURSIVE_TESTS if guards_calls else _BASE_TESTS
            gap = " " if " " in written or isinstance(test, Name | Not) else ""
            for operator, number in sorted(options, key=lambda option: option[0] != sign):
                spelled = f"{operator}=" if f"{operator}=" in written else operator  # JavaScript's ===
                text = f"{self._size}{gap}{spelled}{gap}{number}"
                if text != written:
                    new = Operation(test.span, operator, Name(test.span, self._size), Number(test.span, number))
                    yield Edit(test, {test: new}, [Replacement(test.span, [text])], test.span.line, None, written)

    def _returns(self) -> Iterator[Edit]:
        """Propose a `return` at the end of a base case that has none."""
        for choice in (node for node in self._body.find(Choice) if node.test.names == {self._size}):
            base = choice.yes
            if not isinstance(base, Block) or not base.steps or self._function.calls_itself_in(choice):
                continue
            stop = self._return_statement(1)
            if stop is None or base.find(Return):
                continue
            statement, text = stop
            last = base.steps[-1].span
            if self._is_python or self._source[base.span.start] == ord("{"):
                replacement = self._layout.inserted_after(last, text)
            else:
                replacement = self._layout.in_braces(choice.span, base.span, text)
            changes: dict[Node, Node] = {base: Block(base.span, [*base.steps, statement])}
            yield Edit(base, changes, [replacement], last.line, catalogue.NO_RETURN_IN_CODE)

    def _lost_calls(self) -> Iterator[Edit]:
        """Mend a `return` that ends the function after its first call, and a generator's call whose moves are lost."""
        calls = self._function.recursive_calls
        for step in steps_of(self._function.body):
            if isinstance(step, Return) and step.value and step.value in calls:
                keyword = Replacement(step.span._replace(end=step.value.span.start), [])
                yield Edit(step, {step: step.value}, [keyword], step.span.line, catalogue.EARLY_RETURN_IN_CODE)
            elif isinstance(step, Call) and step in calls and self._body.find(Yield):
                words = "yield from" if self._is_python else "yield*"
                mistake = catalogue.LOST_GENERATOR_IN_CODE.filled(keyword=words)
                changes: dict[Node, Node] = {step: Yield(step.span, replace(step), each=True)}
                start = Replacement(step.span._replace(end=step.span.start), [f"{words} "])
                yield Edit(step, changes, [start], step.span.line, mistake)

    def _repeated_moves(self) -> Iterator[Edit]:
        """Propose to delete a statement that stands twice in its block."""
        text = self._recursion.program.text
        for block in self._body.find(Block):
            texts = [text(step) for step in block.steps]
            for before, step in pairwise(block.steps):
                if texts.count(text(step)) > 1 and not self._function.calls_itself_in(step):
                    gone = Replacement(step.span._replace(start=before.span.end), [])
                    yield Edit(step, {step: Node(step.span)}, [gone], step.span.line, catalogue.EXTRA_MOVE_IN_CODE)

    def _unfilled_strings(self) -> Iterator[Edit]:
        """Mend a string with `{source}` in it that lacks Python's `f`, or JavaScript's backticks."""
        called = {node.name for node in self._body.find(Call)}
        if self._recursion.program.language not in ("python", "javascript") or called & _FILL_STRINGS:
            return
        for string in self._body.find(Text):
            written = self._recursion.program.text(string)
            pieces = re.split(r"\{(\w+)\}" if self._is_python else r"\$\{(\w+)\}", string.value)
            names = pieces[1::2]  # texts and names take turns
            if written.startswith(("'", '"')) and set(names) & set(self._recursion.pegs):
                span = string.span
                parts: list[Node] = [
                    Text(span, piece) if at % 2 == 0 else Name(span, piece) for at, piece in enumerate(pieces)
                ]
                text = f"f{written}" if self._is_python else f"`{written[1:-1]}`"
                needed = "an `f` before it" if self._is_python else "backticks"
                yield _swap(string, Group(span, parts), text, catalogue.FIXED_TEXT_IN_CODE.filled(needed=needed))

    def _new_base_case(self) -> Iterator[Edit]:
        """Propose a base case for no discs, before the function's first step."""
        body = self._body
        (inner,) = body.children()
        steps = (step for step in inner.children() if step.names or self._function.calls_itself_in(step))
        first = next(steps, None)
        stop = self._return_statement(0)
        returned = [node.value for node in body.find(Return) if node.value]
        moves = returned[-1] if returned else None
        if first and not stop and isinstance(moves, Name) and moves.name in first.names:
            # Its first step makes the empty list of moves, which the base case can return.
            first = next(steps, None)
            stop = Return(moves.span, moves), f"return {moves.name}{self._semicolon}"
        elif not stop and returned and self._recursion.program.language in ("python", "javascript"):
            stop = Return(body.span, Group(body.span, [])), f"return []{self._semicolon}"
        if first is None or stop is None:
            return
        statement, text = stop
        span = first.span
        test = Operation(span, "==", Name(span, self._size), Number(span, 0))
        changes: dict[Node, Node] = {body: Block(span, [Choice(span, test, statement, Node(span)), inner])}
        replacement = self._layout.inserted_before(span, self._layout.if_statement(span, f"{self._size} == 0", text))
        mistake = catalogue.NO_BASE_IN_CODE.filled(function=self._function.name)
        yield Edit("new base case", changes, [replacement], span.line, mistake)

    def _return_statement(self, moves: int) -> tuple[Return, str] | None:
        """A `return` that fits the function's type, for a case that made so many moves; None if none is known."""
        span = self._body.span
        declared = self._function.result_type
        if _WHOLE_NUMBER_TYPE.fullmatch(declared.rpartition(" ")[2]) or (not declared and not self._recursion.pegs):
            return Return(span, Number(span, moves)), f"return {moves}{self._semicolon}"
        if declared == "void" or (not declared and (self._body.find(Yield) or self._recursion.drops_results)):
            return Return(span, None), f"return{self._semicolon}"
        return None

    def orders(self) -> Iterator[Edit]:
        """Propose each other order of the three steps, where a block holds two calls and a move."""
        for block in self._body.find(Block):
            groups = self._three_steps(block)
            if len(groups) != 3:
                continue
            stretches = [block.steps[group[0] : group[-1] + 1] for group in groups]
            spans = [stretch[0].span._replace(end=stretch[-1].span.end) for stretch in stretches]
            for order in list(permutations(range(3)))[1:]:
                steps = list(block.steps)
                for place in (2, 1, 0):
                    steps[groups[place][0] : groups[place][-1] + 1] = stretches[order[place]]
                moved = [Replacement(spans[place], [spans[own]]) for place, own in enumerate(order) if place != own]
                yield Edit(
                    block, {block: replace(block, steps=steps)}, moved, moved[0].span.line, catalogue.ORDER_IN_CODE
                )

    def _three_steps(self, block: Block) -> list[list[int]]:
        """The places of the statements that use pegs. Each call is a step; neighbours that make the move are one."""
        places = [at for at, step in enumerate(block.steps) if step.names & set(self._recursion.pegs)]
        places = [at for at in places if not self._is_base_case(block.steps[at])]
        calls = {at: at for at in places if self._function.calls_itself_in(block.steps[at])}
        return [list(group) for _, group in groupby(places, calls.get)]

    def _is_base_case(self, step: Node) -> bool:
        return isinstance(step, Choice) and self._size in step.test.names and not self._function.calls_itself_in(step)

    def disc_numbers(self) -> Iterator[Edit]:
        """Propose the size in place of any other number that is shown with a move."""
        mistake = catalogue.DISC_NUMBER_IN_CODE.filled(size=self._size)
        in_calls = {node for call in self._function.recursive_calls for node in call.nodes}
        for step in steps_of(self._function.body):
            if step.names.isdisjoint(self._recursion.pegs):
                continue
            keys = {node.key for node in step.find(Lookup)}
            for node in step.nodes:
                is_number = isinstance(node, Number) or (isinstance(node, Operation) and node.names == {self._size})
                if is_number and node not in in_calls and node not in keys:
                    yield _swap(node, Name(node.span, self._size), self._size, mistake)

    def _sums(self) -> Iterator[Edit]:
        """Propose changes to the count's formula: 1 more, a plus for a minus, or another number in the base case."""
        mistake = catalogue.COUNT_FORMULA_IN_CODE
        for step in steps_of(self._function.body):
            value = step.value if isinstance(step, Return | Assign) else step
            if value is None:
                continue
            if self._function.calls_itself_in(value):
                plus_one = Operation(value.span, "+", replace(value), Number(value.span, 1))
                yield _swap(value, plus_one, f"{self._recursion.program.text(value)} + 1", mistake)
            if isinstance(value, Operation) and value.operator == "-" and isinstance(value.right, Number):
                sign = Span(value.left.span.end, value.right.span.start, value.span.line)
                text = self._source[sign.start : sign.end].decode().replace("-", "+")
                changes: dict[Node, Node] = {value: replace(value, operator="+")}
                yield Edit(value, changes, [Replacement(sign, [text])], sign.line, mistake)
            if isinstance(value, Number):
                for number in {0, 1} - {value.value}:
                    yield _swap(value, Number(value.span, number), str(number), catalogue.BASE_COUNT_IN_CODE)


def _swap(old: Node, new: Node, text: str, mistake: Mistake) -> Edit:
    """Make the edit that puts one node, written as `text`, in place of another."""
    return Edit(old, {old: new}, [Replacement(old.span, [text])], old.span.line, mistake)
