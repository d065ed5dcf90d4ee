"""Going through a list, a set or a view of a map, as its iterator would."""

from collections.abc import Iterator
from typing import Any

from kc_core.behaviour.hashing import Entry, Table, View
from kc_core.behaviour.machine import Machine, Thrown
from kc_core.behaviour.values import JavaList

Collection = JavaList | Table | View


def iterate(machine: Machine, element_type: str, collection: Collection) -> Iterator[Any]:
    """Its elements, or ConcurrentModificationException where the loop's body adds or removes some."""
    if isinstance(collection, JavaList):
        items, changes, index = collection.items, collection.changes, 0
        while index != len(items):
            if collection.changes != changes:
                raise Thrown("ConcurrentModificationException")
            yield items[index]
            index += 1
        return
    table = collection if isinstance(collection, Table) else collection.table
    changes = table.changes
    for key in table.keys(machine, collection.key_type if isinstance(collection, View) else element_type):
        if table.changes != changes:
            raise Thrown("ConcurrentModificationException")
        if not isinstance(collection, View) or collection.part == "key":
            yield key
        else:
            yield Entry(table, key) if collection.part == "entry" else table.entries[key]


def elements(machine: Machine, element_type: str, collection: Collection) -> list[Any]:
    """A new list of its elements."""
    if isinstance(collection, JavaList):
        machine.spend_on_elements(len(collection.items))
        return collection.items.copy()
    return list(iterate(machine, element_type, collection))
