"""Best-first search over candidates, their places and the operators, within a budget of work."""

from __future__ import annotations

import contextlib
import heapq
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from kc_core.collector import collected_once
from kc_core.hints.repair.acceptance import Edited, accept, rebuild, unusual_values
from kc_core.hints.repair.budget import Budget, OutOfWork
from kc_core.hints.repair.candidate import Candidate
from kc_core.hints.repair.context import SearchContext
from kc_core.hints.repair.features import Features, blemish_features, descent_features
from kc_core.hints.repair.guidance import Guidance
from kc_core.hints.repair.mutations import OPPOSITES
from kc_core.hints.repair.operators import DECLARE
from kc_core.hints.repair.outputs import output_gap
from kc_core.hints.repair.patch import Patch
from kc_core.hints.repair.ranking import DESCENT, Ranking, Task, descent_surprise, priority
from kc_core.interpreter.program import Program, Rejected
from kc_core.java.edits import Edits, TextEdit, compose, distance, tighten
from kc_core.java.layout import operator_of
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.problems.case import Suite

BUDGET = 550_000
# Further work, once a small fix is known, on finding a likelier one. A cheap fix is seldom beaten.
_POLISH_FOR_EACH_TOKEN, _LEAST_POLISH = 3_500, 4_000
_WHOLE_BUDGET, _WHOLE_POLISH = 2, 4  # times as much for a whole program, whose runs cost more
_INHERITED = 0.7  # of a candidate's surprise; less than all, since a further patch that helps is evidence for it
_FOLLOW_UP = 1.0  # surprise: a descent finds nothing by itself, without the tasks that follow it
_DECLARATIONS = 2.0  # surprise
_TASK = 30  # work
_INEXACT = 3.0  # in tokens: how much dearer a fix may be that prints more exactly


@dataclass(frozen=True)
class Link:
    """One patch on the way from the student's code to a candidate."""

    edits: Edits  # of the student's text: this patch and all before it
    patch: Patch
    surprise: float  # of its place, beyond that of the likeliest place


@dataclass(frozen=True)
class Repair:
    fixed: Edited  # passes every case
    path: tuple[Link, ...]
    is_small: bool  # else it is offered in steps
    work: float  # spent before the search had any repair as small

    def links_of(self, edit: TextEdit) -> list[Link]:
        """The patches that made an edit of the fix, in order; at least one."""
        (start, end), earlier, links = edit.span, set[TextEdit](), []
        for link in self.path:
            if any(new.span.start <= end and start <= new.span.end for new in set(link.edits) - earlier):
                links.append(link)
            earlier = set(link.edits)
        return links or [self.path[0]]


@dataclass(frozen=True)
class Searched:
    repair: Repair | None
    places: dict[Node, float]  # the probability that the fault is at each place of the student's code


@dataclass(eq=False)
class Branch:
    candidate: Candidate
    ranking: Ranking
    surprise: float
    path: tuple[Link, ...]
    built_on: dict[object, float] = field(default_factory=dict)  # the least cost among patches that act alike


class Observer:
    """Is told what a search does. Training listens, and asks for dearer fixes too."""

    wants_every_fix = False

    def worked(self, activity: str, runs: float, other_work: float) -> None: ...

    def patched(self, branch: Branch, task: Task, patch: Patch, features: Features) -> None: ...

    def fixed(self, fixed: Edited, path: tuple[Link, ...], blemishes: Features) -> None: ...


@collected_once(long_lived=True)
def search(
    unit: Unit,
    program: Program,
    suite: Suite,
    guidance: Guidance,
    checkpoint: Callable[[], None] = lambda: None,
    share: float = 1.0,
    observer: Observer | None = None,
) -> Searched:
    """`checkpoint` is called every few milliseconds, and may raise to give up. `share` scales the budget."""
    context = SearchContext(
        unit, program, suite, guidance, Budget(share * BUDGET * (_WHOLE_BUDGET if unit.is_whole else 1))
    )
    run = _Search(context, observer or Observer())
    with contextlib.suppress(OutOfWork):
        run.start()
        while run.queue:
            checkpoint()
            heapq.heappop(run.queue)[2]()
    return Searched(run.repair, run.places)


class _Search:
    def __init__(self, context: SearchContext, observer: Observer) -> None:
        self._context = context
        self._observer = observer
        self._ranker = context.guidance.ranker
        self._heat = context.guidance.heat(len(context.original.text))
        self._order = count()
        self._seen: set[str] = set()
        self._rank = True, math.inf, math.inf
        self._offers = 0
        self.queue: list[tuple[float, int, Callable[[], None]]] = []
        self.repair: Repair | None = None
        self.places: dict[Node, float] = {}

    def start(self) -> None:
        context = self._context
        root = Candidate(context, Edited((), context.original, context.program))
        if not root.failing:
            return
        ranking = self._expand(root, 0, ()).ranking
        self.places = {node: math.exp(-s) for node, s in zip(ranking.places, ranking.place_surprises, strict=True)}

    def _expand(self, candidate: Candidate, surprise: float, path: tuple[Link, ...]) -> Branch:
        ranking = Ranking(candidate, _carried(self._heat, candidate.edits))
        branch = Branch(candidate, ranking, surprise, path)
        for task, its_surprise in zip(ranking.tasks, ranking.task_surprises, strict=True):
            self._schedule(surprise + its_surprise, task.operator.name, partial(self._take, branch, task))
        if candidate.unit.is_whole:
            self._schedule(surprise + _DECLARATIONS, DESCENT, partial(self._take, branch, Task(None, DECLARE)))
        return branch

    def _schedule(self, surprise: float, activity: str, action: Callable[[], None]) -> None:
        heapq.heappush(self.queue, (priority(self._context, surprise, activity), next(self._order), action))

    def _take(self, branch: Branch, task: Task) -> None:
        candidate, budget = branch.candidate, self._context.budget
        surprises = branch.ranking.place_surprises
        node = candidate.unit.root if task.place is None else branch.ranking.places[task.place]
        surprise = 0 if task.place is None else surprises[task.place] - min(surprises)
        if candidate.cost + 1 + self._ranker.costs["surprise"] * surprise >= self._context.cost_to_beat:
            return
        # A place where Java needs a constant cannot be opened.
        with self._measured(task.operator.name), contextlib.suppress(Rejected):
            budget.spend(_TASK)
            for patch in task.operator.patches(candidate.location(node)):
                self._consider(branch, task, patch, surprise)

    @contextlib.contextmanager
    def _measured(self, activity: str) -> Iterator[None]:
        """Work that ends in a fix is left out, since most of it is the fix's last checks."""
        budget, offers = self._context.budget, self._offers
        spent, on_runs = budget.spent, budget.on_runs
        yield
        if offers == self._offers:
            running = budget.on_runs - on_runs
            self._observer.worked(activity, running / self._context.run_work, budget.spent - spent - running)

    def _consider(self, branch: Branch, task: Task, patch: Patch, surprise: float) -> None:
        ranker, candidate = self._ranker, branch.candidate
        cost = candidate.cost + ranker.cost(*patch.traits) + ranker.costs["surprise"] * surprise
        previous = branch.path[-1].patch if branch.path else None
        features = descent_features(candidate, patch, task.operator.name, surprise, previous)
        self._observer.patched(branch, task, patch, features)
        if patch.fitness is None or patch.fitness.remaining:
            self._queue_descent(
                branch, patch, cost, surprise, _INHERITED * branch.surprise + descent_surprise(ranker, features)
            )
        elif cost < self._context.cost_to_beat:
            path = self._extended(branch, patch, surprise)
            self._offer(path[-1].edits, cost, path)

    def _queue_descent(self, branch: Branch, patch: Patch, cost: float, at_place: float, surprise: float) -> None:
        context, siblings = self._context, len(branch.built_on)
        likeness = patch.fitness.failing if patch.fitness else patch.edits
        # Each sibling that led nowhere makes it likelier that the candidate itself is the mistake.
        discounted = surprise + math.log1p(siblings)

        def descend() -> None:
            if cost >= min(branch.built_on.get(likeness, math.inf) - 1, context.cost_to_beat):
                return
            if len(branch.built_on) > siblings:
                self._queue_descent(branch, patch, cost, at_place, surprise)
                return
            with self._measured(DESCENT):
                if self._build_on(self._extended(branch, patch, at_place), cost, discounted):
                    branch.built_on[likeness] = cost

        self._schedule(discounted + _FOLLOW_UP, DESCENT, descend)

    def _build_on(self, path: tuple[Link, ...], cost: float, surprise: float) -> bool:
        """Whether the path gave a new candidate to search."""
        context = self._context
        edited = rebuild(context, path[-1].edits, self._seen)
        if edited is None:
            return False
        candidate = Candidate(context, edited, cost)
        if not candidate.failing:
            self._offer(edited.edits, cost, path)
        elif candidate.reach > 0 and cost + 1 < context.cost_to_beat:
            self._expand(candidate, surprise, path)
            return True
        return False

    def _offer(self, edits: Edits, cost: float, path: tuple[Link, ...]) -> None:
        context = self._context
        self._offers += 1
        fixed = accept(context, edits)
        if fixed is None:
            return
        unusual = unusual_values(context, fixed)
        blemishes = blemish_features(context.original, fixed, len(unusual))
        self._observer.fixed(fixed, path, blemishes)
        is_small = distance(context.original.text, fixed.unit.text) <= context.allowance
        if not is_small and sum(operator_of(node) in OPPOSITES for node in unusual) > 1:
            return  # a long way round by conditions that nobody writes passes, but teaches nothing
        cost += sum(self._ranker.costs.get(name, 0) * count for name, count in blemishes.items())
        best = self.repair
        gap = output_gap(context, fixed.program)
        if (rank := (not is_small, gap, cost)) < self._rank:
            work = best.work if best and best.is_small == is_small else context.budget.spent
            self.repair, self._rank = Repair(fixed, path, is_small, work), rank
            if not self._observer.wants_every_fix:
                context.cost_to_beat = cost + (_INEXACT if gap else 0)
            if is_small:
                polish = max(_LEAST_POLISH, _POLISH_FOR_EACH_TOKEN * min(context.cost_to_beat, context.allowance))
                context.budget.leave_at_most(polish * (_WHOLE_POLISH if context.original.is_whole else 1))

    def _extended(self, branch: Branch, patch: Patch, surprise: float) -> tuple[Link, ...]:
        text = self._context.original.text
        edits = tuple(
            part for edit in compose(text, branch.candidate.edits, patch.edits) for part in tighten(text, edit)
        )
        return (*branch.path, Link(edits, patch, surprise))


def _carried(heat: list[float], edits: Edits) -> list[float]:
    """The heat of the edited text; new text is as hot as the place where it went."""
    heat = list(heat)
    for edit in reversed(edits):
        heat[slice(*edit.span)] = [heat[min(edit.span.start, len(heat) - 1)]] * len(edit.text)
    return heat
