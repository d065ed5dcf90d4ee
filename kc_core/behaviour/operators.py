"""Unary, binary and conditional operators and casts.

The repair search spends most of its time in these closures, so the commonest shapes each have their own.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from kc_core.behaviour import arithmetic, types
from kc_core.behaviour.arithmetic import to_int
from kc_core.behaviour.context import Context, type_named
from kc_core.behaviour.machine import CHARACTERS_PER_STEP, Abstained, Code, Frame, Machine, Thrown
from kc_core.behaviour.typed import INLINE, Typed, as_text, assigned, constant, convert, folded, mapped, unbox
from kc_core.behaviour.values import Fresh, same_string
from kc_core.java.literals import read_literal
from kc_core.java.rejections import Unsupported, WouldNotCompile
from kc_core.java.syntax import Node

_Shapes = dict[str, Callable[[Any, Any], Code]]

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
# 0x3FFFFFFF is the largest number that Python compares on its fast path; past it `to_int` sees to any overflow.
_INT_ARITHMETIC: _Shapes = {
    "+": lambda a, b: lambda f: n if -0x3FFFFFFF < (n := a(f) + b(f)) < 0x3FFFFFFF else to_int(n),
    "-": lambda a, b: lambda f: n if -0x3FFFFFFF < (n := a(f) - b(f)) < 0x3FFFFFFF else to_int(n),
    "*": lambda a, b: lambda f: n if -0x3FFFFFFF < (n := a(f) * b(f)) < 0x3FFFFFFF else to_int(n),
}
_INT_BY_POSITIVE_CONSTANT: _Shapes = {
    "/": lambda a, b: lambda f: n // b if (n := a(f)) >= 0 else -(-n // b),
    "%": lambda a, b: lambda f: n % b if (n := a(f)) >= 0 else -(-n % b),
}
_SHIFTS = ("<<", ">>", ">>>")
_CACHED_BY_VALUE_OF = range(-128, 128)


def binary(context: Context, node: Node) -> Typed:
    left, symbol, right = node.children
    return operate(context.machine, symbol.kind, context.expression(left), context.expression(right), node)


def operate(machine: Machine, symbol: str, left: Typed, right: Typed, node: Node) -> Typed:
    if left.type not in types.PRIMITIVE or right.type not in types.PRIMITIVE:
        if symbol == "+" and "String" in (left.type, right.type):
            return _concatenate(machine, left, right, node)
        if symbol in ("==", "!=") and left.type not in types.PRIMITIVE and right.type not in types.PRIMITIVE:
            return _identical(symbol, left, right, node)
        left, right = unbox(left, node), unbox(right, node)
    a, b = left.type, right.type
    if a == b == "boolean":
        return folded(_logical(symbol, left, right, node), "boolean", left, right)
    allowed = types.INTEGRAL if symbol in _SHIFTS or symbol in arithmetic.BITWISE else types.NUMERIC
    if a not in allowed or b not in allowed or symbol in ("&&", "||"):
        raise _mismatch(symbol, left, right, node)
    wide = types.promoted(a, a if symbol in _SHIFTS else b)
    if wide in types.FLOATING:
        left, right = convert(left, wide, node), convert(right, wide, node)
    if symbol in _CODE_WITH_CODE:
        return folded(_compare(symbol, left, right), "boolean", left, right)
    return folded(_calculate(symbol, wide, left, right, node), wide, left, right)


def unary(context: Context, node: Node) -> Typed:
    sign, inner = node.children
    symbol = sign.kind
    if symbol == "-" and inner.kind == "decimal_integer_literal":
        value, java_type = read_literal(inner.kind, inner.text, True)
        if value == types.RANGES[java_type][0]:  # the one literal that is allowed only after a minus
            return constant(value, java_type)
    operand = unbox(context.expression(inner), node)
    code = operand.code
    if operand.type not in (("boolean",) if symbol == "!" else types.INTEGRAL if symbol == "~" else types.NUMERIC):
        raise WouldNotCompile(f"{symbol} cannot be used on {operand.type}", node)
    if symbol == "!":
        return folded(lambda f: not code(f), "boolean", operand)
    wide = types.promoted(operand.type)
    if symbol == "+":
        return convert(operand, wide, node)
    if symbol == "~" or wide in types.FLOATING:
        return mapped(operator.invert if symbol == "~" else operator.neg, operand, wide)
    wrap = arithmetic.WRAPS[wide]
    return folded(lambda f: wrap(-code(f)), wide, operand)


def ternary(context: Context, node: Node) -> Typed:
    condition, _, first, _, second = node.children
    test = assigned(context.expression(condition), "boolean", condition)
    branches = context.expression(first), context.expression(second)
    java_type = common_type(*branches, node=node)
    yes, no = (convert(branch, java_type, node) for branch in branches)
    holds, then, otherwise = test.code, yes.code, no.code
    return folded(lambda f: then(f) if holds(f) else otherwise(f), java_type, test, yes, no)


def common_type(*results: Typed, node: Node) -> str:
    """The type of a conditional or switch expression that has these results."""
    found = list(dict.fromkeys(result.type for result in results))
    if "void" in found:
        raise WouldNotCompile("this call has no value", node)
    if len(found) == 1:
        return found[0]
    plain = list(dict.fromkeys(map(types.unboxed, found)))
    if len(plain) == 1:
        return plain[0]
    if types.NUMERIC.issuperset(plain):
        for narrow in ("byte", "short", "char"):
            if narrow in plain and all(_narrows(result, narrow) for result in results):
                return narrow
        return next((wide for wide in ("double", "float", "long") if wide in plain), "int")
    for candidate in map(types.boxed, found):
        if all(types.is_subtype(types.boxed(other), candidate) for other in found):
            return candidate
    raise Unsupported("the results have unrelated types", node)


def cast(context: Context, node: Node) -> Typed:
    if len(node.all("type")) > 1:
        raise Unsupported("a cast to several types is not supported", node)
    return cast_to(context.expression(node["value"]), type_named(node["type"]), node)


def cast_to(operand: Typed, target: str, node: Node) -> Typed:
    source = operand.type
    if types.is_assignable(source, target) or (source in types.NUMERIC and target in types.NUMERIC):
        return convert(operand, target, node)
    if _may_be_related(source, target):
        raise Unsupported("a cast that can fail is not supported", node)
    raise WouldNotCompile(f"{source} cannot be cast to {target}", node)


def _narrows(result: Typed, narrow: str) -> bool:
    if result.type == "int":
        return types.fits(result.stands_for, "int", narrow)
    return types.is_subtype(types.unboxed(result.type), narrow)


def _may_be_related(first: str, second: str) -> bool:
    """Whether one object might have both types, as classes that are not final allow."""
    return all("<" in java_type or java_type in types.EXCEPTIONS for java_type in (first, second))


def _mismatch(symbol: str, left: Typed, right: Typed, node: Node) -> WouldNotCompile:
    return WouldNotCompile(f"{symbol} cannot be used on {left.type} and {right.type}", node)


def _logical(symbol: str, left: Typed, right: Typed, node: Node) -> Code:
    a, b = left.code, right.code
    if symbol == "&&":
        return lambda f: a(f) and b(f)
    if symbol == "||":
        return lambda f: a(f) or b(f)
    if symbol in ("==", "!="):
        return _compare(symbol, left, right)
    if symbol not in arithmetic.BITWISE:
        raise _mismatch(symbol, left, right, node)
    combine = arithmetic.BITWISE[symbol]
    return lambda f: combine(a(f), b(f))


def _compare(symbol: str, left: Typed, right: Typed) -> Code:
    if right.slot == INLINE:
        if left.slot >= 0:
            return _SLOT_WITH_CONSTANT[symbol](left.slot, right.value)
        return _CODE_WITH_CONSTANT[symbol](left.code, right.value)
    if left.slot >= 0 and right.slot >= 0:
        return _SLOT_WITH_SLOT[symbol](left.slot, right.slot)
    if left.slot >= 0:
        return _SLOT_WITH_CODE[symbol](left.slot, right.code)
    return _CODE_WITH_CODE[symbol](left.code, right.code)


def _calculate(symbol: str, java_type: str, left: Typed, right: Typed, node: Node) -> Code:
    a, b = left.code, right.code
    if java_type == "int":
        if right.slot == INLINE:
            if symbol in ("+", "-"):
                slot, step = left.slot, right.value if symbol == "+" else -right.value
                if slot >= 0:
                    return lambda f: n if -0x3FFFFFFF < (n := f[slot] + step) < 0x3FFFFFFF else to_int(n)
                return lambda f: n if -0x3FFFFFFF < (n := a(f) + step) < 0x3FFFFFFF else to_int(n)
            if symbol in _INT_BY_POSITIVE_CONSTANT and right.value > 0:
                return _INT_BY_POSITIVE_CONSTANT[symbol](a, right.value)
        if symbol in _INT_ARITHMETIC:
            return _INT_ARITHMETIC[symbol](a, b)
    combine = arithmetic.operation(symbol, java_type)

    def calculate(f: Frame) -> Any:
        x, y = a(f), b(f)
        try:
            return combine(x, y)
        except Thrown as thrown:
            thrown.node = node
            raise

    return calculate


def _concatenate(machine: Machine, left: Typed, right: Typed, node: Node) -> Typed:
    left, right = (side if side.type == "String" else as_text(machine, side, node) for side in (left, right))
    a, b = left.code, right.code

    def concatenate(f: Frame) -> str:
        x, y = a(f), b(f)
        text = ("null" if x is None else x) + ("null" if y is None else y)
        if len(text) > CHARACTERS_PER_STEP:
            machine.spend_on_text(len(text))
        return Fresh(text)

    return folded(concatenate, "String", left, right)


def _identical(symbol: str, left: Typed, right: Typed, node: Node) -> Typed:
    if "void" in (left.type, right.type):
        raise _mismatch(symbol, left, right, node)
    if not (types.is_subtype(left.type, right.type) or types.is_subtype(right.type, left.type)):
        if _may_be_related(left.type, right.type):
            raise Unsupported("comparing objects of different types is not supported", node)
        raise _mismatch(symbol, left, right, node)
    same: Callable[[Any, Any], bool] = operator.is_
    if left.type == right.type == "String":
        same = same_string
    elif left.type == right.type and left.type in types.UNBOXES:
        same = _same_wrapper
    a, b, wanted = left.code, right.code, symbol == "=="
    return folded(lambda f: same(a(f), b(f)) is wanted, "boolean", left, right)


def _same_wrapper(left: Any, right: Any) -> bool:
    if left is None or right is None:
        return left is right
    if isinstance(left, int) and (left != right or left in _CACHED_BY_VALUE_OF):
        return bool(left == right)
    if left < right or left > right:
        return False
    raise Abstained("whether two equal wrappers are the same object is not tracked")


RULES = {"binary_expression": binary, "unary_expression": unary, "ternary_expression": ternary, "cast_expression": cast}
