"""Delta debugging: the smallest part of a later change that puts failing code right, found by running the parts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from kc_core.errors import LimitError
from kc_core.interpreter.program import DEFAULT_STEPS, Program, Rejected, compile_unit
from kc_core.java.edits import Edits, words
from kc_core.java.layout import is_statement
from kc_core.java.syntax import Node
from kc_core.java.units import Unit, is_literal
from kc_core.mastery.blame.changes import Change, changes_between, edits_of
from kc_core.problems.case import Case, Verdict
from kc_core.problems.grading import Failure

MOST_REMOVED, MOST_ADDED = 30, 45  # tokens in one change; more is a rewrite, which points at nothing
MOST_PLACES = 4  # statements
MOST_CHANGES = 24  # between two versions, for their parts to be tried together
_WATCHED = 12  # failing cases on which a part is scored
_LEAST_SHARE = 1 / 4  # of those, for a part that mends only some
_TARGETS = 3  # single cases for which a mending part is sought
_STEP_ALLOWANCE = 20  # times the steps that a passing run has taken
_LEAST_STEPS = 500
UNCALIBRATED_STEPS = 3000  # where no version passes


@dataclass(eq=False)
class Version:
    """Code that compiles, and the cases that it is compared on."""

    unit: Unit
    program: Program
    cases: Sequence[Case]
    steps: int  # enough for a right run of any case; an endless loop is cut short there
    failure: Failure = field(init=False)  # the simplest; only once it is known to fail

    @cached_property
    def failing(self) -> list[Case]:
        """Also those that it outruns the steps on."""
        return [case for case in self.cases if not case.passes(self.program, self.steps)]

    @cached_property
    def words(self) -> tuple[str, ...]:
        return words(self.unit.text)

    def fail_on(self, failure: Failure) -> None:
        self.failure = failure
        if failure.case not in self.cases:
            self.cases = [failure.case, *self.cases]
        self.failing = [failure.case, *(case for case in self.failing if case is not failure.case)]

    def example(self, case: Case) -> str:
        """How it fails this case or, where that would take long to see, the simplest."""
        result = case.check(self.program, self.steps)
        return (result if result.verdict is Verdict.FAIL else self.failure.result).describe()

    def changed(self, changes: Sequence[Change]) -> Version | None:
        return self.edited(edits_of(changes))

    def edited(self, edits: Edits) -> Version | None:
        """None where the result does not compile, or is no longer the problem's method."""
        try:
            unit = self.unit.edited(edits)
            if unit is None or not (unit.is_whole or unit.signature == self.unit.signature):
                return None
            return Version(unit, compile_unit(unit), self.cases, self.steps)
        except (Rejected, LimitError):
            return None

    def passes(self, case: Case) -> bool:
        return case.passes(self.program, self.steps)


@dataclass(frozen=True)
class Isolated:
    changes: Sequence[Change]  # none can be left out
    main: Change  # the one to show
    mended: Version
    case: Case  # that fails without `main`, and passes with all the changes
    is_complete: bool  # otherwise it mends some cases and breaks none

    @property
    def size(self) -> int:
        return sum(change.size for change in self.changes)


def is_telling(version: Version, mended: Version) -> bool:
    """Whether a part of a fix mends enough to be the reason for the failure, and not a corner case."""
    return len(mended.failing) <= (1 - _LEAST_SHARE) * len(version.failing)


def steps_for(program: Program, cases: Sequence[Case]) -> int:
    """A budget for versions of a program that passes, from what its largest cases take."""
    used = [program.steps_used for case in cases[-3:] if case.passes(program)]
    return max(_LEAST_STEPS, min(DEFAULT_STEPS, _STEP_ALLOWANCE * max(used, default=0)))


class Isolation:
    """Tries parts of the change from a failing version to a later one. Each part is compiled once."""

    def __init__(self, version: Version, later: Version) -> None:
        self._version = version
        self._later = later
        self._changes = changes_between(version.unit.root, later.unit.root)
        self._versions: dict[frozenset[Change], Version | None] = {frozenset(self._changes): later}
        failing, out_of_reach = set(version.failing), set(later.failing)
        self._mendable = [case for case in version.failing if case not in out_of_reach]
        self._watched = self._mendable[:: 1 + len(self._mendable) // _WATCHED]
        self._kept = [case for case in version.cases if case not in failing and case not in out_of_reach]
        self._gains: dict[Change, list[Case]] = {}

    def whole_fix(self) -> Isolated | None:
        """The fewest changes that do all the good that the later version does."""
        if not self._mendable:
            return None
        small = [change for change in self._changes if _is_small(change) and self._keeps_most([change])]
        for change in sorted(small, key=lambda change: change.size)[:MOST_CHANGES]:
            self._gains[change] = self._gain(change)
            if len(self._gains[change]) == len(self._watched) and self._mends([change], self._mendable):
                return self._isolated([change], change, self._mendable[0], True)
        return self._narrowed(self._mendable, True)

    def partial_fix(self) -> Isolated | None:
        """After `whole_fix` found none: one change that mends many cases, or else the few that mend a single one."""
        best = max(filter(_is_no_guess, self._gains), key=lambda change: len(self._gains[change]), default=None)
        if best and self._gains[best] and len(self._gains[best]) >= _LEAST_SHARE * len(self._watched):
            return self._isolated([best], best, self._gains[best][0], False)
        targets = dict.fromkeys(self._watched[:: 1 + len(self._watched) // _TARGETS])
        parts = (self._narrowed([case], False) for case in targets)
        return next(
            (part for part in parts if part and _is_no_guess(part.main) and is_telling(self._version, part.mended)),
            None,
        )

    def _narrowed(self, cases: Sequence[Case], is_whole: bool) -> Isolated | None:
        needed = self._needed(cases)
        if not needed:
            return None
        main = max(needed, key=lambda change: len(self._gains.get(change, ())))
        if self._gains.get(main):
            return self._isolated(needed, main, self._gains[main][0], is_whole)
        concerned = [one for one in needed if not self._passes([rest for rest in needed if rest is not one], cases[0])]
        return self._isolated(needed, min(concerned or needed, key=_aptness), cases[0], is_whole)

    def _needed(self, cases: Sequence[Case]) -> list[Change]:
        """Drops every change without which these cases still pass and none breaks. Empty where a rewrite is left."""
        if len(self._changes) > MOST_CHANGES:
            return []
        needed = list(self._changes)
        # Declarations go last, as they cannot be dropped while their uses stay.
        for change in sorted(needed, key=lambda change: (_declares(change), -change.size)):
            rest = [other for other in needed if other is not change]
            if rest and self._mends(rest, cases):
                needed = rest
            elif not _is_small(change):
                return []
        places = {statement_of(change) for change in needed if not _declares(change)}
        return needed if len(places) <= MOST_PLACES and self._keeps_most(needed) else []

    def _keeps_most(self, changes: Sequence[Change]) -> bool:
        """Whether the result is still mostly the failing code."""
        removed, added = sum(change.removed for change in changes), sum(change.added for change in changes)
        return max(removed, added) < len(self._version.words) - removed

    def _gain(self, change: Change) -> list[Case]:
        """The watched cases that one change mends; none if it breaks another."""
        changed = self._changed([change])
        mended = [case for case in self._watched if changed.passes(case)] if changed else []
        return mended if mended and self._mends([change], []) else []

    def _mends(self, changes: Sequence[Change], cases: Sequence[Case]) -> bool:
        changed = self._changed(changes)
        return changed is not None and all(map(changed.passes, cases)) and all(map(changed.passes, self._kept))

    def _passes(self, changes: Sequence[Change], case: Case) -> bool:
        changed = self._changed(changes)
        return changed is not None and changed.passes(case)

    def _changed(self, changes: Sequence[Change]) -> Version | None:
        key = frozenset(changes)
        if key not in self._versions:
            self._versions[key] = self._version.changed(changes)
        return self._versions[key]

    def _isolated(self, changes: Sequence[Change], main: Change, case: Case, is_whole: bool) -> Isolated | None:
        mended = self._version.changed(changes) if len(changes) == len(self._changes) else self._changed(changes)
        return Isolated(changes, main, mended, case, is_whole) if mended else None


def _is_small(change: Change) -> bool:
    return change.removed <= MOST_REMOVED and change.added <= MOST_ADDED


def _is_no_guess(change: Change) -> bool:
    """A fixed answer in place of a computed one is right on some cases by luck."""
    return not (len(change.new) == 1 and is_literal(change.new[0]) and not all(map(is_literal, change.old)))


def _declares(change: Change) -> bool:
    return any(node.kind.endswith("_declaration") for node in change.new) and not change.old


def _aptness(change: Change) -> tuple[bool, bool, int]:
    """Lowest for the change that says most about the fault: not a helper's declaration, and not a mere removal."""
    return _declares(change), not change.added, -change.size


def statement_of(change: Change) -> Node | Change:
    """The statement in which a change lies; the change itself where it adds or removes statements."""
    if any(map(is_statement, (*change.old, *change.new))):
        return change
    return next(filter(is_statement, (change.parent, *change.parent.ancestors())), change)
