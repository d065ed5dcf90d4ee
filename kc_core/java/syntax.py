"""Java text as a tree of plain nodes whose offsets index the Python string."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate
from sys import intern
from typing import NamedTuple

import tree_sitter
import tree_sitter_java

from kc_core.errors import LimitError

MAX_SOURCE_CHARACTERS = 1_000_000
MAX_NESTING = 200  # levels of the syntax tree; keeps every recursive walk inside Python's stack

LANGUAGE = tree_sitter.Language(tree_sitter_java.language())
_COMMENTS = frozenset({"line_comment", "block_comment"})
_ONE_TOKEN = frozenset({"string_literal", "character_literal"})
_CLASS_HEAD = "class W{"
_BODY_HEAD = _CLASS_HEAD + "void w(){"
_NO_CHILDREN: list[Node] = []  # shared by every token


class Span(NamedTuple):
    start: int
    end: int

    def contains(self, other: Span) -> bool:
        return self.start <= other.start and other.end <= self.end


class Node:
    """One node, with tree-sitter-java's kind and field names. Comments are left out; nodes compare by identity."""

    __slots__ = ("children", "end", "field", "is_named", "kind", "parent", "source", "start")

    def __init__(
        self, kind: str, is_named: bool, field: str | None, start: int, end: int, parent: Node | None, source: str
    ) -> None:
        self.kind = kind
        self.is_named = is_named
        self.field = field
        self.start = start
        self.end = end
        self.parent = parent
        self.source = source
        self.children: list[Node] = _NO_CHILDREN

    def __repr__(self) -> str:
        return f"<{self.kind} {self.text!r}>"

    def __getitem__(self, field: str) -> Node:
        """The child in a field that the grammar requires."""
        for child in self.children:
            if child.field == field:
                return child
        raise KeyError(field)

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def named(self) -> list[Node]:
        """The children that are not keywords or punctuation."""
        return [child for child in self.children if child.is_named]

    def get(self, field: str) -> Node | None:
        for child in self.children:
            if child.field == field:
                return child
        return None

    def all(self, field: str) -> list[Node]:
        return [child for child in self.children if child.field == field]

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in source order, parents first."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            if node.children:
                stack.extend(reversed(node.children))

    def tokens(self) -> list[Node]:
        found, stack = [], [self]  # `walk` would take twice as long, and this is called for every submission
        while stack:
            node = stack.pop()
            if node.children:
                stack += node.children[::-1]
            else:
                found.append(node)
        return found

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node:
            yield node
            node = node.parent


def parse_members(text: str) -> Node | None:
    """Methods and fields as the children of a `class_body`, or None where the syntax is broken."""
    body = _parse_inside(_CLASS_HEAD, text, "\n}")
    if body:
        body.children = body.children[1:-1]
        body.start, body.end = 0, len(text)
    return body


@lru_cache(maxsize=8192)
def parse_statement(text: str) -> Node | None:
    """One statement. The tree is shared between callers, who must not change it."""
    body = _parse_inside(_BODY_HEAD, text, "\n}}")
    statements = body.children[1]["body"].children[1:-1] if body else []
    if len(statements) != 1:
        return None
    statements[0].parent = None
    return statements[0]


def parse_expression(text: str) -> Node | None:
    """One expression; its offsets index its own `source`, which is longer than `text`."""
    statement = parse_statement(f"return {text};")
    return statement.named[0] if statement and statement.named else None


def unwrap(node: Node) -> Node:
    """The expression inside any parentheses."""
    while node.kind == "parenthesized_expression":
        node = node.children[1]
    return node


def check_size(text: str) -> None:
    if len(text) > MAX_SOURCE_CHARACTERS:
        raise LimitError(f"the code is longer than the limit of {MAX_SOURCE_CHARACTERS:,} characters")


def concrete_tree(text: str) -> tuple[tree_sitter.Node, Callable[[int], int]]:
    """tree-sitter's own tree, and the map from its byte offsets to string offsets. For this package only."""
    check_size(text)
    encoded = text.encode("utf-8", "replace")
    root = tree_sitter.Parser(LANGUAGE).parse(encoded).root_node
    if len(encoded) == len(text):
        return root, int
    starts_character = (byte & 0xC0 != 0x80 for byte in encoded)
    return root, list(accumulate(starts_character, initial=0)).__getitem__


def _parse_inside(head: str, text: str, tail: str) -> Node | None:
    root, offset = concrete_tree(head + text + tail)
    if root.has_error or root.child_count != 1:
        return None
    cursor = root.children[0].children[-1].walk()
    shift = len(head)
    top = parent = None
    depth = 0
    while True:
        raw = cursor.node
        assert raw is not None
        kind, field = intern(raw.type), cursor.field_name  # shared strings halve the memory that a class's trees take
        if kind not in _COMMENTS:
            start, end = offset(raw.start_byte) - shift, offset(raw.end_byte) - shift
            node: Node = Node(kind, raw.is_named, field and intern(field), start, end, parent, text)
            if parent:
                parent.children.append(node)
            top = top or node
            if kind not in _ONE_TOKEN and cursor.goto_first_child():
                parent, depth, node.children = node, depth + 1, []
                if depth > MAX_NESTING:
                    raise LimitError(f"the code is nested deeper than the limit of {MAX_NESTING} levels")
                continue
        while not cursor.goto_next_sibling():
            if parent is None or not cursor.goto_parent():
                return top
            parent, depth = parent.parent, depth - 1
