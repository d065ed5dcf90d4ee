"""The beta-VAE: attention-weighted subtree vectors to a latent vector, and back to a pattern at each place."""

import torch
from torch import Tensor, nn

from kc_core.training.recipes import VaeSettings

_DECODER_HIDDEN = 128


class VaeNetwork(nn.Module):
    def __init__(self, settings: VaeSettings, patterns: int, tokens: int) -> None:
        super().__init__()
        size = settings.embedding
        self.context = settings.context
        self.dropout = nn.Dropout(settings.dropout)
        self.positions = nn.Parameter(0.1 * torch.randn(tokens, size))
        self.node_lstm = nn.LSTM(size, size, batch_first=True)
        self.combine = nn.Linear(2 * size, size)
        self.encoder = nn.LSTM(size, size, batch_first=True)
        self.to_latent = nn.Linear(size, 2 * settings.latent)
        self.decoder = nn.LSTM(settings.latent, size, batch_first=True)
        self.with_context = nn.Linear(3 * size, _DECODER_HIDDEN) if self.context else nn.Identity()
        self.output = nn.Linear(_DECODER_HIDDEN if self.context else size, patterns + 1)

    def subtree_vectors(self, tokens: Tensor, identities: Tensor) -> Tensor:
        """[subtrees, tokens, size] and [subtrees, size] to [subtrees, size]."""
        nodes = self.node_lstm((tokens + self.positions).flip(1))[0][:, -1]  # backwards, so that padding comes first
        vectors: Tensor = self.combine(torch.cat([nodes, identities], 1)).tanh()
        return vectors

    def encode(self, weighted: Tensor, last: Tensor) -> tuple[Tensor, ...]:
        """[sequences, length, size], and where each ends in them laid end to end, to means and log-variances."""
        states = self.encoder(weighted)[0].flatten(0, 1)[last]
        return tuple(self.to_latent(self.dropout(states)).chunk(2, 1))

    def decode(self, latent: Tensor, length: int, places: Tensor, surroundings: Tensor, words: Tensor) -> Tensor:
        """Logits over the patterns, for the given places in the sequences laid end to end."""
        states = self.decoder(latent[:, None].expand(-1, length, -1))[0].flatten(0, 1)[places]
        if self.context:
            states = self.dropout(self.with_context(torch.cat([states, self.dropout(surroundings), words], 1)).relu())
        logits: Tensor = self.output(states)
        return logits

    def forward(
        self, tokens: Tensor, identities: Tensor, weights: Tensor, places: Tensor, surroundings: Tensor, words: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Inference on one sequence: each pattern's chance at each of `places`, and every subtree's vector."""
        vectors = self.subtree_vectors(tokens, identities)
        mean, _ = self.encode((vectors * weights[:, None])[None], torch.tensor([-1]))
        return self.decode(mean, weights.shape[0], places, surroundings, words).softmax(1), vectors
