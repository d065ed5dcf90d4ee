"""Maps and sets, which hand out their keys in the order that JDK 17's classes do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

from kc_core.behaviour.machine import Abstained, Machine

_LONGEST_CHAIN = 8  # past it a HashMap's bucket becomes a tree, whose order is not reproduced


def hash_code(key: Any) -> int:
    """Of a String, Integer, Character, Long or Boolean, as an unsigned number. Negative longs need `long_hash`."""
    if isinstance(key, str):
        code = 0
        for character in key:
            code = (31 * code + ord(character)) & 0xFFFFFFFF
        return code
    if isinstance(key, bool):
        return 1231 if key else 1237
    return (key or 0) & 0xFFFFFFFF


def long_hash(key: int | None) -> int:
    return ((key or 0) ^ ((key or 0) >> 32)) & 0xFFFFFFFF


class Table:
    """A map, or a set whose values are all True. `order` is "Hash", "LinkedHash" or "Tree"."""

    __slots__ = ("capacity", "changes", "entries", "history", "order")

    def __init__(self, order: str, capacity: int = 16) -> None:
        self.order = order
        self.entries: dict[Any, Any] = {}
        self.changes = 0
        self.capacity = 1 << max(capacity - 1, 0).bit_length()
        self.history: list[Any] = []  # every key ever added, removed ones too

    def check(self, key: Any) -> None:
        if key is None and self.order == "Tree":
            raise Abstained("a sorted map or set is given a key that it cannot compare")

    def put(self, key: Any, value: Any) -> Any:
        self.check(key)
        previous = self.entries.get(key)
        if key not in self.entries:
            self.changes += 1
            self.history.append(key)
            if len(self.entries) >= self.capacity * 3 // 4:
                self.capacity *= 2
        self.entries[key] = value
        return previous

    def remove(self, key: Any) -> Any:
        self.check(key)
        self.changes += key in self.entries
        return self.entries.pop(key, None)

    def keys(self, machine: Machine, key_type: str) -> list[Any]:
        machine.spend(len(self.entries))
        if self.order == "LinkedHash" or len(self.entries) < 2:
            return list(self.entries)
        if self.order == "Tree":
            return sorted(self.entries)
        machine.spend(len(self.history) + sum(len(key) for key in self.history if isinstance(key, str)) // 4)
        hashed = long_hash if key_type == "Long" else hash_code
        spread = {key: (code := hashed(key)) ^ (code >> 16) for key in self.history}
        # While no key was removed, the keys in a smaller table were the first ones added.
        capacity = min(8, self.capacity)
        while capacity <= self.capacity:
            held = self.history[: capacity * 3 // 4 + 1] if len(self.history) == len(self.entries) else spread
            if max(Counter(spread[key] % capacity for key in held).values()) > _LONGEST_CHAIN:
                raise Abstained("the order of this map or set is not known")
            capacity *= 2
        return sorted(self.entries, key=lambda key: spread[key] % self.capacity)


def table_of(order: str, pairs: Iterable[tuple[Any, Any]], capacity: int = 16) -> Table:
    table = Table(order, capacity)
    for key, value in pairs:
        table.put(key, value)
    return table


class Entry:
    """A Map.Entry, which reads and writes through to its map."""

    __slots__ = ("key", "table")

    def __init__(self, table: Table, key: Any) -> None:
        self.table = table
        self.key = key

    @property
    def value(self) -> Any:
        if self.key not in self.table.entries:
            raise Abstained("an entry is used after its key was removed")
        return self.table.entries[self.key]


class View:
    """A map's `keySet()`, `values()` or `entrySet()`, whose `part` is "key", "value" or "entry"."""

    __slots__ = ("key_type", "part", "table")

    def __init__(self, table: Table, key_type: str, part: str) -> None:
        self.table = table
        self.key_type = key_type
        self.part = part
