"""The KCs in which most students went wrong."""

from textual.content import Content

from kc_core.mastery.results import KcSummary
from kc_tui.classroom import Classroom
from kc_tui.panels.rows import Rows
from kc_tui.text import MUTED, bar, column, text


class WeakestKcs(Rows[KcSummary]):
    BORDER_TITLE = "Students who went wrong in each KC"
    EMPTY = "No attempt is evidence about a KC."

    def __init__(self, classroom: Classroom) -> None:
        super().__init__()
        self._classroom = classroom

    def draw(self) -> None:
        self.show(list(self._classroom.analysis.kcs.values()))

    def describe(self, item: KcSummary, width: int) -> Content:
        digits = len(str(len(self._classroom.analysis.students)))
        count = text(
            (f" {item.at_fault:>{digits}}", "bold $weak-text" if item.at_fault else MUTED),
            (f"/{item.students:<{digits}}", MUTED),
        )
        if width > 55:
            count = text(" ", bar(item.at_fault / item.students, 10, "$weak-text"), count)
        name = column(self._classroom.kc_names[item.kc], width - 3 - count.cell_length)
        return text((f"{item.kc:>2} ", MUTED), name, count)
