"""One epoch of SANN on ragged batches, beside the same network on batches padded as in the paper.

python -m benchmarks.sann_epoch [EXPORT]
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from benchmarks.simulation.students import distinct_submissions
from benchmarks.timing import Row, median_seconds, show
from kc_core.course.corpus import build_corpus
from kc_core.exports.reader import read_export
from kc_core.progress import silent
from kc_core.training.examples import TrainingExample, examples_from
from kc_core.training.fitting import fit, repeatable, shared_keys
from kc_core.training.recipes import DEFAULT, PAPER, Recipe
from kc_core.training.sann import looked_up
from kc_core.training.sann_learner import SannLearner

SUBTREES = NODES = 100
SUBMISSIONS = 3_000


class PaddedLearner(SannLearner):
    """Every submission is 100 subtrees of 100 nodes, masked. The padding is made beforehand, and is not timed."""

    def pad(self, examples: Sequence[TrainingExample]) -> None:
        self._padded = {id(example): _padded(example) for example in examples}

    def inputs(self, examples: Sequence[TrainingExample]) -> dict[str, Tensor]:
        nodes, wholes, parents = map(
            torch.stack, zip(*(self._padded[id(example)] for example in examples), strict=True)
        )
        bags = [self._pooled(rows.long()) for rows in (nodes, wholes)]
        owners = torch.arange(len(examples)).repeat_interleave(SUBTREES)
        return {
            "bags": torch.cat(bags, -1).flatten(0, 1),
            "parents": parents.flatten() + SUBTREES * owners,
            "owners": owners,
            "counts": torch.full([len(examples)], SUBTREES),
        }

    def _pooled(self, rows: Tensor) -> Tensor:
        """[submissions, subtrees, nodes] to [submissions, subtrees, embedding]."""
        real = (rows > 0)[..., None]
        return (functional.embedding(rows, self.embeddings.weight) * real).sum(2) / real.sum(2).clamp(min=1).sqrt()


def _padded(example: TrainingExample) -> tuple[Tensor, ...]:
    """A subtree's nodes fill 100 places; the subtree as a whole is one more."""
    nodes, wholes = np.zeros((SUBTREES, NODES), np.int32), np.zeros((SUBTREES, 1), np.int32)
    bags = np.split(example.given.bags.keys, np.cumsum(example.given.bags.sizes)[:-1])
    for row, (own, whole) in enumerate(list(zip(bags[::2], bags[1::2], strict=True))[:SUBTREES]):
        features = np.r_[own, whole[1:]][:NODES]
        nodes[row, : len(features)], wholes[row] = features, whole[0]
    parents = np.arange(SUBTREES)
    parents[: len(bags) // 2] = example.given.parents[:SUBTREES].clip(max=SUBTREES - 1)
    return tuple(map(torch.from_numpy, (nodes, wholes, parents)))


def _row(recipe: Recipe, examples: Sequence[TrainingExample]) -> Row:
    vocabulary = shared_keys((example.student, example.given.bags.keys) for example in examples)
    examples = [looked_up(example, vocabulary) for example in examples if len(example.given.parents) <= SUBTREES]
    ragged, padded = SannLearner(vocabulary, recipe.sann), PaddedLearner(vocabulary, recipe.sann)
    padded.pad(examples)

    def epoch(learner: SannLearner, repeats: int) -> float:
        with repeatable(0):
            return median_seconds(
                lambda: fit(learner, examples, learner.loss, 1, recipe.sann.schedule, lambda *_: None), repeats
            )

    what = f"a SANN epoch on one core, {recipe.name} recipe, {len(examples):,} submissions"
    return Row(what, epoch(ragged, 3), "s", "padded to 100 x 100", epoch(padded, 1))


def measure(export: Path | None = None) -> list[Row]:
    samples = build_corpus(read_export(export) if export else distinct_submissions(SUBMISSIONS)).samples
    return [_row(recipe, examples_from(samples, recipe.sann.context, silent)) for recipe in (PAPER, DEFAULT)]


if __name__ == "__main__":
    show(measure(*map(Path, sys.argv[1:])))
