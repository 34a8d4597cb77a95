"""Finding the functions and the calls in a file, and lowering those that the review needs."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from solver.errors import SourceError
from solver.tutor.review.follow.library import Effect, kind_of
from solver.tutor.review.syntax.language import THIS, Function, NotFollowedError, Parameter, SourceFile
from solver.tutor.review.syntax.lowering import Lowering, declared_name, field, parts_of, span_of, text_of
from solver.tutor.review.syntax.nodes import Block, Call, Return
from solver.tutor.review.syntax.parsing import SyntaxNode, errors_in, missing_languages, nodes_with_parents
from solver.tutor.review.syntax.recognition import is_about_costs

_METHODS = {"method_declaration", "method_definition"}
_NAMED_FUNCTIONS = {"function_definition", "function_declaration", "generator_function_declaration", *_METHODS}
_UNNAMED_FUNCTIONS = {"lambda", "lambda_expression", "arrow_function", "function_expression", "generator_function"}
_CALLS = {"call", "call_expression", "method_invocation"}
_BLOCKS = {"block", "compound_statement", "statement_block"}
_MOST_DEFINITIONS = 300
_OTHER_LANGUAGE = "I read Python, C, C++, Java and JavaScript."


def read_program(source: bytes, language: str, root: SyntaxNode) -> SourceFile:
    """Return the functions that call themselves, those that they call, and the calls of them from elsewhere."""
    definitions, calls = _definitions_and_calls(root)
    if len(definitions) > _MOST_DEFINITIONS:
        raise SourceError(f"The code has more than {_MOST_DEFINITIONS} functions. Send only the Hanoi program.")
    defined = [name for name, _ in definitions]
    if language in ("python", "javascript"):  # where a second definition in one place replaces the first
        last = list({(name, node.parent): (name, node) for name, node in definitions}.values())
        for name, replaced in (definition for definition in definitions if definition not in last):
            calls[name] = [call for call in calls.get(name, ()) if not _inside(call, replaced)]
        definitions = last
    recursive = [(name, node) for name, node in definitions if any(_inside(call, node) for call in calls.get(name, ()))]
    if language == "python":
        for _, node in recursive or definitions:
            _require_indents(node)
    lowered = {node: _function(name, node, language) for name, node in recursive if not node.has_error}
    if not any(function.recursive_calls for function in lowered.values()):
        raise _why_none(source, root, [node for _, node in recursive])
    for _ in range(2):  # helpers, and their helpers
        called = {node.name for function in lowered.values() for node in function.body.find(Call)}
        for name, node in definitions:
            if name in called and node not in lowered and not node.has_error:
                lowered[node] = _function(name, node, language)
    names = {name for name, _ in recursive}
    known = {*defined, *re.findall(r"\b(?:class|struct) (\w+)", source.decode())}
    return SourceFile(source, language, list(lowered.values()), _calls_of(names, calls, known, language), defined)


def _calls_of(names: set[str], calls: dict[str, list[SyntaxNode]], known: set[str], language: str) -> list[Call]:
    """Lower the calls of these functions, and of names that are not `known` and look like slips for theirs."""
    unknown = sorted(calls.keys() - known)
    misspelt = [name for name in unknown if any(_is_a_slip_for(name, meant) for meant in names)]
    readable = [call for name in (*sorted(names), *misspelt) for call in calls[name] if not call.has_error]
    return [call for call in map(Lowering(language).lower, readable) if isinstance(call, Call)]


def _is_a_slip_for(called: str, name: str) -> bool:
    """Say whether the name that is called is likely to be a misspelling of this function's."""
    is_close = len(name) > 3 and SequenceMatcher(None, called, name).ratio() >= 0.8
    return called.lower() == name.lower() or (is_close and kind_of(called) is Effect.OTHER)


def _definitions_and_calls(root: SyntaxNode) -> tuple[list[tuple[str, SyntaxNode]], dict[str, list[SyntaxNode]]]:
    definitions: list[tuple[str, SyntaxNode]] = []
    calls: dict[str, list[SyntaxNode]] = {}
    for node, parent in list(nodes_with_parents(root)):  # as a list, so that too deep a tree is refused first
        if node.type in _CALLS:
            calls.setdefault(declared_name(field(node, "function") or node), []).append(node)
        elif node.type in _NAMED_FUNCTIONS and field(node, "body"):
            definitions.append((declared_name(node), node))
        elif node.type in _UNNAMED_FUNCTIONS and field(node, "body"):
            definitions.append((declared_name(field(node, "name") or parent), node))
    return definitions, calls


def _inside(inner: SyntaxNode, outer: SyntaxNode) -> bool:
    return outer.start_byte <= inner.start_byte < outer.end_byte


def _require_indents(function: SyntaxNode) -> None:
    """Refuse a `def` or an `if` with nothing indented under it. The grammar accepts that, but Python does not."""
    for node, parent in nodes_with_parents(function):
        if node.type == "block" and not parts_of(node):
            cause = "No code is indented under this line, so Python stops with an IndentationError."
            advice = "If the indents were lost in pasting, send the file instead."
            raise NotFollowedError(f"{cause} {advice}", span_of(parent).line)


def _why_none(source: bytes, root: SyntaxNode, recursive: list[SyntaxNode]) -> NotFollowedError:
    """Say why the file has no recursive function that can be followed."""
    if macro := re.search(rb"(?m)^[ \t]*# ?define[ \t]+(\w{1,40})\(.*\b(?:for|while)\b", source):
        loop = f"This program makes loops with the macro `{macro[1].decode()}`."
        return NotFollowedError(f"{loop} Without running it, I can follow only a recursive function with no loop.")
    if error := next((error for node in (*recursive, root) for error in errors_in(node)), None):
        fault = f"`{error.type}` seems to be missing" if error.is_missing else "I cannot read the syntax there"
        lacking = " or ".join(missing_languages())
        languages = f"This copy of Hanoi Bot cannot review {lacking}." if lacking else _OTHER_LANGUAGE
        return NotFollowedError(f"{fault}. {languages}", span_of(error).line)
    if recursive:
        line = span_of(recursive[0]).line
        return NotFollowedError("This function calls itself with other arguments than it takes.", line)
    if re.search(rb"\b(?:for|while)\b", source):
        what = "fills a table of costs" if is_about_costs(source.decode()) else "uses a loop"
        return NotFollowedError(f"This program {what}. Without running it, I can follow only a recursive function.")
    return NotFollowedError("I found no function that calls itself.")


def _function(name: str, node: SyntaxNode, language: str) -> Function:
    """Lower the definition of a function."""
    listed = list(_parameter_nodes(node))
    is_python_method = language == "python" and listed and text_of(listed[0]) in ("self", "cls")
    lowering = Lowering(language, text_of(listed.pop(0)) if is_python_method else THIS)
    parameters = [Parameter(THIS)]
    declarations = {}
    for parameter in listed:
        default = field(parameter, "value", "default_value", "right")
        named = field(parameter, "name", "declarator", "left") or parameter
        parameters.append(Parameter(declared_name(named), lowering.lower(default) if default else None))
        declarations[declared_name(named)] = text_of(parameter)
    syntax = field(node, "body") or node
    body = lowering.lower(syntax)
    if syntax.type not in _BLOCKS:
        body = Block(body.span, [Return(body.span, body)])
    body = Block(body.span, [body])  # so that a new base case and a new order of the steps change different nodes
    local_names = {parameter.name for parameter in parameters} | (lowering.declared - lowering.shared)
    result_type = text_of(field(node, "type"))
    return Function(name, span_of(node).line, parameters, body, frozenset(local_names), result_type, declarations)


def _parameter_nodes(function: SyntaxNode) -> Iterator[SyntaxNode]:
    if only := field(function, "parameter"):
        yield only
    holder: SyntaxNode | None = function
    while holder and not field(holder, "parameters"):  # in C they are inside the declarator
        holder = field(holder, "declarator") or (holder.named_children[0] if "reference" in holder.type else None)
    if holder and (listed := field(holder, "parameters")):
        yield from (node for node in parts_of(listed) if "separator" not in node.type and text_of(node) != "void")
