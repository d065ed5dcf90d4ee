"""KC-DKT and its rivals, on made-up histories in which ability and the last score matter."""

import math
from random import Random

import numpy as np
import pytest
import torch

from kc_core.evaluation.code_dkt import PATHS, CodeDkt, code_paths, with_paths
from kc_core.evaluation.metrics import auc
from kc_core.evaluation.tracers import tuned_logistic
from kc_core.java.units import Unit
from kc_core.model.trace_inputs import TracedAttempt
from kc_core.model.tracer import Tracer, TracerCard
from kc_core.training.tracing import histories_of, layout_for, problem_means, weights_of
from kc_core.training.tracing_network import KcDkt, TracerSettings, chances_of, fit_network


def history(seed):
    random = Random(seed)
    ability, attempts = random.gauss(0, 1.5), []
    for number, problem in enumerate("abcdef"):
        for _ in range(4):
            passed = random.random() < 1 / (1 + math.exp(number / 3 - 0.5 - ability))
            kcs = ((number % 3,), ()) if passed else ((), (random.randrange(3),))
            attempts.append(TracedAttempt(problem, passed, 1.0 if passed else random.random() * 0.9, *kcs, 50))
            if passed:
                break
    return attempts


TRAINING, TEST = [history(seed) for seed in range(60)], [history(seed) for seed in range(60, 90)]
PASSED = np.array([attempt.passed for attempts in TEST for attempt in attempts], float)
CODE = ["int f(int n) { return n + 1; }", "int f(int n) { if (n > 2) return 0; return n * n; }"]


def fitted(build, rich, dress=lambda attempts, one: one):
    layout, settings = layout_for(TRAINING, range(3), rich), TracerSettings(rich=rich, epochs=12)

    def encode(students):
        return [dress(*pair) for pair in zip(students, histories_of(students, layout), strict=True)]

    torch.manual_seed(0)
    network = build(layout, settings)
    fit_network(network, encode(TRAINING[:48]), encode(TRAINING[48:]), settings, "cpu")
    return layout, network, lambda students: chances_of([network], encode(students))


def with_code(attempts, one):
    return with_paths(one, [code_paths(Unit.parse(CODE[attempt.passed])) for attempt in attempts])


@pytest.fixture(scope="module", params=["KC-DKT", "the paper's KC-DKT", "Code-DKT", "logistic"])
def predict(request):
    if request.param == "logistic":
        return lambda students: tuned_logistic(layout_for(TRAINING, (), False), TRAINING, students, 0)
    if request.param == "Code-DKT":
        return fitted(CodeDkt, False, with_code)[2]
    return fitted(KcDkt, request.param == "KC-DKT")[2]


def test_each_beats_the_problem_mean(predict):
    layout = layout_for(TRAINING, (), False)
    means = problem_means(histories_of(TRAINING, layout), histories_of(TEST, layout))
    assert auc(PASSED, predict(TEST)) > auc(PASSED, means) + 0.05


def test_changing_a_later_attempt_changes_no_earlier_prediction(predict):
    attempts = TEST[0]
    spoiled = [
        [
            *attempts[:at],
            one._replace(passed=not one.passed, score=0.3, shown=(1,), at_fault=(2,), tokens=9),
            *attempts[at + 1 :],
        ]
        for at, one in enumerate(attempts)
    ]
    before, *changed = predict([attempts, *spoiled]).reshape(-1, len(attempts))
    for at, after in enumerate(changed):
        assert after[: at + 1] == pytest.approx(before[: at + 1], abs=1e-7)
        assert at == len(attempts) - 1 or abs(after[at + 1] - before[at + 1]) > 1e-5


@pytest.mark.parametrize("rich", [True, False])
def test_numpy_equals_torch(rich):
    layout, network, predict = fitted(KcDkt, rich)
    tracer = Tracer(TracerCard(layout, True), weights_of([network]))
    for attempts in TEST[0][:1], TEST[1], TEST[2] * 5:
        trace = tracer.trace(attempts[:-1], ["unknown", attempts[-1].problem])
        assert [*trace.before, *trace.afterwards.values()] == pytest.approx(predict([attempts]), abs=1e-4)
    students = [TEST[2] * 2, [], TEST[0][:1], TEST[1]]
    for attempts, trace in zip(students, tracer.trace_all(students, ["a"]), strict=True):
        assert trace.before == pytest.approx(tracer.trace(attempts).before, abs=1e-4)


def test_an_attempt_without_an_outcome_is_predicted_but_teaches_nothing():
    layout, network, _ = fitted(KcDkt, True)
    tracer = Tracer(TracerCard(layout, True), weights_of([network]))
    plain = tracer.trace(TEST[0]).before
    assert tracer.trace([TracedAttempt("a", None), TracedAttempt(None, True), *TEST[0]]).before == [
        plain[0],
        None,
        *plain,
    ]


def test_code_paths_tell_code_apart_and_are_padded():
    short, long = (code_paths(Unit.parse(code)) for code in CODE)
    assert len(short) == len(long) == len(code_paths(None)) == 3 * PATHS
    assert 0 < np.count_nonzero(short) < np.count_nonzero(long)
