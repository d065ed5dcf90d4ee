"""Operators that need a new condition. The location is made to act otherwise at one visit at a time, which shows
where the condition must hold (its angelic values); only the conditions that fit those are then really tried."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import count, groupby
from typing import Any, NamedTuple

import numpy as np

from kc_core.hints.repair.candidate import Location, traits_of
from kc_core.hints.repair.patch import Mutation, Patch
from kc_core.hints.repair.predicates import Gains, Predicate, PredicateTable, Probe
from kc_core.hints.repair.style import else_if
from kc_core.hints.repair.substitutions import Gap, actions, gaps
from kc_core.interpreter.program import Code, Interrupted
from kc_core.java.edits import apply, distance, insert, words
from kc_core.java.layout import PRECEDENCE, bracket, extend_expression, replace_expression
from kc_core.java.syntax import Span
from kc_core.java.units import is_literal

_FAILING, _PASSING = 16, 36  # cases
_VISITS = 4  # of each case
_SCREENED, _FITTED = 16, 4  # actions of a guard
_TRIED = 4
_BREAKING = 2  # how much worse it is to break a case than to leave one failing


class _Visit(NamedTuple):
    case: int
    number: int
    value: Any  # None where the usual code threw


class _Visits:
    """A sample of the times that `patch`'s code is reached."""

    def __init__(self, location: Location, patch: Callable[[Code], Code], usual: Code) -> None:
        self._location, self._patch, self._usual = location, patch, usual
        candidate, context = location.candidate, location.context
        self._failing_cases = dict.fromkeys(location.failing + context.sample(candidate.failing, _FAILING))
        self._passing_cases = dict.fromkeys(location.passing + context.sample(candidate.passing, _PASSING))
        self._loss = -_BREAKING * len(candidate.passing) / max(len(self._passing_cases), 1) / len(candidate.failing)
        self._failing = [visit for number in self._failing_cases for visit in self._record(number)]

    @cached_property
    def _passing(self) -> list[_Visit]:
        return [visit for number in self._passing_cases for visit in self._record(number)]

    @property
    def visits(self) -> list[_Visit]:
        return self._failing + self._passing

    def mended(self, unusual: Code) -> list[float]:
        """For each visit of a failing case, the share of the failures that running `unusual` there removes."""
        fixing = {visit for visit in self._failing if self._passes(visit, unusual)}
        chances = Counter(visit.case for visit in fixing)
        return [1 / chances[v.case] / len(self._failing_cases) if v in fixing else 0 for v in self._failing]

    def gains(self, unusual: Code, mended: list[float] | None = None) -> Gains | None:
        """`mended`, and then the loss at each visit of a passing case. None if nothing is mended."""
        mended = mended or self.mended(unusual)
        if not any(mended):
            return None
        return np.array(mended + [0 if self._passes(v, unusual) else self._loss for v in self._passing], np.float32)

    @cached_property
    def table(self) -> PredicateTable:
        """Conditions are read during the run, since arrays and objects have changed by its end."""
        probe = Probe(self._location)
        readings: list[list[float]] = []
        for case, visits in groupby(self.visits, key=lambda visit: visit.case):
            readings += self._read(probe, case, [visit.number for visit in visits])
        return PredicateTable(self._location, probe, readings)

    def _read(self, probe: Probe, case: int, numbers: list[int]) -> list[list[float]]:
        rows, turns = dict.fromkeys(numbers, [np.nan] * len(probe)), count()

        def read(frame: Any) -> Any:
            if (number := next(turns)) in rows:
                rows[number] = probe.read(frame)
            return self._usual(frame)

        self._run(case, read, more_steps=10 * len(probe) * len(numbers))
        return list(rows.values())

    def _record(self, case: int) -> list[_Visit]:
        values: list[bool | None] = []

        def record(frame: Any) -> Any:
            number = len(values)
            values.append(None)
            value = self._usual(frame)
            values[number] = value is True
            return value

        self._run(case, record)
        visits = [_Visit(case, number, value) for number, value in enumerate(values)]
        self._location.context.budget.spend(len(visits))
        return visits if len(visits) <= _VISITS else visits[: _VISITS // 2] + visits[-_VISITS // 2 :]

    def _passes(self, visit: _Visit, unusual: Code) -> bool:
        usual, turns = self._usual, iter(range(visit.number, -1, -1))
        return self._run(visit.case, lambda frame: usual(frame) if next(turns, 1) else unusual(frame))

    def _run(self, case: int, code: Code, more_steps: int = 0) -> bool:
        hole, context = self._location.hole, self._location.context
        hole.code = self._patch(code)
        context.budget.spent += 1.5
        return context.passes(hole.program, case, more_steps)


def refinements(location: Location) -> Iterator[Patch]:
    """A condition replaced, or narrowed with && or widened with ||."""
    node, original = location.node, location.hole.original
    sample = _Visits(location, lambda code: code, original)
    flips = sample.gains(_opposite_of(original, False))
    threw = any(visit.value is None for visit in sample.visits)
    if_true = sample.gains(_opposite_of(original, True)) if threw else flips
    room, options = _room(location), []

    def extend(operator: str, predicates: Iterator[Predicate]) -> None:
        for predicate in predicates:
            operand = bracket(predicate.text, predicate.binds, PRECEDENCE[operator])
            edits = extend_expression(node, operator, operand, first=threw)
            options.append((predicate.loss + 1, Mutation(node, edits, "extension"), predicate.rarity))

    if flips is not None:
        # A condition that threw is best avoided by being false.
        present = np.array([visit.value is not False for visit in sample.visits])
        to_false, to_true = flips * present, flips * ~present
        if not is_literal(node) and to_false.max() > 0:
            extend("&&", sample.table.best(-to_false, to_false.sum(), room - 1))
        for predicate in sample.table.best(to_true - to_false, to_false.sum(), max(room, len(words(node.text)))):
            kept = len(words(predicate.text)) - distance(node.text, predicate.text)
            edits = replace_expression(node, predicate.text, predicate.binds)
            kind = "constant" if is_literal(node) else "condition"
            options.append((predicate.loss - kept, Mutation(node, edits, kind), predicate.rarity))
    if if_true is not None and not is_literal(node):
        not_true = np.array([visit.value is not True for visit in sample.visits])
        extend("||", sample.table.best(if_true * not_true, 0, room - 1))
    for _, mutation, rarity in sorted(options, key=lambda option: option[0])[:_TRIED]:
        if patch := location.candidate.attempt(mutation, rarity):
            yield patch


def guards(location: Location) -> Iterator[Patch]:
    """A new `if (condition) action`."""
    for gap in gaps(location):
        yield from _guards_at(location, gap)


def _guards_at(location: Location, gap: Gap) -> Iterator[Patch]:
    node, candidate, room = location.node, location.candidate, _room(location) - 3
    if room < 3:
        return
    sample = _Visits(location, gap.running, lambda frame: None)
    helpful = []
    for action in [action for action in actions(location) if action.size < room][:_SCREENED]:
        if (code := location.compile(action.text, None)) and any(mended := sample.mended(code)):
            helpful.append((action.size + action.rarity - 16 * sum(mended), action, code, mended))
    options = []
    for _, action, code, mended in sorted(helpful, key=lambda each: each[0])[:_FITTED]:
        gains = sample.gains(code, mended)
        for predicate in sample.table.best(gains, 0, room - action.size) if gains is not None else ():
            loss = predicate.loss + action.size + action.rarity
            options.append((loss, predicate.text, action.text, predicate.rarity + action.rarity))
    for _, condition, statement, rarity in sorted(options)[:_TRIED]:
        text = f"if ({condition}) {statement}"
        edits = gap.edits(text)
        after = apply(candidate.unit.text, edits, Span(node.start, max(node.end, edits[-1].span.end)))
        traits = traits_of("guard", node.text, after, rarity)
        branch = else_if(node, condition, statement) if statement.startswith("return") and not gap.is_last else ()
        if branch and len(words(branch[0].text)) <= location.context.allowance:  # a longer one is hard to give in steps
            edits, traits = branch, traits._replace(kind="branch", tokens=len(words(text)))
        guard = location.compile(text, None) if candidate.is_worth(traits) else None
        if guard and (fitness := location.test(gap.running(guard))):
            yield Patch(edits, traits, fitness)


def restrictions(location: Location) -> Iterator[Patch]:
    """A condition on a statement or an else branch that always runs."""
    node, parent = location.node, location.node.parent
    sample = _Visits(location, lambda code: code, location.hole.original)
    if parent is None or (skipping := sample.gains(lambda frame: None)) is None:
        return
    predicates = sample.table.best(-skipping, skipping.sum(), _room(location) - 3)
    for predicate in sorted(predicates, key=lambda predicate: predicate.loss)[:2]:
        head = f"if ({predicate.text})"
        if node.field == "alternative":
            mutation = Mutation(parent, (insert(parent.children[-2].end, " " + head),), "restriction")
        else:
            mutation = Mutation(node, (insert(node.start, head + " "),), "restriction")
        if patch := location.candidate.attempt(mutation, predicate.rarity):
            yield patch


def _room(location: Location) -> float:
    """How many tokens a change here may have and still be worth trying."""
    return min(location.candidate.reach, location.context.cost_to_beat - location.candidate.cost)


def _opposite_of(condition: Code, if_thrown: bool) -> Code:
    def opposite(frame: Any) -> bool:
        try:
            return not condition(frame)
        except Interrupted:
            return if_thrown

    return opposite
