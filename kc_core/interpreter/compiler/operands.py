"""A compiled expression with its static type, and conversions between types."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter
from typing import Any

from kc_core.interpreter.arithmetic import numeric_cast
from kc_core.interpreter.machine import Code, Frame
from kc_core.interpreter.stops import null_pointer
from kc_core.interpreter.values import BOXERS
from kc_core.java.rejections import Unsupported
from kc_core.java.syntax import Node
from kc_core.java.types import BOXES, FLOAT, UNBOXES, Type, unboxed

COMPUTED = -1
INLINE = -2  # `value` is the value
LENGTH = -3  # of the local variable whose slot is `value`
COMPARISON = -4  # `value` is an operator, a local variable's slot and a constant


class Operand:
    """`type` is erased.

    `slot` lets an operator skip calling `code`. It is a local variable's place in the frame, or one of the above.
    """

    __slots__ = ("code", "slot", "type", "value")

    def __init__(self, code: Code, java_type: Type, slot: int = COMPUTED, value: Any = None) -> None:
        self.code = code
        self.type = java_type
        self.slot = slot
        self.value = value


def constant(value: Any, java_type: Type) -> Operand:
    return Operand(lambda f: value, java_type, INLINE, value)


@cache
def local(slot: int, java_type: Type) -> Operand:
    return Operand(itemgetter(slot), java_type, slot)


def mapped(function: Callable[[Any], Any], operand: Operand, java_type: Type) -> Operand:
    """For a function that never throws."""
    if operand.slot == INLINE:
        return constant(function(operand.value), java_type)
    code = operand.code
    return Operand(lambda f: function(code(f)), java_type)


def convert(operand: Operand, target: Type, node: Node | None) -> Operand:
    """The value as a `target`, by a conversion that is known to be allowed and that needs no check of its class."""
    source = operand.type
    if source is target:
        return operand
    if target.is_primitive:
        operand = unbox(operand, node)
        change = numeric_cast(operand.type, target)
        if change:
            return mapped(change, operand, target)
    elif source.is_primitive:
        primitive = UNBOXES.get(target, source)  # a constant may narrow, as in `Character c = 65`
        operand = convert(operand, primitive, node)
        box = BOXERS.get(primitive.name)
        return mapped(box, operand, BOXES[primitive]) if box else _retyped(operand, BOXES[primitive])
    return _retyped(operand, target.erasure)


def unbox(operand: Operand, node: Node | None) -> Operand:
    if operand.type.is_primitive:
        return operand
    primitive, code = unboxed(operand.type), operand.code
    if not primitive.is_primitive:
        raise Unsupported("the type of this value is not known", node)
    plain = None if primitive.name not in BOXERS else float if primitive is FLOAT else int

    def unboxing(f: Frame) -> Any:
        value = code(f)
        if value is None:
            raise null_pointer(node)
        return plain(value) if plain else value

    return Operand(unboxing, primitive)


def new_frame(operands: Sequence[Operand]) -> Callable[[Frame], Frame]:
    codes = [operand.code for operand in operands]
    if len(codes) > 3:
        return lambda f: [code(f) for code in codes]
    if not codes:
        return lambda f: []
    a, b, c = codes[0], codes[len(codes) > 1], codes[-1]
    if len(codes) == 1:
        return lambda f: [a(f)]
    return (lambda f: [a(f), b(f)]) if len(codes) == 2 else lambda f: [a(f), b(f), c(f)]


def _retyped(operand: Operand, java_type: Type) -> Operand:
    return Operand(operand.code, java_type, operand.slot, operand.value)
