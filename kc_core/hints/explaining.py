"""A failure to one finding, whose example, place, KC and explanation are all about the same fault."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from kc_core.hints import findings
from kc_core.hints.blame import blame, failures_of, telling_edits
from kc_core.hints.findings import Change, Finding
from kc_core.hints.fixing import Diagnosis, Fixer
from kc_core.hints.places import subject
from kc_core.hints.repair.acceptance import compiled
from kc_core.hints.repair.slicing import stop_in
from kc_core.hints.results import Basis
from kc_core.hints.rules.catalogue import violations_in
from kc_core.hints.symptoms import failing_condition
from kc_core.hints.titles import REARRANGEMENTS
from kc_core.hints.values import values_at
from kc_core.interpreter.program import Program, compile_unit
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.model.model import Model
from kc_core.problems.case import Source, Suite
from kc_core.problems.grading import Failure, first_failure


class Explainer:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._fixer = Fixer(model)

    def explain(
        self,
        unit: Unit,
        program: Program,
        suite: Suite,
        failure: Failure,
        problem_key: str | None,
        checkpoint: Callable[[], None],
    ) -> Finding:
        diagnosis = self._fixer.diagnose(unit, program, suite, failure, problem_key, checkpoint)
        if diagnosis.change:
            finding, failure = self._with_change(unit, diagnosis, diagnosis.change), diagnosis.failure
        else:
            finding, failure = self._by_rule(unit, program, suite, failure) or (self._guess(unit, diagnosis), failure)
        change = diagnosis.change
        has_values = finding.is_sure and not (change and (change.adds_statement or change.kind in REARRANGEMENTS))
        fixed = compile_unit(change.fixed) if change else None
        return replace(
            finding,
            basis=Basis.REFERENCE if suite.source is Source.REFERENCE else Basis.EXAMPLE,
            example=failure.result.describe(),
            condition=failing_condition(program, suite, failure.case, unit.parameter_names),
            values=values_at(program, failure.case, finding.span, fixed) if has_values else None,
            is_beyond_course=_is_missed_by_course(program, suite, failure),
            is_by_tests=suite.source is Source.TESTS,
        )

    def _with_change(self, unit: Unit, diagnosis: Diagnosis, change: Change) -> Finding:
        remark = _rule_remark(unit, change) if diagnosis.is_shown else ""
        finding = findings.from_change(self._model, unit, change, telling_edits(unit, change.edits), remark)
        return replace(finding, offers_change=diagnosis.is_offered)

    def _by_rule(self, unit: Unit, program: Program, suite: Suite, first: Failure) -> tuple[Finding, Failure] | None:
        """A violation, with a failing case that is seen to be about it. Its edits alone are no checked fix."""
        for violation in violations_in(unit):
            finding = replace(findings.from_violation(self._model, unit, violation), offers_change=False)
            stopped = stop_in(unit, first.result)
            if stopped and violation.node.span.contains(stopped.span) and not violation.edits:
                return finding, first
            if violation.edits and (edited := compiled(unit, violation.edits)):
                blamed = blame(unit, edited, [0], failures_of(program, suite, first))
                if blamed.is_shown:
                    return finding, blamed.failure
        return None

    def _guess(self, unit: Unit, diagnosis: Diagnosis) -> Finding:
        result = diagnosis.failure.result
        if result.missing:  # the example says all that there is to say
            return findings.from_suspicion(self._model, unit, (*result.suspects, unit.entry)[0], "")
        if stopped := stop_in(unit, result):
            node = subject(stopped.get("condition") or stopped)
            return findings.from_suspicion(self._model, unit, node, "It happens here.", is_sure=True)
        totals: dict[Node, float] = {}
        for place, probability in diagnosis.places.items():
            totals[subject(place)] = totals.get(subject(place), 0) + probability
        fallback = result.suspects[0] if result.suspects else subject(unit.entry["body"])
        node = max(totals, key=totals.__getitem__, default=fallback)
        return findings.from_suspicion(self._model, unit, node, "Look here first, though the mistake may be elsewhere.")


def _is_missed_by_course(program: Program, suite: Suite, failure: Failure) -> bool:
    missed = suite.missed_by_course
    return failure.case in missed and first_failure(program, [c for c in suite.cases if c not in missed]) is None


def _rule_remark(unit: Unit, change: Change) -> str:
    """The words of a rule whose own edits do what the change does at its main place."""
    main = change.edits[change.main]
    for violation in violations_in(unit):
        if any(edit.span.start <= main.span.end and main.span.start <= edit.span.end for edit in violation.edits):
            remaining = (other.remark for other in violations_in(change.fixed))
            if violation.remark not in remaining or change.source == "rule":
                return violation.remark
    return ""
