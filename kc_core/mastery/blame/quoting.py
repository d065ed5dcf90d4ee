"""The wrong line and the corrected one, as they would stand on a slide: on one line each, without comments."""

from __future__ import annotations

from collections.abc import Sequence

from kc_core.java.edits import Edits, words
from kc_core.java.layout import is_statement
from kc_core.java.patterns import join_tokens
from kc_core.java.syntax import Node, Span
from kc_core.java.units import Unit
from kc_core.mastery.blame.changes import Change, edits_of

_SHORT = 30  # tokens
_MOST_TOKENS = 60
_TOKENS_AFTER_CUT = 15


def stretch_to_show(unit: Unit, changes: Sequence[Change], main: Change) -> Span:
    """All of a fix where that is short, or else its main change. A new `else` needs its `if` beside it."""

    def extent(change: Change) -> Span:
        is_new_else = change.parent.kind == "if_statement" and not change.old
        return Span(change.parent.start, change.span.end) if is_new_else else change.span

    extents = [extent(change) for change in changes]
    whole = Span(min(span.start for span in extents), max(span.end for span in extents))
    for span in (whole, extent(main)):
        if len(words(unit.text[slice(*span)])) <= _SHORT:
            return span
    return max(edits_of([main]), key=lambda edit: len(edit.text)).span


def quote(unit: Unit, span: Span) -> str:
    """The statement at the span or, of one with a body, its head."""
    return _spelled(unit, _line_at(unit, span))


def quote_mended(unit: Unit, span: Span, mended: Unit, edits: Edits) -> str:
    """What the edits make of `quote(unit, span)`."""
    start, end = _line_at(unit, span)
    growths = [(edit.span, len(edit.text) - edit.span.end + edit.span.start) for edit in edits]
    start += sum(growth for place, growth in growths if place.start < start)
    end += sum(growth for place, growth in growths if place.end <= end)
    return _spelled(mended, Span(start, end))


def _line_at(unit: Unit, span: Span) -> Span:
    tokens = unit.root.tokens()
    touched = [token for token in tokens if token.start < span.end and span.start < token.end]
    if not touched:
        touched = _beside(tokens, span.start)
    return Span(min(span.start, _head(touched[0]).start), max(span.end, _head(touched[-1]).end))


def _beside(tokens: Sequence[Node], offset: int) -> list[Node]:
    """For an insertion: the token after it or, at the end of a block, the last statement's."""
    before = [token for token in tokens if token.end <= offset and token.kind not in "{}"]
    after = [token for token in tokens if token.start >= offset]
    return after[:1] if after and (after[0].kind != "}" or not before) else before[-1:]


def _head(token: Node) -> Span:
    parent = token.parent
    if parent and token.kind == "{" and parent.field == "alternative" and parent.parent:
        keyword = parent.parent.children[-2]  # `else`
        return Span(keyword.start, parent.end if len(parent.named) == 1 else token.end)
    if token.kind in ("{", "}", "else"):
        return token.span
    holders = (node for node in token.ancestors() if is_statement(node) or node.kind.endswith("_declaration"))
    statement = next((node for node in holders if node.field != "init"), token)
    body = statement.get("consequence") or statement.get("body")
    if body is None:
        return _with_its_case(statement)
    if body is token:
        return Span(statement.start, body.end)
    return Span(statement.start, body.start) if token.start < body.start else Span(body.end, statement.end)


def _with_its_case(statement: Node) -> Span:
    """`return 0;` says little without the `if` or `else` of which it is the whole branch."""
    block = statement.parent
    branch = block if block and block.kind == "block" and len(block.named) == 1 else statement
    choice = branch.parent
    if choice is None or choice.kind != "if_statement":
        return statement.span
    return Span(choice.start if branch.field == "consequence" else choice.children[-2].start, branch.end)


def _spelled(unit: Unit, span: Span) -> str:
    tokens = [token for token in unit.root.tokens() if span.contains(token.span)]
    if len(tokens) > _MOST_TOKENS:
        return f"{_joined(tokens[: _MOST_TOKENS - _TOKENS_AFTER_CUT])} ... {_joined(tokens[-_TOKENS_AFTER_CUT:])}"
    return _joined(tokens) if tokens else ""


def _joined(tokens: Sequence[Node]) -> str:
    return join_tokens(tokens, [token.text for token in tokens])
