"""A whole project: which problem it is, and how it does on that problem's examples and on its own tests."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from kc_core.errors import LimitError
from kc_core.hints.assessing import AMBIGUOUS, UNKNOWN, Assessment, Assessor, Checkpoint
from kc_core.hints.results import Hint, MethodReport, Note
from kc_core.java.errors import CompileError
from kc_core.java.project import Project
from kc_core.java.syntax import Span
from kc_core.java.units import Unit
from kc_core.model.problem import Problem
from kc_core.model.problems import Problems
from kc_core.problems.own_tests import joined, suite_of_tests
from kc_core.problems.projects import ProjectFiles


class ProgramAssessor:
    """Of one version of one project. Each answer is worked out once, whichever file asks."""

    def __init__(self, files: ProjectFiles, problems: Problems, assessor: Assessor, run: bool) -> None:
        self.files = files
        self.past_limit: str | None = None
        try:
            self.project = Project.parse(files.sources)
        except LimitError as error:  # its methods can still be judged one by one
            self.project, self.past_limit = Project.parse({"": ""}), str(error)
        self._problems = problems
        self._assessor = assessor
        self._run = run
        self._assessments: dict[str | None, Assessment] = {}

    @cached_property
    def unit(self) -> Unit | None:
        """None where it does not compile."""
        return None if self.project.typed.errors else Unit.whole(self.project)

    def errors_in(self, name: str) -> list[CompileError]:
        located = ((self.project.locate(error.span), error) for error in self.project.typed.errors)
        return [error._replace(span=span) for (file, span), error in located if file == name]

    def assess(self, choice: str | None, checkpoint: Checkpoint) -> Assessment:
        if choice not in self._assessments:
            checkpoint()
            self._assessments[choice] = (
                self._examine(self.unit, choice, checkpoint) if self.unit and self.unit.methods else UNKNOWN
            )
        return self._assessments[choice]

    def rule_hints(self, name: str) -> list[Hint]:
        """For a file that compiles, though another may not."""
        if self.unit:
            return self.placed(self._rule_hints, name)
        alone = Unit.whole(Project.parse({name: self.files.sources[name]}))
        return [hint.moved(alone.project.locate) for hint in self._assessor.rule_hints(alone)]

    def heading(self, name: str) -> tuple[str, Span] | None:
        """The name that a file's report stands at: its public or first class, or else its first method."""
        classes = [symbol for symbol in self.project.typed.classes.values() if symbol.node and not symbol.outer]
        declarations = [symbol.node for symbol in sorted(classes, key=lambda each: "public" not in each.modifiers)]
        for declaration in [*declarations, *(self.unit.methods if self.unit else ())]:
            node = declaration.get("name") if declaration else None
            if node and (place := self.project.locate(node.span))[0] == name:
                return node.text, place[1]
        return None

    def report(self, found: Assessment, name: str) -> MethodReport | None:
        if (heading := self.heading(name)) is None:
            return None
        located = ((self.project.locate(note.span), note) for note in found.notes)
        notes = tuple(Note(span, note.message) for (file, span), note in located if file == name)
        hints = tuple(self.placed(found.hints, name))
        summary = found.summary
        if found.hints and not hints:
            summary += f"; see {self.project.locate(found.hints[0].span)[0].rpartition('/')[2]}"
        whole_file = Span(0, len(self.files.sources[name]))
        return MethodReport(*heading, whole_file, found.state, summary, found.problem, found.candidates, hints, notes)

    def placed(self, hints: Sequence[Hint], name: str) -> list[Hint]:
        locate = self.project.locate
        return [hint.moved(locate) for hint in hints if locate(hint.span)[0] == name]

    @cached_property
    def _rule_hints(self) -> list[Hint]:
        return self._assessor.rule_hints(self.unit) if self.unit else []

    def _examine(self, unit: Unit, choice: str | None, checkpoint: Checkpoint) -> Assessment:
        problem: Problem | None = self._problems.get(choice) if choice else None
        offered: Sequence[Problem] = [problem] if problem else []
        if self._run and choice is not None and not problem:
            problem, offered = self._problems.recognise_program(unit, self.files.folders)
        suites = [suite_of_tests(unit, self.files.tests, self.files.pairs, self.files.data)] if self._run else []
        if problem and problem.is_whole and problem.has_examples:
            suites.append(problem.suite_for(unit))
        else:
            problem = None
        suite = joined(suites)
        if suite.cases or suite.skipped:
            found = self._assessor.assess(unit, suite, problem.key if problem else None, checkpoint)
        else:
            found = AMBIGUOUS if offered else UNKNOWN
        return replace(found, candidates=tuple(each.key for each in offered))
