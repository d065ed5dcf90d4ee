"""Trains KC-DKT on a class's attempt histories."""

import random
from collections.abc import Iterable, Sequence
from statistics import fmean, median
from typing import TypeVar

import msgspec
import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score

from kc_core.exports.submissions import Export
from kc_core.mastery.evidence import unchecked_evidence
from kc_core.mastery.trajectories import traced
from kc_core.model.architectures.layers import Weights, encode_weights
from kc_core.model.model import Model
from kc_core.model.trace_inputs import Layout, Norms, TracedAttempt, score_of
from kc_core.model.tracer import MEMBER, TRACER, TRACER_WEIGHTS, TracerCard
from kc_core.progress import Progress, silent
from kc_core.training.tracing_network import History, KcDkt, TracerSettings, chances_of, fit_network

MIN_STUDENTS = 10  # with two attempts or more
SHARES = 5  # of the students; each network is stopped early on one
MIN_GAIN = 0.01  # in AUC over the problem mean: stopping early flatters the network by about this much

Attempts = Sequence[TracedAttempt]
Student = TypeVar("Student")


def train_tracer(
    export: Export, model: Model, settings: TracerSettings, seed: int, device: str = "cpu", progress: Progress = silent
) -> tuple[dict[str, bytes], dict[str, float | None]]:
    """The tracer's files and validation scores. Where there is too little history, the files say that there is none."""
    students = [usable(traced(attempts)) for attempts in unchecked_evidence(export, model, progress).values()]
    students = [attempts for attempts in students if attempts]
    outcomes = {attempt.passed for attempts in students for attempt in attempts}
    if sum(len(attempts) > 1 for attempts in students) < MIN_STUDENTS or len(outcomes) < 2:
        return {TRACER: b"null", TRACER_WEIGHTS: b""}, {"tracer_auc": None, "problem_mean_auc": None}
    layout = layout_for(students, [kc.id for kc in model.kcs.table.components], settings.rich)
    histories = histories_of(students, layout)
    networks, passed, chances, means = [], [], [], []
    for member in range(settings.members):
        progress("Training KC-DKT", member, settings.members)
        training, validation = split(histories, seed, member)
        torch.manual_seed(seed + member)
        networks.append(KcDkt(layout, settings))
        fit_network(networks[-1], training, validation, settings, device)
        passed += [history.passed for history in validation]
        chances.append(chances_of(networks[-1:], validation))
        means.append(problem_means(training, validation))
    progress("Training KC-DKT", settings.members, settings.members)
    own, baseline = (auc(np.concatenate(passed), np.concatenate(guesses)) for guesses in (chances, means))
    card = TracerCard(layout, own is not None and baseline is not None and own > baseline + MIN_GAIN)
    files = {TRACER: msgspec.json.encode(card), TRACER_WEIGHTS: encode_weights(weights_of(networks))}
    return files, {"tracer_auc": own, "problem_mean_auc": baseline}


def usable(attempts: Attempts) -> list[TracedAttempt]:
    return [attempt for attempt in attempts if attempt.problem and attempt.passed is not None]


def layout_for(students: Iterable[Attempts], kcs: Iterable[int], rich: bool) -> Layout:
    tries: dict[str, list[list[TracedAttempt]]] = {}
    for attempts in students:
        own: dict[str, list[TracedAttempt]] = {}
        for attempt in attempts:
            own.setdefault(attempt.problem or "", []).append(attempt)
        for key, made in own.items():
            tries.setdefault(key, []).append(made)
    return Layout({key: _norms(tries[key]) for key in sorted(tries)}, tuple(kcs), rich)


def histories_of(students: Iterable[Attempts], layout: Layout) -> list[History]:
    return [
        History(layout.encode(attempts), np.array([attempt.passed for attempt in attempts], np.float32))
        for attempts in students
    ]


def split(students: Sequence[Student], seed: int, share: int) -> tuple[list[Student], list[Student]]:
    """The students outside and inside one of the shares."""
    shuffled = random.Random(seed).sample(students, len(students))
    outside = [student for place, student in enumerate(shuffled) if place % SHARES != share % SHARES]
    return outside, shuffled[share % SHARES :: SHARES]


def problem_means(training: Sequence[History], test: Sequence[History]) -> NDArray[np.float64]:
    """For each attempt of `test`, the share of the training attempts at its problem that passed."""
    seen, asked = (np.concatenate([history.inputs.problems for history in group]) for group in (training, test))
    passed = np.concatenate([history.passed for history in training])
    size = max(seen.max(), asked.max()) + 1
    return np.asarray(((np.bincount(seen, passed, size) + 0.5) / (np.bincount(seen, minlength=size) + 1))[asked])


def auc(passed: NDArray[np.generic], chances: NDArray[np.float64]) -> float | None:
    return float(roc_auc_score(passed, chances)) if len(np.unique(passed)) == 2 else None


def weights_of(networks: Sequence[KcDkt]) -> Weights:
    return {
        MEMBER.format(number) + name: values
        for number, network in enumerate(networks)
        for name, values in network.weights().items()
    }


def _norms(students: Sequence[Attempts]) -> Norms:
    """Each mean starts from one made-up 1/2, which keeps it away from 0 and 1."""
    firsts = [attempts[0] for attempts in students]
    retries = [attempt for attempts in students for attempt in attempts[1:]]
    sizes = [attempt.tokens for attempt in firsts + retries if attempt.passed and attempt.tokens]
    return Norms(
        first_passes=fmean([0.5, *(bool(attempt.passed) for attempt in firsts)]),
        retry_passes=fmean([0.5, *(bool(attempt.passed) for attempt in retries)]),
        first_score=fmean([0.5, *map(score_of, firsts)]),
        tokens=median(sizes or [100]),
    )
