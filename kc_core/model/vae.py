"""A trained VAE: a vector for each subtree, and the patterns that passing code has in a subtree's place."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import msgspec
import numpy as np

from kc_core.java.patterns import pattern_of
from kc_core.java.syntax import Node
from kc_core.model.architectures import paper_vae, restoring_vae
from kc_core.model.architectures.layers import Arrays, Weights
from kc_core.model.embeddings import Embeddings, Floats, Ints
from kc_core.model.features.subtrees import subtree_at
from kc_core.model.features.vae_input import MAX_SUBTREES, VaeInput
from kc_core.model.sann import Prediction

Suggestions = list[tuple[str, float]]
_UNHELPFUL = re.compile(r" else |^(?!return)\S+ \$\w+;$")  # most of a solution, or a bare declaration


class VaeCard(msgspec.Struct, frozen=True):
    context: bool  # whether the decoder is told a place's surroundings
    patterns: tuple[str, ...]  # the decoder's outputs; one more stands for padding
    by_problem: dict[str, tuple[int, ...]]  # the patterns found in each problem's passing code
    reads_constructs: bool = True  # only format 1's does, and only with `context`


@dataclass(frozen=True, eq=False)
class Vae:
    """Each method takes SANN's reading of a unit, and the key of its problem."""

    card: VaeCard
    embeddings: Embeddings
    weights: Weights

    def subtree_vectors(self, reading: Prediction, problem: str) -> Floats:
        """The encoder's vector for each subtree: what the paper's recipe clusters."""
        return self._vectors(self._input(reading, problem))

    def reconstruct(self, reading: Prediction, problem: str) -> list[str | None]:
        """The decoder's pattern for each of the first 100 subtrees; None where it gives padding."""
        given = self._input(reading, problem)
        rows = np.arange(min(len(given.attention), MAX_SUBTREES))
        chances = self._chances(given, [(rows, given.attention[rows], place) for place in rows.tolist()], shown=True)
        return [(*self.card.patterns, None)[best] for best in chances.argmax(1)]

    def restore(self, reading: Prediction, problem: str, nodes: Sequence[Node], count: int = 1) -> list[Suggestions]:
        """The likeliest patterns for each node's place, told nothing of the node."""
        return self._rank(reading, problem, nodes, count, shown=False)

    def suggest(self, reading: Prediction, problem: str, nodes: Sequence[Node], count: int) -> list[Suggestions]:
        """The likeliest patterns that each node is a corruption of; never its own."""
        return self._rank(reading, problem, nodes, count, shown=True)

    def _rank(
        self, reading: Prediction, problem: str, nodes: Sequence[Node], count: int, shown: bool
    ) -> list[Suggestions]:
        given, table = self._input(reading, problem), reading.table
        known = np.array(self.card.by_problem.get(problem, ()), np.int64)
        subtrees = [subtree_at(node) for node in nodes]
        asked = [node for node in dict.fromkeys(subtrees) if node in table.positions]
        if not asked:
            return [[] for _ in nodes]
        questions = [given.hiding(table.positions[node], table.parents) for node in asked]
        ranked: dict[Node, Suggestions] = {}
        for node, chances in zip(asked, self._chances(given, questions, shown)[:, known], strict=True):
            own = pattern_of(node, table.unit)
            best = ((self.card.patterns[known[i]], float(chances[i])) for i in np.argsort(-chances))
            useful = (pair for pair in best if not shown or (pair[0] != own and not _UNHELPFUL.search(pair[0])))
            ranked[node] = list(islice(useful, count))
        return [ranked.get(node, []) for node in subtrees]

    def _input(self, reading: Prediction, problem: str) -> VaeInput:
        return VaeInput.of(reading.table, problem, reading.attention, self.card.context and self.card.reads_constructs)

    def _vectors(self, given: VaeInput, rows: Ints | slice = slice(None)) -> Floats:
        look_up = self.embeddings.look_up
        tokens, identities = look_up(given.tokens[rows]), look_up(given.identities[rows]).sum(1)
        return np.asarray(paper_vae.subtree_vectors(Arrays(self.weights), tokens, identities))

    def _chances(self, given: VaeInput, questions: Sequence[tuple[Ints, Floats, int]], shown: bool) -> Floats:
        """Each pattern's chance for each question: the rows to read, their weights, and the place among them."""
        net, look_up = Arrays(self.weights), self.embeddings.look_up
        needed = np.unique(np.concatenate([rows for rows, _, _ in questions]))
        vectors = self._vectors(given, needed)
        lengths, places = np.array([(len(rows), place) for rows, _, place in questions]).T
        weighted = np.zeros((len(questions), lengths.max(), vectors.shape[1]), np.float32)
        for sequence, (rows, weights, _) in zip(weighted, questions, strict=True):
            sequence[: len(rows)] = vectors[np.searchsorted(needed, rows)] * weights[:, None]
        numbers, decoded = np.arange(len(questions)), places.max() + 1
        mean, _ = paper_vae.encode(net, weighted, numbers * lengths.max() + lengths - 1)
        states = paper_vae.decoder_states(net, mean, decoded, numbers * decoded + places)
        asked = [rows[place] for rows, _, place in questions]
        told = look_up(given.surroundings[asked]).sum(1), look_up(given.words[asked] * shown).sum(1)
        logits = (restoring_vae if self.card.context else paper_vae).pattern_logits(net, states, *told)
        odds = np.exp(logits - logits.max(1, keepdims=True))
        return np.asarray(odds / odds.sum(1, keepdims=True))
