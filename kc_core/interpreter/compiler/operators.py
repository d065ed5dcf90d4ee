"""Unary, binary and conditional operators.

The repair search spends most of its time in these closures, so the commonest shapes each have their own.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from kc_core.interpreter import arithmetic
from kc_core.interpreter.callbacks import same_string
from kc_core.interpreter.compiler.context import Context
from kc_core.interpreter.compiler.operands import INLINE, LENGTH, Operand, convert, mapped, unbox
from kc_core.interpreter.compiler.strings import concatenation
from kc_core.interpreter.machine import Code, Frame, Machine
from kc_core.interpreter.signals import UNSET
from kc_core.interpreter.stops import Abstained, Thrown
from kc_core.java.syntax import Node
from kc_core.java.types import BOOLEAN, DOUBLE, FLOATING, INT, LONG, NULL, STRING

_Shapes = dict[str, Callable[[Any, Any], Code]]
_WrappingShapes = dict[str, Callable[[Any, Any, Callable[[int], int]], Code]]

_SLOT_WITH_CONSTANT: _Shapes = {
    "<": lambda a, b: lambda f: f[a] < b,
    "<=": lambda a, b: lambda f: f[a] <= b,
    ">": lambda a, b: lambda f: f[a] > b,
    ">=": lambda a, b: lambda f: f[a] >= b,
    "==": lambda a, b: lambda f: f[a] == b,
    "!=": lambda a, b: lambda f: f[a] != b,
}
_SLOT_WITH_SLOT: _Shapes = {
    "<": lambda a, b: lambda f: f[a] < f[b],
    "<=": lambda a, b: lambda f: f[a] <= f[b],
    ">": lambda a, b: lambda f: f[a] > f[b],
    ">=": lambda a, b: lambda f: f[a] >= f[b],
    "==": lambda a, b: lambda f: f[a] == f[b],
    "!=": lambda a, b: lambda f: f[a] != f[b],
}
_SLOT_WITH_CODE: _Shapes = {
    "<": lambda a, b: lambda f: f[a] < b(f),
    "<=": lambda a, b: lambda f: f[a] <= b(f),
    ">": lambda a, b: lambda f: f[a] > b(f),
    ">=": lambda a, b: lambda f: f[a] >= b(f),
    "==": lambda a, b: lambda f: f[a] == b(f),
    "!=": lambda a, b: lambda f: f[a] != b(f),
}
_CODE_WITH_CONSTANT: _Shapes = {
    "<": lambda a, b: lambda f: a(f) < b,
    "<=": lambda a, b: lambda f: a(f) <= b,
    ">": lambda a, b: lambda f: a(f) > b,
    ">=": lambda a, b: lambda f: a(f) >= b,
    "==": lambda a, b: lambda f: a(f) == b,
    "!=": lambda a, b: lambda f: a(f) != b,
}
_CODE_WITH_CODE: _Shapes = {
    "<": lambda a, b: lambda f: a(f) < b(f),
    "<=": lambda a, b: lambda f: a(f) <= b(f),
    ">": lambda a, b: lambda f: a(f) > b(f),
    ">=": lambda a, b: lambda f: a(f) >= b(f),
    "==": lambda a, b: lambda f: a(f) == b(f),
    "!=": lambda a, b: lambda f: a(f) != b(f),
}
# 0x3FFFFFFF is the largest number that Python compares on its fast path; past it `wrap` sees to any overflow.
_WHOLE_ARITHMETIC: _WrappingShapes = {
    "+": lambda a, b, wrap: lambda f: n if -0x3FFFFFFF < (n := a(f) + b(f)) < 0x3FFFFFFF else wrap(n),
    "-": lambda a, b, wrap: lambda f: n if -0x3FFFFFFF < (n := a(f) - b(f)) < 0x3FFFFFFF else wrap(n),
    "*": lambda a, b, wrap: lambda f: n if -0x3FFFFFFF < (n := a(f) * b(f)) < 0x3FFFFFFF else wrap(n),
}
_SLOT_ARITHMETIC: _WrappingShapes = {
    "+": lambda a, b, wrap: lambda f: n if -0x3FFFFFFF < (n := f[a] + b(f)) < 0x3FFFFFFF else wrap(n),
    "-": lambda a, b, wrap: lambda f: n if -0x3FFFFFFF < (n := f[a] - b(f)) < 0x3FFFFFFF else wrap(n),
    "*": lambda a, b, wrap: lambda f: n if -0x3FFFFFFF < (n := f[a] * b(f)) < 0x3FFFFFFF else wrap(n),
}
_SLOTS_ARITHMETIC: _WrappingShapes = {
    "+": lambda a, b, wrap: lambda f: n if -0x3FFFFFFF < (n := f[a] + f[b]) < 0x3FFFFFFF else wrap(n),
    "-": lambda a, b, wrap: lambda f: n if -0x3FFFFFFF < (n := f[a] - f[b]) < 0x3FFFFFFF else wrap(n),
    "*": lambda a, b, wrap: lambda f: n if -0x3FFFFFFF < (n := f[a] * f[b]) < 0x3FFFFFFF else wrap(n),
}
_WHOLE_BY_POSITIVE_CONSTANT: _Shapes = {
    "/": lambda a, b: lambda f: n // b if (n := a(f)) >= 0 else -(-n // b),
    "%": lambda a, b: lambda f: n % b if (n := a(f)) >= 0 else -(-n % b),
}
_DOUBLE_ARITHMETIC: _Shapes = {
    "+": lambda a, b: lambda f: a(f) + b(f),
    "-": lambda a, b: lambda f: a(f) - b(f),
    "*": lambda a, b: lambda f: a(f) * b(f),
}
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
    if symbol in _CODE_WITH_CODE:
        return Operand(_compare(symbol, left, right), BOOLEAN)
    if symbol == "&&":
        return Operand(lambda f: a(f) and b(f), BOOLEAN)
    if symbol == "||":
        return Operand(lambda f: a(f) or b(f), BOOLEAN)
    return Operand(_calculate(machine, symbol, left, right, node), left.type)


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


def _compare(symbol: str, left: Operand, right: Operand) -> Code:
    if right.slot == INLINE:
        if left.slot >= 0:
            return _SLOT_WITH_CONSTANT[symbol](left.slot, right.value)
        return _CODE_WITH_CONSTANT[symbol](left.code, right.value)
    if left.slot >= 0 and right.slot >= 0:
        return _SLOT_WITH_SLOT[symbol](left.slot, right.slot)
    if left.slot >= 0 and right.slot == LENGTH and symbol == "<":
        index, sequence, failing = left.slot, right.value, right.code
        return lambda f: f[index] < (failing(f) if (held := f[sequence]) is None else len(held))
    if left.slot >= 0:
        return _SLOT_WITH_CODE[symbol](left.slot, right.code)
    return _CODE_WITH_CODE[symbol](left.code, right.code)


def _calculate(machine: Machine, symbol: str, left: Operand, right: Operand, node: Node) -> Code:
    a, b, java_type = left.code, right.code, left.type
    if java_type is INT or java_type is LONG:
        wrap = machine.wraps[java_type]
        if right.slot == INLINE:
            if symbol in ("+", "-"):
                slot, step = left.slot, right.value if symbol == "+" else -right.value
                if slot >= 0:
                    return lambda f: n if -0x3FFFFFFF < (n := f[slot] + step) < 0x3FFFFFFF else wrap(n)
                return lambda f: n if -0x3FFFFFFF < (n := a(f) + step) < 0x3FFFFFFF else wrap(n)
            if symbol in _WHOLE_BY_POSITIVE_CONSTANT and right.value > 0:
                return _WHOLE_BY_POSITIVE_CONSTANT[symbol](a, right.value)
        if symbol in _WHOLE_ARITHMETIC:
            if left.slot >= 0 and right.slot >= 0:
                return _SLOTS_ARITHMETIC[symbol](left.slot, right.slot, wrap)
            if left.slot >= 0:
                return _SLOT_ARITHMETIC[symbol](left.slot, b, wrap)
            return _WHOLE_ARITHMETIC[symbol](a, b, wrap)
    if java_type is DOUBLE and symbol in _DOUBLE_ARITHMETIC:
        return _DOUBLE_ARITHMETIC[symbol](a, b)
    combine = arithmetic.operation(symbol, java_type)

    def calculate(f: Frame) -> Any:
        x, y = a(f), b(f)
        try:
            return combine(x, y)
        except Thrown as thrown:
            thrown.node = node
            raise

    return calculate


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
    raise Abstained("whether two equal wrappers are the same object is not tracked")


RULES = {"binary_expression": binary, "unary_expression": unary, "ternary_expression": ternary}
