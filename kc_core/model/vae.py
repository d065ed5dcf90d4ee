"""A trained VAE: a vector for each subtree, and the patterns that passing code has in a subtree's place."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import msgspec
import numpy as np

from kc_core.java.patterns import pattern_of
from kc_core.java.syntax import Node
from kc_core.model.embeddings import Embeddings, Floats, Ints
from kc_core.model.features.subtrees import subtree_at
from kc_core.model.features.vae_input import MAX_SUBTREES, VaeInput
from kc_core.model.sann import Reading
from kc_core.model.session import Session, open_session

Suggestions = list[tuple[str, float]]
_UNHELPFUL = re.compile(r" else |^(?!return)\S+ \$\w+;$")  # most of a solution, or a bare declaration


class VaeCard(msgspec.Struct, frozen=True):
    context: bool  # whether the decoder is told a place's surroundings
    patterns: tuple[str, ...]  # the decoder's outputs; one more stands for padding
    by_problem: dict[str, tuple[int, ...]]  # the patterns found in each problem's passing code


@dataclass(frozen=True, eq=False)
class Vae:
    """Each method takes SANN's reading of a unit, and the key of its problem."""

    card: VaeCard
    embeddings: Embeddings
    graph: bytes  # ONNX

    @cached_property
    def _session(self) -> Session:
        return open_session(self.graph)

    def subtree_vectors(self, reading: Reading, problem: str) -> Floats:
        """The encoder's vector for each subtree: what k-means clusters."""
        given = self._input(reading, problem)
        return self._run(given, np.arange(len(given.attention)), given.attention, [0], shown=True)[1]

    def reconstruct(self, reading: Reading, problem: str) -> list[str | None]:
        """The decoder's pattern for each of the first 100 subtrees; None where it gives padding."""
        given = self._input(reading, problem)
        rows = np.arange(min(len(given.attention), MAX_SUBTREES))
        chances = self._run(given, rows, given.attention[rows], rows.tolist(), shown=True)[0]
        return [(*self.card.patterns, None)[best] for best in chances.argmax(1)]

    def restore(self, reading: Reading, problem: str, nodes: Sequence[Node], count: int = 1) -> list[Suggestions]:
        """The likeliest patterns for each node's place, told nothing of the node."""
        return self._rank(reading, problem, nodes, count, shown=False)

    def suggest(self, reading: Reading, problem: str, nodes: Sequence[Node], count: int) -> list[Suggestions]:
        """The likeliest patterns that each node is a corruption of; never its own."""
        return self._rank(reading, problem, nodes, count, shown=True)

    def _rank(
        self, reading: Reading, problem: str, nodes: Sequence[Node], count: int, shown: bool
    ) -> list[Suggestions]:
        given, table = self._input(reading, problem), reading.table
        known = np.array(self.card.by_problem.get(problem, ()), np.int64)
        ranked: list[Suggestions] = []
        for node in map(subtree_at, nodes):
            if node not in table.positions:
                ranked.append([])
                continue
            rows, weights, place = given.hiding(table.positions[node], table.parents)
            chances = self._run(given, rows, weights, [place], shown)[0][0, known]
            own = pattern_of(node, table.unit)
            best = ((self.card.patterns[known[i]], float(chances[i])) for i in np.argsort(-chances))
            useful = (pair for pair in best if not shown or (pair[0] != own and not _UNHELPFUL.search(pair[0])))
            ranked.append(list(islice(useful, count)))
        return ranked

    def _input(self, reading: Reading, problem: str) -> VaeInput:
        return VaeInput.of(reading.table, problem, reading.attention, self.card.context)

    def _run(self, given: VaeInput, rows: Ints, weights: Floats, places: list[int], shown: bool) -> list[Floats]:
        asked, look_up = rows[places], self.embeddings.look_up
        return self._session(
            tokens=look_up(given.tokens[rows]),
            identities=look_up(given.identities[rows]).sum(1),
            weights=weights,
            places=np.array(places, np.int64),
            surroundings=look_up(given.surroundings[asked]).sum(1),
            words=look_up(given.words[asked] * shown).sum(1),
        )
