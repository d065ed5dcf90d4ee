"""The one definition of mastery.

Each problem in which a KC came up earns one mark for it: 1 if it was right first time, 1/2 after one failed attempt
that counted against it, 1/3 after two, and so on, and 0 while the problem is not passed. Everyone starts with one mark
of 1/2, and mastery is the average of the latest marks.
"""

from collections.abc import Iterator, Sequence
from statistics import fmean

from kc_core.mastery.results import Attempt, Level, Mastery, Opportunity, Student

STARTING_MARK = 0.5  # so that one problem alone proves little
MARKS_COUNTED = 8
WEAK_BELOW = 0.5
MASTERED_FROM = 0.8


def level_of(value: float | None) -> Level:
    if value is None:
        return Level.NOT_MET
    return Level.WEAK if value < WEAK_BELOW else Level.LEARNING if value < MASTERED_FROM else Level.MASTERED


def measure_mastery(attempts: Sequence[Attempt]) -> dict[int, Mastery]:
    """Mastery of each KC that came up in one student's attempts."""
    solved = {attempt.submission.problem for attempt in attempts if attempt.passed}
    evidence: dict[int, dict[str, list[int]]] = {}
    for position, attempt in enumerate(attempts):
        for kc in attempt.shown + attempt.at_fault:
            evidence.setdefault(kc, {}).setdefault(attempt.submission.problem, []).append(position)
    mastery = {}
    for kc in sorted(evidence):
        opportunities = []
        for number, (problem, positions) in enumerate(evidence[kc].items(), 1):
            faults = sum([not attempts[position].passed for position in positions])
            mark = 1 / (1 + faults) if problem in solved else 0.0
            opportunities.append(Opportunity(kc, problem, number, faults, problem in solved, mark, tuple(positions)))
        marks = [STARTING_MARK, *(opportunity.mark for opportunity in opportunities)][-MARKS_COUNTED:]
        value = round(sum(marks) / len(marks), 9)  # so that 4/5 reached by thirds still counts as 0.8
        mastery[kc] = Mastery(value, level_of(value), tuple(opportunities))
    return mastery


def overall_mastery(mastery: dict[int, Mastery]) -> float | None:
    values = [one.value for one in mastery.values() if one.value is not None]
    return fmean(values) if values else None


def mastery_over_time(student: Student) -> dict[int, list[tuple[int, float]]]:
    """For each KC, the position of every attempt that was evidence on it or moved it, with mastery after that."""
    history: dict[int, list[tuple[int, float]]] = {kc: [] for kc in student.mastery}
    for position, mastery in _after_each_attempt(student):
        attempt = student.attempts[position]
        for kc, now in mastery.items():
            if now.value is not None and (kc in attempt.shown + attempt.at_fault or history[kc][-1][1] != now.value):
                history[kc].append((position, now.value))
    return history


def overall_over_time(student: Student) -> list[tuple[int, float]]:
    """The mean mastery of the KCs met so far, after each attempt that could move it."""
    means = ((position, overall_mastery(mastery)) for position, mastery in _after_each_attempt(student))
    return [(position, mean) for position, mean in means if mean is not None]


def _after_each_attempt(student: Student) -> Iterator[tuple[int, dict[int, Mastery]]]:
    for position, attempt in enumerate(student.attempts):
        if attempt.passed or attempt.at_fault:
            yield position, measure_mastery(student.attempts[: position + 1])
