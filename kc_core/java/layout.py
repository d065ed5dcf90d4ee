"""Edits that put expressions and statements into code, with the brackets and layout that their place needs."""

import re

from kc_core.java.edits import Edits, TextEdit, insert
from kc_core.java.syntax import Node, Span

LOOPS = frozenset({"for_statement", "enhanced_for_statement", "while_statement", "do_statement"})
BLOCKS = frozenset({"block", "constructor_body"})
_SEQUENCES = BLOCKS | {"switch_block_statement_group"}
SIMPLE_STATEMENTS = frozenset({"expression_statement", "return_statement", "break_statement", "continue_statement"})
_BLANK, _LINE_BREAK = re.compile(r"\s*"), re.compile(r"[\r\n]")
_LEVELS = ("||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >> >>>", "+ -", "* / %")
PRECEDENCE = {operator: level for level, group in enumerate(_LEVELS, 2) for operator in group.split()}
UNARY, PRIMARY = 12, 13
_KIND_PRECEDENCE = {
    "assignment_expression": 0,
    "lambda_expression": 0,
    "ternary_expression": 1,
    "instanceof_expression": PRECEDENCE["<"],
    "unary_expression": UNARY,
    "cast_expression": UNARY,
}
_VALUES = frozenset(
    {"method_invocation", "array_access", "field_access", "identifier", "true", "false", "binary_expression"}
    | {"unary_expression", "ternary_expression", "cast_expression", "object_creation_expression"}
    | {"array_creation_expression", "assignment_expression", "update_expression"}
)


def operator_of(node: Node) -> str:
    """The operator of a binary, unary or assignment expression; empty for any other node."""
    operator = node.get("operator")
    return operator.kind if operator else ""


def is_statement(node: Node) -> bool:
    parent = node.parent
    if parent is None or parent.kind == "method_declaration":
        return False
    if parent.kind in _SEQUENCES:
        return node.is_named and node.kind != "switch_label"
    return node.field in ("body", "consequence", "alternative") and parent.kind in (*LOOPS, "if_statement")


def is_value(node: Node) -> bool:
    """Whether the node is an expression whose value is read. Parentheses do not count; their content does."""
    parent = node.parent
    if parent is None or not (node.kind in _VALUES or node.kind.endswith("_literal")):
        return False
    if parent.kind in ("expression_statement", "update_expression", "switch_label", "labeled_statement"):
        return False
    if node.field in ("name", "field", "init", "update"):
        return False
    return not (node.field == "left" and parent.kind == "assignment_expression")


def precedence(node: Node) -> int:
    if node.kind == "binary_expression":
        return PRECEDENCE[operator_of(node)]
    return _KIND_PRECEDENCE.get(node.kind, PRIMARY)


def required_precedence(place: Node) -> int:
    """How tightly an expression must bind to stand where `place` does without parentheses."""
    parent = place.parent
    if parent is None:
        return 0
    if parent.kind == "binary_expression":
        associative = operator_of(parent) in ("&&", "||")
        return precedence(parent) + (place.field == "right" and not associative)
    if parent.kind in ("unary_expression", "cast_expression"):
        return UNARY
    if place.field in ("object", "array"):
        return PRIMARY
    return 2 if parent.kind == "ternary_expression" and place.field == "condition" else 0


def bracket(text: str, binds: int, required: int) -> str:
    return text if binds >= required else f"({text})"


def replace_expression(place: Node, text: str, binds: int) -> Edits:
    return (TextEdit(place.span, bracket(text, binds, required_precedence(place))),)


def extend_expression(place: Node, operator: str, operand: str, first: bool = False) -> Edits:
    """`place operator operand`, or with the operand `first`. The operand is already bracketed as it needs."""
    level = PRECEDENCE[operator]
    inner, outer = precedence(place) < level, level < required_precedence(place)
    head = "(" * outer + (f"{operand} {operator} " if first else "") + "(" * inner
    tail = ")" * inner + ("" if first else f" {operator} {operand}") + ")" * outer
    return surround(place, head, tail)


def surround(place: Node, head: str, tail: str) -> Edits:
    return tuple(insert(offset, text) for offset, text in ((place.start, head), (place.end, tail)) if text)


def newline_of(source: str) -> str:
    return "\r\n" if "\r\n" in source else "\r" if "\r" in source and "\n" not in source else "\n"


def line_break_before(node: Node) -> str:
    """What separates `node` from a statement put next to it: a new line at its indentation, or else a space."""
    start = node.source.rfind("\n", 0, node.start) + 1
    start = node.source.rfind("\r", start, node.start) + 1 or start
    indentation = node.source[start : node.start]
    return newline_of(node.source) + indentation if start and not indentation.strip() else " "


def insert_before(statement: Node, text: str) -> Edits:
    if _in_sequence(statement):
        return (insert(statement.start, text + line_break_before(statement)),)
    return surround(statement, f"{{ {text} ", " }")


def insert_after(statement: Node, text: str) -> Edits:
    if not _in_sequence(statement):
        return surround(statement, "{ ", f" {text} }}")
    gap = line_break_before(statement)
    remark = re.compile(r"[ \t]*//[^\r\n]*").match(statement.source, statement.end)
    return (insert(remark.end() if remark and gap != " " else statement.end, gap + text),)


def delete_statement(statement: Node) -> Edits:
    parent = statement.parent
    assert parent
    if statement.field == "alternative":
        return (remove(statement.source, Span(parent.children[-2].start, statement.end)),)
    return (remove(statement.source, statement.span) if _in_sequence(statement) else TextEdit(statement.span, "{ }"),)


def remove(source: str, span: Span) -> TextEdit:
    """Delete a stretch with the blank space on one side, so that no empty line is left."""
    start, blank = span.start, _BLANK.match(source, span.end)
    assert blank
    while start and source[start - 1].isspace():
        start -= 1
    ends_line = _LINE_BREAK.search(blank[0]) or blank.end() == len(source)
    if ends_line or not _LINE_BREAK.search(source, start, span.start):
        return TextEdit(Span(start, span.end), "")
    return TextEdit(Span(span.start, blank.end()), "")


def statements_of(body: Node) -> list[Node]:
    """The statements of a block, or the one statement that stands in place of a block."""
    return body.named if body.kind in BLOCKS else [body] * body.is_named


def _in_sequence(statement: Node) -> bool:
    return statement.parent is not None and statement.parent.kind in _SEQUENCES
