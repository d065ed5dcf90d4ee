"""Small facts about the form of an expression."""

from kc_core.java.layout import operator_of
from kc_core.java.patterns import one_line
from kc_core.java.syntax import Node, unwrap


def integer(node: Node) -> int | None:
    """The value of a plain number, as the student sees it written."""
    node = unwrap(node)
    if operator_of(node) == "-" and node.kind == "unary_expression":
        value = integer(node["operand"])
        return None if value is None else -value
    return int(node.text) if node.kind == "decimal_integer_literal" and node.text.isdecimal() else None


def offset_form(node: Node) -> tuple[str, int]:
    """An expression as a term plus a constant: `n - 1` is ("n", -1), and `3` is ("", 3)."""
    term, constant = split_offset(node)
    return (one_line(term) if term else ""), constant


def split_offset(node: Node) -> tuple[Node | None, int]:
    node = unwrap(node)
    if (value := integer(node)) is not None:
        return None, value
    if node.kind == "binary_expression" and operator_of(node) in "+-" and (value := integer(node["right"])) is not None:
        term, constant = split_offset(node["left"])
        return term, constant + (value if operator_of(node) == "+" else -value)
    return node, 0


def operands(node: Node, operator: str) -> list[Node]:
    """The parts of `a && b && c`, through any parentheses."""
    node = unwrap(node)
    if operator_of(node) != operator:
        return [node]
    return operands(node["left"], operator) + operands(node["right"], operator)


def user_of(node: Node) -> Node:
    """What takes an expression's value, outside any parentheses."""
    return next((above for above in node.ancestors() if above.kind != "parenthesized_expression"), node)


def arguments_of(call: Node) -> list[Node]:
    return call["arguments"].named


def written_names(node: Node) -> set[str]:
    """The variables that code assigns or increments, or whose elements it does."""
    targets = (n.named[0] for n in node.walk() if n.kind in ("assignment_expression", "update_expression"))
    return {token.text for target in targets for token in (target.get("array") or target).tokens()}
