"""The weights in a format 1 model's ONNX files. The graphs are the networks of this package, so they are not read.

The field numbers are those of onnx.proto. The onnx package would read them too, but it is large, and compiled.
"""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from kc_core.model.architectures.layers import Weights
from kc_core.model.embeddings import Floats

_MODEL_GRAPH = 7
_GRAPH_NODE, _GRAPH_INITIALIZER = 1, 5
_NODE_INPUT, _NODE_OUTPUT, _NODE_OPERATOR = 1, 2, 4
_TENSOR_DIMS, _TENSOR_TYPE, _TENSOR_NAME, _TENSOR_RAW = 1, 2, 8, 9
_FLOAT = 1
_VARINT, _LENGTH_DELIMITED = 0, 2  # the only wire types in these messages
_RENAMED = {"verdict.0": "verdict_hidden", "verdict.2": "verdict"}
_TORCH_GATES = [0, 2, 3, 1]  # ONNX has input, output, forget, candidate


def onnx_weights(content: bytes, lstm_name: Callable[[int], str]) -> Weights:
    """The exporter lost the LSTMs' names, so `lstm_name` gives each from its place in the graph."""
    graph = _Message(_Message(content).parts[_MODEL_GRAPH][0])
    found: dict[str, Floats] = {}
    for tensor in map(_Message, graph.parts[_GRAPH_INITIALIZER]):
        if tensor.numbers[_TENSOR_TYPE] == [_FLOAT]:
            values = np.frombuffer(tensor.parts[_TENSOR_RAW][0], "<f4")
            found[tensor.texts(_TENSOR_NAME)[0]] = values.reshape(tensor.numbers[_TENSOR_DIMS])
    lstms = 0
    for node in map(_Message, graph.parts[_GRAPH_NODE]):
        inputs, [operator] = node.texts(_NODE_INPUT), node.texts(_NODE_OPERATOR)
        if operator == "Identity" and inputs[0] in found:  # equal weights were stored once
            found[node.texts(_NODE_OUTPUT)[0]] = found[inputs[0]]
        elif operator == "LSTM":
            given, recurrent, biases = (found[name][0] for name in inputs[1:4])
            parts = given, recurrent, *np.split(biases, 2)
            for name, part in zip(("weight_ih", "weight_hh", "bias_ih", "bias_hh"), parts, strict=True):
                gates = part.reshape(4, -1)[_TORCH_GATES]
                found[f"{lstm_name(lstms)}.{name}_l0"] = gates.reshape(part.shape)
            lstms += 1
    return {_renamed(name): values for name, values in found.items() if not name.startswith("onnx::")}


def _renamed(name: str) -> str:
    layer, dot, part = name.rpartition(".")
    return _RENAMED.get(layer, layer) + dot + part


class _Message:
    """A protocol buffer's fields, by number."""

    def __init__(self, content: bytes) -> None:
        self.numbers: defaultdict[int, list[int]] = defaultdict(list)
        self.parts: defaultdict[int, list[bytes]] = defaultdict(list)
        at = 0
        while at < len(content):
            tag, at = _varint(content, at)
            value, at = _varint(content, at)
            field, wire_type = divmod(tag, 8)
            assert wire_type in (_VARINT, _LENGTH_DELIMITED)
            if wire_type == _VARINT:
                self.numbers[field].append(value)
            else:
                self.parts[field].append(content[at : at + value])
                at += value

    def texts(self, field: int) -> list[str]:
        return [part.decode() for part in self.parts[field]]


def _varint(content: bytes, at: int) -> tuple[int, int]:
    """The number at `at`, seven bits to a byte with the lowest first, and where it ends."""
    value = shift = 0
    while content[at] >= 0x80:
        value |= (content[at] & 0x7F) << shift
        at, shift = at + 1, shift + 7
    return value | content[at] << shift, at + 1
