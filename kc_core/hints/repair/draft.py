"""A draft: the student's code after some changes, and the quick trial of one more change at one of its sites."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from kc_core.behaviour.program import Code, Hole, Program, Rejected
from kc_core.hints.repair.workbench import Workbench, spread
from kc_core.java.edits import Edits, apply, distance, words
from kc_core.java.layout import is_statement, is_value
from kc_core.java.syntax import Node, parse_expression, parse_statement
from kc_core.java.units import Unit

TARGETS = 3  # failing examples, one of which a change must fix to get a longer trial
FAILING_PROBES = 12
PASSING_PROBES = 20
MOST_BROKEN = 4
DELETION_DISCOUNT = 0.4  # a token: taking code out is a plainer change than making it up


@dataclass(frozen=True, slots=True)
class Trial:
    remaining: float  # about how many examples still fail; 0 only if every example passed
    behaviour: tuple[int, ...]  # the probes that fail, by which like changes are told from unlike ones


@dataclass(frozen=True, slots=True)
class Step:
    edits: Edits
    cost: float  # tokens changed, plus a surcharge for how unusual the change is
    trial: Trial
    source: str = "search"


class Draft:
    def __init__(self, bench: Workbench, unit: Unit, program: Program, edits: Edits = (), cost: float = 0) -> None:
        self.bench = bench
        self.unit = unit
        self.program = program
        self.edits = edits  # of the student's own text
        self.cost = cost
        self.allowance = bench.allowance - distance(bench.original.text, unit.text)
        self.failing, self.passing = bench.split(program)
        bench.spend(25 * len(words(unit.text)))  # for the tracing and scheduling that follow
        self._sites: dict[Node, Site] = {}
        self.compiled: dict[object, Code | None] = {}

    @cached_property
    def failing_probes(self) -> list[int]:
        return spread(self.failing, FAILING_PROBES)

    @cached_property
    def passing_probes(self) -> list[int]:
        return spread(self.passing, PASSING_PROBES)

    @cached_property
    def reached(self) -> dict[int, set[Node]]:
        """The nodes that each probe runs."""
        return {number: self.bench.trace(self.program, number) for number in self.failing_probes + self.passing_probes}

    @cached_property
    def suspicion(self) -> dict[Node, float]:
        """Ochiai's measure for each value and statement that a failing example runs, in source order."""
        failing, passing = ([self.reached[n] for n in probes] for probes in (self.failing_probes, self.passing_probes))
        scores, run = {}, set().union(*failing)
        for node in self.unit.root.walk():
            if node in run and (is_value(node) or is_statement(node)):
                fails = sum(node in nodes for nodes in failing) / len(failing)
                passes = sum(node in nodes for nodes in passing) / max(len(passing), 1)
                scores[node] = fails / (fails + passes) ** 0.5
        return scores

    def site(self, node: Node) -> Site:
        if node not in self._sites:
            self._sites[node] = Site(self, node)
        return self._sites[node]

    def attempt(self, around: Node, edits: Edits, surcharge: float = 0, source: str = "search") -> Step | None:
        """Try edits that lie within the value or statement `around`."""
        while not (is_value(around) or (is_statement(around) and around.kind != "local_variable_declaration")):
            if around.parent is None or around.parent.kind == "method_declaration":
                break
            around = around.parent
        text = apply(self.unit.text, edits, around.span)
        size = distance(around.text, text)
        surcharge -= DELETION_DISCOUNT * max(0, len(words(around.text)) - len(words(text)))
        if not self.bench.is_worth(self, size, surcharge):
            return None
        try:
            site = self.site(around)
        except Rejected:
            return None
        code = site.compile(text if site.type else f"{{{text}}}", site.type)
        trial = site.test(code) if code else None
        return Step(edits, size + surcharge, trial, source) if trial else None


class Site:
    """A value or statement of a draft, opened so that other code can run in its place."""

    def __init__(self, draft: Draft, node: Node) -> None:
        self.draft = draft
        self.node = node
        draft.bench.spend_on_opening(draft.unit)
        self.hole: Hole = draft.program.open(node)
        self.type = self.hole.type
        self.scope = tuple(self.hole.variables.items())
        reached = draft.reached
        self.failing = [number for number in draft.failing_probes if node in reached[number]]
        self.passing = [number for number in draft.passing_probes if node in reached[number]]
        # Examples that take different paths are likelier to fail for different reasons.
        by_path = {len(reached[number]): number for number in reversed(self.failing)}
        self._targets = list(dict.fromkeys([*sorted(by_path.values()), *self.failing]))[:TARGETS]
        self._failing_weight = len(draft.failing) / len(draft.failing_probes)
        self._passing_weight = len(draft.passing) / max(len(draft.passing_probes), 1)
        gain = len(self.failing) * self._failing_weight
        self._tolerance = min(MOST_BROKEN, int(gain / 2 / max(self._passing_weight, 1)))

    def compile(self, text: str, java_type: str | None) -> Code | None:
        """An expression of `java_type`, or else a statement, in this site's scope."""
        scope = self.hole.scope
        key = (text, java_type, self.hole.method, *[(word, scope[word].slot) for word in words(text) if word in scope])
        compiled = self.draft.compiled
        if key not in compiled:
            self.draft.bench.spend_on_compiling(text)
            fragment = parse_expression(text) if java_type else parse_statement(text)
            try:
                compiled[key] = self.hole.compile(fragment, java_type) if fragment else None
            except Rejected:
                compiled[key] = None
        return compiled[key]

    def test(self, code: Code) -> Trial | None:
        """How the draft does with `code` here, or None if no better."""
        self.hole.code = code
        program, draft, passes = self.hole.program, self.draft, self.draft.bench.passes
        for number in self._targets:
            if passes(program, number):
                break
        else:
            return None
        broken = []
        for number in list(self.passing):
            if not passes(program, number):
                self.passing.remove(number)
                self.passing.insert(0, number)  # likely to reject the next change too
                broken.append(number)
                if len(broken) > self._tolerance:
                    return None
        failing = [n for n in draft.failing_probes if n not in self.failing or not passes(program, n)]
        remaining = len(failing) * self._failing_weight + len(broken) * self._passing_weight
        if not remaining:
            remaining, failing = self._confirm()
        return (
            Trial(remaining, (*failing, *sorted(broken))) if remaining < len(draft.failing) + 3 * (not broken) else None
        )

    def _confirm(self) -> tuple[float, list[int]]:
        program, draft = self.hole.program, self.draft
        failing = []
        others = [n for n in reversed(draft.bench.working) if n not in draft.reached]
        for count, number in enumerate(others, 1):
            if not draft.bench.passes(program, number):
                failing.append(number)
                if number in draft.passing and number not in self.passing:
                    self.passing.insert(0, number)
                if len(failing) > MOST_BROKEN:
                    return len(failing) * (1 + len(others) / count) / 2, failing
        failing = failing or draft.bench.counterexamples(program)
        return len(failing), failing
