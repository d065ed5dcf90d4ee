"""The values in a failed assertion as text. This may run the student's `toString`, so it is done within the run."""

from __future__ import annotations

from itertools import zip_longest
from typing import Any

from kc_core.interpreter.callbacks import is_instance, to_string
from kc_core.interpreter.library.arrays import deep_equals
from kc_core.interpreter.library.expectations import items_of
from kc_core.interpreter.library.mappings import JavaMap
from kc_core.interpreter.library.optionals import Maybe
from kc_core.interpreter.program import Program
from kc_core.interpreter.stops import Interrupted
from kc_core.interpreter.values import Array, Class, Instance, Lambda, Native
from kc_core.java.literals import from_code_units, quoted
from kc_core.java.types import CHAR, FLOAT, OBJECT, Type, unboxed
from kc_core.problems.phrases import shortened

LONGEST_VALUE = 100
_LEAD_IN = 30  # characters of two long texts that are shown before their first difference
_MOST_ELEMENTS = 12


def show(program: Program, value: Any, java_type: Type = OBJECT, levels: int = 3) -> str:
    machine = program.machine
    if isinstance(value, str):
        return _part(from_code_units(value))
    if isinstance(value, Class | Lambda):
        return value.simple_name if isinstance(value, Class) else "the test's condition"
    try:
        if levels and (isinstance(value, Array) or is_instance(machine, value, "Collection")):
            items = items_of(machine, value, is_ordered=True)
            texts = [show(program, item, levels=levels - 1) for item in items[:_MOST_ELEMENTS]]
            inside = shortened(", ".join([*texts, "…"] if len(items) > len(texts) else texts), 2 * LONGEST_VALUE)
            return f"{{{inside}}}" if isinstance(value, Array) else f"[{inside}]"
        is_own = type(value) is Instance and machine.classes.is_overridden(value, "toString()")
        if is_own or (isinstance(value, Native) and not isinstance(value, JavaMap)):
            return shortened(" ".join(from_code_units(to_string(machine, value)).splitlines()), LONGEST_VALUE)
    except Interrupted:
        pass
    return program.show(value, unboxed(java_type) if unboxed(java_type) in (CHAR, FLOAT) else OBJECT)


def show_beside(program: Program, wanted: Any, got: Any, java_type: Type = OBJECT) -> str:
    """An assertion's variable arguments, which arrive as an array, are shown in the way that `got` is."""
    if not isinstance(wanted, Array) or wanted.element != "Object" or isinstance(got, Array):
        return show(program, wanted, java_type)
    inside = show(program, wanted)[1:-1]
    return inside if got is None or isinstance(got, str | Maybe) else f"[{inside}]"


def hidden_difference(program: Program, got: Any, wanted: Any, look_alike: bool) -> str:
    """What to add where two values that differ look the same, or were cut short."""
    machine = program.machine
    if all(isinstance(side, Array) or is_instance(machine, side, "List") for side in (got, wanted)):
        mine, theirs = items_of(machine, got, True), items_of(machine, wanted, True)
        for index, (left, right) in enumerate(zip(mine, theirs, strict=False)):
            if not deep_equals(machine, left, right):
                first, second = show(program, left), show(program, right)
                if first == second:
                    return hidden_difference(program, left, right, look_alike=True)
                return f"; at index {index} it has {first}, not {second}"
        if len(mine) != len(theirs):
            return f"; it has {len(mine)} elements, not {len(theirs)}"
    if not look_alike or got is None or wanted is None:
        return ""
    first, second = (machine.classes.of(side).simple_name for side in (got, wanted))
    return ", but equals says that they differ" if first == second else f" as {second}, not {first}"


def text_difference(got: str, wanted: str) -> str:
    """Such as `"ab"; expected "abc"`, cut down to the line and the part that differ."""
    lines = list(zip_longest(got.split("\n"), wanted.split("\n")))
    place = ""
    if len(lines) > 1 and max(len(got), len(wanted)) > LONGEST_VALUE // 2 and got != wanted:
        number, (mine, theirs) = next(each for each in enumerate(lines, 1) if each[1][0] != each[1][1])
        if mine is None or theirs is None:
            if not (mine or theirs):
                return "no line break at the end; expected one" if mine is None else "an extra line break at the end"
            return f"no line {number}; expected {_part(theirs)}" if mine is None else f"an extra line, {_part(mine)}"
        got, wanted, place = mine, theirs, f" on line {number}"
    common = next((at for at, pair in enumerate(zip_longest(got, wanted)) if pair[0] != pair[1]), 0)
    start = common - _LEAD_IN if common > LONGEST_VALUE - _LEAD_IN else 0
    return f"{_part(got, start)}{place}; expected {_part(wanted, start)}"


def _part(text: str, start: int = 0) -> str:
    return quoted(("…" if start else "") + shortened(text[start:], LONGEST_VALUE))
