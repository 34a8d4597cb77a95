"""Which parameter is the size and which are pegs, judged by what the function does with them."""

from dataclasses import dataclass, field
from functools import cached_property

from solver.tutor.review.syntax.language import COMPARISONS, THIS, Function, NotFollowedError, SourceFile
from solver.tutor.review.syntax.nodes import Assign, Block, Call, Choice, Name, Node, Number, Operation

_USUAL_NUMBERS = ((1, 2, 3), (0, 1, 2), (65, 66, 67), (97, 98, 99))  # the last two are A, B, C and a, b, c
_MOST_CALLS = 8


@dataclass(frozen=True)
class Recursion:
    """A function that calls itself. It has three pegs, two and a computed spare, or none if it only counts.

    `first_call` is where the rest of the file calls it, if it does.
    """

    program: SourceFile
    function: Function
    size: str
    pegs: tuple[str, ...]
    first_call: Call | None
    _sinks: dict[Node, frozenset[str]] = field(default_factory=dict)

    def first_argument(self, name: str) -> Node | None:
        """Return what the first call gives for a parameter, or else its default."""
        given = self.function.bind(self.first_call) if self.first_call else None
        return (given or {}).get(name) or dict(self.function.parameters)[name]

    @cached_property
    def drops_results(self) -> bool:
        """Say whether every recursive call stands alone, so that the moves cannot be in what the function returns."""
        steps = {step for node in self.function.body.find(Block) for step in node.steps}
        return self.function.recursive_calls.keys() <= steps

    @property
    def passed_pegs(self) -> list[Node]:
        return [given[name] for given in self.function.recursive_calls.values() for name in self.pegs if name in given]

    def sink_of(self, statement: Node) -> frozenset[str]:
        """Return the names that say where a statement sends a move, such as `print`, or `moves` and `append`."""
        if statement not in self._sinks:
            called = {node.name for node in statement.find(Call)}
            self._sinks[statement] = frozenset(called | statement.names - {self.size, *self.pegs})
        return self._sinks[statement]

    def spelling(self, name: str) -> str:
        return "self" if name == THIS and self.program.language == "python" else name

    def is_for_one_disc(self, call: Call) -> bool:
        """Say whether a call is the middle of three, and makes the move of the largest disc."""
        calls = self.function.recursive_calls
        return len(calls) > 2 and isinstance(calls[call].get(self.size), Number)

    def which_call(self, call: Call) -> str:
        return "first" if call is next(iter(self.function.recursive_calls)) else "second"

    def is_base_case(self, step: Node) -> bool:
        """Say whether a statement is in a branch that makes no recursive call."""
        choices = (choice for choice in self.function.body.find(Choice) if self.size in choice.test.names)
        branches = (branch for choice in choices for branch in (choice.yes, choice.no))
        return any(step in branch.nodes and not self.function.calls_itself_in(branch) for branch in branches)

    def numberings(self) -> list[tuple[int, ...]]:
        """The numbers that the pegs may have, in the order of the parameters. They matter where a peg is computed."""
        given = [node.value for node in map(self.first_argument, self.pegs) if isinstance(node, Number)]
        if len(set(given)) == 3:
            return [tuple(given)]
        if len(set(given)) == len(self.pegs) == 2:
            fitting = [numbers for numbers in _USUAL_NUMBERS if set(given) < set(numbers)]
            return [(*given, *set(numbers) - set(given)) for numbers in fitting] or list(_USUAL_NUMBERS)
        return [(first, last, middle) for first, middle, last in _USUAL_NUMBERS]


def recursion_in(program: SourceFile, function: Function) -> Recursion:
    """Find a recursive function's size, its pegs and its first call."""
    if len(function.recursive_calls) > _MOST_CALLS:
        raise NotFollowedError(f"`{function.name}` calls itself in more than {_MOST_CALLS} places.", function.line)
    names = [parameter.name for parameter in function.parameters]
    size = max(names, key=lambda name: _signs_of_size(function, name))
    if not any(_signs_of_size(function, size)) or size == THIS:
        reason = f"I cannot tell which parameter of `{function.name}` is the number of discs."
        raise NotFollowedError(reason, function.line)
    others = [name for name in names if name != size]
    body = function.body.span
    outside = (call for call in program.calls if not body.start <= call.span.start < body.end and function.bind(call))
    return Recursion(program, function, size, _pegs(function, others), next(outside, None))


def _signs_of_size(function: Function, name: str) -> tuple[bool, bool, bool]:
    """Say whether a call makes it smaller, whether it is compared with a number, and whether any test looks at it."""
    arguments = (given[name] for given in function.recursive_calls.values() if name in given)
    tests = [node.test for node in function.body.find(Choice)]
    shrinks = any(_takes_from(argument, name) for argument in arguments)
    is_compared = any(is_size_test(node, name) for test in tests for node in test.nodes)
    return shrinks, is_compared, any(name in test.names for test in tests)


def _takes_from(node: Node, name: str) -> bool:
    return isinstance(node, Operation | Assign) and node.operator == "-" and node.names == {name}


def is_size_test(node: Node, size: str) -> bool:
    """Say whether the node compares the size with a number, as `n == 1` does."""
    if not isinstance(node, Operation) or node.operator not in COMPARISONS:
        return False
    return {type(node.left), type(node.right)} == {Name, Number} and node.names == {size}


def _pegs(function: Function, names: list[str]) -> tuple[str, ...]:
    """Find the pegs: the parameters that change places in the calls. A faulty function may leave some in place."""
    moving: set[str] = set()
    computes_one = False
    for given in function.recursive_calls.values():
        for name in set(names) & given.keys():
            argument = given[name]
            if isinstance(argument, Name) and argument.name in names:
                if argument.name != name:
                    moving |= {name, argument.name}
            elif name != THIS and _is_computed_peg(function, argument, name, names):
                moving.add(name)
                computes_one = True
    if len(moving) > 3:
        raise NotFollowedError(f"`{function.name}` seems to have more than three pegs.", function.line)
    names = [name for name in names if name != THIS or name in moving]
    if len(moving) == 3 or (len(moving) == 2 and computes_one):
        return tuple(name for name in names if name in moving)
    neighbours = (tuple(names[at : at + 3]) for at in range(max(1, len(names) - 2)))
    pegs = next((three for three in neighbours if moving <= set(three)), ())
    return pegs if len(pegs) > 1 else ()


def _is_computed_peg(function: Function, argument: Node, name: str, names: list[str]) -> bool:
    """Say whether the argument is made from other parameters, as `6 - a - b` is and `depth + 1` is not."""
    sources = set(argument.names)
    for node in function.body.nodes:
        if isinstance(node, Assign) and node.target.names & argument.names and not function.calls_itself_in(node):
            sources |= node.value.names
        chooses_it = isinstance(argument, Name) and argument.name in node.names
        if isinstance(node, Choice) and chooses_it and not function.calls_itself_in(node):
            sources |= node.test.names
    return bool(sources & set(names) - {name, THIS})
