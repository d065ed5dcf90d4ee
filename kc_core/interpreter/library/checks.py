"""The checks that the JDK's methods make of their arguments, and the exceptions that many of them throw."""

from __future__ import annotations

from typing import Any, NoReturn, TypeVar

from kc_core.interpreter.machine import Machine
from kc_core.interpreter.stops import Abstained, NeedsSeed, Thrown, null_pointer

SEED_USED = "seed used"  # in the machine's state

T = TypeVar("T")


def present(value: T | None) -> T:
    if value is None:
        raise null_pointer()
    return value


def failure(name: str, message: str | None = None) -> Thrown:
    """An exception whose message is known, and tells the student what went wrong."""
    return Thrown(name, message or "", message=message)


def illegal(message: str | None = None) -> Thrown:
    return failure("IllegalArgumentException", message)


def no_such_element() -> Thrown:
    return failure("NoSuchElementException")


def modified() -> Thrown:
    return Thrown("ConcurrentModificationException", "it was changed while a loop went through it", message=None)


def unchangeable(*_: Any) -> NoReturn:
    raise Thrown("UnsupportedOperationException", "this collection cannot be changed like that")


def check_capacity(capacity: int) -> None:
    if capacity > 10**7:
        raise Abstained("whether this much memory is there depends on the JVM")


def check_seeded(machine: Machine, what: str) -> int:
    """What differs from one run of the JVM to the next is decided by the World's seed, where it has one."""
    if machine.world.seed is None:
        raise NeedsSeed(f"{what} differs from run to run")
    machine.state[SEED_USED] = True
    return machine.world.seed
