"""A file of a project to its reports: one for the whole program where that can be judged, or else one a method."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from types import MappingProxyType

from kc_core.hints.assessing import UNKNOWN, Assessment, Assessor, Checkpoint
from kc_core.hints.compile_errors import report_without_methods, stopped_methods
from kc_core.hints.lone_edits import QuietFile
from kc_core.hints.methods import RECOGNISE, MethodAssessor, in_file, method_reports
from kc_core.hints.places import node_at, subject
from kc_core.hints.programs import ProgramAssessor
from kc_core.hints.results import Analysis, Hint, MethodReport, State
from kc_core.hints.traces import Trace, trace_of
from kc_core.java.outline import Method, Outliner
from kc_core.java.survey import survey
from kc_core.java.syntax import Span
from kc_core.java.units import Unit
from kc_core.model.kcs import KnowledgeComponent
from kc_core.model.manifest import Depth
from kc_core.model.model import Model
from kc_core.model.problem import Problem
from kc_core.problems.projects import ProjectFiles

Choices = Mapping[str, str | None]  # by a report's name, the key of the problem that the student says it solves
NO_CHOICES: Choices = MappingProxyType({})
_REMEMBERED_PROJECTS = 4


class Abandoned(Exception):
    """The caller no longer wants the analysis."""


def _never() -> bool:
    return False


class Hinter:
    """Serves one thread at a time, and remembers what it has worked out."""

    def __init__(self, model: Model, run: bool = True, depth: Depth | None = None) -> None:
        self._model = model
        self._run = run
        allowed = depth if depth and model.manifest.depth.allows(depth) else model.manifest.depth
        self._assessor = Assessor(model, run, allowed)
        self._methods = MethodAssessor(model.problems, self._assessor, run)
        self._programs: list[ProgramAssessor] = []
        self._outliner = Outliner()
        self._quiet: QuietFile | None = None
        self._quiet_in: object = None  # its folders and choices

    def analyse(self, text: str, choices: Choices = NO_CHOICES, interrupted: Callable[[], bool] = _never) -> Analysis:
        """A file that stands alone, or bare methods."""
        return self.analyse_file(ProjectFiles.of_text(text), "", choices, interrupted)

    def analyse_file(
        self, files: ProjectFiles, name: str, choices: Choices = NO_CHOICES, interrupted: Callable[[], bool] = _never
    ) -> Analysis:
        """One source file, judged with its project. Raises LimitError for a file past the size limit."""
        checkpoint, text = _checkpoint(interrupted), files.sources[name]
        if analysis := self._after_lone_edit(files, text, choices, checkpoint):
            return analysis
        program = self._program(files)
        whole = program.assess(_choice_for(program, name, choices), checkpoint)
        report = program.report(whole, name) if whole.state is not State.UNKNOWN else None
        if whole.problem and self._model.problems[whole.problem].suite.cases:
            return Analysis((report,) if report else ())

        methods, errors = self._outliner.outline(text), program.errors_in(name)
        stopped = stopped_methods(methods, errors, text)
        assessments = [stopped.get(method) or self._assess(method, files, choices, checkpoint) for method in methods]
        if errors or program.past_limit:
            assessments = list(map(self._methods.with_rule_hints, methods, assessments))
        reports = by_method = method_reports(methods, assessments)
        if program.past_limit and all(each.state is not State.SKIPPED for each in reports):
            everything = Span(0, len(text))
            reports.append(
                MethodReport("the project", Span(0, 0), everything, State.SKIPPED, f"skipped: {program.past_limit}")
            )
        if errors:
            return Analysis(tuple(reports or [report_without_methods(errors[0], text)]), tuple(errors))
        if whole.is_judged or whole.state is State.NOT_STARTED:
            return Analysis(_beside_tests(report, reports))
        if report and not any(each.problem for each in reports):
            reports = [report]
        if not reports or any(each.state in (State.UNKNOWN, State.AMBIGUOUS) for each in reports):
            reports = _with_rule_hints(reports, program, name)
        if reports == by_method and whole == UNKNOWN and not program.past_limit and _stands_alone(files):
            classes = survey(text).classes
            if len(classes) <= 1 and not self._model.problems.may_be_program(classes):
                self._quiet, self._quiet_in = QuietFile(text, methods, classes), (files.folders, dict(choices))
        return Analysis(tuple(reports))

    def traces(self, files: ProjectFiles, name: str, choices: Choices = NO_CHOICES) -> list[tuple[Span, Trace]]:
        """The run of each failing example that has a hint in this file, with the span of the hint."""
        program, checkpoint = self._program(files), _checkpoint(_never)
        shown = {hint.span for hint in self.analyse_file(files, name, choices).hints if hint.example}
        whole = program.assess(_choice_for(program, name, choices), checkpoint)
        found = []
        if whole.failure and program.unit and (hints := program.placed(whole.hints, name)):
            found.append((hints[0].span, trace_of(program.unit, whole.failure, program.project.locate)))
        for method in self._outliner.outline(files.sources[name]) if shown - {span for span, _ in found} else ():
            own = self._assess(method, files, choices, checkpoint)
            if own.failure and own.hints and (unit := method.unit()):
                locate = partial(in_file, name, method)
                found.append((method.to_file(own.hints[0].span), trace_of(unit, own.failure, locate)))
        return [(span, trace) for span, trace in found if span in shown]

    def choices_for(self, files: ProjectFiles, problems: Sequence[Problem]) -> Choices:
        """What a student would choose to say that the project solves these problems."""
        program = self._program(files)
        choices: dict[str, str | None] = {}
        methods = [(m, unit) for text in files.sources.values() for m in Outliner().outline(text) if (unit := m.unit())]
        for problem in problems:
            if problem.is_whole:
                choices |= {heading[0]: problem.key for name in files.sources if (heading := program.heading(name))}
                continue
            fitting = [method for method, unit in methods if problem in self._model.problems.candidates(unit)]
            namesakes = [method for method in fitting if method.name == problem.signature.name]
            choices |= {m.name: problem.key for m in namesakes or fitting if namesakes or m.callers <= {m.name, "main"}}
        return choices

    def judge(self, unit: Unit, problem: Problem, interrupted: Callable[[], bool] = _never) -> Assessment:
        return self._assessor.assess(unit, problem.suite_for(unit), problem.key, _checkpoint(interrupted))

    def kc_at(self, text: str, offset: int) -> tuple[Span, KnowledgeComponent] | None:
        """The piece of code at an offset within a method's body, and the KC that it shows."""
        methods = self._outliner.outline(text)
        method = next((method for method in methods if method.span.start <= offset < method.span.end), None)
        unit = method.unit() if method else None
        if method is None or unit is None:
            return None
        inside = offset - method.span.start
        token = node_at(unit, Span(inside, inside + 1))
        if token.children or token.kind in "{}" or not unit.entry["body"].span.contains(token.span):
            return None
        node = subject(token)
        return method.to_file(node.span), self._model.kcs.of(node, unit)

    def _assess(self, method: Method, files: ProjectFiles, choices: Choices, checkpoint: Checkpoint) -> Assessment:
        return self._methods.assess(method, choices.get(method.name, RECOGNISE), files.folders, checkpoint)

    def _after_lone_edit(
        self, files: ProjectFiles, text: str, choices: Choices, checkpoint: Checkpoint
    ) -> Analysis | None:
        """Typing a whole file and running the rules on it takes fifty times as long, at 2,000 lines."""
        if not self._quiet or not _stands_alone(files) or self._quiet_in != (files.folders, choices):
            return None
        methods = self._outliner.outline(text)
        edited = self._quiet.lone_edit(text, methods)
        if edited is None:
            return None
        own = self._assess(edited, files, choices, checkpoint)
        assessments = [self._assess(method, files, choices, checkpoint) for method in methods]
        if self._methods.with_rule_hints(edited, own) != own or not any(each.problem for each in assessments):
            return None
        self._quiet = replace(self._quiet, text=text, methods=methods)
        return Analysis(tuple(method_reports(methods, assessments)))

    def _program(self, files: ProjectFiles) -> ProgramAssessor:
        program = next((program for program in self._programs if program.files == files), None)
        if program is None:
            program = ProgramAssessor(files, self._model.problems, self._assessor, self._run)
            self._programs = [program, *self._programs[: _REMEMBERED_PROJECTS - 1]]
        return program


def _stands_alone(files: ProjectFiles) -> bool:
    return len(files.sources) == 1 and not files.tests and not files.pairs


def _choice_for(program: ProgramAssessor, name: str, choices: Choices) -> str | None:
    """A choice that was made in any of its files is the whole program's."""
    headings = (heading[0] for other in (name, *program.files.sources) if (heading := program.heading(other)))
    return next((choices[each] for each in headings if each in choices), RECOGNISE)


def _checkpoint(interrupted: Callable[[], bool]) -> Checkpoint:
    def checkpoint() -> None:
        if interrupted():
            raise Abandoned

    return checkpoint


def _beside_tests(tests: MethodReport | None, reports: Sequence[MethodReport]) -> tuple[MethodReport, ...]:
    """A known problem's examples are more than its tests, so their hint is the one that is told."""
    known = [report for report in reports if report.problem]
    if tests and any(report.hints for report in known):
        tests = replace(tests, hints=())
    return (tests, *known) if tests else tuple(known)


def _with_rule_hints(reports: Sequence[MethodReport], program: ProgramAssessor, name: str) -> list[MethodReport]:
    """Each goes to the method that holds it, unless that has been judged already, or else to its class."""
    found = list(reports)
    outside: list[Hint] = []
    for hint in program.rule_hints(name):
        holders = (at for at, report in enumerate(found) if report.span.contains(hint.span))
        at = min(holders, key=lambda at: found[at].span.end - found[at].span.start, default=None)
        if at is None:
            outside.append(hint)
        elif found[at].state in (State.UNKNOWN, State.AMBIGUOUS):
            found[at] = replace(found[at], hints=(*found[at].hints, hint))
    if outside and (report := program.report(UNKNOWN, name)):
        found.insert(0, replace(report, hints=tuple(outside)))
    return found
