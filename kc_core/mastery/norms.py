"""How the class does on each topic, KC and problem, and how much its students differ: what mastery borrows from."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from statistics import fmean

from msgspec import Struct

from kc_core.mastery.work import Work

# Each rate is pulled towards the wider one above it, as if by this many further opportunities.
_USUAL_RATE, _USUAL_WEIGHT = 0.85, 4
_KC_WEIGHT, _PROBLEM_WEIGHT = 20, 10
# Variances in log-odds, from real first-year classes, and the information that a class needs to move them halfway.
LEVEL_VARIANCE = 0.5
_TOPIC_VARIANCE, _KC_VARIANCE = 0.08, 0.05
_VARIANCE_WEIGHT = 30
_LEAST_VARIANCE, _MOST_VARIANCE = 0.03, 1.5


class Rates(Struct, frozen=True):
    """Shares of opportunities that went right."""

    kcs: dict[int, float]
    topics: dict[str, float]  # right in every KC of the topic that came up


class Norms(Struct, frozen=True):
    topic_of: dict[int, str]  # every KC that is shown, in the model's order
    rate: float  # over all KCs
    usual: Rates
    by_problem: dict[str, dict[int, float]]  # by label and KC
    struggle: dict[str, float]  # the mean `Work.struggle`, by label
    topic_variance: float  # of a student's strength in a topic, beyond their general level
    kc_variance: float  # and in a KC, beyond that

    def on(self, problem: str, kc: int) -> float:
        return self.by_problem.get(problem, {}).get(kc) or self.usual.kcs[kc]


class _Tally:
    def __init__(self) -> None:
        self.met: Counter[Hashable] = Counter()
        self.wrong: Counter[Hashable] = Counter()

    def rate(self, key: Hashable, wider: float, weight: float) -> float:
        return (self.met[key] - self.wrong[key] + weight * wider) / (self.met[key] + weight)


def fit_norms(students: Sequence[Sequence[Work]], topic_of: Mapping[int, str]) -> Norms:
    cells, whole_topics = _Tally(), _Tally()
    struggles = defaultdict(list)
    for work in (work for own in students for work in own):
        struggles[work.problem].append(work.struggle)
        cells.met.update([(work.problem, kc) for kc in work.evidence])
        cells.wrong.update([(work.problem, kc) for kc in work.faults])
        whole_topics.met.update({topic_of[kc] for kc in work.evidence})
        whole_topics.wrong.update({topic_of[kc] for kc in work.faults})
    pairs = [(problem, kc) for problem in struggles for kc in topic_of if (problem, kc) in cells.met]
    wider = _Tally()
    for problem, kc in pairs:
        for key in (kc, topic_of[kc], None):
            wider.met[key] += cells.met[problem, kc]
            wider.wrong[key] += cells.wrong[problem, kc]
    rate = wider.rate(None, _USUAL_RATE, _USUAL_WEIGHT)
    kcs = {kc: wider.rate(kc, wider.rate(topic, rate, _KC_WEIGHT), _KC_WEIGHT) for kc, topic in topic_of.items()}
    topics = {topic: whole_topics.rate(topic, rate, _KC_WEIGHT) for topic in topic_of.values()}
    by_problem: dict[str, dict[int, float]] = {}
    for problem, kc in pairs:
        by_problem.setdefault(problem, {})[kc] = cells.rate((problem, kc), kcs[kc], _PROBLEM_WEIGHT)
    struggle = {problem: fmean(own) for problem, own in struggles.items()}
    variances = _variances(students, topic_of, by_problem)
    return Norms(dict(topic_of), rate, Rates(kcs, topics), by_problem, struggle, *variances)


def _variances(
    students: Sequence[Sequence[Work]], topic_of: Mapping[int, str], rates: Mapping[str, Mapping[int, float]]
) -> tuple[float, float]:
    """By the method of moments: how much more alike a student's results are within a topic, and within a KC.

    Only pairs from different problems count, as one problem's faults exclude each other.
    """
    products, weights = [0.0, 0.0, 0.0], [0.0, 0.0, 0.0]  # over pairs that share the student, the topic, the KC
    for own in students:
        earlier: dict[int | str | None, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for work in own:
            found = []
            for kc in work.evidence:
                rate = rates[work.problem][kc]
                residual, weight = (kc not in work.faults) - rate, rate * (1 - rate)
                for depth, sums in enumerate((earlier[None], earlier[topic_of[kc]], earlier[kc])):
                    products[depth] += residual * sums[0]
                    weights[depth] += weight * sums[1]
                    found.append((sums, residual, weight))
            for sums, residual, weight in found:
                sums[0] += residual
                sums[1] += weight
    information = weights[0] - weights[1], weights[1] - weights[2], weights[2]
    sums_of_products = products[0] - products[1], products[1] - products[2], products[2]
    level = _pulled(sums_of_products[0], information[0], LEVEL_VARIANCE)
    topic = _pulled(sums_of_products[1] - level * information[1], information[1], _TOPIC_VARIANCE)
    return topic, _pulled(sums_of_products[2] - (level + topic) * information[2], information[2], _KC_VARIANCE)


def _pulled(product: float, information: float, usual: float) -> float:
    variance = (product + _VARIANCE_WEIGHT * usual) / (information + _VARIANCE_WEIGHT)
    return max(_LEAST_VARIANCE, min(_MOST_VARIANCE, variance))
