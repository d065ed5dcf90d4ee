"""Java's values while a program runs.

Whole numbers and chars are ints, null is None, an array is a list, and a wrapper is the value that it wraps: static
types tell them apart. A plain str is an interned String, the same object as any other with its characters.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NoReturn

from kc_core.behaviour import types
from kc_core.behaviour.machine import Abstained


class Fresh(str):
    """A String made while running, which `==` tells from every other."""

    __slots__ = ()


class Unsure(str):
    """A String that may or may not be a new object."""

    __slots__ = ()


def same_string(left: str | None, right: str | None) -> bool:
    """Java's `==`."""
    if left != right:
        return False
    if left is right or (type(left) is str and type(right) is str):
        return True
    if type(left) is Unsure or type(right) is Unsure:
        raise Abstained("whether two equal strings are the same object is up to the JVM")
    return False


class Builder:
    """A StringBuilder."""

    __slots__ = ("text",)

    def __init__(self, text: str = "") -> None:
        self.text = text


class JavaList:
    """`changes` counts additions and removals, which a loop over the list notices."""

    __slots__ = ("changes", "is_fixed", "is_frozen", "items")

    def __init__(self, items: list[Any], is_fixed: bool = False, is_frozen: bool = False) -> None:
        self.items = items
        self.changes = 0
        self.is_fixed = is_fixed  # in size, as Arrays.asList makes it
        self.is_frozen = is_frozen  # in content too, as List.of makes it

    def __eq__(self, other: object) -> bool:
        return isinstance(other, JavaList) and self.items == other.items


def default_value(java_type: str) -> Any:
    if java_type in types.NUMERIC:
        return 0.0 if java_type in types.FLOATING else 0
    return False if java_type == "boolean" else None


@dataclass(frozen=True, slots=True)
class Jump:
    """What a `break` or `continue` hands up. A `return` or `yield` hands up its value itself, or NOTHING."""

    keyword: str
    label: str = ""


BREAK = Jump("break")
CONTINUE = Jump("continue")
NOTHING = Jump("return")  # null, or no value


def _read_too_soon(*_: object) -> NoReturn:
    raise Abstained("a variable is read before it has a value")


class _Unset:
    """Fills a variable until it is assigned. Only patched code can read one, and any use of it stops that code."""

    __slots__ = ()

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):
            raise AttributeError(name)
        _read_too_soon()


_BINARY = ("add", "sub", "mul", "truediv", "floordiv", "mod", "and", "or", "xor", "lshift", "rshift")
_OTHER = ("lt", "le", "eq", "ne", "gt", "ge", "neg", "abs", "invert", "bool", "index", "float", "str", "hash")
for _operation in (*_BINARY, *("r" + name for name in _BINARY), *_OTHER, "len", "iter", "getitem", "setitem"):
    setattr(_Unset, f"__{_operation}__", _read_too_soon)

UNSET: Any = _Unset()
