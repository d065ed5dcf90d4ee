"""What all collections and their iterators share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from kc_core.interpreter.callbacks import call, equals, is_instance, iterate, to_string
from kc_core.interpreter.library.checks import failure, no_such_element, present, unchangeable
from kc_core.interpreter.library.functions import function
from kc_core.interpreter.library.pipelines import Stream, in_parallel, metered, stream_of
from kc_core.interpreter.library.tables import alike
from kc_core.interpreter.library.texts import listed
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained, Thrown
from kc_core.interpreter.values import Array, Native, array_class


class Cursor(Native):
    """An Iterator."""

    __slots__ = ()

    def has_next(self) -> bool:
        raise NotImplementedError

    def next(self) -> Any:
        raise NotImplementedError

    def remove(self, machine: Machine) -> None:
        unchangeable()


class Lookahead(Cursor):
    """An Iterator over what Python yields."""

    __slots__ = ("ahead", "elements", "java_class")

    def __init__(self, elements: Iterator[Any]) -> None:
        self.java_class = "Iterator"
        self.elements = elements
        self.ahead: list[Any] = []

    def has_next(self) -> bool:
        if not self.ahead:
            for element in self.elements:
                self.ahead.append(element)
                break
        return bool(self.ahead)

    def next(self) -> Any:
        if not self.has_next():
            raise no_such_element()
        return self.ahead.pop()


class Container(Native):
    """A Collection. A frozen one is unmodifiable; what `List.of` or `Set.of` made also rejects null."""

    __slots__ = ()
    is_frozen: bool

    def size(self) -> int:
        raise NotImplementedError

    def cursor(self) -> Cursor:
        raise NotImplementedError

    def add(self, machine: Machine, element: Any) -> bool:
        raise NotImplementedError

    def contains(self, machine: Machine, element: Any) -> bool:
        return any(equals(machine, element, other) for other in metered(machine, self.in_any_order()))

    def remove(self, machine: Machine, element: Any) -> bool:
        self.check_modifiable()
        cursor = self.cursor()
        while cursor.has_next():
            machine.spend(1)
            if equals(machine, element, cursor.next()):
                cursor.remove(machine)
                return True
        return False

    def remove_if(self, machine: Machine, test: Callable[[Any], Any]) -> bool:
        self.check_modifiable()
        cursor, size = self.cursor(), self.size()
        while cursor.has_next():
            machine.spend(1)
            if test(cursor.next()):
                cursor.remove(machine)
        return self.size() < size

    def clear(self, machine: Machine) -> None:
        self.remove_if(machine, lambda _: True)

    def in_any_order(self) -> Iterable[Any]:
        """For work whose result does not depend on the order, which is not known for every set."""
        return self

    def check_modifiable(self) -> None:
        if self.is_frozen:
            unchangeable()

    def __iter__(self) -> Iterator[Any]:
        cursor = self.cursor()
        while cursor.has_next():
            yield cursor.next()


def elements(machine: Machine, iterable: Any) -> list[Any]:
    """A new list of any Iterable's elements."""
    items = list(iterate(machine, present(iterable)))
    machine.spend(len(items) // 2)
    return items


def unordered(machine: Machine, collection: Any) -> list[Any]:
    return elements(machine, collection.in_any_order() if isinstance(collection, Container) else collection)


def add_all(machine: Machine, container: Container, source: Any) -> bool:
    container.check_modifiable()
    return any([container.add(machine, element) for element in elements(machine, source)])  # noqa: C419


def contains_all(machine: Machine, container: Container, other: Any) -> bool:
    return all(container.contains(machine, element) for element in unordered(machine, other))


def check_storable(machine: Machine, array: Array, values: Iterable[Any]) -> None:
    if array.element != "Object" and not array.element.islower() and not array.element.endswith("]"):
        for value in metered(machine, values):
            if value is not None and not is_instance(machine, value, array.element):
                raise Thrown("ArrayStoreException", "the array is of another class than what is put in it")


def to_array(machine: Machine, items: list[Any], target: Array | None = None) -> Array:
    if target is None:
        return array_class("Object")(items)
    check_storable(machine, target, items)
    if len(target) < len(items):
        return type(target)(items)
    target[: len(items) + 1] = [*items, None][: len(target)]
    return target


def text_of(machine: Machine, container: Container) -> str:
    texts = ("(this Collection)" if item is container else to_string(machine, item) for item in container)
    return listed(machine, texts)


def _filter(keeps: bool, machine: Machine, container: Container, other: Any) -> bool:
    container.check_modifiable()
    present(other)
    return container.remove_if(machine, lambda element: call(machine, other, "contains(Object)", element) != keeps)


def for_each(machine: Machine, iterable: Any, action: Any) -> None:
    act = function(machine, action)
    size = iterable.size() if isinstance(iterable, Container) else None
    for element in metered(machine, iterate(machine, iterable)):
        act(element)
        if size is not None and iterable.size() != size:
            raise Abstained("when a collection notices that forEach changes it depends on its class")


def _unchanging(container: Container) -> Iterator[Any]:
    size = container.size()
    for element in container:
        yield element
        if container.size() != size:
            raise Abstained("when a collection notices that its stream changes it depends on its class")


def _stream(machine: Machine, container: Container) -> Stream:
    return stream_of(machine, _unchanging(container), size=container.size)


def _for_each_remaining(machine: Machine, iterator: Any, action: Any) -> None:
    act = function(machine, action)
    while call(machine, iterator, "hasNext()"):
        machine.spend(1)
        act(call(machine, iterator, "next()"))


def _cannot_remove(*_: Any) -> None:
    raise failure("UnsupportedOperationException", "remove")


def _remove_current(machine: Machine, cursor: Any) -> None:
    return cursor.remove(machine) if isinstance(cursor, Cursor) else _cannot_remove()


COLLECTION: Table = {
    "size": lambda _, container: container.size(),
    "isEmpty": lambda _, container: not container.size(),
    "contains": lambda m, container, element: container.contains(m, element),
    "add(Object)": lambda m, container, element: container.add(m, element),
    "remove(Object)": lambda m, container, element: container.remove(m, element),
    "clear": lambda m, container: container.clear(m),
    "addAll/1": add_all,
    "containsAll": contains_all,
    "removeAll": partial(_filter, False),
    "retainAll": partial(_filter, True),
    "removeIf": lambda m, container, test: container.remove_if(m, function(m, test)),
    "iterator": lambda _, container: container.cursor(),
    "forEach": for_each,
    "stream": _stream,
    "parallelStream": lambda m, container: in_parallel(m, _stream(m, container)),
    "toArray()": lambda m, container: to_array(m, elements(m, container)),
    "toArray(Object[])": lambda m, container, target: to_array(m, elements(m, container), present(target)),
    "toArray(IntFunction)": lambda m, container, make: to_array(m, elements(m, container), function(m, make)(0)),
    "toString": text_of,
}

ITERATOR: Table = {
    **alike(("hasNext", "hasMoreElements"), lambda _, cursor: cursor.has_next()),
    **alike(("next", "nextElement"), lambda _, cursor: cursor.next()),
    "remove": _remove_current,
    "forEachRemaining": _for_each_remaining,
}

CLASSES: dict[str, Table] = {"Iterable": {"forEach": for_each}, "Collection": COLLECTION, "Iterator": ITERATOR}
