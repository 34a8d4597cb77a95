"""Deciding whether code that cannot be followed, such as a loop or a test of an unknown value, matters to the moves."""

from solver.tutor.review.follow.parameters import Recursion
from solver.tutor.review.follow.recording import Recorder, Scope
from solver.tutor.review.syntax.language import NotFollowedError
from solver.tutor.review.syntax.nodes import Call, Choice, Group, Node, Operation, Return, Stop, Unsupported, Yield

UNKNOWN_TEST = "This test depends on something that I cannot know."


def branch_to_assume(choice: Choice, scope: Scope, recorder: Recorder) -> Node | None:
    """Return the branch to follow when a test's value is unknown, or None if neither branch matters."""
    matters = [branch for branch in (choice.yes, choice.no) if _matters(branch, scope, recorder)]
    if not matters:
        return None
    is_switched_on_or_off = matters == [choice.yes] and _is_switch(choice.test, scope, recorder.recursion)
    if is_switched_on_or_off and not changes_course(choice.yes, recorder):
        recorder.run.assumed_true.add(choice.span.line)
        return choice.yes
    raise NotFollowedError(UNKNOWN_TEST, choice.span.line)


def require_safe_to_skip(node: Unsupported, scope: Scope, recorder: Recorder) -> None:
    """Refuse code that could make a move or a call. If it only uses the pegs in some other way, note a doubt."""
    shows_two_pegs = any(len(scope.pegs_named_in(inner)) == 2 for inner in node.nodes if _could_be_a_move(inner))
    if changes_course(node, recorder) or shows_two_pegs or "goto" in node.what:
        raise NotFollowedError(f"The moves depend on {node.what}.", node.span.line)
    if scope.pegs_named_in(node):
        recorder.doubt(f"The pegs are used in {node.what}.", node.span.line)


def changes_course(node: Node, recorder: Recorder) -> bool:
    """Say whether the code returns, yields or makes a recursive call."""
    recorder.spend(len(node.nodes))
    calls = recorder.recursion.function.recursive_calls
    return any(isinstance(inner, Return | Yield) or inner in calls for inner in node.nodes)


def _matters(node: Node, scope: Scope, recorder: Recorder) -> bool:
    return changes_course(node, recorder) or (bool(scope.pegs_named_in(node)) and not node.find(Stop))


def _is_switch(test: Node, scope: Scope, recursion: Recursion) -> bool:
    """Say whether a test is a setting for the whole run, such as `if verbose`, `if source` or `if N <= 20`."""
    parameters = {parameter.name for parameter in scope.function.parameters} - {recursion.size}
    computes = any(not scope.pegs_named_in(node) for node in test.find(Operation))
    on_parameters = bool(test.names) and test.names <= parameters
    return (on_parameters and not computes) or _is_the_same_in_every_call(test, recursion)


def _is_the_same_in_every_call(test: Node, recursion: Recursion) -> bool:
    """Say whether a test looks only at global variables which no function that I follow changes."""
    return bool(test.names) and test.names.isdisjoint(recursion.program.varying_names) and not test.find(Call)


def _could_be_a_move(node: Node) -> bool:
    return isinstance(node, Call | Group) or (isinstance(node, Operation) and node.operator == "<<")
