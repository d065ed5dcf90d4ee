"""A KC's commonest mistakes, grouped by their pattern."""

from textual.content import Content

from kc_core.mastery.mistakes import commonest_mistakes
from kc_core.mastery.results import Mistake
from kc_tui.classroom import Classroom
from kc_tui.panels.java import highlighted
from kc_tui.panels.rows import Rows
from kc_tui.text import MUTED, column, text

_MOST = 50


class Mistakes(Rows[Mistake | None]):
    """The first item, None, stands for everyone who is weak in the KC."""

    BORDER_TITLE = "Commonest mistakes, by students"

    def __init__(self, classroom: Classroom, kc: int) -> None:
        super().__init__()
        self._classroom = classroom
        self._kc = kc

    def draw(self) -> None:
        if not self.items:
            self.show([None, *commonest_mistakes(self._classroom.analysis, self._kc, _MOST)], 1)

    def describe(self, item: Mistake | None, width: int) -> Content:
        if item is None:
            summary = self._classroom.analysis.kcs.get(self._kc)
            return text((f"{summary.weak if summary else 0:>4} ", "bold $weak-text"), "weak in this KC")
        title = self._classroom.title_of(item.problem)
        problem = column((f" {title}", MUTED), min(22, width // 3))
        return text(
            (f"{item.students:>4} ", "bold"),
            column(highlighted(item.code[:300]), width - 5 - problem.cell_length),
            problem,
        )
