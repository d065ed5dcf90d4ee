"""One change to a candidate: as an operator proposes it, and with what trying it showed."""

from dataclasses import dataclass
from typing import NamedTuple

from kc_core.java.edits import Edits
from kc_core.java.syntax import Node


class Mutation(NamedTuple):
    around: Node  # holds all the edits
    edits: Edits
    kind: str  # a name, for which the ranker has learned a cost


class Traits(NamedTuple):
    """What the ranker is told of a change, to say how likely it is to be what the student meant."""

    kind: str
    tokens: int  # added, removed or replaced
    rarity: float = 0  # of what it puts in: 0 where the whole class writes it, 2 where hardly anyone does
    removed: int = 0  # the tokens again, where it only takes code out


@dataclass(frozen=True, slots=True)
class Fitness:
    remaining: float  # about how many working cases fail; 0 only if every case passed
    broken: int  # probes that passed before
    failing: tuple[int, ...]  # probes, by which like changes are told from unlike ones


@dataclass(frozen=True, slots=True)
class Patch:
    edits: Edits
    traits: Traits
    fitness: Fitness | None  # None for a leap: a change to build on though it has not helped, as faults hide each other
