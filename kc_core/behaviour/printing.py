"""Values as `toString` writes them."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from kc_core.behaviour import types
from kc_core.behaviour.hashing import Entry
from kc_core.behaviour.iteration import elements
from kc_core.behaviour.machine import Abstained, Machine, Thrown
from kc_core.java.literals import floating_text

Writer = Callable[[Machine, Any], str]

# Outside these sizes, and for a few small powers of two, JDK 17 may write more digits than are needed.
_WRITTEN_SHORTEST = {"double": (1e-300, 2.0**53), "float": (1e-36, 2.0**24)}
_STEPS_PER_FLOAT = 16  # its digits are found by trial


def floating(number: float, java_type: str = "double") -> str:
    least, most = _WRITTEN_SHORTEST[java_type]
    size = abs(number)
    if 0 < size < least or most < size < math.inf or (size < 1e-6 and math.frexp(size)[0] == 0.5):
        raise Abstained("how this number is written depends on the JDK")
    return floating_text(number, java_type)


PLAIN_WRITERS: dict[str, Callable[[Any], str]] = {
    **dict.fromkeys(types.INTEGRAL, str),
    "char": chr,
    "boolean": lambda truth: "true" if truth else "false",
    "double": floating,
    "float": lambda number: floating(number, "float"),
}


@lru_cache(maxsize=256)
def writer(java_type: str) -> Writer:
    write = _writer_of_object(java_type)
    return lambda machine, value: "null" if value is None else write(machine, value)


def listed(machine: Machine, write: Writer, values: Iterable[Any], brackets: str = "[]") -> str:
    return brackets[0] + joined(machine, ", ", (write(machine, value) for value in values)) + brackets[1]


def joined(machine: Machine, separator: str, texts: Iterable[str]) -> str:
    parts = []
    for text in texts:
        machine.spend(1)
        machine.spend_on_text(len(text) + len(separator))
        parts.append(text)
    machine.spend_on_text(sum(map(len, parts)) + len(separator) * len(parts))
    return separator.join(parts)


def message_of(exception: Thrown) -> str | None:
    if not exception.has_known_message:
        raise Abstained("this exception's message depends on the JDK")
    return exception.message


def _writer_of_object(java_type: str) -> Writer:
    name, inner = types.split(java_type)
    if types.unboxed(java_type) == "float":
        return _write_float
    if plain := PLAIN_WRITERS.get(types.unboxed(java_type)):
        return lambda _, value: plain(value)
    if java_type in ("String", "null"):
        return lambda _, text: text
    if java_type == "StringBuilder":
        return lambda _, builder: builder.text
    if name in ("[]", "Iterator") or not inner:
        return _unknown_text
    first, last = writer(inner[0]), writer(inner[-1])

    def write_entry(machine: Machine, entry: Entry) -> str:
        return f"{first(machine, entry.key)}={last(machine, entry.value)}"

    if name == "Map.Entry":
        return write_entry
    if name in types.MAPS:
        return lambda m, table: listed(m, write_entry, [Entry(table, key) for key in table.keys(m, inner[0])], "{}")
    return lambda machine, collection: listed(machine, first, elements(machine, inner[0], collection))


def _write_float(machine: Machine, number: float) -> str:
    machine.spend(_STEPS_PER_FLOAT)
    return floating(number, "float")


def _unknown_text(machine: Machine, value: Any) -> str:
    raise Abstained("an object is turned into text that differs between runs or JDKs")
