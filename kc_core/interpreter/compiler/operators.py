"""Unary, binary and conditional operators."""

from __future__ import annotations

import operator

from kc_core.interpreter.callbacks import same_string
from kc_core.interpreter.compiler.context import Context
from kc_core.interpreter.compiler.fast_paths import COMPARISONS, calculation, comparison, conjunction
from kc_core.interpreter.compiler.operands import COMPARISON, INLINE, Operand, convert, mapped, unbox
from kc_core.interpreter.compiler.strings import concatenation
from kc_core.interpreter.machine import Code, Frame, Machine
from kc_core.interpreter.signals import UNSET
from kc_core.interpreter.stops import Abstained
from kc_core.java.syntax import Node
from kc_core.java.types import BOOLEAN, FLOATING, NULL, STRING

_WITHOUT_IDENTITY = (str, int, float)  # Python's `is` does not tell whether Java has one object or two
_CACHED_BY_VALUE_OF = range(-128, 128)


def binary(context: Context, node: Node) -> Operand:
    left, sign, right = node.children
    symbol = sign.kind
    if symbol == "+" and context.typed.types.get(node) is STRING:
        return concatenation(context, node)
    a, b = context.value(left), context.value(right)
    if a.type.is_primitive and b.type.is_primitive:
        return operate(context.machine, symbol, a, b, node)
    if symbol in ("==", "!=") and not a.type.is_primitive and not b.type.is_primitive:
        return Operand(_identical(a, b, symbol == "==", node), BOOLEAN)
    return operate(context.machine, symbol, unbox(a, node), unbox(b, node), node)


def operate(machine: Machine, symbol: str, left: Operand, right: Operand, node: Node) -> Operand:
    """On primitive operands that have been promoted."""
    a, b = left.code, right.code
    if symbol in COMPARISONS:
        return comparison(symbol, left, right)
    if symbol == "&&" and left.slot == COMPARISON:
        return Operand(conjunction(left, b), BOOLEAN)
    if symbol == "&&":
        return Operand(lambda f: a(f) and b(f), BOOLEAN)
    if symbol == "||":
        return Operand(lambda f: a(f) or b(f), BOOLEAN)
    return Operand(calculation(machine, symbol, left, right, node), left.type)


def unary(context: Context, node: Node) -> Operand:
    sign, inner = node.children
    java_type = context.type_of(node)
    operand = context.value_as(inner, java_type)
    symbol, code = sign.kind, operand.code
    if symbol == "!":
        return Operand(lambda f: not code(f), BOOLEAN)
    if symbol == "+":
        return operand
    if symbol == "~" or java_type in FLOATING:
        return mapped(operator.invert if symbol == "~" else operator.neg, operand, java_type)
    wrap = context.machine.wraps[java_type]
    return Operand(lambda f: wrap(-code(f)), java_type)


def ternary(context: Context, node: Node) -> Operand:
    condition, _, first, _, second = node.children
    java_type, holds = context.type_of(node), context.value_as(condition, BOOLEAN).code
    then, otherwise = (convert(context.value(branch), java_type, branch).code for branch in (first, second))
    return Operand(lambda f: then(f) if holds(f) else otherwise(f), java_type)


def _identical(left: Operand, right: Operand, wanted: bool, node: Node) -> Code:
    a, b, slot = left.code, right.code, left.slot
    if right.type is NULL and right.slot == INLINE:
        if slot >= 0:  # asking for the truth of a variable that has no value yet abstains
            return lambda f: (value is None) is wanted if (value := f[slot]) is not UNSET else bool(value)
        return lambda f: (a(f) is None) is wanted

    def compare(f: Frame) -> bool:
        x, y = a(f), b(f)
        if not isinstance(x, _WITHOUT_IDENTITY) or type(x) is bool:
            return (x is y) is wanted
        try:
            return _same_object(x, y) is wanted
        except Abstained as unsure:
            unsure.node = node
            raise

    return compare


def _same_object(left: str | float, right: object) -> bool:
    if isinstance(left, str):
        return isinstance(right, str) and same_string(left, right)
    if type(left) is not type(right) or not isinstance(right, int | float) or left < right or left > right:
        return False
    if isinstance(left, int) and int(left) in _CACHED_BY_VALUE_OF:
        return True
    if left is not right:  # a wrapper is never copied, though one number that is boxed twice stays one Python object
        return False
    raise Abstained("whether two equal wrappers are the same object is not tracked")


RULES = {"binary_expression": binary, "unary_expression": unary, "ternary_expression": ternary}
