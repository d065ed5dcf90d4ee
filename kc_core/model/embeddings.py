"""Features to vectors. A feature is a string, kept only as a 32-bit hash, so a model holds none of its text.

A feature's first letter is its kind. A lower-case kind means something different in each problem, and an
upper-case one the same in all. A feature that too few students shared has the vector of its kind.
"""

from __future__ import annotations

import io
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
KINDS = 128  # the table's first rows, one for each ASCII letter that could be a kind
_KIND_BITS = 32


@dataclass(frozen=True, slots=True)
class Bags:
    """Several bags of features end to end. No bag is empty."""

    keys: Ints
    sizes: Ints

    @staticmethod
    def of(bags: Sequence[Sequence[str]], problem: str) -> Bags:
        return Bags(keys_of(list(chain.from_iterable(bags)), problem), np.array([len(bag) for bag in bags], np.int64))

    @staticmethod
    def joined(parts: Sequence[Bags]) -> Bags:
        return Bags(np.concatenate([part.keys for part in parts]), np.concatenate([part.sizes for part in parts]))


def keys_of(features: Sequence[str], problem: str = "") -> Ints:
    """Each feature's kind and hash in one number."""
    encoded = [feature.encode("utf-8", "replace") for feature in features]
    kinds = np.array([feature[0] for feature in encoded], np.int64)
    hashes = np.fromiter(map(zlib.crc32, encoded), np.int64, len(encoded))
    return kinds << _KIND_BITS | hashes ^ (kinds >= ord("a")) * zlib.crc32(problem.encode())


def kinds_of(keys: Ints) -> Ints:
    return keys >> _KIND_BITS


def rows_of(keys: Ints, vocabulary: Ints) -> Ints:
    """Each key's row in a table that has a row for each kind and then for each key of the sorted `vocabulary`."""
    if not len(vocabulary):
        return kinds_of(keys)
    found = np.minimum(np.searchsorted(vocabulary, keys), len(vocabulary) - 1)
    return np.where(vocabulary[found] == keys, found + KINDS, kinds_of(keys))


@dataclass(frozen=True)
class Embeddings:
    """Most of a model's weights, so they are stored in a byte each."""

    vocabulary: Ints
    table: NDArray[np.int8]  # [KINDS + vocabulary, size]
    scale: float

    @staticmethod
    def rounded(vocabulary: Ints, weights: Floats) -> Embeddings:
        scale = float(np.abs(weights).max()) / 127
        return Embeddings(vocabulary, np.rint(weights / scale).astype(np.int8), scale)

    @staticmethod
    def from_bytes(content: bytes) -> Embeddings:
        stream = io.BytesIO(content)
        vocabulary, table, scale = (np.load(stream) for _ in range(3))
        return Embeddings(vocabulary, table, float(scale))

    def to_bytes(self) -> bytes:
        stream = io.BytesIO()
        for array in self.vocabulary, self.table, np.array(self.scale):
            np.save(stream, array)
        return stream.getvalue()

    def look_up(self, keys: Ints) -> Floats:
        return self.table[rows_of(keys, self.vocabulary)].astype(np.float32) * np.float32(self.scale)

    def pool(self, bags: Bags) -> Floats:
        """Each bag's sum over the square root of its size: [bags, size]."""
        starts = np.cumsum(bags.sizes) - bags.sizes
        sums = np.add.reduceat(self.table[rows_of(bags.keys, self.vocabulary)], starts, dtype=np.float32)
        return np.asarray(sums * (self.scale / np.sqrt(bags.sizes))[:, None], np.float32)
