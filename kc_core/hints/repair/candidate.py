"""A candidate: the student's code after some patches, and the quick trial of one more at one of its locations."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from kc_core.hints.repair.acceptance import Edited, compiled
from kc_core.hints.repair.budget import work_of_fragment, work_of_ranking, work_of_unit
from kc_core.hints.repair.context import Coverage, SearchContext
from kc_core.hints.repair.ingredients import Ingredient, Scope
from kc_core.hints.repair.patch import Fitness, Mutation, Patch, Traits
from kc_core.hints.rules.catalogue import violations_in
from kc_core.hints.rules.violation import Violation
from kc_core.interpreter.program import Code, Hole, Program, Rejected
from kc_core.java.edits import apply, distance, words
from kc_core.java.layout import is_statement, is_value
from kc_core.java.syntax import Node, Span, parse_expression, parse_statement
from kc_core.java.types import STRING, Type
from kc_core.problems.case import Result

_TARGETS = 3  # failing cases, one of which a change must fix to get a longer trial
_FAILING_PROBES, _PASSING_PROBES = 12, 20
_MOST_BROKEN = 4


class Candidate:
    def __init__(self, context: SearchContext, edited: Edited, cost: float = 0) -> None:
        self.context = context
        self.edits, self.unit, self.program = edited.edits, edited.unit, edited.program
        self.cost = cost
        self.reach = context.reach - distance(context.original.text, self.unit.text)  # tokens left to change
        self.failing, self.passing = context.split(self.program)
        self.failing_probes = context.sample(self.failing, _FAILING_PROBES)
        self.passing_probes = context.sample(self.passing, _PASSING_PROBES)
        self.codes: dict[object, Code | None] = {}
        self._locations: dict[Node, Location] = {}

    @cached_property
    def coverage(self) -> dict[int, Coverage]:
        """What each probe runs."""
        self.context.budget.spend(work_of_ranking(self.unit.text))
        traced = self.program.traced()
        return {number: self.context.coverage(traced, number) for number in self.failing_probes + self.passing_probes}

    @cached_property
    def failure(self) -> Result:
        """Of the simplest failing case."""
        number = min(self.failing)
        return self.context.cases[number].check(self.program, self.context.steps_for(number))

    @cached_property
    def lacks_a_line(self) -> bool:
        """Whether a print may be missing."""
        failure = self.failure
        prints = self.unit.is_whole or bool(failure.outcome.printed) or self.unit.signature.returns == "void"
        return prints and bool(failure.expected) and failure.expected not in failure.outcome.printed

    @cached_property
    def places(self) -> list[Node]:
        """The bodies, statements and values that a failing case runs, in source order."""
        run = frozenset().union(*(self.coverage[number].nodes for number in self.failing_probes))
        return [node for node in self.unit.root.walk() if node in run and is_place(node)]

    @cached_property
    def violations(self) -> dict[Node, list[Violation]]:
        """By the smallest place around each."""
        found: dict[Node, list[Violation]] = {}
        is_worth_asking = self.edits and self.context.violations  # a patch seldom breaks a rule that the student kept
        for violation in violations_in(self.unit) if is_worth_asking else self.context.violations:
            if around := [node for node in self.places if node.span.contains(violation.node.span)]:
                found.setdefault(around[-1], []).append(violation)
        return found

    def location(self, node: Node) -> Location:
        if node not in self._locations:
            self._locations[node] = Location(self, node)
        return self._locations[node]

    def is_worth(self, traits: Traits) -> bool:
        """Whether such a change is allowed, and could beat the best fix so far."""
        context = self.context
        if not (0 < traits.tokens <= self.reach and context.allows(traits.kind, not self.edits)):
            return False
        return self.cost + context.guidance.ranker.cost(*traits) < context.cost_to_beat

    def attempt(self, mutation: Mutation, rarity: float = 0) -> Patch | None:
        """The mutation as a patch, if it helps."""
        around = _holder(mutation.around)
        text = apply(self.unit.text, mutation.edits, around.span)
        traits = traits_of(mutation.kind, around.text, text, rarity)
        if not self.is_worth(traits):
            return None
        location = self.location(around)
        try:
            code = location.compile(text if location.type else f"{{{text}}}", location.type)
        except Rejected:
            return None
        if code is None and (holder := printer_of(around, self.program)):
            return self.attempt(mutation._replace(around=holder), rarity)
        fitness = location.test(code) if code else None
        return Patch(mutation.edits, traits, fitness) if fitness else None

    def attempt_anew(self, mutation: Mutation) -> Patch | None:
        """As `attempt`, for edits that no hole can hold: the whole unit is compiled again."""
        traits = self.leap(mutation).traits
        if not self.is_worth(traits):
            return None
        self.context.budget.spend(work_of_unit(self.unit.text))
        edited = compiled(self.unit, mutation.edits)
        fitness = edited and self.location(self.unit.root).fitness(edited.program)
        return Patch(mutation.edits, traits, fitness) if fitness else None

    def attempts(self, mutations: Iterable[Mutation]) -> Iterator[Patch]:
        return filter(None, map(self.attempt, mutations))

    def leap(self, mutation: Mutation, rarity: float = 0) -> Patch:
        edits = mutation.edits
        span = Span(edits[0].span.start, edits[-1].span.end)
        before, after = self.unit.text[slice(*span)], apply(self.unit.text, edits, span)
        return Patch(edits, traits_of(mutation.kind, before, after, rarity), None)


class Location:
    """A place in a candidate, opened on first need so that other code can run there. Opening may raise Rejected."""

    def __init__(self, candidate: Candidate, node: Node) -> None:
        self.candidate = candidate
        self.context = candidate.context
        self.node = node
        self.type = candidate.program.type_of(node) if is_value(node) else None
        coverage = candidate.coverage
        reaching = {number for number, run in coverage.items() if node in run.nodes or node is candidate.unit.root}
        self.failing = [number for number in candidate.failing_probes if number in reaching]
        self.passing = [number for number in candidate.passing_probes if number in reaching]
        # Cases that take different paths are likelier to fail for different reasons.
        by_path = {len(coverage[number].nodes): number for number in reversed(self.failing)}
        self._targets = list(dict.fromkeys([*sorted(by_path.values()), *self.failing]))[:_TARGETS]
        self._failing_weight = len(candidate.failing) / len(candidate.failing_probes)
        self._passing_weight = len(candidate.passing) / max(len(candidate.passing_probes), 1)
        gain = len(self.failing) * self._failing_weight
        self._tolerance = min(_MOST_BROKEN, int(gain / 2 / max(self._passing_weight, 1)))

    @cached_property
    def hole(self) -> Hole:
        self.context.budget.spend(50 + 2 * len(words(self.candidate.unit.text)))
        return self.candidate.program.open(self.node)

    @cached_property
    def scope(self) -> Scope:
        typed = self.candidate.unit.typed
        visible = typed.variables_at(self.node)
        method = next(filter(None, map(typed.methods.get, self.node.ancestors())), None)
        fields = method.owner.fields if method and not method.is_static else {}
        # A student who writes `this.` does so in fixes too.
        writes_this = "this." in self.candidate.unit.text
        own = {f"this.{name}": f for name, f in fields.items() if writes_this or visible.get(name) is not f}
        others = {name: each for name, each in visible.items() if each.declaration and each not in own.values()}
        return Scope(tuple(self.hole.variables.items()), tuple((own | others).items()))

    def ingredients(self, java_type: Type | None) -> list[Ingredient]:
        """The values of a type that can be written here, or with None the statements."""
        return self.context.ingredients.fitting(self.scope, java_type)

    def compile(self, text: str, java_type: Type | None) -> Code | None:
        """An expression of `java_type`, or else a statement, in this location's scope."""
        hole, codes = self.hole, self.candidate.codes
        key = (text, java_type, hole.method, *[hole.variables.get(word) for word in words(text)])
        if key not in codes:
            self.context.budget.spend(work_of_fragment(text))
            fragment = parse_expression(text) if java_type else parse_statement(text)
            try:
                codes[key] = hole.compile(fragment, java_type) if fragment else None
            except Rejected:
                codes[key] = None
        return codes[key]

    def test(self, code: Code) -> Fitness | None:
        """How the candidate does with `code` here, or None if no better."""
        self.hole.code = code
        return self.fitness(self.hole.program)

    def fitness(self, program: Program) -> Fitness | None:
        """Of a program that differs from the candidate's only where this location is reached."""
        candidate, passes = self.candidate, self.context.passes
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
        failing = [n for n in candidate.failing_probes if n not in self.failing or not passes(program, n)]
        remaining = len(failing) * self._failing_weight + len(broken) * self._passing_weight
        if not remaining:
            remaining, failing = self._confirm(program)
        if broken and remaining >= len(candidate.failing):
            return None
        return Fitness(remaining, len(broken), (*failing, *sorted(broken)))

    def _confirm(self, program: Program) -> tuple[float, list[int]]:
        candidate, context = self.candidate, self.context
        failing = []
        others = [number for number in reversed(context.working) if number not in candidate.coverage]
        for count, number in enumerate(others, 1):
            if not context.passes(program, number):
                failing.append(number)
                if number in candidate.passing and number not in self.passing:
                    self.passing.insert(0, number)
                if len(failing) > _MOST_BROKEN:
                    return len(failing) * (1 + len(others) / count) / 2, failing
        failing = failing or context.counterexamples(program)
        return len(failing), failing


def is_body(node: Node) -> bool:
    return node.field == "body" and node.parent is not None and node.parent.kind.endswith("_declaration")


def is_place(node: Node) -> bool:
    return is_value(node) or is_statement(node) or is_body(node)


def printer_of(node: Node, program: Program) -> Node | None:
    """The concatenation or print of which the node is a part, where a value of any type would do."""
    parent = node.parent
    if parent and parent.kind == "argument_list" and parent.parent and (name := parent.parent.get("name")):
        return parent.parent if name.text.startswith("print") else None
    return parent if parent and parent.kind == "binary_expression" and program.type_of(parent) is STRING else None


def traits_of(kind: str, before: str, after: str, rarity: float = 0) -> Traits:
    tokens = distance(before, after)
    return Traits(kind, tokens, rarity, tokens if tokens == len(words(before)) - len(words(after)) else 0)


def _holder(node: Node) -> Node:
    """The nearest place that can be replaced. A declaration cannot: the code after it needs its variable."""
    around = (above for above in (node, *node.ancestors()) if is_place(above))
    return next((place for place in around if place.kind != "local_variable_declaration"), node)
