"""Changes that undo a slip of structure: a statement too many, or in the wrong order, branch or block."""

from __future__ import annotations

from collections.abc import Iterator

from kc_core.hints.repair.slips import Change, exchange
from kc_core.java.edits import Edits, TextEdit, insert
from kc_core.java.layout import (
    LOOPS,
    SIMPLE_STATEMENTS,
    delete_statement,
    insert_after,
    insert_before,
    is_statement,
    line_break_before,
    operator_of,
    remove,
    statements_of,
)
from kc_core.java.patterns import one_line
from kc_core.java.syntax import Node, Span

_MOVABLE_TOKENS = 12


def restructurings(statement: Node) -> Iterator[Change]:
    parent = statement.parent
    if parent is None or not is_statement(statement):
        return
    if statement.kind != "local_variable_declaration" and (
        statement.kind != "block" or statement.field == "alternative"
    ):
        yield parent if statement.field == "alternative" else statement, delete_statement(statement), 0.5
    if statement.kind == "if_statement":
        yield from _of_branches(statement)
    if statement.kind == "while_statement":
        yield statement, (TextEdit(statement.children[0].span, "if"),), 0.5
    if parent.kind == "block":
        yield from _missing_braces(statement, parent)
        yield from _moves(statement, parent)
    if statement.kind == "expression_statement" and operator_of(statement.children[0]) == "=":
        yield statement, (TextEdit(Span(statement.start, statement.children[0]["operator"].end), "return"),), 1.5


def _of_branches(choice: Node) -> Iterator[Change]:
    source, consequence, alternative = choice.source, choice["consequence"], choice.get("alternative")
    yield choice, (TextEdit(choice.children[0].span, "while"),), 1.5
    if choice.field == "alternative" and not alternative:
        yield choice, (remove(source, Span(choice.start, choice["condition"].end)),), 0.5
    if alternative is None:
        return
    keyword = choice.children[-2]
    top = choice
    while top.field == "alternative" and top.parent:
        top = top.parent
    if alternative.kind == "if_statement":
        yield top, (TextEdit(Span(keyword.start, alternative.start), ""),), 0.5
        if choice is top and len(chain := list(_else_keywords(choice))) > 1:
            yield top, tuple(remove(source, keyword.span) for keyword in chain), 0.5
        later: Node | None = alternative
        while later and later.kind == "if_statement":
            conditions = exchange(choice["condition"], later["condition"])
            branches = exchange(consequence, later["consequence"])
            yield choice, (conditions[0], branches[0], conditions[1], branches[1]), 0
            later = later.get("alternative")
    else:
        yield choice, exchange(consequence, alternative), 0.5
        # An else that answers on a loop's first pass belongs after the loop.
        loop = next((above for above in choice.ancestors() if above.kind in LOOPS), None)
        if loop and len(inside := statements_of(alternative)) == 1:
            yield loop, (*delete_statement(alternative), *insert_after(loop, one_line(inside[0]))), 0


def _else_keywords(choice: Node) -> Iterator[Node]:
    while (alternative := choice.get("alternative")) and alternative.kind == "if_statement":
        yield choice.children[-2]
        choice = alternative


def _missing_braces(statement: Node, block: Node) -> Iterator[Change]:
    """The statements after an if or a loop were meant to be in its body, or in an else."""
    following = [sibling for sibling in block.named if sibling.start >= statement.end]
    body = statement.children[-1]
    gap = line_break_before(statement)
    for last in following[:3]:
        if statement.kind == "if_statement" and not statement.get("alternative") and last.kind != "return_statement":
            yield block, (insert(statement.end, " else {"), insert(last.end, gap + "}")), 1
        if is_statement(body) and body.kind in SIMPLE_STATEMENTS:
            yield block, (insert(statement.children[-2].end, " {"), insert(last.end, gap + "}")), 0


def _moves(statement: Node, block: Node) -> Iterator[Change]:
    siblings = block.named
    position = siblings.index(statement)
    following = siblings[position + 1] if position + 1 < len(siblings) else None
    if following:
        yield block, exchange(statement, following), 0
        if statement.kind == following.kind == "if_statement":
            yield block, (insert(following.start, "else "),), 0.5
    if len(statement.tokens()) > _MOVABLE_TOKENS or statement.kind == "block":
        return
    text, cut = one_line(statement), delete_statement(statement)
    holder = block.parent
    while holder and holder.field == "alternative":
        holder = holder.parent
    if holder and holder.parent and is_statement(holder):
        yield holder.parent, _in_order(insert_before(holder, text), cut), -1
        yield holder.parent, _in_order(cut, insert_after(holder, text)), -1
    for offset, sibling in enumerate(siblings):
        if sibling.kind in LOOPS and offset != position and (inside := statements_of(sibling["body"])):
            pasted = insert_before(inside[0], text) if offset > position else insert_after(inside[-1], text)
            yield block, _in_order(cut, pasted), -1


def _in_order(first: Edits, second: Edits) -> Edits:
    return tuple(sorted((*first, *second), key=lambda edit: edit.span))
