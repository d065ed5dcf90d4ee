"""Blames each failed attempt of one student at one problem, from the surest source that has an answer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from rapidfuzz.distance import Indel

from kc_core.hints.fixing import Fixer
from kc_core.hints.places import head, subject, subject_after, touched, underline
from kc_core.hints.rules.catalogue import violations_in
from kc_core.interpreter.program import Rejected, compile_unit
from kc_core.java.edits import words
from kc_core.java.layout import is_statement, operator_of
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.mastery.attempts import Basis, Fault
from kc_core.mastery.blame.changes import changes_between, edits_of
from kc_core.mastery.blame.isolating import (
    UNCALIBRATED_STEPS,
    Isolated,
    Isolation,
    Version,
    is_telling,
    statement_of,
    steps_for,
)
from kc_core.mastery.blame.naming import ENDLESS, WRONG_ORDER, name_crash, name_mistake
from kc_core.mastery.blame.quoting import quote, quote_mended, stretch_to_show
from kc_core.model.model import Model
from kc_core.model.problems import Problem
from kc_core.problems.case import Suite, Verdict
from kc_core.problems.grading import Failure, first_failure, grade

_CONFIRMATIONS = 48  # run beside the problem's cases, which can be too few to tell a fix from a fluke
_QUICK_CASES = 3  # looked at on a small budget before the whole suite is
_LATER_ATTEMPTS = 4  # failing ones, whose changes may still have mended something
_SEARCH_AGAIN_AFTER = 12  # tokens changed since code for which no fix was found
_LEAST_CASES = 10  # with fewer, a search finds some change that passes them by chance
_PLAIN_SIZE = 12  # tokens; a larger fix in several statements may hide a simpler fault
_SEARCH_SHARE, _SECOND_OPINION_SHARE = 0.06, 0.02  # of a hint's budget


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
    return _Blamer(model, problem, problem.suite_for(history[-1][0])).blame(history)


class _Blamer:
    def __init__(self, model: Model, problem: Problem, suite: Suite) -> None:
        self._fixer = Fixer(model)
        self._problem = problem
        self._unfixable: Version | None = None  # the last on which the search failed
        self._suite = suite
        spread = suite.confirmations[:: 1 + len(suite.confirmations) // _CONFIRMATIONS]
        self._cases = sorted([*suite.cases, *spread], key=lambda case: case.size)

    def blame(self, history: Sequence[tuple[Unit, bool]]) -> list[Blame | Conflict | None]:
        """It works backwards, so that a later attempt's fix can serve an earlier one."""
        blames: list[Blame | Conflict | None] = [None] * len(history)
        passing: list[Version] = []  # the next code to pass, and later attempts with their fixes
        later: list[Version] = []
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
            blame = self._find(version, passing, later)
            if blame and blame.mended:
                passing.append(blame.mended)
            blames[position] = blame
            later.insert(0, version)
        return blames

    def _find(self, version: Version, passing: Sequence[Version], later: Sequence[Version]) -> Blame | None:
        """A change that mends only some cases can be a fluke, so it comes after every source that is surer."""
        nearest = min(passing, key=lambda other: _distance(version, other), default=None)
        isolation = nearest and Isolation(version, nearest)
        if own := isolation and isolation.whole_fix():
            is_tangled = len({statement_of(change) for change in own.changes}) > 1 and own.size > _PLAIN_SIZE
            simpler = self._by_search(version, own.size // 2) if is_tangled else None
            return simpler or _blame(Basis.OWN_CHANGE, version, own)
        if blame := self._by_search(version) or _by_rule(version):
            return blame
        part = (isolation and isolation.partial_fix()) or _mended_later(version, later)
        return _blame(Basis.OWN_CHANGE, version, part) if part else _by_crash(version)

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

    def _by_search(self, version: Version, most_tokens: float = inf) -> Blame | None:
        """The fix that the student's hint would give, with that hint's KC."""
        if len(self._suite.strict) < _LEAST_CASES and not self._suite.is_exhaustive:
            return None
        if self._unfixable and _distance(self._unfixable, version) < _SEARCH_AGAIN_AFTER:
            return None
        unit, key = version.unit, self._problem.key
        share = _SEARCH_SHARE if most_tokens == inf else _SECOND_OPINION_SHARE
        diagnosis = self._fixer.diagnose(
            unit, version.program, self._suite, version.failure, key, share=share, in_steps=False
        )
        change = diagnosis.change
        changes = changes_between(unit.root, change.fixed.root) if change else []
        mended = version.changed(changes) if 0 < sum(one.size for one in changes) <= most_tokens else None
        if not change or not mended:
            self._unfixable = version
            return None
        place = change.edits[change.main].span
        main = min(changes, key=lambda one: abs(one.span.start - place.start) + abs(one.span.end - place.end))
        blame = _blame(Basis.CHECKED_FIX, version, Isolated(changes, main, mended, diagnosis.failure.case, True))
        return replace(blame, node=change.node, unit=change.fixed)


def _mended_later(version: Version, later: Sequence[Version]) -> Isolated | None:
    """Part of the change to an attempt that still failed, if it mends some cases and breaks none."""
    for other in later[:_LATER_ATTEMPTS]:
        isolation = Isolation(version, other)
        found = isolation.whole_fix() or isolation.partial_fix()
        if found and set(found.mended.failing) < set(version.failing) and is_telling(version, found.mended):
            return replace(found, is_complete=not found.mended.failing)
    return None


def _by_rule(version: Version) -> Blame | None:
    """A pattern that is wrong whatever the problem, in code that is known to fail."""
    unit = version.unit
    violation = next(iter(violations_in(unit)), None)
    if violation is None:
        return None
    edited = version.edited(violation.edits) if violation.edits else None
    changes = changes_between(unit.root, edited.unit.root) if edited else []
    if changes and (mended := version.changed(changes)):
        case = next(filter(mended.passes, version.failing), version.failure.case)
        return _blame(Basis.RULE, version, Isolated(changes, changes[0], mended, case, not mended.failing))
    span = head(violation.node)
    fault = Fault(Basis.RULE, span, wrong=quote(unit, span), example=version.failure.result.describe())
    return Blame(fault, subject(violation.node), unit)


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
    together = [change for change in isolated.changes if statement_of(change) is statement_of(isolated.main)]
    # Of the edits in one statement, a bracket or a `!` only serves another.
    edit = max(
        edits_of(together), key=lambda edit: len(words(unit.text[slice(*edit.span)] + edit.text.strip("(){}! ")))
    )
    shown = stretch_to_show(unit, isolated.changes, isolated.main)
    fault = Fault(
        basis=basis,
        span=underline(touched(unit, edit)),
        mistake=name_mistake(isolated.main, together, isolated.changes, unit, mended),
        wrong=quote(unit, shown),
        corrected=quote_mended(unit, shown, mended, edits),
        example=version.example(isolated.case),
        is_whole_fix=isolated.is_complete and all(shown.contains(change.span) for change in isolated.changes),
    )
    node, holder = subject_after(mended, edits, edits.index(edit)), mended
    if not any(change.added for change in together):
        removed = isolated.main.old[0]
        if is_statement(removed) or operator_of(removed) in ("&&", "||"):  # what is left says nothing about these
            node, holder = subject(removed), unit
    if fault.mistake == WRONG_ORDER:  # each test is right by itself
        node = next((above for above in (node, *node.ancestors()) if above.kind == "if_statement"), node)
    return Blame(fault, node, holder, isolated.mended if isolated.is_complete else None)


def _distance(one: Version, other: Version) -> int:
    return Indel.distance(one.words, other.words)
