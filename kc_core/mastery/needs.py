"""Who needs help and why, and where each student's trajectory turned."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median

from kc_core.mastery.results import Concern, Need, Reason, Student, Turn
from kc_core.mastery.work import Work

STUCK_AFTER = 3  # failed tries at a problem that is still not passed
RECENT = 3  # problems
SHORT_LIST, SHORT_LIST_SHARE = 5, 0.2  # students, or of the class, whichever is more
_FALL = 0.8  # in log-odds of the general level, from its peak
_LEAST_MISSING, _LEAST_MISSING_SHARE = 2, 0.2  # of the problems that the class has done
# Urgency is counted in problems that the class has gone on to without the student.
_PER_UNSOLVED, _PER_SKIPPED, _PER_LEVEL = 2.0, 0.4, 1.5


def class_problems(students: Sequence[Sequence[Work]]) -> list[str]:
    """Those that at least half of the active students have tried, in the order in which the class takes them."""
    places: dict[str, list[int]] = {}
    for works in students:
        for place, work in enumerate(works):
            places.setdefault(work.problem, []).append(place)
    active = sum(1 for works in students if works)
    done = [problem for problem, own in places.items() if 2 * len(own) >= active]
    middle = {problem: median(places[problem]) for problem in done}
    # Where medians tie, the one that students more often went on to comes later.
    earlier = Counter((a.problem, b.problem) for works in students for a, b in pairwise(works))
    return sorted(
        done, key=lambda p: (middle[p], sum(earlier[q, p] - earlier[p, q] for q in done if middle[q] == middle[p]))
    )


def need_of(student: Student, works: Sequence[Work], levels: Sequence[float], order: Sequence[str]) -> Need | None:
    """`levels` has the general level after each of `works`. Nobody who keeps up and passes everything is in need."""
    tried = {attempt.submission.problem for attempt in student.attempts}
    reached = max((place + 1 for place, problem in enumerate(order) if problem in tried), default=0)
    ahead, skipped = order[reached:], [problem for problem in order[:reached] if problem not in tried]
    unsolved = [work for work in works if not work.solved and work.failures]
    stuck = sorted((work for work in works[-RECENT:] if _is_stuck(work)), key=lambda work: -len(work.failures))
    missing = [work.problem for work in unsolved if work not in stuck] + skipped
    reasons = []
    if stuck:
        reasons.append(Reason(Concern.STUCK, tuple(work.problem for work in stuck), len(stuck[0].failures)))
    if len(ahead) >= _LEAST_MISSING or (ahead and not tried):
        reasons.append(Reason(Concern.STOPPED, tuple(ahead)))
    if (peak := _peak_before_fall(levels)) is not None and any(work in unsolved for work in works[peak:]):
        reasons.append(Reason(Concern.FALLING, tuple(work.problem for work in works[peak + 1 :] if work.failures)))
    if len(missing) >= max(_LEAST_MISSING, _LEAST_MISSING_SHARE * len(order)):
        reasons.append(Reason(Concern.MISSING, tuple(missing)))
    if student.is_behind and (reasons or unsolved):
        reasons.append(Reason(Concern.BEHIND))
    if not reasons:
        return None
    urgency = len(ahead) + _PER_UNSOLVED * len(unsolved) + _PER_SKIPPED * len(skipped)
    gaps = sorted((one.value or 0.0, kc) for kc, one in student.mastery.items() if one.is_gap)
    return Need(urgency - _PER_LEVEL * (levels[-1] if levels else 0), tuple(reasons), tuple(kc for _, kc in gaps))


def turns_of(student: Student, works: Sequence[Work], levels: Sequence[float], need: Need | None) -> list[Turn]:
    turns = [Turn(work.failures[STUCK_AFTER - 1], Concern.STUCK) for work in works if _is_stuck(work)]
    if (peak := _peak_before_fall(levels)) is not None:
        turns.append(Turn(works[peak].end, Concern.FALLING))
    if need and student.attempts and any(reason.concern is Concern.STOPPED for reason in need.reasons):
        turns.append(Turn(len(student.attempts) - 1, Concern.STOPPED))
    return sorted(turns, key=lambda turn: turn.attempt)


def short_list(students: Iterable[Student]) -> list[str]:
    everyone = list(students)
    ranked = sorted((-student.need.urgency, student.name) for student in everyone if student.need)
    return [name for _, name in ranked[: max(SHORT_LIST, int(SHORT_LIST_SHARE * len(everyone)))]]


def _is_stuck(work: Work) -> bool:
    return not work.solved and len(work.failures) >= STUCK_AFTER


def _peak_before_fall(levels: Sequence[float]) -> int | None:
    """Where the level last stood well above today's, if today's is under the class's and has not turned up since."""
    if len(levels) <= RECENT or levels[-1] >= 0 or levels[-1] > levels[-RECENT]:
        return None
    peak = max(range(max(0, len(levels) - 2 * RECENT), len(levels)), key=levels.__getitem__)
    return peak if levels[peak] - levels[-1] >= _FALL else None
