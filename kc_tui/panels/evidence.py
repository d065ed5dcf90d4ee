"""The attempts behind one student's mastery of a KC or topic, or all of the student's attempts."""

from textual.content import Content

from kc_core.mastery.attempts import Attempt
from kc_core.mastery.results import Student
from kc_core.presentation.cells import Column, likely_range
from kc_tui.classroom import Classroom
from kc_tui.panels.rows import Rows
from kc_tui.text import MUTED, column, outcome, text, why_no_evidence


class Evidence(Rows[int]):
    """Its items are positions in the student's attempts."""

    def __init__(self, classroom: Classroom, student: str) -> None:
        super().__init__()
        self._classroom = classroom
        self._key = student
        self._kc: Column = None
        self._effects: dict[int, str] = {}

    @property
    def _student(self) -> Student:
        return self._classroom.analysis.students[self._key]

    def draw(self, kc: Column) -> None:
        cursor = self.cursor if kc == self._kc else 0
        self._kc, self.border_subtitle = kc, ""
        if kc is None:
            self.border_title, self.EMPTY = "All attempts", "No attempts."
            self._effects = {position: self._finding(one) for position, one in enumerate(self._student.attempts)}
        else:
            self.border_title = text(f"Evidence on {self._classroom.heading_of(kc)}")
            self._effects, self.EMPTY = self._tries(kc), "Not met yet: no evidence either way."
            if likely := likely_range(self._student, kc):
                self.border_subtitle = f"mastery is likely {likely}"
        self.show(list(self._effects), cursor)

    def _finding(self, attempt: Attempt) -> str:
        if attempt.fault and attempt.fault.mistake:
            return attempt.fault.mistake
        return why_no_evidence(attempt) or "".join(self._classroom.kc_names[kc] for kc in attempt.at_fault)

    def _tries(self, kc: int | str) -> dict[int, str]:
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
