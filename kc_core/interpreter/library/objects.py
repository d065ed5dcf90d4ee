"""Object, Objects, Class, Enum and Throwable."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from kc_core.interpreter.arithmetic import to_int
from kc_core.interpreter.callbacks import call, equals, hash_code, is_instance, to_string
from kc_core.interpreter.library.checks import check_seeded, failure, present
from kc_core.interpreter.library.functions import function
from kc_core.interpreter.library.tables import nothing
from kc_core.interpreter.machine import UNKNOWN_TEXT, Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained, Thrown, out_of_range
from kc_core.interpreter.values import (
    Array,
    Class,
    Instance,
    Lambda,
    MaybeNewString,
    Native,
    Throwable,
    array_class,
    default_value,
)

ADDRESS_MARK = "@" + UNKNOWN_TEXT  # in text that holds an object's address, which no expected text can equal
_HASHING = "hashing a key"  # in the machine's state: whether the key's code has used an address so far
# The library's objects that go by an interface, because their own class is private to the JDK.
_STAND_INS = frozenset({"List", "Set", "Map", "Collection", "Map.Entry", "Iterator", "ListIterator", "Path", "Stream"})


def _address(machine: Machine, value: Any) -> int:
    """A made-up one, which is the same for one object all through a run."""
    known = machine.state.setdefault("addresses", {})
    count = len(known) + 1 + 31 * (machine.world.seed or 0)
    address: int = known.setdefault(id(value), (value, count * 0x9E3779B1 & 0x7FFFFFFF))[1]
    return address


def identity_hash(machine: Machine, value: Any) -> int:
    if machine.state.get(_HASHING) is None:
        check_seeded(machine, "an object's own hash code")
    else:
        machine.state[_HASHING] = True
    return _address(machine, value)


def key_hash(machine: Machine, key: Any) -> tuple[int, bool]:
    """A key's hash code, and whether it rests on an address: such a code finds the key, but gives no true order."""
    outer = machine.state.get(_HASHING)
    machine.state[_HASHING] = False
    try:
        return hash_code(machine, key), machine.state[_HASHING]
    finally:
        machine.state[_HASHING] = None if outer is None else outer or machine.state[_HASHING]


def combined_hash(machine: Machine, values: Iterable[Any]) -> int:
    code = 1
    for value in values:
        machine.spend(1)
        code = to_int(31 * code + hash_code(machine, value))
    return code


def _to_string(machine: Machine, value: Any) -> str:
    if not isinstance(value, Instance | Array):
        raise Abstained("this object's text depends on the JDK")
    name = machine.classes.of(value).binary_name
    if isinstance(value, Instance) and machine.classes.is_overridden(value, "hashCode()"):
        return MaybeNewString(f"{name}@{hash_code(machine, value) & 0xFFFFFFFF:x}")
    return MaybeNewString(f"{name}{ADDRESS_MARK}{_address(machine, value) & 0xFFFFFFF:07x}")


def _clone(machine: Machine, value: Any) -> Instance:
    if type(value) is not Instance:
        raise Abstained("cloning this is not supported")
    if "Cloneable" not in value.cls.supertypes:
        raise Thrown("CloneNotSupportedException", message=value.cls.binary_name)
    machine.spend_on_elements(len(value.fields))
    return Instance(value.cls, value.fields.copy())


def _class_text(_: Machine, cls: Class) -> str:
    if default_value(cls.key) is not None:  # a primitive's
        return MaybeNewString(cls.key)
    return MaybeNewString(f"{'interface' if cls.is_interface else 'class'} {cls.binary_name}")


def _class_of(machine: Machine, value: Any) -> Class:
    if isinstance(value, Lambda) or (isinstance(value, Native) and value.java_class in _STAND_INS):
        raise Abstained("this object's class depends on the JDK")
    return machine.classes.of(value)


def _required(machine: Machine, value: Any, message: str | None = None) -> Any:
    if value is None:
        raise failure("NullPointerException", message)
    return value


def _check_index(machine: Machine, index: int, length: int) -> int:
    if not 0 <= index < length:
        raise out_of_range("IndexOutOfBoundsException", index, length)
    return index


def _message(machine: Machine, exception: Throwable) -> str | None:
    if not exception.is_message_known:
        raise Abstained("this exception's message depends on the JDK")
    return exception.message


def _describe(machine: Machine, exception: Throwable) -> str:
    message = call(machine, exception, "getLocalizedMessage()")
    return MaybeNewString(exception.cls.binary_name + ("" if message is None else f": {message}"))


def _compare_constants(machine: Machine, left: Any, right: Any) -> int:
    return int(left.ordinal - present(right).ordinal)


CLASSES: dict[str, Table] = {
    "Object": {
        "new()": lambda m: Instance(m.classes.named("Object"), []),
        "toString()": _to_string,
        "equals(Object)": lambda _, left, right: left is right,
        "hashCode()": identity_hash,
        "getClass()": _class_of,
        "clone()": _clone,
    },
    "Objects": {
        "equals/2": lambda m, left, right: (left is right and isinstance(left, Instance)) or equals(m, left, right),
        "hash": lambda m, values: 0 if values is None else combined_hash(m, values),
        "hashCode/1": hash_code,
        "toString/1": lambda m, value: MaybeNewString(to_string(m, value)),
        "toString/2": lambda m, value, other: other if value is None else MaybeNewString(to_string(m, value)),
        "isNull": lambda _, value: value is None,
        "nonNull": lambda _, value: value is not None,
        "requireNonNull(Object)": _required,
        "requireNonNull(Object,String)": _required,
        "requireNonNullElse": lambda m, value, other: _required(m, other, "defaultObj") if value is None else value,
        "compare": lambda m, left, right, order: 0 if left is right else function(m, order)(left, right),
        "checkIndex": _check_index,
    },
    "Class": {
        "toString()": _class_text,
        "getName()": lambda _, cls: MaybeNewString(cls.binary_name),
        "getSimpleName()": lambda _, cls: MaybeNewString(cls.simple_name.rpartition(".")[2]),
        "isInstance": lambda m, cls, value: is_instance(m, value, cls.key),
        "isAssignableFrom": lambda _, cls, other: cls.key in present(other).supertypes,
        "getEnumConstants()": lambda m, cls: array_class(cls.key)(m.classes.constants(cls)),
    },
    "Enum": {
        "name()": lambda _, constant: constant.name,
        "toString()": lambda _, constant: constant.name,
        "ordinal()": lambda _, constant: constant.ordinal,
        "compareTo": _compare_constants,
    },
    "Throwable": {
        "getMessage()": _message,
        "getLocalizedMessage()": lambda m, exception: call(m, exception, "getMessage()"),
        "toString()": _describe,
        "getCause()": lambda _, exception: exception.cause,
        "getSuppressed()": lambda _, exception: array_class("Throwable")(exception.suppressed),
        "printStackTrace()": nothing,  # standard error is not kept
    },
}
