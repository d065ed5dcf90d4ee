"""One recipe on one fold. Its stages are fitted on the training students when first needed, once, and kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import msgspec
import numpy as np

from kc_core.course.corpus import Sample
from kc_core.evaluation.study import Fold, Study, recall
from kc_core.evaluation.tables import Cells
from kc_core.files import replace_file
from kc_core.model.folder import load_model, save_model
from kc_core.model.model import Model
from kc_core.model.problems import Problems
from kc_core.model.sann import Prediction, Sann
from kc_core.model.vae import Vae
from kc_core.training.admission import admitted, check_enough
from kc_core.training.clustering import Partition
from kc_core.training.networks import fit_networks
from kc_core.training.recipes import Recipe


class Measured(msgspec.Struct, frozen=True):
    """What one part found in one trial."""

    cells: Cells = {}
    series: dict[str, list[float]] = {}  # for figures, and for tests across folds
    labels: list[str] = []
    note: str = ""


Findings = dict[str, dict[str, list[Measured]]]  # by part and recipe, one for each fold


class Seen(NamedTuple):
    sample: Sample
    reading: Prediction

    @property
    def student(self) -> str:
        return self.sample.submission.student

    @property
    def passed(self) -> bool:
        return bool(self.sample.submission.passed)


class _SavedClusters(msgspec.Struct):
    centres: list[list[float]]
    inertias: dict[int, float]


@dataclass(frozen=True, eq=False)
class Trial:
    study: Study
    fold: Fold
    recipe: Recipe

    @cached_property
    def samples(self) -> Sequence[Sample]:
        """The training students' submissions that the recipe admits. Raises ExportError if they are too few."""
        corpus = admitted(self.fold.corpus, self.recipe)
        check_enough(corpus, self.recipe)
        return corpus.samples

    @cached_property
    def problems(self) -> Problems:
        """Examples are slow to learn, and only the mutants need them."""
        return self.study.examples(self.fold) if self.recipe.sann.mutants else self.fold.corpus.problems

    @cached_property
    def stages(self) -> tuple[Model, Partition]:
        folder = self.study.path(self.fold.number, self.recipe.name, "model")
        beside = folder.with_name("clusters.json")
        saved = recall(beside, _SavedClusters)
        if saved is None:
            fitted = fit_networks(self.samples, self.problems, self.recipe, *self.study.how_to_fit)
            save_model(fitted.model, folder)
            saved = _SavedClusters(fitted.partition.centres.tolist(), fitted.partition.inertias)
            replace_file(beside, msgspec.json.encode(saved))  # last, since it marks the fit as finished
        return load_model(folder), Partition(np.array(saved.centres, np.float32), saved.inertias)

    @property
    def model(self) -> Model:
        return self.stages[0]

    @property
    def vae(self) -> Vae:
        return self.model.networks.vae_for(self.training[0].sample.problem)

    @cached_property
    def training(self) -> list[Seen]:
        return self._read(self.samples)

    @cached_property
    def test(self) -> list[Seen]:
        return self._read(admitted(self.fold.test_corpus, self.recipe).samples)

    def _read(self, samples: Sequence[Sample]) -> list[Seen]:
        known = [sample for sample in samples if self.model.networks.knows(sample.problem)]
        return read_samples(known, self.model.networks.sann_for(known[0].problem)) if known else []


def read_samples(samples: Sequence[Sample], sann: Sann) -> list[Seen]:
    distinct = list(dict.fromkeys((sample.unit, sample.problem) for sample in samples))
    readings = dict(zip(distinct, sann.read(distinct), strict=True))
    return [Seen(sample, readings[sample.unit, sample.problem]) for sample in samples]


def last_solutions(seen: Sequence[Seen]) -> list[Seen]:
    """Each student's last passing submission to each problem."""
    return list({(one.student, one.sample.problem): one for one in seen if one.passed}.values())
