"""An example of any kind made ready to run, and the one verdict that hints, training and mastery share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from kc_core.interpreter.program import DEFAULT_STEPS, Outcome, Program
from kc_core.java.syntax import Node


class Verdict(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    UNKNOWN = "unknown"  # the budget ran out, or the run reached something that is not modelled


class Source(StrEnum):
    """Who says what the right answer is."""

    CLASS = "class"  # the passing solutions agree on it
    REFERENCE = "reference"  # the instructor's solutions
    TESTS = "tests"  # the assignment's own tests


@dataclass(frozen=True, slots=True)
class Result:
    verdict: Verdict
    outcome: Outcome
    describe: Callable[[], str]  # in a student's words: "f(65, true) returns 1; expected 0"
    suspects: tuple[Node, ...] = ()  # the prints or methods that gave the wrong answer, where the example can tell
    got: str = ""  # the line or value that differs, as Java prints it
    expected: str = ""
    missing: str = ""  # a member that the example needs and the program does not have


class Case(ABC):
    """Runs on any program of its problem: the student's, or an edited, patched or traced form of it."""

    __slots__ = ()

    size: int  # of the input, in about the characters that it takes to write

    @abstractmethod
    def check(self, program: Program, steps: int = DEFAULT_STEPS) -> Result: ...

    def passes(self, program: Program, steps: int = DEFAULT_STEPS) -> bool:
        """False also where nothing is known. This is the repair search's inner loop, so kinds make it quick."""
        return self.check(program, steps).verdict is Verdict.PASS


@dataclass(frozen=True, eq=False)
class Suite:
    """All that a unit is judged by. Each list has the simplest case first."""

    cases: Sequence[Case]  # failing one of these is a fault
    source: Source
    confirmations: Sequence[Case] = ()  # `cases` and more, where there are more for a fix to pass
    doubtful: Sequence[Case] = ()  # perhaps outside the problem, so failing one is worth a note at most
    is_exhaustive: bool = False  # the cases are all the inputs that there are
    skipped: int = 0  # tests that cannot be run
    missed_by_course: frozenset[Case] = frozenset()  # code that fails only these of `cases` may well get full marks

    @property
    def strict(self) -> Sequence[Case]:
        """What a fix must pass."""
        return self.confirmations or self.cases
