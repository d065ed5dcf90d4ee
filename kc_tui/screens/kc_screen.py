"""The KC screen: what it is, whether the class is learning it, and its commonest mistakes."""

from functools import partial
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from kc_core.mastery.results import Mistake, Occurrence
from kc_core.presentation.legend import CATEGORIES, percent
from kc_tui.classroom import Classroom
from kc_tui.panels.kc_about import KcAbout
from kc_tui.panels.learning_curve import LearningCurve
from kc_tui.panels.mistake_makers import MistakeMakers
from kc_tui.panels.mistakes import Mistakes
from kc_tui.panels.rows import Chosen, Highlighted
from kc_tui.screens.dialogs import TextDialog
from kc_tui.screens.page import OpenStudent, OpenSubmission, Page
from kc_tui.text import MUTED, lines, text


class KcScreen(Page):
    AUTO_FOCUS = "Mistakes"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("e", "rename", "Edit name")]

    def __init__(self, classroom: Classroom, kc: int) -> None:
        super().__init__(classroom)
        self.kc = kc

    def compose_body(self) -> ComposeResult:
        yield Static(id="summary")
        with Horizontal(id="learning"):
            yield KcAbout()
            yield LearningCurve()
        with Horizontal(id="mistakes"):
            yield Mistakes(self.classroom, self.kc)
            yield MistakeMakers(self.classroom, self.kc)

    def draw(self) -> None:
        classroom = self.classroom
        self.set_title(f"KC {self.kc}", (classroom.kc_names[self.kc], "bold"))
        summary = classroom.analysis.kcs.get(self.kc)
        standing = text("Nobody has met it yet.")
        if summary:
            category = summary.curve.category
            met = f" of the {summary.students:,} who met it; mean mastery {percent(summary.mean)}%"
            standing = lines(
                text((f"{summary.weak:,} weak", "bold $weak-text"), met),
                text((category.capitalize(), "bold"), (f": {CATEGORIES[category]}", MUTED)),
            )
        self.query_one("#summary", Static).update(standing)
        self.query_one(KcAbout).draw(classroom, self.kc)
        self.query_one(LearningCurve).draw(summary.curve if summary else None)
        self.query_one(Mistakes).draw()
        self._follow_cursor()

    @on(Highlighted, "Mistakes")
    def _follow_cursor(self) -> None:
        self.query_one(MistakeMakers).draw(self.query_one(Mistakes).item)

    @on(Chosen, "Mistakes")
    def _open_first(self) -> None:
        if self.query_one(Mistakes).item:
            self._open_chosen()
        else:
            self.query_one(MistakeMakers).focus()

    @on(Chosen, "MistakeMakers")
    def _open_chosen(self) -> None:
        chosen, mistake = self.query_one(MistakeMakers).item, self.query_one(Mistakes).item
        if isinstance(chosen, Occurrence) and isinstance(mistake, Mistake):
            self.post_message(OpenSubmission(chosen.student, chosen.attempt, mistake.occurrences))
        elif isinstance(chosen, str):
            self.post_message(OpenStudent(chosen, self.kc))

    def action_rename(self) -> None:
        question = "Name this KC. The name is saved in the model, so students who use it see it too."
        self.app.push_screen(
            TextDialog(question, self.classroom.kc_names[self.kc], partial(self.classroom.rename, self.kc))
        )
