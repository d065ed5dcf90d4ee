"""Changes that need a new condition. The site is made to act otherwise at one visit at a time, which shows where
the condition must hold; only the conditions that fit that are then really tried."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from kc_core.behaviour.program import Code, Interrupted
from kc_core.hints.repair.atoms import Atoms, Condition, Weights
from kc_core.hints.repair.draft import Site, Step
from kc_core.hints.repair.pool import Pool
from kc_core.hints.repair.substitutions import CHANGE_OF_KIND, Gap, actions, gaps
from kc_core.hints.repair.workbench import spread
from kc_core.java.edits import Edits, apply, distance, insert, words
from kc_core.java.layout import PRECEDENCE, SIMPLE_STATEMENTS, bracket, extend_expression, replace_expression
from kc_core.java.units import is_literal

_FAILING, _PASSING = 16, 36  # examples
_VISITS = 4  # of each example
_ACTIONS = 10
_TRIED = 4
_BREAKING = 2  # how much worse it is to break an example than to leave one failing


class _Visit(NamedTuple):
    example: int
    number: int
    frame: Any
    value: Any


class _Visits:
    """A sample of the times that `patch`'s code is reached."""

    def __init__(self, site: Site, patch: Callable[[Code], Code], usual: Code) -> None:
        self._site, self._patch, self._usual = site, patch, usual
        draft = site.draft
        self._failing = dict.fromkeys(site.failing + spread(draft.failing, _FAILING))
        passing = dict.fromkeys(site.passing + spread(draft.passing, _PASSING))
        self._loss = -_BREAKING * len(draft.passing) / max(len(passing), 1) / len(draft.failing)
        self.visits = [visit for number in self._failing for visit in self._record(number)]
        self._failing_visits = len(self.visits)
        self.visits += [visit for number in passing for visit in self._record(number)]

    def gains(self, unusual: Code) -> Weights | None:
        """For each visit, the share of the draft's failures that running `unusual` there removes. None if none."""
        fixing = [self._passes(visit, unusual) for visit in self.visits[: self._failing_visits]]
        if not any(fixing):
            return None
        chances = Counter(visit.example for visit, fixes in zip(self.visits, fixing, strict=False) if fixes)
        shares = [
            fixes and 1 / chances[v.example] / len(self._failing) for v, fixes in zip(self.visits, fixing, strict=False)
        ]
        losses = [0 if self._passes(visit, unusual) else self._loss for visit in self.visits[self._failing_visits :]]
        return np.array(shares + losses, np.float32)

    def atoms(self, pool: Pool) -> Atoms:
        return Atoms(self._site, pool, [visit.frame for visit in self.visits])

    def _record(self, example: int) -> list[_Visit]:
        visits: list[_Visit] = []

        def record(frame: Any) -> Any:
            visits.append(_Visit(example, len(visits), frame.copy(), None))
            value = self._usual(frame)
            visits[-1] = visits[-1]._replace(value=value)
            return value

        self._run(example, record)
        self._site.draft.bench.spend(2 * len(visits))
        return visits if len(visits) <= _VISITS else visits[: _VISITS // 2] + visits[-_VISITS // 2 :]

    def _passes(self, visit: _Visit, unusual: Code) -> bool:
        usual, turns = self._usual, iter(range(visit.number, -1, -1))
        return self._run(visit.example, lambda frame: usual(frame) if next(turns, 1) else unusual(frame))

    def _run(self, example: int, code: Code) -> bool:
        hole, bench = self._site.hole, self._site.draft.bench
        hole.code = self._patch(code)
        bench.left -= 1.5
        return bench.passes(hole.program, example)


def refinements(site: Site, pool: Pool) -> Iterator[Step]:
    """A condition replaced, or narrowed with && or widened with ||."""
    node, draft, original = site.node, site.draft, site.hole.original
    if site.type != "boolean":
        return
    sample = _Visits(site, lambda code: code, original)
    # A condition that threw is best avoided by being false.
    present = np.array([visit.value is not False for visit in sample.visits])
    threw = any(visit.value is None for visit in sample.visits)
    flips = sample.gains(_opposite_of(original, False))
    if_true = sample.gains(_opposite_of(original, True)) if threw else flips
    options: list[tuple[float, Edits, float]] = []
    if flips is not None or if_true is not None:
        atoms, room, size = sample.atoms(pool), _room(site), len(words(node.text))

        def extend(operator: str, conditions: Iterator[Condition]) -> None:
            for condition in conditions:
                operand = bracket(condition.text, condition.binds, PRECEDENCE[operator])
                edits = extend_expression(node, operator, operand, first=threw)
                options.append((condition.merit + 1, edits, condition.surcharge))

        if flips is not None:
            to_false, to_true = flips * present, flips * ~present
            if not is_literal(node) and to_false.max() > 0:
                extend("&&", atoms.best(-to_false, to_false.sum(), room - 1))
            for condition in atoms.best(to_true - to_false, to_false.sum(), max(room, size)):
                change = distance(node.text, condition.text) - len(words(condition.text))
                edits = replace_expression(node, condition.text, condition.binds)
                options.append(
                    (condition.merit + change, edits, condition.surcharge + 0.5 + CHANGE_OF_KIND * is_literal(node))
                )
        if if_true is not None and not is_literal(node):
            not_true = np.array([visit.value is not True for visit in sample.visits])
            extend("||", atoms.best(if_true * not_true, 0, room - 1))
    for _, edits, surcharge in sorted(options, key=lambda option: option[0])[:_TRIED]:
        if step := draft.attempt(node, edits, surcharge):
            yield step


def guards(site: Site, pool: Pool) -> Iterator[Step]:
    """A new `if (condition) action`, or a condition on a statement that has none."""
    for gap in gaps(site):
        yield from _guards_at(site, gap, pool)


def _guards_at(site: Site, gap: Gap, pool: Pool) -> Iterator[Step]:
    draft, room = site.draft, _room(site) - 3
    if room < 3:
        return
    sample = _Visits(site, gap.running, lambda frame: None)
    atoms = None
    options: list[tuple[float, str, float]] = []
    for action in [action for action in actions(site, pool) if action.size < room][:_ACTIONS]:
        code = site.compile(action.text, None)
        if code and (gains := sample.gains(code)) is not None:
            atoms = atoms or sample.atoms(pool)
            for condition in atoms.best(gains, 0, room - action.size):
                merit, surcharge = (
                    condition.merit + action.size + action.surcharge,
                    condition.surcharge + action.surcharge,
                )
                options.append((merit, f"if ({condition.text}) {action.text}", surcharge))
    for _, text, surcharge in sorted(options)[:_TRIED]:
        code = site.compile(text, None)
        if code and (trial := site.test(gap.running(code))):
            edits = gap.edits(text)
            size = distance(
                site.node.text,
                apply(draft.unit.text, edits, site.node.span._replace(end=max(site.node.end, edits[-1].span.end))),
            )
            if draft.bench.is_worth(draft, size, surcharge):
                yield Step(edits, size + surcharge, trial)


def restrictions(site: Site, pool: Pool) -> Iterator[Step]:
    """A condition on a statement or an else branch that always runs."""
    node = site.node
    is_else = node.field == "alternative" and node.kind != "if_statement" and not site.type
    if is_else or (node.kind in SIMPLE_STATEMENTS and node.parent and node.parent.kind == "block"):
        sample = _Visits(site, lambda code: code, site.hole.original)
        if (skipping := sample.gains(lambda frame: None)) is not None:
            conditions = sample.atoms(pool).best(-skipping, skipping.sum(), _room(site) - 3)
            for condition in sorted(conditions, key=lambda condition: condition.merit)[:2]:
                head = f"if ({condition.text})"
                edit = (
                    insert(node.parent.children[-2].end, " " + head)
                    if is_else and node.parent
                    else insert(node.start, head + " ")
                )
                if step := site.draft.attempt(
                    node.parent if is_else and node.parent else node, (edit,), condition.surcharge
                ):
                    yield step


def _room(site: Site) -> float:
    """How many tokens a change here may have and still be worth trying."""
    return min(site.draft.allowance, site.draft.bench.cost_to_beat - site.draft.cost)


def _opposite_of(condition: Code, if_thrown: bool) -> Code:
    def opposite(frame: Any) -> bool:
        try:
            return not condition(frame)
        except Interrupted:
            return if_thrown

    return opposite
