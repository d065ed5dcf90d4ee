"""One unit to its state and findings: the learned models propose, and running the code decides."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from kc_core.behaviour.examples import describe
from kc_core.hints import findings
from kc_core.hints.checking import Checked, check_examples, simplest_failure
from kc_core.hints.findings import Finding
from kc_core.hints.places import head, node_at, subject, touched, underline
from kc_core.hints.repair.guidance import Guidance
from kc_core.hints.results import Basis, State
from kc_core.hints.rules.catalogue import breaches_in
from kc_core.java.layout import SIMPLE_STATEMENTS, is_value
from kc_core.java.units import Unit
from kc_core.model.model import Model
from kc_core.model.problems import Problem

_SUGGESTED_PLACES = 6
_SUGGESTIONS = 8


@dataclass(frozen=True)
class Judgement:
    state: State
    passed: int = 0
    total: int = 0
    findings: tuple[Finding, ...] = ()


class Judge:
    def __init__(self, model: Model, run: bool) -> None:
        self._model = model
        self._run = run

    def judge(self, unit: Unit, problem: Problem, checkpoint: Callable[[], None]) -> Judgement:
        checked = check_examples(unit, problem if self._run else None)
        found: tuple[Finding, ...] = ()
        if checked.failure:
            failure = simplest_failure(checked, problem)
            checked = replace(checked, failure=failure)
            example = describe(unit.signature, *failure, problem.from_reference)
            basis = Basis.REFERENCE if problem.from_reference else Basis.EXAMPLE
            found = (replace(self._locate(unit, problem, checked, checkpoint), basis=basis, example=example),)
        elif checked.state is State.NOT_RUN:
            found = self._without_running(unit, problem)
        return Judgement(checked.state, checked.passed, checked.total, found)

    def rule_findings(self, unit: Unit) -> tuple[Finding, ...]:
        return tuple(findings.from_breach(self._model, unit, breach) for breach in breaches_in(unit))

    def guidance(self, unit: Unit, problem: Problem) -> Guidance:
        networks, repertoire, key = self._model.networks, self._model.repertoire, problem.key
        attention, suggestions = {}, {}
        if networks.knows(key):
            [reading] = networks.read([(unit, key)])
            attention = dict(zip(reading.subtrees, reading.attention, strict=True))
            sites = (node for node in attention if is_value(node) or node.kind in SIMPLE_STATEMENTS)
            places = sorted(sites, key=lambda node: -attention[node])[:_SUGGESTED_PLACES]
            suggestions = dict(zip(places, networks.suggest(unit, key, places, _SUGGESTIONS), strict=True))
        fragments, edits = repertoire.fragments.get(key, ()), repertoire.edits.get(key, ())
        return Guidance(fragments, edits, attention, suggestions, breaches_in(unit))

    def _locate(self, unit: Unit, problem: Problem, checked: Checked, checkpoint: Callable[[], None]) -> Finding:
        """The fault of code that is known to fail, from the surest source that has one."""
        from kc_core.hints.repair.search import search  # numpy is slow to import, and working code never needs it

        assert checked.program and checked.failure
        guidance = self.guidance(unit, problem)
        searched = search(unit, checked.program, problem, guidance, checkpoint)
        if searched.repair:
            return findings.from_repair(self._model, unit, searched.repair, guidance.breaches, checked.failure[0])
        if guidance.breaches:
            return replace(findings.from_breach(self._model, unit, guidance.breaches[0]), edits=())
        remark = "The mistake is most likely here."
        if stopped := checked.failure[1].node:
            node, remark = subject(stopped.get("condition") or stopped), "It happens here."
            span = head(node)
        elif searched.lead:
            tokens = touched(unit, searched.lead[0])
            node, span = subject(tokens[0]), underline(tokens)
        else:
            heat = guidance.heat(len(unit.text))
            sites = {n: s * (0.2 + heat[n.start]) for n, s in searched.suspicion.items() if n is subject(n)}
            node = max(sites, key=lambda n: (sites[n], n.start), default=subject(unit.entry["body"]))
            span = head(node)
        return findings.from_suspicion(self._model, unit, problem, node, span, remark)

    def _without_running(self, unit: Unit, problem: Problem) -> tuple[Finding, ...]:
        """A fix for a known problem must pass its examples, so none is given. With `run` off, the networks judge."""
        is_learned = self._model.networks.knows(problem.key)
        breaches = self.rule_findings(unit) if self._run or not is_learned else ()
        if breaches or not is_learned:
            return tuple(replace(finding, edits=()) for finding in breaches)
        [reading] = self._model.networks.read([(unit, problem.key)])
        if not reading.alarm:
            return ()
        node = subject(node_at(unit, reading.place))
        remark = "This may be wrong: the code was not run, but it looks like attempts that failed."
        return (findings.from_suspicion(self._model, unit, problem, node, reading.place, remark),)
