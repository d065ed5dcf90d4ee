"""Running values in a few words of Java, for a student to read. None of the program's code runs."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Any

from kc_core.interpreter.callbacks import call, iterate, to_string
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.program_classes import ProgramClass
from kc_core.interpreter.signals import UNSET
from kc_core.interpreter.stops import Interrupted
from kc_core.interpreter.values import Array, Character, EnumConstant, Float, Instance
from kc_core.java.literals import floating_text, from_code_units, quoted
from kc_core.java.types import CHAR, FLOAT, OBJECT, PRIMITIVES, Type

_MOST_ELEMENTS = 12
_MOST_CHARACTERS = 60
_MOST_LEVELS = 2  # of objects within objects
_STEPS = 10_000
_AS_TEXT = frozenset({"StringBuilder", "StringBuffer", "BigInteger", "BigDecimal"})


def shown(machine: Machine, value: Any, java_type: Type) -> str:
    budget = machine.limit, machine.granted, machine.fuel, machine.watched
    machine.set_budget(_STEPS, _STEPS)
    try:
        return _shown(machine, value, java_type, _MOST_LEVELS)
    except Interrupted:
        return machine.classes.of(value).simple_name
    finally:
        machine.limit, machine.granted, machine.fuel, machine.watched = budget


def _shown(machine: Machine, value: Any, java_type: Type, levels: int) -> str:
    if value is UNSET:
        return "no value yet"
    if value is None:
        return "null"
    if java_type is CHAR or type(value) is Character:
        return quoted(chr(value), "'")
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, float):
        return floating_text(value, "float" if java_type is FLOAT or type(value) is Float else "double")
    if isinstance(value, str):
        return quoted(from_code_units(value[:_MOST_CHARACTERS])) + ("…" if len(value) > _MOST_CHARACTERS else "")
    if isinstance(value, EnumConstant):
        return value.name
    return _object(machine, value, levels)


def _object(machine: Machine, value: Any, levels: int) -> str:
    cls = machine.classes.of(value)

    def part(held: Any, java_type: Type = OBJECT) -> str:
        return _shown(machine, held, java_type, levels - 1)

    if cls.key in _AS_TEXT:
        text = to_string(machine, value)
        return part(text) if "CharSequence" in cls.supertypes else text[:_MOST_CHARACTERS]
    if not levels:
        return "…"
    if isinstance(value, Array):
        return _listed((part(item, PRIMITIVES.get(value.element, OBJECT)) for item in value), "{}")
    if isinstance(value, Instance):
        fields = (f"{name}={part(value.fields[slot], declared)}" for name, declared, slot in _fields(cls))
        return cls.simple_name + _listed(fields, "{}")
    if "Collection" in cls.supertypes:
        return _listed(map(part, iterate(machine, value)), "[]")
    if "Map" in cls.supertypes:
        entries = iterate(machine, call(machine, value, "entrySet()"))
        pairs = ((call(machine, entry, "getKey()"), call(machine, entry, "getValue()")) for entry in entries)
        return _listed((f"{part(key)}={part(held)}" for key, held in pairs), "{}")
    return cls.simple_name


def _fields(cls: object) -> list[tuple[str, Type, int]]:
    if not isinstance(cls, ProgramClass):
        return []
    return [*_fields(cls.parent), *((field.name, field.type, slot) for field, slot in cls.slots.items())]


def _listed(texts: Iterable[str], brackets: str) -> str:
    parts = list(islice(texts, _MOST_ELEMENTS + 1))
    if len(parts) > _MOST_ELEMENTS:
        parts[-1] = "…"
    return brackets[0] + ", ".join(parts) + brackets[1]
