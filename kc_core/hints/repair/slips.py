"""Changes that undo a slip within an expression: the wrong operator, variable, library method or order."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, permutations

from kc_core.behaviour.program import Program
from kc_core.java.edits import Edits, TextEdit
from kc_core.java.layout import (
    LOOPS,
    PRECEDENCE,
    PRIMARY,
    UNARY,
    bracket,
    is_statement,
    is_value,
    operator_of,
    precedence,
    replace_expression,
    surround,
)
from kc_core.java.syntax import Node, unwrap
from kc_core.java.units import Unit, is_literal

Change = tuple[Node, Edits, float]  # the node that holds the edits, the edits, and their surcharge

_OPERATORS = {
    "<": "<= > >= != ==",
    "<=": "< >= > == !=",
    ">": ">= < <= != ==",
    ">=": "> <= < == !=",
    "==": "!= >= <= > <",
    "!=": "== > < >= <=",
    "&&": "||",
    "||": "&&",
    "&": "||",
    "|": "&&",
    "+": "- *",
    "-": "+",
    "*": "/ +",
    "/": "% *",
    "%": "/",
    "=": "+= -=",
    "+=": "= -= *=",
    "-=": "+= =",
    "*=": "+= /=",
    "/=": "%= *=",
    "++": "--",
    "--": "++",
}
OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_SIBLINGS = (
    ("indexOf", "lastIndexOf"),
    ("equals", "equalsIgnoreCase", "startsWith", "endsWith", "contains"),
    ("toLowerCase", "toUpperCase"),
    ("isLowerCase", "isUpperCase", "isLetter", "isDigit", "isLetterOrDigit"),
    ("replace", "replaceAll", "replaceFirst"),
    ("min", "max"),
    ("floor", "ceil", "round"),
    ("add", "set"),
    ("MIN_VALUE", "MAX_VALUE"),
)


def slips(node: Node, unit: Unit, program: Program) -> Iterator[Change]:
    """Changes to a value or statement, leaving those within its own values to them."""
    if node.kind == "expression_statement":
        yield from _in_expression(call := node.children[0], unit, program)
        if call.kind == "method_invocation":  # its result is thrown away
            for name in dict.fromkeys(token.text for token in call.tokens() if token in unit.variables):
                yield node, surround(call, f"{name} = ", ""), 0
            yield node, surround(call, "return ", ""), 0.5
    elif node.kind == "for_statement":
        for update in node.all("update"):
            yield from _in_expression(update, unit, program)
    elif is_value(node):
        yield from _in_expression(node, unit, program)


def repeated_slips(unit: Unit) -> Iterator[Change]:
    """Changes at several places, none of which need help by itself."""
    for method in unit.methods:
        body = method["body"]
        like: dict[str, list[Node]] = {}
        for node in body.walk():
            if node.kind == "binary_expression":
                like.setdefault(operator_of(node), []).append(node["operator"])
            elif node.kind == "decimal_integer_literal":
                like.setdefault(node.text, []).append(node)
        for word, tokens in like.items():
            others = [int(word) + 1, int(word) - 1] if word.isdecimal() else _OPERATORS.get(word, "").split()[:2]
            for other in others * (len(tokens) > 1):
                yield body, tuple(TextEdit(t.span, str(other)) for t in sorted(tokens, key=lambda t: t.start)), 0.5
        uses = [(use, variable) for use, variable in unit.variables.items() if use is not variable.declaration]
        for loop in (node for node in body.walk() if node.kind in LOOPS):
            for old, new in permutations(dict.fromkeys(variable for _, variable in uses), 2):
                inside = [use for use, variable in uses if variable is old and loop.span.contains(use.span)]
                if len(inside) > 1 and old.type.removesuffix("Builder") == new.type.removesuffix("Builder") != "int":
                    yield loop, tuple(TextEdit(use.span, new.name) for use in inside), 0.5
        if edits := inversion(body):
            yield body, edits, 0.5
            yield from ((body, tuple(sorted((*edits, *more), key=lambda e: e.span)), 0.5) for more in _duals(body))
        results = [node.named[0] for node in body.walk() if node.kind == "return_statement" and node.named]
        results += [node["right"] for node in body.walk() if operator_of(node) == "=" and not is_value(node)]
        for first, second in combinations(sorted(results, key=lambda node: node.start)[:6], 2):
            if first.text != second.text and first.end <= second.start:
                yield body, exchange(first, second), 0.5


def inversion(body: Node) -> Edits:
    """Every true as false and every false as true: "is there one?" mistaken for "are they all?"."""
    truths = [node for node in body.walk() if node.kind in ("true", "false")]
    return tuple(TextEdit(node.span, str(node.kind == "false").lower()) for node in truths) if len(truths) > 1 else ()


def _duals(body: Node) -> Iterator[Edits]:
    """A search for a counterexample also tests the opposite: each if's comparisons flipped, then its && and || too."""
    for choice in (node for node in body.walk() if node.kind == "if_statement"):
        signs = [node["operator"] for node in choice["condition"].walk() if node.kind == "binary_expression"]
        if not any(token.kind in ("true", "false") for token in choice["condition"].tokens()):
            flipped = tuple(TextEdit(sign.span, OPPOSITES[sign.kind]) for sign in signs if sign.kind in OPPOSITES)
            joins = tuple(TextEdit(sign.span, _OPERATORS[sign.kind]) for sign in signs if sign.kind in ("&&", "||"))
            yield from filter(None, dict.fromkeys((flipped, flipped + joins)))


def exchange(first: Node, second: Node) -> Edits:
    return TextEdit(first.span, second.text), TextEdit(second.span, first.text)


def negate(condition: Node) -> Edits:
    if operator_of(condition) == "!":
        return _promote(condition, unwrap(condition["operand"]))
    return surround(condition, "!", "") if precedence(condition) >= UNARY else surround(condition, "!(", ")")


def _in_expression(node: Node, unit: Unit, program: Program) -> Iterator[Change]:
    if node.kind in ("binary_expression", "assignment_expression", "update_expression"):
        operator = node.get("operator") or next(child for child in node.children if not child.is_named)
        for rank, other in enumerate(_OPERATORS.get(operator.kind, "").split()):
            yield _chain_top(node), (TextEdit(operator.span, other),), 0.2 * rank
    if node.kind == "binary_expression":
        yield from _in_binary(node, program)
    elif node.kind in ("method_invocation", "field_access"):
        yield from _in_call(node)
    elif node.kind == "array_access" and node["array"].kind == "array_access":
        yield node, exchange(node["array"]["index"], node["index"]), 0
    elif node.kind == "ternary_expression":
        yield node, exchange(node["consequence"], node["alternative"]), 0
    elif node.kind in ("unary_expression", "cast_expression"):
        yield node, _promote(node, unwrap(node.named[-1])), 0
    elif node.kind in ("assignment_expression", "update_expression") and (
        variable := unit.variables.get(node.named[0])
    ):
        for name in dict.fromkeys(other.name for other in unit.variables.values() if other.type == variable.type):
            yield node, (TextEdit(node.named[0].span, name),), 0.5
    if node.kind == "update_expression" and not is_value(node):
        yield node, (TextEdit(node.span, f"{node.named[0].text} {'+' if '++' in node.text else '-'}= 2"),), 0.5
    if is_value(node) and program.type_of(node) == "boolean" and not is_literal(node):
        yield node, negate(node), 0.7


def _in_binary(node: Node, program: Program) -> Iterator[Change]:
    left, right, operator = node["left"], node["right"], operator_of(node)
    yield node, _promote(node, left), 0.5
    yield node, _promote(node, right), 0.5
    if operator in ("-", "/", "%") or (operator == "+" and program.type_of(node) == "String"):
        yield node, exchange(left, right), 0
    if operator in ("&&", "||"):
        yield node, exchange(left, right), 1
    if operator == "/" and program.type_of(node) == "int":
        cast = surround(left, "(double) ", "") if precedence(left) >= UNARY else surround(left, "(double) (", ")")
        yield _statement_of(node), surround(right, "", ".0") if is_literal(right) else cast, 0
    # Brackets that were meant: a + b / 2 as (a + b) / 2, a && b || c as a && (b || c).
    if left.kind == "binary_expression":
        yield node, (*surround(left["right"], "(", ""), *surround(right, "", ")")), 0
    if right.kind == "binary_expression" and precedence(right) > PRECEDENCE[operator]:
        yield node, (*surround(left, "(", ""), *surround(right["left"], "", ")")), 0


def _in_call(node: Node) -> Iterator[Change]:
    name, receiver = node.get("name") or node["field"], node.get("object")
    for siblings in _SIBLINGS:
        if name.text in siblings:
            yield from ((node, (TextEdit(name.span, other),), 0.3) for other in siblings)
    arguments = node["arguments"].named if node.kind == "method_invocation" else []
    for part in ([receiver] if receiver and arguments else []) + arguments:
        yield node, _promote(node, part), 1
    if receiver and not arguments:
        yield node, _promote(node, receiver), 0.5
    if name.text == "substring" and len(arguments) == 1:
        yield node, surround(arguments[0], "0, ", ""), 0
    if len(arguments) > 1:
        yield node, exchange(*arguments[:2]), 0
        yield node, (TextEdit(arguments[-1].span._replace(start=arguments[-2].end), ""),), 0.5
    elif receiver and arguments:
        swapped = bracket(arguments[0].text, precedence(arguments[0]), PRIMARY)
        yield node, (TextEdit(receiver.span, swapped), TextEdit(arguments[0].span, receiver.text)), 0.5


def _promote(whole: Node, part: Node) -> Edits:
    return replace_expression(whole, part.text, precedence(part))


def _chain_top(node: Node) -> Node:
    """A new operator may bind differently, so the whole unbracketed expression is parsed again."""
    while node.parent and node.parent.kind == "binary_expression":
        node = node.parent
    return node


def _statement_of(node: Node) -> Node:
    return next((above for above in node.ancestors() if is_statement(above)), node)
