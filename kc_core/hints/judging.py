"""One unit to its state and findings: the learned models propose, and running the code decides."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from kc_core.behaviour.examples import describe
from kc_core.hints.checking import Checked, check_examples
from kc_core.hints.places import head, node_at, subject, subject_after, touched, underline
from kc_core.hints.repair.guidance import Guidance
from kc_core.hints.results import Basis, State
from kc_core.hints.rules.breach import Breach
from kc_core.hints.rules.catalogue import breaches_in
from kc_core.hints.wording import Finding, sketch
from kc_core.java.edits import Edits, apply
from kc_core.java.layout import SIMPLE_STATEMENTS, is_value
from kc_core.java.patterns import pattern_of, pattern_tokens, readable
from kc_core.java.syntax import Node, Span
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
        findings: tuple[Finding, ...] = ()
        if checked.state is State.FAILS:
            findings = (self._explain(unit, problem, checked, checkpoint),)
        elif checked.state is State.NOT_RUN:
            findings = self.rule_findings(unit) or self._suspect(unit, problem)
        return Judgement(checked.state, checked.passed, checked.total, findings)

    def rule_findings(self, unit: Unit) -> tuple[Finding, ...]:
        return tuple(self._from_breach(unit, breach) for breach in breaches_in(unit))

    def guidance(self, unit: Unit, problem: Problem) -> Guidance:
        model, attention, suggestions = self._model, {}, {}
        if model.networks.knows(problem.key):
            [reading] = model.networks.read([(unit, problem.key)])
            attention = dict(zip(reading.subtrees, map(float, reading.attention), strict=True))
            sites = (node for node in attention if is_value(node) or node.kind in SIMPLE_STATEMENTS)
            places = sorted(sites, key=lambda node: -attention[node])[:_SUGGESTED_PLACES]
            suggestions = dict(
                zip(places, model.networks.suggest(unit, problem.key, places, _SUGGESTIONS), strict=True)
            )
        fragments = model.repertoire.fragments.get(problem.key, ())
        edits = model.repertoire.edits.get(problem.key, ())
        return Guidance(fragments, edits, attention, suggestions, [b.edits for b in breaches_in(unit) if b.edits])

    def _explain(self, unit: Unit, problem: Problem, checked: Checked, checkpoint: Callable[[], None]) -> Finding:
        from kc_core.hints.repair.search import search  # numpy is slow to import, and working code never needs it

        assert checked.program and checked.failure
        example, outcome = checked.failure
        told = describe(unit.signature, example, outcome, problem.from_reference)
        basis = Basis.REFERENCE if problem.from_reference else Basis.EXAMPLE
        guidance = self.guidance(unit, problem)
        found = search(unit, checked.program, problem, guidance, checkpoint)
        breaches = breaches_in(unit)
        if found.repair:
            edits = found.repair.changed.edits
            spans = [underline(touched(unit, edit)) for edit in edits]
            first = found.repair.first[0].span.start
            main = min(range(len(edits)), key=lambda n: abs(edits[n].span.start - first))
            fixed = found.repair.changed.unit
            node = subject_after(fixed, edits, main)
            related = tuple(dict.fromkeys(span for span in spans if span != spans[main]))
            remark = next((b.remark for b in breaches if edits[main] in b.edits), None) or _remark(edits, main, related)
            kc = self._model.kcs.of(node, fixed)
            return Finding(
                basis, spans[main], kc, remark, told, sketch(node), found.repair.source, True, edits, related
            )
        if breaches:
            rule = self._from_breach(unit, breaches[0])
            return Finding(basis, rule.span, rule.kc, rule.remark, told, rule.pattern, rule.pattern_source)
        if outcome.node:
            node = subject(outcome.node.get("condition") or outcome.node)
            span, remark = head(node), "It happens here."
        elif found.lead:
            tokens = touched(unit, found.lead[0])
            node, span, remark = subject(tokens[0]), underline(tokens), "This is the likeliest place."
        else:
            heat = guidance.heat(len(unit.text))
            sites = {n: s * (0.2 + heat[n.start]) for n, s in found.suspicion.items() if n is subject(n)}
            node = max(sites, key=lambda n: (sites[n], n.start), default=subject(unit.entry["body"]))
            span, remark = head(node), "This is the likeliest place."
        return self._unsure(basis, unit, problem, node, span, remark, told)

    def _suspect(self, unit: Unit, problem: Problem) -> tuple[Finding, ...]:
        if not self._model.networks.knows(problem.key):
            return ()
        [reading] = self._model.networks.read([(unit, problem.key)])
        if not reading.alarm:
            return ()
        remark = "This may be wrong: the code was not run, but it looks like attempts that failed."
        return (
            self._unsure(Basis.LEARNED, unit, problem, subject(node_at(unit, reading.place)), reading.place, remark),
        )

    def _unsure(
        self, basis: Basis, unit: Unit, problem: Problem, node: Node, span: Span, remark: str, told: str | None = None
    ) -> Finding:
        """A finding whose pattern has not been run: the VAE's, or else the commonest of the place's KC."""
        kc, networks = self._model.kcs.of(node, unit), self._model.networks
        suggested = networks.suggest(unit, problem.key, [node], _SUGGESTIONS)[0] if networks.knows(problem.key) else []
        own = pattern_of(node, unit)
        names = {word: token.text for token, word in pattern_tokens(node, unit) if word[0] == "$"}
        for pattern, _ in suggested:
            if pattern != own:
                return Finding(
                    basis, span, kc, remark, told, readable(pattern, unit.parameter_names, names), "vae", False
                )
        common = next((readable(pattern) for pattern in kc.patterns if pattern != own), None)
        return Finding(basis, span, kc, remark, told, common, "kc", False)

    def _from_breach(self, unit: Unit, breach: Breach) -> Finding:
        fixed = Unit.parse(apply(unit.text, breach.edits), unit.owner) or unit
        node = subject_after(fixed, breach.edits, 0) if breach.edits else subject(breach.node)
        pattern = breach.pattern or sketch(node)
        kc = self._model.kcs.of(node, fixed)
        return Finding(Basis.RULE, head(breach.node), kc, breach.remark, None, pattern, "rule", True, breach.edits)


def _remark(edits: Edits, main: int, related: tuple[Span, ...]) -> str:
    others = {0: "", 1: " and in one other place"}.get(len(related), f" and in {len(related)} other places")
    edit = edits[main]
    if edit.span.start == edit.span.end and edit.text.strip().endswith((";", "}")):
        return f"A step is missing {'after' if edit.text[0].isspace() else 'before'} this{others and ', and more'}."
    return f"Something needs to change here{others}."
