"""Printing, and exceptions as objects."""

from __future__ import annotations

from functools import partial
from typing import Any

from kc_core.behaviour import types
from kc_core.behaviour.library.arrays import array_copy
from kc_core.behaviour.library.formatting import formatted
from kc_core.behaviour.library.members import Declared
from kc_core.behaviour.library.strings import from_chars
from kc_core.behaviour.machine import Abstained, Exhausted, Machine, Thrown
from kc_core.behaviour.printing import message_of, writer

_MOST_PRINTED = 20_000  # characters that are kept; a debugging line in a long loop must not end the run
UNKNOWN_TEXT = "\ufffd"


def _print(machine: Machine, text: str) -> None:
    room = _MOST_PRINTED - len(machine.printed)
    if room >= 0:
        machine.printed += text if len(text) <= room else text[:room] + UNKNOWN_TEXT


def _print_value(ending: str, machine: Machine, tagged: tuple[Any, str]) -> None:
    if len(machine.printed) > _MOST_PRINTED:
        return
    value, java_type = tagged
    try:
        text = writer(java_type)(machine, value)
    except Exhausted:
        raise
    except Abstained:  # such as an array's address, which must not stop a method whose printing does not matter
        text = UNKNOWN_TEXT
    _print(machine, text + ending)


def _exception(name: str, message: str | None = None) -> Thrown:
    exception = Thrown(name)
    exception.message, exception.has_known_message = message, True
    return exception


_OUT: Declared = {
    "static metered void println()": lambda m: _print(m, "\n"),
    "static metered void println(char[])": lambda m, chars: _print(m, from_chars(m, chars) + "\n"),
    "static metered void println(Tagged)": partial(_print_value, "\n"),
    "static metered void print(char[])": lambda m, chars: _print(m, from_chars(m, chars)),
    "static metered void print(Tagged)": partial(_print_value, ""),
    "static metered void printf(String, Tagged...)": lambda m, form, values: _print(m, formatted(m, form, values)),
}

CLASSES: dict[str, Declared] = {
    "System.out": _OUT,
    "System.err": dict.fromkeys(_OUT, lambda *_: None),
    "System": {
        "static metered void arraycopy(T[], int, T[], int, int)": array_copy,
    },
    **{
        name: {
            "static Self new()": partial(_exception, name),
            "static nullable Self new(String)": partial(_exception, name),
            "static Self new(Tagged)": None,
            "String getMessage()": message_of,
            "void printStackTrace()": lambda _: None,
        }
        for name in types.EXCEPTIONS
    },
}
