"""What one run did."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from kc_core.interpreter.shapes import Value
from kc_core.interpreter.world import Event
from kc_core.java.syntax import Node


@dataclass(slots=True)
class Outcome:
    """At most one of `exception`, `endless` and `abstained` is set."""

    result: Value = None
    after: tuple[Value, ...] | None = None  # the arguments afterwards, where any was modified
    printed: str = ""
    printed_unknown: bool = False  # `printed` lacks a number whose digits depend on the JDK
    exception: str | None = None  # the simple name of its class
    endless: bool = False  # shown to be, by a loop that came back to the same state
    abstained: bool = False  # it is not known how the run ends
    exhausted: bool = False  # abstained because the budget ran out: the code is slow or endless
    needs_seed: bool = False  # abstained because the code uses randomness
    node: Node | None = None  # what threw or is not supported, or the loop that took most of the budget
    detail: str = ""  # which index was out of range, or why nothing is known
    exit_status: int | None = None  # given to `System.exit`
    read_past_input: bool = False
    overflowed: bool = False  # a sum, difference, product or cast did not fit in its `int` or `long`
    transcript: Sequence[Event] = ()  # only on request

    @property
    def returned(self) -> bool:
        """Also where it ended by `System.exit`."""
        return not (self.exception or self.endless or self.abstained)
