"""The Class screen: what to reteach, who needs help, and everyone's mastery."""

import asyncio
from dataclasses import replace
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from kc_core.exports.options import parse_pass_mark
from kc_core.exports.records import counted
from kc_core.mastery.attempts import Standing
from kc_core.presentation.legend import size_of, warnings
from kc_tui.panels.heatmap import Heatmap
from kc_tui.panels.needing_help import NeedingHelp
from kc_tui.panels.reteach import Reteach
from kc_tui.panels.rows import Chosen, Highlighted
from kc_tui.panels.topic_kcs import TopicKcs
from kc_tui.screens.dialogs import ChoiceDialog, TextDialog
from kc_tui.screens.page import OpenKc, OpenStudent, OpenSubmission, Page, Reopen
from kc_tui.text import MUTED, text

_MAY_BE_EVIDENCE = (Standing.EVIDENCE, Standing.UNREAD)


class ClassScreen(Page):
    AUTO_FOCUS = "Heatmap"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("k", "open_column", "KCs"),
        Binding("s", "sort", "Sort"),
        Binding("a", "choose_assignment", "Assignment"),
        Binding("c", "choose_section", "Section"),
        Binding("x", "open_conflicts", "Conflicts", show=False),
        Binding("p", "set_pass_mark", "Pass mark", show=False),
        Binding("t", "train", "Train", show=False),
    ]

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="advice"):
            yield Reteach(self.classroom)
            yield TopicKcs(self.classroom)
            yield NeedingHelp(self.classroom)
        yield Heatmap(self.classroom)
        yield Static(id="notice")

    def draw(self) -> None:
        analysis = self.classroom.analysis
        self.set_title("Class", (analysis.export.name, "bold"), " · ", size_of(analysis))
        self.query_one(Reteach).draw()
        self.query_one(NeedingHelp).draw()
        self.query_one(Heatmap).draw()
        self._follow_heatmap()
        self._draw_notice()

    def draw_progress(self) -> None:
        super().draw_progress()
        self.query_one(Reteach).draw()

    @on(Highlighted, "Heatmap")
    def _follow_heatmap(self) -> None:
        """While the columns are a topic's KCs, the list of them stands in Reteach's place."""
        heatmap, kcs = self.query_one(Heatmap), self.query_one(TopicKcs)
        if kcs.display != (heatmap.topic is not None):
            kcs.display, self.query_one(Reteach).display = heatmap.topic is not None, heatmap.topic is None
            self.refresh_bindings()
        if heatmap.topic is not None:
            kcs.draw(heatmap.topic, heatmap.selected)

    def _draw_notice(self) -> None:
        analysis = self.classroom.analysis
        said = warnings(analysis)
        if Standing.CONFLICT in analysis.counts:
            said.append("Press x to see the code.")
        if analysis.unknown_problems:
            said.append("Press t to train.")
        idle = sum(count for standing, count in analysis.counts.items() if standing not in _MAY_BE_EVIDENCE)
        counts = [f"no evidence in {counted(idle, 'attempt')}"] if idle else []
        if left_out := sum(analysis.export.left_out.values()):
            counts.append(f"{counted(left_out, 'row')} left out")
        pass_mark = self.classroom.request.options.pass_mark
        notice = text(
            ("".join(f"{one} " for one in said), "bold $warning"),
            *(("i", "bold $primary"), " Notes", (f": {', '.join(counts)}  " if counts else "  ", MUTED)),
            *(("p", "bold $primary"), " Pass mark", (f": {pass_mark * 100:g}%" if pass_mark else "", MUTED)),
        )
        self.query_one("#notice", Static).update(notice)

    @on(Chosen, "Reteach")
    def _open_mistake(self) -> None:
        if mistake := self.query_one(Reteach).item:
            self.post_message(OpenSubmission.of(mistake, mistake.example))

    @on(Chosen, "TopicKcs")
    def _open_listed_kc(self) -> None:
        if summary := self.query_one(TopicKcs).item:
            self.post_message(OpenKc(summary.kc))

    @on(Chosen, "NeedingHelp")
    def _open_student_in_need(self) -> None:
        if student := self.query_one(NeedingHelp).item:
            self.post_message(OpenStudent(student.name))

    @on(Chosen, "Heatmap")
    def _open_cell(self) -> None:
        heatmap = self.query_one(Heatmap)
        if heatmap.item:
            self.post_message(OpenStudent(heatmap.item.name, heatmap.selected))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        whole = self.classroom.whole
        offered = {
            "back": any(heatmap.topic is not None for heatmap in self.query(Heatmap)),
            "choose_assignment": len(whole.assignments) > 1,
            "choose_section": self.classroom.sections,
            "open_conflicts": Standing.CONFLICT in self.classroom.analysis.counts,
            "train": whole.unknown_problems,
        }
        return bool(offered.get(action, True))

    def action_open_column(self) -> None:
        """Goes down a level: from a topic to its KCs, and from a KC or a mistake to the KC's own screen."""
        heatmap, topics = self.query_one(Heatmap), self.classroom.analysis.topics
        if isinstance(self.focused, Reteach):
            if self.focused.item and self.focused.item.kcs:
                self.post_message(OpenKc(self.focused.item.kcs[0]))
        elif heatmap.topic is not None:
            self._open_listed_kc()
        elif topics:
            topic = heatmap.selected if isinstance(heatmap.selected, str) else next(iter(topics))
            heatmap.show_topic(topic, topics[topic].kcs[0])

    def action_back(self) -> None:
        heatmap = self.query_one(Heatmap)
        heatmap.show_topic(None, heatmap.topic)
        heatmap.focus()

    def action_open_conflicts(self) -> None:
        conflicts = [
            (key, position)
            for key, student in self.classroom.analysis.students.items()
            for position, attempt in enumerate(student.attempts)
            if attempt.standing is Standing.CONFLICT
        ]
        self.post_message(OpenSubmission(*conflicts[0], conflicts))

    @work(exclusive=True)
    async def action_choose_section(self) -> None:
        choices = [None, *self.classroom.sections]
        dialog = ChoiceDialog("Show the students of", [name or "All sections" for name in choices])
        if (chosen := await self.app.push_screen_wait(dialog)) is not None:
            self.app.post_message(Reopen(replace(self.classroom.request, section=choices[chosen])))

    def action_sort(self) -> None:
        self.query_one(Heatmap).sort_next()

    @work(exclusive=True)
    async def action_choose_assignment(self) -> None:
        classroom = self.classroom
        choices = [None, *classroom.whole.assignments]
        dialog = ChoiceDialog("Show mastery from", [name or "All assignments" for name in choices])
        if (chosen := await self.app.push_screen_wait(dialog)) is not None:
            position = chosen - 1 if chosen else None
            await asyncio.to_thread(classroom.prepare_assignment, position)
            while self.app.screen is not self:  # a screen opened meanwhile is about the old view
                await self.app.pop_screen()
            classroom.choose_assignment(position)
            self.redraw()

    def action_set_pass_mark(self) -> None:
        request = self.classroom.request

        def apply(answer: str) -> None:
            options = replace(request.options, pass_mark=parse_pass_mark(answer))
            self.app.post_message(Reopen(replace(request, options=options)))

        now = f"{(request.options.pass_mark or 1) * 100:g}%"
        self.app.push_screen(TextDialog("What share of full marks passes?", now, apply))

    def action_train(self) -> None:
        from kc_tui.screens.training import TrainingScreen

        self.app.push_screen(TrainingScreen(self.classroom))
