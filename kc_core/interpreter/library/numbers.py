"""The wrapper classes."""

from __future__ import annotations

import math
import re
import struct
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from kc_core.interpreter.arithmetic import WRAPS, numeric_cast, to_int, to_long
from kc_core.interpreter.library.characters import CHARACTER, DIGITS, settled
from kc_core.interpreter.library.checks import failure, present
from kc_core.interpreter.library.maths import extreme
from kc_core.interpreter.library.ordering import compare_floating, sign
from kc_core.interpreter.library.tables import alike
from kc_core.interpreter.library.texts import PRIMITIVE_TEXTS
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained, Thrown
from kc_core.interpreter.values import BOXERS, MaybeNewString, NewString
from kc_core.java.literals import to_float
from kc_core.java.types import PRIMITIVES

BITS = {"byte": 8, "short": 16, "int": 32, "long": 64}
CONTROLS_AND_SPACE = "".join(map(chr, range(33)))
_LONGEST_NUMBER = 400
_DECIMAL = re.compile(r"([-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?)[fFdD]?|([-+]?(?:NaN|Infinity))", re.A)


def box(primitive: str, value: Any) -> Any:
    boxer = BOXERS.get(primitive)
    return boxer(value) if boxer else value


def parse_whole(primitive: str, _: Machine, text: str | None, radix: int = 10) -> int:
    if text is None or not 2 <= radix <= 36:
        raise Thrown("NumberFormatException", "there is no number to read")
    if len(settled(text)) > _LONGEST_NUMBER:
        raise Abstained("this number is too long to read")
    digits = text[1:] if text.startswith(("+", "-")) else text
    if digits and not digits.lower().strip(DIGITS[:radix]):
        number = int(text, radix)
        if WRAPS[PRIMITIVES[primitive]](number) == number:
            return number
        if primitive in ("byte", "short") and to_int(number) == number:
            raise failure("NumberFormatException", f'Value out of range. Value:"{text}" Radix:{radix}')
    raise failure(
        "NumberFormatException", f'For input string: "{text}"' + ("" if radix == 10 else f" under radix {radix}")
    )


def parse_floating(primitive: str, _: Machine, text: str) -> float:
    text = present(text).strip(CONTROLS_AND_SPACE)
    if len(text) > _LONGEST_NUMBER or "0x" in text.lower():
        raise Abstained("this way of writing a number is not supported")
    if match := _DECIMAL.fullmatch(text):
        number = float(match[1] or match[2])
        return number if primitive == "double" else _nearest_float(number, match[1])
    if text.count(".") > 1:
        raise Thrown("NumberFormatException", f'For input string: "{text}"')
    raise failure("NumberFormatException", f'For input string: "{text}"' if text else "empty String")


def _nearest_float(number: float, digits: str) -> float:
    """Rounding twice goes wrong where the double lies exactly between two floats, and the digits do not."""
    below, above = (to_float(math.nextafter(number, side)) for side in (-math.inf, math.inf))
    if below < above and number and math.isfinite(number) and (excess := Fraction(digits) - Fraction(number)):
        return above if excess > 0 else below
    return to_float(number)


def in_radix(number: int, radix: int) -> str:
    radix, rest, digits = radix if 2 <= radix <= 36 else 10, abs(number), []
    while rest:
        rest, digit = divmod(rest, radix)
        digits.append(DIGITS[digit])
    return NewString(("-" if number < 0 else "") + ("".join(reversed(digits)) or "0"))


def _double_bits(number: float) -> int:
    return int(struct.unpack(">q", struct.pack(">d", math.nan if math.isnan(number) else number))[0])


def _float_bits(number: float) -> int:
    return int(struct.unpack(">i", struct.pack(">f", math.nan if math.isnan(number) else number))[0])


def _long_hash(number: int) -> int:
    return to_int(number ^ (number >> 32))


_HASHES: dict[str, Callable[[Any], int]] = {
    "long": _long_hash,
    "double": lambda number: _long_hash(_double_bits(number)),
    "float": _float_bits,
    "boolean": lambda truth: 1231 if truth else 1237,
}
_ORDERS: dict[str, Callable[[Any, Any], int]] = {
    **alike(("int", "long", "boolean"), sign),
    **alike(("byte", "short", "char"), lambda left, right: left - right),
    **alike(("float", "double"), compare_floating),
}


def _wrapper(primitive: str) -> Table:
    write, order, hashed = PRIMITIVE_TEXTS[primitive], _ORDERS[primitive], _HASHES.get(primitive, int)
    made = NewString if primitive in BITS else MaybeNewString
    unbox: Any = float if primitive in ("float", "double") else bool if primitive == "boolean" else int

    def compare_to(_: Machine, left: Any, right: Any) -> int:
        if type(present(right)) is not type(left):
            raise Thrown("ClassCastException", "values of different classes are compared")
        return order(left, right)

    def reader(target: str) -> Callable[..., Any]:
        cast = None if target == primitive else numeric_cast(PRIMITIVES[primitive], PRIMITIVES[target])
        return lambda _, value: cast(unbox(value)) if cast else unbox(value)

    readable = [primitive] if primitive in ("char", "boolean") else [*BITS, "float", "double"]
    return {
        f"valueOf({primitive})": lambda _, value: box(primitive, value),
        **alike(("toString()", f"toString({primitive})"), lambda m, value: made(write(m, value))),
        "hashCode": lambda _, value: hashed(value),
        "compare": lambda _, left, right: order(left, right),
        "compareTo": compare_to,
        "equals": lambda _, left, right: type(left) is type(right) and order(left, right) == 0,
        **{f"{target}Value": reader(target) for target in readable},
    }


def _parsing(primitive: str, parse: Callable[..., Any]) -> Table:
    return {
        **_wrapper(primitive),
        **alike((f"parse{primitive.capitalize()}/{count}" for count in (1, 2)), parse),
        "valueOf": lambda m, *text: box(primitive, parse(m, *text)),
    }


def _whole(primitive: str) -> Table:
    bits, wrap = BITS[primitive], WRAPS[PRIMITIVES[primitive]]
    size = 1 << bits
    return {
        **_parsing(primitive, partial(parse_whole, primitive)),
        "max": lambda _, left, right: max(left, right),
        "min": lambda _, left, right: min(left, right),
        "sum": lambda _, left, right: wrap(left + right),
        "signum": lambda _, number: sign(number),
        "bitCount": lambda _, number: (number % size).bit_count(),
        "highestOneBit": lambda _, number: wrap(1 << (number % size).bit_length() >> 1),
        "lowestOneBit": lambda _, number: wrap(number & -number),
        "numberOfLeadingZeros": lambda _, number: bits - (number % size).bit_length(),
        "numberOfTrailingZeros": lambda _, number: (number & -number).bit_length() - 1 if number else bits,
        "reverse": lambda _, number: wrap(int(f"{number % size:0{bits}b}"[::-1], 2)),
        "toString/2": lambda _, number, radix: in_radix(number, radix),
        "toBinaryString": lambda _, number: NewString(f"{number % size:b}"),
        "toOctalString": lambda _, number: NewString(f"{number % size:o}"),
        "toHexString": lambda _, number: NewString(f"{number % size:x}"),
        "toUnsignedString/1": lambda _, number: NewString(number % size),
        **alike(("toUnsignedInt", "toUnsignedLong"), lambda _, number: number % size),
    }


def _floating(primitive: str) -> Table:
    return {
        **_parsing(primitive, partial(parse_floating, primitive)),
        "max": partial(extreme, max),
        "min": partial(extreme, min),
        "sum": lambda _, left, right: left + right if primitive == "double" else to_float(left + right),
        "isNaN": lambda _, number: math.isnan(number),
        "isInfinite": lambda _, number: math.isinf(number),
        "isFinite": lambda _, number: math.isfinite(number),
        "doubleToLongBits": lambda _, number: to_long(_double_bits(number)),
        "floatToIntBits": lambda _, number: _float_bits(number),
    }


CLASSES: dict[str, Table] = {
    "Byte": _whole("byte"),
    "Short": _whole("short"),
    "Integer": _whole("int"),
    "Long": _whole("long"),
    "Float": _floating("float"),
    "Double": _floating("double"),
    "Character": {**_wrapper("char"), **CHARACTER},
    "Boolean": {
        **_parsing("boolean", lambda _, text: text is not None and text.lower() == "true"),
        ".TRUE": lambda _: True,
        ".FALSE": lambda _: False,
        "logicalAnd": lambda _, left, right: left and right,
        "logicalOr": lambda _, left, right: left or right,
        "logicalXor": lambda _, left, right: left != right,
    },
}
