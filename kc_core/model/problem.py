"""One problem of a model: what says which it is, and its examples."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import msgspec

from kc_core.interpreter.shapes import Value
from kc_core.java.units import Signature
from kc_core.problems.calls import CallCase
from kc_core.problems.case import Case, Source, Suite
from kc_core.problems.examples import Example


class Edits(msgspec.Struct, frozen=True, omit_defaults=True):
    """What an instructor changed with `kc examples`. It is applied again whenever the examples are learned anew."""

    added: tuple[Example, ...] = ()
    removed: tuple[tuple[Value, ...], ...] = ()  # their arguments
    conditions: tuple[str, ...] = ()  # Java conditions that valid inputs meet
    any_order: bool = False
    accepts_doubtful: bool = False


class Question(msgspec.Struct, frozen=True):
    """An input that only the instructor can say is part of the problem."""

    example: Example
    reason: str


class Validation(msgspec.Struct, frozen=True):
    """Counts of distinct submissions by students who had no part in choosing the examples."""

    failing: int
    caught: int
    passing: int
    false_alarms: int


class Problem(msgspec.Struct, frozen=True, eq=False, dict=True):
    """Problems compare and hash by identity; across models, compare their keys."""

    key: str
    signature: Signature
    parameter_names: tuple[str, ...]
    examples: tuple[Example, ...] = ()  # simplest first
    from_reference: bool = False  # the examples come from reference solutions, not from a class's agreement
    confirmations: tuple[Example, ...] = ()  # see `strict_examples`
    solutions: int = 0  # how many authors' solutions stand behind the examples
    note: str = ""  # why there are no examples, or what is doubtful about them
    inferred: tuple[str, ...] = ()  # conditions on the inputs outside which the solutions part ways
    validation: Validation | None = None
    edits: Edits = Edits()
    folder: str = ""  # the subfolder of its reference solutions
    doubtful: tuple[Example, ...] = ()  # probably outside the problem
    questions: tuple[Question, ...] = ()
    missed_by_course: tuple[tuple[Value, ...], ...] = ()  # arguments of examples that code with full marks fails
    traits: dict[str, float] = {}  # for recognition: the share of students who wrote each literal, call and so on

    @property
    def strict_examples(self) -> tuple[Example, ...]:
        """`examples` and many more, simplest first, for a fix to pass."""
        return self.confirmations or self.examples

    def without_examples(self) -> Problem:
        """All that says which problem this is, and the instructor's edits."""
        kept = ("key", "signature", "parameter_names", "from_reference", "edits", "folder", "traits")
        return Problem(**{field: getattr(self, field) for field in kept})

    @cached_property
    def suite(self) -> Suite:
        def cases(examples: Sequence[Example]) -> list[Case]:
            return [CallCase(self.signature, example, self.from_reference) for example in examples]

        source = Source.REFERENCE if self.from_reference else Source.CLASS
        is_exhaustive = set(self.signature.parameters) == {"boolean"}
        alarming = cases(self.examples)
        pairs = zip(alarming, self.examples, strict=True)
        missed = frozenset(case for case, example in pairs if example.arguments in self.missed_by_course)
        confirmations, doubtful = cases(self.confirmations), cases(self.doubtful)
        return Suite(alarming, source, confirmations, doubtful, is_exhaustive, missed_by_course=missed)
