"""What a rule reports, and the small facts about code that several rules need."""

from dataclasses import dataclass

from kc_core.java.edits import Edits
from kc_core.java.layout import operator_of
from kc_core.java.patterns import one_line
from kc_core.java.syntax import Node, unwrap

MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


@dataclass(frozen=True)
class Violation:
    node: Node
    remark: str
    edits: Edits = ()  # empty where the right code depends on what the student meant
    pattern: str | None = None  # the usual form, where there are no edits to show it


def integer(node: Node) -> int | None:
    node = unwrap(node)
    if operator_of(node) == "-" and node.kind == "unary_expression":
        value = integer(node["operand"])
        return None if value is None else -value
    return int(node.text) if node.kind == "decimal_integer_literal" and node.text.isdecimal() else None


def offset_form(node: Node) -> tuple[str, int]:
    """An expression as a term plus a constant: `n - 1` is ("n", -1), and `3` is ("", 3)."""
    node = unwrap(node)
    if (value := integer(node)) is not None:
        return "", value
    if node.kind == "binary_expression" and operator_of(node) in "+-" and (value := integer(node["right"])) is not None:
        term, constant = offset_form(node["left"])
        return term, constant + (value if operator_of(node) == "+" else -value)
    return one_line(node), 0


def operands(node: Node, operator: str) -> list[Node]:
    """The parts of `a && b && c`, through any parentheses."""
    node = unwrap(node)
    if operator_of(node) != operator:
        return [node]
    return operands(node["left"], operator) + operands(node["right"], operator)


def written_names(node: Node) -> set[str]:
    """The variables that code assigns or increments, or whose elements it does."""
    targets = (n.named[0] for n in node.walk() if n.kind in ("assignment_expression", "update_expression"))
    return {token.text for target in targets for token in (target.get("array") or target).tokens()}


def is_pure(node: Node) -> bool:
    """Whether evaluating an expression twice is sure to give the same value."""
    calls = (n["name"].text for n in node.walk() if n.kind == "method_invocation")
    return not written_names(node) and all(name in _PURE_CALLS for name in calls)


_PURE_CALLS = frozenset(
    {"length", "size", "charAt", "substring", "equals", "indexOf", "lastIndexOf", "contains", "startsWith", "endsWith"}
    | {"abs", "min", "max", "toLowerCase", "toUpperCase", "isEmpty"}
)
