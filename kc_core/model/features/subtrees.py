"""The subtrees that the networks weigh, and their shapes: the same with identifiers and literals normalised."""

from __future__ import annotations

from collections.abc import Sequence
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
        "explicit_constructor_invocation",
        "field_access",
        "field_declaration",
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


def is_long_name(node: Node) -> bool:
    """`this.size` or `System.out`. Format 1 took these for subtrees, so in a single method they still are."""
    return node.kind == "field_access" and node["object"].text in ("this", "System") and not is_condition(node)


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
        self.tokens: list[Node] = []  # of `parts`
        self.owners: list[int] = []  # for each token, the smallest subtree that holds it, or -1
        self.parts = _parts(unit)
        self._visit(self.parts, -1)
        if not self.nodes:
            self.nodes, self.parents, self.ranges = self.parts[:1], [0], [slice(0, len(self.tokens))]
            self.owners = [0] * len(self.tokens)

    def __len__(self) -> int:
        return len(self.nodes)

    @cached_property
    def positions(self) -> dict[Node, int]:
        return {node: position for position, node in enumerate(self.nodes)}

    @cached_property
    def words(self) -> list[str]:
        """Each token, with parameters by position and other variables by type and order."""
        return [word for part in self.parts for _, word in pattern_tokens(part, self.unit)]

    @cached_property
    def shapes(self) -> list[tuple[str, ...]]:
        """`shape_of` each subtree."""
        words = tuple(_shape_word(token, self.unit) for token in self.tokens)
        return [words[stretch] for stretch in self.ranges]

    def _visit(self, nodes: Sequence[Node], owner: int) -> None:
        for child in nodes:
            if child.is_named and is_subtree(child) and not (self.unit.is_whole and is_long_name(child)):
                position, start = len(self.nodes), len(self.tokens)
                self.nodes.append(child)
                self.parents.append(position if owner < 0 else owner)
                self.ranges.append(slice(0))
                if child.children:
                    self._visit(child.children, position)
                else:
                    self.tokens.append(child)
                    self.owners.append(position)
                self.ranges[position] = slice(start, len(self.tokens))
            elif child.children:
                self._visit(child.children, owner)
            else:
                self.tokens.append(child)
                self.owners.append(owner)


def _parts(unit: Unit) -> list[Node]:
    """The methods' bodies and, in a whole program, the fields. A body inside another is a part of that one."""
    parts = [method["body"] for method in unit.methods]
    if not unit.is_whole:
        return parts
    fields = (
        member for own in unit.typed.classes.values() for member in own.members if member.kind == "field_declaration"
    )
    outermost: list[Node] = []
    for part in sorted([*parts, *fields], key=lambda part: part.start):
        if not outermost or part.start >= outermost[-1].end:
            outermost.append(part)
    return outermost or unit.root.tokens()[:1] or [unit.root]


def subtree_at(node: Node) -> Node:
    """The subtree that stands for any node: the one that it wraps, or else the smallest around it."""
    while node.kind in ("parenthesized_expression", "expression_statement"):
        node = node.named[0]
    return next((above for above in (node, *node.ancestors()) if is_subtree(above)), node)


def operation_at(node: Node) -> Node:
    """As `subtree_at`, but never a long name."""
    subtree = subtree_at(node)
    return subtree_at(subtree.parent) if is_long_name(subtree) and subtree.parent else subtree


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
