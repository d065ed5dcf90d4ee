"""AtomicInteger and its kin, which first-year code uses as a variable that a lambda can change."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kc_core.interpreter.arithmetic import to_int, to_long
from kc_core.interpreter.callbacks import to_string
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.values import Function, MaybeNewString, Native


class Cell(Native):
    __slots__ = ("java_class", "value")

    def __init__(self, java_class: str, value: Any) -> None:
        self.java_class, self.value = java_class, value

    def state(self) -> list[Any]:
        return [self.value]


def _exchange(_: Machine, cell: Cell, value: Any) -> Any:
    previous, cell.value = cell.value, value
    return previous


def _cell(java_class: str, default: Any) -> Table:
    return {
        "new": lambda _, value=default: Cell(java_class, value),
        "get": lambda _, cell: cell.value,
        "set": lambda _, cell, value: setattr(cell, "value", value),
        "getAndSet": _exchange,
        "toString": lambda m, cell: MaybeNewString(to_string(m, cell.value)),
    }


def _counter(java_class: str, wrap: Callable[[int], int]) -> Table:
    def adding(step: int, gives_old: bool) -> Function:
        def method(machine: Machine, cell: Cell, amount: int = step) -> Any:
            previous = _exchange(machine, cell, wrap(cell.value + amount))
            return previous if gives_old else cell.value

        return method

    steps = {"increment": 1, "decrement": -1, "add": 0}
    return {
        **_cell(java_class, 0),
        **{f"{verb}AndGet": adding(step, False) for verb, step in steps.items()},
        **{f"getAnd{verb.capitalize()}": adding(step, True) for verb, step in steps.items()},
        "intValue": lambda _, cell: to_int(cell.value),
        "longValue": lambda _, cell: cell.value,
    }


CLASSES: dict[str, Table] = {
    "AtomicInteger": _counter("AtomicInteger", to_int),
    "AtomicLong": _counter("AtomicLong", to_long),
    "AtomicBoolean": _cell("AtomicBoolean", False),
    "AtomicReference": _cell("AtomicReference", None),
}
