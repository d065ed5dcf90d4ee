"""Java text as a tree of plain nodes whose offsets index the Python string."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from sys import intern
from typing import NamedTuple

import tree_sitter

from kc_core.errors import LimitError
from kc_core.java.grammar import concrete_tree

MAX_SOURCE_CHARACTERS = 1_000_000
MAX_NESTING = 200  # levels of the syntax tree; keeps every recursive walk inside Python's stack

CLASS_KINDS = {f"{kind}_declaration": kind for kind in ("class", "interface", "enum", "record")}
CLASS_KINDS["annotation_type_declaration"] = "interface"
METHOD_KINDS = frozenset({"method_declaration", "constructor_declaration", "compact_constructor_declaration"})
STATEMENT_EXPRESSIONS = frozenset(
    {"assignment_expression", "update_expression", "method_invocation", "object_creation_expression"}
)
# The grammar takes any of these for a name where it expects one.
KEYWORDS = frozenset(
    """abstract assert boolean break byte case catch char class const continue default do double else enum extends false
    final finally float for goto if implements import instanceof int interface long native new null package private
    protected public return short static strictfp super switch synchronized this throw throws transient true try void
    volatile while""".split()  # noqa: SIM905
)

_LEFT_OUT = frozenset({"line_comment", "block_comment", "ERROR"})
_MAY_BE_MISREAD = frozenset({"update_expression", "cast_expression", "method_invocation"})
_NAMES = frozenset({"type_identifier", "scoped_type_identifier"})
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


def _parse_inside(head: str, text: str, tail: str) -> Node | None:
    def read(shown: str) -> _Tree | None:
        root, offset = concrete_tree(head + shown + tail)
        if root.has_error or root.child_count != 1:
            return None
        return _convert(root.children[0].children[-1], offset, -len(head), text)

    check_size(text)
    return _corrected(read, text, 0)


def parse_file(source: str, span: Span) -> tuple[Node, bool]:
    """The tree of one file in a longer text, without what cannot be read; and whether there is any such part."""
    is_broken = False

    def read(shown: str) -> _Tree:
        nonlocal is_broken
        root, offset = concrete_tree(shown)
        is_broken = root.has_error
        return _convert(root, offset, span.start, source)

    tree = _corrected(read, source[span.start : span.end], span.start)
    assert tree
    if tree.kind != "program":
        tree.kind, tree.children = "program", []
    tree.start, tree.end = span
    for member in tree.children:
        if member.kind == "local_variable_declaration":
            member.kind = "field_declaration"
    return tree, is_broken


_Tree = tuple[Node, list[Node]]  # the top node, and those that the grammar may have misread


def _convert(raw_top: tree_sitter.Node, offset: Callable[[int], int], shift: int, source: str) -> _Tree:
    start, end = offset(raw_top.start_byte) + shift, offset(raw_top.end_byte) + shift
    parent = top = Node(raw_top.type, True, None, start, end, None, source)
    top.children = siblings = []
    cursor, depth = raw_top.walk(), 1
    doubtful: list[Node] = []
    if not cursor.goto_first_child():
        return top, doubtful
    while True:
        raw = cursor.node
        assert raw is not None
        kind, field = intern(raw.type), cursor.field_name  # shared strings halve the memory that a class's trees take
        if kind not in _LEFT_OUT:
            start, end = offset(raw.start_byte) + shift, offset(raw.end_byte) + shift
            node = Node(kind, raw.is_named, field and intern(field), start, end, parent, source)
            siblings.append(node)
            if kind not in _ONE_TOKEN and cursor.goto_first_child():
                parent, depth = node, depth + 1
                node.children = siblings = []
                if kind in _MAY_BE_MISREAD:
                    doubtful.append(node)
                if depth > MAX_NESTING:
                    raise LimitError(f"the code is nested deeper than the limit of {MAX_NESTING} levels")
                continue
        while not cursor.goto_next_sibling():
            if parent.parent is None or not cursor.goto_parent():
                return top, doubtful
            parent, depth = parent.parent, depth - 1
            siblings = parent.children


def _corrected(read: Callable[[str], _Tree | None], text: str, shift: int) -> Node | None:
    """The grammar takes `(a.length) - 1` for a cast, so such names are shown to it as numbers and then put back."""
    names: dict[int, Node] = {}
    while tree := read(text):
        top, doubtful = tree
        misread = [node.children[1] for node in doubtful if node.kind == "cast_expression" and _is_no_cast(node)]
        if all(name.start in names for name in misread):
            for node in doubtful:
                _restore_constructor_call(node)
                _bind_postfix_first(node)
            for token in top.tokens() if names else ():
                if token.start in names:
                    _become(token, names[token.start])
            return top
        characters = list(text)
        for name in misread:
            names[name.start] = name
            characters[name.start - shift : name.end - shift] = "1" * (name.end - name.start)
        text = "".join(characters)
    return None


def _is_no_cast(cast: Node) -> bool:
    value = cast.children[-1]
    return cast.children[1].kind in _NAMES and value.kind == "unary_expression" and value.children[0].kind in "+-"


def _become(node: Node, name: Node) -> None:
    node.kind, node.children = "field_access" if name.children else "identifier", name.children
    for child, field in zip(node.children, ("object", None, "field"), strict=False):
        child.parent, child.field = node, field
        if field:
            _become(child, child)


def _bind_postfix_first(node: Node) -> None:
    """The grammar reads `-n++` as `(-n)++`, and `(char) n++` likewise, so the two nodes change places."""
    while node.kind == "update_expression" and node.children[0].kind in ("unary_expression", "cast_expression"):
        inner, sign = node.children
        *front, operand = inner.children
        node.kind, inner.kind = inner.kind, node.kind
        node.children, inner.children = [*front, inner], [operand, sign]
        inner.field, operand.field, inner.start, inner.end = operand.field, None, operand.start, node.end
        for child in front:
            child.parent = node
        sign.parent, node = inner, inner


def _restore_constructor_call(call: Node) -> None:
    """`this(...)` or `super(...)`, which was disguised as a method's call."""
    name, statement = call.children[0], call.parent
    is_keyword = name.field == "name" and name.text in ("this", "super")
    if is_keyword and statement and statement.kind == "expression_statement":
        name.kind, name.field = name.text, "constructor"
        statement.kind, statement.children = "explicit_constructor_invocation", call.children + statement.children[1:]
        for child in call.children:
            child.parent = statement
