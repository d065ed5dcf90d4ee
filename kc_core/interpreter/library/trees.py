"""Sorted maps, kept as sorted lists."""

from __future__ import annotations

from typing import Any

from kc_core.interpreter.callbacks import is_instance
from kc_core.interpreter.library.checks import illegal, present
from kc_core.interpreter.library.mappings import Entry, JavaMap
from kc_core.interpreter.library.ordering import order_of, reverse_order, sign
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.stops import Abstained, Thrown
from kc_core.interpreter.values import Instance

_CHECKED_IN_FULL = 16  # keys; a faulty order shows early, and checking a long list would take too long


class TreeMap(JavaMap):
    __slots__ = ("changes", "comparator", "order", "sorted")

    def __init__(self, machine: Machine, comparator: Any = None, java_class: str = "TreeMap") -> None:
        self.machine, self.java_class, self.comparator = machine, java_class, comparator
        self.order = order_of(machine, comparator)
        self.sorted: list[Entry] = []
        self.changes = 0

    def size(self) -> int:
        return len(self.sorted)

    def locate(self, key: Any) -> tuple[int, bool]:
        """Where a key is or belongs, and whether it is there."""
        entries, order = self.sorted, self.order
        if self.comparator is None and not is_instance(self.machine, present(key), "Comparable"):
            raise Thrown("ClassCastException", f"{self.machine.classes.of(key).simple_name} is not Comparable")
        if len(entries) <= _CHECKED_IN_FULL and (self.comparator is not None or type(key) is Instance):
            return self._locate_by_all(key)
        low, high = 0, len(entries)
        self.machine.spend(high.bit_length())
        while low < high:
            middle = (low + high) // 2
            side = order(key, entries[middle].key)
            if side == 0:
                return middle, True
            low, high = (low, middle) if side < 0 else (middle + 1, high)
        return low, False

    def _locate_by_all(self, key: Any) -> tuple[int, bool]:
        """Where the comparisons contradict each other, the answer would depend on the shape of the JDK's tree."""
        self.machine.spend(len(self.sorted))
        sides = [sign(self.order(key, entry.key)) for entry in self.sorted]
        if sides != sorted(sides, reverse=True) or sides.count(0) > 1:
            raise Abstained("this map or set is sorted by an order that contradicts itself")
        return sides.count(1), 0 in sides

    def find(self, key: Any) -> Entry | None:
        if key is None and self.java_class == "EnumMap":
            return None
        index, is_there = self.locate(key)
        return self.sorted[index] if is_there else None

    def insert(self, key: Any, value: Any, is_computed: bool = False) -> None:
        if not self.sorted:
            self.order(key, key)  # as the JDK does, to reject a key that has no order
        self.machine.spend_on_moves(len(self.sorted))
        self.sorted.insert(self.locate(key)[0], Entry(key, value))
        self.changes += 1

    def delete(self, entry: Entry) -> None:
        self.machine.spend_on_moves(4 * len(self.sorted))
        self.sorted.remove(entry)
        self.changes += 1

    def entries(self) -> list[Entry]:
        self.machine.spend_on_moves(len(self.sorted))
        return self.sorted.copy()

    def at(self, index: int) -> Entry | None:
        return self.sorted[index] if 0 <= index < len(self.sorted) else None

    def boundary(self, key: Any, is_after: bool) -> int:
        """The index just before a key, or just after it."""
        index, is_there = self.locate(key)
        return index + (is_there and is_after)

    def part(self, low: tuple[Any, bool] | None, high: tuple[Any, bool] | None) -> TreeMap:
        """Each bound is a key and whether it is included."""
        if low and high and self.order(low[0], high[0]) > 0:
            raise illegal("fromKey > toKey")
        start = self.boundary(low[0], not low[1]) if low else 0
        return _Part(self, self.sorted[start : self.boundary(*high) if high else None], self.comparator)

    def descending(self) -> TreeMap:
        return _Part(self, self.sorted[::-1], reverse_order(self.machine, self.comparator))


class _Part(TreeMap):
    """A range of a sorted map, or the map backwards. It can be read, and removed from, until the map changes."""

    __slots__ = ("held", "parent", "seen")

    def __init__(self, parent: TreeMap, entries: list[Entry], comparator: Any) -> None:
        parent.machine.spend_on_moves(len(entries))
        self.machine, self.java_class, self.comparator = parent.machine, parent.java_class, comparator
        self.order, self.changes = order_of(parent.machine, comparator), 0
        self.parent, self.held, self.seen = parent, entries, parent.changes

    @property
    def sorted(self) -> list[Entry]:  # type: ignore[override]
        if self.seen != self.parent.changes:
            raise Abstained("using a part of a sorted map or set after the whole has changed is not supported")
        return self.held

    def insert(self, key: Any, value: Any, is_computed: bool = False) -> None:
        raise Abstained("adding to a part of a sorted map or set is not supported")

    def delete(self, entry: Entry) -> None:
        super().delete(entry)
        self.parent.delete(entry)
        self.seen = self.parent.changes

    def part(self, low: tuple[Any, bool] | None, high: tuple[Any, bool] | None) -> TreeMap:
        raise Abstained("a part of a part of a sorted map or set is not supported")
