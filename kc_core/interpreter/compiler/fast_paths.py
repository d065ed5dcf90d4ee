"""Closures for operators on primitive values.

The repair search spends most of its time in these, and a call is what costs most in Python, so the commonest shapes of
operands each have a closure of their own.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kc_core.interpreter import arithmetic
from kc_core.interpreter.compiler.operands import COMPARISON, INLINE, LENGTH, Operand
from kc_core.interpreter.machine import Code, Frame, Machine
from kc_core.interpreter.stops import Thrown
from kc_core.java.syntax import Node
from kc_core.java.types import BOOLEAN, DOUBLE, INT, LONG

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
# An `if` whose condition compares a variable with a constant; `no` may be None.
_BRANCHES: dict[str, Callable[[int, Any, Code, Code | None], Code]] = {
    "<": lambda a, b, yes, no: lambda f: yes(f) if f[a] < b else no and no(f),
    "<=": lambda a, b, yes, no: lambda f: yes(f) if f[a] <= b else no and no(f),
    ">": lambda a, b, yes, no: lambda f: yes(f) if f[a] > b else no and no(f),
    ">=": lambda a, b, yes, no: lambda f: yes(f) if f[a] >= b else no and no(f),
    "==": lambda a, b, yes, no: lambda f: yes(f) if f[a] == b else no and no(f),
    "!=": lambda a, b, yes, no: lambda f: yes(f) if f[a] != b else no and no(f),
}
_CONJUNCTIONS: dict[str, Callable[[int, Any, Code], Code]] = {
    "<": lambda a, b, rest: lambda f: f[a] < b and rest(f),
    "<=": lambda a, b, rest: lambda f: f[a] <= b and rest(f),
    ">": lambda a, b, rest: lambda f: f[a] > b and rest(f),
    ">=": lambda a, b, rest: lambda f: f[a] >= b and rest(f),
    "==": lambda a, b, rest: lambda f: f[a] == b and rest(f),
    "!=": lambda a, b, rest: lambda f: f[a] != b and rest(f),
}
COMPARISONS = frozenset(_CODE_WITH_CODE)


def branch(condition: Operand, then: Code, otherwise: Code | None) -> Code:
    if condition.slot == COMPARISON:
        symbol, slot, value = condition.value
        return _BRANCHES[symbol](slot, value, then, otherwise)
    holds = condition.code
    if otherwise is None:
        return lambda f: then(f) if holds(f) else None
    return lambda f: then(f) if holds(f) else otherwise(f)


def conjunction(first: Operand, rest: Code) -> Code:
    """Where `first` is a COMPARISON."""
    symbol, slot, value = first.value
    return _CONJUNCTIONS[symbol](slot, value, rest)


def comparison(symbol: str, left: Operand, right: Operand) -> Operand:
    if left.slot >= 0 and right.slot == INLINE:
        code = _SLOT_WITH_CONSTANT[symbol](left.slot, right.value)
        return Operand(code, BOOLEAN, COMPARISON, (symbol, left.slot, right.value))
    return Operand(_compare(symbol, left, right), BOOLEAN)


def _compare(symbol: str, left: Operand, right: Operand) -> Code:
    if right.slot == INLINE:
        return _CODE_WITH_CONSTANT[symbol](left.code, right.value)
    if left.slot >= 0 and right.slot >= 0:
        return _SLOT_WITH_SLOT[symbol](left.slot, right.slot)
    if left.slot >= 0 and right.slot == LENGTH and symbol == "<":
        index, sequence, failing = left.slot, right.value, right.code
        return lambda f: f[index] < (failing(f) if (held := f[sequence]) is None else len(held))
    if left.slot >= 0:
        return _SLOT_WITH_CODE[symbol](left.slot, right.code)
    return _CODE_WITH_CODE[symbol](left.code, right.code)


def calculation(machine: Machine, symbol: str, left: Operand, right: Operand, node: Node) -> Code:
    a, b, java_type = left.code, right.code, left.type
    if java_type is INT or java_type is LONG:
        wrap = machine.wraps[java_type]
        if right.slot == INLINE:
            if symbol in ("+", "-"):
                slot, step = left.slot, right.value if symbol == "+" else -right.value
                if slot >= 0:
                    return lambda f: n if -0x3FFFFFFF < (n := f[slot] + step) < 0x3FFFFFFF else wrap(n)
                if left.slot == LENGTH and abs(step) < 0x3FFFFFFF:
                    sequence = left.value
                    return lambda f: a(f) if (held := f[sequence]) is None else len(held) + step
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
