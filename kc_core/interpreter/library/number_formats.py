"""DecimalFormat and NumberFormat, in an English locale, and the plainest form of MessageFormat."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from decimal import Context, Decimal
from typing import Any

from kc_core.interpreter.callbacks import to_string
from kc_core.interpreter.library.big_numbers import Big, rounding
from kc_core.interpreter.library.checks import illegal, present
from kc_core.interpreter.library.locales import Named
from kc_core.interpreter.library.tables import alike
from kc_core.interpreter.library.texts import floating, joined
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained
from kc_core.interpreter.values import Character, Function, Native, NewString

_AFFIX = r"[^#0-9,.;'E\u2030\xa4-]*"
_PATTERN = re.compile(rf"({_AFFIX})((?:[#,]*)(?:[0,]*))(?:\.(0*)(#*))?({_AFFIX})")
_MOST_PLACES = 40
_WIDE = Context(prec=5000)


@dataclass(slots=True, eq=False)
class NumberFormat(Native):
    java_class = "DecimalFormat"
    prefix: str = ""
    suffix: str = ""
    least_digits: int = 1  # before the point
    least_places: int = 0
    most_places: int = 3
    group: int = 3
    is_grouped: bool = True
    mode: str = "ROUND_HALF_EVEN"

    def format(self, machine: Machine, value: Any) -> str:
        if not isinstance(value, int | float | Big) or isinstance(value, bool | Character):
            raise illegal("Cannot format given Object as a Number")
        machine.spend(8)
        number = value.value if isinstance(value, Big) else value
        number = number * 100 if "%" in self.prefix + self.suffix else number
        if isinstance(number, float):
            if not math.isfinite(number):
                raise Abstained("how this number is written depends on the JDK")
            number = self._digits_of(number)
        rounded = Decimal(number).quantize(Decimal((0, (1,), -self.most_places)), self.mode, _WIDE)
        whole, _, fraction = f"{rounded.copy_abs():f}".partition(".")
        whole, fraction = whole.lstrip("0").zfill(self.least_digits), fraction.rstrip("0").ljust(self.least_places, "0")
        if self.is_grouped and self.group:
            whole = re.sub(rf"(?<=\d)(?=(?:\d{{{self.group}}})+$)", ",", whole)
        digits = f"{whole}.{fraction}" if fraction else whole or "0"
        return NewString(("-" if rounded.is_signed() else "") + self.prefix + digits + self.suffix)

    def _digits_of(self, number: float) -> Decimal:
        """Java rounds the digits that toString would write, but settles a tie by the exact value."""
        digits = Decimal(floating(number))
        if (
            digits
            and digits.adjusted() < -self.most_places
            and not (self.mode.startswith("ROUND_HALF") and abs(number) >= 1e-3)
        ):
            raise Abstained("how so small a number is rounded depends on the JDK")
        is_tie = _WIDE.remainder(_WIDE.scaleb(digits, self.most_places), 1).copy_abs() == Decimal("0.5")
        return Decimal(number) if is_tie and self.mode.startswith("ROUND_HALF") else digits


def _from_pattern(_: Machine, pattern: str, *symbols: Any) -> NumberFormat:
    match = _PATTERN.fullmatch(present(pattern))
    if not match or len(pattern) > _MOST_PLACES or pattern.count("%") > 1 or not re.search(r"[#0]", pattern):
        raise Abstained("this pattern for numbers is not supported")
    prefix, whole, zeros, optional, suffix = match.groups()
    if whole.endswith(",") or zeros == optional == "":
        raise Abstained("this pattern for numbers is not supported")
    least_digits, least_places, most_places = whole.count("0"), len(zeros or ""), len(zeros or "") + len(optional or "")
    if "0" not in pattern and "." in pattern:  # the JDK then reads the # next to the point as a 0
        least_digits, least_places = (1, 0) if whole else (0, 1)
    group = len(whole.rpartition(",")[2]) if "," in whole else 0
    return NumberFormat(prefix, suffix, least_digits, least_places, most_places, group, bool(group))


def _currency(_: Machine, *locale: Named) -> NumberFormat:
    if locale and present(*locale).name != "US":
        raise Abstained("this currency is not supported")
    return NumberFormat("$", least_places=2, most_places=2)


def _count(count: int) -> int:
    if count > _MOST_PLACES:
        raise Abstained("so many digits are not supported")
    return max(count, 0)


def _set_least_places(_: Machine, form: NumberFormat, count: int) -> None:
    form.least_places, form.most_places = _count(count), max(form.most_places, count)


def _set_most_places(_: Machine, form: NumberFormat, count: int) -> None:
    form.least_places, form.most_places = min(form.least_places, _count(count)), _count(count)


def _setter(name: str, convert: Any) -> Function:
    return lambda _, form, value: setattr(form, name, convert(value))


def _message(machine: Machine, pattern: str, arguments: list[Any]) -> str:
    parts = re.split(r"\{(\d)\}", present(pattern))
    if re.search("['{]", "".join(parts[::2])) or any(int(index) >= len(arguments) for index in parts[1::2]):
        raise Abstained("this message format is not supported")
    for position in range(1, len(parts), 2):
        value = arguments[int(parts[position])]
        is_number = isinstance(value, int | float | Big) and not isinstance(value, bool | Character)
        parts[position] = NumberFormat().format(machine, value) if is_number else to_string(machine, value)
    return joined(machine, "", parts)


_FORMAT: Table = {
    "format/1": lambda m, form, value: form.format(m, value),
    "setMinimumFractionDigits": _set_least_places,
    "setMaximumFractionDigits": _set_most_places,
    "setMinimumIntegerDigits": _setter("least_digits", _count),
    "setGroupingUsed": _setter("is_grouped", bool),
    "setRoundingMode": _setter("mode", rounding),
    **alike(("getInstance", "getNumberInstance"), lambda *_: NumberFormat()),
    "getIntegerInstance": lambda *_: NumberFormat(most_places=0),
    "getPercentInstance": lambda *_: NumberFormat(suffix="%", most_places=0),
    "getCurrencyInstance": _currency,
}

CLASSES: dict[str, Table] = {
    "NumberFormat": _FORMAT,
    "DecimalFormat": {**_FORMAT, "new()": lambda _: NumberFormat(), "new": _from_pattern},
    "DecimalFormatSymbols": alike(("new", "getInstance"), lambda *_: Named("DecimalFormatSymbols", "US")),
    "MessageFormat": {"format(String,Object[])": _message},
}
