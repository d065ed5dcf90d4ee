"""Hashed maps, which hand out their keys in the order that JDK 17's do."""

from __future__ import annotations

from typing import Any

from kc_core.interpreter.callbacks import equals
from kc_core.interpreter.library.checks import check_capacity, check_seeded, illegal, present
from kc_core.interpreter.library.mappings import Entry, JavaMap
from kc_core.interpreter.library.objects import key_hash
from kc_core.interpreter.library.strings import string_hash
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.stops import Abstained
from kc_core.interpreter.values import Character

_LONGEST_CHAIN = 8  # past it a bucket becomes a tree, whose order is not reproduced
_FEWEST_BUCKETS_FOR_TREES = 64  # a smaller table grows instead


class HashMap(JavaMap):
    """`is_linked` keeps the order of insertion."""

    __slots__ = ("all", "buckets", "capacity", "changes", "has_addresses", "has_trees", "is_linked", "is_used", "known")

    def __init__(self, machine: Machine, java_class: str = "HashMap", capacity: int = 0) -> None:
        self.machine, self.java_class, self.is_linked = machine, java_class, java_class == "LinkedHashMap"
        self.buckets: dict[int, list[Entry]] = {}
        self.all: dict[Entry, None] = {}
        self.capacity = capacity  # the number of buckets; 0 until it is chosen
        self.changes = 0
        self.is_used = self.has_addresses = self.has_trees = False
        self.known: list[Entry] | None = None  # the order, while no key comes or goes

    def size(self) -> int:
        return len(self.all)

    def find(self, key: Any) -> Entry | None:
        if not self.all:
            return None
        code = self._code(key)
        for entry in self.buckets.get(code % self.capacity, ()):
            if entry.code == code and (entry.key is key or equals(self.machine, key, entry.key)):
                return entry
            self.machine.spend(1)
        return None

    def insert(self, key: Any, value: Any, is_computed: bool = False) -> None:
        self.capacity, self.is_used = self.capacity or 16, True
        entry = Entry(key, value, self._code(key))
        chain = self.buckets.setdefault(entry.code % self.capacity, [])
        chain.insert(0 if is_computed else len(chain), entry)
        self._note(entry)
        if len(chain) + is_computed > _LONGEST_CHAIN:
            if self.capacity < _FEWEST_BUCKETS_FOR_TREES:
                self._grow()
            else:
                self.has_trees = True
        if not is_computed:
            self.before_computing()

    def delete(self, entry: Entry) -> None:
        chain = self.buckets[entry.code % self.capacity]
        chain.remove(entry)
        if not chain:
            del self.buckets[entry.code % self.capacity]
        del self.all[entry]
        self.changes, self.known = self.changes + 1, None

    def before_computing(self) -> None:
        if len(self.all) > self.capacity * 3 // 4:
            self._grow()

    def reserve(self, count: int) -> None:
        if count and not self.is_used:
            self.capacity = max(self.capacity, buckets_for(count * 4 // 3 + 1))
        while count > self.capacity * 3 // 4:
            self._grow()

    def entries(self) -> list[Entry]:
        self.machine.spend_on_elements(len(self.all))
        return list(self.all)

    def ordered(self) -> list[Entry]:
        if self.known is None:
            self.known = self.entries() if self.is_linked or len(self.all) < 2 else self._by_bucket()
        return self.known

    def _by_bucket(self) -> list[Entry]:
        if self.has_trees:
            raise Abstained("the order of this map or set is not known")
        if self.has_addresses:
            check_seeded(self.machine, "the order of keys that have no hashCode of their own")
        self.machine.spend(len(self.all) // 2)
        return [entry for index in sorted(self.buckets) for entry in self.buckets[index]]

    def _note(self, entry: Entry) -> None:
        self.all[entry] = None
        self.changes, self.known = self.changes + 1, None

    def _hash_code(self, key: Any) -> int:
        if type(key) is int or type(key) is Character:
            return int(key)
        if isinstance(key, str):
            return string_hash(self.machine, key)
        code, is_address = key_hash(self.machine, key)
        self.has_addresses |= is_address
        return code

    def _code(self, key: Any) -> int:
        code = self._hash_code(key) & 0xFFFFFFFF
        return code ^ (code >> 16)

    def _grow(self) -> None:
        chains, self.buckets, self.known = self.buckets.values(), {}, None
        self.capacity *= 2
        for chain in chains:
            for entry in chain:
                self.buckets.setdefault(entry.code % self.capacity, []).append(entry)


class Hashtable(HashMap):
    """Its table has an odd size, new keys go first in their bucket, and buckets are read from the last."""

    __slots__ = ()
    rejects_null = True

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine, "Hashtable", 11)

    def find(self, key: Any) -> Entry | None:
        return super().find(present(key))

    def insert(self, key: Any, value: Any, is_computed: bool = False) -> None:
        entry = Entry(key, present(value), self._code(key))
        placed = [entry]
        if len(self.all) >= self.capacity * 3 // 4:
            placed = [*self._from_the_last(), entry]
            self.capacity, self.buckets = 2 * self.capacity + 1, {}
        for each in placed:
            self.buckets.setdefault(each.code % self.capacity, []).insert(0, each)
        self._note(entry)

    def before_computing(self) -> None:
        pass

    def reserve(self, count: int) -> None:
        pass

    def _by_bucket(self) -> list[Entry]:
        super()._by_bucket()
        return self._from_the_last()

    def _from_the_last(self) -> list[Entry]:
        return [entry for index in sorted(self.buckets, reverse=True) for entry in self.buckets[index]]

    def _code(self, key: Any) -> int:
        return self._hash_code(key) & 0x7FFFFFFF


def buckets_for(capacity: int) -> int:
    if capacity < 0:
        raise illegal(f"Illegal initial capacity: {capacity}")
    check_capacity(capacity)
    return 1 << max(capacity - 1, 0).bit_length()
