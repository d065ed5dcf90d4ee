"""The students who most need help, each with the reason."""

from textual.content import Content

from kc_core.mastery.results import Student
from kc_core.presentation.legend import need_in_words
from kc_tui.classroom import Classroom
from kc_tui.panels.rows import Rows
from kc_tui.text import MUTED, lines, text


class NeedingHelp(Rows[Student]):
    EMPTY = "Nobody is stuck, stopped or falling."
    ITEM_LINES = 2

    def __init__(self, classroom: Classroom) -> None:
        super().__init__()
        self._classroom = classroom

    def draw(self) -> None:
        analysis = self._classroom.analysis
        self.border_title = f"Needs help: {len(analysis.needing_help):,} of {len(analysis.students):,}"
        self.show([analysis.students[name] for name in analysis.needing_help])

    def describe(self, item: Student, width: int) -> Content:
        name = text((self._classroom.name_of(item.name), "bold"))
        reason = need_in_words(item, self._classroom.analysis, self._classroom.kc_names)
        first, *rest = text(name, " ", (reason, MUTED)).wrap(max(width, 10))
        return lines(first, text("  ", Content(" ").join(line.rstrip() for line in rest)))
