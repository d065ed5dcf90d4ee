"""The objects behind every kind of list: their elements, their views and their iterators."""

from __future__ import annotations

from collections.abc import Callable, Iterator, MutableSequence
from typing import Any

from kc_core.interpreter.callbacks import equals
from kc_core.interpreter.library.checks import failure, modified, no_such_element, present, unchangeable
from kc_core.interpreter.library.containers import Container, Cursor
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.stops import Abstained, Thrown, out_of_range


class JavaList(Container):
    """`changes` counts additions and removals, which an iterator notices. `items` is only ever changed in place."""

    __slots__ = ("changes", "is_fixed", "is_frozen", "items", "java_class", "rejects_null")

    def __init__(self, items: list[Any], java_class: str = "ArrayList") -> None:
        self.items = items
        self.java_class = java_class
        self.changes = 0
        self.is_fixed = False  # in size, as Arrays.asList makes it
        self.is_frozen = self.rejects_null = False

    def size(self) -> int:
        return len(self.items)

    def cursor(self) -> Cursor:
        return ListCursor(self)

    def resizable(self) -> list[Any]:
        """The items, for the caller to add to or remove from."""
        if self.is_fixed:
            unchangeable()
        self.changes += 1
        return self.items

    def add(self, machine: Machine, element: Any) -> bool:
        self.resizable().append(element)
        return True

    def pop(self, machine: Machine, index: int) -> Any:
        machine.spend_on_moves(len(self.items))
        return self.resizable().pop(index)

    def index_of(self, machine: Machine, element: Any) -> int:
        items = self.items
        if self.rejects_null:
            present(element)
        if type(element) is int or isinstance(element, str):
            try:
                index = items.index(element)
            except ValueError:
                machine.spend_on_elements(len(items))
                return -1
            machine.spend_on_elements(index)
            if not isinstance(items[index], bool | float):  # which to Python may equal an int
                return index
        for index, other in enumerate(items):
            machine.spend(1)
            if equals(machine, element, other):
                return index
        return -1

    def contains(self, machine: Machine, element: Any) -> bool:
        return self.index_of(machine, element) >= 0

    def remove(self, machine: Machine, element: Any) -> bool:
        self.check_modifiable()
        if (index := self.index_of(machine, element)) >= 0:
            self.pop(machine, index)
        return index >= 0

    def remove_if(self, machine: Machine, test: Callable[[Any], Any]) -> bool:
        if self.java_class != "ArrayList":
            return super().remove_if(machine, test)
        machine.spend(len(self.items))
        changes = self.changes
        kept = [item for item in list(self.items) if not test(item)]
        if changes != self.changes:
            raise Abstained("this list changes while it is filtered")
        if len(kept) == len(self.items):
            return False
        self.resizable()[:] = kept
        return True

    def clear(self, machine: Machine) -> None:
        if self.items or self.is_frozen or not self.is_fixed:
            del self.resizable()[:]

    def outside(self, index: int) -> Thrown:
        """What a bad index throws."""
        size = len(self.items)
        if self.java_class == "ArrayList":
            return out_of_range("IndexOutOfBoundsException", index, size)
        if self.java_class == "LinkedList":
            return failure("IndexOutOfBoundsException", f"Index: {index}, Size: {size}")
        if not (self.rejects_null and size in (1, 2)):  # the others index an array, but for the smallest of `List.of`
            return Thrown("ArrayIndexOutOfBoundsException", f"index {index}, length {size}")
        return Thrown("IndexOutOfBoundsException", f"index {index}, length {size}")

    def __iter__(self) -> Iterator[Any]:
        items, changes, index = self.items, self.changes, 0
        while index < len(items):
            if self.changes != changes:
                raise modified()
            yield items[index]
            index += 1
        if index > len(items) and self.java_class != "LinkedList":
            raise modified()

    def state(self) -> list[Any]:
        return list(self.items)


def fixed_list(items: list[Any]) -> JavaList:
    """Changes to it are changes to `items`."""
    made = JavaList(items, "List")
    made.is_fixed = True
    return made


def frozen_list(items: list[Any], rejects_null: bool = False) -> JavaList:
    made = fixed_list(items)
    made.is_frozen, made.rejects_null = True, rejects_null
    return made


class ListView(JavaList):
    """An unmodifiable view of a list, or a sublist; both follow the list that they were made from."""

    __slots__ = ("parent",)

    def __init__(self, parent: JavaList, span: range | None = None) -> None:
        self.parent = parent
        self.java_class = "List"
        self.items = parent.items if span is None else _Window(parent, span)  # type: ignore[assignment]
        self.is_frozen = span is None or parent.is_frozen
        self.is_fixed = span is None or parent.is_fixed
        self.rejects_null = parent.rejects_null

    @property
    def changes(self) -> int:  # type: ignore[override]
        return self.parent.changes

    def resizable(self) -> list[Any]:
        if self.is_fixed:
            unchangeable()
        return self.items  # whose changes of size count in the parent

    def outside(self, index: int) -> Thrown:
        if self.items is self.parent.items:
            return self.parent.outside(index)
        return Thrown("IndexOutOfBoundsException", f"index {index}, length {len(self.items)}")


class _Window(MutableSequence[Any]):
    """A stretch of a list, which stops working once the list gains or loses elements by other means."""

    def __init__(self, parent: JavaList, span: range) -> None:
        self.parent, self.span, self.changes = parent, span, parent.changes

    def __len__(self) -> int:
        if self.changes != self.parent.changes:
            raise modified()
        return len(self.span)

    def __getitem__(self, index: Any) -> Any:
        return self.parent.items[self._shifted(index)]

    def __setitem__(self, index: Any, value: Any) -> None:
        place = self._shifted(index)
        growth = len(value) - (place.stop - place.start) if isinstance(index, slice) else 0
        (self.parent.resizable() if growth else self.parent.items)[place] = value
        self.span, self.changes = range(self.span.start, self.span.stop + growth), self.parent.changes

    def __delitem__(self, index: Any) -> None:
        self[index if isinstance(index, slice) else slice(index, index + 1 or None)] = []

    def insert(self, index: int, value: Any) -> None:
        self[index:index] = [value]

    def _shifted(self, index: Any) -> Any:
        place = range(self.span.start, self.span.start + len(self))[index]
        return slice(place.start, place.stop) if isinstance(place, range) else place


class Reversed(JavaList):
    """A view of a list from its end, which can be read."""

    __slots__ = ("machine", "parent")

    def __init__(self, machine: Machine, parent: JavaList) -> None:
        self.java_class, self.parent, self.rejects_null = "List", parent, parent.rejects_null
        self.is_fixed = self.is_frozen = False
        self.machine = machine

    @property
    def items(self) -> list[Any]:  # type: ignore[override]
        self.machine.spend_on_moves(4 * len(self.parent.items))
        return self.parent.items[::-1]

    @property
    def changes(self) -> int:  # type: ignore[override]
        return self.parent.changes

    def check_modifiable(self) -> None:
        raise Abstained("changing a list through its reversed view is not supported")

    def resizable(self) -> list[Any]:
        raise Abstained("changing a list through its reversed view is not supported")

    def outside(self, index: int) -> Thrown:
        return Thrown("IndexOutOfBoundsException", f"index {index}, length {len(self.items)}")


class ListCursor(Cursor):
    """A ListIterator, or a plain Iterator, which may go backwards."""

    __slots__ = ("changes", "index", "is_descending", "java_class", "last", "owner")

    def __init__(self, owner: JavaList, index: int = 0, is_descending: bool = False) -> None:
        self.java_class = "ListIterator"
        self.owner, self.index, self.is_descending = owner, index, is_descending
        self.changes = owner.changes
        self.last = -1  # the index of the element that was last handed out

    def has_next(self) -> bool:
        if self.is_descending:
            return self.index > 0
        size = len(self.owner.items)
        return self.index < size if self.owner.java_class == "LinkedList" else self.index != size

    def next(self) -> Any:
        return self.step(-1 if self.is_descending else 1)

    def step(self, direction: int) -> Any:
        self._check_unchanged()
        index = self.index if direction > 0 else self.index - 1
        if not 0 <= index < len(self.owner.items):
            raise no_such_element()
        self.index, self.last = self.index + direction, index
        return self.owner.items[index]

    def remove(self, machine: Machine) -> None:
        if self.owner.is_fixed:
            unchangeable()
        self.owner.pop(machine, self._current())
        self.index, self.last, self.changes = self.last, -1, self.owner.changes

    def set(self, element: Any) -> None:
        self.owner.check_modifiable()
        self.owner.items[self._current()] = element

    def add(self, machine: Machine, element: Any) -> None:
        self._check_unchanged()
        machine.spend_on_moves(len(self.owner.items))
        self.owner.resizable().insert(self.index, element)
        self.index, self.last, self.changes = self.index + 1, -1, self.owner.changes

    def _current(self) -> int:
        if self.last < 0:
            raise Thrown("IllegalStateException", "the iterator is not at an element", message=None)
        self._check_unchanged()
        return self.last

    def _check_unchanged(self) -> None:
        if self.owner.changes != self.changes:
            raise modified()

    def state(self) -> list[Any]:
        return [self.owner, self.index, self.last, self.changes == self.owner.changes]
