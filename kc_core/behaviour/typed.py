"""A compiled expression with its static type, and conversions between types."""

from __future__ import annotations

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from kc_core.behaviour import types
from kc_core.behaviour.arithmetic import numeric_cast
from kc_core.behaviour.machine import Code, Frame, Interrupted, Machine, null_pointer
from kc_core.behaviour.printing import PLAIN_WRITERS, writer
from kc_core.java.rejections import WouldNotCompile
from kc_core.java.syntax import Node

COMPUTED = -1
INLINE = -2


class Typed:
    """`value` is set for a constant expression, and `stands_for` where a hole has taken the place of one.

    `slot` lets an operator skip calling `code`: it is a local variable's place in the frame, or INLINE to use `value`.
    """

    __slots__ = ("code", "slot", "stands_for", "type", "value")

    def __init__(self, code: Code, java_type: str, value: Any = None, slot: int = COMPUTED) -> None:
        self.code = code
        self.type = java_type
        self.value = value
        self.slot = slot
        self.stands_for = value


def constant(value: Any, java_type: str) -> Typed:
    return Typed(lambda f: value, java_type, value, INLINE)


def local(slot: int, java_type: str) -> Typed:
    return Typed(itemgetter(slot), java_type, None, slot)


def folded(code: Code, java_type: str, *operands: Typed) -> Typed:
    """The result of an operator, which is a constant if its operands are and it does not throw."""
    for operand in operands:
        if operand.value is None:
            return Typed(code, java_type)
    try:
        value = code([])
    except Interrupted:
        return Typed(code, java_type)
    if java_type == "String":
        value = str(value)
    if all(operand.slot == INLINE for operand in operands):
        return constant(value, java_type)

    def traced(f: Frame) -> Any:
        code(f)
        return value

    return Typed(traced, java_type, value)


def mapped(function: Callable[[Any], Any], operand: Typed, java_type: str) -> Typed:
    code = operand.code
    return folded(lambda f: function(code(f)), java_type, operand)


def unbox(operand: Typed, node: Node) -> Typed:
    primitive = types.UNBOXES.get(operand.type)
    if primitive is None:
        return operand
    code = operand.code

    def unboxed(f: Frame) -> Any:
        value = code(f)
        if value is None:
            raise null_pointer(node)
        return value

    return Typed(unboxed, primitive)


def convert(operand: Typed, target: str, node: Node) -> Typed:
    """The value as a `target`, for a conversion that is known to be allowed."""
    if operand.type == target:
        return operand
    if target not in types.PRIMITIVE:
        if operand.type.endswith("<>"):
            types.known(f"{operand.type[:-2]}<{target.partition('<')[2]}")
        return Typed(operand.code, target)
    operand = unbox(operand, node)
    change = numeric_cast(operand.type, target)
    return mapped(change, operand, target) if change else Typed(operand.code, target, operand.value, operand.slot)


def assigned(operand: Typed, target: str, node: Node) -> Typed:
    """The value as a variable of type `target` receives it."""
    source = operand.type
    if source == target:
        return operand
    if not (types.is_assignable(source, target) or types.fits(operand.stands_for, source, target)):
        raise WouldNotCompile(f"{source} cannot be used as {target}", node)
    return convert(operand, target, node)


def as_text(machine: Machine, operand: Typed, node: Node) -> Typed:
    """The value as string concatenation sees it, where null is "null"."""
    if operand.type in types.PRIMITIVE and (operand.type != "float" or operand.value is not None):
        return mapped(PLAIN_WRITERS[operand.type], operand, "String")
    if operand.type == "void":
        raise WouldNotCompile("this call has no value", node)
    if operand.value is not None:
        return operand
    code, write = operand.code, writer(operand.type)
    return Typed(lambda f: write(machine, code(f)), "String")
