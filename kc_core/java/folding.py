"""The values of constant expressions, as the compiler works them out."""

import math
import operator
from collections.abc import Callable
from typing import Any

from kc_core.java.literals import Constant, floating_text, to_float
from kc_core.java.types import BOOLEAN, CHAR, DOUBLE, FLOAT, FLOATING, INT, LONG, RANGES, STRING, Type

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_EXACT: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "&&": operator.and_,
    "|": operator.or_,
    "||": operator.or_,
    "^": operator.xor,
}


def cast(value: Any, target: Type) -> Constant | None:
    """None where the result is no constant, as for a cast to Object."""
    if target is STRING or target is BOOLEAN or isinstance(value, str | bool):
        return value if isinstance(value, str if target is STRING else bool if target is BOOLEAN else ()) else None
    if target in FLOATING:
        return float(value) if target is DOUBLE else to_float(float(value))
    if target not in RANGES:
        return None
    if isinstance(value, float):
        least, most = RANGES[LONG if target is LONG else INT]
        value = 0 if math.isnan(value) else int(max(least, min(most, value)))
    least, most = RANGES[target]
    return int((value - least) % (most - least + 1) + least)


def as_text(value: Any, java_type: Type) -> str:
    if java_type is CHAR:
        return chr(value)
    if java_type in FLOATING:
        return floating_text(value, "float" if java_type is FLOAT else "double")
    return str(value).lower() if java_type is BOOLEAN else str(value)


def unary(sign: str, value: Any, java_type: Type) -> Constant | None:
    if sign == "!":
        return not value
    return cast(-value if sign == "-" else ~value if sign == "~" else value, java_type)


def binary(sign: str, left: Any, right: Any, java_type: Type) -> Constant | None:
    """`java_type` is that in which the operation is done. A whole number divided by zero is no constant."""
    left = cast(left, java_type)
    if sign in ("<<", ">>", ">>>"):
        bits = 64 if java_type is LONG else 32
        left, right = left % 2**bits if sign == ">>>" else left, right % bits
        return cast(left << right if sign == "<<" else left >> right, java_type)
    right = cast(right, java_type)
    if sign in COMPARISONS:
        return COMPARISONS[sign](left, right)
    if sign in _EXACT:
        return cast(_EXACT[sign](left, right), java_type)
    if java_type in FLOATING:
        return cast(_divide(left, right) if sign == "/" else _remainder(left, right), java_type)
    if right == 0:
        return None
    quotient = abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)
    return cast(quotient if sign == "/" else left - quotient * right, java_type)


def _divide(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


def _remainder(left: float, right: float) -> float:
    return math.fmod(left, right) if right and math.isfinite(left) else math.nan
