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
from kc_tui.panels.rows import Chosen
from kc_tui.panels.weakest import WeakestKcs
from kc_tui.screens.dialogs import ChoiceDialog, TextDialog
from kc_tui.screens.page import OpenKc, OpenStudent, Page, Reopen
from kc_tui.text import MUTED, text


class ClassScreen(Page):
    AUTO_FOCUS = "Heatmap"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("k", "open_kc", "KC"),
        Binding("s", "sort", "Sort"),
        Binding("a", "choose_assignment", "Assignment"),
        Binding("p", "set_pass_mark", "Pass mark", show=False),
        Binding("t", "train", "Train", show=False),
    ]

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="advice"):
            yield WeakestKcs(self.classroom)
            yield NeedingHelp(self.classroom)
        yield Heatmap(self.classroom)
        yield Static(id="notice")

    def draw(self) -> None:
        analysis = self.classroom.analysis
        self.set_title("Class", (analysis.export.name, "bold"), " · ", size_of(analysis))
        self.query_one(WeakestKcs).draw()
        self.query_one(NeedingHelp).draw()
        self.query_one(Heatmap).draw()
        self._draw_notice()

    def _draw_notice(self) -> None:
        analysis = self.classroom.analysis
        said = [*warnings(analysis), *(["Press t to train."] if analysis.unknown_problems else [])]
        idle = sum(count for standing, count in analysis.counts.items() if standing is not Standing.EVIDENCE)
        counts = f"no evidence in {counted(idle, 'attempt')}"
        if left_out := sum(analysis.export.left_out.values()):
            counts += f", {counted(left_out, 'row')} left out"
        pass_mark = self.classroom.request.options.pass_mark
        notice = text(
            ("".join(f"{one} " for one in said), "bold $warning"),
            *(("i", "bold $primary"), " Notes", (f": {counts}  ", MUTED)),
            *(("p", "bold $primary"), " Pass mark", (f": {pass_mark * 100:g}%" if pass_mark else "", MUTED)),
        )
        self.query_one("#notice", Static).update(notice)

    @on(Chosen, "WeakestKcs")
    def _open_weak_kc(self) -> None:
        if summary := self.query_one(WeakestKcs).item:
            self.post_message(OpenKc(summary.kc))

    @on(Chosen, "NeedingHelp")
    def _open_student_in_need(self) -> None:
        if student := self.query_one(NeedingHelp).item:
            self.post_message(OpenStudent(student.name))

    @on(Chosen, "Heatmap")
    def _open_cell(self) -> None:
        heatmap = self.query_one(Heatmap)
        if heatmap.item:
            self.post_message(OpenStudent(heatmap.item.name, heatmap.kc))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        whole = self.classroom.whole
        offered = {"back": False, "choose_assignment": len(whole.assignments) > 1, "train": whole.unknown_problems}
        return bool(offered.get(action, True))

    def action_open_kc(self) -> None:
        kc = self.query_one(Heatmap).kc
        if kc is None or isinstance(self.focused, WeakestKcs):
            self._open_weak_kc()
        else:
            self.post_message(OpenKc(kc))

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
