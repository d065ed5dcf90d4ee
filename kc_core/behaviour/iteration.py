"""Going through a list, a set or a view of a map, as its iterator would."""

from collections.abc import Iterator
from typing import Any

from kc_core.behaviour.hashing import Entry, Table, View
from kc_core.behaviour.machine import Abstained, Machine, Thrown
from kc_core.behaviour.values import JavaList

Collection = JavaList | Table | View


class Cursor:
    """A java.util.Iterator, which notices when its collection gains or loses elements by other means."""

    __slots__ = ("changes", "index", "items", "may_remove", "owner", "part")

    def __init__(self, element_type: str, machine: Machine, collection: Collection) -> None:
        self.owner = owner = collection.table if isinstance(collection, View) else collection
        self.part = collection.part if isinstance(collection, View) else "key"
        key_type = collection.key_type if isinstance(collection, View) else element_type
        self.items = owner.items if isinstance(owner, JavaList) else owner.keys(machine, key_type)
        self.changes = owner.changes
        self.index = 0
        self.may_remove = False

    def has_next(self) -> bool:
        return self.index != len(self.items)

    def next(self) -> Any:
        self._check_unchanged()
        if not self.has_next():
            raise Thrown("NoSuchElementException")
        item, owner = self.items[self.index], self.owner
        self.index += 1
        self.may_remove = True
        if self.part == "key" or isinstance(owner, JavaList):
            return item
        return Entry(owner, item) if self.part == "entry" else owner.entries[item]

    def remove(self, machine: Machine) -> None:
        owner = self.owner
        if isinstance(owner, JavaList) and owner.is_fixed:
            raise Thrown("UnsupportedOperationException")
        if not self.may_remove:
            raise Thrown("IllegalStateException")
        self._check_unchanged()
        machine.spend_on_moves(len(self.items))
        self.index -= 1
        removed = self.items.pop(self.index)
        if isinstance(owner, Table):
            del owner.entries[removed]
        self.changes = owner.changes = owner.changes + 1
        self.may_remove = False

    def _check_unchanged(self) -> None:
        if self.owner.changes != self.changes:
            if isinstance(self.owner, Table) and self.owner.order != "Hash" and not self.has_next():
                raise Abstained("which exception this iterator throws depends on its class")
            raise Thrown("ConcurrentModificationException")


def iterate(machine: Machine, element_type: str, collection: Collection) -> Iterator[Any]:
    cursor = Cursor(element_type, machine, collection)
    while cursor.has_next():
        yield cursor.next()


def elements(machine: Machine, element_type: str, collection: Collection) -> list[Any]:
    """A new list of its elements."""
    if isinstance(collection, JavaList):
        machine.spend_on_elements(len(collection.items))
        return collection.items.copy()
    return list(iterate(machine, element_type, collection))
