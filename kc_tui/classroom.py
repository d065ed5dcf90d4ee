"""The class that is open, and how the instructor has chosen to see it. Every screen reads from this."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from kc_core.errors import KcError
from kc_core.exports.options import ReadOptions
from kc_core.exports.reader import read_export
from kc_core.exports.records import natural
from kc_core.exports.roster import in_section
from kc_core.exports.submissions import Export
from kc_core.mastery.analysis import analyse_class, first_look, for_assignment
from kc_core.mastery.results import ClassAnalysis
from kc_core.model.folder import load_model, shipped_folder
from kc_core.model.kc_editing import edit_kcs
from kc_core.model.kcs import KnowledgeComponents
from kc_core.model.model import Model
from kc_core.parallel import workers
from kc_core.presentation.cells import Column
from kc_core.presentation.privacy import Disguise
from kc_core.progress import Progress
from kc_tui.feedback import Feedback, feedback_on

if TYPE_CHECKING:
    from kc_core.hints.hinter import Hinter

T = TypeVar("T")
_WORTH_WORKERS = 3_000  # submissions: a first look at fewer is over about as soon as workers have started
# By position in `assignments`, or None for all of them, and by whether names are hidden.
Views = dict[tuple[int | None, bool], ClassAnalysis]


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
        self.checking: int | None = None if analysis.is_checked else 0  # in %, while failures are being checked
        self._export = export or analysis.export
        self.sections = sorted(self._export.sections, key=natural)
        self._views: Views = {(None, False): analysis}
        self._chosen: int | None = None
        self._hinting = threading.Lock()

    @property
    def whole(self) -> ClassAnalysis:
        return self._view(self._views, None, self.hide_names)

    @property
    def analysis(self) -> ClassAnalysis:
        """Of `assignment` alone, where one is chosen."""
        return self._view(self._views, self._chosen, self.hide_names)

    @property
    def assignment(self) -> str | None:
        return None if self._chosen is None else self.whole.assignments[self._chosen]

    @property
    def is_masked_already(self) -> bool:
        return (self._chosen, True) in self._views

    def prepare_mask(self) -> None:
        """Like the other `prepare` methods, it can take seconds, so call it from a thread."""
        self._prepare(self._views, self._chosen, hidden=True)

    def prepare_assignment(self, position: int | None) -> None:
        self._prepare(self._views, position, self.hide_names)

    def choose_assignment(self, position: int | None) -> None:
        self._chosen = position

    def prepare_checked(self, progress: Progress) -> Views:
        """The class with every failure checked, for `adopt`."""
        with _workers(self.request):
            views: Views = {(None, False): analyse_class(self._views[None, False].export, self.model, progress)}
        self._prepare(views, self._chosen, self.hide_names)
        return views

    def adopt(self, views: Views) -> None:
        self._views, self.checking = views, None

    def _prepare(self, views: Views, position: int | None, hidden: bool) -> None:
        self._view(views, None, hidden)
        self._view(views, position, hidden)

    def _view(self, views: Views, position: int | None, hidden: bool) -> ClassAnalysis:
        if hidden and (position, True) not in views:
            views[position, True] = self._disguise.masked(self._view(views, position, False))
        elif position is not None and (position, False) not in views:
            whole = views[None, False]
            views[position, False] = for_assignment(whole, whole.assignments[position])
        return views[position, hidden]

    @property
    def model_folder(self) -> Path:
        return self.request.model or shipped_folder()

    def name_of(self, student: str) -> str:
        return self.whole.export.name_of(student)

    def title_of(self, problem: str) -> str:
        return self.whole.problems[problem].title

    def heading_of(self, column: Column) -> str:
        return "In general" if column is None else column if isinstance(column, str) else self.kc_names[column]

    def edit_kcs(self, change: Callable[[KnowledgeComponents], KnowledgeComponents]) -> None:
        """Saves the change in the model. New names show at once; anything else needs the class to be reopened."""
        if self.model_folder.resolve() == shipped_folder().resolve():
            raise KcError("The shipped model's KCs cannot be changed. Open the class with a --model of your own.")
        self.kc_names |= {kc.id: kc.name for kc in edit_kcs(self.model_folder, change)}

    def feedback_on(self, student: str, position: int, interrupted: Callable[[], bool]) -> Feedback:
        """From the real code, so pass it through `shown`. It can take a second, so call it from a thread."""
        attempt = self._view(self._views, self._chosen, False).students[student].attempts[position]
        problem = self.model.problems.get(attempt.problem) if attempt.problem else None
        with self._hinting:
            return feedback_on(attempt.submission, problem, self._hinter, interrupted)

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
    """With a first look, unless the cache has every failure checked."""
    progress("Reading the export", 0, 0)
    export = read_export(request.export, request.options)
    model = load_model(request.model)
    shown = in_section(export, request.section)
    with _workers(request) if len(shown.submissions) > _WORTH_WORKERS else nullcontext():
        return Classroom(request, model, first_look(shown, model, progress), export)


@contextmanager
def _workers(request: Request) -> Iterator[None]:
    # Worker processes inherit stderr, and the stand-in that Textual puts there has no file descriptor.
    with redirect_stderr(sys.__stderr__), workers(request.jobs, request.cluster):
        yield
