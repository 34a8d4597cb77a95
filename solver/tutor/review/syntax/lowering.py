"""From the syntax tree of any of the five grammars to our own small language.

The grammars give different names to the same thing, and hardly ever one name to different things, so one table
of names serves them all.
"""

import re
from collections.abc import Callable, Iterator

from solver.errors import SourceError
from solver.limits import MAX_NESTING
from solver.tutor.review.syntax import nodes
from solver.tutor.review.syntax.language import THIS
from solver.tutor.review.syntax.nodes import Node, Span
from solver.tutor.review.syntax.parsing import SyntaxNode

Rule = Callable[["Lowering", SyntaxNode], Node]

_RULES: dict[str, Rule] = {}
_SAME_OPERATOR = {"===": "==", "!==": "!=", "is": "==", "is not": "!=", "<>": "!=", "not_eq": "!="}
_EXITS = {"exit", "_exit", "quit", "abort"}


def span_of(node: SyntaxNode) -> Span:
    row, _column = node.start_point
    return Span(node.start_byte, node.end_byte, row + 1)


def text_of(node: SyntaxNode | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def parts_of(node: SyntaxNode) -> list[SyntaxNode]:
    return [child for child in node.named_children if not child.is_extra]


def field(node: SyntaxNode, *names: str) -> SyntaxNode | None:
    """Return the child that any of the grammars' names for it finds."""
    return next(filter(None, map(node.child_by_field_name, names)), None)


def declared_name(node: SyntaxNode | None) -> str:
    """Return the name inside a declarator or a callee, such as the `f` of `*A::f<int>`."""
    while node and node.named_child_count:
        node = field(node, "name", "declarator", "left", "attribute", "property", "field") or node.named_children[0]
    return text_of(node)


def _lowers(node_types: str) -> Callable[[Rule], Rule]:
    """Register a method as the rule for these types of syntax node."""

    def register(rule: Rule) -> Rule:
        _RULES.update(dict.fromkeys(node_types.split(), rule))
        return rule

    return register


class Lowering:
    """Lowers one function, and notes which names it declares for itself and which it shares with others."""

    def __init__(self, language: str, name_of_this: str = THIS) -> None:
        self.language = language
        self._name_of_this = name_of_this
        self.declared: set[str] = set()
        self.shared: set[str] = set()
        self._depth = 0

    def lower(self, node: SyntaxNode) -> Node:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise SourceError(f"The code is nested more than {MAX_NESTING} deep, which is the limit.")
        lowered = _RULES.get(node.type, Lowering._unsupported)(self, node)
        self._depth -= 1
        return lowered

    def _child(self, node: SyntaxNode, *names: str) -> Node:
        child = field(node, *names)
        return self.lower(child) if child else Node(span_of(node))

    def _parts(self, node: SyntaxNode) -> list[Node]:
        return [self.lower(part) for part in parts_of(node)]

    def _unsupported(self, node: SyntaxNode) -> Node:
        if not node.named_child_count and "statement" not in node.type:
            return Node(span_of(node))
        kind = re.sub(r"_(?:statement|expression)$", "", node.type).replace("_", " ")
        what = "a loop" if kind in ("for", "while", "do") else f"a construct that I do not follow ({kind})"
        return nodes.Unsupported(span_of(node), what, self._parts(node))

    @_lowers("pass_statement empty_statement import_statement import_from_statement using_declaration")
    @_lowers("function_definition function_declaration class_definition class_declaration")
    def _nothing(self, node: SyntaxNode) -> Node:
        return Node(span_of(node))

    # Values

    @_lowers("identifier qualified_identifier this type_identifier")
    def _name(self, node: SyntaxNode) -> Node:
        name = declared_name(node)
        return nodes.Name(span_of(node), THIS if name == self._name_of_this else name)

    @_lowers("integer number number_literal decimal_integer_literal")
    def _number(self, node: SyntaxNode) -> Node:
        digits = re.fullmatch(r"(-?[0-9]{1,18})(?:\.0*)?[uUlLn]*", text_of(node))
        return nodes.Number(span_of(node), int(digits[1])) if digits else Node(span_of(node))

    @_lowers("true false none null null_literal nullptr undefined")
    def _constant(self, node: SyntaxNode) -> Node:
        return nodes.Number(span_of(node), int(node.type == "true"))

    @_lowers("string string_literal template_string char_literal character_literal concatenated_string")
    def _string(self, node: SyntaxNode) -> Node:
        if letter := re.fullmatch(r"""['"]([A-Ca-c])['"]""", text_of(node)):  # a peg, on which C can do sums
            return nodes.Number(span_of(node), ord(letter[1]))
        parts = [self.lower(part) for part in parts_of(node) if part.type not in ("string_start", "string_end")]
        if all(isinstance(part, nodes.Text) for part in parts):
            words = "".join(part.value for part in parts if isinstance(part, nodes.Text))
            return nodes.Text(span_of(node), words or text_of(node).strip("'\"`"))
        return nodes.Group(span_of(node), parts)

    @_lowers("string_content string_fragment multiline_string_fragment character property_identifier")
    def _words(self, node: SyntaxNode) -> Node:
        return nodes.Text(span_of(node), re.sub(r"\\[nrt]", " ", text_of(node)))

    @_lowers("escape_sequence")
    def _escape(self, node: SyntaxNode) -> Node:
        return nodes.Text(span_of(node), {"\\u2192": "→", "\\u2190": "←"}.get(text_of(node), " "))

    @_lowers("shorthand_property_identifier")
    def _shorthand(self, node: SyntaxNode) -> Node:
        return nodes.Group(span_of(node), [nodes.Text(span_of(node), text_of(node)), self._name(node)])

    @_lowers("list tuple set dictionary pair array object expression_list initializer_list array_initializer")
    @_lowers("pattern_list tuple_pattern list_pattern array_pattern argument_list subscript_argument_list")
    def _group(self, node: SyntaxNode) -> Node:
        parts = self._parts(node)
        return parts[0] if node.type == "subscript_argument_list" and parts else nodes.Group(span_of(node), parts)

    @_lowers("new_expression object_creation_expression array_creation_expression compound_literal_expression")
    def _new_object(self, node: SyntaxNode) -> Node:
        given = field(node, "arguments", "value")
        return nodes.Group(span_of(node), self._parts(given) if given else [])

    @_lowers("parenthesized_expression condition_clause else_clause await await_expression pointer_expression")
    @_lowers("interpolation template_substitution list_splat spread_element cast_expression")
    def _wrapper(self, node: SyntaxNode) -> Node:
        inner = field(node, "value", "expression") or next(iter(parts_of(node)), None)
        return self.lower(inner) if inner else Node(span_of(node))

    @_lowers("attribute member_expression field_expression field_access")
    def _attribute(self, node: SyntaxNode) -> Node:
        span = span_of(node)
        return nodes.Lookup(span, self._child(node, "object", "argument"), nodes.Text(span, declared_name(node)))

    @_lowers("subscript subscript_expression array_access")
    def _subscript(self, node: SyntaxNode) -> Node:
        owner = self._child(node, "value", "object", "argument", "array")
        return nodes.Lookup(span_of(node), owner, self._child(node, "subscript", "index", "indices"))

    @_lowers("binary_operator boolean_operator binary_expression")
    def _binary(self, node: SyntaxNode) -> Node:
        span = span_of(node)
        operator = text_of(field(node, "operator"))
        left = self._child(node, "left")
        right = self._child(node, "right")
        if operator in ("and", "&&"):
            return nodes.Choice(span, left, right, nodes.Number(span, 0))
        if operator in ("or", "||"):
            return nodes.Choice(span, left, nodes.Number(span, 1), right)
        if operator == "/" and self.language in ("python", "javascript"):
            operator = "exact division"
        if operator == "%" and self.language != "python":
            operator = "remainder"  # which keeps the sign of its left side
        return nodes.Operation(span, _SAME_OPERATOR.get(operator, operator), left, right)

    @_lowers("comparison_operator")
    def _comparison(self, node: SyntaxNode) -> Node:
        span = span_of(node)
        operands = self._parts(node)
        signs = [_SAME_OPERATOR.get(sign.type, sign.type) for sign in node.children_by_field_name("operators")]
        tests = [nodes.Operation(span, *test) for test in zip(signs, operands, operands[1:], strict=False)]
        if len(tests) == 2:
            return nodes.Choice(span, tests[0], tests[1], nodes.Number(span, 0))
        return tests[0] if len(tests) == 1 else Node(span)

    @_lowers("not_operator unary_operator unary_expression")
    def _unary(self, node: SyntaxNode) -> Node:
        span = span_of(node)
        operator = node.children[0].type
        operand = self._child(node, "argument", "operand")
        if operator in ("not", "!"):
            return nodes.Not(span, operand)
        return nodes.Operation(span, operator, nodes.Number(span, 0), operand) if operator in "+-" else Node(span)

    @_lowers("call call_expression method_invocation")
    def _call(self, node: SyntaxNode) -> Node:
        callee = field(node, "function") or node
        name = declared_name(callee)
        if name in _EXITS:
            return nodes.Stop(span_of(node))
        receiver = field(callee, "object", "argument")
        call = nodes.Call(span_of(node), name, self.lower(receiver) if receiver else None, [])
        given = field(node, "arguments")
        if given is None:
            return call
        arguments = parts_of(given) if given.type.startswith("argument") else [given]  # a lone generator or template
        for argument in arguments:
            if argument.type == "keyword_argument":
                call.keywords[declared_name(argument)] = self._child(argument, "value")
            else:
                call.arguments.append(self.lower(argument))
        return call

    @_lowers("print_statement")
    def _old_print(self, node: SyntaxNode) -> Node:
        return nodes.Call(span_of(node), "print", None, self._parts(node))

    # Statements

    @_lowers("assignment augmented_assignment assignment_expression augmented_assignment_expression")
    def _assignment(self, node: SyntaxNode) -> Node:
        target = self._child(node, "left")
        if self.language == "python" and not isinstance(target, nodes.Lookup):
            self.declared |= target.names
        operator = text_of(field(node, "operator")).removesuffix("=")
        return nodes.Assign(span_of(node), target, self._child(node, "right"), operator)

    @_lowers("update_expression")
    def _increment(self, node: SyntaxNode) -> Node:
        span = span_of(node)
        comes_after = node.children[0].is_named
        operator = node.children[-1 if comes_after else 0].type[0]
        return nodes.Assign(span, self._wrapper(node), nodes.Number(span, 1), operator, gives_old_value=comes_after)

    @_lowers("declaration local_variable_declaration lexical_declaration variable_declaration")
    def _declaration(self, node: SyntaxNode) -> Node:
        declarators = node.children_by_field_name("declarator") or parts_of(node)
        steps: list[Node] = [self._declarator(declarator) for declarator in declarators]
        if text_of(node).startswith("static"):
            self.shared |= set(map(declared_name, declarators))
            steps = []
        return nodes.Block(span_of(node), steps)

    def _declarator(self, node: SyntaxNode) -> nodes.Assign:
        span = span_of(node)
        name = field(node, "name")
        target = self.lower(name) if name else nodes.Name(span, declared_name(node))
        self.declared |= target.names
        if value := field(node, "value"):
            return nodes.Assign(span, target, self.lower(value))
        listed = field(node, "parameters")  # the grammar takes C++'s `Move m(a, b);` for a function
        names: list[Node] = [nodes.Name(span_of(part), text_of(part)) for part in parts_of(listed)] if listed else []
        return nodes.Assign(span, target, nodes.Group(span, names))

    @_lowers("global_statement nonlocal_statement")
    def _global(self, node: SyntaxNode) -> Node:
        self.shared |= set(map(text_of, parts_of(node)))
        return Node(span_of(node))

    @_lowers("block compound_statement statement_block expression_statement comma_expression sequence_expression")
    def _block(self, node: SyntaxNode) -> Node:
        return nodes.Block(span_of(node), self._parts(node))

    @_lowers("try_statement with_statement synchronized_statement")
    def _guarded_block(self, node: SyntaxNode) -> Node:
        return self._child(node, "body")

    @_lowers("if_statement ternary_expression conditional_expression")
    def _choice(self, node: SyntaxNode) -> Node:
        if node.type == "conditional_expression" and self.language == "python":
            yes, test, no = self._parts(node)
            return nodes.Choice(span_of(node), test, yes, no)
        chain: Node = Node(span_of(node))
        for clause in reversed(list(self._clauses(node))):
            if clause == node or clause.type == "elif_clause":
                test = self._child(clause, "condition")
                yes = self._child(clause, "consequence")
                chain = nodes.Choice(span_of(clause), test, yes, chain)
            else:
                chain = self.lower(clause)
        return chain

    def _clauses(self, node: SyntaxNode) -> Iterator[SyntaxNode]:
        yield node
        alternatives = node.children_by_field_name("alternative")
        if len(alternatives) > MAX_NESTING:
            raise SourceError(f"The code is nested more than {MAX_NESTING} deep, which is the limit.")
        yield from alternatives

    @_lowers("return_statement")
    def _return(self, node: SyntaxNode) -> Node:
        return nodes.Return(span_of(node), next(iter(self._parts(node)), None))

    @_lowers("yield yield_expression")
    def _yield(self, node: SyntaxNode) -> Node:
        yields_each = any(child.type in ("from", "*") for child in node.children)
        return nodes.Yield(span_of(node), self._wrapper(node), yields_each)

    @_lowers("for_statement for_in_statement for_range_loop enhanced_for_statement")
    def _for(self, node: SyntaxNode) -> Node:
        if not field(node, "right", "value"):
            return self._unsupported(node)
        target = self._child(node, "left", "declarator", "name")
        self.declared |= target.names
        return nodes.ForEach(span_of(node), target, self._child(node, "right", "value"), self._child(node, "body"))

    @_lowers("raise_statement throw_statement")
    def _raise(self, node: SyntaxNode) -> Node:
        return nodes.Stop(span_of(node))

    @_lowers("assert_statement")
    def _assert(self, node: SyntaxNode) -> Node:
        if_false = nodes.Stop(span_of(node)) if self.language == "python" else Node(span_of(node))
        return nodes.Choice(span_of(node), self._wrapper(node), Node(span_of(node)), if_false)
