"""The edits to the pegs of a call or a move, once it is decided which parameter is to be which peg."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import permutations
from typing import TypeGuard

from solver.tutor.diagnosis import catalogue
from solver.tutor.diagnosis.mistakes import Mistake, MistakeKind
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
    """Proposes the edits to a function's pegs. A peg is given by its place among the peg parameters.

    Each edit is made once, so that the search can tell when two sets of roles lead to the same one.
    """

    def __init__(self, recursion: Recursion) -> None:
        self._recursion = recursion
        self._pegs: list[Node] = [Name(recursion.function.body.span, name) for name in recursion.pegs]
        self._formula = self._spare_formula()
        if len(self._pegs) == 2:
            own = [node for node in recursion.passed_pegs if self._index(node) is None and not isinstance(node, Number)]
            assigned = (step.target for step in steps_of(recursion.function.body) if self._computes_a_peg(step))
            spare = next(iter([*own, *assigned]), self._formula)
            if spare:
                self._pegs.append(spare)
        self.for_roles = cache(self._for_roles)

    def all_roles(self) -> list[Roles]:
        """Give the roles that a fix may assume. It must not turn the tower round, or go against the pegs' names.

        The source is most often the first peg, and between equal fixes that reading is taken.
        """
        pegs = self._recursion.pegs
        orders = [Roles(*order) for order in permutations(range(3))]
        if len(pegs) != 3:
            orders = [roles for roles in orders if roles.spare == 2]
        for place, name in enumerate(pegs):
            named = [role for role, pattern in enumerate(_ROLE_NAMES) if re.search(pattern, name)]
            if len(named) == 1:
                orders = [roles for roles in orders if roles[named[0]] == place] or orders
        given = [node.value for node in map(self._recursion.first_argument, pegs) if isinstance(node, Number)]
        if len(given) == 3:
            orders = [roles for roles in orders if given[roles.source] == min(given)] or orders
            orders.sort(key=lambda roles: -given[roles.target])
        return orders

    def missing_calls(self) -> Iterator[Edit]:
        """Propose the missing call of a function that has only one, on the far side of the move."""
        recursion = self._recursion
        function = recursion.function
        if len(function.recursive_calls) != 1 or len(self._pegs) < 3:
            return
        ((call, given),) = function.recursive_calls.items()
        if call.keywords or not given.keys() >= set(recursion.pegs) or THIS in recursion.pegs:
            return
        for block in function.body.find(Block):
            steps = [step for step in block.steps if step.names & set(recursion.pegs)]
            steps = [step for step in steps if not isinstance(step, Choice) or function.calls_itself_in(step)]
            own = next((step for step in steps if list(steps_of(step)) == [call]), None)
            if own and len(steps) > 1:
                yield from (self._missing_call(block, steps, own, call, roles) for roles in self.all_roles())

    def _missing_call(self, block: Block, steps: list[Node], own: Node, call: Call, roles: Roles) -> Edit:
        """Copy the function's `own` statement with its one call, and give the copy the pegs of the other call."""
        recursion = self._recursion
        is_second = own is steps[0]
        job = _job("second" if is_second else "first", roles)
        given = recursion.function.recursive_calls[call]
        pegs = {given[name]: job[roles.index(place)] for place, name in enumerate(recursion.pegs)}
        new = replace(call, arguments=[self._pegs[pegs[node]] if node in pegs else node for node in call.arguments])
        renamed = [Replacement(node.span, [self._text(peg)]) for node, peg in pegs.items()]
        text = rendered(recursion.program.source, own.span, renamed)
        layout = Layout(recursion.program)
        new_steps = list(block.steps)
        if is_second:
            beside = steps[-1]
            new_steps.insert(new_steps.index(beside) + 1, new)
            replacement = layout.inserted_after(beside.span, text)
        else:
            beside = steps[0]
            new_steps.insert(new_steps.index(beside), new)
            replacement = layout.inserted_before(beside.span, text)
        mistake = catalogue.MISSING_CALL_IN_CODE.filled(source=self._text(job.source), target=self._text(job.target))
        return Edit(block, {block: replace(block, steps=new_steps)}, [replacement], beside.span.line, mistake)

    def spare_formulas(self) -> Iterator[Edit]:
        """Propose the sum that gives the third peg, for a spare that is kept in a variable."""
        for step in steps_of(self._recursion.function.body):
            is_spare = isinstance(step, Assign) and len(self._pegs) > 2 and step.target.names == self._pegs[2].names
            if isinstance(step, Assign) and is_spare and self._formula:
                text = self._formula_text()
                mistake = catalogue.FIXED_SPARE_IN_CODE.filled(formula=text)
                replacement = Replacement(step.value.span, [text])
                yield Edit(step, {step.value: self._formula}, [replacement], step.span.line, mistake)

    def _spare_formula(self) -> Node | None:
        """`6 - a - b` or `3 - a - b`, if the first call shows that the pegs are numbered so."""
        recursion = self._recursion
        span = recursion.function.body.span
        numbered = all(isinstance(recursion.first_argument(name), Number) for name in recursion.pegs)
        total = sum(recursion.numberings()[0])
        if len(recursion.pegs) != 2 or not numbered or total > 6:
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
        peg = self._pegs[index]
        if peg is self._formula:
            return self._formula_text()
        return self._recursion.spelling(peg.name) if isinstance(peg, Name) else self._recursion.program.text(peg)

    def _edit(self, place: Node, wanted: dict[Node, int], mistake: Mistake) -> Iterator[Edit]:
        """Propose that each node becomes its wanted peg, unless all are so already."""
        text = self._recursion.program.text
        differing = {node: peg for node, peg in wanted.items() if text(node) != self._text(peg)}
        if differing:
            changes = {node: self._pegs[peg] for node, peg in differing.items()}
            replacements = [Replacement(node.span, [self._text(peg)]) for node, peg in differing.items()]
            yield Edit(("pegs", place), changes, replacements, replacements[0].span.line, mistake)

    def _call_edits(self, call: Call, roles: Roles) -> Iterator[Edit]:
        """Propose the right pegs for a recursive call."""
        recursion = self._recursion
        given = recursion.function.recursive_calls[call]
        which = "middle" if recursion.is_for_one_disc(call) else recursion.which_call(call)
        job = _job(which, roles)
        wanted = {}
        for role, peg in zip(roles, job, strict=True):
            if role >= len(recursion.pegs):  # a computed spare is not passed
                continue
            if recursion.pegs[role] in given:
                wanted[given[recursion.pegs[role]]] = peg
            elif role != peg:  # there is no argument to change
                return
        if which == "middle":
            kind = MistakeKind.PRINTED_PEGS
        elif any(isinstance(node, Number) for node in wanted):
            kind = MistakeKind.FIXED_SPARE
        else:
            kind = MistakeKind(f"{which}-call")
        yield from self._edit(call, wanted, self._wrong_call(call, which, roles, job).named(kind))

    def _wrong_call(self, call: Call, which: str, roles: Roles, job: Roles) -> Mistake:
        recursion = self._recursion
        given = recursion.function.recursive_calls[call]

        def given_for(role: int) -> str:
            name = recursion.pegs[role]
            return recursion.program.text(given[name]) if name in given else recursion.spelling(name)

        discs = "the largest disc" if which == "middle" else "the smaller discs"
        source, target, spare = map(self._text, job)
        given_source = given_for(roles.source)
        given_target = given_for(roles.target)
        if given_source == source and given_target == target:
            return catalogue.CALL_SPARE_IN_CODE.filled(discs=discs, source=source, target=target, spare=spare)
        return catalogue.CALL_ENDS_IN_CODE.filled(
            discs=discs, given_source=given_source, given_target=given_target, source=source, target=target
        )

    def _move_edits(self, step: Node, roles: Roles) -> Iterator[Edit]:
        """Propose the source and the target, in either order, for a statement that names one or two pegs."""
        recursion = self._recursion
        in_calls = {node for call in recursion.function.recursive_calls for node in call.nodes}
        spare = self._pegs[2].name if isinstance(self._pegs[2], Name) else None
        uses = [use for use in step.find(Name) if use not in in_calls and use.name in (*recursion.pegs, spare)]
        uses.sort(key=lambda use: use.span)
        names = list(dict.fromkeys(use.name for use in uses))
        sets_the_spare = isinstance(step, Assign) and step.target.names == {spare}
        if len(names) not in (1, 2) or sets_the_spare:
            return
        mistake = catalogue.PRINTED_PEGS_IN_CODE.filled(
            source=self._text(roles.source), target=self._text(roles.target)
        )
        if recursion.is_base_case(step):
            mistake = mistake.named(MistakeKind.BASE_PEGS)
        for order in ((roles.source, roles.target), (roles.target, roles.source)):
            if len(uses) == 2:
                yield from self._edit(step, dict(zip(uses, order, strict=True)), mistake)
            else:
                yield from self._edit(step, {use: order[names.index(use.name)] for use in uses}, mistake)


def _job(which: str, roles: Roles) -> Roles:
    """Give the pegs that the first, middle or second call must take as its source, target and spare."""
    if which == "first":
        return Roles(source=roles.source, target=roles.spare, spare=roles.target)
    if which == "second":
        return Roles(source=roles.spare, target=roles.target, spare=roles.source)
    return roles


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
