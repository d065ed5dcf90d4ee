"""LinkedList, ArrayDeque and PriorityQueue."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from kc_core.interpreter.library import lists
from kc_core.interpreter.library.checks import check_capacity, illegal, modified, present
from kc_core.interpreter.library.containers import COLLECTION, Cursor, elements
from kc_core.interpreter.library.lists import at_end
from kc_core.interpreter.library.ordering import order_of
from kc_core.interpreter.library.sequences import JavaList, ListCursor
from kc_core.interpreter.library.tables import alike
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained


class ArrayDeque(JavaList):
    __slots__ = ()

    def __init__(self, items: list[Any]) -> None:
        super().__init__([present(item) for item in items], "ArrayDeque")

    def add(self, machine: Machine, element: Any) -> bool:
        return super().add(machine, present(element))

    def cursor(self) -> Cursor:
        return _DequeCursor(self)

    def __iter__(self) -> Iterator[Any]:
        changes = self.changes
        for item in self.items:
            yield item
            _check_unchanged(self, changes)


class _DequeCursor(ListCursor):
    __slots__ = ()

    def has_next(self) -> bool:
        self._check_unchanged()
        return super().has_next()

    def _check_unchanged(self) -> None:
        _check_unchanged(self.owner, self.changes)


def _check_unchanged(deque: JavaList, changes: int) -> None:
    if deque.changes != changes:
        raise Abstained("whether an ArrayDeque notices a change during a loop depends on its capacity")


class Heap(JavaList):
    """A PriorityQueue. Its array is laid out as the JDK's is, which decides ties and the order of printing."""

    __slots__ = ("comparator", "order")

    def __init__(self, machine: Machine, comparator: Any = None) -> None:
        super().__init__([], "PriorityQueue")
        self.comparator, self.order = comparator, order_of(machine, comparator)

    def add(self, machine: Machine, element: Any) -> bool:
        if self.comparator is None and "Comparable" not in machine.classes.of(present(element)).supertypes:
            raise Abstained("this queue's elements have no order")
        self.resizable().append(present(element))
        self._sift_up(machine, len(self.items) - 1, element)
        return True

    def pop(self, machine: Machine, index: int) -> Any:
        items = self.resizable()
        taken, last = items[index], items.pop()
        if index < len(items) and self.sift_down(machine, index, last) == index:
            self._sift_up(machine, index, last)
        return taken

    def remove_if(self, machine: Machine, test: Callable[[Any], Any]) -> bool:
        kept = [item for item in elements(machine, self) if not test(item)]
        if len(kept) == len(self.items):
            return False
        self.fill(machine, kept)
        return True

    def fill(self, machine: Machine, items: list[Any]) -> None:
        self.resizable()[:] = map(present, items)
        for index in reversed(range(len(items) // 2)):
            self.sift_down(machine, index, self.items[index])

    def sift_down(self, machine: Machine, index: int, element: Any) -> int:
        items, order = self.items, self.order
        machine.spend(len(items).bit_length())
        while (child := 2 * index + 1) < len(items):
            if child + 1 < len(items) and order(items[child], items[child + 1]) > 0:
                child += 1
            if order(element, items[child]) <= 0:
                break
            items[index], index = items[child], child
        items[index] = element
        return index

    def _sift_up(self, machine: Machine, index: int, element: Any) -> None:
        items = self.items
        while index and self.order(element, items[parent := (index - 1) // 2]) < 0:
            machine.spend(1)
            items[index], index = items[parent], parent
        items[index] = element

    def cursor(self) -> Cursor:
        return _HeapCursor(self)

    def __iter__(self) -> Iterator[Any]:
        changes = self.changes
        for item in self.items:
            if self.changes != changes:
                raise modified()
            yield item


class _HeapCursor(ListCursor):
    __slots__ = ()

    def has_next(self) -> bool:
        return self.index < len(self.owner.items)

    def remove(self, machine: Machine) -> None:
        visited = self.owner.items[: max(self.last, 0)]
        super().remove(machine)
        if any(before is not after for before, after in zip(visited, self.owner.items, strict=False)):
            raise Abstained("removing through a PriorityQueue's iterator is not supported here")


def _heap_with_capacity(machine: Machine, capacity: int, comparator: Any = None) -> Heap:
    if capacity < 1:
        raise illegal()
    check_capacity(capacity)
    return Heap(machine, comparator)


def _heap_from(machine: Machine, source: Any) -> Heap:
    if isinstance(source, Heap) or getattr(source, "java_class", "") == "TreeSet":
        heap = Heap(machine, source.comparator if isinstance(source, Heap) else source.owner.comparator)
        heap.items[:] = elements(machine, source)
        return heap
    heap = Heap(machine)
    heap.fill(machine, elements(machine, source))
    return heap


def _add_first(machine: Machine, deque: JavaList, element: Any) -> None:
    lists.insert(machine, deque, 0, present(element) if isinstance(deque, ArrayDeque) else element)


def _offer_first(machine: Machine, deque: JavaList, element: Any) -> bool:
    _add_first(machine, deque, element)
    return True


def _remove_last_occurrence(machine: Machine, deque: JavaList, element: Any) -> bool:
    if (index := lists.last_index_of(machine, deque, element)) >= 0:
        deque.pop(machine, index)
    return index >= 0


def _descending(_: Machine, deque: JavaList) -> ListCursor:
    kind = _DequeCursor if isinstance(deque, ArrayDeque) else ListCursor
    return kind(deque, len(deque.items), is_descending=True)


_QUEUE: Table = {
    "offer": COLLECTION["add(Object)"],
    "peek": at_end(0, or_null=True),
    "element": at_end(0),
    "poll": at_end(0, removes=True, or_null=True),
    "remove()": at_end(0, removes=True),
}

_DEQUE: Table = {
    **_QUEUE,
    **lists.ENDS,
    **alike(("addFirst", "push"), _add_first),
    "offerFirst": _offer_first,
    "offerLast": _QUEUE["offer"],
    "peekFirst": _QUEUE["peek"],
    "peekLast": at_end(-1, or_null=True),
    "pollFirst": _QUEUE["poll"],
    "pollLast": at_end(-1, removes=True, or_null=True),
    "pop": _QUEUE["remove()"],
    "removeFirstOccurrence": COLLECTION["remove(Object)"],
    "removeLastOccurrence": _remove_last_occurrence,
    "descendingIterator": _descending,
}

CLASSES: dict[str, Table] = {
    "LinkedList": {**lists.LIST, **_DEQUE, **lists.constructors("LinkedList"), "reversed": None},
    "ArrayDeque": {
        **COLLECTION,
        **_DEQUE,
        "new()": lambda _: ArrayDeque([]),
        "new(int)": lambda _, capacity: check_capacity(capacity) or ArrayDeque([]),  # type: ignore[func-returns-value]
        **alike(("new(Collection)", "clone"), lambda m, source: ArrayDeque(elements(m, source))),
    },
    "PriorityQueue": {
        **COLLECTION,
        **_QUEUE,
        **alike(("new()", "new(Comparator)"), Heap),
        **alike(("new(int)", "new/2"), _heap_with_capacity),
        "new": _heap_from,
        "comparator": lambda _, heap: heap.comparator,
    },
}
