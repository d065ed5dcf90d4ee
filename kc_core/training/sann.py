"""Trains SANN to tell failing code from passing code, and sets its alarm on students whom it has not seen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit
from scipy.stats import binom
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from kc_core.course.corpus import Sample
from kc_core.model.embeddings import Bags, Embeddings, Floats, Ints, rows_of
from kc_core.model.problems import Problems
from kc_core.model.sann import Sann, SannCard
from kc_core.progress import Progress, silent
from kc_core.training.examples import TrainingExample, examples_from
from kc_core.training.fitting import (
    Report,
    fit,
    repeatable,
    shared_keys,
    validation_students,
)
from kc_core.training.mutants import mutant_examples
from kc_core.training.recipes import SannSettings
from kc_core.training.sann_learner import SannLearner

FALSE_ALARMS = 0.05
FEWEST_FAILURES = 30  # to judge an alarm by; with fewer, SANN learns from mutants and gives only its attention
_DOUBT = 0.1  # the chance accepted that the true rate of false alarms is above that
Scores = dict[str, float | None]


@dataclass(frozen=True)
class Trained:
    learner: SannLearner
    vocabulary: Ints
    epochs: int  # up to the best one
    validation: Sequence[TrainingExample]


def fit_sann(
    samples: Sequence[Sample],
    problems: Problems,
    settings: SannSettings,
    seed: int = 0,
    device: str = "cpu",
    progress: Progress = silent,
) -> tuple[Sann, Scores]:
    """The network, and its scores on held-out students. Mutants need `problems` to have examples."""
    examples = examples_from(samples, settings.context, progress)
    examples += mutant_examples(samples, problems, int(settings.mutants * len(samples)), seed, progress)
    has_alarm = not settings.refit or sum(not sample.submission.passed for sample in samples) >= FEWEST_FAILURES
    rounds = 2 if has_alarm and settings.refit else 1

    def train(number: int, held_out: set[str], epochs: int | None = None) -> Trained:
        def report(done: int, total: int) -> None:
            progress("Training SANN", number * total + done, rounds * total)

        return train_on(examples, held_out, settings, seed, device, report, epochs)

    if not has_alarm:
        card, scores = calibrated(np.zeros(0, np.float32), [], settings.context)
        return exported(train(0, set(), settings.schedule.epochs), card), scores
    trained = train(0, validation_students(samples, seed, settings.held_out))
    logits, high_attention = trained.learner.predict(trained.validation)
    card, scores = calibrated(logits, [example.failing for example in trained.validation], settings.context)
    if settings.refit:
        trained = train(1, set(), trained.epochs)
    return exported(trained, card), {**scores, "high_attention_subtrees": high_attention}


def train_on(
    examples: Sequence[TrainingExample],
    held_out: set[str],
    settings: SannSettings,
    seed: int,
    device: str,
    report: Report,
    epochs: int | None = None,
) -> Trained:
    """Stops early on the students held out, or after `epochs` where there are none."""
    vocabulary = shared_keys((one.student, one.given.bags.keys) for one in examples if one.student not in held_out)
    examples = [looked_up(example, vocabulary) for example in examples]
    training = [example for example in examples if example.student not in held_out]
    validation = [example for example in examples if example.student in held_out and not example.is_mutant]
    real = [example for example in training if not example.is_mutant]
    if len(training) > 2 * len(real):  # mutants mostly fail, and should not drown out what students write
        training += real + [example for example in real if not example.failing]
    with repeatable(seed):
        learner = SannLearner(vocabulary, settings).to(device)
        stop = epochs or (lambda: learner.validate(validation))
        return Trained(
            learner, vocabulary, fit(learner, training, learner.loss, stop, settings.schedule, report), validation
        )


def looked_up(example: TrainingExample, vocabulary: Ints) -> TrainingExample:
    """The example with rows of the embedding table in place of feature keys."""
    bags = Bags(rows_of(example.given.bags.keys, vocabulary), example.given.bags.sizes)
    return replace(example, given=replace(example.given, bags=bags))


def exported(trained: Trained, card: SannCard) -> Sann:
    learner, vocabulary = trained.learner, trained.vocabulary
    embeddings = Embeddings.rounded(vocabulary, learner.embeddings.weight.detach().numpy())
    return Sann(card, embeddings, learner.network.weights())


def calibrated(logits: Floats, outcomes: Sequence[bool], context: bool) -> tuple[SannCard, Scores]:
    """From log-odds on unseen students, and whether each failed. Without both outcomes there is never an alarm."""
    failing, column = np.array(outcomes), logits[:, None].astype(float)
    if failing.all() or not failing.any():
        return SannCard(context, threshold=math.nextafter(1, 2)), {"sann_auc": None}
    line = LogisticRegression().fit(column, failing)
    # The fit's last digits vary from run to run, and the same seed must give the same model.
    slope, shift = (round(float(value), 4) for value in (line.coef_[0, 0], line.intercept_[0]))
    chances = expit(slope * column[:, 0] + shift)
    passing = np.sort(chances[~failing])[::-1]
    allowed = max(0, int(binom.ppf(_DOUBT, len(passing), FALSE_ALARMS)) - 1)
    threshold = max(0.5, float(passing[allowed]) + 1e-6)
    scores: Scores = {
        "sann_accuracy": float(((chances >= 0.5) == failing).mean()),
        "sann_auc": float(roc_auc_score(failing, logits)),
        "sann_caught": float((chances[failing] >= threshold).mean()),
        "sann_false_alarms": float((passing >= threshold).mean()),
    }
    return SannCard(context, slope, shift, threshold), scores
