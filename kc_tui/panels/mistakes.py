"""A KC's commonest mistakes, grouped by their pattern."""

from textual.content import Content

from kc_core.mastery.mistakes import commonest_mistakes
from kc_core.mastery.results import ClassAnalysis, Mistake
from kc_core.presentation.privacy import without_comment_text
from kc_tui.classroom import Classroom
from kc_tui.panels.rows import Rows
from kc_tui.text import MUTED, column, text

_MOST = 50
_CONTEXT = 200  # characters: more than a panel shows


class Mistakes(Rows[Mistake | None]):
    """The first item, None, stands for everyone who is weak in the KC."""

    BORDER_TITLE = "Commonest mistakes, by students"
    BORDER_SUBTITLE = "the code that the model suspects most"

    def __init__(self, classroom: Classroom, kc: int) -> None:
        super().__init__()
        self._classroom = classroom
        self._kc = kc
        self._drawn: ClassAnalysis | None = None

    def draw(self) -> None:
        if self._drawn is not self._classroom.analysis:
            self._drawn = self._classroom.analysis
            self.show(
                [None, *commonest_mistakes(self._classroom.analysis, self._kc, _MOST)], self.cursor if self.items else 1
            )

    def describe(self, item: Mistake | None, width: int) -> Content:
        if item is None:
            summary = self._classroom.analysis.kcs.get(self._kc)
            return text((f"{summary.weak if summary else 0:>4} ", "bold $weak-text"), "weak in this KC")
        problem = column((f" {self._classroom.title_of(item.problem)}", MUTED), min(22, width // 4))
        room = width - 5 - problem.cell_length
        return text((f"{item.students:>4} ", "bold"), column(self._in_context(item, room), room), problem)

    def _in_context(self, mistake: Mistake, room: int) -> Content:
        """The mistake within its line, since `n - 1` alone tells little."""
        first = mistake.occurrences[0]
        code = self._classroom.analysis.students[first.student].attempts[first.attempt].submission.code
        code = without_comment_text(code[: first.span.end + _CONTEXT])
        before = code[: first.span.start].rpartition("\n")[2].lstrip().replace("\t", " ")
        after = code[first.span.end :].partition("\n")[0].partition("//")[0].replace("\t", " ")
        spare = max(room - len(mistake.code), 1)
        before = before if len(before) < spare else "…" + before[len(before) - spare + 2 :]
        return text((before, MUTED), (mistake.code[:_CONTEXT], "bold $weak-text"), (after, MUTED))
