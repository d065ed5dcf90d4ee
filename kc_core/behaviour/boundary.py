"""Between the JSON-like values of examples and the values of a running program."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from kc_core.behaviour import types
from kc_core.behaviour.hashing import Table, table_of
from kc_core.behaviour.iteration import elements
from kc_core.behaviour.machine import Abstained, Machine
from kc_core.behaviour.values import UNSET, Builder, JavaList
from kc_core.interpreter.shapes import Value
from kc_core.java.literals import floating_text, from_code_units, to_code_units, to_float

_SAME_INSIDE = (types.INTEGRAL - {"char"}) | {"boolean"}
_MOST_STEPS = 200_000  # to hand out one value, which shared rows or strings can make far larger than its memory


@lru_cache(maxsize=256)
def importer(java_type: str) -> Callable[[Value], Any]:
    """Makes a new running value each time, which a call is free to modify."""
    convert = _importer_of_object(java_type)
    return lambda value: None if value is None else convert(value)


def export(value: Any, java_type: str) -> Value:
    if java_type in _SAME_INSIDE and value is not UNSET:
        return value
    machine = Machine()
    machine.start([], _MOST_STEPS, _MOST_STEPS)
    return _export(machine, value, java_type)


def is_flat(java_type: str) -> bool:
    """Whether running values of this type are equal under Python's `==` just when they are the same answer."""
    plain = types.unboxed(java_type.removesuffix("[]"))
    return plain in _SAME_INSIDE or plain in ("char", "String")


def _importer_of_object(java_type: str) -> Callable[[Value], Any]:
    name, inner = types.split(java_type)
    scalars: dict[str, Callable[[Value], Any]] = {
        "char": ord,
        "double": float,
        "float": lambda number: to_float(float(number)),
        "String": lambda text: to_code_units(str(text)),
        "StringBuilder": lambda text: Builder(to_code_units(text)),
    }
    if not inner:
        return scalars.get(types.unboxed(java_type), lambda value: value)
    first, last = importer(inner[0]), importer(inner[-1])
    order = name.removesuffix("Map").removesuffix("Set") or "Hash"  # a Map is given as a HashMap, filled in key order
    if name in types.MAPS:
        return lambda pairs: table_of(order, ((first(key), last(value)) for key, value in pairs))
    if name in types.SETS:
        return lambda keys: table_of(order, ((first(key), True) for key in keys))
    if name == "[]":
        return list if inner[0] in _SAME_INSIDE else lambda values: list(map(first, values))
    return lambda values: JavaList(list(map(first, values)))


def _export(machine: Machine, value: Any, java_type: str) -> Value:
    if value is UNSET:
        raise Abstained("a variable is read before it has a value")
    plain = types.unboxed(java_type)
    if value is None or plain in _SAME_INSIDE:
        return value
    if plain == "char":
        return chr(value)
    if plain in types.FLOATING:
        return value if math.isfinite(value) else floating_text(value)
    if plain in ("String", "StringBuilder"):
        text = value if plain == "String" else value.text
        machine.spend_on_text(len(text))
        return from_code_units(text)
    name, inner = types.split(java_type)
    if not inner or name in ("Map.Entry", "Iterator"):
        raise Abstained(f"a value of type {java_type} cannot be compared")
    if isinstance(value, Table):
        machine.spend(len(value.entries))
        pairs = [(_export(machine, key, inner[0]), held) for key, held in value.entries.items()]
        pairs.sort(key=lambda pair: (pair[0] is not None, pair[0]))
        return [[key, _export(machine, held, inner[1])] if name in types.MAPS else key for key, held in pairs]
    items = value if name == "[]" else elements(machine, inner[0], value)
    machine.spend(len(items))
    exported = [_export(machine, item, inner[0]) for item in items]
    return sorted(exported, key=lambda key: (key is not None, key)) if name in types.SETS else exported
