"""The methods that Java writes for a record."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kc_core.interpreter.arithmetic import to_int
from kc_core.interpreter.callbacks import equals, hash_code, to_string
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.values import BOXERS, Function, Instance, NewString
from kc_core.java.declared import VariableSymbol

Components = Sequence[tuple[VariableSymbol, int]]  # each with its slot


def method(signature: str, components: Components) -> Function:
    return partial(METHODS[signature], components)


def _boxed(components: Components, machine: Machine, record: Instance) -> list[Any]:
    machine.spend(len(components))
    values = [(BOXERS.get(field.type.name), record.fields[slot]) for field, slot in components]
    return [box(value) if box else value for box, value in values]


def _to_string(components: Components, machine: Machine, record: Instance) -> str:
    pairs = zip(components, _boxed(components, machine, record), strict=True)
    inside = ", ".join(f"{field.name}={to_string(machine, value)}" for (field, _), value in pairs)
    machine.spend_on_text(len(inside))
    return NewString(f"{record.cls.simple_name}[{inside}]")


def _equals(components: Components, machine: Machine, record: Instance, other: Any) -> bool:
    if not isinstance(other, Instance) or other.cls is not record.cls:
        return False
    pairs = zip(_boxed(components, machine, record), _boxed(components, machine, other), strict=True)
    return all(left is right or equals(machine, left, right) for left, right in pairs)


def _hash_code(components: Components, machine: Machine, record: Instance) -> int:
    code = 0
    for value in _boxed(components, machine, record):
        code = to_int(31 * code + hash_code(machine, value))
    return code


METHODS: dict[str, Callable[..., Any]] = {"toString()": _to_string, "equals(Object)": _equals, "hashCode()": _hash_code}
