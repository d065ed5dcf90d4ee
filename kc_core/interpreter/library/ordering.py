"""Comparators, sorting and binary search."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cmp_to_key, partial
from itertools import pairwise
from typing import Any

from kc_core.interpreter.callbacks import compare
from kc_core.interpreter.library.checks import present
from kc_core.interpreter.library.functions import function
from kc_core.interpreter.machine import CHARACTERS_PER_STEP, Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained
from kc_core.interpreter.values import Character, Lambda, Long, MaybeNewString, NewString

Order = Callable[[Any, Any], int]
_SMALLEST_MERGED = 32  # the JDK sorts shorter lists by insertion alone
_STRINGS = {str, NewString, MaybeNewString}


def sign(left: Any, right: Any = 0) -> int:
    return int(left > right) - int(left < right)


def total_order(number: float) -> tuple[bool, float, float]:
    """A key for Double.compare's order, in which -0.0 is below 0.0 and NaN is last."""
    return (True, 0, 0) if math.isnan(number) else (False, number, math.copysign(1, number))


def compare_floating(left: float, right: float) -> int:
    return -1 if left < right else 1 if left > right else sign(total_order(left), total_order(right))


def order_of(machine: Machine, comparator: Any = None) -> Order:
    """A null comparator stands for the natural order."""
    return partial(compare, machine) if comparator is None else function(machine, comparator)


def in_order(machine: Machine, values: Sequence[Any], comparator: Any = None) -> list[Any]:
    items = list(values)
    machine.spend(len(items))
    if comparator is None:
        kinds = set(map(type, items))
        if kinds <= _STRINGS:
            machine.spend(sum(map(len, items)) // CHARACTERS_PER_STEP)
        if kinds <= _STRINGS or kinds in ({int}, {Character}, {Long}):
            return sorted(items)
        if kinds == {float}:
            return sorted(items, key=total_order)
    order = order_of(machine, comparator)
    machine.spend(len(items) * len(items).bit_length())
    return _by_insertion(items, order) if len(items) < _SMALLEST_MERGED else _by_merging(items, order)


def _by_insertion(items: list[Any], order: Order) -> list[Any]:
    """Makes the comparisons that the JDK makes, so that a faulty comparator gives the same faulty result."""
    if len(items) < 2:
        return items
    descends, end = order(items[1], items[0]) < 0, 2
    while end < len(items) and (order(items[end], items[end - 1]) < 0) == descends:
        end += 1
    done = items[end - 1 :: -1] if descends else items[:end]
    for item in items[end:]:
        low, high = 0, len(done)
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if order(item, done[middle]) < 0 else (middle + 1, high)
        done.insert(low, item)
    return done


def _by_merging(items: list[Any], order: Order) -> list[Any]:
    """Every stable sort gives the same result, provided that the comparator keeps its contract."""
    items.sort(key=cmp_to_key(order))
    for left, right in pairwise(items):
        forwards = sign(order(left, right))
        if forwards > 0 or forwards != -sign(order(right, left)):
            raise Abstained("how a long list is sorted by an order that contradicts itself depends on the JDK")
    return items


def binary_search(machine: Machine, items: Sequence[Any], wanted: Any, order: Order) -> int:
    machine.spend(len(items).bit_length())
    low, high = 0, len(items) - 1
    while low <= high:
        middle = (low + high) // 2
        side = order(items[middle], wanted)
        if side == 0:
            return middle
        low, high = (middle + 1, high) if side < 0 else (low, middle - 1)
    return -low - 1


def reverse_order(machine: Machine, comparator: Any = None) -> Lambda:
    order = order_of(machine, comparator)
    return Lambda("Comparator", lambda left, right: order(right, left))


def by_key(key: Callable[[Any], Any], order: Order) -> Lambda:
    return Lambda("Comparator", lambda left, right: order(key(left), key(right)))


def _comparing(machine: Machine, key: Any, *comparator: Any) -> Lambda:
    return by_key(function(machine, key), order_of(machine, *map(present, comparator)))


def _then(machine: Machine, first: Any, second: Any) -> Lambda:
    major, minor = function(machine, first), function(machine, second)

    def both(left: Any, right: Any) -> Any:
        machine.spend(1)
        return major(left, right) or minor(left, right)

    return Lambda("Comparator", both)


def _with_nulls(side: int, machine: Machine, comparator: Any) -> Lambda:
    order = function(machine, comparator) if comparator else lambda *_: 0

    def compare_with_nulls(left: Any, right: Any) -> int:
        return side * sign(left is None, right is None) if left is None or right is None else order(left, right)

    return Lambda("Comparator", compare_with_nulls)


def _by_primitive(name: str, order: Order) -> Table:
    return {
        f"comparing{name}": lambda m, key: by_key(function(m, key), order),
        f"thenComparing{name}": lambda m, first, key: _then(m, first, by_key(function(m, key), order)),
    }


CLASSES: dict[str, Table] = {
    "Comparator": {
        "naturalOrder": lambda m: Lambda("Comparator", order_of(m)),
        "reverseOrder": reverse_order,
        "reversed": reverse_order,
        "comparing": _comparing,
        "thenComparing(Comparator)": _then,
        "thenComparing": lambda m, first, *key: _then(m, first, _comparing(m, *key)),
        "nullsFirst": partial(_with_nulls, -1),
        "nullsLast": partial(_with_nulls, 1),
        **_by_primitive("Int", sign),
        **_by_primitive("Long", sign),
        **_by_primitive("Double", compare_floating),
    },
}
