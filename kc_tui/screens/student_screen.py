"""The Student screen: mastery of each topic and KC with its evidence, the trajectory, and what to practise next."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from kc_core.exports.records import counted
from kc_core.mastery.results import Student
from kc_core.presentation.cells import Column
from kc_core.presentation.legend import need_in_words, percent, practice_in_words
from kc_tui.classroom import Classroom
from kc_tui.panels.evidence import Evidence
from kc_tui.panels.mastery_chart import MasteryChart
from kc_tui.panels.rows import Chosen, Highlighted
from kc_tui.panels.student_kcs import StudentKcs
from kc_tui.panels.trajectory import Trajectory
from kc_tui.screens.page import OpenKc, OpenSubmission, Page
from kc_tui.text import MUTED, lines, text


class StudentScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("k", "open_kc", "KC"), Binding("c", "switch_chart", "Other chart")]

    def __init__(self, classroom: Classroom, student: str, column: Column = None) -> None:
        super().__init__(classroom)
        self._key = student
        self._column = column

    @property
    def student(self) -> Student:
        return self.classroom.analysis.students[self._key]

    def compose_body(self) -> ComposeResult:
        yield Static(id="summary")
        with Horizontal(id="mastery"):
            yield StudentKcs(self.classroom, self._key)
            yield Evidence(self.classroom, self._key)
        with Horizontal(id="charts"):
            yield Trajectory()
            yield MasteryChart()

    def draw(self) -> None:
        classroom, student = self.classroom, self.student
        facts = [counted(len(student.attempts), "attempt")]
        if student.pass_rate is not None:
            facts.append(f"passes {percent(student.pass_rate)}% of tries")
        self.set_title("Student", (classroom.name_of(student.name), "bold"), " · ", ", ".join(facts))
        if practice := student.practice:
            reason = practice_in_words(practice, classroom.kc_names)
            advice = text((classroom.title_of(practice.problem), "bold"), (f" · {reason}", MUTED))
        else:
            advice = text("nothing here: every known problem is passed")
        summary = [text(("Practise next: ", "$primary"), advice)]
        if need := need_in_words(student, classroom.analysis, classroom.kc_names):
            summary.insert(0, text(("Needs help: ", "bold $weak-text"), need))
        self.query_one("#summary", Static).update(lines(*summary))
        self.query_one(StudentKcs).draw(self._column)
        self.query_one(Trajectory).draw(student, classroom.analysis.no_trajectory)
        self._draw_column()

    def _draw_column(self) -> None:
        self._column = self.query_one(StudentKcs).item
        self.query_one(Evidence).draw(self._column)
        name = self.classroom.heading_of(self._column)
        self.query_one(MasteryChart).draw(self.student, self.classroom.analysis.norms, self._column, name)

    @on(Highlighted, "StudentKcs")
    def _follow_cursor(self) -> None:
        self._draw_column()

    @on(Chosen, "StudentKcs")
    def _go_to_evidence(self) -> None:
        self.query_one(Evidence).focus()

    @on(Chosen, "Evidence")
    def _open_attempt(self) -> None:
        if (position := self.query_one(Evidence).item) is not None:
            self.post_message(OpenSubmission(self.student.name, position))

    def action_open_kc(self) -> None:
        if isinstance(self._column, int):
            self.post_message(OpenKc(self._column))
        else:
            self.notify("Move down to a KC first.")

    def action_switch_chart(self) -> None:
        self.query_one("#charts").toggle_class("switched")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "switch_chart" or not self.has_class("-wide")

    def on_resize(self) -> None:
        self.refresh_bindings()
