"""A page to send to one student. Its template is given that student's results, and nothing of the class."""

from collections.abc import Iterator
from typing import NamedTuple

from kc_core.cli.findings import Findings
from kc_core.cli.report_page.filling import template
from kc_core.mastery.measure import mastery_over_time
from kc_core.mastery.mistakes import LEAST_STUDENTS
from kc_core.mastery.results import ClassAnalysis, Mistake, Occurrence, Student

_MISTAKES_SHOWN = 5
_PROBLEMS_OF_A_MISTAKE = 3


class Sample(NamedTuple):
    occurrence: Occurrence
    is_solved: bool  # until it is, the corrected line would give the answer away


def render_students(findings: Findings) -> Iterator[tuple[str, str]]:
    """Each student's key and page."""
    analysis, page = findings.analysis, template("student.html")
    kc_names = {kc.id: kc.name for kc in findings.kcs}
    for key, student in analysis.students.items():
        person = analysis.export.people.get(key)
        filled = page.render(
            name=person.name if person and person.name else key,
            student=student,
            simulated=analysis.export.simulated,
            topics=_topics_met(analysis, student),
            kc_names=kc_names,
            titles=_titles(analysis, student),
            levels=mastery_over_time(student, analysis.norms, None),
            mistakes=[(mistake, _samples(student, mistake)) for mistake in student.mistakes[:_MISTAKES_SHOWN]],
        )
        yield key, filled


def _topics_met(analysis: ClassAnalysis, student: Student) -> dict[str, list[int]]:
    """With their KCs, the weakest first."""
    return {
        topic: sorted((kc for kc in summary.kcs if kc in student.mastery), key=lambda kc: student.of(kc).value or 0)
        for topic, summary in analysis.topics.items()
        if topic in student.topics
    }


def _titles(analysis: ClassAnalysis, student: Student) -> dict[str, str]:
    """A label that few students share may be the name of someone's folder or file, so the model's name stands in."""
    own = {attempt.submission.problem for attempt in student.attempts}
    return {
        label: problem.title if label in own or problem.students >= LEAST_STUDENTS else problem.key or ""
        for label, problem in analysis.problems.items()
    }


def _samples(student: Student, mistake: Mistake) -> list[Sample]:
    solved = {attempt.submission.problem for attempt in student.attempts if attempt.passed}
    by_problem: dict[str, Occurrence] = {}
    for one in (mistake.example, *mistake.occurrences):
        by_problem.setdefault(one.problem, one)
    return [Sample(one, problem in solved) for problem, one in by_problem.items()][:_PROBLEMS_OF_A_MISTAKE]
