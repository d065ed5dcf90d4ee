"""One student's mastery of each KC, the weakest first and those not met yet last."""

from textual.content import Content

from kc_core.mastery.measure import level_of
from kc_core.mastery.results import Student
from kc_core.presentation.legend import percent
from kc_tui.classroom import Classroom
from kc_tui.panels.rows import Rows
from kc_tui.text import LEVEL_STYLES, MUTED, bar, column, text


class StudentKcs(Rows[int | None]):
    """The first item, None, stands for all KCs."""

    BORDER_TITLE = "Mastery"

    def __init__(self, classroom: Classroom, student: Student) -> None:
        super().__init__()
        self._classroom = classroom
        self._student = student

    def draw(self, selected: int | None) -> None:
        values = {kc: self._student.of(kc).value for kc in self._classroom.analysis.kcs}
        kcs = [None, *sorted(values, key=lambda kc: (values[kc] is None, values[kc] or 0))]
        self.show(kcs, kcs.index(selected) if selected in kcs else 0)

    def describe(self, item: int | None, width: int) -> Content:
        value = self._student.overall if item is None else self._student.of(item).value
        level = level_of(value) if item is None else self._student.of(item).level
        style = LEVEL_STYLES[level]
        standing = column((f"  {level}" if value is None else f" {percent(value):>3}% {level}", style), 14)
        if width > 55:
            standing = text(" ", " " * 10 if value is None else bar(value, 10, style), standing)
        name = ("All KCs", "bold") if item is None else (self._classroom.kc_names[item], MUTED if value is None else "")
        return text(column(name, width - standing.cell_length), standing)
