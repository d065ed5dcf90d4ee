"""Mutation operators on statements: one too many, or in the wrong order, branch or block."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from kc_core.hints.repair.mutations import exchange, in_order
from kc_core.hints.repair.patch import Mutation
from kc_core.java.edits import Edits, TextEdit, insert
from kc_core.java.layout import (
    BLOCKS,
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


def restructurings(statement: Node) -> Iterator[Mutation]:
    parent = statement.parent
    if parent is None or not is_statement(statement):
        return
    if statement.kind != "local_variable_declaration" and (
        statement.kind not in BLOCKS or statement.field == "alternative"
    ):
        yield Mutation(
            parent if statement.field == "alternative" else statement, delete_statement(statement), "deletion"
        )
    if statement.kind == "if_statement":
        yield from _of_branches(statement)
    if statement.kind == "while_statement":
        yield Mutation(statement, (TextEdit(statement.children[0].span, "if"),), "keyword")
    if parent.kind in BLOCKS:
        yield from _missing_braces(statement, parent)
        yield from _moves(statement, parent)
    if statement.kind == "expression_statement" and operator_of(statement.children[0]) == "=":
        yield Mutation(
            statement,
            (TextEdit(Span(statement.start, statement.children[0]["operator"].end), "return"),),
            "early return",
        )


def _of_branches(choice: Node) -> Iterator[Mutation]:
    source, consequence, alternative = choice.source, choice["consequence"], choice.get("alternative")
    yield Mutation(choice, (TextEdit(choice.children[0].span, "while"),), "keyword")
    if choice.field == "alternative" and not alternative:
        yield Mutation(choice, (remove(source, Span(choice.start, choice["condition"].end)),), "plain else")
    if alternative is None:
        if choice.parent and choice.parent.kind in BLOCKS and statements_of(consequence):
            yield Mutation(choice, (TextEdit(choice.span, _lifted(consequence, choice)),), "drop if")
        return
    keyword = choice.children[-2]
    top = choice
    while top.field == "alternative" and top.parent:
        top = top.parent
    if alternative.kind == "if_statement":
        yield Mutation(top, (TextEdit(Span(keyword.start, alternative.start), ""),), "drop else")
        if choice is top and len(chain := list(_else_keywords(choice))) > 1:
            yield Mutation(top, tuple(remove(source, keyword.span) for keyword in chain), "drop else")
        later: Node | None = alternative
        while later and later.kind == "if_statement":
            conditions = exchange(choice["condition"], later["condition"])
            branches = exchange(consequence, later["consequence"])
            yield Mutation(choice, (conditions[0], branches[0], conditions[1], branches[1]), "order")
            later = later.get("alternative")
    else:
        yield Mutation(choice, exchange(consequence, alternative), "exchange")
        if choice.parent and choice.parent.kind in BLOCKS:
            yield Mutation(choice, _without_else(choice), "drop else")
        # An else that answers on a loop's first pass belongs after the loop.
        loop = next((above for above in choice.ancestors() if above.kind in LOOPS), None)
        if loop and len(inside := statements_of(alternative)) == 1:
            yield Mutation(loop, (*delete_statement(alternative), *insert_after(loop, one_line(inside[0]))), "move")


def _without_else(choice: Node) -> Edits:
    """What the else holds, as statements after the if."""
    text = _lifted(choice["alternative"], choice)
    return (TextEdit(Span(choice["consequence"].end, choice.end), text and line_break_before(choice) + text),)


def _lifted(branch: Node, choice: Node) -> str:
    """A branch's statements, indented as the if is."""
    inside = statements_of(branch)
    if not inside:
        return ""
    text = branch.source[inside[0].start : inside[-1].end]
    inner, outer = line_break_before(inside[0]), line_break_before(choice)
    return text if " " in (inner, outer) else text.replace(inner, outer)


def braces_by_indentation(body: Node) -> Iterator[Mutation]:
    """Braces for every if and loop whose indentation shows that more than one statement was meant."""
    edits: list[TextEdit] = []
    for block in (node for node in body.walk() if node.kind in BLOCKS):
        for position, statement in enumerate(block.named):
            inner, gap = statement.children[-1] if statement.children else statement, line_break_before(statement)
            if is_statement(inner) and inner.kind in SIMPLE_STATEMENTS and inner is not statement:
                meant = list(takewhile(partial(_is_deeper, gap), block.named[position + 1 :]))
                if meant:
                    edits += insert(statement.children[-2].end, " {"), insert(meant[-1].end, gap + "}")
    if edits:
        yield Mutation(body, in_order(edits), "braces")


def _is_deeper(gap: str, statement: Node) -> bool:
    own = line_break_before(statement)
    return statement.kind in SIMPLE_STATEMENTS and (own == " " or len(own) > len(gap))


def _else_keywords(choice: Node) -> Iterator[Node]:
    while (alternative := choice.get("alternative")) and alternative.kind == "if_statement":
        yield choice.children[-2]
        choice = alternative


def _missing_braces(statement: Node, block: Node) -> Iterator[Mutation]:
    """The statements after an if or a loop were meant to be in its body, or in an else."""
    following = [sibling for sibling in block.named if sibling.start >= statement.end]
    body = statement.children[-1]
    gap = line_break_before(statement)
    for last in following[:3]:
        if statement.kind == "if_statement" and not statement.get("alternative") and last.kind != "return_statement":
            yield Mutation(block, (insert(statement.end, " else {"), insert(last.end, gap + "}")), "add else")
        if is_statement(body) and body.kind in SIMPLE_STATEMENTS:
            yield Mutation(block, (insert(statement.children[-2].end, " {"), insert(last.end, gap + "}")), "braces")


def _moves(statement: Node, block: Node) -> Iterator[Mutation]:
    siblings = block.named
    position = siblings.index(statement)
    following = siblings[position + 1] if position + 1 < len(siblings) else None
    if following:
        yield Mutation(block, exchange(statement, following), "order")
        if statement.kind == following.kind == "if_statement":
            yield Mutation(block, (insert(following.start, "else "),), "add else")
    if len(statement.tokens()) > _MOVABLE_TOKENS or statement.kind in BLOCKS:
        return
    text, cut = one_line(statement), delete_statement(statement)
    holder = block.parent
    while holder and holder.field == "alternative":
        holder = holder.parent
    if holder and holder.parent and is_statement(holder):
        yield Mutation(holder.parent, in_order(insert_before(holder, text) + cut), "move")
        yield Mutation(holder.parent, in_order(cut + insert_after(holder, text)), "move")
    for offset, sibling in enumerate(siblings):
        if sibling.kind in LOOPS and offset != position and (inside := statements_of(sibling["body"])):
            pasted = insert_before(inside[0], text) if offset > position else insert_after(inside[-1], text)
            yield Mutation(block, in_order(cut + pasted), "move")
