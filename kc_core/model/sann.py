"""A trained SANN: how likely code is to fail, and which of its subtrees matter."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import msgspec
import numpy as np

from kc_core.java.syntax import Node, Span
from kc_core.java.units import Unit
from kc_core.model.architectures import paper_sann, sann
from kc_core.model.architectures.layers import Arrays, Weights
from kc_core.model.embeddings import Embeddings, Floats
from kc_core.model.features.places import tightest_place
from kc_core.model.features.sann_input import SannInput
from kc_core.model.features.subtrees import Subtrees

HIGH_ATTENTION = 0.2  # the paper's threshold
_BATCH = 64  # submissions; more would leave the processor's cache


@dataclass(frozen=True, eq=False)
class Prediction:
    failing: float  # a probability
    alarm: bool  # `failing` is past the threshold for 5% false alarms
    attention: Sequence[float]  # for each of `subtrees`, from 0 to 1
    vectors: Floats  # SANN's vector for each of `subtrees`
    table: Subtrees

    @property
    def subtrees(self) -> Sequence[Node]:
        return self.table.nodes

    @cached_property
    def focus(self) -> list[Node]:
        """The high-attention subtrees, highest first, and at least one: likely faults, or else key patterns."""
        ranked = sorted(zip(self.attention, self.subtrees, strict=True), key=lambda pair: -pair[0])
        return [node for attention, node in ranked if attention > HIGH_ATTENTION] or [ranked[0][1]]

    @cached_property
    def place(self) -> Span:
        """The likeliest fault, in at most 8 tokens."""
        odds = [attention / (1 + 1e-6 - attention) for attention in self.attention]
        total = sum(odds) or 1
        return tightest_place(self.table, [share / total for share in odds])


class SannCard(msgspec.Struct, frozen=True):
    context: bool  # the default's input and network, or else the paper's
    slope: float = 1.0  # with `shift`, turns its output into the log-odds seen on validation students
    shift: float = 0.0
    threshold: float = 0.5


@dataclass(frozen=True, eq=False)
class Sann:
    card: SannCard
    embeddings: Embeddings
    weights: Weights

    def read(self, items: Sequence[tuple[Unit, str]]) -> list[Prediction]:
        """Each item is a unit and its problem's key."""
        return [r for start in range(0, len(items), _BATCH) for r in self._read(items[start : start + _BATCH])]

    def _read(self, items: Sequence[tuple[Unit, str]]) -> list[Prediction]:
        tables = [Subtrees(unit) for unit, _ in items]
        keys = [key for _, key in items]
        batch = SannInput.joined([SannInput.of(*pair, self.card.context) for pair in zip(tables, keys, strict=True)])
        bags = self.embeddings.pool(batch.bags).reshape(len(batch.parents), -1)
        forward = sann.forward if self.card.context else paper_sann.forward
        logits, attention, vectors = forward(Arrays(self.weights), bags, batch.parents, batch.owners, len(items))
        chances = 0.5 + 0.5 * np.tanh((self.card.slope * logits.astype(float) + self.card.shift) / 2)
        ends = np.cumsum(batch.counts).tolist()
        return [
            Prediction(
                failing, failing >= self.card.threshold, attention[start:end].tolist(), vectors[start:end], table
            )
            for failing, start, end, table in zip(chances.tolist(), [0, *ends], ends, tables, strict=False)
        ]
