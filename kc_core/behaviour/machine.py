"""What a running program has besides its frames: a budget, fields and output; and the ways in which it stops."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from kc_core.java.syntax import Node

Frame = list[Any]
Code = Callable[[Frame], Any]

DEFAULT_STEPS = 1_000_000  # a step is a loop pass, a call, or about as much work in the library
MAX_DEPTH = 25_000  # past where a JVM with its default stack overflows
MAX_TEXT = 200_000
CHARACTERS_PER_STEP = 128
ELEMENTS_PER_STEP = 8
UNWATCHED_STEPS = 512  # most calls end sooner, and so never pay for the search for an endless loop
_WATCHED_STEPS = 512
_LONG_TEXT = 1024
_NODES_PER_STEP = 200
_PYTHON_FRAMES = 12 * MAX_DEPTH
_recursion_limit_lock = threading.RLock()


class Interrupted(Exception):
    """Running code stopped without a result."""

    def __init__(self, detail: str = "", node: Node | None = None) -> None:
        self.detail = detail
        self.node = node


class Thrown(Interrupted):
    """A Java exception. Its `message` is known only where the program itself made it."""

    def __init__(self, name: str, detail: str = "", node: Node | None = None) -> None:
        super().__init__(detail, node)
        self.name = name
        self.message: str | None = None
        self.has_known_message = False


class Endless(Interrupted):
    """A loop came back to a state that it had been in."""


class Abstained(Interrupted):
    """What Java would do next is not known."""


class Exhausted(Abstained):
    """The budget of steps or memory ran out."""


class StackFull(Abstained):
    """Python's recursion limit was reached before Java's."""


def null_pointer(node: Node | None = None) -> Thrown:
    return Thrown("NullPointerException", node=node)


def out_of_range(name: str, index: int, length: int, node: Node | None = None) -> Thrown:
    return Thrown(name, f"index {index}, length {length}", node)


def steps_for(node: Node) -> int:
    """What one pass through a loop or a method costs, so that long code cannot make a step slow."""
    return 1 + sum(1 for _ in node.walk()) // _NODES_PER_STEP


class Machine:
    """Shared by a program and every patched form of it, so they run one at a time.

    Code takes steps from `fuel` and calls `overdue` when that is negative. Fuel is granted in growing portions, and
    between two portions it stays at zero for a while, which is when loops look for a repeated state.
    """

    __slots__ = ("bodies", "depth", "fields", "fuel", "granted", "limit", "printed", "watched")

    def __init__(self) -> None:
        self.bodies: list[Code] = []
        self.fields: list[Any] = []
        self.start(self.bodies, DEFAULT_STEPS, DEFAULT_STEPS)

    def start(self, bodies: list[Code], steps: int, first_portion: int) -> None:
        self.bodies = bodies
        self.limit = steps
        self.fuel = self.granted = first_portion
        self.depth = self.watched = 0
        self.printed = ""

    def overdue(self, node: Node | None = None) -> None:
        used = self.granted - self.fuel
        if used > self.limit:
            self.granted, self.fuel = self.limit, 0
            raise Exhausted("it takes too many steps", node)
        self.watched += 1
        self.granted = used if self.watched % _WATCHED_STEPS else min(8 * used, self.limit)
        self.fuel = self.granted - used

    def spend(self, steps: int) -> None:
        self.fuel -= steps
        if self.fuel < 0:
            self.overdue()

    def check_length(self, length: int) -> None:
        if length > MAX_TEXT:
            raise Exhausted("it builds too long a string")

    def spend_on_text(self, length: int) -> None:
        self.check_length(length)
        if length > _LONG_TEXT and not self.watched:  # a string that doubles would hit its limit before any watch
            self.granted, self.fuel = self.granted - self.fuel, 0
        self.spend(length // CHARACTERS_PER_STEP)

    def spend_on_elements(self, count: int) -> None:
        self.spend(count // ELEMENTS_PER_STEP)

    def spend_on_moves(self, count: int) -> None:
        """For elements that shift along a list, which is as quick as copying text and takes no memory."""
        self.spend(count // CHARACTERS_PER_STEP)


@contextmanager
def room_for_recursion() -> Iterator[None]:
    """Closures that call each other use no C stack, so only Python's count stands in their way, in any thread."""
    with _recursion_limit_lock:
        usual = sys.getrecursionlimit()
        sys.setrecursionlimit(usual + _PYTHON_FRAMES)
        try:
            yield
        finally:
            sys.setrecursionlimit(usual)
