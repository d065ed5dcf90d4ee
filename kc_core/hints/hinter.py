"""A source file to a report on each of its methods."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType

from kc_core.errors import LimitError
from kc_core.hints.checking import check_examples
from kc_core.hints.findings import Finding
from kc_core.hints.judging import Judge
from kc_core.hints.places import node_at, subject
from kc_core.hints.results import Analysis, Fix, Hint, MethodReport, State
from kc_core.hints.wording import word
from kc_core.java.edits import TextEdit
from kc_core.java.outline import Method, Outliner
from kc_core.java.syntax import Span
from kc_core.java.units import Unit
from kc_core.model.kcs import KnowledgeComponent
from kc_core.model.manifest import Depth
from kc_core.model.model import Model
from kc_core.model.problems import Problem
from kc_core.problems.grading import first_failure

_REMEMBERED_METHODS = 2048
_RECOGNISE = ""  # in place of a student's choice of problem
_SUMMARIES = {
    State.PASSES: "{problem}: passes all {total} examples",
    State.FAILS: "{problem}: passes {passed} of {total} examples",
    State.NOT_RUN: "{problem}: not run, so hints are less sure",
    State.NOT_STARTED: "{problem}: not started",
    State.INCOMPLETE: "not checked until it compiles",
    State.UNKNOWN: "checked for common mistakes (not a known problem)",
    State.AMBIGUOUS: "choose which problem this solves",
}


class Abandoned(Exception):
    """The caller no longer wants the analysis."""


@dataclass(frozen=True)
class Verdict:
    """Spans index the unit's text."""

    state: State
    summary: str
    passed: int = 0
    total: int = 0
    hints: tuple[Hint, ...] = ()
    problem: str | None = None
    candidates: tuple[str, ...] = ()


@dataclass(frozen=True)
class Judgement:
    state: State
    passed: int = 0
    total: int = 0
    findings: tuple[Finding, ...] = ()


def _never() -> bool:
    return False


class Hinter:
    """Remembers each method's verdict by its text, so an edit costs only the methods that it affects."""

    def __init__(self, model: Model, run: bool = True, depth: Depth | None = None) -> None:
        self._model = model
        self._judge = Judge(model, run)
        self._run = run
        self._outliner = Outliner()
        self._depth = depth if depth and model.manifest.depth.allows(depth) else model.manifest.depth
        self._verdicts: OrderedDict[tuple[str, str, str | None], Verdict] = OrderedDict()

    def analyse(
        self,
        text: str,
        choices: Mapping[str, str | None] = MappingProxyType({}),
        interrupted: Callable[[], bool] = _never,
    ) -> Analysis:
        """`choices` gives, by method name, the key of the problem that the student says it solves, or None for none."""
        methods = self._outliner.outline(text)
        verdicts = [self._remembered(method, choices.get(method.name, _RECOGNISE), interrupted) for method in methods]
        judged = {
            piece: method.name
            for method, verdict in zip(methods, verdicts, strict=True)
            if verdict.state in (State.PASSES, State.FAILS, State.NOT_RUN)
            for piece in method.pieces[1:]
        }
        reports = []
        told: set[Span] = set()
        for method, verdict in zip(methods, verdicts, strict=True):
            if method.span in judged and not verdict.problem:
                verdict = Verdict(
                    State.HELPER, f"checked as part of {judged[method.span]}", candidates=verdict.candidates
                )
            placed = (_in_file(hint, method) for hint in verdict.hints)
            # A helper's mistake is told once: by the problem that uses it, or else by the helper itself.
            hints = tuple(h for h in placed if h.span not in told and (verdict.problem or method.span.contains(h.span)))
            told.update(hint.span for hint in hints)
            about = (verdict.state, verdict.summary, verdict.problem, verdict.candidates)
            reports.append(MethodReport(method.name, method.name_span, method.span, *about, hints))
        return Analysis(tuple(reports))

    def judge(self, unit: Unit, problem: Problem, interrupted: Callable[[], bool] = _never) -> Verdict:
        def checkpoint() -> None:
            if interrupted():
                raise Abandoned

        checked = check_examples(unit, problem if self._run else None)
        found: tuple[Finding, ...] = ()
        if checked.program and checked.failure and (failure := first_failure(checked.program, problem.suite.cases)):
            found = (self._judge.explain(unit, checked.program, problem.suite, failure, problem.key, checkpoint),)
        elif checked.state is State.NOT_RUN:
            found = self._judge.without_running(unit, problem.key)
        return self._verdict(unit, Judgement(checked.state, checked.passed, checked.total, found), problem)

    def kc_at(self, text: str, offset: int) -> tuple[Span, KnowledgeComponent] | None:
        """The piece of code at an offset within a method's body, and the KC that it shows."""
        method = next(
            (method for method in self._outliner.outline(text) if method.span.start <= offset < method.span.end), None
        )
        unit = method.unit() if method else None
        if method is None or unit is None:
            return None
        inside = offset - method.span.start
        token = node_at(unit, Span(inside, inside + 1))
        if token.children or token.kind in "{}" or not unit.entry["body"].span.contains(token.span):
            return None
        node = subject(token)
        return method.to_file(node.span), self._model.kcs.of(node, unit)

    def _remembered(self, method: Method, choice: str | None, interrupted: Callable[[], bool]) -> Verdict:
        key = (method.unit_text, method.owner, choice)
        if key not in self._verdicts:
            if interrupted():
                raise Abandoned
            try:
                self._verdicts[key] = self._examine(method.unit(), choice, interrupted)
            except LimitError as error:
                self._verdicts[key] = Verdict(State.SKIPPED, f"skipped: {error}")
            if len(self._verdicts) > _REMEMBERED_METHODS:
                self._verdicts.popitem(last=False)
        self._verdicts.move_to_end(key)
        return self._verdicts[key]

    def _examine(self, unit: Unit | None, choice: str | None, interrupted: Callable[[], bool]) -> Verdict:
        if unit is None:
            return Verdict(State.INCOMPLETE, _SUMMARIES[State.INCOMPLETE])
        candidates = self._model.problems.candidates(unit)
        problem = next((candidate for candidate in candidates if candidate.key == choice), None)
        state = State.UNKNOWN
        if problem is None and choice is not None:
            recognition = self._model.problems.recognise(unit, self._run)
            problem = recognition.problem
            state = State.AMBIGUOUS if recognition.candidates else state
        if problem:
            verdict = self.judge(unit, problem, interrupted)
        else:
            verdict = self._verdict(unit, Judgement(state, findings=self._judge.rule_findings(unit)), None)
        return replace(verdict, candidates=tuple(candidate.key for candidate in candidates))

    def _verdict(self, unit: Unit, judgement: Judgement, problem: Problem | None) -> Verdict:
        key = problem.key if problem else None
        summary = _SUMMARIES[judgement.state].format(problem=key, passed=judgement.passed, total=judgement.total)
        hints = tuple(word(finding, unit, self._depth) for finding in judgement.findings)
        return Verdict(judgement.state, summary, judgement.passed, judgement.total, hints, key)


def _in_file(hint: Hint, method: Method) -> Hint:
    fix = hint.fix
    if fix:
        edits = (TextEdit(method.to_file(edit.span), edit.text) for edit in fix.edits)
        fix = Fix(fix.title, tuple(sorted(edits, key=lambda edit: edit.span)))
    return replace(hint, span=method.to_file(hint.span), fix=fix, related=tuple(map(method.to_file, hint.related)))
