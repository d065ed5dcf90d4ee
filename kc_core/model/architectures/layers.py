"""What a forward pass may use. `Arrays` here and `training.tensors.Tensors` are the two ways to run one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import msgspec
import numpy as np

from kc_core.model.embeddings import Floats, Ints

# A numpy array or a torch tensor. A forward pass uses only the operators, indexing and methods that the two share.
Array = Any
Weights = Mapping[str, Floats]  # named as in torch's `state_dict`


class Linear(NamedTuple):
    inputs: int
    outputs: int


class Lstm(NamedTuple):
    inputs: int
    hidden: int


class Table(NamedTuple):
    """Weights that the forward pass uses as they are."""

    shape: tuple[int, ...]
    spread: float = 0.0  # the standard deviation of their first values


Layers = dict[str, Linear | Lstm | Table]


class Network(Protocol):
    def weight(self, name: str) -> Array: ...

    def linear(self, name: str, rows: Array) -> Array: ...

    def lstm(self, name: str, sequences: Array) -> Array:
        """[sequences, length, inputs] to the state after each step: [sequences, length, hidden]."""

    def dropout(self, rows: Array) -> Array: ...

    def relu(self, rows: Array) -> Array: ...

    def tanh(self, rows: Array) -> Array: ...

    def sigmoid(self, rows: Array) -> Array: ...

    def exp(self, rows: Array) -> Array: ...

    def log(self, rows: Array) -> Array: ...

    def beside(self, parts: Sequence[Array]) -> Array:
        """Joined along the last axis."""

    def take(self, rows: Array, positions: Array) -> Array: ...

    def reversed(self, sequences: Array) -> Array: ...

    def repeated(self, rows: Array, length: int) -> Array:
        """[sequences, size] to [sequences, length, size]."""

    def sums(self, rows: Array, groups: Array, count: int) -> Array:
        """The sum of each group's rows: [count, size]."""

    def maxima(self, rows: Array, groups: Array, count: int) -> Array:
        """The same with the maximum, for rows that are not negative."""


class Arrays:
    """A trained `Network` in numpy, so that only training needs torch."""

    def __init__(self, weights: Weights, prefix: str = "") -> None:
        self._weights = weights
        self._prefix = prefix

    def weight(self, name: str) -> Floats:
        return self._weights[self._prefix + name]

    def linear(self, name: str, rows: Floats) -> Array:
        return rows @ self.weight(f"{name}.weight").T + self.weight(f"{name}.bias")

    def lstm(self, name: str, sequences: Floats) -> Floats:
        recurrent = self.weight(f"{name}.weight_hh_l0").T
        count, length, width = sequences.shape
        size = len(recurrent)
        given = (sequences.reshape(-1, width) @ self.weight(f"{name}.weight_ih_l0").T).reshape(count, length, -1)
        given += self.weight(f"{name}.bias_ih_l0") + self.weight(f"{name}.bias_hh_l0")
        states = np.empty((count, length, size), np.float32)
        state = cell = np.zeros((count, size), np.float32)
        for step in range(length):
            gates = given[:, step] + state @ recurrent  # input, forget, candidate and output, side by side
            opened = self.sigmoid(gates)
            cell = opened[:, size : 2 * size] * cell + opened[:, :size] * np.tanh(gates[:, 2 * size : 3 * size])
            states[:, step] = state = opened[:, 3 * size :] * np.tanh(cell)
        return states

    def dropout(self, rows: Floats) -> Floats:
        return rows

    def relu(self, rows: Floats) -> Array:
        return np.maximum(rows, 0)

    def tanh(self, rows: Floats) -> Array:
        return np.tanh(rows)

    def sigmoid(self, rows: Floats) -> Array:
        return 0.5 + 0.5 * np.tanh(0.5 * rows)  # exp would overflow

    def exp(self, rows: Floats) -> Array:
        return np.exp(rows)

    def log(self, rows: Floats) -> Array:
        return np.log(rows)

    def beside(self, parts: Sequence[Floats]) -> Floats:
        return np.concatenate(parts, -1)

    def take(self, rows: Floats, positions: Ints) -> Floats:
        return rows[positions]

    def reversed(self, sequences: Floats) -> Floats:
        return sequences[:, ::-1]

    def repeated(self, rows: Floats, length: int) -> Floats:
        return np.repeat(rows[:, None], length, 1)

    def sums(self, rows: Floats, groups: Ints, count: int) -> Floats:
        return _by_group(np.add, rows, groups, count)

    def maxima(self, rows: Floats, groups: Ints, count: int) -> Floats:
        return _by_group(np.maximum, rows, groups, count)


def encode_weights(weights: Weights) -> bytes:
    return msgspec.msgpack.encode({name: (own.shape, own.astype("<f4").tobytes()) for name, own in weights.items()})


def decode_weights(content: bytes) -> Weights:
    stored = msgspec.msgpack.decode(content, type=dict[str, tuple[tuple[int, ...], bytes]])
    return {name: np.frombuffer(raw, "<f4").reshape(shape) for name, (shape, raw) in stored.items()}


def _by_group(combine: np.ufunc, rows: Floats, groups: Ints, count: int) -> Floats:
    """Sorting first is faster than `ufunc.at`."""
    order = np.argsort(groups, kind="stable")
    present, starts = np.unique(groups[order], return_index=True)
    combined = np.zeros((count, rows.shape[1]), np.float32)
    combined[present] = combine.reduceat(rows[order], starts)
    return combined
