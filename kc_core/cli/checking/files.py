"""Paths to checked files."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from kc_core.errors import KcError, LimitError
from kc_core.hints.hinter import NO_CHOICES, Hinter
from kc_core.hints.results import Analysis
from kc_core.hints.traces import Trace
from kc_core.java.positions import Lines
from kc_core.java.syntax import Span
from kc_core.model.folder import course_folder, load_model
from kc_core.model.manifest import Depth
from kc_core.model.model import Model
from kc_core.model.problem import Problem
from kc_core.problems.folders import FoundProject, ProjectFinder, java_files

_MOST_LISTED = 30


@dataclass(frozen=True)
class CheckedFile:
    path: Path
    text: str = ""
    analysis: Analysis = field(default_factory=lambda: Analysis(()))
    error: str | None = None  # why it could not be checked, unless that is a compile error
    project: FoundProject | None = None
    traces: tuple[Trace, ...] = ()

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text)

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, from 1."""
        line, column = self.lines.position(offset)
        return line + 1, column + 1

    def place(self, span: Span) -> str:
        return "{}:{}:{}".format(self.path, *self.position(span.start))

    def sibling(self, name: str) -> CheckedFile:
        """Another file of its project."""
        assert self.project
        return CheckedFile(self.project.root / name, self.project.files.sources[name])


class Checker:
    def __init__(self, model: Path | None, run: bool, depth: Depth | None, problem: str | None, trace: bool) -> None:
        self._model_folder = model
        self._run = run
        self._depth = depth
        self._problem = problem
        self._trace = trace
        self._loaded: dict[Path | None, tuple[Model, Hinter]] = {}

    def check(self, paths: Sequence[Path]) -> Iterator[CheckedFile]:
        """Each file once. A test file stands for the files that it tests."""
        finder = ProjectFinder()
        done: set[Path] = set()
        for path in [file for given in paths for file in _files_at(given)]:
            try:
                project = finder.project_of(path)
            except (KcError, OSError) as error:
                yield CheckedFile(path, error=error.strerror if isinstance(error, OSError) else str(error))
                continue
            name = project.name_of(path)
            wanted = {name: path} if name in project.files.sources else {}
            if not wanted and path in paths:
                wanted = {source: project.root / source for source in project.files.sources}
            for name, shown in wanted.items():
                if project.root / name not in done:
                    done.add(project.root / name)
                    yield self._check(shown, project, name)

    def _check(self, path: Path, project: FoundProject, name: str) -> CheckedFile:
        folder = self._model_folder or course_folder((project.root / name).parent)
        if folder not in self._loaded:
            model = load_model(folder)
            self._loaded[folder] = model, Hinter(model, self._run, self._depth)
        model, hinter = self._loaded[folder]
        try:
            choices = hinter.choices_for(project.files, _named(model, self._problem)) if self._problem else NO_CHOICES
            analysis = hinter.analyse_file(project.files, name, choices)
            traces = tuple(trace for _, trace in hinter.traces(project.files, name, choices)) if self._trace else ()
        except LimitError as error:
            return CheckedFile(path, error=str(error))
        return CheckedFile(path, project.files.sources[name], analysis, analysis.skipped, project, traces)


def exit_code(files: Sequence[CheckedFile]) -> int:
    if any(file.error or file.analysis.errors for file in files):
        return 2
    return int(any(file.analysis.hints for file in files))


def _files_at(path: Path) -> list[Path]:
    found = list(java_files(path)) if path.is_dir() else [path]
    if not found:
        raise KcError(f"{path} holds no .java file")
    return found


def _named(model: Model, name: str) -> list[Problem]:
    if problems := model.problems.named(name):
        return problems
    keys = model.problems.keys
    known = ", ".join(keys[:_MOST_LISTED]) + (", …" if len(keys) > _MOST_LISTED else "")
    raise KcError(f"--problem: the model has no problem called {name}; it has {known}")
