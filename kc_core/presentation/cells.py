"""A mastery as a cell of a heatmap, in the report and the terminal alike. Its mark reads without colour too."""

from enum import StrEnum
from statistics import fmean
from typing import NamedTuple

from kc_core.mastery.measure import LEAST_PROBLEMS, MASTERED_FROM, WEAK_BELOW
from kc_core.mastery.results import ClassAnalysis, Level, Student
from kc_core.presentation.legend import percent

Column = int | str | None  # a KC's id, a topic's name, or None for the student's general level

LOW_BELOW = 0.7  # most of a real class is above it and few cells are weak, so one more shade shows where to look
WEAK, GAP, BEHIND = "!", "!!", "▼"
MARKS = {WEAK: "weak", GAP: "weak in this", BEHIND: "behind everywhere"}
MEANINGS = {
    "weak": f"under {WEAK_BELOW:.0%}, and wrong in {LEAST_PROBLEMS} problems",
    "weak in this": "weak, and well under the student's own general level",
    "behind everywhere": "the general level is clearly under the class's",
    "learning": f"in between, or too little evidence; tinted under {LOW_BELOW:.0%}",
    "mastered": f"from {MASTERED_FROM:.0%}, and right in {LEAST_PROBLEMS} problems",
    "not met yet": "no evidence either way",
}


class Shade(StrEnum):
    WEAK = "weak"
    LOW = "low"
    LEARNING = "learning"
    MASTERED = "mastered"
    NOT_MET = "not_met"


class Cell(NamedTuple):
    value: float | None
    shade: Shade
    mark: str = ""
    words: str = ""  # one of MEANINGS; empty for a figure that has no level

    def __str__(self) -> str:
        return "·" if self.value is None else f"{percent(self.value)}{self.mark}"


_NOT_MET = Cell(None, Shade.NOT_MET, words=str(Level.NOT_MET))


def cell_of(student: Student, column: Column) -> Cell:
    if column is None:
        if student.is_behind and student.overall is not None:
            return Cell(student.overall, Shade.LOW, BEHIND, MARKS[BEHIND])
        return _without_level(student.overall)
    mastery = student.of(column)
    if mastery.value is None:
        return _NOT_MET
    if mastery.level is Level.WEAK:
        mark = GAP if mastery.is_gap else WEAK
        return Cell(mastery.value, Shade.WEAK, mark, MARKS[mark])
    if mastery.level is Level.MASTERED:
        return Cell(mastery.value, Shade.MASTERED, words=str(mastery.level))
    return Cell(mastery.value, Shade.LOW if mastery.value < LOW_BELOW else Shade.LEARNING, words=str(mastery.level))


def class_mean(analysis: ClassAnalysis, column: Column) -> Cell:
    if column is None:
        overall = [student.overall for student in analysis.students.values() if student.overall is not None]
        return _without_level(fmean(overall) if overall else None)
    return _without_level((analysis.topics[column] if isinstance(column, str) else analysis.kcs[column]).mean)


def likely_range(student: Student, column: Column) -> str:
    """The 80% interval."""
    if column is None or (mastery := student.of(column)).value is None:
        return ""
    return f"{percent(mastery.low)} to {percent(mastery.high)}%"


def _without_level(value: float | None) -> Cell:
    """Never weak: that word needs a student's own evidence."""
    if value is None:
        return _NOT_MET
    return Cell(value, Shade.LOW if value < LOW_BELOW else Shade.LEARNING if value < MASTERED_FROM else Shade.MASTERED)
