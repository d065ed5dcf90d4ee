"""What a running program has besides its frames: a budget, static fields, input and output."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol

from kc_core.interpreter.arithmetic import WRAPS
from kc_core.interpreter.stops import OutOfBudget, Thrown
from kc_core.interpreter.values import Class, Function, Throwable
from kc_core.interpreter.world import NO_WORLD, Event, ReadKind, World
from kc_core.java.literals import from_code_units, to_code_units
from kc_core.java.syntax import Node
from kc_core.java.types import INT, LONG

Frame = list[Any]
Code = Callable[[Frame], Any]

DEFAULT_STEPS = 1_000_000  # a step is a loop pass, a call, or about as much work in the library
MAX_TEXT = 200_000
MAX_PRINTED = 200_000  # characters that are kept; a debugging line in a long loop must not end the run
UNKNOWN_TEXT = "\ufffd"  # printed in place of text that is not known, such as an address or what was not kept
CHARACTERS_PER_STEP = 128
ELEMENTS_PER_STEP = 8
_WATCHED_STEPS = 512
_LONG_TEXT = 1024


class Bodies(Protocol):
    """The code that a patched or traced form of a program runs in place of a routine's usual body."""

    def get(self, callee: Any, usual: Code, /) -> Code: ...


class Classes(Protocol):
    """The classes of the running program and of the JDK."""

    def named(self, key: str) -> Class: ...

    def of(self, value: Any) -> Class:
        """The class of a value that is not null."""

    def method(self, receiver: Any, signature: str) -> Function:
        """What a virtual call runs, for an erased signature such as `compareTo(Object)`. Abstains if nothing does."""

    def is_overridden(self, receiver: Any, signature: str) -> bool:
        """Whether that is anything but Object's own method."""

    def exception(self, thrown: Thrown) -> Throwable:
        """The object that was thrown."""

    def constants(self, cls: Class) -> list[Any]:
        """Of one of the program's enums, in order."""


class Machine:
    """Shared by a program and every patched form of it, so they run one at a time.

    Code takes steps from `fuel` and calls `overdue` when that is negative. Fuel is granted in growing portions, and
    between two portions it stays at zero for a while, which is when loops look for a repeated state.
    """

    __slots__ = (
        *("bodies", "classes", "depth", "statics", "node"),
        *("fuel", "granted", "limit", "watched"),
        *("world", "state", "output", "room", "position", "lines_read", "read_past_input", "transcript"),
        *("overflowed", "printed_unknown", "wraps"),
    )
    classes: Classes

    def __init__(self) -> None:
        self.bodies: Bodies = {}
        self.statics: dict[Any, Any] = {}  # by field; a class is a key too, once its initialisation has begun
        self.node: Node | None = None  # the call of the library that is running
        self.state: dict[str, Any] = {}  # the library's own, such as buffered input; emptied before each run
        self.output: list[str] = []
        self.wraps = {whole: self._noting_overflow(WRAPS[whole]) for whole in (INT, LONG)}
        self.start(DEFAULT_STEPS, DEFAULT_STEPS)

    def start(self, steps: int, first_portion: int, world: World = NO_WORLD) -> None:
        self.set_budget(steps, first_portion)
        self.depth = self.position = self.lines_read = 0
        self.world = world
        self.room = MAX_PRINTED
        self.read_past_input = self.overflowed = self.printed_unknown = False
        self.transcript: list[Event] | None = None
        self.statics.clear()
        self.state.clear()
        self.output.clear()

    def set_budget(self, steps: int, first_portion: int) -> None:
        self.limit = steps
        self.fuel = self.granted = first_portion
        self.watched = 0

    def overdue(self, node: Node | None = None) -> None:
        used = self.granted - self.fuel
        if used > self.limit:
            self.granted, self.fuel = self.limit, 0
            raise OutOfBudget("it takes too many steps", node)
        self.watched += 1
        self.granted = used if self.watched % _WATCHED_STEPS else min(8 * used, self.limit)
        self.fuel = self.granted - used

    def spend(self, steps: int) -> None:
        self.fuel -= steps
        if self.fuel < 0:
            self.overdue()

    def check_length(self, length: int) -> None:
        if length > MAX_TEXT:
            raise OutOfBudget("it builds too long a string")

    def spend_on_text(self, length: int) -> None:
        if length > _LONG_TEXT:
            self.check_length(length)
            if not self.watched:  # a string that doubles would hit its limit before any watch
                self.granted, self.fuel = self.granted - self.fuel, 0
        self.fuel -= length // CHARACTERS_PER_STEP
        if self.fuel < 0:
            self.overdue()

    def spend_on_elements(self, count: int) -> None:
        self.spend(count // ELEMENTS_PER_STEP)

    def spend_on_moves(self, count: int) -> None:
        """For elements that shift along a list, which is as quick as copying text and takes no memory."""
        self.spend(count // CHARACTERS_PER_STEP)

    def _noting_overflow(self, wrap: Callable[[int], int]) -> Callable[[int], int]:
        def wrapped(number: int) -> int:
            result = wrap(number)
            if result != number:
                self.overflowed = True
            return result

        return wrapped

    def write(self, text: str) -> None:
        """To standard output."""
        room = self.room
        if room < 0:
            return
        self.room = room - len(text)
        if len(text) > room:
            text = text[:room] + UNKNOWN_TEXT
        self.output.append(text)
        if self.transcript is not None:
            self.transcript.append(Event("print", text if text.isascii() else from_code_units(text), self.node))

    def read_line(self, kind: ReadKind) -> str | None:
        """The next line of standard input with its ending, if it has one, or None at the end of input.

        `kind` is what the program wants of it, which a World's `supply` is told.
        """
        typed, start = self.world.typed, self.position
        if start < len(typed):
            self.position = typed.find("\n", start) + 1 or len(typed)
            line = typed[start : self.position]
        elif self.world.supply and (supplied := self.world.supply(kind, self.node)) is not None:
            line = supplied + "\n"
        else:
            self.read_past_input |= kind != "has"
            return None
        self.lines_read += 1
        if self.transcript is not None:
            self.transcript.append(Event("read", line, self.node))
        return line if line.isascii() else to_code_units(line)
