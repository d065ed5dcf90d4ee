"""Of a fix's edits and the failing cases, the pair that is about one fault."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from kc_core.hints.repair.acceptance import Edited, compiled
from kc_core.interpreter.program import Program
from kc_core.java.edits import Edits
from kc_core.java.units import Unit
from kc_core.problems.case import Case, Suite, Verdict
from kc_core.problems.grading import Failure

_FAILURES = 16


class Blame(NamedTuple):
    edit: int
    failure: Failure
    is_shown: bool  # running the case has shown that this edit bears on it


def steps_for(case: Case) -> int:
    """Enough for ordinary code, and few enough that an endless loop costs little."""
    return 2000 + 50 * case.size


def failures_of(program: Program, suite: Suite, first: Failure) -> Iterator[Failure]:
    """The simplest few, run only as they are asked for."""
    yield first
    suspected = (case for case in suite.cases if case is not first.case and not case.passes(program, steps_for(case)))
    for case in islice(suspected, _FAILURES):
        result = case.check(program, steps_for(case))
        if result.verdict is Verdict.FAIL and not result.missing:
            yield Failure(case, result)


def telling_edits(unit: Unit, edits: Edits) -> list[int]:
    """A bracket only serves another edit, so it is no place of its own."""
    return [n for n, edit in enumerate(edits) if (unit.text[slice(*edit.span)] + edit.text).strip("(){} \t\r\n")] or [0]


def blame(unit: Unit, fixed: Edited, likeliest: Sequence[int], failures: Iterator[Failure]) -> Blame:
    """`likeliest` are the edits to choose from. Best is one that mends a case by itself."""
    edits, seen = fixed.edits, []
    is_one = len(telling_edits(unit, edits)) == 1
    alone = {n: fixed if is_one else _compiling(unit, edits, n, keep=True) for n in likeliest}
    for failure in failures:
        seen.append(failure)
        for number, edited in alone.items():
            if edited and failure.case.passes(edited.program, steps_for(failure.case)):
                return Blame(number, failure, True)
    # Next best is a case that goes wrong in just the same way after all the other edits, but not after this one too.
    others = {n: _compiling(unit, edits, n, keep=False) for n in likeliest}
    for failure in seen:
        before = failure.result.describe()
        if symptom(failure.case, fixed) != before:
            for number, edited in others.items():
                if is_one or (edited and symptom(failure.case, edited) == before):
                    return Blame(number, failure, True)
    return Blame(likeliest[0], seen[0], False)


def _compiling(unit: Unit, edits: Edits, number: int, keep: bool) -> Edited | None:
    """The code with only one edit, or with all but it. A neighbour goes with it if that is the other bracket."""
    for start, end in ((number, number + 1), (number, number + 2), (max(number - 1, 0), number + 1)):
        chosen = edits[start:end] if keep else edits[:start] + edits[end:]
        if chosen and (edited := compiled(unit, chosen)):
            return edited
    return None


def symptom(case: Case, edited: Edited) -> str:
    return case.check(edited.program, steps_for(case)).describe()
