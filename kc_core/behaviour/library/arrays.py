"""The Arrays class, and the methods of arrays themselves."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kc_core.behaviour import types
from kc_core.behaviour.library.arguments import Exactly, equals_by_value
from kc_core.behaviour.library.members import Declared
from kc_core.behaviour.library.numbers import total_order
from kc_core.behaviour.machine import CHARACTERS_PER_STEP, Abstained, Machine, Thrown
from kc_core.behaviour.printing import Writer, listed, writer
from kc_core.behaviour.values import JavaList, Unsure, default_value

_OUTSIDE = "ArrayIndexOutOfBoundsException"


def natural_order(element_type: str, machine: Machine, items: list[Any]) -> Callable[[Any], Any] | None:
    """The key by which these elements sort, once the work of comparing them has been paid."""
    if not types.is_immutable(element_type) or element_type == "boolean" or None in items:
        raise Abstained("these elements have no order")
    machine.spend(len(items))
    if element_type == "String":
        machine.spend(sum(map(len, items)) // CHARACTERS_PER_STEP)
    return total_order if types.unboxed(element_type) in types.FLOATING else None


def sort(element_type: str, machine: Machine, items: list[Any], start: int = 0, end: int | None = None) -> None:
    part = items[_checked(items, start, end)]
    items[start:end] = sorted(part, key=natural_order(element_type, machine, part))


def array_copy(machine: Machine, source: list[Any], start: int, target: list[Any], to: int, count: int) -> None:
    if min(start, to, count) < 0 or start + count > len(source) or to + count > len(target):
        raise Thrown(_OUTSIDE)
    machine.spend_on_elements(count)
    target[to : to + count] = source[start : start + count]


def _checked(items: list[Any], start: int, end: int | None) -> slice:
    length = len(items)
    end = length if end is None else end
    if start > end:
        raise Thrown("IllegalArgumentException")
    if start < 0 or end > length:
        raise Thrown(_OUTSIDE, f"from {start} to {end}, length {length}")
    return slice(start, end)


def _fill(machine: Machine, items: list[Any], value: Any, start: int = 0, end: int | None = None) -> None:
    part = _checked(items, start, end)
    machine.spend_on_elements(part.stop - start)
    items[part] = [value] * (part.stop - start)


def _copy_of(element_type: str, machine: Machine, items: list[Any], length: int) -> list[Any]:
    if length < 0:
        raise Thrown("NegativeArraySizeException", str(length))
    return _copy_of_range(element_type, machine, items, 0, length)


def _copy_of_range(element_type: str, machine: Machine, items: list[Any], start: int, end: int) -> list[Any]:
    if start > end:
        raise Thrown("IllegalArgumentException")
    machine.spend_on_elements(end - start)
    if not 0 <= start <= len(items):
        raise Thrown(_OUTSIDE, f"from {start} to {end}, length {len(items)}")
    part = items[start:end]
    return part + [default_value(element_type)] * (end - start - len(part))


def _equal(element_type: str, machine: Machine, left: list[Any] | None, right: list[Any] | None) -> bool:
    if left is None or right is None or len(left) != len(right):
        return left is right
    machine.spend(len(left))
    if element_type.endswith("[]"):
        return all(a is b for a, b in zip(left, right, strict=True))
    if element_type in types.FLOATING:
        return list(map(Exactly, left)) == right
    if not types.is_immutable(element_type) or not equals_by_value(element_type):
        raise Abstained("comparing these elements is not supported")
    return left == right


def _deep_writer(java_type: str) -> Writer:
    if not java_type.endswith("[]"):
        return writer(java_type)
    inner = _deep_writer(java_type[:-2])
    return lambda machine, items: "null" if items is None else listed(machine, inner, items)


def _to_string(element_type: str, machine: Machine, items: list[Any] | None) -> str:
    return "null" if items is None else Unsure(listed(machine, writer(element_type), items))


def _deep_to_string(element_type: str, machine: Machine, items: list[Any] | None) -> str:
    return Unsure(_deep_writer(element_type + "[][]")(machine, items))


def _binary_search(element_type: str, items: list[Any], wanted: Any) -> int:
    if not types.is_immutable(element_type) or element_type == "boolean":
        raise Abstained("these elements have no order")
    key = total_order if types.unboxed(element_type) in types.FLOATING else lambda value: value
    low, high = 0, len(items) - 1
    while low <= high:
        middle = (low + high) // 2
        if key(items[middle]) == key(wanted):
            return middle
        low, high = (middle + 1, high) if key(items[middle]) < key(wanted) else (low, middle - 1)
    return -low - 1


CLASSES: dict[str, Declared] = {
    "[]": {
        "typed metered Self clone()": lambda element, m, items: _copy_of(element, m, items, len(items)),
        "nullable boolean equals(Tagged)": lambda items, other: items is other[0],
        "String toString()": None,
    },
    "Arrays": {
        "static typed metered void sort(T[])": sort,
        "static typed metered void sort(T[], int, int)": sort,
        "static metered nullable void fill(T[], T)": _fill,
        "static metered nullable void fill(T[], int, int, T)": lambda m, items, a, b, value: _fill(
            m, items, value, a, b
        ),
        "static typed metered T[] copyOf(T[], int)": _copy_of,
        "static typed metered T[] copyOfRange(T[], int, int)": _copy_of_range,
        "static typed metered nullable boolean equals(T[], T[])": _equal,
        "static typed metered nullable String toString(T[])": _to_string,
        "static typed metered nullable String deepToString(T[][])": _deep_to_string,
        "static typed int binarySearch(T[], T)": _binary_search,
        "static List<T> asList(T...)": lambda items: JavaList(items, is_fixed=True),
    },
}
