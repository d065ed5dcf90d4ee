"""SANN's losses: for the verdict, for attending to the right place, and for the entropy of the attention."""

from collections.abc import Sequence

import numpy as np
import torch
from sklearn.metrics import roc_auc_score
from torch import Tensor, nn
from torch.nn import functional

from kc_core.model.architectures import paper_sann, sann
from kc_core.model.embeddings import KINDS, Floats, Ints, kinds_of
from kc_core.model.features.sann_input import SannInput
from kc_core.model.sann import HIGH_ATTENTION
from kc_core.training.examples import TrainingExample
from kc_core.training.fitting import in_batches
from kc_core.training.recipes import SannSettings
from kc_core.training.tensors import Tensors

_TIE_BREAK = 1e-9
_MUTANT_PLACE_WEIGHT = 0.3  # mutants go wrong anywhere; students' own fixes say where people do


class SannLearner(nn.Module):
    """The network with its embedding table. Its examples hold rows of the table in place of feature keys."""

    kinds: Tensor  # for each row of the table, the row of its kind

    def __init__(self, vocabulary: Ints, settings: SannSettings) -> None:
        super().__init__()
        self.settings = settings
        self.entropy_weight = settings.entropy_weight
        self.embeddings = nn.EmbeddingBag(KINDS + len(vocabulary), settings.embedding, mode="sum")
        nn.init.normal_(self.embeddings.weight, std=0.03)
        architecture = sann if settings.context else paper_sann
        self.network = Tensors(architecture.layers(settings.embedding, settings.hidden), settings.dropout)
        self._forward = architecture.forward
        self.register_buffer("kinds", torch.from_numpy(np.r_[:KINDS, kinds_of(vocabulary)]))

    def inputs(self, examples: Sequence[TrainingExample]) -> dict[str, Tensor]:
        given = SannInput.joined([example.given for example in examples])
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

    def forward(self, inputs: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        """Each example's log-odds of failing, and each subtree's attention."""
        logits, attention, _ = self._forward(
            self.network, inputs["bags"], inputs["parents"], inputs["owners"], len(inputs["counts"])
        )
        return logits, attention

    def loss(self, examples: Sequence[TrainingExample]) -> Tensor:
        inputs = self.inputs(examples)
        logits, attention = self.forward(inputs)
        failing = logits.new_tensor([example.failing for example in examples])
        loss = functional.binary_cross_entropy_with_logits(logits, failing)
        if self.settings.place_weight:
            loss = loss + self.settings.place_weight * _place_loss(
                examples, attention, inputs["owners"], inputs["counts"]
            )
        if self.training and self.entropy_weight:
            loss = loss + self.entropy_weight * _entropy(attention, inputs["owners"], inputs["counts"])
            self._steer(float((attention > HIGH_ATTENTION).sum()) / len(examples))
        return loss

    def validate(self, examples: Sequence[TrainingExample]) -> float:
        loss = sum(float(self.loss(batch)) * len(batch) for batch in in_batches(examples)) / len(examples)
        failing = [example.failing for example in examples]
        if self.settings.stop_on_auc and len(set(failing)) > 1:
            # In a small class the AUC is soon perfect, while attention is still learning.
            return _TIE_BREAK * loss - float(roc_auc_score(failing, self.predict(examples)[0]))
        if wanted := self.settings.subtrees_wanted:  # an epoch far from the number wanted is not a good one
            loss += max(0, abs(self.predict(examples)[1] / wanted - 1) - 0.15)
        return loss

    @torch.no_grad()
    def predict(self, examples: Sequence[TrainingExample]) -> tuple[Floats, float]:
        """Each example's log-odds of failing, and the mean number of high-attention subtrees."""
        outputs = [self.forward(self.inputs(batch)) for batch in in_batches(examples)]
        logits, attention = (torch.cat(part).cpu().numpy() for part in zip(*outputs, strict=True))
        return logits, float((attention > HIGH_ATTENTION).sum() / len(examples))

    def _steer(self, high: float) -> None:
        if wanted := self.settings.subtrees_wanted:
            self.entropy_weight = min(1, max(1e-6, self.entropy_weight * 1.05 ** max(-1, min(1, high / wanted - 1))))


def _place_loss(examples: Sequence[TrainingExample], attention: Tensor, owners: Tensor, counts: Tensor) -> Tensor:
    """The surprise that the fault is in one of the changed subtrees, taking the attention's odds as chances."""
    starts = (counts.cumsum(0) - counts).tolist()
    changed = torch.zeros_like(attention)
    changed[[start + place for example, start in zip(examples, starts, strict=True) for place in example.places]] = 1
    chances = _totals(changed * attention / (1 - attention) / sann.ATTENTION_BUDGET, owners, counts)
    weights = attention.new_tensor(
        [bool(example.places) * (_MUTANT_PLACE_WEIGHT if example.is_mutant else 1) for example in examples]
    )
    return -(weights * (chances + 1e-4).log()).mean()


def _totals(values: Tensor, owners: Tensor, counts: Tensor) -> Tensor:
    return values.new_zeros(len(counts)).scatter_add(0, owners, values)


def _entropy(attention: Tensor, owners: Tensor, counts: Tensor) -> Tensor:
    """Of each submission's attention, scaled to add up to 1."""
    attention = attention + 1e-8
    shares = attention / _totals(attention, owners, counts)[owners]
    return -(shares * shares.log()).sum() / len(counts)
