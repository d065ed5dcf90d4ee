"""The submissions that make one mistake, or the students who are weak in the KC."""

from textual.content import Content

from kc_core.mastery.results import Level, Mistake, Occurrence
from kc_core.presentation.cells import cell_of
from kc_tui.classroom import Classroom
from kc_tui.panels.rows import Rows
from kc_tui.text import MUTED, column, text


class MistakeMakers(Rows[Occurrence | str]):
    EMPTY = "Nobody."

    def __init__(self, classroom: Classroom, kc: int) -> None:
        super().__init__()
        self._classroom = classroom
        self._kc = kc
        self._mistake: Mistake | None = None

    def draw(self, mistake: Mistake | None) -> None:
        cursor = self.cursor if mistake is self._mistake else 0
        self._mistake = mistake
        self.border_title = "Who made it" if mistake else "Who is weak"
        if mistake:
            self.show(mistake.occurrences, cursor)
        else:
            weak = [s for s in self._classroom.analysis.students.values() if s.of(self._kc).level is Level.WEAK]
            self.show([s.name for s in sorted(weak, key=lambda student: student.of(self._kc).value or 0)], cursor)

    def describe(self, item: Occurrence | str, width: int) -> Content:
        student = self._classroom.analysis.students[item if isinstance(item, str) else item.student]
        if isinstance(item, str):
            detail = f" {cell_of(student, self._kc)} "
        else:
            detail = f" #{student.attempts[item.attempt].submission.attempt:<3}"
        return text(column(self._classroom.name_of(student.name), width - len(detail)), (detail, MUTED))
