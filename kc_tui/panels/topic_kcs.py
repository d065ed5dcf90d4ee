"""One topic's KCs, with how many students went wrong in each."""

from textual.content import Content

from kc_core.mastery.results import KcSummary
from kc_core.presentation.cells import Column
from kc_tui.classroom import Classroom
from kc_tui.panels.rows import Rows
from kc_tui.text import MUTED, bar, column, kc_name, text


class TopicKcs(Rows[KcSummary]):
    def __init__(self, classroom: Classroom) -> None:
        super().__init__()
        self._classroom = classroom

    def draw(self, topic: str, selected: Column) -> None:
        analysis = self._classroom.analysis
        kcs = analysis.topics[topic].kcs
        self.border_title, self.border_subtitle = text(topic), "students who went wrong / who met it"
        self.show([analysis.kcs[kc] for kc in kcs], kcs.index(selected) if selected in kcs else 0)

    def describe(self, item: KcSummary, width: int) -> Content:
        digits = len(str(len(self._classroom.analysis.students)))
        count = text(
            (f" {item.at_fault:>{digits}}", "bold $weak-text" if item.at_fault else MUTED),
            (f"/{item.students:<{digits}}", MUTED),
        )
        if width > 85:
            count = text(" ", bar(item.at_fault / item.students, 10, "$weak-text"), count)
        room = width - 4 - count.cell_length
        name = column(kc_name(self._classroom.kc_names[item.kc], room), room)
        return text((f"{item.kc:>3} ", MUTED), name, count)
