"""A program's one verdict on a suite: pass, fail or unknown. Hints, training and mastery all ask here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from kc_core.interpreter.program import DEFAULT_STEPS, Program, compile_unit
from kc_core.java.rejections import Rejected
from kc_core.java.units import Unit
from kc_core.problems.case import Case, Result, Source, Suite, Verdict

SUITE_STEPS = DEFAULT_STEPS  # for all of a suite's cases together; those left over are unknown
COUNTING_STEPS = DEFAULT_STEPS // 5  # for the other cases once one has failed, which are only counted
FEWEST_STEPS = 2000  # that any case gets, whatever the others have used


class Failure(NamedTuple):
    case: Case
    result: Result


@dataclass(frozen=True)
class Grade:
    verdict: Verdict
    passed: int = 0
    failed: int = 0
    unknown: int = 0
    failure: Failure | None = None  # the simplest
    unfinished: Failure | None = None  # the first case whose verdict is unknown
    doubt: Failure | None = None  # a doubtful case on which otherwise passing code differs
    lacks_members: bool = False

    @property
    def total(self) -> int:
        return self.passed + self.failed + self.unknown


@lru_cache(maxsize=4)
def runnable(unit: Unit) -> Program | None:
    """None where the unit does not compile. Recognising and grading one unit share its compilation."""
    try:
        return compile_unit(unit)
    except Rejected:
        return None


def grade_unit(unit: Unit, suite: Suite, count: bool = True) -> Grade:
    program = runnable(unit)
    return grade(program, suite, count) if program else Grade(Verdict.UNKNOWN, unknown=len(suite.cases))


def grade(program: Program, suite: Suite, count: bool = True) -> Grade:
    """With `count` off it stops at the first failure, and the cases after that are unknown."""
    tally = _Tally(program)
    for case in suite.cases:
        if count or not tally.failure:
            tally.run(case)
    unknown = len(suite.cases) - tally.passed - tally.failed
    failure = tally.failure or tally.absence
    if failure:
        return Grade(
            Verdict.FAIL, tally.passed, tally.failed, unknown, failure, lacks_members=tally.absence is not None
        )
    # A test that uses something which cannot be run is skipped. It says nothing about the student's code.
    is_known = not unknown or (suite.source is Source.TESTS and not tally.has_overrun)
    if not tally.passed or not is_known:
        return Grade(Verdict.UNKNOWN, tally.passed, 0, unknown, unfinished=tally.unfinished)
    return Grade(Verdict.PASS, tally.passed, 0, unknown, doubt=first_failure(program, suite.doubtful))


@lru_cache(maxsize=4)
def within_reach(program: Program, suite: Suite, mended: str) -> Suite:
    """Without the cases that need a missing member other than `mended`, since no small fix could pass those."""
    kept = {case for case in suite.strict if case.check(program, 10 * FEWEST_STEPS).missing in ("", mended)}
    if kept >= set(suite.strict):
        return suite
    cases, confirmations = ([case for case in group if case in kept] for group in (suite.cases, suite.confirmations))
    return replace(suite, cases=cases, confirmations=confirmations, is_exhaustive=False)


def first_failure(program: Program, cases: Sequence[Case]) -> Failure | None:
    tally = _Tally(program)
    for case in cases:
        tally.run(case)
        if tally.failure:
            break
    return tally.failure


class _Tally:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._left = SUITE_STEPS
        self.passed = self.failed = 0
        self.has_overrun = False
        self.failure: Failure | None = None
        self.absence: Failure | None = None  # a part that is not written yet must not hide a fault in one that is
        self.unfinished: Failure | None = None

    def run(self, case: Case) -> None:
        program = self._program
        steps = max(FEWEST_STEPS, self._left // 2)
        result = case.check(program, steps)
        self._left -= program.steps_used
        if result.verdict is Verdict.PASS:
            self.passed += 1
        elif result.verdict is Verdict.UNKNOWN:
            self.has_overrun |= result.outcome.exhausted
            self.unfinished = self.unfinished or Failure(case, result)
        else:
            self.failed += 1
            if result.missing:
                self.absence = self.absence or Failure(case, result)
            elif not self.failure:
                self.failure, self._left = Failure(case, result), min(self._left, COUNTING_STEPS)
