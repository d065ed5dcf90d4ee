"""Chooses the few tokens to underline, and the piece of code that a change is about."""

from __future__ import annotations

from itertools import accumulate, dropwhile

from kc_core.java.edits import Edits, TextEdit, landing
from kc_core.java.layout import BLOCKS, is_statement, is_value, operator_of
from kc_core.java.syntax import Node, Span
from kc_core.java.units import Unit
from kc_core.model.features.places import MAX_PLACE_TOKENS

TIGHT = MAX_PLACE_TOKENS
_READABLE = 12  # tokens
_CLOSERS = (")", "]", ";", "++", "--")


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
    leads = after and after[0].start == end and (edit.text[-1:].isspace() or edit.text[-1:] in "(!.")
    return after[:1] if leads or not before else before[-1:]


def mark(unit: Unit, edit: TextEdit, kind: str = "") -> Span:
    """What to underline for an edit that a patch of some kind made."""
    tokens = touched(unit, edit)
    if kind == "braces":
        return head(next(above for above in tokens[0].ancestors() if is_statement(above)))
    if tokens[0].kind in "{}" and len(tokens) == 1 and edit.text.strip().endswith((";", "}")) and tokens[0].parent:
        holder = tokens[0].parent  # a statement goes after or into this block
        return tokens[0].span if tokens[0].kind == "}" else head(holder.parent or holder)
    return underline(tokens)


def subject(node: Node) -> Node:
    """The smallest expression or statement around `node` that means something by itself."""
    for candidate in (node, *node.ancestors()):
        if candidate.kind not in BLOCKS and (is_statement(candidate) or _is_compound(candidate)):
            return candidate
        if candidate.kind in BLOCKS and candidate.named:
            return min(candidate.named, key=lambda s: min(abs(s.start - node.start), abs(s.end - node.end)))
    return node


def subject_after(fixed: Unit, edits: Edits, number: int) -> Node:
    """What one of the edits has become in the fixed code, with enough around it to be read alone."""
    start, end = landing(edits)[number]
    tokens = fixed.root.tokens()
    new = [token for token in tokens if token.start < end and token.end > start and token.kind not in "{}"]
    before = [token for token in tokens if token.end <= start]
    node = subject(_holder(new) if new else tokens[len(before)] if before[-1].kind == "(" else before[-1])
    if new and len(node.tokens()) > _READABLE * 2:
        inside = (part for part in node.walk() if part.children and start <= part.start and part.end <= end)
        node = next((part for part in inside if is_value(part) or is_statement(part)), node)
    if node.kind == "cast_expression" and node.parent and operator_of(node.parent) in ("/", "*"):
        return node.parent  # such a cast is about the arithmetic
    return _with_its_use(node, _READABLE)


def _with_its_use(node: Node, most_tokens: int) -> Node:
    """Arithmetic is right or wrong only for what it is used in, such as a loop's test."""
    while _is_arithmetic(node) and node.parent and len((around := subject(node.parent)).tokens()) <= most_tokens:
        node = around
    return node


def underline(tokens: list[Node]) -> Span:
    """At most TIGHT tokens, from these and what they are part of."""
    first, whole = tokens[0], subject(_holder(tokens))
    if len(tokens) == 1 and first.kind in "()" and first.parent and first.parent.kind == "parenthesized_expression":
        inside = first.parent.tokens()
        return underline([inside[1] if first.kind == "(" else inside[-2]])  # a bracket alone shows nothing
    if whole.span.contains(Span(first.start, tokens[-1].end)) and len(whole.tokens()) <= TIGHT:
        used = _with_its_use(whole, TIGHT)
        return used.span if is_value(used) else whole.span
    if len(tokens) == 1 and first.start == whole.start and whole.kind != "binary_expression":
        return head(whole)
    if len(tokens) == 1 and first.field == "operator" and first.parent:
        left, right = (side.tokens() for side in (first.parent.children[0], first.parent.children[-1]))
        chosen = [*left, first] if len(left) <= 3 and left != [first] else [first]
        if len(chosen) + len(right) <= TIGHT:
            chosen += right
        return Span(chosen[0].start, chosen[-1].end)
    if len(tokens) == 1:
        around = [node for node in first.ancestors() if is_value(node) and len(node.tokens()) <= TIGHT]
        return around[-1].span if around else first.span
    return _opening([token for token in tokens if token in _line_mates(first, _holder(tokens))])


def head(node: Node) -> Span:
    """The start of a node, up to its body or TIGHT tokens; of a long call, its name."""
    if node.kind == "method_invocation" and len(node.tokens()) > TIGHT:
        receiver = node.get("object")
        return Span(node.start if receiver and not receiver.children else node["name"].start, node["name"].end)
    if node.kind == "binary_expression" and len(node.tokens()) > TIGHT:
        return underline([node["operator"]])
    if node.kind.endswith("_declaration") and (name := node.get("name")):
        return name.span
    body = node.get("consequence") or node.get("body") if is_statement(node) else None
    tokens = [token for token in _line_mates(node.tokens()[0], node) if not body or token.end <= body.start]
    return _opening(tokens or node.tokens())


def _opening(tokens: list[Node]) -> Span:
    """The first TIGHT tokens, cut back so as not to begin or end within brackets or on an operator."""
    chosen = (list(dropwhile(lambda token: token.kind in ")]},.", tokens)) or tokens)[:TIGHT]
    while len(chosen) > 1 and not (_is_balanced(chosen) and _may_end(chosen[-1])):
        chosen.pop()
    return Span(chosen[0].start, chosen[-1].end)


def _may_end(token: Node) -> bool:
    if token.is_named:
        return token.field not in ("array", "object")
    return token.kind in _CLOSERS or (token.kind == ">" and token.field != "operator")


def _is_balanced(tokens: list[Node]) -> bool:
    depths = list(accumulate((token.kind in "([") - (token.kind in ")]") for token in tokens))
    return min(depths) >= 0 and depths[-1] == 0


def _holder(tokens: list[Node]) -> Node:
    holder = next(node for node in (tokens[0], *tokens[0].ancestors()) if node.end >= tokens[-1].end)
    return tokens[0] if holder.kind in (*BLOCKS, "class_body") else holder


def _is_arithmetic(node: Node) -> bool:
    return operator_of(node) in ("+", "-", "*", "/", "%") or node.kind in ("field_access", "update_expression")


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
