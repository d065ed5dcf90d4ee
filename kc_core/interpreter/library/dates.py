"""LocalDate, LocalDateTime and Duration, as far as a first year uses them. Today's date is not known."""

from __future__ import annotations

import calendar
import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Any

from kc_core.interpreter.arithmetic import quotient, remainder
from kc_core.interpreter.library.checks import present
from kc_core.interpreter.library.locales import Named, constant
from kc_core.interpreter.library.ordering import sign
from kc_core.interpreter.library.tables import alike
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained, Thrown
from kc_core.interpreter.values import Function, MaybeNewString, Native, array_class

_DAY_NAMES = "MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY"
_MONTH_NAMES = "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER"
_DAYS = [Named("DayOfWeek", name, ordinal) for ordinal, name in enumerate(_DAY_NAMES.split())]
_MONTHS = [Named("Month", name, ordinal) for ordinal, name in enumerate(_MONTH_NAMES.split())]
_SECONDS = {"Seconds": 1, "Minutes": 60, "Hours": 3600, "Days": 86400, "Weeks": 7 * 86400}
_UNITS = [Named("ChronoUnit", name) for name in ("DAYS", "WEEKS", "MONTHS", "YEARS")]


class Dated(Native):
    """Its value is a date or a datetime; a Duration's is its milliseconds, and a Period's its months and days."""

    __slots__ = ("java_class", "value")

    def __init__(self, value: Any, java_class: str = "") -> None:
        self.java_class = java_class or ("LocalDateTime" if isinstance(value, datetime) else "LocalDate")
        self.value = value

    def state(self) -> list[Any]:
        return [str(self.value)]


def _making(make: Callable[..., Any]) -> Function:
    """A method from a function of plain numbers, dates and times."""

    def method(_: Machine, *arguments: Any) -> Dated:
        plain = [
            each.ordinal + 1 if isinstance(each, Named) else getattr(present(each), "value", each) for each in arguments
        ]
        try:
            return Dated(make(*plain))
        except OverflowError:
            raise Abstained("years outside 1 to 9999 are not supported") from None
        except ValueError as error:
            raise Thrown("DateTimeException", str(error)) from None

    return method


def _on(year: int, month: int, day: int) -> date:
    if not 1 <= year <= 9999:
        raise OverflowError
    return date(year, month, day)


def _parse(text: str) -> date:
    if text.startswith(("+", "-", "0000")):
        raise OverflowError
    try:
        return date.fromisoformat(text if re.fullmatch(r"\d{4}-\d\d-\d\d", text, re.A) else "")
    except ValueError:
        raise Thrown("DateTimeParseException", f'"{text}" is not a date') from None


def _plus_months(factor: int, start: Any, count: int) -> Any:
    year, month = divmod(12 * start.year + start.month - 1 + factor * count, 12)
    first = _on(year, month + 1, 1)
    return start.replace(year=year, month=first.month, day=min(start.day, _days_in_month(first)))


def _plus_seconds(factor: int, start: Any, count: int) -> Any:
    return start + timedelta(seconds=factor * count)


def _plus_duration(machine: Machine, start: Dated, amount: Dated) -> Any:
    if present(amount).java_class != "Duration" or amount.value % 1000:
        raise Abstained("adding this amount of time is not supported")
    return _making(partial(_plus_seconds, 1))(machine, start, amount.value // 1000)


def _days_in_month(day: date) -> int:
    return calendar.monthrange(day.year, day.month)[1]


def _months_between(start: date, end: date) -> int:
    first, last = (32 * (12 * day.year + day.month) + day.day for day in (start, end))
    return quotient(last - first, 32)


def _between(_: Machine, unit: Named, start: Dated, end: Dated) -> int:
    if {start.java_class, end.java_class} != {"LocalDate"}:
        raise Abstained("the time between these is not supported")
    if unit.name in ("DAYS", "WEEKS"):
        return quotient((end.value - start.value).days, 1 if unit.name == "DAYS" else 7)
    return quotient(_months_between(start.value, end.value), 1 if unit.name == "MONTHS" else 12)


def _period(_: Machine, start: Dated, end: Dated) -> Dated:
    first, last = start.value, end.value
    if last < first:
        raise Abstained("a period that goes backwards is not supported")
    months = _months_between(first, last)
    days = last.day - first.day if last.day >= first.day else (last - _plus_months(1, first, months)).days
    return Dated((months, days), "Period")


def _compare_dates(left: date, right: date) -> int:
    return (left.year - right.year) or (left.month - right.month) or (left.day - right.day)


def _text(value: Any) -> str:
    return MaybeNewString(value.isoformat().removesuffix(":00") if isinstance(value, datetime) else value.isoformat())


def _reading(read: Callable[..., Any]) -> Function:
    return lambda _, *dates: read(*(present(each).value for each in dates))


def _enum(constants: list[Named]) -> Table:
    def of(_: Machine, number: int) -> Named:
        if not 1 <= number <= len(constants):
            raise Thrown("DateTimeException", f"{number} is out of range")
        return constants[number - 1]

    return {
        **{f".{each.name}": constant(each) for each in constants},
        "of": of,
        "values": lambda _: array_class(constants[0].java_class)(constants),
        "getValue": lambda _, each: each.ordinal + 1,
        "plus": lambda _, each, count: constants[(each.ordinal + count) % len(constants)],
    }


_STEPS = {
    **{name: (_plus_seconds, factor) for name, factor in _SECONDS.items()},
    "Months": (_plus_months, 1),
    "Years": (_plus_months, 12),
}
_READERS: dict[str, Callable[..., Any]] = {
    "getYear": lambda value: value.year,
    "getMonthValue": lambda value: value.month,
    "getMonth": lambda value: _MONTHS[value.month - 1],
    "getDayOfMonth": lambda value: value.day,
    "getDayOfYear": lambda value: value.timetuple().tm_yday,
    "getDayOfWeek": lambda value: _DAYS[value.weekday()],
    "isBefore": lambda left, right: left < right,
    "isAfter": lambda left, right: left > right,
    "isEqual": lambda left, right: left == right,
    "toString": _text,
}
_SHARED: Table = {
    **{name: _reading(read) for name, read in _READERS.items()},
    **{f"plus{unit}": _making(partial(add, factor)) for unit, (add, factor) in _STEPS.items()},
    **{f"minus{unit}": _making(partial(add, -factor)) for unit, (add, factor) in _STEPS.items()},
    "withDayOfMonth": _making(lambda value, day: value.replace(day=day)),
    "equals": lambda _, left, right: isinstance(right, Dated) and left.state() == right.state(),
    "hashCode": None,
}

CLASSES: dict[str, Table] = {
    "LocalDate": {
        **_SHARED,
        "of": _making(_on),
        "withYear": _making(lambda day, year: _plus_months(12, day, year - day.year)),
        "parse/1": _making(_parse),
        "atStartOfDay/0": _making(lambda day: datetime.combine(day, time())),
        **alike(("atTime/2", "atTime/3"), _making(lambda day, *clock: datetime.combine(day, time(*clock)))),
        "isLeapYear": _reading(lambda day: calendar.isleap(day.year)),
        "lengthOfMonth": _reading(_days_in_month),
        "toEpochDay": _reading(lambda day: (day - date(1970, 1, 1)).days),
        "compareTo": _reading(_compare_dates),
        "hashCode": _reading(lambda day: (day.year & ~0x7FF) ^ ((day.year << 11) + (day.month << 6) + day.day)),
    },
    "LocalDateTime": {
        **_SHARED,
        **alike(("of/5", "of/6"), _making(lambda *parts: datetime.combine(_on(*parts[:3]), time(*parts[3:])))),
        "plus(TemporalAmount)": _plus_duration,
        "toLocalDate": _making(datetime.date),
        "getHour": _reading(lambda value: value.hour),
        "getMinute": _reading(lambda value: value.minute),
        "getSecond": _reading(lambda value: value.second),
        "compareTo": _reading(lambda left, right: _compare_dates(left, right) or sign(left, right)),
    },
    "DayOfWeek": _enum(_DAYS),
    "Month": _enum(_MONTHS),
    "ChronoUnit": {
        **{f".{unit.name}": constant(unit) for unit in _UNITS},
        "between": _between,
        "toString": None,
        "ordinal": None,
        "compareTo": None,
    },
    "Period": {
        "between": _period,
        "getYears": _reading(lambda period: quotient(period[0], 12)),
        "getMonths": _reading(lambda period: remainder(period[0], 12)),
        "getDays": _reading(lambda period: period[1]),
        "equals": None,
        "hashCode": None,
    },
    "Duration": {
        "ofMillis": lambda _, count: Dated(count, "Duration"),
        "ofSeconds/1": lambda _, count: Dated(1000 * count, "Duration"),
        "ofMinutes": lambda _, count: Dated(60_000 * count, "Duration"),
        "toMillis": _reading(int),
        "equals": None,
        "hashCode": None,
    },
}
