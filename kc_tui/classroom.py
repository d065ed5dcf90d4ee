"""The class that is open, and how the instructor has chosen to see it. Every screen reads from this."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stderr
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kc_core.exports.options import ReadOptions
from kc_core.exports.reader import read_export
from kc_core.mastery.analysis import analyse_class
from kc_core.mastery.results import Attempt, ClassAnalysis
from kc_core.model.folder import load_model, shipped_folder
from kc_core.model.kcs import rename_kc
from kc_core.model.model import Model
from kc_core.parallel import workers
from kc_core.presentation.privacy import aliases
from kc_core.progress import Progress

if TYPE_CHECKING:
    from kc_core.hints.hinter import Hinter
    from kc_core.hints.results import MethodReport


@dataclass(frozen=True)
class Request:
    export: Path
    model: Path | None = None
    options: ReadOptions = ReadOptions()  # noqa: RUF009
    jobs: int = 0
    cluster: str | None = None


class Classroom:
    def __init__(self, request: Request, model: Model, analysis: ClassAnalysis) -> None:
        self.request = request
        self.model = model
        self.whole = analysis
        self.analysis = analysis  # of `assignment` alone, where one is chosen
        self.assignment: str | None = None
        self.hide_names = False
        self.kc_names = {kc.id: kc.name for kc in model.kcs}
        self._hinting = threading.Lock()

    @property
    def model_folder(self) -> Path:
        return self.request.model or shipped_folder()

    def name_of(self, student: str) -> str:
        return self._aliases[student] if self.hide_names else student

    def title_of(self, problem: str) -> str:
        return self.whole.problems[problem].title

    def rename(self, kc: int, name: str) -> None:
        rename_kc(self.model_folder, kc, name)
        self.kc_names[kc] = " ".join(name.split())

    def reports_on(self, attempt: Attempt, interrupted: Callable[[], bool]) -> list[MethodReport]:
        """What a student's editor would say about the attempt. It can take a second, so call it from a thread."""
        from kc_core.hints.hinter import Abandoned

        problem = self.model.problems.get(attempt.problem) if attempt.problem else None
        choices = {problem.signature.name: problem.key} if problem else {}
        try:
            with self._hinting:
                methods = self._hinter.analyse(attempt.submission.code, choices, interrupted).methods
        except Abandoned:
            return []
        return [method for method in methods if method.name in choices] or list(methods)

    @cached_property
    def _hinter(self) -> Hinter:
        from kc_core.hints.hinter import Hinter

        return Hinter(self.model)

    @cached_property
    def _aliases(self) -> dict[str, str]:
        return aliases(self.whole.students)


def open_classroom(request: Request, progress: Progress) -> Classroom:
    progress("Reading the export", 0, 0)
    export = read_export(request.export, request.options)
    model = load_model(request.model)
    # Worker processes inherit stderr, and the stand-in that Textual puts there has no file descriptor.
    with redirect_stderr(sys.__stderr__), workers(request.jobs, request.cluster):
        return Classroom(request, model, analyse_class(export, model, progress))
