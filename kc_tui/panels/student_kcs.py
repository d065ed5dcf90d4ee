"""One student's mastery of each topic and of the KCs that they have met in it, the weakest first."""

from collections.abc import Iterable

from textual.content import Content

from kc_core.mastery.results import Student
from kc_core.presentation.cells import Column, cell_of
from kc_core.presentation.legend import percent
from kc_tui.classroom import Classroom
from kc_tui.panels.rows import Rows
from kc_tui.text import SHADE_STYLES, bar, column, kc_name, text

_WORDS_WIDTH = 13


class StudentKcs(Rows[Column]):
    BORDER_TITLE = "Mastery"

    def __init__(self, classroom: Classroom, student: str) -> None:
        super().__init__()
        self._classroom = classroom
        self._key = student

    @property
    def _student(self) -> Student:
        return self._classroom.analysis.students[self._key]

    def draw(self, selected: Column) -> None:
        topics = self._classroom.analysis.topics
        items: list[Column] = [None]
        for topic in self._weakest_first(topics):
            met = [kc for kc in topics[str(topic)].kcs if kc in self._student.mastery or kc == selected]
            items += [topic, *self._weakest_first(met)]
        self.show(items, items.index(selected) if selected in items else 0)

    def _weakest_first(self, columns: Iterable[int | str]) -> list[int | str]:
        return sorted(columns, key=lambda one: self._student.of(one).value or 2)

    def describe(self, item: Column, width: int) -> Content:
        cell = cell_of(self._student, item)
        style, name = SHADE_STYLES[cell.shade], self._classroom.heading_of(item)
        number = "" if cell.value is None else f"{percent(cell.value)}%"
        standing = text((f" {number:>4} {cell.words:<{_WORDS_WIDTH}}", style))
        if width > 75:
            standing = text(" ", " " * 10 if cell.value is None else bar(cell.value, 10, style), standing)
        room = width - standing.cell_length
        return text(column(f" {kc_name(name, room - 1)}" if isinstance(item, int) else (name, "bold"), room), standing)
