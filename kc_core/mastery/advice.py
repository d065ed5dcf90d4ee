"""Who needs help, and which problem each student should practise next."""

from collections import Counter
from collections.abc import Iterable

from kc_core.mastery.measure import MASTERED_FROM, WEAK_BELOW
from kc_core.mastery.results import Need, Practice, ProblemSummary, Student

STUCK_AFTER = 3  # failed attempts on a problem that is still not passed
_STUCK_URGENCY = 0.5  # about as much as one very weak KC
_UNFINISHED_BONUS = 0.3


def need_of(student: Student) -> Need | None:
    """None unless the student is stuck, or weak on the evidence of more than one problem."""
    solved = {attempt.submission.problem for attempt in student.attempts if attempt.passed}
    failures = Counter(attempt.submission.problem for attempt in student.attempts if attempt.is_try)
    stuck = tuple(pair for pair in failures.most_common() if pair[0] not in solved and pair[1] >= STUCK_AFTER)
    weak = _gaps(student, WEAK_BELOW)
    problems = {opportunity.problem for kc in weak for opportunity in student.mastery[kc].opportunities}
    if not stuck and len(problems) < 2:
        return None
    return Need(sum(weak.values()) + _STUCK_URGENCY * len(stuck), tuple(weak), stuck)


def practice_for(student: Student, problems: Iterable[ProblemSummary]) -> Practice | None:
    """The problem that covers most of what the student lacks, favouring one that is begun and one within reach."""
    tried = {attempt.submission.problem for attempt in student.attempts if attempt.is_try}
    solved = {attempt.submission.problem for attempt in student.attempts if attempt.passed}
    gaps = _gaps(student, MASTERED_FROM)
    known = [problem for problem in problems if problem.key]
    candidates = [problem for problem in known if problem.label not in solved]
    if not candidates:
        weak = [student.mastery[kc] for kc in _gaps(student, WEAK_BELOW)]
        went_wrong = {one.problem for mastery in weak for one in mastery.opportunities if one.faults}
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


def _gaps(student: Student, bar: float) -> dict[int, float]:
    """How far from mastered each KC below `bar` is, the furthest first."""
    below = [(one.value, kc) for kc, one in student.mastery.items() if one.value is not None and one.value < bar]
    return {kc: MASTERED_FROM - value for value, kc in sorted(below)}
