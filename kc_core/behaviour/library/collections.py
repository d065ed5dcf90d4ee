"""Lists, sets, maps and the Collections class."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from kc_core.behaviour.hashing import Entry, Table, View, table_of
from kc_core.behaviour.iteration import Collection, Cursor, elements
from kc_core.behaviour.library.arguments import Foreign, equals_by_value
from kc_core.behaviour.library.arrays import natural_order, sort
from kc_core.behaviour.library.members import Declared
from kc_core.behaviour.machine import CHARACTERS_PER_STEP, Abstained, Machine, Thrown, null_pointer, out_of_range
from kc_core.behaviour.printing import writer
from kc_core.behaviour.values import JavaList, Unsure

_MOST_CAPACITY = 10**7


def _index(items: list[Any], index: int, owner: JavaList, room: int = 0) -> int:
    if not 0 <= index < len(items) + room:
        if owner.is_frozen:
            raise Abstained("which exception this list throws depends on its size")
        name = "ArrayIndexOutOfBoundsException" if owner.is_fixed else "IndexOutOfBoundsException"
        raise out_of_range(name, index, len(items))
    return index


def _writable(target: JavaList) -> list[Any]:
    if target.is_frozen:
        raise Abstained("a list that cannot be changed is changed")
    return target.items


def _resized(target: JavaList) -> list[Any]:
    """The items of a list that is about to gain or lose some."""
    if target.is_fixed:
        raise Thrown("UnsupportedOperationException")
    target.changes += 1
    return target.items


def _get(source: JavaList, index: int) -> Any:
    return source.items[_index(source.items, index, source)]


def _set(target: JavaList, index: int, value: Any) -> Any:
    items = _writable(target)
    old, items[index] = items[_index(items, index, target)], value
    return old


def _insert(machine: Machine, target: JavaList, index: int, value: Any) -> None:
    machine.spend_on_moves(len(target.items))
    if not target.is_fixed:
        _index(target.items, index, target, room=1)
    _resized(target).insert(index, value)


def _remove_at(machine: Machine, target: JavaList, index: int) -> Any:
    if not target.is_fixed:
        machine.spend_on_moves(len(target.items) - _index(target.items, index, target))
    return _resized(target).pop(index)


def _positions(machine: Machine, source: JavaList, wanted: Any) -> list[int]:
    if wanted is None and source.is_frozen:
        raise null_pointer()
    machine.spend_on_elements(len(source.items) * _weight(wanted))
    return [position for position, item in enumerate(source.items) if item == wanted]


def _weight(value: Any) -> int:
    """How many elements' worth of work comparing with this value can be."""
    if isinstance(value, JavaList):
        return 1 + sum(map(_weight, value.items))
    return 1 + len(value) // CHARACTERS_PER_STEP if isinstance(value, str) else 1


def _keys(collection: Table | View) -> Table:
    if isinstance(collection, View) and collection.part != "key":
        raise Abstained("changing a map through its values or entries is not supported")
    return collection.table if isinstance(collection, View) else collection


def _has_key(table: Table, key: Any) -> bool:
    table.check(None if isinstance(key, Foreign) else key)
    return key in table.entries


def _size(collection: Collection) -> int:
    if isinstance(collection, JavaList):
        return len(collection.items)
    return len((collection.table if isinstance(collection, View) else collection).entries)


def _contains(machine: Machine, collection: Collection, wanted: Any) -> bool:
    if isinstance(collection, View) and collection.part == "value":
        collection = JavaList(list(collection.table.entries.values()))
    if isinstance(collection, JavaList):
        return bool(_positions(machine, collection, wanted))
    return _has_key(_keys(collection), wanted)


def _add(collection: Collection, value: Any) -> bool:
    if isinstance(collection, JavaList):
        _resized(collection).append(value)
        return True
    if isinstance(collection, View):
        raise Thrown("UnsupportedOperationException")
    return collection.put(value, True) is None


def _add_all(element_type: str, machine: Machine, collection: Collection, source: Collection) -> bool:
    values = elements(machine, element_type, source)
    machine.spend(len(values))
    if isinstance(collection, JavaList) and not values:
        _writable(collection)
        collection.changes += not collection.is_fixed
    return sum(_add(collection, value) for value in values) > 0


def _remove(machine: Machine, collection: Collection, wanted: Any) -> bool:
    if isinstance(collection, JavaList):
        _writable(collection)
        found = _positions(machine, collection, wanted)
        if found:
            del _resized(collection)[found[0]]
        return bool(found)
    is_there = _has_key(_keys(collection), wanted)
    _keys(collection).remove(wanted)
    return is_there


def _clear(collection: Collection) -> None:
    if isinstance(collection, JavaList):
        if _writable(collection) or not collection.is_fixed:
            _resized(collection).clear()
    else:
        table = _keys(collection)
        table.entries.clear()
        table.history.clear()
        table.changes += 1


def _capacity(capacity: int) -> int:
    if capacity < 0:
        raise Thrown("IllegalArgumentException")
    if capacity > _MOST_CAPACITY:
        raise Abstained("whether this much memory is there depends on the JVM")
    return capacity


def _list_with_capacity(capacity: int) -> JavaList:
    _capacity(capacity)
    return JavaList([])


def _list_of(machine: Machine, items: list[Any]) -> JavaList:
    machine.spend_on_elements(len(items))
    if any(item is None for item in items):
        raise null_pointer()
    return JavaList(items.copy(), is_fixed=True, is_frozen=True)


def _set_of(order: str, element_type: str, machine: Machine, source: Collection) -> Table:
    keys = elements(machine, element_type, source)
    machine.spend(len(keys))
    return table_of(order, ((key, True) for key in keys), max(int(len(keys) / 0.75) + 1, 16))


def _map_of(order: str, key_type: str, machine: Machine, source: Table) -> Table:
    keys = source.keys(machine, key_type)
    return table_of(order, ((key, source.entries[key]) for key in keys), int(len(keys) / 0.75 + 1) if keys else 16)


def _contains_all(element_type: str, machine: Machine, collection: Collection, wanted: Collection) -> bool:
    return all(_contains(machine, collection, value) for value in _compared(element_type, machine, wanted))


def _filter(keeps: bool, element_type: str, machine: Machine, collection: Collection, others: Collection) -> bool:
    """`retainAll` or `removeAll`."""
    values = _compared(element_type, machine, collection)
    dropped = [value for value in values if _contains(machine, others, value) != keeps]
    return sum(_remove(machine, collection, value) for value in dropped) > 0


def _compared(element_type: str, machine: Machine, collection: Collection) -> list[Any]:
    values = elements(machine, element_type, collection)
    if not equals_by_value(element_type) or None in values or getattr(collection, "is_frozen", False):
        raise Abstained("comparing these collections is not supported")
    machine.spend(len(values))
    return values


def _to_array(element_type: str, machine: Machine, collection: Collection, target: list[Any]) -> list[Any]:
    values = elements(machine, element_type, collection)
    if len(values) > len(target):
        return values
    target[: len(values) + 1] = [*values, None][: len(target)]
    return target


def _lists_equal(machine: Machine, left: JavaList, right: Any) -> bool:
    machine.spend_on_elements(_weight(left))
    return bool(left == right)


def _sort(element_type: str, machine: Machine, target: JavaList) -> None:
    sort(element_type, machine, _writable(target))
    target.changes += not target.is_fixed


def _reverse(machine: Machine, target: JavaList) -> None:
    machine.spend_on_elements(len(target.items))
    _writable(target).reverse()


def _swap(target: JavaList, first: int, second: int) -> None:
    _set(target, first, _set(target, second, _get(target, first)))


def _extreme(pick: Callable[..., Any], element_type: str, machine: Machine, source: Collection) -> Any:
    if not _size(source):
        raise Thrown("NoSuchElementException")
    items = elements(machine, element_type, source)
    return pick(items, key=natural_order(element_type, machine, items))


def _lookup(table: Table, key: Any, otherwise: Any = None) -> Any:
    return table.entries[key] if _has_key(table, key) else otherwise


def _remove_key(table: Table, key: Any) -> Any:
    return table.remove(key) if _has_key(table, key) else None


def _put_if_absent(table: Table, key: Any, value: Any) -> Any:
    old = _lookup(table, key)
    return table.put(key, value) if old is None else old


def _set_value(entry: Entry, value: Any) -> Any:
    old, entry.table.entries[entry.key] = entry.value, value
    return old


def _table_constructors(order: str, with_copy: Declared) -> Declared:
    sized: Declared = {"static Self new(int)": lambda capacity: Table(order, _capacity(capacity))}
    return {
        "static Self new()": partial(Table, order),
        "static Self new(Tagged)": None,
        **with_copy,
        **(sized if order != "Tree" else {}),
    }


_SIZED: Declared = {"int size()": _size, "boolean isEmpty()": lambda c: not _size(c), "void clear()": _clear}
_ORDERS = ("Hash", "LinkedHash", "Tree")

CLASSES: dict[str, Declared] = {
    "Collection": {
        **_SIZED,
        "nullable boolean add(E)": _add,
        "typed metered Iterator<E> iterator()": Cursor,
        "typed metered E[] toArray(E[])": _to_array,
        "E[] toArray(Tagged)": None,
        "typed metered boolean addAll(Collection<E>)": _add_all,
        "typed metered boolean containsAll(Collection<E>)": _contains_all,
        "typed metered boolean removeAll(Collection<E>)": partial(_filter, False),
        "typed metered boolean retainAll(Collection<E>)": partial(_filter, True),
        **dict.fromkeys(f"boolean {name}All(Tagged)" for name in ("contains", "remove", "retain")),
        "metered nullable boolean contains(Like<E>)": _contains,
        "metered nullable boolean remove(Like<E>)": _remove,
        "typed metered String toString()": lambda element, m, c: Unsure(writer(f"Collection<{element}>")(m, c)),
    },
    "Iterator": {
        "boolean hasNext()": Cursor.has_next,
        "E next()": Cursor.next,
        "metered void remove()": lambda m, it: it.remove(m),
    },
    "List": {
        "static metered List<T> of(T...)": _list_of,
        "static List<> of()": lambda: JavaList([], is_fixed=True, is_frozen=True),
        "E get(int)": _get,
        "nullable E set(int, E)": _set,
        "metered nullable void add(int, E)": _insert,
        "metered E remove(int)": _remove_at,
        "metered nullable int indexOf(Like<E>)": lambda m, items, wanted: [*_positions(m, items, wanted), -1][0],
        "metered nullable int lastIndexOf(Like<E>)": lambda m, items, wanted: [-1, *_positions(m, items, wanted)][-1],
        "metered nullable boolean equals(Like<List<E>>)": _lists_equal,
    },
    "ArrayList": {
        "static Self new()": lambda: JavaList([]),
        "static Self new(int)": _list_with_capacity,
        "static typed metered Self new(Collection<E>)": lambda element, m, c: JavaList(elements(m, element, c)),
    },
    "Map": {
        **_SIZED,
        "nullable V put(K, V)": Table.put,
        "nullable V putIfAbsent(K, V)": _put_if_absent,
        "nullable V get(Like<K>)": _lookup,
        "nullable V getOrDefault(Like<K>, V)": _lookup,
        "nullable V remove(Like<K>)": _remove_key,
        "nullable boolean containsKey(Like<K>)": _has_key,
        "metered nullable boolean containsValue(Like<V>)": lambda m, t, value: _contains(
            m, View(t, "", "value"), value
        ),
        "typed Set<K> keySet()": lambda key_type, table: View(table, key_type, "key"),
        "typed Collection<V> values()": lambda key_type, table: View(table, key_type, "value"),
        "typed Set<Map.Entry<K,V>> entrySet()": lambda key_type, table: View(table, key_type, "entry"),
    },
    "Map.Entry": {
        "K getKey()": lambda entry: entry.key,
        "V getValue()": lambda entry: entry.value,
        "nullable V setValue(V)": _set_value,
    },
    **{
        f"{order}Map": _table_constructors(order, {"static typed metered Self new(Map<K,V>)": partial(_map_of, order)})
        for order in _ORDERS
    },
    **{
        f"{order}Set": _table_constructors(
            order, {"static typed metered Self new(Collection<E>)": partial(_set_of, order)}
        )
        for order in _ORDERS
    },
    "Collections": {
        "static typed metered void sort(List<T>)": _sort,
        "static metered void reverse(List<T>)": _reverse,
        "static void swap(List<T>, int, int)": _swap,
        "static typed metered T max(Collection<T>)": partial(_extreme, max),
        "static typed metered T min(Collection<T>)": partial(_extreme, min),
        "static typed metered int frequency(Collection<T>, Like<T>)": lambda element, m, c, wanted: len(
            _positions(m, JavaList(elements(m, element, c)), wanted)
        ),
    },
}
