"""The class that is open, and how the instructor has chosen to see it. Every screen reads from this."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stderr
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from kc_core.exports.options import ReadOptions
from kc_core.exports.reader import read_export
from kc_core.exports.roster import in_section
from kc_core.exports.submissions import Export
from kc_core.mastery.analysis import analyse_class, for_assignment
from kc_core.mastery.results import ClassAnalysis
from kc_core.model.folder import load_model, shipped_folder
from kc_core.model.kc_editing import rename_kc
from kc_core.model.model import Model
from kc_core.parallel import workers
from kc_core.presentation.privacy import Disguise
from kc_core.progress import Progress

if TYPE_CHECKING:
    from kc_core.hints.hinter import Hinter
    from kc_core.hints.results import MethodReport

T = TypeVar("T")


@dataclass(frozen=True)
class Request:
    export: Path
    model: Path | None = None
    options: ReadOptions = ReadOptions()  # noqa: RUF009
    jobs: int = 0
    cluster: str | None = None
    section: str | None = None


class Classroom:
    """While names are hidden, `whole` and `analysis` are masked copies, so no screen can show a name."""

    def __init__(self, request: Request, model: Model, analysis: ClassAnalysis, export: Export | None = None) -> None:
        """`export` is the whole class, where `analysis` is of one section."""
        self.request = request
        self.model = model
        self.hide_names = False
        self.kc_names = {kc.id: kc.name for kc in model.kcs}
        self._export = export or analysis.export
        self._analyses: dict[int | None, ClassAnalysis] = {None: analysis}  # by position in `whole.assignments`
        self._masked: dict[int | None, ClassAnalysis] = {}
        self._chosen: int | None = None
        self._hinting = threading.Lock()

    @property
    def whole(self) -> ClassAnalysis:
        return self._shown(None)

    @property
    def analysis(self) -> ClassAnalysis:
        """Of `assignment` alone, where one is chosen."""
        return self._shown(self._chosen)

    @property
    def assignment(self) -> str | None:
        return None if self._chosen is None else self.whole.assignments[self._chosen]

    def prepare_assignment(self, position: int | None) -> None:
        """It can take a second, so call it from a thread before `choose_assignment`."""
        if position is not None and position not in self._analyses:
            whole = self._analyses[None]
            self._analyses[position] = for_assignment(whole, whole.assignments[position])

    def choose_assignment(self, position: int | None) -> None:
        self._chosen = position

    def _shown(self, position: int | None) -> ClassAnalysis:
        if self.hide_names and position not in self._masked:
            self._masked[position] = self._disguise.masked(self._analyses[position])
        return (self._masked if self.hide_names else self._analyses)[position]

    @property
    def model_folder(self) -> Path:
        return self.request.model or shipped_folder()

    def name_of(self, student: str) -> str:
        return self.whole.export.name_of(student)

    def title_of(self, problem: str) -> str:
        return self.whole.problems[problem].title

    def rename(self, kc: int, name: str) -> None:
        rename_kc(self.model_folder, kc, name)
        self.kc_names[kc] = " ".join(name.split())

    def reports_on(self, student: str, position: int, interrupted: Callable[[], bool]) -> list[MethodReport]:
        """What a student's editor would say about the attempt. It can take a second, so call it from a thread."""
        from kc_core.hints.hinter import Abandoned

        attempt = self._analyses[self._chosen].students[student].attempts[position]
        problem = self.model.problems.get(attempt.problem) if attempt.problem else None
        choices = {problem.signature.name: problem.key} if problem else {}
        try:
            with self._hinting:
                methods = self._hinter.analyse(attempt.submission.code, choices, interrupted).methods
        except Abandoned:
            return []
        return [method for method in methods if method.name in choices] or list(methods)

    def shown(self, result: T) -> T:
        """Anything that was worked out from the real code, as it may be shown now."""
        return self._disguise.masked(result) if self.hide_names else result

    @cached_property
    def _disguise(self) -> Disguise:
        return Disguise(self._export, renumber=False)

    @cached_property
    def _hinter(self) -> Hinter:
        from kc_core.hints.hinter import Hinter

        return Hinter(self.model)


def open_classroom(request: Request, progress: Progress) -> Classroom:
    progress("Reading the export", 0, 0)
    export = read_export(request.export, request.options)
    model = load_model(request.model)
    # Worker processes inherit stderr, and the stand-in that Textual puts there has no file descriptor.
    with redirect_stderr(sys.__stderr__), workers(request.jobs, request.cluster):
        return Classroom(request, model, analyse_class(in_section(export, request.section), model, progress), export)
