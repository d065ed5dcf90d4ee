"""The locales in which numbers and letters are written as in the default one, which is taken to be English."""

from __future__ import annotations

from typing import Any

from kc_core.interpreter.library.tables import nothing
from kc_core.interpreter.natives import Table
from kc_core.interpreter.values import Function, Native


class Named(Native):
    """A constant of the JDK's of which only the name matters, such as a charset or a rounding mode."""

    __slots__ = ("java_class", "name")

    def __init__(self, java_class: str, name: str) -> None:
        self.java_class, self.name = java_class, name

    def state(self) -> list[Any]:
        return []


def _constant(java_class: str, name: str) -> Function:
    value = Named(java_class, name)
    return lambda _: value


def constants(java_class: str, *names: str) -> dict[str, Function]:
    return {f".{name}": _constant(java_class, name) for name in names}


_LOCALES = constants("Locale", "US", "UK", "ENGLISH", "ROOT", "CANADA")
_CHARSETS = constants("Charset", "UTF_8")

CLASSES: dict[str, Table] = {
    "Locale": {**_LOCALES, "getDefault": _LOCALES[".US"], "setDefault": nothing},
    "StandardCharsets": _CHARSETS,
    "Charset": {"defaultCharset": _CHARSETS[".UTF_8"], "name": lambda *_: "UTF-8", "toString": lambda *_: "UTF-8"},
    "RoundingMode": constants("RoundingMode", "UP", "DOWN", "CEILING", "FLOOR", "HALF_UP", "HALF_DOWN", "HALF_EVEN"),
    "StandardOpenOption": constants("StandardOpenOption", "APPEND", "CREATE", "WRITE"),
}
