"""Trains SANN to tell failing code from passing code, and to attend to the subtrees that decide it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from scipy.stats import binom
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from torch import Tensor, nn
from torch.nn import functional

from kc_core.course.corpus import Sample
from kc_core.model.embeddings import KINDS, Bags, Embeddings, Ints, kinds_of, rows_of
from kc_core.model.problems import Problems
from kc_core.model.sann import HIGH_ATTENTION, Sann, SannCard
from kc_core.model.sann_input import SannInput
from kc_core.progress import Progress, silent
from kc_core.training.fitting import export_onnx, fit, in_batches, repeatable, shared_keys, staged, validation_students
from kc_core.training.lessons import Lesson, lessons_from
from kc_core.training.recipes import SannSettings
from kc_core.training.sann_network import ATTENTION_BUDGET, SannNetwork, pooled

FALSE_ALARMS = 0.05
_DOUBT = 0.2  # the chance accepted that the true rate of false alarms is above that
Scores = dict[str, float | None]


def fit_sann(
    samples: Sequence[Sample],
    problems: Problems,
    settings: SannSettings,
    seed: int = 0,
    device: str = "cpu",
    progress: Progress = silent,
) -> tuple[Sann, Scores]:
    """The network and its scores on the students held out to stop it. Mutants need `problems` to have examples."""
    held_out = validation_students(samples, seed)
    lessons = lessons_from(samples, settings.context, progress)
    training = [lesson for lesson in lessons if lesson.student not in held_out]
    validation = [lesson for lesson in lessons if lesson.student in held_out]
    if settings.mutants:
        from kc_core.training.mutants import mutant_lessons

        sources = [sample for sample in samples if sample.submission.student not in held_out]
        training += mutant_lessons(sources, problems, int(settings.mutants * len(samples)), seed, progress)
    return fit_lessons(training, validation, settings, seed, device, progress)


def fit_lessons(
    training: Sequence[Lesson],
    validation: Sequence[Lesson],
    settings: SannSettings,
    seed: int,
    device: str,
    progress: Progress,
) -> tuple[Sann, Scores]:
    vocabulary = shared_keys((lesson.student, lesson.given.bags.keys) for lesson in training)
    training, validation = ([looked_up(lesson, vocabulary) for lesson in part] for part in (training, validation))
    with repeatable(seed):
        learner = SannLearner(vocabulary, settings).to(device)
        report = staged(progress, "Training SANN")
        fit(learner, training, learner.loss, lambda: learner.validate(validation), settings.schedule, report)
        logits, focus = learner.predict(validation)
    failing = np.array([lesson.failing for lesson in validation])
    card, scores = _calibrated(logits, failing, settings.context)
    embeddings = Embeddings.rounded(vocabulary, learner.embeddings.weight.detach().numpy())
    graph = export_onnx(learner.network, learner.inputs(validation[:2]))
    return Sann(card, embeddings, graph), {**scores, "high_attention_subtrees": focus}


def looked_up(lesson: Lesson, vocabulary: Ints) -> Lesson:
    """The lesson with rows of the embedding table in place of feature keys."""
    bags = Bags(rows_of(lesson.given.bags.keys, vocabulary), lesson.given.bags.sizes)
    return replace(lesson, given=replace(lesson.given, bags=bags))


class SannLearner(nn.Module):
    """The network with its embedding table and its loss."""

    kinds: Tensor  # for each row of the table, the row of its kind

    def __init__(self, vocabulary: Ints, settings: SannSettings) -> None:
        super().__init__()
        self.settings = settings
        self.entropy_weight = settings.entropy_weight
        self.embeddings = nn.EmbeddingBag(KINDS + len(vocabulary), settings.embedding, mode="sum")
        nn.init.normal_(self.embeddings.weight, std=0.03)
        self.network = SannNetwork(settings)
        self.register_buffer("kinds", torch.from_numpy(np.r_[:KINDS, kinds_of(vocabulary)]))

    def inputs(self, lessons: Sequence[Lesson]) -> dict[str, Tensor]:
        given = SannInput.joined([lesson.given for lesson in lessons])
        rows, sizes, parents, owners, counts = (
            torch.from_numpy(array).to(self.kinds.device)
            for array in (given.bags.keys, given.bags.sizes, given.parents, given.owners, given.counts)
        )
        if self.training and self.settings.feature_dropout:
            rows = torch.where(
                torch.rand(len(rows), device=rows.device) < self.settings.feature_dropout, self.kinds[rows], rows
            )
        bags = self.embeddings(rows, sizes.cumsum(0) - sizes) / sizes.sqrt()[:, None]
        return {"bags": bags.view(len(parents), -1), "parents": parents, "owners": owners, "counts": counts}

    def loss(self, lessons: Sequence[Lesson]) -> Tensor:
        inputs = self.inputs(lessons)
        logits, attention, _ = self.network(**inputs)
        failing = logits.new_tensor([lesson.failing for lesson in lessons])
        loss = functional.binary_cross_entropy_with_logits(logits, failing)
        if self.settings.place_weight:
            loss = loss + self.settings.place_weight * _place_loss(
                lessons, attention, inputs["owners"], inputs["counts"]
            )
        if self.training and self.entropy_weight:
            loss = loss + self.entropy_weight * _entropy(attention, inputs["owners"], inputs["counts"])
            self._steer(float((attention > HIGH_ATTENTION).sum()) / len(lessons))
        return loss

    def validate(self, lessons: Sequence[Lesson]) -> float:
        loss = sum(float(self.loss(batch)) * len(batch) for batch in in_batches(lessons)) / len(lessons)
        if wanted := self.settings.subtrees_wanted:  # an epoch far from the number wanted is not a good one
            loss += max(0, abs(self.predict(lessons)[1] / wanted - 1) - 0.15)
        return loss

    @torch.no_grad()
    def predict(self, lessons: Sequence[Lesson]) -> tuple[np.ndarray, float]:
        """Each lesson's log-odds of failing, and the mean number of high-attention subtrees."""
        outputs = [self.network(**self.inputs(batch))[:2] for batch in in_batches(lessons)]
        logits, attention = (torch.cat(part).cpu().numpy() for part in zip(*outputs, strict=True))
        return logits, float((attention > HIGH_ATTENTION).sum() / len(lessons))

    def _steer(self, high: float) -> None:
        if wanted := self.settings.subtrees_wanted:
            self.entropy_weight = min(1, max(1e-6, self.entropy_weight * 1.05 ** max(-1, min(1, high / wanted - 1))))


def _place_loss(lessons: Sequence[Lesson], attention: Tensor, owners: Tensor, counts: Tensor) -> Tensor:
    """The surprise that the fault is in one of the changed subtrees, taking the attention's odds as chances."""
    starts = (counts.cumsum(0) - counts).tolist()
    changed = torch.zeros_like(attention)
    changed[[start + place for lesson, start in zip(lessons, starts, strict=True) for place in lesson.places]] = 1
    chances = pooled((changed * attention / (1 - attention) / ATTENTION_BUDGET)[:, None], owners, counts)[:, 0]
    weights = attention.new_tensor(
        [bool(lesson.places) * (MUTANT_PLACE if lesson.is_mutant else 1) for lesson in lessons]
    )
    return -(weights * (chances + 1e-4).log()).mean()


MUTANT_PLACE = 0.3


def _entropy(attention: Tensor, owners: Tensor, counts: Tensor) -> Tensor:
    """Of each submission's attention, scaled to add up to 1."""
    attention = attention + 1e-8
    shares = attention / pooled(attention[:, None], owners, counts)[owners, 0]
    return -(shares * shares.log()).sum() / len(counts)


def _calibrated(logits: np.ndarray, failing: np.ndarray, context: bool) -> tuple[SannCard, Scores]:
    if failing.all() or not failing.any():
        return SannCard(context, threshold=math.nextafter(1, 2)), {"sann_auc": None}
    line = LogisticRegression().fit(logits[:, None].astype(float), failing)
    chances = line.predict_proba(logits[:, None].astype(float))[:, 1]
    passing = np.sort(chances[~failing])[::-1]
    allowed = max(0, int(binom.ppf(_DOUBT, len(passing), FALSE_ALARMS)) - 1)
    threshold = max(0.5, float(passing[allowed]) + 1e-6)
    scores: Scores = {
        "sann_accuracy": float(((chances >= 0.5) == failing).mean()),
        "sann_auc": float(roc_auc_score(failing, logits)),
        "sann_caught": float((chances[failing] >= threshold).mean()),
        "sann_false_alarms": float((passing >= threshold).mean()),
    }
    return SannCard(context, float(line.coef_[0, 0]), float(line.intercept_[0]), threshold), scores
