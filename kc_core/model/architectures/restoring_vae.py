"""The default VAE for suggestions: the paper's, with a decoder that is also told a place's surroundings and words."""

from kc_core.model.architectures import paper_vae
from kc_core.model.architectures.layers import Array, Layers, Linear, Network

_HIDDEN = 128


def layers(size: int, latent: int, tokens: int, patterns: int) -> Layers:
    own: Layers = {"with_context": Linear(3 * size, _HIDDEN), "output": Linear(_HIDDEN, patterns + 1)}
    return paper_vae.layers(size, latent, tokens, patterns) | own


def pattern_logits(net: Network, states: Array, surroundings: Array, words: Array) -> Array:
    """Three times [places, size] to [places, patterns + 1]."""
    told = net.linear("with_context", net.beside([states, net.dropout(surroundings), words]))
    return net.linear("output", net.dropout(net.relu(told)))
