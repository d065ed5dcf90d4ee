"""Java's operators and casts on primitive values."""

import math
import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from kc_core.behaviour import types
from kc_core.behaviour.machine import Thrown
from kc_core.java.literals import to_float

Operation = Callable[[Any, Any], Any]


def to_int(number: int) -> int:
    return ((number + 0x80000000) & 0xFFFFFFFF) - 0x80000000


def to_long(number: int) -> int:
    return ((number + 0x8000000000000000) & 0xFFFFFFFFFFFFFFFF) - 0x8000000000000000


WRAPS: dict[str, Callable[[int], int]] = {
    "byte": lambda number: ((number + 0x80) & 0xFF) - 0x80,
    "short": lambda number: ((number + 0x8000) & 0xFFFF) - 0x8000,
    "char": lambda number: number & 0xFFFF,
    "int": to_int,
    "long": to_long,
}


def divisor(number: int) -> int:
    if not number:
        raise Thrown("ArithmeticException")
    return number


def quotient(left: int, right: int) -> int:
    return left // divisor(right) if (left < 0) == (right < 0) else -(-left // divisor(right))


def remainder(left: int, right: int) -> int:
    return left % abs(divisor(right)) if left >= 0 else -(-left % abs(divisor(right)))


def truncate(number: float, java_type: str) -> int:
    low, high = types.RANGES[java_type]
    return low if number <= low else high if number >= high else 0 if math.isnan(number) else int(number)


def _divide(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


def _floating_remainder(left: float, right: float) -> float:
    return math.nan if not right or math.isinf(left) else math.fmod(left, right)


def _long_to_float(number: int) -> float:
    if abs(number) > 2**53 and number & 2047:  # rounding to odd first keeps two roundings from adding up
        number = number & -2048 | 2048
    return to_float(float(number))


_COMMON: dict[str, Operation] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_FLOATING = _COMMON | {"/": _divide, "%": _floating_remainder}
_WHOLE = _COMMON | {"/": quotient, "%": remainder}
BITWISE: dict[str, Operation] = {"&": operator.and_, "|": operator.or_, "^": operator.xor}


@cache
def operation(symbol: str, java_type: str) -> Operation:
    """An arithmetic, bitwise or shift operator on operands that were promoted to `java_type`."""
    if symbol in BITWISE:
        return BITWISE[symbol]
    if java_type in types.FLOATING:
        exact = _FLOATING[symbol]
        return exact if java_type == "double" else lambda left, right: to_float(exact(left, right))
    wrap, bits = WRAPS[java_type], 32 if java_type == "int" else 64
    shifts: dict[str, Operation] = {
        "<<": lambda left, right: left << right % bits,
        ">>": lambda left, right: left >> right % bits,
        ">>>": lambda left, right: left % (1 << bits) >> right % bits,
    }
    unbounded = (_WHOLE | shifts)[symbol]
    return lambda left, right: wrap(unbounded(left, right))


@cache
def numeric_cast(source: str, target: str) -> Callable[[Any], Any] | None:
    """None where the value stays as it is."""
    if source == target or (source, target) == ("float", "double"):
        return None
    if target in types.FLOATING:
        return float if target == "double" else to_float if source == "double" else _long_to_float
    wrap = WRAPS[target]
    if source in types.FLOATING:
        through = types.promoted(target)
        return lambda number: wrap(truncate(number, through))
    return None if types.is_subtype(source, target) else wrap
