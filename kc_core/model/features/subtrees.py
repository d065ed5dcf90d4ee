"""The subtrees that the networks weigh, and their shapes: the same with identifiers and literals normalised."""

from __future__ import annotations

from functools import cached_property

from kc_core.java.patterns import kind_of, pattern_tokens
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


class Subtrees:
    """A unit's subtrees in source order, parents first. A body with none is its own subtree."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.nodes: list[Node] = []
        self.parents: list[int] = []  # the position of the subtree just above each; its own where there is none
        self.ranges: list[slice] = []  # each subtree's stretch of `tokens`
        self.tokens: list[Node] = []  # of the methods' bodies
        self.owners: list[int] = []  # for each token, the smallest subtree that holds it, or -1
        for method in unit.methods:
            self._visit(method["body"], -1)
        if not self.nodes:
            self.nodes, self.parents, self.ranges = [unit.entry["body"]], [0], [slice(0, len(self.tokens))]
            self.owners = [0] * len(self.tokens)

    def __len__(self) -> int:
        return len(self.nodes)

    @cached_property
    def positions(self) -> dict[Node, int]:
        return {node: position for position, node in enumerate(self.nodes)}

    @cached_property
    def words(self) -> list[str]:
        """Each token, with parameters by position and other variables by type and order."""
        return [word for method in self.unit.methods for _, word in pattern_tokens(method["body"], self.unit)]

    @cached_property
    def shapes(self) -> list[tuple[str, ...]]:
        """`shape_of` each subtree."""
        words = tuple(_shape_word(token, self.unit) for token in self.tokens)
        return [words[stretch] for stretch in self.ranges]

    def _visit(self, node: Node, owner: int) -> None:
        for child in node.children:
            if child.is_named and is_subtree(child):
                position, start = len(self.nodes), len(self.tokens)
                self.nodes.append(child)
                self.parents.append(position if owner < 0 else owner)
                self.ranges.append(slice(0))
                if child.children:
                    self._visit(child, position)
                else:
                    self.tokens.append(child)
                    self.owners.append(position)
                self.ranges[position] = slice(start, len(self.tokens))
            elif child.children:
                self._visit(child, owner)
            else:
                self.tokens.append(child)
                self.owners.append(owner)


def subtree_at(node: Node) -> Node:
    """The subtree that stands for any node: the one that it wraps, or else the smallest around it."""
    while node.kind in ("parenthesized_expression", "expression_statement"):
        node = node.named[0]
    return next((above for above in (node, *node.ancestors()) if is_subtree(above)), node)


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
