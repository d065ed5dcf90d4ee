"""The methods of maps and their entries."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

from kc_core.interpreter.arithmetic import to_int
from kc_core.interpreter.callbacks import equals, hash_code, to_string
from kc_core.interpreter.library.checks import illegal, modified, no_such_element, present, unchangeable
from kc_core.interpreter.library.functions import function
from kc_core.interpreter.library.hashing import HashMap, Hashtable, buckets_for
from kc_core.interpreter.library.mappings import Entry, FrozenMap, JavaMap, View
from kc_core.interpreter.library.ordering import by_key, order_of
from kc_core.interpreter.library.pipelines import metered
from kc_core.interpreter.library.tables import alike
from kc_core.interpreter.library.texts import listed
from kc_core.interpreter.library.trees import TreeMap
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained
from kc_core.interpreter.values import Function, MaybeNewString


def put_all(machine: Machine, owner: JavaMap, source: JavaMap) -> JavaMap:
    owner.check_modifiable()
    owner.reserve(present(source).size())
    for entry in metered(machine, source.entries() if isinstance(owner, TreeMap) else source.ordered()):
        owner.put(entry.key, entry.value)
    return owner


def immutable_map(machine: Machine, pairs: Iterable[tuple[Any, Any]], duplicate: str = "key") -> FrozenMap:
    inner = HashMap(machine, "LinkedHashMap")
    for key, value in metered(machine, pairs):
        if inner.put(present(key), present(value)) is not None and duplicate:
            raise illegal(f"duplicate {duplicate}: {to_string(machine, key)}")
    return FrozenMap(inner, is_immutable=True)


def immutable_copy(machine: Machine, source: JavaMap) -> FrozenMap:
    return immutable_map(machine, _pairs(present(source).entries()))


def update(owner: JavaMap, key: Any, compute: Callable[[Any], Any]) -> Any:
    """Gives a key the value computed from its present one, or removes it if that is null."""
    owner.check_modifiable()
    owner.before_computing()
    entry, changes = owner.find(key), owner.changes
    value = compute(entry and entry.value)
    if owner.changes != changes:
        raise modified()
    if entry is None:
        if value is not None:
            owner.insert(key, value, is_computed=True)
    elif value is None:
        owner.delete(entry)
    else:
        entry.value = value
    return value


def merge(machine: Machine, owner: JavaMap, key: Any, value: Any, merger: Any) -> Any:
    owner.check_modifiable()
    combine = function(machine, merger)
    present(value)
    return update(owner, key, lambda old: value if old is None else combine(old, value))


def _compute_if_absent(machine: Machine, owner: JavaMap, key: Any, maker: Any) -> Any:
    make = function(machine, maker)
    if (entry := owner.find(key)) and entry.value is None:
        raise Abstained("computing a value for a key that maps to null is not supported")
    return update(owner, key, lambda old: make(key) if old is None else old)


def _compute_if_present(machine: Machine, owner: JavaMap, key: Any, changer: Any) -> Any:
    owner.check_modifiable()
    change, entry = function(machine, changer), owner.find(key)
    if entry is None or entry.value is None:
        return None
    if (value := change(key, entry.value)) is None:
        _remove(machine, owner, key)
    entry.value = value
    return value


def _put_if_absent(_: Machine, owner: JavaMap, key: Any, value: Any) -> Any:
    owner.check_modifiable()
    previous = owner.get(key)
    return owner.put(key, value) if previous is None else previous


def _remove(_: Machine, owner: JavaMap, key: Any) -> Any:
    owner.check_modifiable()
    if entry := owner.find(key):
        owner.delete(entry)
    return entry and entry.value


def _replace(_: Machine, owner: JavaMap, key: Any, value: Any) -> Any:
    owner.check_modifiable()
    return owner.find(key) and owner.put(key, value)


def _replace_if(machine: Machine, owner: JavaMap, key: Any, old: Any, new: Any) -> bool:
    owner.check_modifiable()
    if is_there := View(owner, "entry").contains(machine, Entry(key, old)):
        owner.put(key, new)
    return is_there


def _for_each(machine: Machine, owner: JavaMap, action: Any, replaces: bool = False) -> None:
    if replaces:
        owner.check_modifiable()
    act, changes = function(machine, action), owner.changes
    for entry in metered(machine, owner.ordered()):
        result = act(entry.key, entry.value)
        entry.value = result if replaces else entry.value
        if owner.changes != changes:
            raise Abstained("when a map notices that forEach changes it depends on its class")


def _equal(machine: Machine, owner: JavaMap, other: Any) -> bool:
    if not isinstance(other, JavaMap) or other.size() != owner.size():
        return False
    theirs = View(other, "entry")
    return all(theirs.contains(machine, entry) for entry in metered(machine, owner.entries()))


def _entry_text(machine: Machine, entry: Entry) -> str:
    return MaybeNewString(f"{to_string(machine, entry.key)}={to_string(machine, entry.value)}")


def _entry_hash(machine: Machine, entry: Entry) -> int:
    return hash_code(machine, entry.key) ^ hash_code(machine, entry.value)


def _entries_equal(machine: Machine, entry: Entry, other: Any) -> bool:
    return isinstance(other, Entry) and all(
        equals(machine, *pair) for pair in ((entry.key, other.key), (entry.value, other.value))
    )


def _set_value(_: Machine, entry: Entry, value: Any) -> Any:
    if entry.is_frozen:
        unchangeable()
    previous, entry.value = entry.value, value
    return previous


def _pairs(entries: Iterable[Entry]) -> list[tuple[Any, Any]]:
    return [(present(entry).key, entry.value) for entry in entries]


def _poll(owner: TreeMap, index: int) -> Entry | None:
    if entry := owner.at(index):
        owner.delete(entry)
    return entry


def key_at_end(owner: TreeMap, index: int) -> Any:
    if not owner.sorted:
        raise no_such_element()
    return owner.sorted[index].key


# By the first word of the methods of NavigableMap and NavigableSet.
NEIGHBOURS: dict[str, Callable[..., Entry | None]] = {
    "floor": lambda tree, key: tree.at(tree.boundary(key, True) - 1),
    "lower": lambda tree, key: tree.at(tree.boundary(key, False) - 1),
    "ceiling": lambda tree, key: tree.at(tree.boundary(key, False)),
    "higher": lambda tree, key: tree.at(tree.boundary(key, True)),
    "first": lambda tree: tree.at(0),
    "last": lambda tree: tree.at(tree.size() - 1),
    "pollFirst": lambda tree: _poll(tree, 0),
    "pollLast": lambda tree: _poll(tree, tree.size() - 1),
}
# With {} for Map or Set.
PARTS: dict[str, Callable[..., TreeMap]] = {
    "head{}": lambda tree, key, is_included=False: tree.part(None, (key, is_included)),
    "tail{}": lambda tree, key, is_included=True: tree.part((key, is_included), None),
    "sub{}/2": lambda tree, low, high: tree.part((low, True), (high, False)),
    "sub{}/4": lambda tree, *bounds: tree.part(bounds[:2], bounds[2:]),
    "descending{}": lambda tree: tree.descending(),
}


def _finding(find: Callable[..., Any], result: Callable[[Any], Any]) -> Function:
    return lambda _, tree, *keys: (found := find(tree, *keys)) and result(found)


def _hashed(java_class: str) -> Table:
    return {
        **_MAP,
        "new()": lambda m: HashMap(m, java_class),
        "new(int)": lambda m, capacity: HashMap(m, java_class, buckets_for(capacity)),
        **alike(("new(Map)", "clone"), lambda m, source: put_all(m, HashMap(m, java_class), source)),
    }


_MAP: Table = {
    "size": lambda _, owner: owner.size(),
    "isEmpty": lambda _, owner: not owner.size(),
    "get": lambda _, owner, key: owner.get(key),
    "getOrDefault": lambda _, owner, key, default: owner.get(key, default),
    "containsKey": lambda _, owner, key: owner.find(key) is not None,
    "containsValue": lambda m, owner, value: View(owner, "value").contains(m, value),
    "put": lambda _, owner, key, value: owner.put(key, value),
    "putAll": lambda m, owner, source: put_all(m, owner, source) and None,
    "putIfAbsent": _put_if_absent,
    "remove/1": _remove,
    "remove/2": lambda m, owner, key, value: View(owner, "entry").remove(m, Entry(key, value)),
    "replace/2": _replace,
    "replace/3": _replace_if,
    "merge": merge,
    "compute": lambda m, owner, key, change: update(owner, key, lambda old: function(m, change)(key, old)),
    "computeIfAbsent": _compute_if_absent,
    "computeIfPresent": _compute_if_present,
    "clear": lambda m, owner: View(owner, "key").clear(m),
    "keySet": lambda _, owner: View(owner, "key"),
    "values": lambda _, owner: View(owner, "value"),
    "entrySet": lambda _, owner: View(owner, "entry"),
    "forEach": _for_each,
    "replaceAll": lambda m, owner, change: _for_each(m, owner, change, replaces=True),
    "equals": _equal,
    "hashCode": lambda m, owner: to_int(sum(_entry_hash(m, entry) for entry in metered(m, owner.entries()))),
    "toString": lambda m, owner: listed(m, (_entry_text(m, entry) for entry in owner.ordered()), "{}"),
}

_ENTRY: Table = {
    "getKey": lambda _, entry: entry.key,
    "getValue": lambda _, entry: entry.value,
    "setValue": _set_value,
    "toString": _entry_text,
    "hashCode": _entry_hash,
    "equals": _entries_equal,
    "comparingByKey": lambda m, *order: by_key(attrgetter("key"), order_of(m, *order)),
    "comparingByValue": lambda m, *order: by_key(attrgetter("value"), order_of(m, *order)),
}

CLASSES: dict[str, Table] = {
    "Map": {
        **_MAP,
        "of": lambda m, *parts: immutable_map(m, zip(parts[::2], parts[1::2], strict=True)),
        "ofEntries": lambda m, entries: immutable_map(m, _pairs(entries)),
        "copyOf": immutable_copy,
        "entry": lambda _, key, value: Entry(present(key), present(value), is_frozen=True),
    },
    "HashMap": _hashed("HashMap"),
    "LinkedHashMap": _hashed("LinkedHashMap"),
    "Hashtable": {**_MAP, "new()": Hashtable, "contains": _MAP["containsValue"]},
    "EnumMap": {**_MAP, "new(Class)": lambda m, _: TreeMap(m, java_class="EnumMap")},
    "TreeMap": {
        **_MAP,
        **alike(("new()", "new(Comparator)"), TreeMap),
        "new(Map)": lambda m, source: put_all(m, TreeMap(m), source),
        **alike(("new(SortedMap)", "clone"), lambda m, tree: put_all(m, TreeMap(m, tree.comparator), tree)),
        **{f"{word}Key": _finding(find, attrgetter("key")) for word, find in NEIGHBOURS.items()},
        **{f"{word}Entry": _finding(find, Entry.frozen) for word, find in NEIGHBOURS.items()},
        **{name.format("Map"): _finding(cut, lambda part: part) for name, cut in PARTS.items()},
        "firstKey": lambda _, tree: key_at_end(tree, 0),
        "lastKey": lambda _, tree: key_at_end(tree, -1),
        "navigableKeySet": lambda _, tree: View(tree, "key", "TreeSet"),
        "descendingKeySet": lambda _, tree: View(tree.descending(), "key", "TreeSet"),
        "comparator": lambda _, tree: tree.comparator,
    },
    "Map.Entry": _ENTRY,
    "AbstractMap.SimpleEntry": {"new/2": lambda _, key, value: Entry(key, value)},
    "AbstractMap.SimpleImmutableEntry": {"new/2": lambda _, key, value: Entry(key, value, is_frozen=True)},
}
