"""What lies outside a program, as an example supplies it, and the record of what passed between the two."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kc_core.java.syntax import Node

ReadKind = Literal["line", "word", "int", "long", "double", "boolean", "has", "raw"]


@dataclass(frozen=True, slots=True)
class World:
    typed: str = ""  # standard input
    files: Mapping[str, str] = field(default_factory=dict)
    seed: int | None = None  # without one, randomness abstains
    supply: Callable[[ReadKind, Node | None], str | None] | None = None  # a further line, when `typed` runs out


NO_WORLD = World()


class Event(NamedTuple):
    """An entry of a transcript."""

    kind: Literal["print", "read"]
    text: str  # a line that was read has its line ending
    node: Node | None  # the call that printed or read
