"""Values as `print`, `append` and `String.valueOf` write them."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterable
from typing import Any

from kc_core.interpreter.callbacks import to_string
from kc_core.interpreter.library.checks import present
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.stops import Abstained
from kc_core.interpreter.values import MaybeNewString
from kc_core.java.literals import floating_text

# Outside these sizes, and for a few small powers of two, JDK 17 may write more digits than are needed.
_WRITTEN_SHORTEST = {"double": (1e-300, 2.0**53), "float": (1e-36, 2.0**24)}
_ALSO_SHORTEST = {"double": (sys.float_info.max, 2.0**63), "float": ((2 - 2.0**-23) * 2.0**127,)}
_STEPS_PER_FLOAT = 16  # its digits are found by trial


def floating(number: float, java_type: str = "double") -> str:
    least, most = _WRITTEN_SHORTEST[java_type]
    size = abs(number)
    is_unusual = 0 < size < least or most < size < math.inf or (size < 1e-6 and math.frexp(size)[0] == 0.5)
    if is_unusual and size not in _ALSO_SHORTEST[java_type]:
        raise Abstained("how this number is written depends on the JDK")
    return floating_text(float(number), java_type)


def from_chars(machine: Machine, chars: list[int]) -> str:
    machine.spend_on_elements(len(present(chars)))
    return "".join(map(chr, chars))


def characters(machine: Machine, sequence: Any) -> str:
    """Of a CharSequence."""
    return sequence if isinstance(sequence, str) else to_string(machine, present(sequence))


def joined(machine: Machine, separator: str, texts: Iterable[str]) -> str:
    parts, length = [], 0
    for text in texts:
        length += len(text) + len(separator)
        machine.spend(1)
        machine.check_length(length)
        parts.append(text)
    machine.spend_on_text(length)
    return MaybeNewString(separator.join(parts))


def listed(machine: Machine, texts: Iterable[str], brackets: str = "[]") -> str:
    return MaybeNewString(brackets[0] + joined(machine, ", ", texts) + brackets[1])


def _float_text(machine: Machine, number: float) -> str:
    machine.spend(_STEPS_PER_FLOAT)
    return floating(number, "float")


PRIMITIVE_TEXTS: dict[str, Callable[[Machine, Any], str]] = {
    **dict.fromkeys(("byte", "short", "int", "long"), lambda _, number: str(int(number))),
    "char": lambda _, code: chr(code),
    "boolean": lambda _, truth: "true" if truth else "false",
    "double": lambda _, number: floating(number),
    "float": _float_text,
}
# By the type of the parameter, for the methods that have an overload for each.
TEXTS = {
    **PRIMITIVE_TEXTS,
    "char[]": from_chars,
    **dict.fromkeys(("String", "Object", "CharSequence", "StringBuffer"), to_string),
}
