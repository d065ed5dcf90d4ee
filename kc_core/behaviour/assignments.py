"""Assignment, compound assignment, `++` and `--`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

from kc_core.behaviour import types
from kc_core.behaviour.arithmetic import to_int
from kc_core.behaviour.context import Context, Variable
from kc_core.behaviour.expressions import bad_subscript, own_field, read, subscript
from kc_core.behaviour.machine import Code, Frame, Machine
from kc_core.behaviour.operators import cast_to, operate
from kc_core.behaviour.typed import Typed, constant, convert
from kc_core.java.rejections import Unsupported, WouldNotCompile
from kc_core.java.syntax import Node, unwrap

Gives = Literal["old", "new", "nothing"]
_BIND_TIGHTER = ("binary_expression", "unary_expression", "ternary_expression")
_ONE = constant(1, "int")


def assignment(context: Context, node: Node, is_statement: bool = False) -> Typed:
    left, sign, right = node.children
    if node.field in ("right", "operand", "alternative") and node.parent and node.parent.kind in _BIND_TIGHTER:
        raise WouldNotCompile("this assignment needs parentheses around it", node)  # the grammar lets it pass
    left, symbol = unwrap(left), sign.kind[:-1]
    gives: Gives = "nothing" if is_statement else "new"
    if symbol:

        def compute(old: Typed) -> Typed:
            return cast_to(operate(context.machine, symbol, old, context.expression(right), node), old.type, node)

        return _change(context, left, compute, gives)
    if left.kind != "array_access":
        variable = _variable(context, left)
        return Typed(store(context.machine, variable, context.value(right, variable.type).code, gives), variable.type)
    array, index = subscript(context, left)
    array_code, index_code, code = array.code, index.code, context.value(right, array.type[:-2]).code

    def store_element(f: Frame) -> Any:
        items, at, value = array_code(f), index_code(f), code(f)
        if items is None or not 0 <= at < len(items):
            raise bad_subscript(items, at, left)
        items[at] = value
        return None if is_statement else value

    return Typed(store_element, array.type[:-2])


def update(context: Context, node: Node, is_statement: bool = False) -> Typed:
    first, second = node.children
    is_prefix = first.kind in ("++", "--")
    symbol, target = (first.kind[0], unwrap(second)) if is_prefix else (second.kind[0], unwrap(first))
    if first.kind in ("unary_expression", "cast_expression"):
        raise Unsupported("the grammar reads `-n++` as `(-n)++`", node)
    if is_statement and target.kind == "identifier" and (variable := _variable(context, target)).type == "int":
        slot, step = variable.slot, 1 if symbol == "+" else -1

        def count(f: Frame) -> None:
            n = f[slot] + step
            f[slot] = n if -0x3FFFFFFF < n < 0x3FFFFFFF else to_int(n)

        if not variable.is_field:
            return Typed(count, "int")

    def compute(old: Typed) -> Typed:
        primitive = types.unboxed(old.type)
        if primitive not in types.NUMERIC:
            raise WouldNotCompile(f"{symbol * 2} cannot be used on {old.type}", node)
        return convert(operate(context.machine, symbol, old, _ONE, node), primitive, node)

    return _change(context, target, compute, "nothing" if is_statement else "new" if is_prefix else "old")


def store(machine: Machine, variable: Variable, code: Code, gives: Gives = "nothing") -> Code:
    slot, is_field, fields = variable.slot, variable.is_field, machine.fields

    def store_local(f: Frame) -> None:
        f[slot] = code(f)

    def store_anywhere(f: Frame) -> Any:
        holder = fields if is_field else f
        old = holder[slot]
        new = holder[slot] = code(f)
        return new if gives == "new" else old if gives == "old" else None

    return store_local if gives == "nothing" and not is_field else store_anywhere


def _variable(context: Context, target: Node) -> Variable:
    variable = None
    if target.kind == "identifier":
        variable = context.variable(target, context.scope)
    elif target.kind == "field_access":
        variable = own_field(context, target)
    if variable is None:
        context.expression(target)  # an unknown name is a better reason than the one below
    if variable is None or variable.is_final:
        raise WouldNotCompile(f"{target.text} cannot be assigned", target)
    return variable


def _change(context: Context, target: Node, compute: Callable[[Typed], Typed], gives: Gives) -> Typed:
    if target.kind != "array_access":
        variable = _variable(context, target)
        new = compute(read(context.machine, variable))
        return Typed(store(context.machine, variable, new.code, gives), variable.type)
    array, index = subscript(context, target)
    held = [None]  # an operator reads its left operand first, so nothing can overwrite this before it is read
    array_code, index_code, code = array.code, index.code, compute(Typed(lambda f: held[0], array.type[:-2])).code

    def change_element(f: Frame) -> Any:
        items, at = array_code(f), index_code(f)
        if items is None or not 0 <= at < len(items):
            raise bad_subscript(items, at, target)
        old = held[0] = items[at]
        new = items[at] = code(f)
        return None if gives == "nothing" else new if gives == "new" else old

    return Typed(change_element, array.type[:-2])


RULES = {"assignment_expression": assignment, "update_expression": update}
