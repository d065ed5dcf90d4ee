"""What one search teaches: which places, tasks and patches led to a fix, and which fix the student meant."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from random import Random
from typing import NamedTuple

from kc_core.hints.repair.acceptance import Edited
from kc_core.hints.repair.context import spread
from kc_core.hints.repair.features import Features
from kc_core.hints.repair.guidance import Guidance
from kc_core.hints.repair.patch import Patch
from kc_core.hints.repair.ranking import Task
from kc_core.hints.repair.search import Branch, Link, Observer, search
from kc_core.interpreter.program import compile_unit
from kc_core.java.edits import apply, distance, words
from kc_core.java.layout import is_value
from kc_core.java.syntax import Node, Span
from kc_core.java.units import Unit
from kc_core.training.ranker.faults import Fault

_DESCENTS = 60  # of one search


class Choice(NamedTuple):
    options: Sequence[Features]
    right: Sequence[int]


class TaskChoice(NamedTuple):
    places: Sequence[Features]
    tasks: Sequence[tuple[int, str]]  # a place and an operator
    right: Sequence[int]


@dataclass
class Observations:
    problem_key: str
    places: list[Choice] = field(default_factory=list)
    tasks: list[TaskChoice] = field(default_factory=list)
    descents: list[tuple[Features, bool]] = field(default_factory=list)
    fixes: list[Choice] = field(default_factory=list)
    efforts: list[tuple[str, float, float]] = field(default_factory=list)  # an activity, its runs and its other work


class _Tried(NamedTuple):
    task: Task
    text: str
    features: Features
    is_partial: bool


class _Recorder(Observer):
    def __init__(self, observations: Observations, wants_every_fix: bool) -> None:
        self.wants_every_fix = wants_every_fix
        self.observations = observations
        self.tried: dict[Branch, list[_Tried]] = {}
        self.fixes: dict[tuple[str, ...], list[Features]] = {}

    def worked(self, activity: str, runs: float, other_work: float) -> None:
        self.observations.efforts.append((activity, runs, other_work))

    def patched(self, branch: Branch, task: Task, patch: Patch, features: Features) -> None:
        is_partial = patch.fitness is None or patch.fitness.remaining > 0
        text = apply(branch.candidate.unit.text, patch.edits)
        self.tried.setdefault(branch, []).append(_Tried(task, text, features, is_partial))

    def fixed(self, fixed: Edited, path: tuple[Link, ...], blemishes: Features) -> None:
        self.fixes.setdefault(_bare(fixed.unit.text), []).append(_cost_features(path) | blemishes)


def observe(fault: Fault, guidance: Guidance, share: float = 1.0) -> Observations:
    found, original = Observations(fault.problem_key), fault.unit.text
    recorder = _Recorder(found, wants_every_fix=fault.meant is not None)
    repair = search(fault.unit, compile_unit(fault.unit), fault.suite, guidance, share=share, observer=recorder).repair
    # The last patch's own text, since braces may have been added to the fix.
    goals = [apply(original, repair.path[-1].edits), repair.fixed.unit.text] if repair else []
    goals += [fault.meant] if fault.meant else []
    descents = []
    for branch, tried in recorder.tried.items():
        start, ranking = branch.candidate.unit.text, branch.ranking
        ahead = [goal for goal in goals if _leads(original, start, goal)]
        if not ahead:
            continue
        useful = [any(_leads(start, each.text, goal) for goal in ahead) for each in tried]
        descents += [
            (each.features, is_useful) for each, is_useful in zip(tried, useful, strict=True) if each.is_partial
        ]
        if right := {each.task for each, is_useful in zip(tried, useful, strict=True) if is_useful} & set(
            ranking.tasks
        ):
            tasks = [(task.place or 0, task.operator.name) for task in ranking.tasks]
            found.tasks.append(TaskChoice(ranking.features, tasks, sorted(map(ranking.tasks.index, right))))
        if goals and not branch.path and (changed := _changed_places(fault.unit, ranking.places, goals[-1])):
            found.places.append(Choice(ranking.features, changed))
    if repair:
        Random(0).shuffle(descents)
        found.descents = spread(descents, _DESCENTS)
    if fault.meant and len(recorder.fixes) > 1:
        found.fixes = _fix_choices(fault.meant, recorder.fixes)
    return found


def _fix_choices(meant: str, fixes: dict[tuple[str, ...], list[Features]]) -> list[Choice]:
    options = [(tokens, features) for tokens, found in fixes.items() for features in found]
    right = [number for number, (tokens, _) in enumerate(options) if tokens == _bare(meant)]
    return [Choice([features for _, features in options], right)] if right else []


def _cost_features(path: Sequence[Link]) -> Features:
    """As `Ranker.cost` and the search add them up."""
    total: Counter[str] = Counter()
    for link in path:
        kind, tokens, rarity, removed = link.patch.traits
        total.update({kind: 1, "patch": 1, "tokens": tokens, "removed": removed})
        total.update({"rarity": rarity, "surprise": link.surprise})
    return dict(total)


def _leads(start: str, middle: str, goal: str) -> bool:
    """Whether most of the change from `start` to `middle` is towards the goal."""
    return distance(start, goal) - distance(middle, goal) >= 0.7 * distance(start, middle)


def _changed_places(unit: Unit, places: Sequence[Node], goal: str) -> list[int]:
    """The smallest place around each difference; for new statements, those on either side."""
    tokens, new = unit.root.tokens(), words(goal)
    old = [(token, word) for token in tokens for word in words(token.text)]
    changed = set()
    for kind, start, end, _, _ in SequenceMatcher(None, [word for _, word in old], new, autojunk=False).get_opcodes():
        sides = [(start, end - 1)] if end > start else [(at, at) for at in (start - 1, start) if 0 <= at < len(old)]
        for first, last in sides if kind != "equal" else ():
            span = Span(old[first][0].start, old[last][0].end)
            around = [number for number, place in enumerate(places) if place.span.contains(span)]
            if around and (end > start or is_value(places[around[-1]]) or old[start - 1][1] in ";{}"):
                changed.add(around[-1])
    return sorted(changed)


def _bare(text: str) -> tuple[str, ...]:
    return tuple(word for word in words(text) if word not in "(){}")
