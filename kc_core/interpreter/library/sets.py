"""The methods of sets, and of the views of a map's keys and entries."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from kc_core.interpreter.arithmetic import to_int
from kc_core.interpreter.callbacks import call, hash_code
from kc_core.interpreter.library.checks import illegal, present
from kc_core.interpreter.library.containers import COLLECTION, contains_all, elements, unordered
from kc_core.interpreter.library.hashing import HashMap, buckets_for
from kc_core.interpreter.library.lists import listing
from kc_core.interpreter.library.mappings import JavaMap, View
from kc_core.interpreter.library.maps import NEIGHBOURS, PARTS, immutable_map, key_at_end, put_all
from kc_core.interpreter.library.tables import alike
from kc_core.interpreter.library.trees import TreeMap
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.values import Function


def set_over(owner: JavaMap, items: Iterable[Any] = ()) -> View:
    made = View(owner, "key", owner.java_class.replace("Map", "Set"), is_set=True)
    for item in items:
        owner.put(item, True)
    return made


def immutable_set(machine: Machine, items: Any, duplicate: str = "element") -> View:
    return set_over(immutable_map(machine, ((item, True) for item in unordered(machine, items)), duplicate))


def _hashed(map_class: str) -> Table:
    def from_collection(machine: Machine, source: Any) -> View:
        items = elements(machine, source)
        return set_over(HashMap(machine, map_class, buckets_for(max(len(items) * 4 // 3 + 1, 16))), items)

    return {
        **_SET,
        "new()": lambda m: set_over(HashMap(m, map_class)),
        "new(int)": lambda m, capacity: set_over(HashMap(m, map_class, buckets_for(capacity))),
        "new(Collection)": from_collection,
        "clone": lambda m, view: set_over(put_all(m, HashMap(m, map_class), view.owner)),
    }


def _remove_all(machine: Machine, view: View, other: Any) -> bool:
    view.check_modifiable()
    if view.size() > call(machine, other, "size()"):
        return sum(view.remove(machine, element) for element in unordered(machine, other)) > 0
    return view.remove_in_any_order(machine, lambda element: call(machine, other, "contains(Object)", element))


def _retain_all(machine: Machine, view: View, other: Any) -> bool:
    view.check_modifiable()
    present(other)
    return view.remove_in_any_order(machine, lambda element: not call(machine, other, "contains(Object)", element))


def _equal(machine: Machine, view: View, other: Any) -> bool:
    is_set = isinstance(other, View) and other.part != "value"
    return is_set and other.size() == view.size() and contains_all(machine, view, other)


def _neighbour(find: Callable[..., Any]) -> Function:
    return lambda _, view, *keys: (entry := find(view.owner, *keys)) and entry.key


def _part(cut: Callable[..., TreeMap]) -> Function:
    return lambda _, view, *bounds: View(cut(view.owner, *bounds), "key", "TreeSet", view.is_set)


def _sorted_copy(machine: Machine, view: View) -> View:
    return set_over(TreeMap(machine, view.owner.comparator), elements(machine, view))  # type: ignore[attr-defined]


def _of_constants(machine: Machine, constants: Iterable[Any]) -> View:
    return set_over(TreeMap(machine, java_class="EnumMap"), constants)


def _from_to(machine: Machine, first: Any, last: Any) -> View:
    if present(first).ordinal > present(last).ordinal:
        raise illegal(f"{first.name} > {last.name}")
    return _of_constants(machine, machine.classes.constants(first.cls)[first.ordinal : last.ordinal + 1])


_SET: Table = {
    **COLLECTION,
    "removeAll": _remove_all,
    "retainAll": _retain_all,
    "equals": _equal,
    "hashCode": lambda m, view: to_int(sum(hash_code(m, element) for element in unordered(m, view))),
}

CLASSES: dict[str, Table] = {
    "Set": {**_SET, **listing(immutable_set), "copyOf": lambda m, items: immutable_set(m, items, duplicate="")},
    "HashSet": _hashed("HashMap"),
    "LinkedHashSet": _hashed("LinkedHashMap"),
    "TreeSet": {
        **_SET,
        **alike(("new()", "new(Comparator)"), lambda m, *order: set_over(TreeMap(m, *order))),
        "new(Collection)": lambda m, source: set_over(TreeMap(m), unordered(m, source)),
        **alike(("new(SortedSet)", "clone"), _sorted_copy),
        **{word: _neighbour(find) for word, find in NEIGHBOURS.items()},
        **{name.format("Set"): _part(cut) for name, cut in PARTS.items()},
        **alike(("first", "getFirst"), lambda _, view: key_at_end(view.owner, 0)),
        **alike(("last", "getLast"), lambda _, view: key_at_end(view.owner, -1)),
        "descendingIterator": lambda _, view: View(view.owner.descending(), "key").cursor(),
        "comparator": lambda _, view: view.owner.comparator,
    },
    "EnumSet": {
        **_SET,
        "noneOf": lambda m, _: _of_constants(m, ()),
        "allOf": lambda m, cls: _of_constants(m, m.classes.constants(cls)),
        "of(Enum,Enum[])": lambda m, first, rest: _of_constants(m, (first, *rest)),
        "of": lambda m, *constants: _of_constants(m, constants),
        "range": _from_to,
        **alike(("copyOf(EnumSet)", "clone"), _of_constants),
    },
}
