"""The paper's filter for students whose later successes do not follow from their earlier work."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from kc_core.course.corpus import Sample

FEWEST_PROBLEMS = 8
STRUGGLING = 0.25  # at most this share of the earlier problems passed at the first attempt
FLAWLESS = 0.9  # at least this share of the later ones


def anomalous_students(samples: Sequence[Sample]) -> set[str]:
    """Those who failed most of their earlier problems at first, then passed later, harder ones straight away."""
    firsts: defaultdict[str, dict[str, bool]] = defaultdict(dict)
    for sample in samples:
        firsts[sample.submission.student].setdefault(sample.problem, bool(sample.submission.passed))
    outcomes: defaultdict[str, list[bool]] = defaultdict(list)
    for own in firsts.values():
        for problem, passed in own.items():
            outcomes[problem].append(passed)
    ease = {problem: fmean(passed) for problem, passed in outcomes.items()}
    return {student for student, own in firsts.items() if len(own) >= FEWEST_PROBLEMS and _leaps(own, ease)}


def _leaps(firsts: dict[str, bool], ease: dict[str, float]) -> bool:
    problems = list(firsts)
    earlier, later = problems[: len(problems) // 2], problems[len(problems) // 2 :]
    return (
        fmean(map(firsts.__getitem__, earlier)) <= STRUGGLING
        and fmean(map(firsts.__getitem__, later)) >= FLAWLESS
        and fmean(map(ease.__getitem__, later)) <= fmean(map(ease.__getitem__, earlier))
    )
