"""Rules about single expressions and statements."""

from collections.abc import Iterator

from kc_core.hints.rules.violation import Violation
from kc_core.java.edits import TextEdit, insert
from kc_core.java.layout import PRIMARY, bracket, operator_of, precedence, remove
from kc_core.java.patterns import one_line
from kc_core.java.syntax import Node, unwrap
from kc_core.java.units import Unit, is_literal

_MAKE_STRINGS = frozenset({"substring", "toLowerCase", "toUpperCase", "trim", "replace", "replaceAll", "concat"})
_GIVE_STRINGS = _MAKE_STRINGS - {"replace"} | {"nextLine", "toString"}


def strings_by_identity(node: Node, unit: Unit) -> Iterator[Violation]:
    if operator_of(node) not in ("==", "!="):
        return
    left, right = node["left"], node["right"]
    sides = [unwrap(left), unwrap(right)]
    if any(side.kind == "null_literal" for side in sides) or not any(_is_string(side, unit) for side in sides):
        return
    if all(_holds_only_literals(side, unit) for side in sides):
        return  # equal literals are one object, so == works
    if node.parent and f"{one_line(left)}.equals(" in one_line(node.parent):
        return
    negation = "!" * (operator_of(node) == "!=")
    call = f"{negation}{bracket(left.text, precedence(left), PRIMARY)}.equals({sides[1].text})"
    remark = (
        f"Using {operator_of(node)} asks whether two strings are the same object, not whether they hold the same text."
    )
    yield Violation(node, remark, (TextEdit(node.span, call),))


def assignment_as_condition(node: Node, unit: Unit) -> Iterator[Violation]:
    if operator_of(node) != "=" or not is_literal(node["right"].tokens()[0]):
        return
    user = next(above for above in node.ancestors() if not _passes_truth_on(above))
    condition = user.get("condition")
    if condition and condition.span.contains(node.span):
        remark = "A single = changes the variable instead of comparing it."
        yield Violation(node, remark, (TextEdit(node["operator"].span, "=="),))


def discarded_result(node: Node, unit: Unit) -> Iterator[Violation]:
    call = node.children[0]
    receiver = call.get("object") if call.kind == "method_invocation" else None
    if receiver and call["name"].text in _MAKE_STRINGS and _is_string(receiver, unit):
        remark = f"{call['name'].text} does not change the string: it gives back a new one, which is thrown away here."
        if receiver.kind == "identifier":
            yield Violation(call, remark, (insert(call.start, f"{receiver.text} = "),))


def empty_branch(node: Node, unit: Unit) -> Iterator[Violation]:
    body = node.get("consequence") or node["body"]
    if body.kind != ";" or node.get("alternative") or node.parent is None:
        return
    following = next((sibling for sibling in node.parent.named if sibling.start >= node.end), None)
    if following and (node.kind == "if_statement" or following.kind == "block"):
        remark = f"This semicolon ends the {node.children[0].text}, so the code after it is not part of it."
        yield Violation(body, remark, (remove(unit.text, body.span),))


def reversed_assignment(node: Node, unit: Unit) -> Iterator[Violation]:
    if operator_of(node) == "=" and node.source[node["operator"].end :].startswith("+ "):
        span = node["operator"].span._replace(end=node["operator"].end + 1)
        yield Violation(node, "=+ replaces the value instead of adding to it.", (TextEdit(span, "+="),))


def _passes_truth_on(node: Node) -> bool:
    return node.kind == "parenthesized_expression" or operator_of(node) in ("&&", "||", "!")


def _is_string(node: Node, unit: Unit) -> bool:
    if node.kind == "method_invocation":
        receiver = node.get("object")
        return node["name"].text in _GIVE_STRINGS or (
            receiver is not None and _is_string(receiver, unit) and node["name"].text in _MAKE_STRINGS
        )
    variable = unit.variables.get(node.get("array") or node)
    return node.kind == "string_literal" or (
        variable is not None and variable.type == "String" + "[]" * (node.kind == "array_access")
    )


def _holds_only_literals(node: Node, unit: Unit) -> bool:
    variable = unit.variables.get(node)
    if variable is None or variable.role != "local":
        return node.kind == "string_literal"
    setters = [use.parent for use, its in unit.variables.items() if its is variable and use.field in ("name", "left")]
    values = [
        s.get("value") or s.get("right") if operator_of(s) in ("", "=") else s
        for s in setters
        if s and s.kind != "binary_expression"
    ]
    return all(value is None or value.kind == "string_literal" for value in values)
