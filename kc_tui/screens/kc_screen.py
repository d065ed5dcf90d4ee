"""The KC screen: what it is, whether the class is learning it, its commonest mistakes, and edits to it."""

from collections.abc import Callable
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from kc_core.errors import KcError
from kc_core.mastery.results import Mistake, Occurrence
from kc_core.model.kcs import KnowledgeComponents
from kc_core.presentation.legend import CATEGORIES, percent
from kc_core.terminal import printable
from kc_tui.classroom import Classroom
from kc_tui.panels.kc_about import KcAbout
from kc_tui.panels.learning_curve import LearningCurve
from kc_tui.panels.mistake_makers import MistakeMakers
from kc_tui.panels.mistakes import Mistakes
from kc_tui.panels.rows import Chosen, Highlighted
from kc_tui.screens.dialogs import ChoiceDialog, TextDialog
from kc_tui.screens.page import OpenStudent, OpenSubmission, Page, Reopen
from kc_tui.text import MUTED, lines, text


class KcScreen(Page):
    AUTO_FOCUS = "Mistakes"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("e", "rename", "Name"),
        Binding("t", "regroup", "Topic"),
        Binding("m", "merge", "Merge"),
        Binding("h", "hide", "Hide"),
    ]

    def __init__(self, classroom: Classroom, kc: int) -> None:
        super().__init__(classroom)
        self.kc = kc

    @property
    def _topic(self) -> str:
        return self.classroom.model.kcs.get(self.kc).topic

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
        self.set_title(f"KC {self.kc}", (classroom.kc_names[self.kc], "bold"), " · ", self._topic)
        summary = classroom.analysis.kcs.get(self.kc)
        standing = text("Nobody has met it yet.")
        if summary:
            category = summary.curve.category
            met = f" of the {summary.students:,} who met it; {summary.weak:,} weak; mean {percent(summary.mean)}%"
            standing = lines(
                text((f"{summary.at_fault:,} went wrong", "bold $weak-text"), met),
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
        if mistake := self.query_one(Mistakes).item:
            self.post_message(OpenSubmission.of(mistake, mistake.example))
        else:
            self.query_one(MistakeMakers).focus()

    @on(Chosen, "MistakeMakers")
    def _open_chosen(self) -> None:
        chosen, mistake = self.query_one(MistakeMakers).item, self.query_one(Mistakes).item
        if isinstance(chosen, Occurrence) and isinstance(mistake, Mistake):
            self.post_message(OpenSubmission.of(mistake, chosen))
        elif isinstance(chosen, str):
            self.post_message(OpenStudent(chosen, self.kc))

    def action_rename(self) -> None:
        def rename(name: str) -> None:
            self.classroom.edit_kcs(lambda kcs: kcs.renamed({self.kc: name}))

        question = "Name this KC. The name is saved in the model, so students who use it see it too."
        self.app.push_screen(TextDialog(question, self.classroom.kc_names[self.kc], rename))

    def action_regroup(self) -> None:
        def regroup(topic: str) -> None:
            self.classroom.edit_kcs(lambda kcs: kcs.regrouped([self.kc], topic))
            self.app.post_message(Reopen(self.classroom.request))

        question = f"Put this KC in a new topic, or in one of these: {'; '.join(self.classroom.model.kcs.topics)}."
        self.app.push_screen(TextDialog(question, self._topic, regroup))

    @work(exclusive=True)
    async def action_merge(self) -> None:
        topics = self.classroom.model.kcs.topics
        by_topic = sorted(topics, key=lambda topic: topic != self._topic)
        others = [kc.id for topic in by_topic for kc in topics[topic] if kc.id != self.kc]
        names = [f"{kc} {self.classroom.kc_names[kc]}" for kc in others]
        if (chosen := await self.app.push_screen_wait(ChoiceDialog("Count this KC's code as", names))) is not None:
            self._remove(lambda kcs: kcs.merging([self.kc], others[chosen]))

    @work(exclusive=True)
    async def action_hide(self) -> None:
        question = "Leave this KC out of the class picture? Hints will still name it."
        if await self.app.push_screen_wait(ChoiceDialog(question, ["Hide it", "Keep it"])) == 0:
            self._remove(lambda kcs: kcs.hiding([self.kc]))

    def _remove(self, change: Callable[[KnowledgeComponents], KnowledgeComponents]) -> None:
        try:
            self.classroom.edit_kcs(change)
        except KcError as error:
            self.notify(printable(str(error)), severity="error", markup=False)
        else:
            self.app.notify(f"`kc kcs restore {self.kc}`, with this --model, undoes it.", markup=False, timeout=15)
            self.app.post_message(Reopen(self.classroom.request))
