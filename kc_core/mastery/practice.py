"""Which problem each student should practise next."""

from collections.abc import Iterable

from kc_core.mastery.measure import MASTERED_FROM
from kc_core.mastery.results import Level, Practice, ProblemSummary, Student

_UNFINISHED_BONUS = 0.3


def practice_for(student: Student, problems: Iterable[ProblemSummary]) -> Practice | None:
    """The problem that covers most of what the student lacks, favouring one that is begun and one within reach."""
    tried = {attempt.submission.problem for attempt in student.attempts if attempt.is_try}
    solved = {attempt.submission.problem for attempt in student.attempts if attempt.passed}
    gaps = _gaps(student)
    known = [problem for problem in problems if problem.key]
    candidates = [problem for problem in known if problem.label not in solved]
    if not candidates:
        weak = [mastery for mastery in student.mastery.values() if mastery.level is Level.WEAK]
        went_wrong = {one.problem for mastery in weak for one in mastery.opportunities if one.faults}
        went_wrong.update(problem for mistake in student.mistakes for problem in mistake.problems)
        candidates = [problem for problem in known if problem.label in went_wrong]

    def worth(problem: ProblemSummary) -> float:
        gain = sum([gaps.get(kc, 0.0) for kc in problem.kcs]) + _UNFINISHED_BONUS * (problem.label in tried)
        return gain * (1 + student.chances.get(problem.label, 0.0))

    best = max(candidates, key=worth, default=None)
    if best is None:
        return None
    kcs = tuple(kc for kc in gaps if kc in best.kcs)
    chance = None if best.label in solved else student.chances.get(best.label)
    return Practice(best.label, kcs, best.label in tried, best.label in solved, chance)


def _gaps(student: Student) -> dict[int, float]:
    """How far from mastered each KC is that the student has got wrong, the furthest first."""
    values = [
        (one.value, kc)
        for kc, one in student.mastery.items()
        if one.value is not None and one.value < MASTERED_FROM and any(met.faults for met in one.opportunities)
    ]
    return {kc: MASTERED_FROM - value for value, kc in sorted(values)}
