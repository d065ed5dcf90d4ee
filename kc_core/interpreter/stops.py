"""The ways in which running code stops without a result."""

from __future__ import annotations

from types import EllipsisType

from kc_core.interpreter.values import Throwable
from kc_core.java.syntax import Node


class Interrupted(Exception):
    """Running code stopped without a result. The interpreter fills in a `node` that the library leaves out."""

    call: Node | None = None  # the outermost call that it has left so far

    def __init__(self, detail: str = "", node: Node | None = None) -> None:
        self.detail = detail
        self.node = node


class Thrown(Interrupted):
    """A Java exception on its way up.

    `detail` is for the student, such as `index 3, length 3`. `message` is what `getMessage()` gives; leave it out
    where the JDK's wording is not known. The object itself, `value`, is made only if the program catches it.
    """

    def __init__(
        self, name: str, detail: str = "", node: Node | None = None, message: str | EllipsisType | None = ...
    ) -> None:
        self.name = name  # the simple name of its class
        self.detail = detail
        self.node = node
        self.message = message
        self.value: Throwable | None = None

    @staticmethod
    def of(value: Throwable) -> Thrown:
        thrown = Thrown(value.cls.simple_name, node=value.node)
        thrown.value = value
        return thrown


class Exited(Interrupted):
    """The program called `System.exit`."""

    def __init__(self, status: int) -> None:
        super().__init__()
        self.status = status


class Endless(Interrupted):
    """A loop came back to a state that it had been in."""


class Abstained(Interrupted):
    """What Java would do next is not known."""


class NeedsSeed(Abstained):
    """The program uses randomness, and its World has no seed."""


class OutOfBudget(Abstained):
    """The budget of steps or memory ran out."""

    loop: Node | None = None  # the innermost one that had been running for most of the steps


def null_pointer(node: Node | None = None) -> Thrown:
    return Thrown("NullPointerException", node=node)


def out_of_range(name: str, index: int, length: int, node: Node | None = None) -> Thrown:
    """With the message that an array or an ArrayList gives; a String's differs between JDKs."""
    thrown = Thrown(name, f"index {index}, length {length}", node)
    if name != "StringIndexOutOfBoundsException":
        thrown.message = f"Index {index} out of bounds for length {length}"
    return thrown
