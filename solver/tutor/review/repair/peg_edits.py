"""The edits to the pegs of a call or a move, once it is decided which parameter is to be which peg."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import permutations
from typing import TypeGuard

from solver.tutor.diagnosis.mistakes import MistakeKind
from solver.tutor.review.follow.marking import Roles
from solver.tutor.review.follow.parameters import Recursion
from solver.tutor.review.repair.edits import Edit, Layout, Replacement, rendered
from solver.tutor.review.syntax.language import THIS
from solver.tutor.review.syntax.nodes import Assign, Block, Call, Choice, ForEach, Name, Node, Number, Operation

# What people call the source, the target and the spare.
_ROLE_NAMES = (
    r"(?i)^(?:so?u?rc|from|frm|start|orig|begin|init)",
    r"(?i)^(?:target|tgt|de?st|goal|final|end|to(?:$|_|rod|peg|pole|tower))",
    r"(?i)^(?:via|aux|spare|help|te?mp|using|buf|inter|other|extra|with|through)",
)


class PegEdits:
    """Each edit is made once, so that the search can tell when two sets of roles lead to the same one."""

    def __init__(self, recursion: Recursion) -> None:
        self._recursion = recursion
        self._pegs: list[Node] = [Name(recursion.function.body.span, name) for name in recursion.pegs]
        self._formula = self._spare_formula()
        if len(self._pegs) == 2:
            own = [node for node in recursion.passed_pegs if self._index(node) is None and not isinstance(node, Number)]
            assigned = (step.target for step in steps_of(recursion.function.body) if self._computes_a_peg(step))
            self._pegs += [*own, *assigned, *filter(None, [self._formula])][:1]
        self.for_roles = cache(self._for_roles)

    def all_roles(self) -> list[Roles]:
        """Give the roles that a fix may assume. It must not turn the tower round, or go against the pegs' names.

        The source is most often the first peg, and between equal fixes that reading is taken.
        """
        pegs = self._recursion.pegs
        orders = [Roles(*order) for order in permutations(range(3)) if len(pegs) == 3 or order[2] == 2]
        for place, name in enumerate(pegs):
            if len(named := [role for role, pattern in enumerate(_ROLE_NAMES) if re.search(pattern, name)]) == 1:
                orders = [roles for roles in orders if roles[named[0]] == place] or orders
        given = [node.value for node in map(self._recursion.first_argument, pegs) if isinstance(node, Number)]
        if len(given) == 3:
            orders = [roles for roles in orders if given[roles.source] == min(given)] or orders
            orders.sort(key=lambda roles: -given[roles.target])
        return orders

    def missing_calls(self) -> Iterator[Edit]:
        """Propose the missing call of a function that has only one, on the far side of the move."""
        recursion, function = self._recursion, self._recursion.function
        if len(function.recursive_calls) != 1 or len(self._pegs) < 3:
            return
        ((call, given),) = function.recursive_calls.items()
        if call.keywords or not given.keys() >= set(recursion.pegs) or THIS in recursion.pegs:
            return
        for block in function.body.find(Block):
            steps = [step for step in block.steps if step.names & set(recursion.pegs)]
            steps = [step for step in steps if not isinstance(step, Choice) or function.calls_itself_in(step)]
            if len(steps) > 1 and (own := next((step for step in steps if list(steps_of(step)) == [call]), None)):
                yield from (self._missing_call(block, steps, own, call, roles) for roles in self.all_roles())

    def _missing_call(self, block: Block, steps: list[Node], own: Node, call: Call, roles: Roles) -> Edit:
        recursion, is_second = self._recursion, own is steps[0]
        job = (roles.spare, roles.target, roles.source) if is_second else (roles.source, roles.spare, roles.target)
        given = recursion.function.recursive_calls[call]
        pegs = {given[name]: job[roles.index(place)] for place, name in enumerate(recursion.pegs)}
        new = replace(call, arguments=[self._pegs[pegs[node]] if node in pegs else node for node in call.arguments])
        renamed = [Replacement(node.span, [self._text(peg)]) for node, peg in pegs.items()]
        text, layout = rendered(recursion.program.source, own.span, renamed), Layout(recursion.program)
        beside = steps[-1] if is_second else steps[0]
        place = block.steps.index(beside) + is_second
        changes: dict[Node, Node] = {block: replace(block, steps=[*block.steps[:place], new, *block.steps[place:]])}
        replacement = (layout.inserted_after if is_second else layout.inserted_before)(beside.span, text)
        why = f"A call is missing: the smaller discs never go from `{self._text(job[0])}` to `{self._text(job[1])}`."
        return Edit(block, changes, [replacement], beside.span.line, MistakeKind.MISSING_CALL, why)

    def spare_formulas(self) -> Iterator[Edit]:
        """Propose the sum that gives the third peg, for a spare that is kept in a variable."""
        for step in steps_of(self._recursion.function.body):
            is_spare = isinstance(step, Assign) and len(self._pegs) > 2 and step.target.names == self._pegs[2].names
            if isinstance(step, Assign) and is_spare and self._formula:
                text = self._formula_text()
                why = f"The spare is whichever peg this call does not use, which is `{text}`."
                replacement = Replacement(step.value.span, [text])
                yield Edit(
                    step, {step.value: self._formula}, [replacement], step.span.line, MistakeKind.FIXED_SPARE, why
                )

    def _spare_formula(self) -> Node | None:
        """`6 - a - b` or `3 - a - b`, if the first call shows that the pegs are numbered so."""
        recursion, span = self._recursion, self._recursion.function.body.span
        numbered = all(isinstance(recursion.first_argument(name), Number) for name in recursion.pegs)
        if len(recursion.pegs) != 2 or not numbered or (total := sum(recursion.numberings()[0])) > 6:
            return None
        return Operation(span, "-", Operation(span, "-", Number(span, total), self._pegs[0]), self._pegs[1])

    def _formula_text(self) -> str:
        return " - ".join([str(sum(self._recursion.numberings()[0])), *self._recursion.pegs])

    def _computes_a_peg(self, step: Node) -> TypeGuard[Assign]:
        pegs = set(self._recursion.pegs)
        return isinstance(step, Assign) and isinstance(step.value, Operation) and step.value.names == pegs

    def _for_roles(self, roles: Roles) -> list[Edit]:
        if len(self._pegs) < 3:
            return []
        function = self._recursion.function
        edits = [edit for call in function.recursive_calls for edit in self._call_edits(call, roles)]
        return edits + [edit for step in steps_of(function.body) for edit in self._move_edits(step, roles)]

    def _index(self, node: Node) -> int | None:
        pegs = self._recursion.pegs
        return pegs.index(node.name) if isinstance(node, Name) and node.name in pegs else None

    def _text(self, index: int) -> str:
        if (peg := self._pegs[index]) is self._formula:
            return self._formula_text()
        return self._recursion.spelling(peg.name) if isinstance(peg, Name) else self._recursion.program.text(peg)

    def _edit(self, place: Node, wanted: list[tuple[Node, int]], mistake: MistakeKind, why: str) -> Iterator[Edit]:
        text = self._recursion.program.text
        differing = [(node, index) for node, index in wanted if text(node) != self._text(index)]
        if differing:
            changes = {node: self._pegs[index] for node, index in differing}
            replacements = [Replacement(node.span, [self._text(index)]) for node, index in differing]
            yield Edit(("pegs", place), changes, replacements, differing[0][0].span.line, mistake, why)

    def _call_edits(self, call: Call, roles: Roles) -> Iterator[Edit]:
        recursion, (source, target, spare) = self._recursion, roles
        given = recursion.function.recursive_calls[call]
        which = "middle" if recursion.is_for_one_disc(call) else recursion.which_call(call)
        jobs = {"first": (source, spare, target), "middle": (source, target, spare), "second": (spare, target, source)}
        job = jobs[which]
        pairs = [(role, peg) for role, peg in zip(roles, job, strict=True) if role < len(recursion.pegs)]
        if all(recursion.pegs[role] in given or role == peg for role, peg in pairs):
            wanted = [(given[recursion.pegs[role]], peg) for role, peg in pairs if recursion.pegs[role] in given]
            mistake = {
                "first": MistakeKind.FIRST_CALL,
                "middle": MistakeKind.PRINTED_PEGS,
                "second": MistakeKind.SECOND_CALL,
            }[which]
            if which != "middle" and any(isinstance(node, Number) for node, _ in wanted):
                mistake = MistakeKind.FIXED_SPARE
            yield from self._edit(call, wanted, mistake, self._why_call(call, which, roles, job))

    def _why_call(self, call: Call, which: str, roles: Roles, job: tuple[int, int, int]) -> str:
        recursion = self._recursion
        given = recursion.function.recursive_calls[call]
        ends = recursion.pegs[roles.source], recursion.pegs[roles.target]
        has = [recursion.program.text(given[name]) if name in given else recursion.spelling(name) for name in ends]
        what = "the largest disc" if which == "middle" else "the smaller discs"
        needs = [self._text(peg) for peg in job]
        if has == needs[:2]:
            return f"This call takes {what} from `{needs[0]}` to `{needs[1]}`, so its spare peg must be `{needs[2]}`."
        right = f"from `{needs[0]}` to `{needs[1]}`"
        return f"This call takes {what} from `{has[0]}` to `{has[1]}`, but it should be {right}."

    def _move_edits(self, step: Node, roles: Roles) -> Iterator[Edit]:
        recursion = self._recursion
        in_calls = {node for call in recursion.function.recursive_calls for node in call.nodes}
        spare = self._pegs[2].name if isinstance(self._pegs[2], Name) else None
        uses = [use for use in step.find(Name) if use not in in_calls and use.name in (*recursion.pegs, spare)]
        uses.sort(key=lambda use: use.span)
        names = list(dict.fromkeys(use.name for use in uses))
        if not 1 <= len(names) <= 2 or (isinstance(step, Assign) and step.target.names == {spare}):
            return
        mistake = MistakeKind.BASE_PEGS if recursion.is_base_case(step) else MistakeKind.PRINTED_PEGS
        why = f"This move must take the disc from `{self._text(roles.source)}` to `{self._text(roles.target)}`."
        for order in (roles[:2], roles[1::-1]):
            if len(uses) == 2:
                yield from self._edit(step, list(zip(uses, order, strict=True)), mistake, why)
            else:
                yield from self._edit(step, [(use, order[names.index(use.name)]) for use in uses], mistake, why)


def steps_of(node: Node) -> Iterator[Node]:
    """Return the simple statements of a function, and the two sides of a conditional expression that it returns."""
    if isinstance(node, Block):
        for step in node.steps:
            yield from steps_of(step)
    elif choice := next((inner for inner in node.nodes[:2] if isinstance(inner, Choice)), None):
        yield from steps_of(choice.yes)
        yield from steps_of(choice.no)
    elif not isinstance(node, ForEach):
        yield node
