"""The types whose values an example can hold, and how it holds them, which is as JSON would.

A char is a string of one character, arrays and lists are lists, a set is a sorted list, a map is a sorted list of
[key, value] pairs, and a double that is not finite is "NaN", "Infinity" or "-Infinity".
"""

from __future__ import annotations

from functools import cache
from typing import Any, Literal

from kc_core.java.types import Type, class_type, is_immutable

Value = Any
Shape = Literal["scalar", "array", "list", "set", "map"]

BUILDER = class_type("java.lang.StringBuilder")
_SHAPES: dict[str, Shape] = {
    **dict.fromkeys(("Collection", "List", "ArrayList", "LinkedList"), "list"),
    **dict.fromkeys(("Set", "HashSet", "LinkedHashSet", "TreeSet"), "set"),
    **dict.fromkeys(("Map", "HashMap", "LinkedHashMap", "TreeMap"), "map"),
}


@cache
def shape_of(java_type: Type) -> Shape:
    """Anything that is not an array or a collection of known elements is a scalar."""
    if java_type.is_array:
        return "array"
    return _SHAPES.get(java_type.name.removeprefix("java.util."), "scalar") if java_type.arguments else "scalar"


def fits_in_example(java_type: Type) -> bool:
    shape = shape_of(java_type)
    if shape == "scalar":
        return is_immutable(java_type) or java_type is BUILDER
    is_sortable = shape not in ("set", "map") or is_immutable(java_type.arguments[0])
    return is_sortable and all(map(fits_in_example, java_type.arguments))


def none_first(key: Value) -> tuple[bool, Value]:
    """The order of a set's or a map's keys."""
    return key is not None, key


def is_plain_data(java_type: Type) -> bool:
    """Whether its values are immutable ones or arrays of them, and so lead to no object's fields or methods."""
    return is_plain_data(java_type.element) if java_type.is_array else is_immutable(java_type)
