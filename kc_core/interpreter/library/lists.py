"""The methods of List, ArrayList, Vector and Stack."""

from __future__ import annotations

from typing import Any

from kc_core.interpreter.callbacks import equals
from kc_core.interpreter.library.checks import check_capacity, failure, illegal, no_such_element, present
from kc_core.interpreter.library.containers import COLLECTION, ITERATOR, elements
from kc_core.interpreter.library.functions import function
from kc_core.interpreter.library.objects import combined_hash
from kc_core.interpreter.library.ordering import in_order
from kc_core.interpreter.library.sequences import JavaList, ListCursor, ListView, Reversed, frozen_list
from kc_core.interpreter.library.tables import nothing
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained, Thrown
from kc_core.interpreter.values import Function, Instance


def get(_: Machine, owner: JavaList, index: int) -> Any:
    items = owner.items
    if 0 <= index < len(items):
        return items[index]
    raise owner.outside(index)


def set_at(machine: Machine, owner: JavaList, index: int, element: Any) -> Any:
    owner.check_modifiable()
    previous = get(machine, owner, index)
    owner.items[index] = element
    return previous


def insert(machine: Machine, owner: JavaList, index: int, *added: Any) -> None:
    if not owner.is_fixed:
        _check_position(owner, index)
    machine.spend_on_moves(len(owner.items))
    owner.resizable()[index:index] = added


def sort(machine: Machine, owner: JavaList, comparator: Any = None) -> None:
    owner.check_modifiable()
    owner.items[:] = in_order(machine, owner.items, comparator)
    if owner.java_class in ("ArrayList", "Vector", "Stack"):
        owner.changes += 1


def immutable_list(machine: Machine, items: list[Any]) -> JavaList:
    return frozen_list([present(item) for item in elements(machine, items)], rejects_null=True)


def listing(make: Function) -> Table:
    """The overloads of `List.of` or `Set.of`, from a function of the elements."""
    return {"of(Object[])": make, "copyOf": make, "of": lambda m, *items: make(m, items)}


def _check_position(owner: JavaList, index: int) -> None:
    size = len(owner.items)
    if not 0 <= index <= size:
        if owner.java_class in ("ArrayList", "LinkedList"):
            raise failure("IndexOutOfBoundsException", f"Index: {index}, Size: {size}")
        raise owner.outside(index)


def _remove_at(machine: Machine, owner: JavaList, index: int) -> Any:
    if not owner.is_fixed:
        get(machine, owner, index)
    return owner.pop(machine, index)


def _insert_all(machine: Machine, owner: JavaList, index: int, source: Any) -> bool:
    owner.check_modifiable()
    if not 0 <= index <= len(owner.items) and owner.is_fixed:
        raise Thrown("IndexOutOfBoundsException", f"index {index}, length {len(owner.items)}")
    added = elements(machine, source)
    if added or not owner.is_fixed:
        insert(machine, owner, index, *added)
    return bool(added)


def last_index_of(machine: Machine, owner: JavaList, element: Any) -> int:
    backwards = frozen_list(elements(machine, owner)[::-1], owner.rejects_null)
    index = backwards.index_of(machine, element)
    return -1 if index < 0 else len(owner.items) - 1 - index


def _sublist(_: Machine, owner: JavaList, start: int, end: int) -> JavaList:
    if start < 0 or end > len(owner.items):
        raise failure("IndexOutOfBoundsException", f"fromIndex = {start}" if start < 0 else f"toIndex = {end}")
    if isinstance(owner, Reversed):
        raise Abstained("a part of a reversed list is not supported")
    if start > end:
        raise illegal(f"fromIndex({start}) > toIndex({end})")
    return ListView(owner, range(start, end))


def _list_cursor(_: Machine, owner: JavaList, index: int = 0) -> ListCursor:
    if not 0 <= index <= len(owner.items):
        raise Thrown("IndexOutOfBoundsException", f"index {index}, length {len(owner.items)}")
    return ListCursor(owner, index)


def _replace_all(machine: Machine, owner: JavaList, operator: Any) -> None:
    owner.check_modifiable()
    change = function(machine, operator)
    for index, item in enumerate(elements(machine, owner)):
        set_at(machine, owner, index, change(item))
    if owner.java_class in ("ArrayList", "Vector", "Stack"):
        owner.changes += 1


def _equal(machine: Machine, owner: JavaList, other: Any) -> bool:
    if isinstance(other, Instance) and "List" in other.cls.supertypes:
        raise Abstained("comparing with a list of the program's own is not supported")
    if not isinstance(other, JavaList) or other.java_class in ("ArrayDeque", "PriorityQueue"):
        return False
    machine.spend(len(owner.items))
    pairs = zip(owner.items, other.items, strict=False)
    return owner is other or (len(owner.items) == len(other.items) and all(equals(machine, *pair) for pair in pairs))


def at_end(index: int, removes: bool = False, or_null: bool = False) -> Function:
    """A method that gives the first or the last element."""

    def method(machine: Machine, owner: JavaList) -> Any:
        if not owner.items:
            if or_null:
                return None
            raise no_such_element()
        return owner.pop(machine, index) if removes else owner.items[index]

    return method


def constructors(java_class: str) -> Table:
    def with_capacity(_: Machine, capacity: int) -> JavaList:
        if capacity < 0:
            raise illegal(f"Illegal Capacity: {capacity}")
        check_capacity(capacity)
        return JavaList([], java_class)

    return {
        "new()": lambda _: JavaList([], java_class),
        "new(int)": with_capacity,
        "new(Collection)": lambda m, source: JavaList(elements(m, source), java_class),
        "clone": lambda m, owner: JavaList(elements(m, owner), java_class),
    }


def _on_top(removes: bool) -> Function:
    def method(machine: Machine, stack: JavaList) -> Any:
        if not stack.items:
            raise Thrown("EmptyStackException", "the stack is empty", message=None)
        return stack.resizable().pop() if removes else stack.items[-1]

    return method


def append(machine: Machine, owner: JavaList, element: Any) -> None:
    owner.add(machine, element)


def _push(machine: Machine, stack: JavaList, element: Any) -> Any:
    stack.add(machine, element)
    return element


def _search(machine: Machine, stack: JavaList, element: Any) -> int:
    index = last_index_of(machine, stack, element)
    return -1 if index < 0 else len(stack.items) - index


ENDS: Table = {
    "getFirst": at_end(0),
    "getLast": at_end(-1),
    "removeFirst": at_end(0, removes=True),
    "removeLast": at_end(-1, removes=True),
    "addFirst": lambda m, owner, element: insert(m, owner, 0, element),
    "addLast": append,
}

LIST: Table = {
    **COLLECTION,
    **ENDS,
    "size": lambda _, owner: len(owner.items),
    "isEmpty": lambda _, owner: not owner.items,
    "get": get,
    "set": set_at,
    "add/2": insert,
    "addAll/1": lambda m, owner, source: _insert_all(m, owner, len(owner.items), source),
    "addAll/2": _insert_all,
    "remove(int)": _remove_at,
    "indexOf/1": lambda m, owner, element: owner.index_of(m, element),
    "lastIndexOf/1": last_index_of,
    "subList": _sublist,
    "reversed": Reversed,
    "listIterator": _list_cursor,
    "sort": sort,
    "replaceAll": _replace_all,
    "equals": _equal,
    "hashCode": combined_hash,
}

_VECTOR: Table = {
    **LIST,
    "elementAt": get,
    "firstElement": at_end(0),
    "lastElement": at_end(-1),
    "addElement": append,
    "removeElement": COLLECTION["remove(Object)"],
    "removeAllElements": COLLECTION["clear"],
    "insertElementAt": lambda m, owner, element, index: insert(m, owner, index, element),
    "setElementAt": lambda m, owner, element, index: nothing(set_at(m, owner, index, element)),
    "removeElementAt": lambda m, owner, index: nothing(_remove_at(m, owner, index)),
}

CLASSES: dict[str, Table] = {
    "List": {**LIST, **listing(immutable_list)},
    "ArrayList": {**LIST, **constructors("ArrayList"), "ensureCapacity": nothing, "trimToSize": nothing},
    "Vector": {**_VECTOR, **constructors("Vector")},
    "Stack": {
        **_VECTOR,
        **constructors("Stack"),
        "push": _push,
        "pop": _on_top(removes=True),
        "peek": _on_top(removes=False),
        "empty": LIST["isEmpty"],
        "search": _search,
    },
    "ListIterator": {
        **ITERATOR,
        "hasPrevious": lambda _, cursor: cursor.index > 0,
        "previous": lambda _, cursor: cursor.step(-1),
        "nextIndex": lambda _, cursor: cursor.index,
        "previousIndex": lambda _, cursor: cursor.index - 1,
        "set": lambda _, cursor, element: cursor.set(element),
        "add": lambda m, cursor, element: cursor.add(m, element),
    },
}
