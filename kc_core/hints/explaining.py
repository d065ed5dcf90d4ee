"""A failure to one finding, whose example, place, KC and explanation are all about the same fault."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from kc_core.hints import findings
from kc_core.hints.blame import blame, failures_of, symptom, telling_edits
from kc_core.hints.findings import Change, Finding
from kc_core.hints.fixing import Fixer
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
from kc_core.problems.case import Result, Source, Suite
from kc_core.problems.grading import Failure, first_failure

# Below this probability, what is marked is only where the failure shows. The ranker is too sure of whole programs.
_WORTH_A_GUESS, _WORTH_A_GUESS_IF_WHOLE = 0.25, 0.5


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
        change = diagnosis.change if diagnosis.is_offered else None
        if change:
            failure, places = diagnosis.failure, telling_edits(unit, change.edits)
            finding = findings.from_change(self._model, unit, change, places, _rule_remark(unit, change, failure))
        else:
            finding, failure = self._by_rule(unit, program, suite, failure) or (
                self._guess(unit, failure.result, diagnosis.places),
                failure,
            )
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

    def _guess(self, unit: Unit, result: Result, places: dict[Node, float]) -> Finding:
        if result.missing:  # the example says all that there is to say
            return findings.from_suspicion(self._model, unit, (*result.suspects, unit.entry)[0], "")
        if stopped := stop_in(unit, result):
            node = subject(stopped.get("condition") or stopped)
            return findings.from_suspicion(self._model, unit, node, "It happens here.", is_sure=True)
        totals: dict[Node, float] = {}
        for place, probability in places.items():
            totals[subject(place)] = totals.get(subject(place), 0) + probability
        node = max(totals, key=totals.__getitem__, default=unit.entry)
        remark = "Look here first, though the mistake may be elsewhere."
        if broken := next((each for each in violations_in(unit) if each.node.span.contains(node.span)), None):
            remark = f"Look here first, though it may not be the only mistake. {broken.remark}"
            return findings.from_suspicion(self._model, unit, broken.node, remark)
        lacks_output = bool(result.expected) and not result.got and unit.is_whole  # the fault is code that is not there
        if lacks_output or totals.get(node, 0) < (_WORTH_A_GUESS_IF_WHOLE if unit.is_whole else _WORTH_A_GUESS):
            node = result.suspects[0] if result.suspects else unit.entry
            is_print = node.kind == "method_invocation"
            remark = "The output first differs here." if is_print else "No one place stands out: trace the example."
        return findings.from_suspicion(self._model, unit, node, remark)


def _is_missed_by_course(program: Program, suite: Suite, failure: Failure) -> bool:
    missed = suite.missed_by_course
    return failure.case in missed and first_failure(program, [c for c in suite.cases if c not in missed]) is None


def _rule_remark(unit: Unit, change: Change, failure: Failure) -> str:
    """The words of a rule that the main edit answers, if the rule's own edits bear on the example too."""
    start, end = change.edits[change.main].span
    for violation in violations_in(unit):
        if not any(edit.span.start <= end and start <= edit.span.end for edit in violation.edits):
            continue
        edited = compiled(unit, violation.edits)
        if not edited or symptom(failure.case, edited) == failure.result.describe():
            continue
        if change.source == "rule" or all(other.remark != violation.remark for other in violations_in(change.fixed)):
            return violation.remark
    return ""
