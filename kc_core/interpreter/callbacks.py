"""How the library calls methods of any value, whether the program or the library itself defines them.

A signature is erased and is that of the JDK's declaration: `compareTo(Object)` finds a `compareTo(Person)`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from kc_core.interpreter.machine import Machine
from kc_core.interpreter.stops import Abstained, null_pointer
from kc_core.interpreter.values import Lambda, MaybeNewString


def call(machine: Machine, receiver: Any, signature: str, *arguments: Any) -> Any:
    if receiver is None:
        raise null_pointer()
    return machine.classes.method(receiver, signature)(machine, receiver, *arguments)


def function_of(machine: Machine, value: Any, signature: str) -> Callable[..., Any]:
    """The one method of a functional interface, such as `compare(Object,Object)`, ready for many calls."""
    if type(value) is Lambda:
        return value.function
    if value is None:
        raise null_pointer()
    return partial(machine.classes.method(value, signature), machine, value)


def to_string(machine: Machine, value: Any) -> str:
    """As `"" + value`."""
    if isinstance(value, str):
        return value
    if type(value) is int:
        return str(value)
    text = None if value is None else machine.classes.method(value, "toString()")(machine, value)
    return "null" if text is None else text


def equals(machine: Machine, left: Any, right: Any) -> bool:
    """As `left == null ? right == null : left.equals(right)`."""
    if left is None:
        return right is None
    if isinstance(left, str):
        return isinstance(right, str) and left == right
    if type(left) is int:
        return type(right) is int and left == right
    return bool(machine.classes.method(left, "equals(Object)")(machine, left, right))


def hash_code(machine: Machine, value: Any) -> int:
    """As `Objects.hashCode`. It abstains where the code is an address."""
    if type(value) is int:
        return value
    return 0 if value is None else int(call(machine, value, "hashCode()"))


def compare(machine: Machine, left: Any, right: Any) -> int:
    """As `((Comparable) left).compareTo(right)`."""
    if type(left) is int and type(right) is int:
        return (left > right) - (left < right)
    return int(call(machine, left, "compareTo(Object)", right))


def iterate(machine: Machine, iterable: Any) -> Iterator[Any]:
    """The elements of any Iterable. A Native with an `__iter__` is gone through by that, which is quicker."""
    if hasattr(iterable, "__iter__"):
        elements: Iterator[Any] = iter(iterable)
        return elements
    return _drain(machine, call(machine, iterable, "iterator()"))


def is_instance(machine: Machine, value: Any, key: str) -> bool:
    return value is not None and key in machine.classes.of(value).supertypes


def same_string(left: str | None, right: str | None) -> bool:
    """Java's `==`."""
    if left != right:
        return False
    if left is right or (type(left) is str and type(right) is str):
        return True
    if type(left) is MaybeNewString or type(right) is MaybeNewString:
        raise Abstained("whether two equal strings are the same object is up to the JVM")
    return False


def _drain(machine: Machine, iterator: Any) -> Iterator[Any]:
    while call(machine, iterator, "hasNext()"):
        machine.spend(1)
        yield call(machine, iterator, "next()")
