"""Assignment, compound assignment, `++` and `--`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

from kc_core.interpreter.compiler.arrays import bad_subscript, store_check, subscript
from kc_core.interpreter.compiler.context import Context, known
from kc_core.interpreter.compiler.operands import INLINE, Operand, constant, convert, local, unbox
from kc_core.interpreter.compiler.operators import operate
from kc_core.interpreter.compiler.strings import concatenate
from kc_core.interpreter.compiler.variables import before_static, field_place, static_field
from kc_core.interpreter.machine import Code, Frame, Machine
from kc_core.interpreter.stops import null_pointer
from kc_core.java.declared import VariableSymbol
from kc_core.java.rejections import Unsupported
from kc_core.java.syntax import Node, unwrap
from kc_core.java.types import BOOLEAN, INT, STRING, Type, promoted, unboxed

Gives = Literal["old", "new", "nothing"]
Change = Callable[[Operand], Operand]  # the new value, from the old one
_SHIFTS = ("<<", ">>", ">>>")


def assignment(context: Context, node: Node, is_statement: bool = False) -> Operand:
    left, sign, right = node.children
    target, symbol = unwrap(left), sign.kind[:-1]
    java_type = context.type_of(target)
    gives: Gives = "nothing" if is_statement else "new"
    if not symbol:
        return Operand(_store(context, target, context.value_as(right, java_type), gives), java_type)

    variable = context.typed.variable(target)
    is_total = symbol == "+" and java_type is INT and context.typed.type_of(right) is INT
    if is_statement and is_total and variable and variable.kind != "field":
        slot, wrap = context.routine.slot(variable.name), context.machine.wraps[INT]
        code = context.expression(right).code

        def add(f: Frame) -> None:
            n = f[slot] + code(f)
            f[slot] = n if -0x3FFFFFFF < n < 0x3FFFFFFF else wrap(n)

        return Operand(add, INT)

    def change(old: Operand) -> Operand:
        operand = context.expression(right)
        if symbol == "+" and STRING in (old.type, operand.type):
            return concatenate(context.machine, [old, operand], node)
        return _combined(context.machine, symbol, old, operand, node)

    return Operand(_change(context, target, java_type, change, gives), java_type)


def update(context: Context, node: Node, is_statement: bool = False) -> Operand:
    first, second = node.children
    is_prefix = first.kind in ("++", "--")
    symbol, target = (first.kind[0], unwrap(second)) if is_prefix else (second.kind[0], unwrap(first))
    java_type = context.type_of(target)
    if is_statement and (counter := counter_of(context, node)):
        (slot, step), wrap = counter, context.machine.wraps[INT]

        def count(f: Frame) -> None:
            n = f[slot] + step
            f[slot] = n if -0x3FFFFFFF < n < 0x3FFFFFFF else wrap(n)

        return Operand(count, INT)
    gives: Gives = "nothing" if is_statement else "new" if is_prefix else "old"
    code = _change(
        context, target, java_type, lambda old: _combined(context.machine, symbol, old, constant(1, INT), node), gives
    )
    return Operand(code, java_type)


def store_local(slot: int, operand: Operand) -> Code:
    code, value = operand.code, operand.value

    def store_constant(f: Frame) -> None:
        f[slot] = value

    def store(f: Frame) -> None:
        f[slot] = code(f)

    return store_constant if operand.slot == INLINE else store


def counter_of(context: Context, node: Node) -> tuple[int, int] | None:
    """The slot and the step, if this is `++` or `--` on a local `int`."""
    if node.kind != "update_expression":
        return None
    variable = context.typed.variable(unwrap(node.named[0]))
    if variable is None or variable.kind == "field" or variable.type is not INT:
        return None
    return context.routine.slot(variable.name), 1 if any(child.kind == "++" for child in node.children) else -1


def _combined(machine: Machine, symbol: str, old: Operand, operand: Operand, node: Node) -> Operand:
    a, b = unbox(old, node), unbox(operand, node)
    if a.type is not BOOLEAN:
        wide = promoted(a.type, INT if symbol in _SHIFTS else b.type)
        a, b = convert(a, wide, node), b if symbol in _SHIFTS else convert(b, wide, node)
    return convert(convert(operate(machine, symbol, a, b, node), unboxed(old.type), node), old.type, node)


def _store(context: Context, target: Node, operand: Operand, gives: Gives) -> Code:
    code, is_statement = operand.code, gives == "nothing"
    if target.kind == "array_access":
        array, index = subscript(context, target)
        array_code, index_code, array_slot, index_slot = array.code, index.code, array.slot, index.slot
        check = store_check(context, context.type_of(target), target)

        def store_element(f: Frame) -> Any:
            items = f[array_slot] if array_slot >= 0 else array_code(f)
            at = f[index_slot] if index_slot >= 0 else index_code(f)
            value = code(f)
            if items is None or not 0 <= at < len(items):
                raise bad_subscript(items, at, target)
            if check:
                check(items, value)
            items[at] = value
            return None if is_statement else value

        return store_element
    variable = known(context.typed.variable(target), target)
    if variable.kind != "field":
        return _store_variable(context.routine.slot(variable.name), operand, gives)
    if variable.is_static:
        return _store_static(context, target, variable, code, gives)
    holder, slot = field_place(context, target, variable)
    holder_code, holder_slot = holder.code, holder.slot

    def store_field(f: Frame) -> Any:
        instance = f[holder_slot] if holder_slot >= 0 else holder_code(f)
        value = code(f)
        if instance is None:
            raise null_pointer(target)
        instance.fields[slot] = value
        return None if is_statement else value

    return store_field


def _store_variable(slot: int, operand: Operand, gives: Gives) -> Code:
    code = operand.code

    def store(f: Frame) -> Any:
        old = f[slot]
        new = f[slot] = code(f)
        return new if gives == "new" else old

    return store_local(slot, operand) if gives == "nothing" else store


def _store_static(context: Context, target: Node, field: VariableSymbol, code: Code, gives: Gives) -> Code:
    if field.owner is None or field.owner.is_library:
        raise Unsupported(f"changing {field.name} is not supported", target)
    before, statics = before_static(context, target, field), context.machine.statics
    first_read = context.classes.static_value

    def store(f: Frame) -> Any:
        if before:
            before(f)
        new = code(f)
        old = statics[field] if field in statics else first_read(field)
        statics[field] = new
        return None if gives == "nothing" else new if gives == "new" else old

    return store


def _change(context: Context, target: Node, java_type: Type, change: Change, gives: Gives) -> Code:
    variable = None if target.kind == "array_access" else known(context.typed.variable(target), target)
    if variable and variable.kind != "field":
        slot = context.routine.slot(variable.name)
        return _store_variable(slot, change(local(slot, java_type)), gives)
    if variable and variable.is_static:
        code = change(Operand(static_field(context, target, variable), java_type)).code
        return _store_static(context, target, variable, code, gives)
    held = [None]  # an operator reads its left operand first, so nothing can overwrite this before it is read
    code = change(Operand(lambda f: held[0], java_type)).code
    if variable:
        holder, slot = field_place(context, target, variable)
        holder_code = holder.code

        def change_field(f: Frame) -> Any:
            instance = holder_code(f)
            if instance is None:
                raise null_pointer(target)
            fields = instance.fields
            old = held[0] = fields[slot]
            new = fields[slot] = code(f)
            return None if gives == "nothing" else new if gives == "new" else old

        return change_field
    array, index = subscript(context, target)
    array_code, index_code = array.code, index.code

    def change_element(f: Frame) -> Any:
        items, at = array_code(f), index_code(f)
        if items is None or not 0 <= at < len(items):
            raise bad_subscript(items, at, target)
        old = held[0] = items[at]
        new = items[at] = code(f)
        return None if gives == "nothing" else new if gives == "new" else old

    return change_element


RULES = {"assignment_expression": assignment, "update_expression": update}
