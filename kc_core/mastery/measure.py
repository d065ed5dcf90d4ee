"""The one definition of mastery."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from kc_core.mastery.results import Attempt, Level, Mastery, Opportunity, Student

STARTING_RIGHT, STARTING_WRONG = 2, 1  # so that one problem alone proves little
MOST_WRONG = 5  # in one problem, so that one bad evening does not outweigh a term
PROBLEMS_COUNTED = 12
WEAK_BELOW = 0.5
MASTERED_FROM = 0.8
DEFINITION = (
    "Mastery of a knowledge component (KC) is the share of your tries at it that were right. Each problem that you "
    "passed in which it came up is one right try. Each failed attempt that counted against it is one wrong try, up to "
    f"{MOST_WRONG} in a problem. Everyone starts with {STARTING_RIGHT} right and {STARTING_WRONG} wrong, "
    f"and only the latest {PROBLEMS_COUNTED} problems with the KC count."
)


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
            opportunities.append(Opportunity(kc, problem, number, faults, problem in solved, tuple(positions)))
        latest = opportunities[-PROBLEMS_COUNTED:]
        right = STARTING_RIGHT + sum([one.solved for one in latest])
        wrong = STARTING_WRONG + sum([min(one.faults, MOST_WRONG) for one in latest])
        value = right / (right + wrong)
        mastery[kc] = Mastery(value, level_of(value), tuple(opportunities), right, wrong)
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
