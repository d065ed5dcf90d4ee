"""One unit to its findings: the learned models propose, and running the code decides."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from kc_core.hints import findings
from kc_core.hints.findings import Finding
from kc_core.hints.places import node_at, subject
from kc_core.hints.rules.catalogue import violations_in
from kc_core.interpreter.program import Program
from kc_core.java.units import Unit
from kc_core.model.model import Model
from kc_core.problems.case import Suite
from kc_core.problems.grading import Failure

if TYPE_CHECKING:
    from kc_core.hints.explaining import Explainer


class Judge:
    def __init__(self, model: Model, run: bool) -> None:
        self._model = model
        self._run = run

    def explain(
        self,
        unit: Unit,
        program: Program,
        suite: Suite,
        failure: Failure,
        problem_key: str | None,
        checkpoint: Callable[[], None] = lambda: None,
    ) -> Finding:
        """The fault of code that is known to fail. `problem_key` is None where the model does not know the problem."""
        return self._explainer.explain(unit, program, suite, failure, problem_key, checkpoint)

    def rule_findings(self, unit: Unit) -> tuple[Finding, ...]:
        return tuple(findings.from_violation(self._model, unit, violation) for violation in violations_in(unit))

    def without_running(self, unit: Unit, problem_key: str | None) -> tuple[Finding, ...]:
        """A fix for a known problem must pass its examples, so none is given. With `run` off, the networks judge."""
        is_learned = problem_key is not None and self._model.networks.knows(problem_key)
        by_rules = tuple(replace(finding, offers_change=False) for finding in self.rule_findings(unit))
        if problem_key is None or not is_learned or (by_rules and self._run):
            return by_rules
        [reading] = self._model.networks.read([(unit, problem_key)])
        if not reading.alarm:
            return ()
        remark = "This may be wrong: the code was not run, but it looks like attempts that failed."
        suspicion = findings.from_suspicion(self._model, unit, subject(node_at(unit, reading.place)), remark)
        return (replace(suspicion, span=reading.place),)

    @cached_property
    def _explainer(self) -> Explainer:
        from kc_core.hints.explaining import Explainer  # numpy is slow to import, and working code never needs it

        return Explainer(self._model)
