"""The Submission screen: its files with their attention and KCs, the hint, and what changed since the last attempt."""

from collections.abc import Sequence
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.worker import get_current_worker

from kc_core.mastery.attempts import Attempt
from kc_tui.classroom import Classroom
from kc_tui.feedback import Feedback
from kc_tui.panels.code import CodeView
from kc_tui.panels.findings import Findings
from kc_tui.screens.page import OpenKc, OpenStudent, Page
from kc_tui.text import outcome


class SubmissionScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "Earlier", priority=True, show=False),
        Binding("right", "step(1)", "Attempts", key_display="←→", priority=True),
        Binding("d", "switch_difference", "Diff"),
        Binding("m", "next_alike", "Next alike"),
        Binding("s", "open_student", "Student", show=False),
        Binding("k", "open_kc", "KC", show=False),
    ]

    def __init__(
        self, classroom: Classroom, student: str, position: int, alike: Sequence[tuple[str, int]] = ()
    ) -> None:
        super().__init__(classroom)
        self._student = student
        self._position = position
        self._alike = alike
        self._among_alike = alike.index((student, position)) if alike else 0
        self._difference = False
        self._feedback: Feedback | None = None  # while it is sought

    @property
    def attempt(self) -> Attempt:
        return self._attempts[self._position]

    @property
    def _attempts(self) -> Sequence[Attempt]:
        return self.classroom.analysis.students[self._student].attempts

    def _history(self) -> list[int]:
        problem = self.attempt.submission.problem
        return [at for at, attempt in enumerate(self._attempts) if attempt.submission.problem == problem]

    def compose_body(self) -> ComposeResult:
        with Container(id="submission"):
            yield CodeView()
            yield Findings()

    def on_mount(self) -> None:
        self._find_hints(self._student, self._position)

    def draw(self) -> None:
        classroom, attempt, history = self.classroom, self.attempt, self._history()
        index = history.index(self._position)
        name, problem = classroom.name_of(self._student), classroom.title_of(attempt.submission.problem)
        self.set_title("Submission", outcome(attempt), " · ", (name, "bold"), " · ", problem)
        feedback = classroom.shown(self._feedback)
        view = self.query_one(CodeView)
        when = f" · {attempt.submission.time:%Y-%m-%d %H:%M}" if attempt.submission.time else ""
        heading = f"Attempt {index + 1} of {len(history)}"
        if self._difference:
            before = self._attempts[history[index - 1]].submission if index else None
            view.border_title = f"{heading} · changes since the one before"
            view.draw_difference(before, attempt.submission)
        else:
            view.border_title = heading + when
            view.draw(attempt, feedback.remarks if feedback else ())
        if self._alike:
            view.border_subtitle = f"alike: {self._among_alike + 1} of {len(self._alike)}"
        self.query_one(Findings).draw(classroom, attempt, feedback, list(dict(self._alike)))

    @work(thread=True, exclusive=True)
    def _find_hints(self, student: str, position: int) -> None:
        worker = get_current_worker()
        feedback = self.classroom.feedback_on(student, position, lambda: worker.is_cancelled)
        if not worker.is_cancelled:
            self.call_later(self._show_hints, student, position, feedback)

    def _show_hints(self, student: str, position: int, feedback: Feedback) -> None:
        if (student, position) == (self._student, self._position):
            self._feedback = feedback
            self.redraw()

    def _go_to(self, student: str, position: int) -> None:
        if (student, position) != (self._student, self._position):
            self._student, self._position, self._feedback = student, position, None
            self.redraw()
            self._find_hints(self._student, self._position)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_alike" or len(self._alike) > 1

    def action_step(self, step: int) -> None:
        history = self._history()
        self._go_to(self._student, history[min(max(history.index(self._position) + step, 0), len(history) - 1)])

    def action_next_alike(self) -> None:
        self._among_alike = (self._among_alike + 1) % len(self._alike)
        self._go_to(*self._alike[self._among_alike])

    def action_switch_difference(self) -> None:
        self._difference = not self._difference
        self.redraw()

    def action_open_student(self) -> None:
        self.post_message(OpenStudent(self._student))

    def action_open_kc(self) -> None:
        if kcs := self.attempt.at_fault or self.attempt.shown:
            self.post_message(OpenKc(kcs[0]))
