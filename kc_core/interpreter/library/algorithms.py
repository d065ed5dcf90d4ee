"""The Collections class."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from kc_core.interpreter.callbacks import call, equals
from kc_core.interpreter.library import lists
from kc_core.interpreter.library.checks import failure, illegal, no_such_element, present
from kc_core.interpreter.library.containers import Container, Lookahead, elements, unordered
from kc_core.interpreter.library.hashing import HashMap
from kc_core.interpreter.library.mappings import FrozenMap, View
from kc_core.interpreter.library.ordering import binary_search, order_of, reverse_order
from kc_core.interpreter.library.randomness import generator_of, shared_generator
from kc_core.interpreter.library.sequences import JavaList, ListView
from kc_core.interpreter.library.sets import set_over
from kc_core.interpreter.library.tables import alike
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained, Thrown
from kc_core.interpreter.values import Function


def _rearranging(rearrange: Callable[..., list[Any]], least: int = 2) -> Function:
    """A list with fewer than `least` elements is not touched, so it may be unmodifiable."""

    def method(machine: Machine, owner: JavaList, *arguments: Any) -> None:
        items = elements(machine, owner)
        if len(items) >= least:
            owner.check_modifiable()
            owner.items[:] = rearrange(machine, items, *arguments)

    return method


def _shuffled(machine: Machine, items: list[Any], *random: Any) -> list[Any]:
    generator = generator_of(machine, present(*random)) if random else shared_generator(machine)
    for count in range(len(items), 1, -1):
        other = generator.below(count)
        items[count - 1], items[other] = items[other], items[count - 1]
    return items


def _rotated(_: Machine, items: list[Any], distance: int) -> list[Any]:
    cut = -distance % len(items)
    return items[cut:] + items[:cut]


def _swap(machine: Machine, owner: JavaList, first: int, second: int) -> None:
    moved = lists.get(machine, present(owner), first)
    lists.set_at(machine, owner, first, lists.set_at(machine, owner, second, moved))


def _copy(machine: Machine, target: JavaList, source: JavaList) -> None:
    if len(present(source).items) > len(present(target).items):
        raise failure("IndexOutOfBoundsException", "Source does not fit in dest")
    for index, item in enumerate(elements(machine, source)):
        lists.set_at(machine, target, index, item)


def _extreme(side: int, machine: Machine, collection: Any, comparator: Any = None) -> Any:
    items, order = elements(machine, collection), order_of(machine, comparator)
    if not items:
        raise no_such_element()
    best = items[0]
    for item in items[1:]:
        if order(item, best) * side > 0:
            best = item
    return best


def _add_each(machine: Machine, collection: Any, items: list[Any]) -> bool:
    return sum(call(machine, collection, "add(Object)", item) for item in elements(machine, items)) > 0


def _copies(machine: Machine, count: int, item: Any) -> JavaList:
    if count < 0:
        raise illegal(f"List length = {count}")
    machine.spend_on_elements(count)
    return _read_only_list([item] * count)


class _ReadOnlyList(JavaList):
    """Unlike an unmodifiable list, it objects only to a call that would really change it."""

    __slots__ = ()

    def check_modifiable(self) -> None:
        raise Abstained("whether this list lets that be tried depends on its class")

    def clear(self, machine: Machine) -> None:
        self.check_modifiable()

    def outside(self, index: int) -> Thrown:
        return Thrown("IndexOutOfBoundsException", f"index {index}, length {len(self.items)}")


def _read_only_list(items: list[Any]) -> JavaList:
    made = _ReadOnlyList(items, "List")
    made.is_fixed = made.is_frozen = True
    return made


def _small_map(machine: Machine, *pair: Any) -> FrozenMap:
    inner = HashMap(machine)
    if pair:
        inner.put(*pair)
    return FrozenMap(inner)


def _unmodifiable(_: Machine, collection: Container) -> Container:
    if isinstance(collection, View):
        return View(FrozenMap(collection.owner), collection.part)
    if not isinstance(present(collection), JavaList):
        raise Abstained("a view of a collection of the program's own is not supported")
    return ListView(collection)  # type: ignore[arg-type]


def _disjoint(machine: Machine, first: Any, second: Any) -> bool:
    return not any(call(machine, first, "contains(Object)", item) for item in unordered(machine, second))


CLASSES: dict[str, Table] = {
    "Collections": {
        "sort": lambda m, owner, comparator=None: call(m, owner, "sort(Comparator)", comparator),
        "reverse": _rearranging(lambda _, items: items[::-1]),
        "shuffle": _rearranging(_shuffled),
        "rotate": _rearranging(_rotated),
        "fill": _rearranging(lambda _, items, item: [item] * len(items), least=1),
        "swap": _swap,
        "copy": _copy,
        **alike(("synchronizedList", "synchronizedSet", "synchronizedMap"), lambda _, inner: present(inner)),
        "max": partial(_extreme, 1),
        "min": partial(_extreme, -1),
        "frequency": lambda m, collection, item: sum(equals(m, item, other) for other in unordered(m, collection)),
        "binarySearch": lambda m, owner, item, *order: binary_search(m, owner.items, item, order_of(m, *order)),
        "addAll": _add_each,
        "disjoint": _disjoint,
        "reverseOrder": reverse_order,
        "nCopies": _copies,
        **alike(("emptyList", ".EMPTY_LIST", "singletonList"), lambda _, *item: _read_only_list(list(item))),
        **alike(("emptyMap", ".EMPTY_MAP", "singletonMap"), _small_map),
        **alike(("emptySet", ".EMPTY_SET"), lambda m: set_over(_small_map(m))),
        "singleton": lambda m, item: set_over(_small_map(m, item, True)),
        "emptyIterator": lambda _: Lookahead(iter(())),
        **alike(("unmodifiableList", "unmodifiableSet", "unmodifiableCollection"), _unmodifiable),
        "unmodifiableMap": lambda _, owner: FrozenMap(present(owner)),
    },
}
