"""Fits the ranker's four linear models to observed searches, each shrunk towards the untrained weights."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from kc_core.hints.repair.features import Features
from kc_core.model.ranker import UNTRAINED, Ranker, Weights
from kc_core.training.ranker.observations import Choice, Observations

# Precisions of Gaussian priors. A task has a weight for each feature and operator, and so little data for each.
_PLACES, _TASKS, _DESCENTS, _COSTS = 2.0, 2.0, 2.0, 4.0
_SMALLEST = 0.02  # a weight below this is dropped


def fit_ranker(observed: Sequence[Observations]) -> Ranker:
    places = _fit([choice for each in observed for choice in each.places], UNTRAINED.places, _PLACES)
    # A logistic model is a choice between the features and none.
    descents = [Choice([features, {}], [0 if led else 1]) for each in observed for features, led in each.descents]
    efforts = defaultdict(list)
    for activity, runs, work in sorted(effort for each in observed for effort in each.efforts):
        efforts[activity].append((runs, work))
    return Ranker(
        places=places,
        tasks=_fit_tasks(observed, places),
        descents=_fit(descents, UNTRAINED.descents, _DESCENTS),
        costs=_fit_costs([choice for each in observed for choice in each.fixes]),
        runs={activity: round(fmean(runs for runs, _ in own), 1) for activity, own in efforts.items()},
        work={activity: round(fmean(work for _, work in own)) for activity, own in efforts.items()},
    )


def _fit_tasks(observed: Sequence[Observations], places: Weights) -> dict[str, Weights]:
    """A task's score is its place's, plus weights of the operator's own."""
    choices = []
    for seen, tasks, right in (choice for each in observed for choice in each.tasks):
        scores = [sum(places.get(name, 0) * value for name, value in features.items()) for features in seen]
        crossed = [
            {"": scores[place]} | {f"{operator}:{name}": value for name, value in seen[place].items() if value}
            for place, operator in tasks
        ]
        choices.append(Choice(crossed, right))
    prior = {f"{operator}:{name}": w for operator, own in UNTRAINED.tasks.items() for name, w in own.items()}
    by_operator: dict[str, Weights] = {}
    for crossed_name, weight in _fit(choices, {"": 1} | prior, _TASKS, fixed=("",)).items():
        operator, _, name = crossed_name.partition(":")
        if operator:
            by_operator.setdefault(operator, {})[name] = weight
    return by_operator


def _fit_costs(choices: Sequence[Choice]) -> Weights:
    """A cost is a negative score, scaled so that a token costs 1."""
    prior = {name: -cost for name, cost in (UNTRAINED.costs | {"tokens": 1}).items()}
    return {name: -weight for name, weight in _fit(choices, prior, _COSTS, ("tokens",)).items() if name != "tokens"}


def _fit(choices: Sequence[Choice], prior: Mapping[str, float], precision: float, fixed: Iterable[str] = ()) -> Weights:
    """Maximises the softmax's probability of choosing any right option."""
    rows = [features for choice in choices for features in choice.options]
    if not rows:
        return dict(prior)
    names = sorted({*prior, *(name for features in rows for name in features)})
    matrix, start = _sparse(rows, names), np.array([prior.get(name, 0) for name in names], float)
    sizes = [len(choice.options) for choice in choices]
    firsts, group = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(choices)), sizes)
    is_right = np.zeros(len(rows))
    is_right[[first + option for first, choice in zip(firsts, choices, strict=True) for option in choice.right]] = 1
    is_free = np.array([name not in fixed for name in names])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = matrix @ weights
        odds = np.exp(np.maximum(scores - np.maximum.reduceat(scores, firsts)[group], -200))
        total, right = np.add.reduceat(odds, firsts), np.add.reduceat(odds * is_right, firsts)
        gradient = matrix.T @ (odds / total[group] - odds * is_right / right[group]) + precision * (weights - start)
        return np.log(total / right).sum() + precision / 2 * ((weights - start) ** 2).sum(), gradient * is_free

    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200}).x
    return {n: round(float(w), 2) for n, w in zip(names, fitted, strict=True) if abs(w) >= _SMALLEST or n in prior}


def _sparse(rows: Sequence[Features], names: Sequence[str]) -> csr_array:
    columns = {name: column for column, name in enumerate(names)}
    values = np.fromiter((value for features in rows for value in features.values()), float)
    indices = np.fromiter((columns[name] for features in rows for name in features), np.int32)
    return csr_array((values, indices, np.cumsum([0, *map(len, rows)])), shape=(len(rows), len(names)))
