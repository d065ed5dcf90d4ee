"""How the report and the terminal screens alike word and arrange a class analysis."""

import math
from collections.abc import Iterable, Mapping
from statistics import fmean

from msgspec.structs import replace

from kc_core.exports.records import counted
from kc_core.mastery.measure import MASTERED_FROM, WEAK_BELOW
from kc_core.mastery.results import Category, ClassAnalysis, Curve, Level, Student

SIMULATED = "This class is simulated: no real student wrote this code."
LEVELS = {
    Level.WEAK: f"under {WEAK_BELOW:.0%}",
    Level.LEARNING: f"from {WEAK_BELOW:.0%}",
    Level.MASTERED: f"from {MASTERED_FROM:.0%}",
    Level.NOT_MET: "no evidence either way",
}
CATEGORIES = {
    Category.GOOD: "errors fall with practice",
    Category.STILL_HIGH: "errors fall but are still high, so more practice should help",
    Category.NO_LEARNING: "errors do not fall with practice, so teach it another way",
    Category.LOW_AND_FLAT: "few errors from the start",
    Category.TOO_LITTLE_DATA: "too few students have met it often enough to tell",
}


def percent(share: float) -> int:
    """Rounded down, so that the number shown never crosses into a level that was not reached."""
    return int(share * 100 + 1e-6)


def remarks(analysis: ClassAnalysis) -> list[str]:
    """Everything that was left out, assumed or not counted."""
    simulated = SIMULATED if analysis.export.simulated else None
    return [
        remark for remark in (simulated, *analysis.notes, analysis.no_trajectory, *analysis.export.remarks) if remark
    ]


def warnings(analysis: ClassAnalysis) -> list[str]:
    """The remarks that change what the figures mean, in short."""
    said = []
    if unknown := len(analysis.unknown_problems):
        said.append(f"No mastery from {counted(unknown, 'problem')} that the model does not know.")
    if judged := analysis.outcomes_from_examples:
        said.append(f"No score for {counted(judged, 'attempt')}: the model's examples judged.")
    return said


def size_of(analysis: ClassAnalysis) -> str:
    sizes = len(analysis.students), len(analysis.problems), sum(analysis.counts.values())
    return ", ".join(map(counted, sizes, ("student", "problem", "attempt")))


def by_need(students: Iterable[Student]) -> list[Student]:
    return sorted(students, key=lambda s: (-s.need.urgency if s.need else 0, s.overall is None, s.overall or 0))


def need_in_words(student: Student, analysis: ClassAnalysis, kc_names: Mapping[int, str]) -> str:
    if not student.need:
        return ""
    stuck = tuple((analysis.problems[label].title, tries) for label, tries in student.need.stuck)
    return replace(student.need, stuck=stuck).reason(kc_names)


def class_means(analysis: ClassAnalysis) -> list[float | None]:
    """Of overall mastery, and then of each KC."""
    overall = [student.overall for student in analysis.students.values() if student.overall is not None]
    return [fmean(overall) if overall else None, *(summary.mean for summary in analysis.kcs.values())]


def curve_top(curve: Curve) -> float:
    """The error rate at the top of a learning curve's axis: a multiple of 20%."""
    return max(1, math.ceil(5 * max(max(point.error, point.fitted) for point in curve.points))) / 5
