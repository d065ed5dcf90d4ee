"""A KC's commonest mistakes, grouped by the change that puts them right."""

from textual.content import Content

from kc_core.mastery.mistakes import mistakes_in
from kc_core.mastery.results import ClassAnalysis, Mistake
from kc_tui.classroom import Classroom
from kc_tui.panels.reteach import headline, wrong_and_corrected
from kc_tui.panels.rows import Rows
from kc_tui.text import lines, text

_MOST = 50


class Mistakes(Rows[Mistake | None]):
    """The last item, None, stands for everyone who is weak in the KC."""

    BORDER_TITLE = "Commonest mistakes, by students"
    BORDER_SUBTITLE = "by the change that puts them right"
    ITEM_LINES = 3

    def __init__(self, classroom: Classroom, kc: int) -> None:
        super().__init__()
        self._classroom = classroom
        self._kc = kc
        self._drawn: ClassAnalysis | None = None

    def draw(self) -> None:
        if self._drawn is not self._classroom.analysis:
            self._drawn = self._classroom.analysis
            self.show([*mistakes_in(self._drawn, [self._kc])[:_MOST], None])

    def describe(self, item: Mistake | None, width: int) -> Content:
        if item is None:
            summary = self._classroom.analysis.kcs.get(self._kc)
            return text((f"{summary.weak if summary else 0:,} ", "bold $weak-text"), "weak in this KC")
        return lines(headline(item, width), wrong_and_corrected(item.example.fault))
