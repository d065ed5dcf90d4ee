"""Blames each failed attempt of one student at one problem, from the surest source that has an answer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import Indel

from kc_core.behaviour.program import Rejected, compile_unit
from kc_core.hints.fixing import Fixer
from kc_core.hints.places import head, subject, subject_after, touched, underline
from kc_core.hints.rules.catalogue import breaches_in
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.mastery.attempts import Basis, Fault
from kc_core.mastery.blame.changes import changes_between, edits_of
from kc_core.mastery.blame.isolating import UNCALIBRATED_STEPS, Isolated, Isolation, Version, steps_for
from kc_core.mastery.blame.naming import ENDLESS, name_crash, name_mistake
from kc_core.mastery.blame.quoting import quote, quote_mended
from kc_core.model.model import Model
from kc_core.model.problems import Problem
from kc_core.problems.case import Verdict
from kc_core.problems.grading import Failure, first_failure, grade

_CONFIRMATIONS = 48  # run beside the problem's cases, which can be too few to tell a fix from a fluke
_QUICK_CASES = 3  # looked at on a small budget before the whole suite is
_LATER_ATTEMPTS = 4  # failing ones, whose changes may still have mended something
_SEARCH_AGAIN_AFTER = 12  # tokens changed since code for which no fix was found
_SEARCH_SHARE = 0.1  # of a hint's budget


@dataclass(frozen=True)
class Blame:
    fault: Fault  # without its KC; its span indexes the unit's text
    node: Node  # whose KC is at fault: as in a hint, the corrected code where there is any
    unit: Unit  # that holds `node`
    mended: Version | None = None  # where that passes


class Conflict:
    """The export fails code that passes every example."""


def blame_history(
    history: Sequence[tuple[Unit, bool]], model: Model, problem: Problem
) -> list[Blame | Conflict | None]:
    """For each of a student's units in order, given with whether it passed."""
    if all(passed for _, passed in history):
        return [None] * len(history)
    return _Blamer(model, problem).blame(history)


class _Blamer:
    def __init__(self, model: Model, problem: Problem) -> None:
        self._fixer = Fixer(model)
        self._problem = problem
        self._suite = suite = problem.suite
        spread = suite.confirmations[:: 1 + len(suite.confirmations) // _CONFIRMATIONS]
        self._cases = sorted([*suite.cases, *spread], key=lambda case: case.size)

    def blame(self, history: Sequence[tuple[Unit, bool]]) -> list[Blame | Conflict | None]:
        """It works backwards, so that a later attempt's fix can serve an earlier one."""
        blames: list[Blame | Conflict | None] = [None] * len(history)
        passing: list[Version] = []  # the next code to pass, and later attempts with their fixes
        later: list[Version] = []
        unfixable: Version | None = None
        steps = UNCALIBRATED_STEPS
        first = next(position for position, (_, passed) in enumerate(history) if not passed)
        for position in reversed(range(first, len(history) if self._cases else 0)):
            unit, passed = history[position]
            try:
                version = Version(unit, compile_unit(unit), self._cases, steps)
            except Rejected:
                continue
            if passed:
                steps = steps_for(version.program, self._cases)
                passing, later = [Version(unit, version.program, self._cases, steps)], []
                continue
            verdict = self._grade(version)
            if verdict is not Verdict.FAIL:
                blames[position] = Conflict() if verdict is Verdict.PASS else None
                continue
            blame = _by_own_change(version, passing, later)
            if not blame and not (unfixable and _distance(unfixable, version) < _SEARCH_AGAIN_AFTER):
                blame = self._by_search(version)
                unfixable = unfixable if blame else version
            if blame and blame.mended:
                passing.append(blame.mended)
            blames[position] = blame or _by_crash(version) or _by_rule(version)
            later.insert(0, version)
        return blames

    def _grade(self, version: Version) -> Verdict:
        """A hint's verdict, or a stricter one. Sets the failure of code that fails, whose case may be new to it."""
        quick = (Failure(case, case.check(version.program, version.steps)) for case in version.failing[:_QUICK_CASES])
        failure = next((one for one in quick if one.result.verdict is Verdict.FAIL and not one.result.missing), None)
        if failure is None:
            graded = grade(version.program, self._suite, count=False)
            failure = graded.failure
            if graded.verdict is Verdict.PASS:
                failure = first_failure(version.program, self._suite.confirmations)
            if failure is None:
                return graded.verdict
        version.fail_on(failure)
        return Verdict.FAIL

    def _by_search(self, version: Version) -> Blame | None:
        """The fix that the student's hint would give, with that hint's KC."""
        unit, key = version.unit, self._problem.key
        diagnosis = self._fixer.diagnose(
            unit, version.program, self._suite, version.failure, key, share=_SEARCH_SHARE, in_steps=False
        )
        change = diagnosis.change
        changes = changes_between(unit.root, change.fixed.root) if change else []
        if not change or not changes or not (mended := version.changed(changes)):
            return None
        place = change.edits[change.main].span
        main = min(changes, key=lambda one: abs(one.span.start - place.start) + abs(one.span.end - place.end))
        blame = _blame(Basis.CHECKED_FIX, version, Isolated(changes, main, mended, diagnosis.failure.case, True))
        return replace(blame, node=change.node, unit=change.fixed)


def _by_own_change(version: Version, passing: Sequence[Version], later: Sequence[Version]) -> Blame | None:
    """A change that mends only some cases can be a fluke, so a rule that mends some goes before it."""
    nearest = min(passing, key=lambda other: _distance(version, other), default=None)
    isolation = nearest and Isolation(version, nearest)
    if isolation and (found := isolation.whole_fix()):
        return _blame(Basis.OWN_CHANGE, version, found)
    if blame := _by_rule(version, must_mend=True):
        return blame
    if isolation and (found := isolation.partial_fix()):
        return _blame(Basis.OWN_CHANGE, version, found)
    for other in later[:_LATER_ATTEMPTS]:
        isolation = Isolation(version, other)
        found = isolation.whole_fix() or isolation.partial_fix()
        if found and set(found.mended.failing) < set(version.failing):
            return _blame(Basis.OWN_CHANGE, version, replace(found, is_complete=not found.mended.failing))
    return None


def _by_rule(version: Version, must_mend: bool = False) -> Blame | None:
    """A pattern that is wrong whatever the problem, in code that is known to fail."""
    unit = version.unit
    for breach in breaches_in(unit):
        edited = version.edited(breach.edits) if breach.edits else None
        changes = changes_between(unit.root, edited.unit.root) if edited else []
        mended = version.changed(changes) if changes else None
        case = next(filter(mended.passes, version.failing), None) if mended else None
        if must_mend and not case:
            continue
        if mended:
            isolated = Isolated(changes, changes[0], mended, case or version.failing[0], not mended.failing)
            return _blame(Basis.RULE, version, isolated)
        span, example = head(breach.node), version.failure.result.describe()
        return Blame(Fault(Basis.RULE, span, wrong=quote(unit, span), example=example), subject(breach.node), unit)
    return None


def _by_crash(version: Version) -> Blame | None:
    result = version.failure.result
    stopped, exception = result.outcome.node, result.outcome.exception
    if stopped is None or not (exception or result.outcome.endless):
        return None
    node, mistake = subject(stopped.get("condition") or stopped), name_crash(exception) if exception else ENDLESS
    fault = Fault(Basis.CRASH, head(node), None, mistake, quote(version.unit, head(node)), None, result.describe())
    return Blame(fault, node, version.unit)


def _blame(basis: Basis, version: Version, isolated: Isolated) -> Blame:
    unit, mended, edits = version.unit, isolated.mended.unit, edits_of(isolated.changes)
    # Of a wrapping's two edits, one may be only a bracket.
    edit = max(
        edits_of([isolated.main]), key=lambda edit: len((unit.text[slice(*edit.span)] + edit.text).strip("(){} "))
    )
    fault = Fault(
        basis=basis,
        span=underline(touched(unit, edit)),
        mistake=name_mistake(isolated.main, isolated.changes, unit),
        wrong=quote(unit, edit.span),
        corrected=quote_mended(unit, edit.span, mended, edits),
        example=version.example(isolated.case),
        is_whole_fix=isolated.is_complete and len(isolated.changes) == 1,
    )
    node = subject_after(mended, edits, edits.index(edit))
    return Blame(fault, node, mended, isolated.mended if isolated.is_complete else None)


def _distance(one: Version, other: Version) -> int:
    return Indel.distance(one.words, other.words)
