"""The contestants of Table 3. Each tries four settings on one share of the training students and keeps the best."""

from collections.abc import Callable, Sequence
from math import log1p

import numpy as np
import torch
from msgspec.structs import replace
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from kc_core.evaluation.metrics import Floats
from kc_core.model.trace_inputs import Layout, TracedAttempt, score_of
from kc_core.training.tracing import Attempts, split
from kc_core.training.tracing_network import History, KcDkt, TracerSettings, chances_of, fit_network

NETWORK_GRID = ((32, 0.3, 0.01), (32, 0.3, 0.003), (64, 0.5, 0.01), (128, 0.1, 0.01))  # hidden, dropout, learning rate
LOGISTIC_GRID = (0.03, 0.1, 0.3, 1.0)  # the inverse of the L2 penalty


def tuned_network(
    build: Callable[[Layout, TracerSettings], KcDkt],
    layout: Layout,
    training: Sequence[History],
    test: Sequence[History],
    seed: int,
    device: str,
) -> Floats:
    """Every contestant is averaged over as many networks as the default KC-DKT is."""

    def fitted(settings: TracerSettings, member: int) -> tuple[float, KcDkt]:
        torch.manual_seed(seed + member)
        network = build(layout, settings)
        return fit_network(network, *split(training, seed, member), settings, device), network

    base = TracerSettings(rich=layout.rich)
    grid = [replace(base, hidden=size, dropout=dropout, learning_rate=rate) for size, dropout, rate in NETWORK_GRID]
    (_, first), best = min(((fitted(settings, 0), settings) for settings in grid), key=lambda trial: trial[0][0])
    return chances_of([first, *(fitted(best, member)[1] for member in range(1, best.members))], test)


def tuned_logistic(layout: Layout, training: Sequence[Attempts], test: Sequence[Attempts], seed: int) -> Floats | None:
    """Logistic regression on the problem, counts of earlier passes and failures, and the last score."""
    problems = list(layout.problems)

    def table(students: Sequence[Attempts]) -> tuple[Floats, list[bool]]:
        rows = [row for attempts in students for row in _counts(attempts, problems)]
        return np.array(rows), [bool(attempt.passed) for attempts in students for attempt in attempts]

    fitting, (held_out, outcomes) = map(table, split(training, seed, 0))
    if len(set(fitting[1])) < 2:
        return None

    def fitted(rows: Floats, passed: list[bool], weight: float) -> LogisticRegression:
        # The data's weight against the ridge. scikit-learn's own parameter for it differs between versions.
        return LogisticRegression(max_iter=1000).fit(rows, passed, sample_weight=np.full(len(rows), weight))

    def loss(weight: float) -> float:
        return float(log_loss(outcomes, fitted(*fitting, weight).predict_proba(held_out)[:, 1], labels=[False, True]))

    best = fitted(*table(training), min(LOGISTIC_GRID, key=loss))
    return np.asarray(best.predict_proba(table(test)[0])[:, 1])


def _counts(attempts: Attempts, problems: Sequence[str]) -> list[list[float]]:
    rows = []
    overall = [0, 0]  # failures, passes
    on_problem: dict[str | None, list[int]] = {}
    last: dict[str | None, TracedAttempt] = {}
    for attempt in attempts:
        here, retry = on_problem.setdefault(attempt.problem, [0, 0]), attempt.problem in last
        counts = [*map(log1p, overall + here), score_of(last[attempt.problem]) if retry else 0.0, 1.0]
        which = [float(problem == attempt.problem) for problem in problems]
        blank = [0.0] * len(counts + which)
        rows.append(which + (blank + counts + which if retry else counts + which + blank))
        overall[bool(attempt.passed)] += 1
        here[bool(attempt.passed)] += 1
        last[attempt.problem] = attempt
    return rows
