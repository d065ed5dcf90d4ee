"""`printf` and `String.format`, in an English locale."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from kc_core.interpreter.callbacks import to_string
from kc_core.interpreter.library.characters import from_code_point, settled
from kc_core.interpreter.library.checks import failure, present
from kc_core.interpreter.library.texts import floating, joined
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.stops import Abstained, Thrown
from kc_core.interpreter.values import Byte, Character, Long, Short

_SPECIFIER = re.compile(r"%(?:(\d{1,2})\$)?([-#+ 0,(<]*)(\d{1,4})?(?:\.(\d{1,2}))?([a-zA-Z%])|(%)|[^%]+", re.A)
_ROUNDING = Context(prec=500, rounding=ROUND_HALF_UP)
_FLAGS = {"s": "-", "b": "-", "c": "-", "d": "-+ 0,(", "x": "-0", "o": "-0 ", "f": "-+ 0,(", "e": "-+ 0("}
_WHOLE_BITS = {Byte: 8, Short: 16, int: 32, Long: 64}


class _Specifier(NamedTuple):
    text: str
    position: int  # of its argument
    flags: str
    width: int
    precision: int | None
    letter: str


def formatted(machine: Machine, form: str, arguments: list[Any] | None) -> str:
    return joined(machine, "", pieces(machine, form, arguments))


def pieces(machine: Machine, form: str, arguments: list[Any] | None) -> Iterator[str]:
    """One at a time, because `printf` has printed the earlier ones when an argument turns out not to fit."""
    machine.spend_on_elements(len(present(form)))
    for part in _parse(str(form)):
        if isinstance(part, str):
            yield part
            continue
        if arguments is not None and part.position >= len(arguments):
            raise failure("MissingFormatArgumentException", f"Format specifier '{part.text}'")
        machine.spend(2)
        text = _converted(machine, part, None if arguments is None else arguments[part.position])
        text = settled(text).upper() if part.letter.isupper() else text
        yield text.ljust(part.width) if "-" in part.flags else text.rjust(part.width)


@lru_cache(maxsize=256)
def _parse(form: str) -> list[str | _Specifier]:
    parts: list[str | _Specifier] = []
    following, position = 0, -1
    for match in _SPECIFIER.finditer(form):
        index, flags, width, precision, letter, stray = match.groups()
        if stray:
            if re.search(r"\d{3}", form[match.end() :]):
                raise _unknown()
            raise Thrown("UnknownFormatConversionException", "a % is not followed by a format")
        if letter is None or match[0] in ("%%", "%n"):
            parts.append({"%%": "%", "%n": "\n"}.get(match[0], match[0]))
            continue
        _check(match[0], flags.replace("<", "", 1), width, precision, letter)
        if "<" not in flags:
            position, following = (int(index) - 1, following) if index else (following, following + 1)
        if position < 0:
            raise _unknown()
        places = int(precision) if precision else None
        parts.append(_Specifier(match[0], position, flags, int(width or 0), places, letter))
    return parts


def _check(text: str, flags: str, width: str | None, precision: str | None, letter: str) -> None:
    if len(set(flags)) < len(flags):
        raise _unknown()
    if letter not in "bBhHsScCdoxXeEfgGaAtTn%":
        raise failure("UnknownFormatConversionException", f"Conversion = '{letter}'")
    if flags == " " and letter in "sSbBcC" and not precision:  # as in "100% sure"
        raise Thrown(
            "FormatFlagsConversionMismatchException", f'"{text}" is read as a format; %% prints a percent sign'
        )
    allowed = _FLAGS.get(letter.lower())
    if allowed is None or set(flags) - set(allowed) or {"-", "0"} <= set(flags) or {"+", " "} <= set(flags):
        raise _unknown()
    if not width and ("-" in flags or "0" in flags) and not (precision and letter in "cC"):
        raise Thrown("MissingFormatWidthException", text)
    if precision and letter.lower() in "cdxo":
        raise failure("IllegalFormatPrecisionException", str(int(precision)))


def _converted(machine: Machine, specifier: _Specifier, value: Any) -> str:
    letter, kind, precision = specifier.letter.lower(), type(value), specifier.precision
    if letter == "b":
        return ("false" if value is None or value is False else "true")[:precision]
    if letter == "s" or value is None:
        return to_string(machine, value)[:precision]
    big = getattr(value, "java_class", "")
    if letter == "d" and (kind in _WHOLE_BITS or big == "BigInteger"):
        number = value.value if big else int(value)
        return _signed(specifier, number < 0, format(Decimal(abs(number)), ",f" if "," in specifier.flags else "f"))
    if letter in "xo" and kind in _WHOLE_BITS:
        if " " in specifier.flags:
            raise Thrown("FormatFlagsConversionMismatchException", f'"{specifier.text}" is read as a format')
        return _signed(specifier, False, format(value % (1 << _WHOLE_BITS[kind]), letter))
    if letter == "c" and kind is Character:
        return chr(value)
    if letter in "ef" and isinstance(value, float):
        return _floating(specifier, value)
    if letter == "f" and big == "BigDecimal":
        return _signed(specifier, value.value < 0, _fixed(specifier, value.value.copy_abs()))
    if letter == "c" and kind is int and 0 <= value <= 0xFFFF:
        return from_code_point(value)
    if big or (letter == "c" and kind in (int, Short, Byte)):
        raise _unknown()
    raise failure("IllegalFormatConversionException", f"{letter} != {machine.classes.of(value).binary_name}")


def _floating(specifier: _Specifier, number: float) -> str:
    is_negative = math.copysign(1, number) < 0
    if math.isnan(number):
        return "NaN"
    if math.isinf(number):
        return _signed(specifier._replace(width=0), is_negative, "Infinity")
    digits = Decimal(floating(abs(number)))  # Java rounds the digits that toString would write, not the exact value
    if specifier.letter == "f":
        return _signed(specifier, is_negative, _fixed(specifier, digits))
    places = 6 if specifier.precision is None else specifier.precision
    rounded = Context(prec=places + 1, rounding=ROUND_HALF_UP).plus(digits)
    exponent = rounded.adjusted() if number else 0
    return _signed(specifier, is_negative, f"{_fixed(specifier, _ROUNDING.scaleb(rounded, -exponent))}e{exponent:+03}")


def _fixed(specifier: _Specifier, size: Decimal) -> str:
    if size.adjusted() > 350:
        raise _unknown()
    places = 6 if specifier.precision is None else specifier.precision
    return format(_ROUNDING.quantize(size, Decimal((0, (1,), -places))), ",f" if "," in specifier.flags else "f")


def _signed(specifier: _Specifier, is_negative: bool, digits: str) -> str:
    flags = specifier.flags
    if is_negative:
        before, after = ("(", ")") if "(" in flags else ("-", "")
    else:
        before, after = "+" if "+" in flags else " " if " " in flags else "", ""
    return before + digits.rjust(specifier.width - len(before + after) if "0" in flags else 0, "0") + after


def _unknown() -> Abstained:
    return Abstained("this format is not supported")
