"""SANN: subtree vectors, sigmoid attention over them, and a verdict on the attention-weighted code vector."""

import math

import torch
from torch import Tensor, nn

from kc_core.training.recipes import SannSettings

ATTENTION_BUDGET = 4.0  # the odds of a submission's subtrees add up to this, so at most 15 have attention over 0.2


class SannNetwork(nn.Module):
    """Batches are ragged: all subtrees stand in one list, and `owners` gives the submission of each."""

    def __init__(self, settings: SannSettings) -> None:
        super().__init__()
        hidden = settings.hidden
        self.context = settings.context
        self.dropout = nn.Dropout(settings.dropout)
        self.combine = nn.Linear(2 * settings.embedding, hidden)
        self.attend = nn.Linear(hidden, 1)
        self.verdict = nn.Sequential(nn.Linear(hidden * (1 + self.context), hidden), nn.ReLU(), nn.Linear(hidden, 1))
        if self.context:
            self.from_family = nn.Linear(3 * hidden, hidden)
            self.from_whole = nn.Linear(hidden, hidden)

    def forward(self, bags: Tensor, parents: Tensor, owners: Tensor, counts: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The log-odds that each submission fails, and each subtree's attention and vector."""
        vectors = self.combine(self.dropout(bags)).relu()  # [subtrees, hidden]
        if self.context:
            children = torch.zeros_like(vectors).scatter_add(0, parents[:, None].expand_as(vectors), vectors)
            family = self.from_family(torch.cat([vectors, vectors.index_select(0, parents), children], 1))
            whole = self.from_whole(pooled(vectors, owners, counts, "amax"))  # [submissions, hidden]
            vectors = vectors + (family + whole.index_select(0, owners)).relu()
        scores = self.attend(vectors)  # [subtrees, 1]
        if not self.context:
            attention = scores.sigmoid()
            return self.verdict(pooled(attention * vectors, owners, counts))[:, 0], attention[:, 0], vectors
        scores = 20 * (scores / 20).tanh()  # keeps exp in range
        suspicion = pooled(scores.exp(), owners, counts).log()  # [submissions, 1]
        attention = (scores - suspicion.index_select(0, owners) + math.log(ATTENTION_BUDGET)).sigmoid()
        code = [pooled(attention * vectors, owners, counts), pooled(vectors, owners, counts, "amax")]
        return (self.verdict(torch.cat(code, 1)) + suspicion)[:, 0], attention[:, 0], vectors


def pooled(rows: Tensor, owners: Tensor, counts: Tensor, how: str = "sum") -> Tensor:
    """The sum or the maximum (from 0) of each submission's rows."""
    start, index = rows.new_zeros(counts.shape[0], rows.shape[1]), owners[:, None].expand_as(rows)
    return start.scatter_add(0, index, rows) if how == "sum" else start.scatter_reduce(0, index, rows, how)
