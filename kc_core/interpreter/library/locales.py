"""The locales in which numbers and letters are written as in the default one, which is taken to be English."""

from __future__ import annotations

from typing import Any

from kc_core.interpreter.library.tables import alike, nothing
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained
from kc_core.interpreter.values import Function, Native


class Named(Native):
    """A constant of the JDK's of which only the name matters, such as a charset or a rounding mode."""

    __slots__ = ("java_class", "name", "ordinal")

    def __init__(self, java_class: str, name: str, ordinal: int = 0) -> None:
        self.java_class, self.name, self.ordinal = java_class, name, ordinal

    def state(self) -> list[Any]:
        return []


def constant(value: Any) -> Function:
    return lambda _: value


def constants(java_class: str, *names: str) -> dict[str, Function]:
    return {f".{name}": constant(Named(java_class, name, ordinal)) for ordinal, name in enumerate(names)}


_LOCALES = constants("Locale", "US", "UK", "ENGLISH", "ROOT", "CANADA")
_CHARSETS = constants("Charset", "UTF_8")


def _english(machine: Machine, language: str, country: str = "US") -> Any:
    if (language, country) not in (("en", "US"), ("en", "GB")):
        raise Abstained("this locale is not supported")
    return _LOCALES[".US" if country == "US" else ".UK"](machine)


CLASSES: dict[str, Table] = {
    "Locale": {
        **_LOCALES,
        "getDefault": _LOCALES[".US"],
        "setDefault": nothing,
        **alike(("new/1", "new/2", "of/1", "of/2"), _english),
    },
    "StandardCharsets": _CHARSETS,
    "Charset": {"defaultCharset": _CHARSETS[".UTF_8"], "name": lambda *_: "UTF-8", "toString": lambda *_: "UTF-8"},
    "RoundingMode": constants("RoundingMode", "UP", "DOWN", "CEILING", "FLOOR", "HALF_UP", "HALF_DOWN", "HALF_EVEN"),
    "StandardOpenOption": constants("StandardOpenOption", "APPEND", "CREATE", "WRITE"),
}
