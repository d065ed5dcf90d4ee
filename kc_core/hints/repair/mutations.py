"""Mutation operators within an expression: the wrong operator, variable, library method or order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations, permutations

from kc_core.hints.repair.patch import Mutation
from kc_core.interpreter.program import Program
from kc_core.java.edits import Edits, TextEdit, apply, words
from kc_core.java.layout import (
    LOOPS,
    PRECEDENCE,
    PRIMARY,
    UNARY,
    bracket,
    extend_expression,
    is_statement,
    is_value,
    operator_of,
    precedence,
    replace_expression,
    surround,
)
from kc_core.java.syntax import Node, unwrap
from kc_core.java.types import BOOLEAN, INT, STRING
from kc_core.java.units import Unit, is_literal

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
    "+": "- * /",
    "-": "+ * /",
    "*": "/ + -",
    "/": "% * -",
    "%": "/ *",
    "=": "+= -=",
    "+=": "= -= *=",
    "-=": "+= =",
    "*=": "+= /= =",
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
    ("print", "println"),
    ("containsKey", "containsValue"),
    ("keySet", "values"),
    ("MIN_VALUE", "MAX_VALUE"),
)


def mutations_at(node: Node, unit: Unit, program: Program) -> Iterator[Mutation]:
    """Changes to a value or statement, leaving those within its own values to them."""
    if node.kind == "expression_statement":
        yield from _in_expression(call := node.children[0], unit, program)
        if call.kind == "method_invocation":  # its result is thrown away
            for name in dict.fromkeys(token.text for token in call.tokens() if token in unit.variables):
                yield Mutation(node, surround(call, f"{name} = ", ""), "keep result")
            yield Mutation(node, surround(call, "return ", ""), "keep result")
    elif node.kind == "for_statement":
        for update in node.all("update"):
            yield from _in_expression(update, unit, program)
    elif is_value(node):
        yield from _in_expression(node, unit, program)


def is_one_mutation(unit: Unit, program: Program, edit: TextEdit) -> bool:
    """Whether these operators make the edit, or it changes a number by one."""
    old, new = unit.text[slice(*edit.span)].strip(), edit.text.strip()
    if old.isdecimal() and new.isdecimal():
        return abs(int(old) - int(new)) == 1
    edited = words(apply(unit.text, [edit]))
    around = (node for node in unit.root.walk() if node.span.contains(edit.span))
    mutations = (mutation for node in around for mutation in mutations_at(node, unit, program))
    return new in ("+ 1", "- 1") or any(words(apply(unit.text, each.edits)) == edited for each in mutations)


def repeated_mutations(body: Node, unit: Unit) -> Iterator[Mutation]:
    """Changes at several places, none of which need help by itself."""
    like: dict[str, list[Node]] = {}
    for node in body.walk():
        if node.kind == "binary_expression":
            like.setdefault(operator_of(node), []).append(node["operator"])
        elif node.kind == "decimal_integer_literal":
            like.setdefault(node.text, []).append(node)
    for word, tokens in like.items():
        others = [int(word) + 1, int(word) - 1] if word.isdecimal() else _OPERATORS.get(word, "").split()[:2]
        for other in others if len(tokens) > 1 else ():
            yield Mutation(body, in_order(TextEdit(token.span, str(other)) for token in tokens), "repeated")
    uses = [(use, v) for use, v in unit.variables.items() if use is not v.declaration and body.span.contains(use.span)]
    for loop in (node for node in body.walk() if node.kind in LOOPS):
        for old, new in permutations(dict.fromkeys(variable for _, variable in uses), 2):
            inside = [use for use, variable in uses if variable is old and loop.span.contains(use.span)]
            if len(inside) > 1 and old.type.removesuffix("Builder") == new.type.removesuffix("Builder") != "int":
                yield Mutation(loop, in_order(TextEdit(use.span, new.name) for use in inside), "repeated")
    if edits := inversion(body):
        yield Mutation(body, edits, "inversion")
        yield from (Mutation(body, in_order((*edits, *more)), "inversion") for more in _duals(body))
    results = [node.named[0] for node in body.walk() if node.kind == "return_statement" and node.named]
    results += [node["right"] for node in body.walk() if operator_of(node) == "=" and not is_value(node)]
    for first, second in combinations(sorted(results, key=lambda node: node.start)[:6], 2):
        if first.text != second.text and first.end <= second.start:
            yield Mutation(body, exchange(first, second), "exchange")


def in_order(edits: Iterable[TextEdit]) -> Edits:
    return tuple(sorted(edits, key=lambda edit: edit.span))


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


def _in_expression(node: Node, unit: Unit, program: Program) -> Iterator[Mutation]:
    if node.kind in ("binary_expression", "assignment_expression", "update_expression"):
        operator = node.get("operator") or next(child for child in node.children if not child.is_named)
        for rank, other in enumerate(_OPERATORS.get(operator.kind, "").split()):
            yield Mutation(
                _chain_top(node), (TextEdit(operator.span, other),), "other operator" if rank else "operator"
            )
    if node.kind == "binary_expression":
        yield from _in_binary(node, program)
    elif node.kind in ("method_invocation", "field_access"):
        yield from _in_call(node)
    elif node.kind == "array_access" and node["array"].kind == "array_access":
        yield Mutation(node, exchange(node["array"]["index"], node["index"]), "exchange")
    elif node.kind == "ternary_expression":
        yield Mutation(node, exchange(node["consequence"], node["alternative"]), "exchange")
    elif node.kind == "cast_expression" and operator_of(division := unwrap(node["value"])) == "/":
        yield Mutation(_statement_of(node), (TextEdit(node["value"].span, division.text),), "cast")
        yield Mutation(_statement_of(node), _promote(node, division), "unwrap")
    elif node.kind in ("unary_expression", "cast_expression"):
        yield Mutation(node, _promote(node, unwrap(node.named[-1])), "unwrap")
    elif node.kind in ("assignment_expression", "update_expression") and (
        variable := unit.variables.get(target := node.named[0].get("field") or node.named[0])
    ):
        # Assigning to a parameter can make a later test come out right by accident.
        others = (v for v in unit.variables.values() if v.role != "parameter" or variable.role == "parameter")
        for name in dict.fromkeys(other.name for other in others if other.type == variable.type):
            yield Mutation(node, (TextEdit(target.span, name),), "target")
    if node.kind == "assignment_expression" and operator_of(node) == "=":
        if node["left"].kind == "identifier" and unit.is_whole:
            yield Mutation(node, surround(node["left"], "this.", ""), "this")
        if unit.typed.variable(node["right"]):
            yield Mutation(node, exchange(node["left"], node["right"]), "exchange")
    if node.kind == "update_expression" and not is_value(node):
        doubled = f"{node.named[0].text} {'+' if '++' in node.text else '-'}= 2"
        yield Mutation(node, (TextEdit(node.span, doubled),), "stride")
    if is_value(node) and program.type_of(node) is BOOLEAN and not is_literal(node):
        yield Mutation(node, negate(node), "negation")


def _in_binary(node: Node, program: Program) -> Iterator[Mutation]:
    left, right, operator = node["left"], node["right"], operator_of(node)
    yield Mutation(node, _promote(node, left), "drop operand")
    yield Mutation(node, _promote(node, right), "drop operand")
    if operator in ("-", "/", "%", "&&", "||") or (operator == "+" and program.type_of(node) is STRING):
        yield Mutation(node, exchange(left, right), "exchange")
    is_cast = node.parent and node.parent.parent and node.parent.parent.kind == "cast_expression"
    if operator == "/" and program.type_of(node) is INT and not is_cast:
        cast = surround(left, "(double) ", "") if precedence(left) >= UNARY else surround(left, "(double) (", ")")
        yield Mutation(_statement_of(node), surround(right, "", ".0") if is_literal(right) else cast, "cast")
    if operator in ("<", "<=") and node.field == "condition" and program.type_of(right) is INT:
        yield Mutation(node, extend_expression(right, "/", "2"), "half")
    # Brackets that were meant: a + b / 2 as (a + b) / 2, a && b || c as a && (b || c).
    if left.kind == "binary_expression":
        yield Mutation(node, (*surround(left["right"], "(", ""), *surround(right, "", ")")), "brackets")
    if right.kind == "binary_expression" and precedence(right) > PRECEDENCE[operator]:
        yield Mutation(node, (*surround(left, "(", ""), *surround(right["left"], "", ")")), "brackets")


def _in_call(node: Node) -> Iterator[Mutation]:
    name, receiver = node.get("name") or node["field"], node.get("object")
    for siblings in _SIBLINGS:
        if name.text in siblings:
            yield from (Mutation(node, (TextEdit(name.span, other),), "sibling") for other in siblings)
    method = next((above for above in node.ancestors() if above.kind == "method_declaration"), None)
    if method and method["name"].text == name.text and (receiver is None or receiver.kind == "this"):
        yield Mutation(node, (TextEdit(node.span._replace(end=name.start), "super."),), "super")
    if name.text == "next":  # never the other way, which would only hide a read too many
        yield Mutation(node, (TextEdit(name.span, "nextLine"),), "sibling")
    arguments = node["arguments"].named if node.kind == "method_invocation" else []
    for part in ([receiver] if receiver and arguments else []) + arguments:
        yield Mutation(node, _promote(node, part), "unwrap")
    if receiver and not arguments:
        yield Mutation(node, _promote(node, receiver), "unwrap")
    if name.text == "substring" and len(arguments) == 1:
        yield Mutation(node, surround(arguments[0], "0, ", ""), "argument")
    if len(arguments) > 1:
        yield Mutation(node, exchange(*arguments[:2]), "exchange")
        yield Mutation(node, (TextEdit(arguments[-1].span._replace(start=arguments[-2].end), ""),), "argument")
    elif receiver and arguments:
        swapped = bracket(arguments[0].text, precedence(arguments[0]), PRIMARY)
        yield Mutation(node, (TextEdit(receiver.span, swapped), TextEdit(arguments[0].span, receiver.text)), "exchange")


def _promote(whole: Node, part: Node) -> Edits:
    return replace_expression(whole, part.text, precedence(part))


def _chain_top(node: Node) -> Node:
    """A new operator may bind differently, so the whole unbracketed expression is parsed again."""
    while node.parent and node.parent.kind == "binary_expression":
        node = node.parent
    return node


def _statement_of(node: Node) -> Node:
    return next((above for above in node.ancestors() if is_statement(above)), node)
