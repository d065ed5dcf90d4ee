"""The application: opens the class, asks what the export leaves unsaid, and holds the keys that work everywhere."""

import asyncio
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual import on, work
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.worker import get_current_worker

from kc_core.errors import KcError
from kc_core.exports.options import AmbiguousDates, AmbiguousScale
from kc_core.progress import Progress
from kc_core.terminal import printable
from kc_tui.classroom import Classroom, Request, Views, open_classroom
from kc_tui.screens.class_screen import ClassScreen
from kc_tui.screens.page import WIDE, OpenKc, OpenStudent, OpenSubmission, Page, Reopen
from kc_tui.screens.waiting import WaitingScreen
from kc_tui.themes import DARK, LIGHT

_CHECK = "check"  # a group of workers
_HIDING = "Hiding names..."


class ClassApp(App[Exception]):
    """Its result is the error that kept the class from opening, if any. Screens are imported when first shown."""

    TITLE = "kc-tui"
    CSS_PATH: ClassVar = ["styles/app.tcss", "styles/pages.tcss", "styles/dialogs.tcss"]
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "search", "Search"),
        Binding("n", "switch_names", "Names"),
        Binding("l", "switch_theme", "Light or dark", show=False),
        Binding("i", "notes", "Notes", show=False),
        Binding("question_mark,f1", "help", "Help"),
        Binding("q", "quit", "Quit"),
    ]

    def __init__(
        self,
        request: Request,
        load: Callable[[Request, Progress], Classroom] = open_classroom,
        hide_names: bool = False,
    ) -> None:
        super().__init__()
        self._request = request
        self._load = load
        self._hide_names = hide_names
        self._analysing = threading.Lock()  # one analysis at a time has the worker processes and the cache
        self.classroom: Classroom | None = None
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = DARK.name
        self.animation_level = "none"

    def get_default_screen(self) -> WaitingScreen:
        self._waiting = WaitingScreen()
        return self._waiting

    def on_mount(self) -> None:
        self._open(self._request)

    @on(Reopen)
    def _reopen(self, message: Reopen) -> None:
        self._open(message.request)

    @work(exclusive=True)
    async def _open(self, request: Request) -> None:
        self.workers.cancel_group(self, _CHECK)
        for closing in [self.pop_screen() for _ in self.screen_stack[1:]]:
            await closing
        try:
            self.classroom = await self._loaded(request)
        except (KcError, OSError) as error:
            if self.classroom is None:
                self.exit(error)
                return
            self._complain(error)
        if self._hide_names:
            self._waiting.report(_HIDING, 0, 0)
            await asyncio.to_thread(self.classroom.prepare_mask)
        self.classroom.hide_names = self._hide_names
        if self.classroom.whole.knows_any_problem:
            await self.push_screen(ClassScreen(self.classroom))
            if self.classroom.checking is not None:
                self.call_after_refresh(self._check, self.classroom)
        else:
            from kc_tui.screens.training import TrainingScreen

            await self.push_screen(TrainingScreen(self.classroom))

    async def _loaded(self, request: Request) -> Classroom:
        def load(request: Request) -> Classroom:
            self._waiting.report("Opening the class", 0, 0)
            with self._analysing:
                return self._load(request, self._report)

        while True:
            try:
                return await asyncio.to_thread(load, request)
            except (AmbiguousScale, AmbiguousDates) as doubt:
                from kc_tui.screens.questions import settle

                request = replace(request, options=await settle(self, doubt, request.options))

    def _report(self, stage: str, done: int, total: int) -> None:
        if not self.is_running:
            raise KcError("stopped")  # ends the analysis when the instructor quits during it
        self._waiting.report(stage, done, total)

    @work(thread=True, group=_CHECK)
    def _check(self, classroom: Classroom) -> None:
        """Checks every failure behind the screens, which show the first look until then."""
        worker = get_current_worker()

        def report(stage: str, done: int, total: int) -> None:
            if worker.is_cancelled or not self.is_running:
                raise KcError("stopped")  # what is finished stays in the cache
            if total and (share := 99 * done // total) != classroom.checking:
                classroom.checking = share
                self.call_later(self._on_top_page, lambda page: page.draw_progress())

        try:
            with self._analysing:
                views = classroom.prepare_checked(report)
        except (KcError, OSError) as error:
            if worker.is_cancelled or not self.is_running:
                return
            classroom.checking = None
            self._complain(f"The failures could not be checked: {error}")
            self.call_later(self._on_top_page, Page.redraw)
        else:
            self.call_later(self._adopt, classroom, views)

    def _adopt(self, classroom: Classroom, views: Views) -> None:
        classroom.adopt(views)
        self._on_top_page(Page.redraw)

    def _on_top_page(self, draw: Callable[[Page], None]) -> None:
        """Those under it draw again when they are uncovered."""
        if pages := [screen for screen in self.screen_stack if isinstance(screen, Page) and screen.is_mounted]:
            draw(pages[-1])

    def _complain(self, error: Exception | str) -> None:
        message = self.classroom.shown(str(error)) if self.classroom else str(error)
        self.notify(printable(message), severity="error", markup=False, timeout=15)

    @on(OpenStudent)
    def _open_student(self, message: OpenStudent) -> None:
        from kc_tui.screens.student_screen import StudentScreen

        self._push(partial(StudentScreen, student=message.student, column=message.column))

    @on(OpenKc)
    def _open_kc(self, message: OpenKc) -> None:
        from kc_tui.screens.kc_screen import KcScreen

        self._push(partial(KcScreen, kc=message.kc))

    @on(OpenSubmission)
    def _open_submission(self, message: OpenSubmission) -> None:
        from kc_tui.screens.submission_screen import SubmissionScreen

        self._push(partial(SubmissionScreen, student=message.student, position=message.position, alike=message.alike))

    def _push(self, screen: Callable[[Classroom], Page | ModalScreen[None]]) -> None:
        if self.classroom:
            self.push_screen(screen(self.classroom))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("search", "switch_names"):
            return isinstance(self.screen, Page) and self.screen.classroom.whole.knows_any_problem
        return action != "notes" or isinstance(self.screen, Page)

    def action_search(self) -> None:
        from kc_tui.screens.search import SearchScreen

        self._push(SearchScreen)

    def action_notes(self) -> None:
        from kc_tui.screens.help import notes_screen

        self._push(notes_screen)

    def action_help(self) -> None:
        from kc_tui.screens.help import help_screen

        self.push_screen(help_screen())

    @work(group="names")
    async def action_switch_names(self) -> None:
        if not isinstance(page := self.screen, Page):
            return
        self._hide_names = not self._hide_names
        if self._hide_names and not page.classroom.is_masked_already:
            # Masking a large class takes seconds, and the projector may be on already.
            await self.push_screen(cover := WaitingScreen(_HIDING))
            await asyncio.to_thread(page.classroom.prepare_mask)
            page.classroom.hide_names = True
            if page.is_attached:
                page.redraw()
            while cover in self.screen_stack:
                await self.pop_screen()
        else:
            page.classroom.hide_names = self._hide_names
            page.redraw()

    def action_switch_theme(self) -> None:
        self.theme = LIGHT.name if self.theme == DARK.name else DARK.name
