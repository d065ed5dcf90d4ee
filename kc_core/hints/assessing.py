"""One unit and what it is judged by, to its state, hints and notes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from kc_core.hints.findings import Finding
from kc_core.hints.judging import Judge
from kc_core.hints.places import head
from kc_core.hints.results import Hint, Note, State
from kc_core.hints.wording import word
from kc_core.interpreter.program import Program
from kc_core.java.units import Unit
from kc_core.model.manifest import Depth
from kc_core.model.model import Model
from kc_core.problems.case import Source, Suite, Verdict
from kc_core.problems.grading import Failure, Grade, grade, grade_unit, runnable, within_reach

Checkpoint = Callable[[], None]  # called now and then; it may raise to give the work up


@dataclass(frozen=True)
class Assessment:
    """Spans index the unit's text."""

    state: State
    summary: str
    passed: int = 0
    total: int = 0
    hints: tuple[Hint, ...] = ()
    notes: tuple[Note, ...] = ()
    problem: str | None = None
    candidates: tuple[str, ...] = ()
    failure: Failure | None = None

    @property
    def is_judged(self) -> bool:
        return self.state in (State.PASSES, State.FAILS, State.NOT_RUN)


INCOMPLETE = Assessment(State.INCOMPLETE, "not checked until it compiles")
UNKNOWN = Assessment(State.UNKNOWN, "checked for common mistakes (not a known problem)")
AMBIGUOUS = Assessment(State.AMBIGUOUS, "choose which problem this solves")


class Assessor:
    def __init__(self, model: Model, run: bool, depth: Depth) -> None:
        self._judge = Judge(model, run)
        self._run = run
        self._depth = depth

    def assess(self, unit: Unit, suite: Suite, key: str | None, checkpoint: Checkpoint) -> Assessment:
        """`key` is None where only the project's own tests say what it should do."""
        if unit.typed.errors and not unit.is_stub:
            return replace(INCOMPLETE, problem=key)
        program = runnable(unit) if self._run else None
        graded = grade(program, suite) if program else Grade(Verdict.UNKNOWN, unknown=len(suite.cases))
        findings: tuple[Finding, ...] = ()
        notes: tuple[Note, ...] = ()
        if graded.verdict is Verdict.PASS:
            state, findings = State.PASSES, self._rule_findings_of_passing(unit, suite)
            notes = tuple(_doubt(unit, each) for each in [graded.doubt] if each)
        elif unit.is_stub:
            state = State.NOT_STARTED
        elif program and graded.failure:
            state, findings = State.FAILS, (self._explain(unit, program, suite, graded, key, checkpoint),)
        else:
            state, findings = State.NOT_RUN, self._judge.without_running(unit, key)
            notes = tuple(
                _slowness(unit, each) for each in [graded.unfinished] if each and each.result.outcome.exhausted
            )
        summary = _summary(state, graded, suite)
        hints = tuple(word(finding, unit, self._depth) for finding in findings)
        if state is State.PASSES and hints:
            summary += ", but has a mistake that they cannot show"
        summary = f"{key}: {summary}" if key else summary
        return Assessment(state, summary, graded.passed, graded.total, hints, notes, key, failure=graded.failure)

    def _explain(
        self, unit: Unit, program: Program, suite: Suite, graded: Grade, key: str | None, checkpoint: Checkpoint
    ) -> Finding:
        assert graded.failure
        part = within_reach(program, suite, graded.failure.result.missing) if graded.lacks_members else suite
        finding = self._judge.explain(unit, program, part, graded.failure, key, checkpoint)
        return finding if part is suite else replace(finding, is_by_tests=False)  # some tests still fail after its fix

    def rule_hints(self, unit: Unit) -> list[Hint]:
        return [word(finding, unit, self._depth) for finding in self._judge.rule_findings(unit)]

    def _rule_findings_of_passing(self, unit: Unit, suite: Suite) -> tuple[Finding, ...]:
        """Examples never silence a rule, but its fix is offered only if they still pass."""

        def still_passes(finding: Finding) -> bool:
            change = finding.change
            return change is not None and grade_unit(change.fixed, suite, count=False).verdict is Verdict.PASS

        findings = self._judge.rule_findings(unit)
        return tuple(each if still_passes(each) else replace(each, offers_change=False) for each in findings)


def _summary(state: State, graded: Grade, suite: Suite) -> str:
    if state is State.NOT_STARTED:
        return "not started"
    if state is State.NOT_RUN and not graded.passed:
        return "not run, so hints are less sure"
    noun = "test" if suite.source is Source.TESTS else "example"
    ran = graded.passed + graded.failed
    share = f"{graded.passed} of {ran}" if graded.failed else f"all {ran}" if ran > 1 else "its one"
    left = graded.unknown + suite.skipped
    return f"passes {share} {noun}{'s' * (ran > 1)}" + (f" that could be run ({left} could not)" if left else "")


def _doubt(unit: Unit, doubt: Failure) -> Note:
    return Note(unit.entry["name"].span, f"If such input is part of the problem: {doubt.result.describe()}.")


def _slowness(unit: Unit, unfinished: Failure) -> Note:
    loop = unfinished.result.outcome.node
    place = head(loop.get("condition") or loop) if loop and loop.source is unit.text else unit.entry["name"].span
    return Note(place, f"{unfinished.result.describe()}. The code may be slow, or may never end.")
