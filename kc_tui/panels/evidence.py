"""The attempts behind one student's mastery of a KC, or all of the student's attempts."""

from fractions import Fraction

from textual.content import Content

from kc_core.mastery.results import Attempt, Opportunity, Student
from kc_tui.classroom import Classroom
from kc_tui.panels.rows import Rows
from kc_tui.text import MUTED, column, outcome, text, why_no_evidence


class Evidence(Rows[int]):
    """Its items are positions in the student's attempts."""

    EMPTY = "Not met yet: no evidence either way."

    def __init__(self, classroom: Classroom, student: Student) -> None:
        super().__init__()
        self._classroom = classroom
        self._student = student
        self._kc: int | None = None
        self._opportunities: dict[int, Opportunity] = {}

    def draw(self, kc: int | None) -> None:
        cursor = self.cursor if kc == self._kc else 0
        self._kc = kc
        if kc is None:
            self.border_title, self.border_subtitle = "All attempts", ""
            self.show(range(len(self._student.attempts)), cursor)
            return
        opportunities = self._student.of(kc).opportunities
        self._opportunities = {at: opportunity for opportunity in opportunities for at in opportunity.attempts}
        self.border_title = text(f"Evidence on {self._classroom.kc_names[kc]}")
        self.border_subtitle = "marks: 1/2 to start, " + ", ".join(map(_mark, opportunities)) if opportunities else ""
        self.show(list(self._opportunities), cursor)

    def describe(self, item: int, width: int) -> Content:
        attempt = self._student.attempts[item]
        title = self._classroom.title_of(attempt.submission.problem)
        return text(
            column(title, min(22, width - 26)),
            (f" #{attempt.submission.attempt:<3}", MUTED),
            column(outcome(attempt), 13),
            (self._effect(attempt) if self._kc is None else self._marking(item, width), MUTED),
        )

    def _effect(self, attempt: Attempt) -> str:
        return why_no_evidence(attempt) or ", ".join(self._classroom.kc_names[kc] for kc in attempt.at_fault)

    def _marking(self, position: int, width: int) -> str:
        opportunity = self._opportunities[position]
        if position != opportunity.attempts[-1]:
            return ""
        return f"mark {_mark(opportunity)}" + ("" if opportunity.solved or width < 64 else ": not passed yet")


def _mark(opportunity: Opportunity) -> str:
    return str(Fraction(opportunity.mark).limit_denominator(1000))
