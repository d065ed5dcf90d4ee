"""What a quick fix is called. It quotes whole expressions and statements, never half of one."""

from __future__ import annotations

from typing import NamedTuple

from kc_core.hints.places import node_at, subject
from kc_core.java.edits import Edits, TextEdit, apply
from kc_core.java.layout import is_statement, is_value
from kc_core.java.syntax import Node, parse_statement
from kc_core.java.units import Unit

_LONG_QUOTE = 90  # characters


class Rearrangement(NamedTuple):
    remark: str
    title: str


# Patches that write no new code, and so are told in words.
REARRANGEMENTS = {
    "order": Rearrangement("This comes in the wrong order.", "Change the order"),
    "move": Rearrangement("This statement is in the wrong place.", "Move the statement"),
    "braces": Rearrangement("Without braces, only the first statement after this belongs to it.", "Add braces"),
    "drop if": Rearrangement(
        "What is inside this if is needed in other cases too.", "Remove the if, and keep its body"
    ),
    "drop else": Rearrangement("What follows this else is needed in the other case too.", "Remove the else"),
    "add else": Rearrangement("This also runs when the if before it has just run.", "Add an else"),
    "inversion": Rearrangement("The answers are the wrong way round.", "Turn the answers round"),
}


def title_of(unit: Unit, edits: Edits, main: int, kind: str = "") -> str:
    if kind in REARRANGEMENTS:
        return REARRANGEMENTS[kind].title
    edit = edits[main]
    old, new = _one_line(unit.text[slice(*edit.span)]), _one_line(edit.text)
    if not old and parse_statement(f"{{{new.removeprefix('else ')}}}"):
        title, told = (f"Add `{new}`" if len(new) <= _LONG_QUOTE else "Add the missing step"), 1
    elif not new and parse_statement(f"{{{old}}}"):
        title, told = (f"Remove `{old}`" if len(old) <= _LONG_QUOTE else "Remove the marked statement"), 1
    else:
        title, told = _replacement(unit, edits, edit)
    more = sum(bool((unit.text[slice(*each.span)] + each.text).strip("(){} \t\r\n")) for each in edits) - told
    return title + (f", and {more} more change{'s' if more > 1 else ''}" if more > 0 else "")


def _replacement(unit: Unit, edits: Edits, edit: TextEdit) -> tuple[str, int]:
    """The title, and how many of the edits it shows."""
    start = node_at(unit, edit.span)
    if is_value(start) and not start.children and subject(start).span.contains(start.span):
        start = subject(start) if len(subject(start).text) <= _LONG_QUOTE // 3 else start
    for node in (start, *start.ancestors()):
        if not _is_quotable(node):
            continue
        body = node.get("consequence") or node.get("body") if not is_value(node) else None
        span = node.span._replace(end=body.start) if body and edit.span.end <= body.start else node.span
        inside = [each for each in edits if span.contains(each.span)]
        old, new = _one_line(unit.text[slice(*span)]), _one_line(apply(unit.text, inside, span))
        if max(len(old), len(new)) > _LONG_QUOTE:
            break
        if all(new.count(opening) == new.count(closing) for opening, closing in ("()", "{}")):
            return f"Change `{old}` to `{new}`", len(inside)
    return "Change the marked code", 1


def _is_quotable(node: Node) -> bool:
    return is_value(node) or is_statement(node) or node.field in ("init", "update") or node.kind.endswith("declaration")


def _one_line(text: str) -> str:
    return " ".join(filter(None, map(str.strip, text.splitlines())))
