"""A failing unit to a checked change and the case that it is about: one fix, or the first of several steps."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from kc_core.hints.blame import Blame, blame, failures_of, telling_edits
from kc_core.hints.findings import Change
from kc_core.hints.repair.acceptance import Edited, compiled
from kc_core.hints.repair.guidance import guidance_for
from kc_core.hints.repair.idioms import OWN, RARE
from kc_core.hints.repair.mutations import is_one_mutation
from kc_core.hints.repair.search import Repair, search
from kc_core.hints.repair.steps import plan_steps
from kc_core.hints.titles import REARRANGEMENTS
from kc_core.interpreter.program import Program
from kc_core.java.edits import Edits, TextEdit, apply
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.model.model import Model
from kc_core.problems.case import Suite
from kc_core.problems.grading import Failure

_VOUCHED_FOR = frozenset({"rule", "remembered", "text"})
_NEW_CONDITIONS = frozenset({"guard", "branch", "restriction", "extension", "condition"})
_REMEMBERED_STEPS = 256
_STEPS = 50_000  # for each case, on code that is expected to pass


@dataclass(frozen=True)
class Diagnosis:
    failure: Failure  # the one to show
    places: dict[Node, float]  # the probability of the fault at each
    change: Change | None = None
    is_offered: bool = True  # False for a repair that is too large and cannot be split into steps


class Fixer:
    """Remembers the rest of each path that it has begun, so that a student who follows the steps gets to its end."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._paths: OrderedDict[tuple[str, Suite], list[Edits]] = OrderedDict()

    def diagnose(
        self,
        unit: Unit,
        program: Program,
        suite: Suite,
        failure: Failure,
        problem_key: str | None,
        checkpoint: Callable[[], None] = lambda: None,
        share: float = 1.0,
        in_steps: bool = True,
    ) -> Diagnosis:
        """`share` scales the search's budget. Without `in_steps`, a large repair comes whole."""
        repair, places = None, {}
        steps = self._paths.get((unit.text, suite), [])
        if not steps:
            searched = search(unit, program, suite, guidance_for(self._model, unit, problem_key), checkpoint, share)
            repair, places = searched.repair, searched.places
        if repair and not repair.is_small and in_steps:
            steps = plan_steps(unit, repair, lambda goal: all(case.passes(goal, _STEPS) for case in suite.strict))
        edited = compiled(unit, steps[0]) if steps else repair.fixed if repair else None
        if edited is None:
            return Diagnosis(failure, places)
        if len(steps) > 1:
            self._paths[apply(unit.text, steps[0]), suite] = steps[1:]
            if len(self._paths) > _REMEMBERED_STEPS:
                self._paths.popitem(last=False)
        blamed = _blamed(unit, edited, repair, lambda: failures_of(program, suite, failure))
        kind = _kind(unit, program, edited.edits[blamed.edit], repair) if repair else ""
        is_roundabout = repair is not None and _is_roundabout(edited.edits[blamed.edit], repair)
        change = Change(unit, edited.edits, edited.unit, blamed.edit, kind, max(len(steps) - 1, 0), is_roundabout)
        return Diagnosis(blamed.failure, places, change, bool(steps or (repair and repair.is_small)))


def _blamed(unit: Unit, edited: Edited, repair: Repair | None, failures: Callable[[], Iterator[Failure]]) -> Blame:
    """A broken rule is told first, if any example shows it: it is surely wrong, and can be explained."""
    likeliest = telling_edits(unit, edited.edits)
    if repair:
        links = [repair.links_of(edit)[-1] for edit in edited.edits]
        likeliest.sort(key=lambda number: links[number].surprise)
        by_rules = [number for number in likeliest if links[number].patch.traits.kind == "rule"]
        if by_rules and (blamed := blame(unit, edited, by_rules, failures())).is_shown:
            return blamed
    return blame(unit, edited, likeliest, failures())


def _is_roundabout(edit: TextEdit, repair: Repair) -> bool:
    """Whether the edit passes without being likely to be what the student meant."""
    links = repair.links_of(edit)
    kind, _, rarity, _ = links[0].patch.traits
    if len(links) > 1:
        return True
    if kind in _VOUCHED_FOR:
        return False
    if kind in _NEW_CONDITIONS and rarity > (RARE if repair.fixed.unit.is_whole else OWN):
        return True
    return len(repair.path) > 2 and len({link.patch.traits.kind for link in repair.path}) > 1


def _kind(unit: Unit, program: Program, edit: TextEdit, repair: Repair) -> str:
    """The VAE gets the credit only for an edit that it proposed and that no plain mutation would have made."""
    links = repair.links_of(edit)
    kind = links[0].patch.traits.kind
    if len(links) > 1 or (kind in REARRANGEMENTS and len(repair.path) > 1):
        return ""  # its words would describe only a part of the change
    return "replacement" if kind == "vae" and is_one_mutation(unit, program, edit) else kind
