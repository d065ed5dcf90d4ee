"""KC-DKT's network and its training loop."""

import copy
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from kc_core.model.architectures import dkt
from kc_core.model.trace_inputs import SCORE_CELLS, Inputs, Layout
from kc_core.training.tensors import Tensors

BATCH_STUDENTS = 16
MAX_ATTEMPTS = 400  # of one student, in training; keeps one endless history from setting a batch's size


class TracerSettings(msgspec.Struct, frozen=True):
    hidden: int = 32
    dropout: float = 0.3
    learning_rate: float = 0.01
    epochs: int = 40
    patience: int = 5
    members: int = 5  # networks averaged, each stopped early on its own share of the students
    rich: bool = True  # adds the partial score, the KCs at fault, and facts that skip the LSTM
    skip_penalty: float = 10.0  # L2 on the skip connection, against the summed loss


PAPER_TRACER = TracerSettings(hidden=512, dropout=0.1, members=1, rich=False)


class History(NamedTuple):
    """One student: a question for each attempt, and whether it passed."""

    inputs: Inputs
    passed: NDArray[np.float32]


class KcDkt(Tensors):
    def __init__(self, layout: Layout, settings: TracerSettings, width: int | None = None) -> None:
        problems = len(layout.problems)
        sizes = width or layout.width, settings.hidden, problems, layout.fact_count, problems * SCORE_CELLS
        super().__init__(dkt.layers(*sizes), settings.dropout)
        self.rich = settings.rich

    def forward(self, history: Tensor, positions: Tensor, problems: Tensor, facts: Tensor, cells: Tensor) -> Tensor:
        logits: Tensor = dkt.forward(self, history, positions, problems)
        return logits + dkt.skip(self, facts, cells) if self.rich else logits


def fit_network(
    network: KcDkt, training: Sequence[History], validation: Sequence[History], settings: TracerSettings, device: str
) -> float:
    """Leaves the network at its best epoch, on the CPU, and gives that epoch's validation loss."""
    network.to(device)
    batches, held_out = _batches(training, device), _batches(validation, device)
    if network.rich:
        _fit_skip(network, batches, settings.skip_penalty)
    optimiser = torch.optim.Adam([p for p in network.parameters() if p.requires_grad], settings.learning_rate)
    best = _loss(network, held_out), -1, copy.deepcopy(network.state_dict())
    for epoch in range(settings.epochs):
        network.train()
        for index in torch.randperm(len(batches)).tolist():
            *inputs, passed = batches[index]
            optimiser.zero_grad()
            # Summed, so that an attempt weighs the same in a batch of long histories as in one of short ones.
            torch.autograd.backward(_summed_loss(network(*inputs), passed))
            optimiser.step()
        if (loss := _loss(network, held_out)) < best[0]:
            best = loss, epoch, copy.deepcopy(network.state_dict())
        elif epoch - best[1] >= settings.patience:
            break
    network.load_state_dict(best[2])
    network.cpu().eval()
    return best[0]


@torch.no_grad()
def chances_of(networks: Sequence[KcDkt], histories: Sequence[History]) -> NDArray[np.float64]:
    """The networks' mean chance for every attempt, student after student."""
    batches = [_batch([history], "cpu")[:-1] for history in histories]
    logits = torch.stack([torch.cat([network(*inputs) for inputs in batches]) for network in networks])
    return logits.mean(0).sigmoid().double().numpy()


def _fit_skip(network: KcDkt, batches: Sequence[list[Tensor]], penalty: float) -> None:
    """The skip connection is a logistic regression, fitted first and then held; the LSTM learns what it misses."""
    facts, cells, passed = (torch.cat([batch[part] for batch in batches]) for part in (3, 4, 5))
    weights = [network.weight("fact_weights"), network.weight("cell_weights")]
    optimiser = torch.optim.LBFGS(weights, max_iter=80, history_size=10, line_search_fn="strong_wolfe")

    def objective() -> Tensor:
        optimiser.zero_grad()
        loss = _summed_loss(dkt.skip(network, facts, cells), passed) + penalty / 2 * torch.cat(weights).square().sum()
        torch.autograd.backward(loss)
        return loss.detach()

    optimiser.step(objective)  # type: ignore[no-untyped-call]
    for weight in weights:
        weight.requires_grad_(False)
    for weight in network.get_submodule("output").parameters():
        nn.init.zeros_(weight)


@torch.no_grad()
def _loss(network: KcDkt, batches: Sequence[list[Tensor]]) -> float:
    network.eval()
    return sum(float(_summed_loss(network(*inputs), passed)) for *inputs, passed in batches)


def _summed_loss(logits: Tensor, passed: Tensor) -> Tensor:
    return nn.functional.binary_cross_entropy_with_logits(logits, passed, reduction="sum")


def _batches(histories: Sequence[History], device: str) -> list[list[Tensor]]:
    """Sorting by length would save padding, but long histories are weak students', and such batches learn worse."""
    cut = [
        History(Inputs._make(part[:MAX_ATTEMPTS] for part in one.inputs), one.passed[:MAX_ATTEMPTS])
        for one in histories
    ]
    return [_batch(cut[start : start + BATCH_STUDENTS], device) for start in range(0, len(cut), BATCH_STUDENTS)]


def _batch(histories: Sequence[History], device: str) -> list[Tensor]:
    rows = nn.utils.rnn.pad_sequence([torch.from_numpy(one.inputs.history) for one in histories], batch_first=True)
    parts = [
        (one.inputs.positions + student * rows.shape[1], *one.inputs[2:], one.passed)
        for student, one in enumerate(histories)
    ]
    return [rows.to(device), *(torch.from_numpy(np.concatenate(part)).to(device) for part in zip(*parts, strict=True))]
