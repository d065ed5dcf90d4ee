"""The subtrees that the networks weigh, and their shapes: the same with identifiers and literals normalised."""

from __future__ import annotations

from collections.abc import Sequence

from kc_core.java.patterns import kind_of
from kc_core.java.syntax import Node
from kc_core.java.units import Unit

# Blocks, parentheses and the like only wrap another subtree, and would split its attention.
_KINDS = frozenset(
    {
        "array_access",
        "array_creation_expression",
        "assignment_expression",
        "binary_expression",
        "break_statement",
        "cast_expression",
        "continue_statement",
        "do_statement",
        "enhanced_for_statement",
        "field_access",
        "for_statement",
        "if_statement",
        "local_variable_declaration",
        "method_invocation",
        "object_creation_expression",
        "return_statement",
        "switch_expression",
        "switch_label",
        "ternary_expression",
        "throw_statement",
        "try_statement",
        "update_expression",
        "while_statement",
    }
)
_LITERAL_SHAPES = {"string_literal": "STRING", "character_literal": "CHAR", "true": "BOOLEAN", "false": "BOOLEAN"}


def is_subtree(node: Node) -> bool:
    kind = node.kind
    if kind == "identifier":
        return is_condition(node)
    if kind == "unary_expression":
        return not node.children[1].kind.endswith("_literal")
    return kind in _KINDS


def is_condition(node: Node) -> bool:
    """Whether the node is what an if, a loop or `?:` tests, or a side of && or ||."""
    parent = node.parent
    while parent and parent.kind == "parenthesized_expression":
        node, parent = parent, parent.parent
    if parent and parent.kind == "binary_expression":
        return parent.children[1].kind in ("&&", "||")
    return node.field == "condition"


def subtrees_of(unit: Unit) -> list[Node]:
    """In source order, parents first. Never empty: a body with nothing in it is its own subtree."""
    found = [node for method in unit.methods for node in method["body"].walk() if is_subtree(node)]
    return found or [unit.entry["body"]]


def subtree_at(node: Node) -> Node:
    """The subtree that stands for any node: the one that it wraps, or else the smallest around it."""
    while node.kind in ("parenthesized_expression", "expression_statement"):
        node = node.named[0]
    return next((above for above in (node, *node.ancestors()) if is_subtree(above)), node)


def parents_of(subtrees: Sequence[Node]) -> list[int]:
    """The position of the subtree just above each one; its own where there is none."""
    parents: list[int] = []
    open_positions: list[int] = []
    for position, node in enumerate(subtrees):
        while open_positions and subtrees[open_positions[-1]].end < node.end:
            open_positions.pop()
        parents.append(open_positions[-1] if open_positions else position)
        open_positions.append(position)
    return parents


def shape_of(node: Node, unit: Unit) -> tuple[str, ...]:
    """The node's tokens with each variable as its type and each literal as its kind. Operators and calls stay."""
    return tuple(_shape_word(token, unit) for token in node.tokens())


def _shape_word(token: Node, unit: Unit) -> str:
    if token.kind == "identifier":
        if variable := unit.variables.get(token):
            return "$" + kind_of(variable)
        return "$call" if any(method["name"].text == token.text for method in unit.methods) else token.text
    if token.kind.endswith(("integer_literal", "point_literal")):
        return "NUMBER"
    return _LITERAL_SHAPES.get(token.kind, token.text)
