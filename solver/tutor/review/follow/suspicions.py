"""Faults that following a function does not see, since it knows nothing of types or of the code around it."""

import re
from collections.abc import Iterator

from solver.model.amounts import counted
from solver.tutor.review.follow.library import Effect, kind_of
from solver.tutor.review.follow.parameters import Recursion
from solver.tutor.review.syntax.language import Function, NotFollowedError, SourceFile
from solver.tutor.review.syntax.nodes import Call, Name, Node, Operation, Text

_PLACEHOLDER = re.compile(r"%[-+ #0-9.]*[hlz]*([a-mo-zA-Z])")


def require_none(recursion: Recursion) -> None:
    """Give no verdict on a function if the program around it is unlikely to compile, or to print what it seems to."""
    program = recursion.program
    faults = list(_bad_calls(recursion))
    if program.language in ("c", "cpp", "java"):
        for function in program.functions:
            faults += _bad_prints(program, function)
    if faults:
        raise faults[0]


def _bad_calls(recursion: Recursion) -> Iterator[NotFollowedError]:
    """Find the calls that do not fit the function, or misspell its name."""
    program = recursion.program
    function = recursion.function
    is_overloaded = program.defined.count(function.name) > 1 and program.language in ("cpp", "java")
    for call in program.calls:
        is_a_method = call.receiver is not None and call not in function.body.nodes
        if call.name == function.name and function.bind(call) is None and not is_overloaded and not is_a_method:
            yield NotFollowedError(f"This call does not fit the parameters of `{function.name}`.", call.span.line)
        if call.name not in program.defined:
            reason = f"There is no function `{call.name}`. Did you mean `{function.name}`?"
            yield NotFollowedError(reason, call.span.line)


def _bad_prints(program: SourceFile, function: Function) -> Iterator[NotFollowedError]:
    """Find the prints whose values have the wrong types, or do not match their placeholders."""
    prints = (node for node in function.body.find(Call) if kind_of(node.name) is Effect.PRINT)
    for call in prints:
        if call.name == "printf" and call.arguments:
            yield from _bad_placeholders(program, function, call)
        for node in (node for node in call.find(Operation) if node.operator == "+"):
            if _type_of(program, function, node.left) == _type_of(program, function, node.right) == "char":
                yield NotFollowedError("Adding two chars gives a number, and not text.", node.span.line)


def _bad_placeholders(program: SourceFile, function: Function, printf: Call) -> Iterator[NotFollowedError]:
    template, *values = printf.arguments
    if not isinstance(template, Text):
        return
    letters = _PLACEHOLDER.findall(template.value.replace("%%", ""))
    if len(letters) != len(values) and "$" not in template.value and "*" not in template.value:
        counts = f"{counted(len(letters), 'placeholder')}, and is given {counted(len(values), 'value')}"
        yield NotFollowedError(f"This `printf` has {counts}.", printf.span.line)
    for letter, value in zip(letters, values, strict=False):
        kind = _type_of(program, function, value)
        is_no_text = kind in ("char", "int") and program.language != "java"  # whose %s takes any value
        if (kind == "text" and letter in "cdi") or (is_no_text and letter == "s"):
            yield NotFollowedError(f"`%{letter}` does not fit the type of its value.", printf.span.line)


def _type_of(program: SourceFile, function: Function, node: Node) -> str:
    """Give "char", "int" or "text" for a parameter or a literal that plainly is one."""
    if not isinstance(node, Name):
        return "char" if re.fullmatch(r"'\\?.'", program.text(node)) else ""
    declared = function.declarations.get(node.name, "")
    if re.search(r"\bchar\b.*[*\[]|\b[Ss]tring\b", declared):
        return "text"
    return next((kind for kind in ("char", "int") if re.fullmatch(rf"(?:const |final )?{kind}\s+\w+", declared)), "")
