"""The attempts behind one student's mastery of a KC, or all of the student's attempts."""

from textual.content import Content

from kc_core.mastery.results import Student
from kc_tui.classroom import Classroom
from kc_tui.panels.rows import Rows
from kc_tui.text import MUTED, column, outcome, text, why_no_evidence


class Evidence(Rows[int]):
    """Its items are positions in the student's attempts."""

    EMPTY = "Not met yet: no evidence either way."

    def __init__(self, classroom: Classroom, student: Student) -> None:
        super().__init__()
        self._classroom = classroom
        self._key = student.name
        self._kc: int | None = None
        self._effects: dict[int, str] = {}

    @property
    def _student(self) -> Student:
        return self._classroom.analysis.students[self._key]

    def draw(self, kc: int | None) -> None:
        cursor = self.cursor if kc == self._kc else 0
        self._kc, self.border_subtitle = kc, ""
        names = self._classroom.kc_names
        if kc is None:
            self.border_title = "All attempts"
            self._effects = {
                position: why_no_evidence(attempt) or ", ".join(names[blamed] for blamed in attempt.at_fault)
                for position, attempt in enumerate(self._student.attempts)
            }
        else:
            self.border_title = text(f"Evidence on {names[kc]}")
            self._effects = self._tries(kc)
            if (mastery := self._student.of(kc)).value is not None:
                self.border_subtitle = f"likely between {mastery.low:.0%} and {mastery.high:.0%}"
        self.show(list(self._effects), cursor)

    def _tries(self, kc: int) -> dict[int, str]:
        """How each attempt counts towards mastery of the KC."""
        positions = sorted(at for opportunity in self._student.of(kc).opportunities for at in opportunity.attempts)
        return {at: "right" if self._student.attempts[at].passed else "wrong" for at in positions}

    def describe(self, item: int, width: int) -> Content:
        attempt = self._student.attempts[item]
        return text(
            column(self._classroom.title_of(attempt.submission.problem), min(20, width - 24)),
            (f" #{attempt.submission.attempt:<3}", MUTED),
            column(outcome(attempt), 13),
            (self._effects[item], MUTED),
        )
