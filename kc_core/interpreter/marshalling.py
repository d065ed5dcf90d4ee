"""Between the JSON-like values of examples and the values of a running program."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache
from typing import Any

from kc_core.interpreter import natives
from kc_core.interpreter.callbacks import call, iterate, to_string
from kc_core.interpreter.library import CLASSES
from kc_core.interpreter.library_classes import type_key
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.shapes import BUILDER, Value, none_first, shape_of
from kc_core.interpreter.signals import UNSET
from kc_core.interpreter.stops import Abstained
from kc_core.interpreter.values import BOXERS, array_class
from kc_core.java.literals import floating_text, from_code_units, to_code_units, to_float
from kc_core.java.types import BOOLEAN, CHAR, DOUBLE, FLOAT, FLOATING, INTEGRAL, STRING, Type, unboxed

Importer = Callable[[Machine, Value], Any]

SAME_INSIDE = (INTEGRAL - {CHAR}) | {BOOLEAN}
_GIVEN_AS = {"Collection": "ArrayList", "List": "ArrayList", "Set": "HashSet", "Map": "HashMap"}
_SCALARS: dict[Type, Callable[[Value], Any]] = {
    **dict.fromkeys(SAME_INSIDE, lambda value: value),
    CHAR: ord,
    DOUBLE: float,
    FLOAT: lambda number: to_float(float(number)),
    STRING: lambda text: to_code_units(str(text)),
}


def is_flat(java_type: Type) -> bool:
    """Whether running values of this type are equal under Python's `==` just when they are the same answer."""
    plain = unboxed(java_type.element if java_type.is_array else java_type)
    return plain in SAME_INSIDE or plain is CHAR or plain is STRING


@cache
def importer(java_type: Type) -> Importer:
    """Makes a new running value each time, which a call is free to modify."""
    convert = _importer_of_object(java_type)
    return lambda machine, value: None if value is None else convert(machine, value)


def _importer_of_object(java_type: Type) -> Importer:
    shape, key = shape_of(java_type), type_key(java_type)
    if java_type is BUILDER:
        return lambda machine, text: _new(machine, key, "new(String)", to_code_units(text))
    if shape == "scalar":
        return _importer_of_scalar(java_type)
    first, last = importer(java_type.arguments[0]), importer(java_type.arguments[-1])
    if shape == "array":
        make = array_class(type_key(java_type.element))
        if java_type.element in SAME_INSIDE:
            return lambda machine, values: make(values)
        return lambda machine, values: make([first(machine, value) for value in values])

    def fill(machine: Machine, values: Value) -> Any:
        collection = _new(machine, _GIVEN_AS.get(key, key), "new()")
        add = machine.classes.method(collection, "put(Object,Object)" if shape == "map" else "add(Object)")
        for value in values:
            if shape == "map":
                add(machine, collection, first(machine, value[0]), last(machine, value[1]))
            else:
                add(machine, collection, first(machine, value))
        return collection

    return fill


def _importer_of_scalar(java_type: Type) -> Importer:
    plain = unboxed(java_type)
    convert, box = _SCALARS.get(plain), None if plain is java_type else BOXERS.get(plain.name)

    def scalar(machine: Machine, value: Value) -> Any:
        if convert is None:
            raise Abstained(f"an example cannot give a value of type {java_type}")
        return box(convert(value)) if box else convert(value)

    return scalar


def _new(machine: Machine, key: str, signature: str, *arguments: Any) -> Any:
    constructor = natives.find(CLASSES, (key,), signature)
    assert constructor
    return constructor(machine, *arguments)


def export(machine: Machine, value: Any, java_type: Type) -> Value:
    """It spends steps, since shared rows or strings can make a value far larger than its memory."""
    if value is UNSET:
        raise Abstained("a variable is read before it has a value")
    plain = unboxed(java_type)
    if value is None or plain is BOOLEAN:
        return value
    if plain in INTEGRAL:
        return chr(value) if plain is CHAR else int(value)
    if plain in FLOATING:
        return float(value) if math.isfinite(value) else floating_text(value)
    if plain is STRING or plain is BUILDER:
        text = to_string(machine, value)
        machine.spend_on_text(len(text))
        return from_code_units(text)
    shape, inner = shape_of(java_type), java_type.arguments
    if shape == "scalar":
        raise Abstained(f"a value of type {java_type} cannot be compared")
    items = list(iterate(machine, call(machine, value, "entrySet()") if shape == "map" else value))
    machine.spend(len(items))
    if shape == "map":
        pairs = [[call(machine, entry, "getKey()"), call(machine, entry, "getValue()")] for entry in items]
        pairs = [[export(machine, key, inner[0]), export(machine, held, inner[1])] for key, held in pairs]
        return sorted(pairs, key=lambda pair: none_first(pair[0]))
    exported = [export(machine, item, inner[0]) for item in items]
    return sorted(exported, key=none_first) if shape == "set" else exported
