"""Learned clusters of subtrees: the VAE's encoder, k-means' centres, and how far from a centre is too far."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec
import numpy as np

from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.model.architectures import subtree_vae
from kc_core.model.architectures.layers import Arrays, Weights, decode_weights, encode_weights
from kc_core.model.embeddings import KINDS, Floats, Ints, keys_of, rows_of
from kc_core.model.features.descriptions import WEIGHTS, Description, describe

LEAST_KNOWN = 0.75  # of a description's weight; the vector of code that is stranger than this says little
_BATCH = 512
_MOST_REMEMBERED = 50_000


@dataclass(frozen=True, eq=False)
class Encoder:
    vocabulary: Ints  # the sorted keys of the features that enough students' code had
    weights: Weights

    def vectors(self, descriptions: Sequence[Description]) -> tuple[Floats, Floats]:
        """The direction of each one's latent mean, and the share of its weight that is in the vocabulary."""
        means, known = [], []
        for start in range(0, len(descriptions), _BATCH):
            bags, shares = bags_of(descriptions[start : start + _BATCH], self.vocabulary)
            means.append(subtree_vae.encode(Arrays(self.weights), directions(bags))[0])
            known.append(shares)
        return directions(np.concatenate(means)), np.concatenate(known)


@dataclass(frozen=True, eq=False)
class Clusters:
    encoder: Encoder
    centres: Floats  # [clusters, latent]
    radius: float  # code further than this from every centre is in no cluster
    _found: dict[Description, int | None] = field(default_factory=dict)  # a class writes the same code over and over

    @staticmethod
    def from_bytes(content: bytes) -> Clusters:
        vocabulary, radius, saved = msgspec.msgpack.decode(content, type=tuple[list[int], float, bytes])
        weights = dict(decode_weights(saved))
        centres = weights.pop("centres")
        return Clusters(Encoder(np.array(vocabulary, np.int64), weights), centres, radius)

    def to_bytes(self) -> bytes:
        weights = encode_weights({**self.encoder.weights, "centres": self.centres})
        return msgspec.msgpack.encode((self.encoder.vocabulary.tolist(), self.radius, weights))

    def find(self, subtrees: Sequence[tuple[Node, Unit]]) -> list[int | None]:
        """Each subtree's cluster; None where it is far from all."""
        descriptions = [describe(*subtree) for subtree in subtrees]
        found = {one: self._found.get(one, -1) for one in descriptions}
        if new := [one for one, cluster in found.items() if cluster == -1]:
            found.update(zip(new, self.of_descriptions(new), strict=True))
            if len(self._found) < _MOST_REMEMBERED:
                self._found.update(found)
        return [found[one] for one in descriptions]

    def of_descriptions(self, descriptions: Sequence[Description]) -> list[int | None]:
        vectors, known = self.encoder.vectors(descriptions)
        clusters, distances = nearest(vectors, self.centres)
        is_near = (distances <= self.radius) & (known >= LEAST_KNOWN)
        return [cluster if near else None for cluster, near in zip(clusters.tolist(), is_near, strict=True)]


def bags_of(descriptions: Sequence[Description], vocabulary: Ints) -> tuple[Floats, Floats]:
    """The weight of each known feature, [descriptions, vocabulary], and the share of the weight that is known."""
    features = [feature for description in descriptions for feature in description]
    rows = np.repeat(np.arange(len(descriptions)), [len(description) for description in descriptions])
    weights = np.array([WEIGHTS[feature[0]] for feature in features], np.float32)
    columns = rows_of(keys_of(features), vocabulary) - KINDS
    is_known = columns >= 0
    bags = np.zeros((len(descriptions), len(vocabulary)), np.float32)
    bags[rows[is_known], columns[is_known]] = weights[is_known]
    return bags, np.asarray(bags.sum(1) / np.bincount(rows, weights), np.float32)


def directions(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))


def nearest(vectors: Floats, centres: Floats) -> tuple[Ints, Floats]:
    """Each vector's nearest centre, and its distance from it."""
    squares = np.square(vectors).sum(1)[:, None] + np.square(centres).sum(1) - 2 * vectors @ centres.T
    return squares.argmin(1), np.sqrt(squares.min(1).clip(0))
