"""A model's SANN and VAE, and the problems that they can be trusted on."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

import msgspec

from kc_core.errors import ModelError
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.model.architectures import paper_vae
from kc_core.model.architectures.layers import Weights, decode_weights, encode_weights
from kc_core.model.architectures.onnx_weights import onnx_weights
from kc_core.model.embeddings import Embeddings
from kc_core.model.sann import Prediction, Sann, SannCard
from kc_core.model.vae import Suggestions, Vae, VaeCard

__all__ = ["Networks", "Prediction"]

NETWORKS = "networks.json"


class _Entry(msgspec.Struct, frozen=True):
    number: int  # in its files' names
    problems: tuple[str, ...]
    sann: SannCard


class _Pair:
    """A SANN and the VAE trained after it, each decoded on first use."""

    def __init__(self, entry: _Entry, files: Mapping[str, bytes]) -> None:
        self.entry = entry
        self._sann, self._vae = f"sann-{entry.number}", f"vae-{entry.number}"
        self.files = {name: own for name, own in files.items() if name.partition(".")[0] in (self._sann, self._vae)}

    @cached_property
    def sann(self) -> Sann:
        return Sann(self.entry.sann, *self._decoded(self._sann))

    @cached_property
    def vae(self) -> Vae:
        return Vae(msgspec.json.decode(self.files[f"{self._vae}.json"], type=VaeCard), *self._decoded(self._vae))

    def _decoded(self, stem: str) -> tuple[Embeddings, Weights]:
        embeddings = Embeddings.from_bytes(self.files[f"{stem}.npy"])
        if graph := self.files.get(f"{stem}.onnx"):
            return embeddings, onnx_weights(graph, paper_vae.LSTMS.__getitem__)
        return embeddings, decode_weights(self.files[f"{stem}.weights"])


class Networks:
    """Usually one pair of networks. An earlier pair stays for the problems that a later export did not have."""

    def __init__(self, pairs: Sequence[_Pair] = ()) -> None:
        self._pairs = pairs
        self._by_problem = {key: pair for pair in pairs for key in pair.entry.problems}

    @staticmethod
    def from_files(files: Mapping[str, bytes]) -> Networks:
        entries = msgspec.json.decode(files.get(NETWORKS, b"[]"), type=list[_Entry])
        return Networks([_Pair(entry, files) for entry in entries])

    def to_files(self) -> dict[str, bytes]:
        files = {name: content for pair in self._pairs for name, content in pair.files.items()}
        return {**files, NETWORKS: msgspec.json.encode([pair.entry for pair in self._pairs])}

    def keeping(self, problem_keys: Collection[str]) -> Networks:
        """The networks for these problems only. Forget the others wherever their keys may come to mean new ones."""
        kept = ((pair, tuple(key for key in pair.entry.problems if key in problem_keys)) for pair in self._pairs)
        return Networks(
            [_Pair(msgspec.structs.replace(pair.entry, problems=keys), pair.files) for pair, keys in kept if keys]
        )

    def adding(self, sann: Sann, vae: Vae, problem_keys: Sequence[str]) -> Networks:
        earlier = self.keeping(self._by_problem.keys() - set(problem_keys))._pairs
        entry = _Entry(max((pair.entry.number for pair in earlier), default=0) + 1, tuple(problem_keys), sann.card)
        files = {f"vae-{entry.number}.json": msgspec.json.encode(vae.card)}
        for name, network in ("sann", sann), ("vae", vae):
            files[f"{name}-{entry.number}.npy"] = network.embeddings.to_bytes()
            files[f"{name}-{entry.number}.weights"] = encode_weights(network.weights)
        return Networks([*earlier, _Pair(entry, files)])

    def knows(self, problem_key: str) -> bool:
        return problem_key in self._by_problem

    def sann_for(self, problem_key: str) -> Sann:
        return self._pair(problem_key).sann

    def vae_for(self, problem_key: str) -> Vae:
        return self._pair(problem_key).vae

    def read(self, items: Sequence[tuple[Unit, str]]) -> list[Prediction]:
        """SANN's reading of each unit, given with the key of a problem that the networks know."""
        groups: dict[_Pair, list[int]] = {}
        for position, (_, key) in enumerate(items):
            groups.setdefault(self._pair(key), []).append(position)
        readings: dict[int, Prediction] = {}
        for pair, positions in groups.items():
            readings.update(zip(positions, pair.sann.read([items[position] for position in positions]), strict=True))
        return [readings[position] for position in range(len(items))]

    def suggest(self, unit: Unit, problem_key: str, nodes: Sequence[Node], count: int) -> list[Suggestions]:
        """For each node, other patterns that passing code has where `subtree_at(node)` is, with their chances."""
        [reading] = self.read([(unit, problem_key)])
        return self.vae_for(problem_key).suggest(reading, problem_key, nodes, count)

    def _pair(self, problem_key: str) -> _Pair:
        if problem_key not in self._by_problem:
            raise ModelError(f"the model's networks were not trained on {problem_key}")
        return self._by_problem[problem_key]
