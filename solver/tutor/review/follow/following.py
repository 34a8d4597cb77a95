"""Following a lowered function for one size. It works on our own nodes and values: none of the student's code runs."""

from collections.abc import Mapping

from solver.tutor.review.follow import values
from solver.tutor.review.follow.library import Effect, LibraryCall, call_library, kind_of
from solver.tutor.review.follow.parameters import Recursion
from solver.tutor.review.follow.recording import Allowance, Recorder, Recording, Scope
from solver.tutor.review.follow.skipping import UNKNOWN_TEST, branch_to_assume, changes_course, require_safe_to_skip
from solver.tutor.review.follow.values import (
    Bundle,
    Frame,
    Peg,
    PegSum,
    Piece,
    Size,
    Value,
    holds_output,
    operate,
    pieces_of,
)
from solver.tutor.review.syntax import nodes
from solver.tutor.review.syntax.language import THIS, Function, NotFollowedError
from solver.tutor.review.syntax.nodes import Node

Changes = Mapping[Node, Node]  # nodes to follow in place of others, which is how a mend is tried

_SPARE_DEPTH = 3  # calls deeper than the size, before the recursion counts as endless
_HELPER_DEPTH = 3


class _Returned(Exception):  # noqa: N818  # it is no error
    def __init__(self, value: Value) -> None:
        self.value = value


class _Stopped(Exception):  # noqa: N818  # it is the student's error, and not ours
    pass


def follow(recursion: Recursion, size: int, pegs: tuple[int, ...], allowance: Allowance, changes: Changes) -> Recording:
    """Record what a function does for one size, with these numbers for its pegs and these nodes changed."""
    follower = _Follower(recursion, size + _SPARE_DEPTH, allowance, changes)
    arguments: dict[str, Value] = {recursion.size: size, **dict(zip(recursion.pegs, pegs, strict=False))}
    try:
        follower.run.result = follower.enter(arguments, None, recursion.function.line)
    except _Stopped:
        pass
    except RecursionError:
        raise NotFollowedError("The function is too deeply nested to follow.", recursion.function.line) from None
    return follower.run


class _Follower:
    """Walks the nodes of a function, statement by statement, and tells its recorder what they do."""

    def __init__(self, recursion: Recursion, most_depth: int, allowance: Allowance, changes: Changes) -> None:
        self.recursion = recursion
        self.most_depth = most_depth
        self.changes = changes
        self.recorder = Recorder(recursion, allowance)
        self.run = self.recorder.run
        self.shared: dict[str, Value] = {}  # global variables

    # Calls

    def enter(self, arguments: dict[str, Value], caller: Frame | None, line: int) -> Value:
        """Follow one call of the recursive function, and give what it returns."""
        recursion = self.recursion
        function = recursion.function
        size = arguments.get(recursion.size)
        if not isinstance(size, int):
            raise NotFollowedError("I cannot work out the number of discs in this call.", line)
        numbers = tuple(values.number_in(arguments.get(name)) for name in recursion.pegs)
        depth = caller.depth + 1 if caller else 0
        frame = Frame(order=len(self.run.frames), depth=depth, caller=caller, size=size, pegs=numbers)
        self.run.frames.append(frame)
        if frame.depth > self.most_depth:
            self._stop("endless")
        scope = Scope(function, frame, dict(arguments), function.body)
        for name, default in function.parameters:
            if default and name not in arguments and self._is_fresh_default(default):
                scope.variables[name] = self.evaluate(default, scope)
        scope.variables[recursion.size] = Size(size)
        for name, number in zip(recursion.pegs, numbers, strict=True):
            scope.variables[name] = None if number is None else Peg(name, number, number)
            if number is None:
                self.recorder.doubt(f"I cannot work out which peg this call gives for `{name}`.", line)
        return self._body(scope)

    def _is_fresh_default(self, default: Node) -> bool:
        """Say whether a default starts a new list of moves. Python's `[]` is shared, so adding to it is an effect."""
        if isinstance(default, nodes.Group):
            return self.recursion.program.language != "python"
        return isinstance(default, nodes.Number) and self.recursion.program.text(default) in ("None", "null")

    def _body(self, scope: Scope) -> Value:
        try:
            self.execute(scope.function.body, scope)
        except _Returned as returned:
            return returned.value if scope.yielded is None else scope.yielded
        return scope.yielded

    def _call(self, call: nodes.Call, scope: Scope) -> Value:
        """Follow a call: of the function itself, of a helper in the file, or else of a library."""
        function = self.recursion.function
        if call.name == function.name and (given := function.recursive_calls.get(call) or function.bind(call)):
            if scope.helper_depth:
                raise NotFollowedError("The function calls itself through another function.", call.span.line)
            return self.enter(self._arguments(given, scope), scope.frame, call.span.line)
        if kind_of(call.name) is Effect.OTHER and (helper := self._helper_for(call, scope)):
            effects = len(self.run.effects)
            counted = self.run.counted
            try:
                return self._helper(helper, call, scope)
            except NotFollowedError:  # if it only shows the pegs, it is taken as a function that is not in the file
                calls_back = any(node.name == function.name for node in helper.body.find(nodes.Call))
                given_pegs = {name for argument in call.arguments for name in scope.pegs_named_in(argument)}
                if calls_back or len(given_pegs) == 2:  # that could be the move, and it could be wrong
                    raise
                del self.run.effects[effects:]
                self.run.counted = counted
        receiver = self.evaluate(call.receiver, scope) if call.receiver else scope.variables.get(THIS)
        arguments = [self.evaluate(argument, scope) for argument in call.arguments]
        keywords = {name: self.evaluate(node, scope) for name, node in call.keywords.items()}
        return call_library(LibraryCall(call, receiver, arguments, keywords), self.recorder, scope)

    def _arguments(self, given: dict[str, Node], scope: Scope) -> dict[str, Value]:
        return {THIS: scope.variables.get(THIS)} | {name: self.evaluate(node, scope) for name, node in given.items()}

    def _helper_for(self, call: nodes.Call, scope: Scope) -> Function | None:
        if scope.helper_depth >= _HELPER_DEPTH or scope.function.calls_itself_in(call):
            return None
        fitting = (function for function in self.recursion.program.functions if function.bind(call) is not None)
        return next((function for function in fitting if not function.recursive_calls), None)

    def _helper(self, helper: Function, call: nodes.Call, scope: Scope) -> Value:
        arguments = self._arguments(helper.bind(call) or {}, scope)
        before = len(self.run.effects)
        result = self._body(Scope(helper, scope.frame, arguments, scope.statement, scope.helper_depth + 1))
        given = {peg.name for peg in values.pegs_in(*arguments.values())}
        outputs = self.run.effects[before:]
        used = {piece.name for output in outputs for piece in output.pieces if isinstance(piece, Peg)}
        if len(given) == 2 and len(used) == 1:  # as when a method takes the disc from its own object's field
            raise NotFollowedError("The helper uses only one of its two pegs.", helper.line)
        return result

    # Statements

    def execute(self, node: Node, scope: Scope) -> None:
        node = self.changes.get(node, node)
        if isinstance(node, nodes.Block):
            for step in node.steps:
                self.execute(step, scope)
            return
        if not scope.helper_depth:
            scope.statement = node
        if isinstance(node, nodes.Choice):
            self._choose(node, scope)
        elif isinstance(node, nodes.Return):
            raise _Returned(self._returned(node.value, scope) if node.value else None)
        elif isinstance(node, nodes.ForEach):
            self._for_each(node, scope)
        else:
            value = self.evaluate(node, scope)
            is_a_kept_call = isinstance(node, nodes.Call) and not self._is_dropped(node, value)
            if is_a_kept_call or isinstance(node, nodes.Operation):
                self.recorder.report(value, scope)

    def _is_dropped(self, call: nodes.Call, value: Value) -> bool:
        """Say whether a call that stands alone gives a value that nobody sees, unlike `move(a, b)` from elsewhere."""
        is_recursive = call.name == self.recursion.function.name
        return value is None or is_recursive or kind_of(call.name) in (Effect.PUT, Effect.JOIN)

    def _returned(self, node: Node, scope: Scope) -> Value:
        value = self.evaluate(node, scope)
        if scope.helper_depth or not isinstance(value, Bundle):
            return value
        acts = isinstance(node, nodes.Call) or (isinstance(node, nodes.Operation) and node.operator == "<<")
        if acts and self.recursion.drops_results and not holds_output(value):  # return move(a, b)
            self.recorder.report(value, scope)
            return None
        value.pieces = list(self.recorder.sealed(value, scope))
        return value

    def _choose(self, choice: nodes.Choice, scope: Scope) -> None:
        truth = self._truth(choice.test, scope)
        if truth is not None:
            self.execute(choice.yes if truth else choice.no, scope)
        elif branch := branch_to_assume(choice, scope, self.recorder):
            self.execute(branch, scope)
        else:
            self._pass_over(choice, scope)

    def _for_each(self, loop: nodes.ForEach, scope: Scope) -> None:
        """Follow a loop over the moves that a call gave: once, for all of them together."""
        items = self.evaluate(loop.items, scope)
        passes_on = scope.function.calls_itself_in(loop.items) or holds_output(items)
        if passes_on and not scope.function.calls_itself_in(loop.body) and isinstance(loop.target, nodes.Name):
            if holds_output(items):
                scope.variables[loop.target.name] = items
                self.execute(loop.body, scope)
        elif passes_on:
            raise NotFollowedError("I cannot follow this loop over the moves.", loop.span.line)
        else:
            self._unsupported(nodes.Unsupported(loop.span, "a loop", [loop.body]), scope)

    def _unsupported(self, node: nodes.Unsupported, scope: Scope) -> None:
        require_safe_to_skip(node, scope, self.recorder)
        self._pass_over(node, scope)

    def _pass_over(self, node: Node, scope: Scope) -> None:
        """Skip code that cannot be followed. The variables that it assigns become unknown."""
        self.recorder.spend(len(node.nodes))
        for inner in node.find(nodes.Assign):
            if not isinstance(inner.target, nodes.Lookup):
                for name in inner.target.names:
                    self._variables_with(name, scope)[name] = None

    # Expressions

    def evaluate(self, node: Node, scope: Scope) -> Value:
        self.recorder.spend(1)
        node = self.changes.get(node, node)
        match node:
            case nodes.Name():
                return self._variables_with(node.name, scope).get(node.name)
            case nodes.Number():
                return node.value
            case nodes.Text():
                return Bundle([node.value])
            case nodes.Operation():
                left = self.evaluate(node.left, scope)
                right = self.evaluate(node.right, scope)
                return self.recorder.kept(operate(node.operator, left, right))
            case nodes.Call():
                return self.recorder.kept(self._call(node, scope))
            case nodes.Group():
                parts = [self.evaluate(part, scope) for part in node.parts]
                return self.recorder.kept(Bundle(list(pieces_of(*parts))))
            case nodes.Assign():
                return self._assign(node, scope)
            case nodes.Lookup():
                return self._look_up(node, scope)
            case nodes.Not():
                truth = self._truth(node.operand, scope)
                return None if truth is None else int(not truth)
            case nodes.Choice():
                return self._conditional(node, scope)
            case nodes.Block() if node.steps:  # `a, b, c` has the value of `c`
                self.execute(nodes.Block(node.span, node.steps[:-1]), scope)
                return self.evaluate(node.steps[-1], scope)
            case nodes.Yield():
                self._yield(node, scope)
            case nodes.Stop():
                self._stop("crash")
            case nodes.Unsupported():
                self._unsupported(node, scope)
        return None

    def _truth(self, node: Node, scope: Scope) -> bool | None:
        value = self.evaluate(node, scope)
        return bool(value) if isinstance(value, int) else None

    def _conditional(self, choice: nodes.Choice, scope: Scope) -> Value:
        truth = self._truth(choice.test, scope)
        if truth is not None:
            return self.evaluate(choice.yes if truth else choice.no, scope)
        if changes_course(choice, self.recorder):
            raise NotFollowedError(UNKNOWN_TEST, choice.span.line)
        return None

    def _look_up(self, lookup: nodes.Lookup, scope: Scope) -> Value:
        owner = self.evaluate(lookup.owner, scope)
        if holds_output(owner):
            raise NotFollowedError("I cannot follow what is picked out of the moves here.", lookup.span.line)
        if isinstance(lookup.owner, nodes.Lookup) and len(scope.pegs_named_in(lookup)) > 1:
            return None
        return values.standing_for(owner if isinstance(owner, Peg) else None, self.evaluate(lookup.key, scope))

    def _yield(self, node: nodes.Yield, scope: Scope) -> None:
        if not node.each and scope.function.calls_itself_in(node.value):
            raise NotFollowedError("This yields the call itself, and not the moves that it gives.", node.span.line)
        pieces = self.recorder.sealed(self.evaluate(node.value, scope), scope)
        scope.yielded = scope.yielded or Bundle()
        scope.yielded.pieces += pieces

    def _assign(self, node: nodes.Assign, scope: Scope) -> Value:
        """Follow an assignment. Pegs that are stored outside the function are an output, as if they were printed."""
        target = node.target
        if isinstance(target, nodes.Group):
            return self._unpack(target, node.value, scope)
        old = self.evaluate(target, scope)
        value = self.evaluate(node.value, scope)
        if old is None and _adds_one(node):  # a counter that is kept outside the function
            self.run.counted += 1
        is_local = isinstance(target, nodes.Name) and target.name in scope.function.local_names
        if node.operator and isinstance(old, Bundle):
            old.pieces += self.recorder.sealed(value, scope)
            return old
        if not isinstance(target, nodes.Name):
            key = target.key.value if isinstance(target, nodes.Lookup) and isinstance(target.key, nodes.Text) else ""
            stored: list[Piece] = [*pieces_of(value), " to ", old] if isinstance(old, Peg) else [key, *pieces_of(value)]
            self.recorder.report(Bundle(stored), scope)
            return old if node.operator else value
        if isinstance(value, Bundle | PegSum) and (not is_local or (node.operator and old is None)):
            self.recorder.report(value, scope)
            return None
        value = operate(node.operator, old, value) if node.operator else value
        self._variables_with(target.name, scope)[target.name] = value
        return old if node.gives_old_value else value

    def _unpack(self, targets: nodes.Group, source: Node, scope: Scope) -> Value:
        if isinstance(source, nodes.Group) and len(source.parts) == len(targets.parts):
            parts = [self.evaluate(part, scope) for part in source.parts]
        elif holds_output(self.evaluate(source, scope)):
            raise NotFollowedError("I cannot follow the values that are unpacked here.", source.span.line)
        else:
            parts = [None] * len(targets.parts)
        for target, value in zip(targets.parts, parts, strict=True):
            if isinstance(target, nodes.Name):
                self._variables_with(target.name, scope)[target.name] = value
        return None

    def _variables_with(self, name: str, scope: Scope) -> dict[str, Value]:
        return scope.variables if name in scope.function.local_names else self.shared

    def _stop(self, how: str) -> None:
        self.run.stopped = how
        raise _Stopped


def _adds_one(node: nodes.Assign) -> bool:
    """Say whether an assignment is `count += 1`, `count++` or `count = count + 1`."""
    value = node.value
    if not node.operator and isinstance(value, nodes.Operation) and value.operator == "+":
        value = value.right
    elif node.operator != "+":
        return False
    return isinstance(value, nodes.Number) and value.value == 1
