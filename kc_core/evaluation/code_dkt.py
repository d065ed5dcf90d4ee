"""Code-DKT (Shi and others, 2022): DKT that also reads each submission's code2vec paths, weighed by attention."""

import random
import zlib
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.model.trace_inputs import Layout
from kc_core.training.tracing_network import History, KcDkt, TracerSettings

PATHS = 50
MAX_PATH_NODES = 8
BUCKETS = 4096  # words and paths are hashed, so that no vocabulary is fitted; 0 is padding
EMBEDDING = 16
_LEAVES_APART = 6


def code_paths(unit: Unit | None) -> list[int]:
    """A sample of the paths from one leaf to another, as (first leaf, path, last leaf) end to end and padded."""
    leaves = [token for token in unit.root.tokens() if token.is_named] if unit else []
    lines = [[leaf, *leaf.ancestors()] for leaf in leaves]
    pairs = [(line, other) for place, line in enumerate(lines) for other in lines[place + 1 : place + _LEAVES_APART]]
    paths: list[int] = []
    for first, last in random.Random(0).sample(pairs, len(pairs)):
        top = next(node for node in first if node in last)
        route = first[: first.index(top) + 1] + last[: last.index(top)][::-1]
        if len(route) <= MAX_PATH_NODES:
            words = first[0].text, " ".join(map(_label, route)), last[0].text
            paths += [1 + zlib.crc32(word.encode(errors="replace")) % (BUCKETS - 1) for word in words]
            if len(paths) == 3 * PATHS:
                break
    return paths + [0] * (3 * PATHS - len(paths))


def with_paths(history: History, paths: Sequence[list[int]]) -> History:
    """Each attempt's paths go after its DKT inputs, in the same row."""
    rows = np.array([code_paths(None), *paths], np.float32)
    return history._replace(inputs=history.inputs._replace(history=np.hstack([history.inputs.history, rows])))


class CodeDkt(KcDkt):
    def __init__(self, layout: Layout, settings: TracerSettings) -> None:
        super().__init__(layout, settings, layout.width + 3 * EMBEDDING)
        self.embedding = nn.Embedding(BUCKETS, EMBEDDING, padding_idx=0)
        nn.init.normal_(self.embedding.weight[1:], std=0.1)
        self.of_path = nn.Linear(3 * EMBEDDING, EMBEDDING)
        self.of_outcome = nn.Linear(layout.width, EMBEDDING)
        self.attention = nn.Linear(EMBEDDING, 1)

    def forward(self, history: Tensor, positions: Tensor, problems: Tensor, facts: Tensor, cells: Tensor) -> Tensor:
        outcomes, paths = history[..., : -3 * PATHS], history[..., -3 * PATHS :].long()
        paths = paths.reshape(*history.shape[:2], PATHS, 3)
        vectors = self.embedding(paths).flatten(-2)  # (students, attempts, paths, 3 x embedding)
        scores = self.attention((self.of_path(vectors) + self.of_outcome(outcomes)[:, :, None]).tanh())[..., 0]
        # The softmax is over one submission's paths: over time steps it would see the future.
        weights = scores.masked_fill(paths[..., 0] == 0, -1e4).softmax(-1)
        code = (weights[:, :, None] @ vectors)[:, :, 0]
        return super().forward(torch.cat([outcomes, self.dropout(code)], -1), positions, problems, facts, cells)


def _label(node: Node) -> str:
    operator = node.get("operator")
    return operator.kind if operator else node.kind
