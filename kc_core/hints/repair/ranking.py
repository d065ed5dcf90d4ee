"""The ranker's weights applied to a candidate: how surprising a fault at each place is, and a fix by each task."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kc_core.hints.repair.candidate import Candidate
from kc_core.hints.repair.context import SearchContext
from kc_core.hints.repair.features import Features, PlaceFeatures
from kc_core.hints.repair.operators import OPERATORS, Operator, operators_at
from kc_core.java.layout import is_value
from kc_core.java.syntax import Node
from kc_core.model.ranker import Ranker

DESCENT = "descent"
_USUAL_WORK, _USUAL_RUNS = 500, 30  # of an operator that the ranker has not measured
# The weights were learned on single methods. This share of the probability is spread evenly, so that on unlike code
# no cheap task waits for ever.
_DOUBT, _DOUBT_IF_WHOLE = 0.05, 0.4
_COLUMNS = {operator: column for column, operator in enumerate(OPERATORS)}


class Task(NamedTuple):
    place: int | None  # None for the whole unit
    operator: Operator


class Ranking:
    """A surprise is a negative log probability."""

    def __init__(self, candidate: Candidate, heat: Sequence[float]) -> None:
        ranker, seen = candidate.context.guidance.ranker, PlaceFeatures(candidate, heat)
        self.places: list[Node] = []
        self.tasks: list[Task] = []
        for node in candidate.places:
            java_type = candidate.program.type_of(node) if is_value(node) else None
            if java_type or not is_value(node):  # the name of a class looks like a value
                self.tasks += (Task(len(self.places), each) for each in operators_at(node, java_type, candidate))
                self.places.append(node)
        shared = seen.of_candidate()
        self.features = [shared | seen.of(node) for node in self.places]

        names = list(dict.fromkeys(name for features in self.features for name in features))
        matrix = as_matrix(self.features, names)
        place_scores = matrix @ _vector(ranker.places, names)
        by_operator = np.array([_vector(ranker.tasks.get(operator.name, {}), names) for operator in OPERATORS])
        scores = place_scores[:, None] + matrix @ by_operator.T
        self.place_surprises = _surprises(place_scores)
        rows, columns = [task.place or 0 for task in self.tasks], [_COLUMNS[task.operator] for task in self.tasks]
        self.task_surprises = _surprises(scores[rows, columns], _DOUBT_IF_WHOLE if candidate.unit.is_whole else _DOUBT)


def as_matrix(rows: Sequence[Features], names: Sequence[str]) -> NDArray[np.float64]:
    columns = {name: column for column, name in enumerate(names)}
    matrix = np.zeros((len(rows), len(names)))
    for row, features in zip(matrix, rows, strict=True):
        row[[columns[name] for name in features]] = list(features.values())
    return matrix


def descent_surprise(ranker: Ranker, features: Features) -> float:
    score = sum(ranker.descents.get(name, 0) * value for name, value in features.items())
    return math.log1p(math.exp(-score))


def priority(context: SearchContext, surprise: float, activity: str) -> float:
    """Lowest first. Trying things in the order of work over probability finds a fix in the least expected work."""
    ranker = context.guidance.ranker
    work = ranker.work.get(activity, _USUAL_WORK) + ranker.runs.get(activity, _USUAL_RUNS) * context.run_work
    return round(surprise + math.log(work), 6)


def _vector(weights: Mapping[str, float], names: Sequence[str]) -> NDArray[np.float64]:
    return np.array([weights.get(name, 0) for name in names], float)


def _surprises(scores: NDArray[np.float64], doubt: float = 0) -> list[float]:
    if not len(scores):
        return []
    probabilities = (1 - doubt) * np.exp(scores - np.logaddexp.reduce(scores)) + doubt / len(scores)
    # Rounded, because sums differ in their last bits from one processor to another.
    surprises: list[float] = (-np.log(probabilities)).round(6).tolist()
    return surprises
