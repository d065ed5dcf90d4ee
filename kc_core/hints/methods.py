"""The methods of one file, each judged by itself with the helpers and fields that it uses."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kc_core.errors import LimitError
from kc_core.hints.assessing import AMBIGUOUS, INCOMPLETE, UNKNOWN, Assessment, Assessor, Checkpoint
from kc_core.hints.results import MethodReport, State
from kc_core.java.outline import Method
from kc_core.java.syntax import Span
from kc_core.java.units import Unit
from kc_core.model.problems import Problems

RECOGNISE = ""  # in place of a student's choice of problem
_REMEMBERED = 2048


class MethodAssessor:
    """Remembers each method's assessment by its text, so an edit costs only the methods that it affects."""

    def __init__(self, problems: Problems, assessor: Assessor, run: bool) -> None:
        self._problems = problems
        self._assessor = assessor
        self._run = run
        self._remembered: OrderedDict[tuple[object, ...], Assessment] = OrderedDict()

    def assess(
        self, method: Method, choice: str | None, folders: tuple[str, ...], checkpoint: Checkpoint
    ) -> Assessment:
        key = (method.unit_text, method.owner, choice, folders)
        if key not in self._remembered:
            checkpoint()
            try:
                self._remembered[key] = self._examine(method.unit(), choice, folders, checkpoint)
            except LimitError as error:
                self._remembered[key] = Assessment(State.SKIPPED, f"skipped: {error}")
            if len(self._remembered) > _REMEMBERED:
                self._remembered.popitem(last=False)
        self._remembered.move_to_end(key)
        return self._remembered[key]

    def with_rule_hints(self, method: Method, found: Assessment) -> Assessment:
        """For a method that compiles, in a file that the rules cannot read as a whole."""
        unit = method.unit() if found.state in (State.UNKNOWN, State.AMBIGUOUS) else None
        if unit is None or unit.typed.errors:
            return found
        hints = (hint for hint in self._assessor.rule_hints(unit) if unit.entry.span.contains(hint.span))
        return replace(found, hints=tuple(hints))

    def _examine(
        self, unit: Unit | None, choice: str | None, folders: Sequence[str], checkpoint: Checkpoint
    ) -> Assessment:
        if unit is None:
            return INCOMPLETE
        candidates = self._problems.candidates(unit)
        problem = next((candidate for candidate in candidates if candidate.key == choice), None)
        found = UNKNOWN
        if problem is None and choice is not None:
            problem, offered = self._problems.recognise(unit, self._run, folders)
            found = AMBIGUOUS if offered else found
        if problem:
            found = self._assessor.assess(unit, problem.suite, problem.key, checkpoint)
        return replace(found, candidates=tuple(candidate.key for candidate in candidates))


def in_file(name: str, method: Method, span: Span) -> tuple[str, Span]:
    return name, method.to_file(span)


def method_reports(methods: Sequence[Method], assessments: Sequence[Assessment]) -> list[MethodReport]:
    """With spans in the file. A helper's mistake is told once, by the first problem that uses it."""
    pairs = list(zip(methods, assessments, strict=True))
    users = {piece: method.name for method, found in pairs if found.is_judged for piece in method.pieces[1:]}
    reports = []
    told: set[Span] = set()
    for method, found in pairs:
        if method.span in users and not found.problem:
            found = Assessment(State.HELPER, f"checked as part of {users[method.span]}", candidates=found.candidates)
        placed = (hint.moved(partial(in_file, "", method)) for hint in found.hints)
        hints = tuple(hint for hint in placed if hint.span not in told)
        told.update(hint.span for hint in hints)
        notes = tuple(replace(note, span=method.to_file(note.span)) for note in found.notes)
        about = (found.state, found.summary, found.problem, found.candidates)
        reports.append(MethodReport(method.name, method.name_span, method.span, *about, hints, notes))
    return reports
