"""How the report and the terminal screens alike word and arrange a class analysis."""

import math
import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from kc_core.exports.records import counted
from kc_core.mastery.attempts import Fault, Standing
from kc_core.mastery.results import (
    Category,
    ClassAnalysis,
    Concern,
    Curve,
    Mistake,
    Practice,
    Reason,
    Student,
    first_few,
)
from kc_core.model.kc_table import BEFORE_PATTERN

SIMULATED = "This class is simulated: no real student wrote this code."
ABSENT = "has submitted nothing"
REMOVED = "(remove it)"  # in place of a corrected line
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
    if conflicts := analysis.counts.get(Standing.CONFLICT):
        said.append(f"The export fails {counted(conflicts, 'attempt')} that the model's examples pass.")
    if unmatched := sum(map(len, analysis.export.unmatched.values())):
        said.append(f"{counted(unmatched, 'name')} could not be matched.")
    return said


def size_of(analysis: ClassAnalysis) -> str:
    sizes = len(analysis.students), len(analysis.problems), sum(analysis.counts.values())
    students, *rest = map(counted, sizes, ("student", "problem", "attempt"))
    if absent := sum(not student.attempts for student in analysis.students.values()):
        students += f" ({absent:,} with no submission)"
    return ", ".join([students, *rest])


def by_need(students: Iterable[Student]) -> list[Student]:
    return sorted(students, key=lambda s: (-s.need.urgency if s.need else 0, s.overall is None, s.overall or 0))


def need_in_words(student: Student, analysis: ClassAnalysis, kc_names: Mapping[int, str]) -> str:
    if not student.need:
        return "" if student.attempts else ABSENT
    parts = [_reason_in_words(reason, student, analysis) for reason in student.need.reasons]
    if student.need.gaps:
        parts.append("weak in " + first_few(list(_briefly(student.need.gaps, kc_names).values())))
    return "; ".join(parts)


def practice_in_words(practice: Practice, kc_names: Mapping[int, str]) -> str:
    names = _briefly(practice.kcs, kc_names)
    return replace(practice, kcs=tuple(names)).reason(names)


def _briefly(kcs: Iterable[int], kc_names: Mapping[int, str]) -> dict[int, str]:
    """Names without their patterns, which no sentence can carry, and each only once."""
    firsts: dict[str, int] = {}
    for kc in kcs:
        firsts.setdefault(kc_names[kc].partition(BEFORE_PATTERN)[0], kc)
    return {kc: name for name, kc in firsts.items()}


def _reason_in_words(reason: Reason, student: Student, analysis: ClassAnalysis) -> str:
    titles = [analysis.problems[label].title for label in reason.problems]
    match reason.concern:
        case Concern.STUCK:
            return "stuck on " + first_few([f"{titles[0]} ({reason.tries} tries)", *titles[1:]])
        case Concern.STOPPED if student.attempts:
            last = analysis.problems[student.attempts[-1].submission.problem].title
            return f"stopped after {last}, {counted(len(titles), 'problem')} behind the class"
        case Concern.STOPPED:
            return ABSENT
        case Concern.FALLING:
            return f"falling since {titles[0]}"
        case Concern.MISSING:
            return f"{counted(len(titles), 'earlier problem')} not passed"
    return str(reason.concern)


def mistake_in_words(mistake: Mistake) -> str:
    """For a slide: "23 students stop a range one short, in 3 problems"."""
    who = f"{mistake.students:,} students" if mistake.students > 1 else "1 student was seen to"
    title = mistake.title if mistake.students > 1 else re.sub(r"^are\b", "be", mistake.title)
    return f"{who} {title}, in {counted(len(mistake.problems), 'problem')}"


def correction(fault: Fault) -> str | None:
    return REMOVED if fault.corrected == "" else fault.corrected


def makers(mistake: Mistake) -> list[str]:
    """Each student who made it, once."""
    return [one.student for one in mistake.occurrences[: mistake.students]]


def curve_top(curve: Curve) -> float:
    """The error rate at the top of a learning curve's axis: a multiple of 20%."""
    return max(1, math.ceil(5 * max(max(point.error, point.fitted) for point in curve.points))) / 5
