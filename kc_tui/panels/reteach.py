"""The mistakes that most students made, each with its wrong line and its corrected one."""

from textual.content import Content

from kc_core.exports.records import counted
from kc_core.mastery.attempts import Fault
from kc_core.mastery.mistakes import LEAST_STUDENTS
from kc_core.mastery.results import Mistake
from kc_core.presentation.legend import correction, mistake_in_words
from kc_tui.classroom import Classroom
from kc_tui.panels.java import highlighted
from kc_tui.panels.rows import Rows
from kc_tui.text import lines, text


def wrong_and_corrected(fault: Fault) -> Content:
    """Two lines. The second is empty where no correction is known."""
    wrong = text(("- ", "bold $weak-text"), highlighted(" ".join(fault.wrong.splitlines())))
    if (corrected := correction(fault)) is None:
        return lines(wrong, "")
    return lines(wrong, text(("+ ", "bold $mastered-text"), highlighted(" ".join(corrected.splitlines()))))


def headline(mistake: Mistake, width: int) -> Content:
    """Where room is short, the number stands for "23 students"."""
    words = mistake_in_words(mistake)
    return text((words if len(words) <= width else f"{mistake.students:,} {mistake.title}", "bold"))


class Reteach(Rows[Mistake]):
    ITEM_LINES = 3

    def __init__(self, classroom: Classroom) -> None:
        super().__init__()
        self._classroom = classroom

    def draw(self) -> None:
        analysis, checking = self._classroom.analysis, self._classroom.checking
        if analysis.is_checked:
            self.border_title = f"Reteach: {counted(len(analysis.reteach), 'mistake')}"
            self.EMPTY = f"No mistake was made by {LEAST_STUDENTS} students."
        else:
            self.border_title = "Reteach"
            self.EMPTY = "The failures were not checked." if checking is None else f"Checking failures: {checking}%"
        self.show(analysis.reteach)

    def describe(self, item: Mistake, width: int) -> Content:
        return lines(headline(item, width), wrong_and_corrected(item.example.fault))
