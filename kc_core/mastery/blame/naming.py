"""What kind of mistake a change puts right, in words that follow "23 students". Equal words make one group."""

from __future__ import annotations

from collections.abc import Sequence

from kc_core.java.edits import words
from kc_core.java.layout import LOOPS, is_statement
from kc_core.java.patterns import one_line
from kc_core.java.syntax import Node, unwrap
from kc_core.java.units import Unit, is_literal
from kc_core.mastery.blame.changes import Change, Kind
from kc_core.mastery.blame.expressions import name_expression_changes, name_missing_test

_EXITS = frozenset({"return_statement", "break_statement"})
_CRASHES = {
    "ArithmeticException": "divide by zero",
    "ArrayIndexOutOfBoundsException": "read past the end of an array",
    "ConcurrentModificationException": "change a collection while looping over it",
    "IndexOutOfBoundsException": "read past the end of a list",
    "InputMismatchException": "read input as the wrong type",
    "NoSuchElementException": "read more input than there is",
    "NullPointerException": "use a value that is null",
    "NumberFormatException": "read a number from text that is not one",
    "StackOverflowError": "recurse without end",
    "StringIndexOutOfBoundsException": "read past the end of a string",
}
WRONG_ORDER = "test the cases in the wrong order"
ENDLESS = "write a loop that never ends"


def name_crash(exception: str) -> str:
    return _CRASHES.get(exception, f"crash with {exception}")


def name_mistake(main: Change, together: Sequence[Change], changes: Sequence[Change], unit: Unit, mended: Unit) -> str:
    """`changes` is the whole fix, and `together` its part in one statement. Empty where nothing true can be said."""
    if any(node.kind == ";" and is_statement(node) for change in changes for node in change.old):
        return "end an if or a loop with a stray semicolon"
    before, after = _conditions(unit), _conditions(mended)
    if before != after and sorted(before) == sorted(after):
        return WRONG_ORDER
    if moved := _name_move(main, changes):
        return moved
    if main.kind is Kind.WRAP and is_statement(main.old[0]):
        return _name_wrapping(main)
    if main.kind is Kind.UNWRAP and is_statement(main.old[0]):
        return _name_unwrapping(main)
    old, new = ([node for node in side if node.is_named] for side in (main.old, main.new))
    if not any(map(is_statement, old + new)):
        return name_expression_changes(together, unit)
    if not old:
        return _name_addition(_only(new[0]), main.parent)
    return _name_replacement(_only(old[0]), _only(new[0])) if new else _name_removal(_only(old[0]))


def _name_move(main: Change, changes: Sequence[Change]) -> str:
    """One change takes a statement or a test away, and another puts it back elsewhere."""
    for other in changes:
        for giver, taker in ((main, other), (other, main)):
            taken, given = _moving(giver.old, giver), _moving(taker.new, taker)
            if giver is taker or not taken or not given or words(one_line(taken)) != words(one_line(given)):
                continue
            if taken.field == "condition":
                return WRONG_ORDER
            if _in_loop(taken) and not _in_loop(given) and taken.kind in _EXITS:
                return "leave a loop before it has seen every item"
            if _in_loop(taken) != _in_loop(given):
                return "put a step on the wrong side of a loop's brace"
            return "put two steps in the wrong order"
    return ""


def _moving(nodes: Sequence[Node], change: Change) -> Node | None:
    node = next((_only(node) for node in nodes if is_statement(node)), None)
    if node and node.kind == "if_statement":
        return node["condition"]
    return node if change.kind is Kind.REPLACE else None


def _name_wrapping(change: Change) -> str:
    wrapper = _only(change.new[0])
    if wrapper.kind == "if_statement":
        return name_missing_test(wrapper["condition"])
    if wrapper.kind in LOOPS:
        return "do once what needs a loop"
    others = [node for node in change.new[0].named if change.kept and not node.span.contains(change.kept.span)]
    return _name_addition(others[0], change.parent) if others and wrapper.kind == "block" else ""


def _name_unwrapping(change: Change) -> str:
    wrapper = _only(change.old[0])
    if wrapper.kind in LOOPS:
        return "repeat a step that should happen once"
    return "add a test that turns right cases away" if wrapper.kind == "if_statement" else ""


def _name_addition(statement: Node, parent: Node) -> str:
    if statement.kind == "if_statement":
        return name_missing_test(statement["condition"])
    if statement.kind in _EXITS and _in_loop(statement):
        return "keep looping after the answer is known"
    if statement.kind == "break_statement":
        return "let a switch case run into the next"
    if _prints(statement):
        return "leave out a line of output"
    if parent.kind == "if_statement":
        return "leave out the else case"
    if statement.kind in ("method_declaration", "constructor_declaration"):
        return "leave out a method that is asked for"
    if statement.kind == "expression_statement" and _is_store(statement.named[0]):
        return "forget to update a variable in a loop" if _in_loop(statement) else "forget to update a variable"
    return ""


def _name_removal(statement: Node) -> str:
    if _in_loop(statement) and statement.kind in _EXITS:
        return "leave a loop before it has seen every item"
    if statement.kind == "if_statement":
        return "give a case special treatment that it should not have"
    if _prints(statement):
        return "print something that is not asked for"
    if statement.kind == "expression_statement" and _is_store(statement.named[0]):
        return "overwrite a value that is still needed"
    return ""


def _name_replacement(old: Node, new: Node) -> str:
    if new.kind == "if_statement":
        return name_missing_test(new["condition"])
    if old.kind in _EXITS and _in_loop(old) and new.kind not in _EXITS:
        return "leave a loop before it has seen every item"
    if new.kind == "return_statement" and old.kind == "expression_statement" and _is_store(old.named[0]):
        return "carry on after the answer is known"
    if old.kind == "return_statement" and old.named and is_literal(unwrap(old.named[0])):
        return "return a fixed value where it must be worked out"
    return ""


def _conditions(unit: Unit) -> list[str]:
    return [one_line(node["condition"]) for node in unit.root.walk() if node.kind == "if_statement"]


def _only(statement: Node) -> Node:
    """The statement inside any braces that hold nothing else."""
    while statement.kind == "block" and len(statement.named) == 1:
        statement = statement.named[0]
    return statement


def _in_loop(node: Node) -> bool:
    return any(above.kind in LOOPS for above in node.ancestors())


def _is_store(node: Node) -> bool:
    return node.kind in ("assignment_expression", "update_expression")


def _prints(statement: Node) -> bool:
    return one_line(statement).startswith(("System.out.print", "IO.print"))
