"""Writes a fix's new `if` statements the way that the student writes theirs."""

import re

from kc_core.java.edits import Edits, TextEdit, comments, insert, landing
from kc_core.java.layout import line_break_before, statements_of
from kc_core.java.syntax import Node, Span
from kc_core.java.units import Unit


def braces_for(fixed: Unit, edits: Edits) -> Edits:
    """Edits of the fixed code that brace each new `if`, where the student has a braced one and no other kind."""
    written = landing(edits)
    choices = [node for node in fixed.root.walk() if node.kind == "if_statement" and line_break_before(node) != " "]
    new = [node for node in choices if any(span.start <= node.start < span.end for span in written)]
    own = [node for node in choices if node not in new]
    if not own or any(node["consequence"].kind != "block" for node in own):
        return ()
    on_own_line = line_break_before(own[0]["consequence"]) != " "
    inside = own[0]["consequence"].named
    step = line_break_before(inside[0]).removeprefix(line_break_before(own[0])) if inside else ""
    step = step if re.fullmatch(r"[ \t]{2,}|\t", step) else "    "
    return tuple(edit for node in new for edit in _braced(node, on_own_line, step))


def else_if(statement: Node, condition: str, jump: str) -> Edits:
    """A guard before the first statement of an else, as one more branch laid out like the last. Else no edits."""
    holder = statement.parent
    branch = holder if holder and holder.kind == "block" and statement is holder.named[0] else statement
    choice = branch.parent
    if branch.field != "alternative" or choice is None or not (inside := statements_of(choice["consequence"])):
        return ()
    keyword, source = choice.children[-2], choice.source
    opening, closing = source[choice["condition"].end : inside[0].start], source[inside[-1].end : keyword.start]
    if comments(opening + closing):
        return ()
    return (insert(keyword.start, f"else if ({condition}){opening}{jump}{closing}"),)


def _braced(choice: Node, on_own_line: bool, step: str) -> Edits:
    body, gap = choice["consequence"], line_break_before(choice)
    if body.kind == "block" or choice.get("alternative"):
        return ()
    opening = (gap if on_own_line else " ") + "{" + gap + step
    return TextEdit(Span(choice["condition"].end, body.start), opening), insert(body.end, gap + "}")
