"""One problem of a model: what says which it is, and its examples."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import msgspec

from kc_core.exports.submissions import Submission
from kc_core.interpreter.shapes import Value
from kc_core.java.units import Signature, Unit
from kc_core.model.own_method import Missing, find_unit, whole_unit
from kc_core.problems.calls import CallCase
from kc_core.problems.case import Case, Source, Suite
from kc_core.problems.console.sessions import Console, Session
from kc_core.problems.examples import Example
from kc_core.problems.own_tests import joined, suite_of_tests
from kc_core.problems.sequences.cases import Sequences

_MAIN = Signature("main", ("String[]",), "void")


class Edits(msgspec.Struct, frozen=True, omit_defaults=True):
    """What an instructor changed with `kc examples`. It is applied again whenever the examples are learned anew."""

    added: tuple[Example, ...] = ()
    removed: tuple[tuple[Value, ...], ...] = ()  # their arguments
    conditions: tuple[str, ...] = ()  # Java conditions that valid inputs meet
    any_order: bool = False
    accepts_doubtful: bool = False
    removed_texts: tuple[str, ...] = ()  # of a whole program: examples as hints show them, and names of members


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
    folder: str = ""  # the instructor's name for it: the subfolder of its solutions, or its label in the export
    doubtful: tuple[Example, ...] = ()  # probably outside the problem
    questions: tuple[Question, ...] = ()
    missed_by_course: tuple[tuple[Value, ...], ...] = ()  # arguments of examples that code with full marks fails
    traits: dict[str, float] = {}  # for recognition: the share of students who wrote each literal, call and so on

    # A whole program has these in place of a signature and its examples.
    is_whole: bool = False
    classes: tuple[str, ...] = ()  # the names that most solutions give theirs
    console: Console | None = None
    sequences: Sequences | None = None
    tests: dict[str, str] = {}  # JUnit files
    pairs: tuple[Session, ...] = ()
    is_simulated: bool = False

    @staticmethod
    def of_program(key: str) -> Problem:
        return Problem(key, _MAIN, ("args",), is_whole=True)

    @property
    def has_examples(self) -> bool:
        return bool(self.examples or self.console or self.sequences or self.tests or self.pairs)

    @property
    def strict_examples(self) -> tuple[Example, ...]:
        """`examples` and many more, simplest first, for a fix to pass."""
        return self.confirmations or self.examples

    def without_examples(self) -> Problem:
        """All that says which problem this is, and the instructor's edits."""
        kept = ("key", "signature", "parameter_names", "from_reference", "edits", "folder", "traits")
        of_program = ("is_whole", "tests", "pairs", "is_simulated")
        return Problem(**{field: getattr(self, field) for field in (*kept, *of_program)})

    def unit_of(self, submission: Submission) -> Unit | Missing:
        """What is judged of an attempt at it."""
        return whole_unit(submission) if self.is_whole else find_unit(submission.code, self.signature)

    def suite_for(self, unit: Unit) -> Suite:
        """`suite` with the assignment's own tests, which are compiled against the unit."""
        if not (self.tests or self.pairs):
            return self.suite
        return joined([suite_of_tests(unit, self.tests, self.pairs), self.suite])

    @cached_property
    def suite(self) -> Suite:
        """Of the examples that were learned."""
        source = Source.REFERENCE if self.from_reference else Source.CLASS
        if self.is_whole:
            sequences = [self.sequences.suite(source)] if self.sequences else []
            return joined([*sequences, *([self.console.suite(source)] if self.console else [])])

        def cases(examples: Sequence[Example]) -> list[Case]:
            return [CallCase(self.signature, example, self.from_reference) for example in examples]

        is_exhaustive = set(self.signature.parameters) == {"boolean"}
        alarming = cases(self.examples)
        pairs = zip(alarming, self.examples, strict=True)
        missed = frozenset(case for case, example in pairs if example.arguments in self.missed_by_course)
        confirmations, doubtful = cases(self.confirmations), cases(self.doubtful)
        return Suite(alarming, source, confirmations, doubtful, is_exhaustive, missed_by_course=missed)
