"""What SANN and the VAE share: the split by student, the vocabulary and the training loop."""

import copy
import math
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from kc_core.course.corpus import Sample
from kc_core.errors import KcError
from kc_core.java.patterns import MIN_STORED_STUDENTS
from kc_core.model.embeddings import Ints
from kc_core.training.recipes import Schedule

VALIDATION_SHARE = 0.15
MAX_VOCABULARY = 100_000  # bounds the model's size, and the time of a step, whatever the class's size
FEWEST_BATCHES = 16  # in an epoch, so that a small class still gets enough steps
_WEIGHT_DECAY = 0.05

Item = TypeVar("Item")
Report = Callable[[int, int], None]  # the epochs done, and in all


def choose_device(name: str) -> str:
    if name == "cuda" and not torch.cuda.is_available():
        raise KcError("--device cuda: torch finds no CUDA device here; use --device cpu")
    if name == "cpu" or not torch.cuda.is_available():
        return "cpu"
    # Otherwise a GPU adds in any order, and the same seed gives another model.
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    torch.use_deterministic_algorithms(True, warn_only=True)
    return "cuda"


@contextmanager
def repeatable(seed: int) -> Iterator[None]:
    """Seeds torch and keeps it to one thread, since sums come out differently when split between threads."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_num_threads(threads)


def validation_students(samples: Iterable[Sample], seed: int, share: float = VALIDATION_SHARE) -> set[str]:
    students = sorted({sample.submission.student for sample in samples})
    return set(Random(seed).sample(students, math.ceil(share * len(students))))


def shared_keys(keys_by_student: Iterable[tuple[str, Ints]]) -> Ints:
    """The sorted keys of the features that enough students share for a model to keep them."""
    grouped: dict[str, list[Ints]] = {}
    for student, keys in keys_by_student:
        grouped.setdefault(student, []).append(keys)
    own = [np.unique(np.concatenate(parts)) for parts in grouped.values()]
    keys, students = np.unique(np.concatenate(own), return_counts=True)
    commonest = np.argsort(-students, kind="stable")[:MAX_VOCABULARY]
    shared = np.sort(keys[commonest[students[commonest] >= MIN_STORED_STUDENTS]])
    return np.asarray(shared[shared != 0])


def fit(
    network: nn.Module,
    items: Sequence[Item],
    loss_of: Callable[[Sequence[Item]], Tensor],
    stop: Callable[[], float] | int,
    schedule: Schedule,
    report: Report,
) -> int:
    """Trains until the validation loss that `stop` gives no longer falls, or for `stop` epochs of the schedule.

    Leaves the network at its best epoch, on the CPU, and gives the number of epochs up to that one.
    """
    size = max(1, min(schedule.batch, len(items) // FEWEST_BATCHES))
    steps = schedule.epochs * math.ceil(len(items) / size)
    optimiser: torch.optim.Optimizer
    if schedule.adamax:
        optimiser = torch.optim.Adamax(network.parameters(), schedule.learning_rate, foreach=True)
    else:
        optimiser = torch.optim.AdamW(
            network.parameters(), schedule.learning_rate, weight_decay=_WEIGHT_DECAY, fused=True
        )
    pace = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: 1 if schedule.adamax else min(20 * (step + 1) / steps, 1 - step / steps)
    )
    best = math.inf, 0, network.state_dict()
    for epoch in range(stop if isinstance(stop, int) else schedule.epochs):
        report(epoch, schedule.epochs)
        network.train()
        for batch in torch.randperm(len(items)).split(size):  # type: ignore[no-untyped-call]
            optimiser.zero_grad()
            torch.autograd.backward(loss_of([items[index] for index in batch.tolist()]))
            optimiser.step()
            pace.step()
        network.eval()
        with torch.no_grad():
            loss = -epoch if isinstance(stop, int) else stop()
        if loss < best[0]:
            best = loss, epoch, copy.deepcopy(network.state_dict())
        elif epoch - best[1] >= schedule.patience:
            break
    report(schedule.epochs, schedule.epochs)
    network.load_state_dict(best[2])
    network.cpu()
    return best[1] + 1


def in_batches(items: Sequence[Item], size: int = 256) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))
