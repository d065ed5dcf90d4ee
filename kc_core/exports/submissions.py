"""What every kind of class export is read into."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Submission:
    student: str
    problem: str  # the export's own label, which means nothing to a model
    attempt: int  # from 1, within this student and problem
    code: str  # a whole file or bare methods; empty where the export has the attempt but not its code
    score: float | None  # from 0 to 1; None where the export gives none
    passed: bool | None
    assignment: str = ""
    time: datetime | None = None


@dataclass(frozen=True)
class Export:
    """`submissions` are grouped by student, and each student's are in the order they were made."""

    name: str
    submissions: tuple[Submission, ...]
    left_out: dict[str, int] = field(default_factory=dict)  # why rows were not read, and how many
    notes: tuple[str, ...] = ()  # how the export was understood, in sentences for the user
    simulated: bool = False

    @property
    def remarks(self) -> list[str]:
        """The rows left out and the notes, as sentences."""
        return [*(f"Left out, {reason}: {count:,}." for reason, count in self.left_out.items()), *self.notes]
