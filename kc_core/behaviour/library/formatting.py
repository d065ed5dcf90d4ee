"""String.format for %s, %d, %f, %c, %b, %x, %n and %%, in an English locale."""

from __future__ import annotations

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

from kc_core.behaviour import types
from kc_core.behaviour.machine import Abstained, Machine
from kc_core.behaviour.printing import floating, joined, writer

_SPECIFIER = re.compile(r"%([-+0,]*+)([1-9]\d{0,2})?(?:\.(\d{1,2}))?(.?)|[^%]+", re.S | re.A)
_ROUNDING = Context(prec=150, rounding=ROUND_HALF_UP)
_FLAGS = {"s": "-", "c": "-", "b": "-", "x": "-0", "d": "-+0,", "f": "-+0,"}


def formatted(machine: Machine, form: str, tagged: list[tuple[Any, str]]) -> str:
    if len(tagged) == 1 and (tagged[0][1].endswith("[]") or tagged[0][1] == "null"):
        raise _unknown()  # an array may stand for all the arguments
    pieces, values = [], iter(tagged)
    for match in _SPECIFIER.finditer(form):
        machine.spend(1)
        flags, width, precision, letter = match.groups()
        if letter is None or match[0] in ("%%", "%n"):
            pieces.append({"%%": "%", "%n": "\n"}.get(match[0], match[0]))
            continue
        argument = next(values, None)
        aligns = sum(flag in flags for flag in "-0")
        is_valid = letter in _FLAGS and set(flags) <= set(_FLAGS[letter]) and len(set(flags)) == len(flags)
        if argument is None or not is_valid or aligns > bool(width) or (precision and letter not in "sf"):
            raise _unknown()
        text, size = _converted(machine, *argument, flags, precision, letter), int(width or 0)
        if text is None:
            raise _unknown()
        pieces.append(text.ljust(size) if "-" in flags else text.zfill(size) if "0" in flags else text.rjust(size))
    return joined(machine, "", pieces)


def _converted(
    machine: Machine, value: Any, java_type: str, flags: str, precision: str | None, letter: str
) -> str | None:
    plain = types.unboxed(java_type)
    if letter == "s" or (value is not None and (letter, plain) in (("c", "char"), ("b", "boolean"))):
        return writer(java_type)(machine, value)[: int(precision) if precision else None]
    if value is None:
        return None
    options = "+" * ("+" in flags) + "," * ("," in flags)
    if letter == "d" and plain in types.INTEGRAL - {"char"}:
        return format(value, options + "d")
    if letter == "x" and plain in ("int", "long"):
        return format(value % 2 ** (32 if plain == "int" else 64), "x")
    if letter == "f" and plain in types.FLOATING and math.isfinite(value):
        # Java rounds the digits that toString would write, not the exact binary value.
        rounded = _ROUNDING.quantize(Decimal(floating(value)), Decimal(1).scaleb(-int(precision or 6)))
        return format(rounded, options + "f")
    return None


def _unknown() -> Abstained:
    return Abstained("this format is not supported, or does not suit its arguments")
