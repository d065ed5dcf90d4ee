"""Java's operators and casts on primitive values."""

import math
import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from kc_core.interpreter.stops import Thrown
from kc_core.java.literals import to_float
from kc_core.java.types import BYTE, CHAR, DOUBLE, FLOAT, FLOATING, INT, LONG, RANGES, SHORT, Type, promoted, widens

Operation = Callable[[Any, Any], Any]


def to_int(number: int) -> int:
    return ((number + 0x80000000) & 0xFFFFFFFF) - 0x80000000


def to_long(number: int) -> int:
    return ((number + 0x8000000000000000) & 0xFFFFFFFFFFFFFFFF) - 0x8000000000000000


WRAPS: dict[Type, Callable[[int], int]] = {
    BYTE: lambda number: ((number + 0x80) & 0xFF) - 0x80,
    SHORT: lambda number: ((number + 0x8000) & 0xFFFF) - 0x8000,
    CHAR: lambda number: number & 0xFFFF,
    INT: to_int,
    LONG: to_long,
}


def divisor(number: int) -> int:
    if not number:
        raise Thrown("ArithmeticException", message="/ by zero")
    return number


def quotient(left: int, right: int) -> int:
    return left // divisor(right) if (left < 0) == (right < 0) else -(-left // divisor(right))


def remainder(left: int, right: int) -> int:
    return left % abs(divisor(right)) if left >= 0 else -(-left % abs(divisor(right)))


def truncate(number: float, java_type: Type) -> int:
    low, high = RANGES[java_type]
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
def operation(symbol: str, java_type: Type) -> Operation:
    """An arithmetic, bitwise or shift operator on operands that were promoted to `java_type`."""
    if symbol in BITWISE:
        return BITWISE[symbol]
    if java_type in FLOATING:
        exact = _FLOATING[symbol]
        return exact if java_type is DOUBLE else lambda left, right: to_float(exact(left, right))
    wrap, bits = WRAPS[java_type], 32 if java_type is INT else 64
    shifts: dict[str, Operation] = {
        "<<": lambda left, right: left << right % bits,
        ">>": lambda left, right: left >> right % bits,
        ">>>": lambda left, right: left % (1 << bits) >> right % bits,
    }
    unbounded = (_WHOLE | shifts)[symbol]
    return lambda left, right: wrap(unbounded(left, right))


@cache
def numeric_cast(source: Type, target: Type) -> Callable[[Any], Any] | None:
    """None where the value stays as it is."""
    if source is target or (source, target) == (FLOAT, DOUBLE):
        return None
    if target in FLOATING:
        return float if target is DOUBLE else to_float if source is DOUBLE else _long_to_float
    wrap = WRAPS[target]
    if source in FLOATING:
        through = promoted(target)
        return lambda number: wrap(truncate(number, through))
    return None if widens(source, target) else wrap
