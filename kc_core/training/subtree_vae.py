"""Trains the VAE behind the default KCs to reconstruct descriptions of subtrees. It is given nothing else."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from kc_core.model.architectures import subtree_vae
from kc_core.model.clusters import Encoder, bags_of, directions
from kc_core.model.embeddings import Floats, Ints
from kc_core.model.features.descriptions import Description
from kc_core.training.fitting import Report, fit, repeatable
from kc_core.training.recipes import SubtreeVaeSettings
from kc_core.training.tensors import Tensors

_DRAWS = 4  # in an epoch, for each distinct description
_MOST_DRAWS = 8_192


def fit_encoder(
    descriptions: Sequence[Description],
    weights: Floats,
    vocabulary: Ints,
    settings: SubtreeVaeSettings,
    seed: int,
    report: Report,
) -> Encoder:
    """`weights` says how much each distinct description counts. It is small enough to train on a CPU in seconds."""
    bags = bags_of(descriptions, vocabulary)[0]
    inputs, targets = torch.from_numpy(directions(bags)), torch.from_numpy(bags)
    ends = np.cumsum(weights, dtype=float)
    draws = min(_DRAWS * len(descriptions), _MOST_DRAWS)
    rows = np.searchsorted(ends, (np.arange(draws) + 0.5) / draws * ends[-1]).tolist()  # each as often as it counts
    with repeatable(seed):
        network = Tensors(subtree_vae.layers(len(vocabulary), settings.hidden, settings.latent), settings.dropout)

        def loss(batch: Sequence[int]) -> Tensor:
            chosen = torch.tensor(batch)
            mean, log_variance = subtree_vae.encode(network, inputs[chosen])
            latent = mean + torch.randn_like(mean) * (log_variance / 2).exp()
            reconstruction = -(targets[chosen] * subtree_vae.decode(network, latent).log_softmax(1)).sum()
            divergence = -0.5 * (1 + log_variance - mean.square() - log_variance.exp()).sum()
            total: Tensor = reconstruction + settings.beta * divergence
            return total / len(batch)

        fit(network, rows, loss, settings.schedule.epochs, settings.schedule, report)
    return Encoder(vocabulary, {name: own for name, own in network.weights().items() if not name.startswith("decoder")})
