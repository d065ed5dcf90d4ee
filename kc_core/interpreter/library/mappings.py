"""What every kind of map has in common: entries, and the views through which a set is a map's keys."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from kc_core.interpreter.callbacks import equals
from kc_core.interpreter.library.checks import check_seeded, modified, no_such_element, present, unchangeable
from kc_core.interpreter.library.containers import Container, Cursor
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.stops import Thrown
from kc_core.interpreter.values import Native


class Entry(Native):
    __slots__ = ("code", "is_frozen", "key", "value")
    java_class = "Map.Entry"

    def __init__(self, key: Any, value: Any, code: int = 0, is_frozen: bool = False) -> None:
        self.key, self.value, self.code, self.is_frozen = key, value, code, is_frozen

    def frozen(self) -> Entry:
        return Entry(self.key, self.value, is_frozen=True)

    def state(self) -> list[Any]:
        return [self.key, self.value]


class JavaMap(Native):
    """`changes` counts additions and removals, which an iterator notices."""

    __slots__ = ("java_class", "machine")
    machine: Machine
    changes: int
    is_frozen = False
    rejects_null = False

    def size(self) -> int:
        raise NotImplementedError

    def find(self, key: Any) -> Entry | None:
        raise NotImplementedError

    def insert(self, key: Any, value: Any, is_computed: bool = False) -> None:
        """Of a key that is not there. A HashMap places one that `merge` or `compute` adds differently."""
        raise NotImplementedError

    def delete(self, entry: Entry) -> None:
        raise NotImplementedError

    def entries(self) -> list[Entry]:
        """In any order. The list is not the caller's to change."""
        raise NotImplementedError

    def ordered(self) -> list[Entry]:
        """As an iterator hands them out."""
        return self.entries()

    def before_computing(self) -> None:
        """`merge` and `compute` are about to look for a key."""

    def reserve(self, count: int) -> None:
        """`putAll` is about to add this many keys."""

    def check_modifiable(self) -> None:
        if self.is_frozen:
            unchangeable()

    def get(self, key: Any, default: Any = None) -> Any:
        entry = self.find(key)
        return default if entry is None else entry.value

    def put(self, key: Any, value: Any) -> Any:
        if self.is_frozen:
            unchangeable()
        if self.rejects_null:
            present(value)
        entry = self.find(key)
        if entry is None:
            self.insert(key, value)
            return None
        previous, entry.value = entry.value, value
        return previous

    def state(self) -> list[Any]:
        return list(self.entries())


class FrozenMap(JavaMap):
    """An unmodifiable view. What `Map.of` and `Set.of` make also rejects null, and has an order of each run's own."""

    __slots__ = ("inner", "rejects_null")
    is_frozen = True

    def __init__(self, inner: JavaMap, is_immutable: bool = False) -> None:
        self.java_class, self.machine, self.inner, self.rejects_null = "Map", inner.machine, inner, is_immutable

    @property
    def changes(self) -> int:  # type: ignore[override]
        return self.inner.changes

    def size(self) -> int:
        return self.inner.size()

    def find(self, key: Any) -> Entry | None:
        return self.inner.find(present(key) if self.rejects_null else key)

    def entries(self) -> list[Entry]:
        return self.inner.entries()

    def ordered(self) -> list[Entry]:
        if self.rejects_null and self.size() > 1:
            is_backwards = check_seeded(self.machine, "the order of Set.of and Map.of") % 2
            return self.inner.ordered()[:: -1 if is_backwards else 1]
        return self.inner.ordered()


class View(Container):
    """A map's keys, values or entries, as `part` says. A set is the keys of a map of its own, and can be added to."""

    __slots__ = ("is_frozen", "is_set", "java_class", "owner", "part")

    def __init__(self, owner: JavaMap, part: str, java_class: str = "", is_set: bool = False) -> None:
        self.owner, self.part, self.is_set, self.is_frozen = owner, part, is_set, owner.is_frozen
        self.java_class = java_class or ("Collection" if part == "value" else "Set")

    def element_of(self, entry: Entry) -> Any:
        if self.part == "entry":
            return entry.frozen() if self.is_frozen else entry
        return entry.key if self.part == "key" else entry.value

    def size(self) -> int:
        return self.owner.size()

    def cursor(self) -> Cursor:
        return _EntryCursor(self, self.owner.ordered())

    def in_any_order(self) -> Iterable[Any]:
        return map(self.element_of, self.owner.entries())

    def add(self, machine: Machine, element: Any) -> bool:
        if not self.is_set:
            unchangeable()
        return self.owner.put(element, True) is None

    def contains(self, machine: Machine, element: Any) -> bool:
        return super().contains(machine, element) if self.part == "value" else self._find(element) is not None

    def remove(self, machine: Machine, element: Any) -> bool:
        if self.part == "value":
            return super().remove(machine, element)
        self.check_modifiable()
        if entry := self._find(element):
            self.owner.delete(entry)
        return entry is not None

    def clear(self, machine: Machine) -> None:
        self.remove_in_any_order(machine, lambda _: True)

    def remove_in_any_order(self, machine: Machine, test: Callable[[Any], Any]) -> bool:
        self.check_modifiable()
        machine.spend(self.size())
        doomed = [entry for entry in self.owner.entries() if test(self.element_of(entry))]
        for entry in reversed(doomed):
            self.owner.delete(entry)
        return bool(doomed)

    def _find(self, element: Any) -> Entry | None:
        if self.part == "key":
            return self.owner.find(element)
        entry = self.owner.find(element.key) if isinstance(element, Entry) else None
        return entry if entry and equals(self.owner.machine, entry.value, element.value) else None

    def __iter__(self) -> Iterator[Any]:
        owner = self.owner
        changes = owner.changes
        for entry in owner.ordered():
            if owner.changes != changes:
                raise modified()
            yield self.element_of(entry)

    def state(self) -> list[Any]:
        return [self.owner]


class _EntryCursor(Cursor):
    __slots__ = ("changes", "entries", "index", "may_remove", "view")
    java_class = "Iterator"

    def __init__(self, view: View, entries: list[Entry]) -> None:
        self.view, self.entries, self.changes = view, entries, view.owner.changes
        self.index, self.may_remove = 0, False

    def has_next(self) -> bool:
        return self.index < len(self.entries)

    def next(self) -> Any:
        self._check_unchanged()
        if not self.has_next():
            raise no_such_element()
        self.index, self.may_remove = self.index + 1, True
        return self.view.element_of(self.entries[self.index - 1])

    def remove(self, machine: Machine) -> None:
        self.view.check_modifiable()
        if not self.may_remove:
            raise Thrown("IllegalStateException", "the iterator is not at an element")
        self._check_unchanged()
        self.view.owner.delete(self.entries[self.index - 1])
        self.changes, self.may_remove = self.view.owner.changes, False

    def _check_unchanged(self) -> None:
        if self.view.owner.changes != self.changes:
            raise modified()

    def state(self) -> list[Any]:
        return [self.view, self.index, self.may_remove, self.changes == self.view.owner.changes]
