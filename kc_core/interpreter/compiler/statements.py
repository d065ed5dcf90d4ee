"""Blocks, declarations, `if` and jumps. A statement's code returns None to go on, and otherwise a signal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from kc_core.interpreter.compiler import assignments
from kc_core.interpreter.compiler.context import Context
from kc_core.interpreter.compiler.fast_paths import branch
from kc_core.interpreter.compiler.operands import INLINE, Operand, constant
from kc_core.interpreter.machine import Code, Frame
from kc_core.interpreter.signals import BREAK, CONTINUE, NOTHING, UNSET, Jump
from kc_core.interpreter.stops import null_pointer
from kc_core.java.syntax import Node
from kc_core.java.types import BOOLEAN, OBJECT, VOID


def do_nothing(f: Frame) -> None:
    return None


def sequence(codes: Sequence[Code]) -> Code:
    codes = [code for code in codes if code is not do_nothing]
    if len(codes) < 2:
        return codes[0] if codes else do_nothing
    if len(codes) == 3:
        one, two, three = codes
        return lambda f: three(f) if (signal := one(f)) is None and (signal := two(f)) is None else signal
    if len(codes) == 2:
        first, second = codes
        return lambda f: second(f) if (signal := first(f)) is None else signal

    def run(f: Frame) -> Any:
        for code in codes:
            signal = code(f)
            if signal is not None:
                return signal
        return None

    return run


def block(context: Context, node: Node) -> Code:
    return sequence([context.statement(child) for child in node.children[1:-1]])


def empty(context: Context, node: Node) -> Code:
    return do_nothing


def expression_statement(context: Context, node: Node) -> Code:
    inner = node.children[0]
    return context.statement(inner) if inner.kind == "switch_expression" else effect(context, inner)


def effect(context: Context, node: Node) -> Code:
    """An expression whose value is dropped."""
    if node.kind in assignments.RULES and context.is_plain(node):
        return assignments.RULES[node.kind](context, node, True).code
    operand = context.expression(node)
    code = operand.code
    if operand.type is VOID:
        return code

    def run(f: Frame) -> None:
        code(f)

    return run


def declaration(context: Context, node: Node) -> Code:
    return sequence([initialisation(context, declarator) for declarator in node.all("declarator")])


def initialisation(context: Context, declarator: Node) -> Code:
    """Of a local variable or a resource."""
    name, value = declarator["name"], declarator.get("value")
    slot = context.declare(name)
    if value is None:
        return assignments.store_local(slot, constant(UNSET, OBJECT))
    variable = context.typed.variable(name)
    initial = context.value_as(value, variable.type) if variable else context.value(value)  # `_` is no variable
    return assignments.store_local(slot, initial)


def condition(context: Context, node: Node) -> Code:
    return context.value_as(node, BOOLEAN).code


def if_statement(context: Context, node: Node) -> Code:
    children = node.children
    otherwise = context.statement(children[4]) if len(children) > 3 else None
    return branch(context.value_as(children[1], BOOLEAN), context.statement(children[2]), otherwise)


def hand_up(result: Operand) -> Code:
    """A value as the signal of a `return` or `yield`."""
    code = result.code
    if result.type.is_primitive or (result.slot == INLINE and result.value is not None):
        return code
    return lambda f: NOTHING if (value := code(f)) is None else value


def return_statement(context: Context, node: Node) -> Code:
    return (lambda f: NOTHING) if len(node.children) == 2 else hand_up(context.value(node.children[1]))


def yield_statement(context: Context, node: Node) -> Code:
    return hand_up(context.value(node.children[1]))


def jump(context: Context, node: Node) -> Code:
    keyword, label = node.children[:2]
    signal = Jump(keyword.kind, label.text) if label.is_named else BREAK if keyword.kind == "break" else CONTINUE
    return lambda f: signal


def labelled(context: Context, node: Node) -> Code:
    body, leave = context.statement(node.children[2]), Jump("break", node.children[0].text)
    return lambda f: None if type(signal := body(f)) is Jump and signal == leave else signal


def synchronized(context: Context, node: Node) -> Code:
    lock, body = context.expression(node.children[1]).code, context.statement(node["body"])

    def run(f: Frame) -> Any:
        if lock(f) is None:
            raise null_pointer(node)
        return body(f)

    return run


_LOCAL_TYPES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")
RULES = {
    **dict.fromkeys((";", *_LOCAL_TYPES), empty),
    "block": block,
    "constructor_body": block,
    "expression_statement": expression_statement,
    "local_variable_declaration": declaration,
    "if_statement": if_statement,
    "return_statement": return_statement,
    "yield_statement": yield_statement,
    "break_statement": jump,
    "continue_statement": jump,
    "labeled_statement": labelled,
    "synchronized_statement": synchronized,
}
