"""A fix's code on one line: in full, or as a shape whose blanks leave the student's work still to do."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from kc_core.java.layout import is_value
from kc_core.java.patterns import join_tokens
from kc_core.java.syntax import Node, Span

BLANK = "___"
_LONG = 24  # tokens


def sketch(node: Node, blanks: Collection[Node] = ()) -> str:
    """A long statement's body is left out."""
    tokens, tail = node.tokens(), ""
    body = node.get("consequence") or node.get("body")
    if len(tokens) > _LONG and body and node.kind.endswith(("statement", "declaration")):
        tokens, tail = [token for token in tokens if token.end <= body.start], " { ... }"
    hidden = {token: blank for blank in blanks for token in blank.tokens()}
    kept = [token for token in tokens if token not in hidden or token.start == hidden[token].start]
    # A blank is spaced as a name would be, whatever its code began with.
    spaced = [_first_name(hidden[token]) if token in hidden else token for token in kept]
    return join_tokens(spaced, [BLANK if token in hidden else token.text for token in kept]) + tail


def shape(node: Node, written: Sequence[Span]) -> str | None:
    """The node with blanks for what a fix wrote. Where that is only form, such as brackets, for its operands."""
    new = {token for token in node.tokens() if any(s.start < token.end and token.start < s.end for s in written)}
    if not new:
        return None
    blanks = list(_decisions(node, new, is_top=True)) or [part for part in node.walk() if _is_operand(part)]
    text = sketch(node, blanks)
    return text if BLANK in text and text.strip("_;() ") else None


def _decisions(node: Node, new: set[Node], is_top: bool = False) -> Iterator[Node]:
    """The new values, and the new operators and names between old ones."""
    tokens = node.tokens()
    if new.isdisjoint(tokens) or _is_class_name(node):
        return
    if not node.children:
        parent = node.parent
        assert parent
        is_swapped = node.field in ("operator", "name", "field", "type") and parent.kind != "unary_expression"
        if _is_operand(node) or (is_swapped and new.intersection(parent.tokens()) == {node}):
            yield node
    elif is_value(node) and new.issuperset(tokens) and not (is_top and node.kind == "method_invocation"):
        yield node
    else:
        for child in node.children:
            yield from _decisions(child, new)


def _is_operand(node: Node) -> bool:
    is_target = node.kind == "identifier" and node.parent and node.parent.kind.endswith("_expression")
    return not node.children and bool(is_value(node) or is_target) and not _is_class_name(node)


def _is_class_name(node: Node) -> bool:
    """`Math` or `System.out` before a dot."""
    receiver = node.field == "object" and node.kind in ("identifier", "field_access")
    return receiver and node.text[0].isupper()


def _first_name(node: Node) -> Node:
    tokens = node.tokens()
    return next((token for token in tokens if token.is_named), tokens[0])
