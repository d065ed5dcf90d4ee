"""Runs the forward passes of `model.architectures` in torch, with weights that can be trained."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from kc_core.model.architectures.layers import Layers, Linear, Lstm, Table, Weights


class Tensors(nn.Module):
    """A `Network` with fresh weights."""

    def __init__(self, layers: Layers, dropout: float = 0.0) -> None:
        super().__init__()
        self._dropped = dropout
        for name, layer in layers.items():
            match layer:
                case Linear(inputs, outputs):
                    self.add_module(name, nn.Linear(inputs, outputs))
                case Lstm(inputs, hidden):
                    self.add_module(name, nn.LSTM(inputs, hidden, batch_first=True))
                case Table(shape, spread):
                    values = spread * torch.randn(shape) if spread else torch.zeros(shape)
                    self.register_parameter(name, nn.Parameter(values))

    def weights(self) -> Weights:
        return {name: values.cpu().numpy() for name, values in self.state_dict().items()}

    def weight(self, name: str) -> Tensor:
        return self.get_parameter(name)

    def linear(self, name: str, rows: Tensor) -> Tensor:
        result: Tensor = self.get_submodule(name)(rows)
        return result

    def lstm(self, name: str, sequences: Tensor) -> Tensor:
        states: Tensor = self.get_submodule(name)(sequences)[0]
        return states

    def dropout(self, rows: Tensor) -> Tensor:
        if not (self.training and self._dropped):
            return rows
        # torch's own dropout is slower on a CPU.
        return rows * ((torch.rand_like(rows) >= self._dropped) / (1 - self._dropped))

    def relu(self, rows: Tensor) -> Tensor:
        return rows.relu()

    def tanh(self, rows: Tensor) -> Tensor:
        return rows.tanh()

    def sigmoid(self, rows: Tensor) -> Tensor:
        return rows.sigmoid()

    def exp(self, rows: Tensor) -> Tensor:
        return rows.exp()

    def log(self, rows: Tensor) -> Tensor:
        return rows.log()

    def beside(self, parts: Sequence[Tensor]) -> Tensor:
        return torch.cat(list(parts), -1)

    def take(self, rows: Tensor, positions: Tensor) -> Tensor:
        return rows.index_select(0, positions)

    def reversed(self, sequences: Tensor) -> Tensor:
        return sequences.flip(1)

    def repeated(self, rows: Tensor, length: int) -> Tensor:
        return rows[:, None].expand(-1, length, -1)

    def sums(self, rows: Tensor, groups: Tensor, count: int) -> Tensor:
        return rows.new_zeros(count, rows.shape[1]).scatter_add(0, groups[:, None].expand_as(rows), rows)

    def maxima(self, rows: Tensor, groups: Tensor, count: int) -> Tensor:
        return rows.new_zeros(count, rows.shape[1]).scatter_reduce(0, groups[:, None].expand_as(rows), rows, "amax")
