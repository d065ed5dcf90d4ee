"""Optional and its primitive forms."""

from __future__ import annotations

from typing import Any

from kc_core.interpreter.callbacks import equals, hash_code, to_string
from kc_core.interpreter.library.checks import failure, present
from kc_core.interpreter.library.functions import function
from kc_core.interpreter.library.pipelines import stream_of
from kc_core.interpreter.library.tables import alike
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Thrown
from kc_core.interpreter.values import MaybeNewString, Native


class Maybe(Native):
    """An Optional, whose value is None if it is empty."""

    __slots__ = ("java_class", "value")

    def __init__(self, value: Any, java_class: str = "Optional") -> None:
        self.value, self.java_class = value, java_class

    def state(self) -> list[Any]:
        return [self.value]


def _get(machine: Machine, maybe: Maybe, *exception: Any) -> Any:
    if maybe.value is not None:
        return maybe.value
    if exception:
        raise Thrown.of(present(function(machine, *exception)()))
    raise failure("NoSuchElementException", "No value present")


def _if_present(machine: Machine, maybe: Maybe, action: Any, *otherwise: Any) -> None:
    if maybe.value is not None:
        function(machine, action)(maybe.value)
    elif otherwise:
        function(machine, *otherwise)()


def _applied(machine: Machine, maybe: Maybe, change: Any) -> Any:
    apply = function(machine, change)
    return None if maybe.value is None else apply(maybe.value)


def _text(machine: Machine, maybe: Maybe) -> str:
    inside = ".empty" if maybe.value is None else f"[{to_string(machine, maybe.value)}]"
    return MaybeNewString(maybe.java_class + inside)


def _optional(kind: str) -> Table:
    java_class = f"Optional{kind}"
    return {
        "of": lambda _, value: Maybe(present(value), java_class),
        "ofNullable": lambda _, value: Maybe(value),
        "empty": lambda _: Maybe(None, java_class),
        "isPresent": lambda _, maybe: maybe.value is not None,
        "isEmpty": lambda _, maybe: maybe.value is None,
        **alike(("get", f"getAs{kind}", "orElseThrow"), _get),
        "orElse": lambda _, maybe, other: other if maybe.value is None else maybe.value,
        "orElseGet": lambda m, maybe, other: function(m, other)() if maybe.value is None else maybe.value,
        "or": lambda m, maybe, other: present(function(m, other)()) if maybe.value is None else maybe,
        **alike(("ifPresent", "ifPresentOrElse"), _if_present),
        "map": lambda m, maybe, change: Maybe(_applied(m, maybe, change)),
        "flatMap": lambda m, maybe, change: maybe if maybe.value is None else present(_applied(m, maybe, change)),
        "filter": lambda m, maybe, test: maybe if _applied(m, maybe, test) else Maybe(None),
        "stream": lambda m, maybe: stream_of(m, [] if maybe.value is None else [maybe.value], f"{kind}Stream"),
        "equals": lambda m, maybe, other: (
            isinstance(other, Maybe) and other.java_class == java_class and equals(m, maybe.value, other.value)
        ),
        "hashCode": None if kind == "Long" else lambda m, maybe: hash_code(m, maybe.value),
        "toString": _text,
    }


CLASSES: dict[str, Table] = {f"Optional{kind}": _optional(kind) for kind in ("", "Int", "Long", "Double")}
