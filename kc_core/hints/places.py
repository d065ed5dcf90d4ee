"""Chooses the few tokens to underline, and the piece of code that a change is about."""

from __future__ import annotations

from kc_core.java.edits import Edits, TextEdit, landing
from kc_core.java.layout import is_statement, is_value
from kc_core.java.syntax import Node, Span
from kc_core.java.units import Unit

TIGHT = 8  # tokens


def node_at(unit: Unit, span: Span) -> Node:
    """The smallest node that holds the span."""
    node = unit.root
    while inner := next((child for child in node.children if child.span.contains(span)), None):
        node = inner
    return node


def touched(unit: Unit, edit: TextEdit) -> list[Node]:
    """The tokens that an edit changes or, for an insertion, the one that it attaches to."""
    tokens = unit.root.tokens()
    start, end = edit.span
    if changed := [token for token in tokens if token.start < end and token.end > start]:
        return changed
    before = [token for token in tokens if token.end <= start]
    after = tokens[len(before) :]
    leads = after and after[0].start == end and (edit.text[-1:].isspace() or edit.text[-1:] in "(!")
    return after[:1] if leads or not before else before[-1:]


def subject(node: Node) -> Node:
    """The smallest expression or statement around `node` that means something by itself."""
    for candidate in (node, *node.ancestors()):
        if candidate.kind != "block" and (is_statement(candidate) or _is_compound(candidate)):
            return candidate
        if candidate.kind == "block" and candidate.named:
            return min(candidate.named, key=lambda s: min(abs(s.start - node.start), abs(s.end - node.end)))
    return node


def subject_after(fixed: Unit, edits: Edits, number: int) -> Node:
    """What one of the edits has become in the fixed code."""
    start, end = landing(edits)[number]
    tokens = fixed.root.tokens()
    new = [token for token in tokens if token.start < end and token.end > start]
    if edits[number].text.strip() and new:
        whole = node_at(fixed, Span(new[0].start, new[-1].end))
        return subject(whole if whole.kind != "block" else next((t for t in new if t.kind not in "{}"), new[0]))
    return subject([token for token in tokens if token.end <= start][-1])


def underline(tokens: list[Node]) -> Span:
    """At most TIGHT tokens, from these and what they are part of."""
    whole = subject(next(n for n in (tokens[0], *tokens[0].ancestors()) if n.end >= tokens[-1].end))
    if whole.span.contains(Span(tokens[0].start, tokens[-1].end)):
        if len(whole.tokens()) <= TIGHT:
            return whole.span
        if tokens[0].start == whole.start and len(tokens) == 1:
            return head(whole)
    around = _line_mates(tokens[0], whole)
    first = around.index(tokens[0])
    changed = min(len(tokens), TIGHT, len(around) - first)
    margin = 0 if changed > 2 else 2
    chosen = around[max(0, first - margin) : first + changed + margin]
    return Span(chosen[0].start, chosen[-1].end)


def head(node: Node) -> Span:
    """The start of a node, up to its body or TIGHT tokens."""
    body = node.get("consequence") or node.get("body") if is_statement(node) else None
    tokens = [token for token in _line_mates(node.tokens()[0], node) if not body or token.end <= body.start]
    return Span(node.start, (tokens or node.tokens())[:TIGHT][-1].end)


def _line_mates(token: Node, within: Node) -> list[Node]:
    source = token.source
    mates = [t for t in within.tokens() if "\n" not in source[min(t.start, token.start) : max(t.start, token.start)]]
    return mates if token in mates else [token]


def _is_compound(node: Node) -> bool:
    if node.kind in ("assignment_expression", "update_expression"):
        return node.field in ("init", "update") or is_value(node)
    if node.parent and node.parent.field == "condition":
        return node.is_named
    return is_value(node) and len(node.children) > 2
