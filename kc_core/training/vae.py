"""Trains the VAE on passing code: to reconstruct its high-attention patterns, or to restore one that is hidden."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kc_core.java.patterns import pattern_of
from kc_core.model.architectures import paper_vae, restoring_vae
from kc_core.model.embeddings import KINDS, Embeddings, Ints, rows_of
from kc_core.model.features.vae_input import MAX_SUBTREES, MAX_TOKENS, VaeInput
from kc_core.model.sann import HIGH_ATTENTION
from kc_core.model.vae import Vae, VaeCard
from kc_core.progress import Progress, silent
from kc_core.training.fitting import fit, in_batches, repeatable, shared_keys
from kc_core.training.recipes import VaeSettings
from kc_core.training.solutions import Solution
from kc_core.training.tensors import Tensors

MAX_PATTERNS = 4_000
_LEAST_ASKED = 0.25  # the chance that a subtree without attention is asked for; a fault can be anywhere
_WORDS_HIDDEN, _WORD_DROPPED, _WORD_SWAPPED = 0.5, 0.2, 0.15
_FIELDS = ("tokens", "identities", "surroundings", "words")


@dataclass(frozen=True)
class _Sequence:
    given: VaeInput  # with rows of the embedding table in place of feature keys
    parents: Sequence[int]
    targets: Ints  # each subtree's pattern, or the padding class


def fit_vae(
    solutions: Sequence[Solution],
    held_out: set[str],
    settings: VaeSettings,
    seed: int = 0,
    device: str = "cpu",
    progress: Progress = silent,
) -> Vae:
    """The solutions of the students in `held_out` only decide when to stop."""
    inputs = [VaeInput.of(s.reading.table, s.problem, s.reading.attention) for s in solutions]
    card = _card(solutions, settings.context)
    vocabulary = shared_keys(
        (solution.student, getattr(given, field).ravel())
        for solution, given in zip(solutions, inputs, strict=True)
        for field in (_FIELDS if settings.context else _FIELDS[:2])
        if solution.student not in held_out
    )
    numbers: dict[str | None, int] = {pattern: number for number, pattern in enumerate(card.patterns)}
    training: list[_Sequence] = []
    validation: list[_Sequence] = []
    for solution, given in zip(solutions, inputs, strict=True):
        targets = np.array([numbers.get(pattern, len(numbers)) for pattern in solution.patterns])
        if not settings.context:
            targets[given.attention <= HIGH_ATTENTION] = len(numbers)
        given = VaeInput(attention=given.attention, **{f: rows_of(getattr(given, f), vocabulary) for f in _FIELDS})
        part = validation if solution.student in held_out else training
        part.append(_Sequence(given, solution.reading.table.parents, targets))
    with repeatable(seed):
        learner = VaeLearner(len(vocabulary), len(numbers), settings, seed).to(device)
        report = partial(progress, "Training the VAE")
        fit(
            learner, training, learner.loss, lambda: learner.validate(validation or training), settings.schedule, report
        )
    embeddings = Embeddings.rounded(vocabulary, learner.embeddings.weight.detach().numpy())
    return Vae(card, embeddings, learner.network.weights())


def restoration(vae: Vae, solutions: Sequence[Solution], known: Sequence[Solution]) -> tuple[float, float]:
    """How often a hidden high-attention pattern is restored exactly; and guessed, as its problem's commonest."""
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for solution in known:
        seen[solution.problem].update(pattern_of(node, solution.reading.table.unit) for node in solution.reading.focus)
    restored, guessed = [], []
    for solution in solutions:
        reading = solution.reading
        commonest = [pattern for pattern, _ in seen[solution.problem].most_common(1)]
        for node, best in zip(reading.focus, vae.restore(reading, solution.problem, reading.focus), strict=True):
            truth = pattern_of(node, reading.table.unit)
            restored.append(truth in dict(best))
            guessed.append(truth in commonest)
    return float(np.mean(restored)), float(np.mean(guessed))


class VaeLearner(nn.Module):
    """The network with its embedding table and its loss."""

    def __init__(self, vocabulary: int, patterns: int, settings: VaeSettings, seed: int) -> None:
        super().__init__()
        self.settings = settings
        self.padding = patterns
        self.random = np.random.default_rng(seed)
        self.embeddings = nn.Embedding(KINDS + vocabulary, settings.embedding, padding_idx=0)
        self.embeddings.weight.data *= 0.1
        architecture = restoring_vae if settings.context else paper_vae
        layers = architecture.layers(settings.embedding, settings.latent, MAX_TOKENS, patterns)
        self.network = Tensors(layers, settings.dropout)
        self._pattern_logits = architecture.pattern_logits

    def validate(self, sequences: Sequence[_Sequence]) -> float:
        training_random, self.random = self.random, np.random.default_rng(0)  # the same questions after every epoch
        loss = sum(float(self.loss(batch)) * len(batch) for batch in in_batches(sequences))
        self.random = training_random
        return loss

    def loss(self, sequences: Sequence[_Sequence]) -> Tensor:
        chosen = [self._read(sequence) for sequence in sequences]
        lengths = np.array([len(rows) for rows, _ in chosen])
        real = np.arange(lengths.max()) < lengths[:, None]  # [sequences, length]
        tokens, identities, surroundings, words, attention = (
            np.concatenate([getattr(s.given, field)[rows] for s, (rows, _) in zip(sequences, chosen, strict=True)])
            for field in (*_FIELDS, "attention")
        )
        targets = np.concatenate([s.targets[rows] for s, (rows, _) in zip(sequences, chosen, strict=True)])

        # Subtrees repeat, so each distinct one goes through the node LSTM once.
        hashes = np.c_[tokens, identities] @ np.random.default_rng(0).integers(1 << 40, size=MAX_TOKENS + 3)
        _, first, copies = np.unique(hashes, return_index=True, return_inverse=True)
        vectors = paper_vae.subtree_vectors(
            self.network, self.embeddings(self._tensor(tokens[first])), self._sum(identities[first])
        )
        weights = self._tensor(np.concatenate([weights for _, weights in chosen]))
        weighted = vectors.new_zeros(*real.shape, vectors.shape[1])
        weighted[self._tensor(real)] = vectors[self._tensor(copies)] * weights[:, None]
        last = np.arange(len(lengths)) * real.shape[1] + lengths - 1
        mean, log_variance = paper_vae.encode(self.network, weighted, self._tensor(last))
        latent = mean + self.training * torch.randn_like(mean) * (log_variance / 2).exp()

        asked = np.ones(len(targets), bool)
        if self.settings.context:
            asked = (self.random.random(len(targets)) < _LEAST_ASKED + 2 * attention) & (targets != self.padding)
        places = self._tensor(np.flatnonzero(real)[asked])
        told = self._sum(surroundings[asked]), self._sum(self._corrupted(words[asked]))
        logits = self._pattern_logits(
            self.network, paper_vae.decoder_states(self.network, latent, real.shape[1], places), *told
        )
        reconstruction = functional.cross_entropy(logits, self._tensor(targets[asked]), reduction="sum")
        divergence = -0.5 * (1 + log_variance - mean.square() - log_variance.exp()).sum()
        loss: Tensor = (reconstruction + self.settings.beta * divergence) / len(sequences)
        return loss

    def _read(self, sequence: _Sequence) -> tuple[Ints, np.ndarray]:
        """The rows that the encoder reads and their weights; with context, one subtree is hidden, by its attention."""
        attention = sequence.given.attention
        if self.settings.context:
            hidden = int(np.argmax(attention / self.random.exponential(size=len(attention))))
            return sequence.given.hiding(hidden, sequence.parents)[:2]
        return np.arange(len(attention))[:MAX_SUBTREES], attention[:MAX_SUBTREES]

    def _corrupted(self, words: Ints) -> Ints:
        """As faulty code differs from what was meant: words missing or wrong. Half the subtrees lose them all."""
        chance = self.random.random(words.shape)
        if words.any():
            words = np.where(
                (chance < _WORD_SWAPPED) & (words != 0), self.random.choice(words[words != 0], words.shape), words
            )
        return np.asarray(words * (chance < 1 - _WORD_DROPPED) * (self.random.random((len(words), 1)) > _WORDS_HIDDEN))

    def _sum(self, rows: Ints) -> Tensor:
        return functional.embedding_bag(self._tensor(rows), self.embeddings.weight, mode="sum", padding_idx=0)

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self.embeddings.weight.device)


def _card(solutions: Sequence[Solution], context: bool) -> VaeCard:
    found: defaultdict[str, set[str]] = defaultdict(set)
    counts: Counter[str] = Counter()
    for solution in solutions:
        attended = zip(solution.patterns, solution.reading.attention, strict=True)
        patterns = [pattern for pattern, attention in attended if pattern and (context or attention > HIGH_ATTENTION)]
        found[solution.problem].update(patterns)
        counts.update(patterns)
    numbers = {pattern: number for number, (pattern, _) in enumerate(counts.most_common(MAX_PATTERNS))}
    by_problem = {key: tuple(sorted(numbers[p] for p in found[key] if p in numbers)) for key in sorted(found)}
    return VaeCard(context, tuple(numbers), by_problem, reads_constructs=False)
