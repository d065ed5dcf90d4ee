"""Math and the wrapper classes."""

from __future__ import annotations

import math
import operator
import re
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from kc_core.behaviour import types
from kc_core.behaviour.arithmetic import WRAPS, divisor, numeric_cast, to_int, to_long, truncate
from kc_core.behaviour.library.members import Declared
from kc_core.behaviour.library.strings import WHITESPACE, ascii_only
from kc_core.behaviour.machine import Abstained, Thrown
from kc_core.behaviour.printing import PLAIN_WRITERS
from kc_core.behaviour.values import Fresh, Unsure
from kc_core.java.literals import Constant

_LONGEST_NUMBER = 400
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_DECIMAL = re.compile(r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?")

CONSTANTS: dict[str, tuple[Constant, str]] = {
    **{f"{types.BOXES[name]}.MIN_VALUE": (low, name) for name, (low, _) in types.RANGES.items()},
    **{f"{types.BOXES[name]}.MAX_VALUE": (high, name) for name, (_, high) in types.RANGES.items()},
    **{f"{types.BOXES[name]}.POSITIVE_INFINITY": (math.inf, name) for name in types.FLOATING},
    **{f"{types.BOXES[name]}.NEGATIVE_INFINITY": (-math.inf, name) for name in types.FLOATING},
    **{f"{types.BOXES[name]}.NaN": (math.nan, name) for name in types.FLOATING},
    "Double.MAX_VALUE": (sys.float_info.max, "double"),
    "Double.MIN_VALUE": (math.ulp(0), "double"),
    "Float.MAX_VALUE": ((2 - 2.0**-23) * 2.0**127, "float"),
    "Float.MIN_VALUE": (2.0**-149, "float"),
    "Math.PI": (math.pi, "double"),
    "Math.E": (math.e, "double"),
}


def total_order(number: float) -> tuple[bool, float, float]:
    """A key for Double.compare's order, in which -0.0 is below 0.0 and NaN is last."""
    return (True, 0, 0) if math.isnan(number) else (False, number, math.copysign(1, number))


def _sign(left: Any, right: Any = 0) -> int:
    return int(left > right) - int(left < right)


def _extreme(pick: Callable[..., float], left: float, right: float) -> float:
    return math.nan if math.isnan(left) or math.isnan(right) else pick(left, right, key=total_order)


def _real(function: Callable[[float], float], at_zero: float | None = None) -> Callable[[float], float]:
    """Python raises where Java gives NaN or an infinity."""

    def total(number: float) -> float:
        try:
            return at_zero if at_zero and number == 0 else function(number)
        except ValueError:
            return math.nan
        except OverflowError:
            return math.inf

    return total


def _whole(function: Callable[[float], int]) -> Callable[[float], float]:
    return lambda number: math.copysign(function(number), number) if math.isfinite(number) else number


def _round(java_type: str, number: float) -> int:
    if abs(number) < 2**52:
        number = math.floor(number) + (number - math.floor(number) >= 0.5)
    return truncate(number, java_type)


def _power(base: float, exponent: float) -> float:
    if math.isnan(exponent) or (abs(base) == 1 and math.isinf(exponent)):
        return math.nan
    try:
        return math.pow(base, exponent)
    except (ValueError, OverflowError) as error:
        if base and isinstance(error, ValueError):
            return math.nan
        return math.copysign(math.inf, base) if exponent % 2 == 1 else math.inf


def _parse_whole(java_type: str, text: str | None, radix: int = 10) -> int:
    if text and len(ascii_only(text)) > _LONGEST_NUMBER:
        raise Abstained("this number is too long to read")
    digits = text[text[0] in "+-" :].lower() if text else ""
    low, high = types.RANGES[java_type]
    if text and digits and 2 <= radix <= 36 and not digits.strip(_DIGITS[:radix]) and low <= int(text, radix) <= high:
        return int(text, radix)
    raise Thrown("NumberFormatException")


def _parse_double(text: str) -> float:
    text = text.strip(" \t\n\r")
    if len(ascii_only(text)) <= _LONGEST_NUMBER and _DECIMAL.fullmatch(text):
        return float(text)
    if len(text) > _LONGEST_NUMBER or not text.isprintable() or re.search(r"NaN|Infinity|0[xX]|[\d.][fFdD]$", text):
        raise Abstained("this way of writing a number is not supported")
    raise Thrown("NumberFormatException")


def _on_char(function: Callable[[str], Any]) -> Callable[[int], Any]:
    return lambda code: function(ascii_only(chr(code) if 0 <= code < 128 else "\x80"))


def _digit(code: int, radix: int = 36) -> int:
    return _DIGITS[:radix].find(_on_char(str.lower)(code)) if 2 <= radix <= 36 else -1


def _same(value: Any) -> Any:
    return value


def _wrapper(primitive: str) -> Declared:
    write = PLAIN_WRITERS[primitive]
    made = Fresh if primitive in types.INTEGRAL else Unsure
    compare: Callable[[Any, Any], int] = _sign if primitive in ("int", "long", "boolean") else operator.sub
    if primitive in types.FLOATING:
        compare = lambda left, right: _sign(total_order(left), total_order(right))  # noqa: E731
    box = types.BOXES[primitive]
    readable = types.NUMERIC - {"char"} if primitive not in ("char", "boolean") else {primitive}
    return {
        f"static {box} valueOf({primitive})": _same,
        f"static String toString({primitive})": lambda value: made(write(value)),
        f"static int compare({primitive}, {primitive})": compare,
        "String toString()": lambda value: made(write(value)),
        f"int compareTo({box})": compare,
        f"nullable boolean equals(Like<{box}>)": operator.eq,
        **{f"{target} {target}Value()": numeric_cast(primitive, target) or _same for target in readable},
        **({} if primitive == "char" else {f"static {box} valueOf(String)": None}),
    }


def _whole_wrapper(primitive: str, bits: int) -> Declared:
    box, parse = types.BOXES[primitive], partial(_parse_whole, primitive)
    return {
        f"static nullable {primitive} parse{primitive.capitalize()}(String)": parse,
        f"static nullable {primitive} parse{primitive.capitalize()}(String, int)": parse,
        f"static nullable {box} valueOf(String)": parse,
        f"static {primitive} max({primitive}, {primitive})": max,
        f"static {primitive} min({primitive}, {primitive})": min,
        f"static {primitive} sum({primitive}, {primitive})": lambda left, right: WRAPS[primitive](left + right),
        f"static int signum({primitive})": _sign,
        f"static int bitCount({primitive})": lambda number: (number % 2**bits).bit_count(),
        f"static String toBinaryString({primitive})": lambda number: Fresh(f"{number % 2**bits:b}"),
        f"static String toHexString({primitive})": lambda number: Fresh(f"{number % 2**bits:x}"),
    }


_MATH: Declared = {
    "static int abs(int)": lambda number: to_int(abs(number)),
    "static long abs(long)": lambda number: to_long(abs(number)),
    **{f"static {t} abs({t})": abs for t in types.FLOATING},
    **{f"static {t} {pick.__name__}({t}, {t})": pick for t in ("int", "long") for pick in (min, max)},
    **{f"static {t} {pick.__name__}({t}, {t})": partial(_extreme, pick) for t in types.FLOATING for pick in (min, max)},
    **{f"static {t} signum({t})": lambda x: math.copysign(1, x) if abs(x) > 0 else x for t in types.FLOATING},
    "static int floorDiv(int, int)": lambda left, right: to_int(left // divisor(right)),
    "static long floorDiv(long, long)": lambda left, right: to_long(left // divisor(right)),
    "static int floorMod(long, int)": lambda left, right: left % divisor(right),
    "static long floorMod(long, long)": lambda left, right: left % divisor(right),
    "static int round(float)": partial(_round, "int"),
    "static long round(double)": partial(_round, "long"),
    "static double floor(double)": _whole(math.floor),
    "static double ceil(double)": _whole(math.ceil),
    "static double rint(double)": _whole(round),
    "static double pow(double, double)": _power,
    "static double hypot(double, double)": math.hypot,
    "static double atan2(double, double)": math.atan2,
    "static double log(double)": _real(math.log, -math.inf),
    "static double log10(double)": _real(math.log10, -math.inf),
    "static double toRadians(double)": lambda degrees: degrees * (math.pi / 180),
    "static double toDegrees(double)": lambda radians: radians * (180 / math.pi),
    **{
        f"static double {function.__name__}(double)": _real(function)
        for function in (math.sqrt, math.exp, math.sin, math.cos, math.tan, math.asin, math.acos, math.atan)
    },
}

_CHARACTER_TESTS: dict[str, Callable[[str], bool]] = {
    "isDigit": str.isdigit,
    "isLetter": str.isalpha,
    "isAlphabetic": str.isalpha,
    "isLetterOrDigit": str.isalnum,
    "isUpperCase": str.isupper,
    "isLowerCase": str.islower,
    "isWhitespace": WHITESPACE.__contains__,
    "isSpaceChar": " ".__contains__,
}

_OWN_METHODS: dict[str, Declared] = {
    "int": _whole_wrapper("int", 32),
    "long": _whole_wrapper("long", 64),
    "double": {
        "static double parseDouble(String)": _parse_double,
        "static Double valueOf(String)": _parse_double,
        "static double max(double, double)": partial(_extreme, max),
        "static double min(double, double)": partial(_extreme, min),
        "static boolean isNaN(double)": math.isnan,
        "static boolean isInfinite(double)": math.isinf,
        "static boolean isFinite(double)": math.isfinite,
    },
    "boolean": {"static nullable boolean parseBoolean(String)": lambda text: _is_true(text or "")},
    "char": {
        **{f"static boolean {name}(int)": _on_char(test) for name, test in _CHARACTER_TESTS.items()},
        **{f"static {t} toUpperCase({t})": _on_char(lambda letter: ord(letter.upper())) for t in ("char", "int")},
        **{f"static {t} toLowerCase({t})": _on_char(lambda letter: ord(letter.lower())) for t in ("char", "int")},
        "static int getNumericValue(int)": _digit,
        "static int digit(int, int)": _digit,
        "static char forDigit(int, int)": lambda digit, radix: (
            ord(_DIGITS[digit]) if 0 <= digit < radix <= 36 and radix > 1 else 0
        ),
        "static String toString(int)": lambda code: Fresh(_on_char(str)(code)),
    },
}


def _is_true(text: str) -> bool:
    return ascii_only(text).lower() == "true"


CLASSES: dict[str, Declared] = {
    "Math": _MATH,
    **{box: {**_wrapper(primitive), **_OWN_METHODS.get(primitive, {})} for primitive, box in types.BOXES.items()},
}
