"""Best-first search over drafts, their sites and the kinds of change, within a budget of work."""

from __future__ import annotations

import contextlib
import heapq
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from kc_core.behaviour.program import Program, Rejected
from kc_core.collector import collected_once
from kc_core.hints.repair import conditions, substitutions
from kc_core.hints.repair.acceptance import Changed, accept, rebuild
from kc_core.hints.repair.draft import Draft, Site, Step, Trial
from kc_core.hints.repair.guidance import Guidance
from kc_core.hints.repair.pool import Pool
from kc_core.hints.repair.slips import Change, inversion, repeated_slips, slips
from kc_core.hints.repair.structure import restructurings
from kc_core.hints.repair.workbench import Exhausted, Workbench
from kc_core.hints.rules.catalogue import breaches_in
from kc_core.java.edits import Edits, compose, tighten
from kc_core.java.patterns import MAX_STORED_TOKENS, pattern_of
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.model.problems import Problem

BUDGET = 900_000
POLISH = 60_000  # further work, once a fix is known, on finding a smaller one

# Lower priorities go first. Each kind of change has its own; the rest are added to it.
MOVES: list[tuple[Callable[[Site, Pool], Iterator[Step]], float]] = [
    (substitutions.near_replacements, 0.5),
    (substitutions.adjustments, 1.0),
    (conditions.refinements, 1.5),
    (conditions.guards, 2.0),
    (substitutions.far_replacements, 3.0),
    (substitutions.insertions, 3.0),
    (conditions.restrictions, 3.0),
    (substitutions.concatenations, 4.0),
]
RESTRUCTURING = 1.0
REPEATED = 1.5
UNSUSPECTED = 2.0  # at a site that failing examples run no more than passing ones
UNATTENDED = 1.5  # at a site without attention
DESCENT = 2.0  # for building on a change that leaves examples failing
LEAP = 2.0
PER_COST = 0.2
PER_REMAINING = 4.0
PER_SIBLING = 0.8

# A fix's cost is in tokens.
EXTRA_CHANGE = 1.5
UNATTENDED_COST = 1.0
BREACH_LEFT = 3.0


@dataclass(frozen=True)
class Repair:
    changed: Changed
    source: str  # "vae", "rule" or "search"
    first: Edits  # the change that the search made first


@dataclass(frozen=True)
class Searched:
    repair: Repair | None
    suspicion: dict[Node, float]  # of each site in the student's code, from 0 to 1
    lead: Edits  # the one change that helped most, where none was enough


@dataclass
class _Branch:
    draft: Draft
    heat: list[float]
    priority: float = 0
    first: Step | None = None
    built_on: set[tuple[int, ...]] = field(default_factory=set)


@collected_once(long_lived=True)
def search(
    unit: Unit, program: Program, problem: Problem, guidance: Guidance, checkpoint: Callable[[], None]
) -> Searched:
    """`checkpoint` is called every few milliseconds, and may raise to give the search up."""
    run = _Search(Workbench(unit, program, problem, BUDGET), program, guidance)
    with contextlib.suppress(Exhausted):
        run.start()
        while run.queue:
            checkpoint()
            heapq.heappop(run.queue)[2]()
    return Searched(run.repair, run.suspicion, run.lead.edits if run.lead else ())


class _Search:
    def __init__(self, bench: Workbench, program: Program, guidance: Guidance) -> None:
        self._bench = bench
        self._program = program
        self._guidance = guidance
        self._pool = Pool(bench, program, guidance.fragments)
        self._learned: dict[str, list[tuple[str, float]]] = {}
        for edit in guidance.learned_edits:
            self._learned.setdefault(edit.before, []).append((edit.after, -min(1, math.log10(edit.students))))
        self._heat = guidance.heat(len(bench.original.text))
        self._order = count()
        self._seen: set[str] = set()
        self._failures = 1
        self.queue: list[tuple[float, int, Callable[[], None]]] = []
        self.repair: Repair | None = None
        self.suspicion: dict[Node, float] = {}
        self.lead: Step | None = None

    def start(self) -> None:
        unit, guidance = self._bench.original, self._guidance
        draft = Draft(self._bench, unit, self._program)
        if not draft.failing:
            return
        self._failures = len(draft.failing)
        root = _Branch(draft, self._heat)
        self.suspicion = draft.suspicion
        rule_fixes = [breach.edits for breach in guidance.breaches if breach.edits]
        for edits in rule_fixes:
            body = next((m["body"] for m in unit.methods if m.start <= edits[0].span.start <= m.end), None)
            if body and edits[-1].span.end <= body.end:
                self._schedule(-1, root, partial(_attempts, draft, [(body, edits, -1)], "rule"))
        if rule_fixes:  # these are right even where they make no example pass by themselves
            by_start = {edit.span.start: edit for fix in rule_fixes for edit in fix}
            self._queue_descent(
                root, Step(tuple(by_start[at] for at in sorted(by_start)), 0, Trial(0.1, ()), "rule"), 0
            )
        for node, patterns in guidance.suggestions.items():
            if node in draft.suspicion:
                surcharges = [(pattern, -2 * probability) for pattern, probability in patterns]
                self._schedule(-0.5, root, partial(self._propose, draft, node, surcharges, "vae"))
        self._expand(root)

    def _expand(self, branch: _Branch) -> None:
        draft = branch.draft
        top = max(draft.suspicion.values(), default=1)
        self._schedule(
            branch.priority + REPEATED * (2 if branch.first else 1),
            branch,
            partial(_attempts, draft, repeated_slips(draft.unit)),
        )
        self._schedule(branch.priority + LEAP, branch, partial(self._leaps, branch))
        for node, suspicion in draft.suspicion.items():
            heat = max(branch.heat[node.start], branch.heat[node.end - 1])
            priority = branch.priority + UNSUSPECTED * (1 - suspicion / top) + UNATTENDED * (1 - heat)
            self._schedule(priority, branch, partial(self._small_changes, draft, node))
            self._schedule(priority + RESTRUCTURING, branch, partial(_attempts, draft, restructurings(node)))
            for move, lateness in MOVES:
                self._schedule(priority + lateness, branch, partial(self._move, move, draft, node))

    def _leaps(self, branch: _Branch) -> Iterator[Step]:
        """Changes to build on though they have not helped yet, since two faults can hide each other."""
        draft = branch.draft
        changes = [
            change
            for node in draft.suspicion
            if node.children
            for change in substitutions.conventions(draft.site(node), self._pool)
        ]
        body = draft.unit.entry["body"]
        if branch.first is None or branch.first.source == "rule":
            changes += [(body, edits, len(edits)) for edits in [inversion(body)] if edits]
        for number, (_, edits, cost) in enumerate(changes, 1):
            yield Step(edits, cost, Trial(len(draft.failing), (-number,)))

    def _small_changes(self, draft: Draft, node: Node) -> Iterator[Step]:
        may_be_stored = self._learned and node.end - node.start < 4 * MAX_STORED_TOKENS
        if may_be_stored and (patterns := self._learned.get(pattern_of(node, draft.unit))):
            yield from self._propose(draft, node, patterns, "search")
        yield from _attempts(draft, slips(node, draft.unit, draft.program))

    def _move(self, move: Callable[[Site, Pool], Iterator[Step]], draft: Draft, node: Node) -> Iterator[Step]:
        return move(draft.site(node), self._pool)

    def _propose(self, draft: Draft, node: Node, patterns: list[tuple[str, float]], source: str) -> Iterator[Step]:
        return _attempts(draft, substitutions.proposals(draft.site(node), self._pool, patterns), source)

    def _schedule(self, priority: float, branch: _Branch, steps: Callable[[], Iterable[Step]]) -> None:
        def take() -> None:
            if self._bench.is_worth(branch.draft, 1, -1):
                self._bench.spend(10)
                with contextlib.suppress(Rejected):  # a site where Java needs a constant cannot be opened
                    for step in steps():
                        self._consider(branch, step)

        heapq.heappush(self.queue, (priority, next(self._order), take))

    def _consider(self, branch: _Branch, step: Step) -> None:
        place = min(step.edits[0].span.start, len(branch.heat) - 1)
        cost = branch.draft.cost + step.cost + UNATTENDED_COST * (1 - max(branch.heat[place - 1 : place + 1]))
        if step.trial.remaining:
            if (
                branch.first is None
                and step.trial.remaining < self._failures
                and (not self.lead or _promise(step) < _promise(self.lead))
            ):
                self.lead = step
            self._queue_descent(branch, step, cost)
        elif cost < self._bench.cost_to_beat:
            self._offer(self._edits(branch, step), cost, branch.first or step)

    def _offer(self, edits: Edits, cost: float, first: Step) -> None:
        if changed := accept(self._bench, edits):
            cost += BREACH_LEFT * len(breaches_in(changed.unit))
            if not self.repair:
                self._bench.left = min(self._bench.left, POLISH)
            if cost < self._bench.cost_to_beat:
                self.repair, self._bench.cost_to_beat = Repair(changed, first.source, first.edits), cost

    def _queue_descent(self, branch: _Branch, step: Step, cost: float) -> None:
        siblings = len(branch.built_on)
        priority = PER_COST * cost + PER_REMAINING * step.trial.remaining / self._failures + PER_SIBLING * siblings

        def descend() -> None:
            if step.trial.behaviour in branch.built_on or cost + EXTRA_CHANGE + 1 >= self._bench.cost_to_beat:
                return
            if len(branch.built_on) > siblings:
                self._queue_descent(branch, step, cost)
                return
            changed = rebuild(self._bench, self._edits(branch, step))
            if changed and changed.unit.text not in self._seen:
                self._seen.add(changed.unit.text)
                draft = Draft(self._bench, changed.unit, changed.program, changed.edits, cost + EXTRA_CHANGE)
                if not draft.failing:
                    self._offer(changed.edits, cost, branch.first or step)
                elif draft.allowance > 0:
                    branch.built_on.add(step.trial.behaviour)
                    self._expand(_Branch(draft, _carried(self._heat, changed.edits), priority, branch.first or step))

        heapq.heappush(self.queue, (DESCENT + priority, next(self._order), descend))

    def _edits(self, branch: _Branch, step: Step) -> Edits:
        text = self._bench.original.text
        return tuple(part for edit in compose(text, branch.draft.edits, step.edits) for part in tighten(text, edit))


def _attempts(draft: Draft, changes: Iterable[Change], source: str = "search") -> Iterator[Step]:
    for around, edits, surcharge in changes:
        if step := draft.attempt(around, edits, surcharge, source):
            yield step


def _promise(step: Step) -> float:
    return (step.trial.remaining + 1) * (step.cost + 6)


def _carried(heat: list[float], edits: Edits) -> list[float]:
    """The heat of the edited text; new text is as hot as the place where it went."""
    heat = list(heat)
    for edit in reversed(edits):
        heat[slice(*edit.span)] = [heat[min(edit.span.start, len(heat) - 1)]] * len(edit.text)
    return heat
