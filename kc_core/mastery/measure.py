"""The one definition of mastery: the chance of getting a KC right in the next problem that needs it.

In log-odds it is the class's rate plus three strengths of the student's: in general, in the topic and in the KC.
Each is a normal belief that is updated after every problem, as a chess rating is in Glicko.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import exp, log, pi, sqrt
from statistics import fmean

from kc_core.mastery.norms import LEVEL_VARIANCE, Norms
from kc_core.mastery.results import Level, Mastery, Opportunity, Student
from kc_core.mastery.work import Work, work_of

WEAK_BELOW = 0.4  # the chance being calibrated, a student who is called weak goes wrong 6 times in 10 or more
MASTERED_FROM = 0.9
LEAST_PROBLEMS = 2  # gone wrong before a KC is called weak, or gone right before it is called mastered
_STRUGGLE_SCALE, _STRUGGLE_NOISE = 2.0, 4.0  # what failed tries beyond the class's say of the general level
_DRIFT = 0.06  # the share of a belief that each problem renews, so that recent work counts most
_REACH = 1.28  # standard deviations either side, for an 80% interval
DEFINITION = (
    "Mastery of a knowledge component (KC) is the chance that you get it right, with no failed attempt blamed on it, "
    "in the next problem that needs it. It starts from how your class does, and follows your work on the KC, on its "
    "topic and in general. Recent problems count most, so it rises as you improve."
)


@dataclass(slots=True)
class Belief:
    prior: float  # the variance before any evidence
    variance: float
    mean: float = 0.0

    def drift(self) -> None:
        self.mean *= sqrt(1 - _DRIFT)
        self.variance += _DRIFT * (self.prior - self.variance)


class Strengths:
    """What one student's work so far says."""

    def __init__(self, norms: Norms) -> None:
        self._norms = norms
        self._met: Counter[int] = Counter()
        self.level = Belief(LEVEL_VARIANCE, LEVEL_VARIANCE)
        self._topics: dict[str, Belief] = defaultdict(lambda: Belief(norms.topic_variance, norms.topic_variance))
        self._kcs: dict[int, Belief] = defaultdict(lambda: Belief(norms.kc_variance, norms.kc_variance))

    @property
    def overall(self) -> float:
        """The chance on a KC of middling difficulty."""
        return _chance(*_sum(self._norms.rate, [self.level]))

    def chance(self, kc: int, problem: str | None = None) -> float:
        """On a given problem, or else on one as hard as those that the class has met the KC in."""
        rate = self._norms.usual.kcs[kc] if problem is None else self._norms.on(problem, kc)
        return _chance(*_sum(rate, self._beliefs(kc)))

    def learn(self, work: Work) -> None:
        if not work.is_known:
            return
        level, usual = self.level, self._norms.struggle.get(work.problem, work.struggle)
        level.drift()
        gain = level.variance / (level.variance + _STRUGGLE_NOISE)
        level.mean += gain * (_STRUGGLE_SCALE * (usual - work.struggle) - level.mean)
        level.variance *= 1 - gain
        self._met.update(work.evidence.keys())
        for topic in {self._norms.topic_of[kc] for kc in work.evidence}:
            self._topics[topic].drift()
        for kc in work.evidence:
            beliefs = self._beliefs(kc)
            beliefs[-1].drift()
            mean, variance = _sum(self._norms.on(work.problem, kc), beliefs)
            chance, slope = _chance(mean, variance), _flattening(variance)
            surprise, information = slope * ((kc not in work.faults) - chance), slope * slope * chance * (1 - chance)
            for belief in beliefs:
                share = belief.variance / (1 + variance * information)
                belief.mean += share * surprise
                belief.variance *= 1 - share * information

    def of_kc(self, kc: int, opportunities: Sequence[Opportunity]) -> Mastery:
        return self._mastery(self._norms.usual.kcs[kc], self._beliefs(kc), opportunities)

    def of_topic(self, topic: str, opportunities: Sequence[Opportunity]) -> Mastery:
        """Its KCs' own strengths count by how often each came up."""
        own = [(self._kcs[kc].mean, count) for kc, count in self._met.items() if self._norms.topic_of[kc] == topic]
        kcs = Belief(0.0, 0.0, fmean(*zip(*own, strict=True)) if own else 0.0)
        return self._mastery(self._norms.usual.topics[topic], [self.level, self._topics[topic], kcs], opportunities)

    def _beliefs(self, kc: int) -> list[Belief]:
        return [self.level, self._topics[self._norms.topic_of[kc]], self._kcs[kc]]

    def _mastery(self, rate: float, beliefs: Sequence[Belief], opportunities: Sequence[Opportunity]) -> Mastery:
        mean, variance = _sum(rate, beliefs)
        value, reach = _chance(mean, variance), _REACH * sqrt(variance)
        wrong = sum([one.faults > 0 for one in opportunities])
        level = level_of(value)
        if (wrong if level is Level.WEAK else len(opportunities) - wrong) < LEAST_PROBLEMS:
            level = Level.LEARNING
        usual = _chance(mean - sum([belief.mean for belief in beliefs[1:]]), variance)
        return Mastery(value, level, _chance(mean - reach, 0), _chance(mean + reach, 0), usual, tuple(opportunities))


def level_of(value: float | None) -> Level:
    """By the number alone, for a mean. A student's own `Mastery.level` also asks for evidence."""
    if value is None:
        return Level.NOT_MET
    return Level.WEAK if value < WEAK_BELOW else Level.LEARNING if value < MASTERED_FROM else Level.MASTERED


def measure_mastery(
    works: Sequence[Work], strengths: Strengths, norms: Norms
) -> tuple[dict[int, Mastery], dict[str, Mastery]]:
    """Of each KC and topic that came up, from `strengths` that have learned from all of `works`."""
    kcs: dict[int, list[Opportunity]] = {}
    topics: dict[str, list[Opportunity]] = {}
    for work in works:
        by_topic: dict[str, list[int]] = {}
        for kc, positions in work.evidence.items():
            own = kcs.setdefault(kc, [])
            own.append(Opportunity(work.problem, len(own) + 1, work.faults.get(kc, 0), work.solved, tuple(positions)))
            by_topic.setdefault(norms.topic_of[kc], []).append(kc)
        for topic, members in by_topic.items():
            own, faults = topics.setdefault(topic, []), sum([work.faults.get(kc, 0) for kc in members])
            positions = sorted({position for kc in members for position in work.evidence[kc]})
            own.append(Opportunity(work.problem, len(own) + 1, faults, work.solved, tuple(positions)))
    return (
        {kc: strengths.of_kc(kc, kcs[kc]) for kc in sorted(kcs)},
        {topic: strengths.of_topic(topic, own) for topic, own in topics.items()},
    )


def mastery_over_time(student: Student, norms: Norms, of: int | str | None) -> list[tuple[int, float]]:
    """Of a KC, a topic or, for None, in general: after each problem since it came up, by that one's last attempt."""
    points: list[tuple[int, float]] = []
    for work, strengths in after_each(work_of(student.attempts), norms):
        if points or any(of in (None, kc, norms.topic_of[kc]) for kc in work.evidence):
            if of is None:
                value: float | None = strengths.overall
            else:
                value = strengths.of_topic(of, ()).value if isinstance(of, str) else strengths.chance(of)
            points.append((work.end, value or 0.0))
    return points


def after_each(works: Sequence[Work], norms: Norms) -> Iterator[tuple[Work, Strengths]]:
    """The same `Strengths` each time, one problem further on."""
    strengths = Strengths(norms)
    for work in works:
        strengths.learn(work)
        yield work, strengths


def _sum(rate: float, beliefs: Sequence[Belief]) -> tuple[float, float]:
    """The log-odds and their variance. A mean over students, as `rate` is, is nearer even than a middling one's."""
    mean = variance = prior = 0.0
    for belief in beliefs:
        mean, variance, prior = mean + belief.mean, variance + belief.variance, prior + belief.prior
    return log(rate / (1 - rate)) / _flattening(prior) + mean, variance


def _chance(mean: float, variance: float) -> float:
    return 1 / (1 + exp(-mean * _flattening(variance)))


def _flattening(variance: float) -> float:
    """How much doubt pulls log-odds towards even (the probit approximation)."""
    return 1 / sqrt(1 + pi * variance / 8)
