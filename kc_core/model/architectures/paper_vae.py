"""The paper's beta-VAE: attention-weighted subtree vectors to a latent vector, and back to a pattern at each place."""

from kc_core.model.architectures.layers import Array, Layers, Linear, Lstm, Network, Table

LSTMS = ("node_lstm", "encoder", "decoder")  # in the order of their use


def layers(size: int, latent: int, tokens: int, patterns: int) -> Layers:
    return {
        "positions": Table((tokens, size), 0.1),
        "node_lstm": Lstm(size, size),
        "combine": Linear(2 * size, size),
        "encoder": Lstm(size, size),
        "to_latent": Linear(size, 2 * latent),
        "decoder": Lstm(latent, size),
        "output": Linear(size, patterns + 1),  # the last stands for padding
    }


def subtree_vectors(net: Network, tokens: Array, identities: Array) -> Array:
    """[subtrees, tokens, size] and [subtrees, size] to [subtrees, size]."""
    backwards = net.reversed(tokens + net.weight("positions"))  # so that padding comes first
    nodes = net.lstm("node_lstm", backwards)[:, -1]
    return net.tanh(net.linear("combine", net.beside([nodes, identities])))


def encode(net: Network, weighted: Array, last: Array) -> tuple[Array, Array]:
    """[sequences, length, size], and where each ends in them laid end to end, to means and log-variances."""
    both = net.linear("to_latent", net.dropout(_at(net, net.lstm("encoder", weighted), last)))
    latent = both.shape[1] // 2
    return both[:, :latent], both[:, latent:]


def decoder_states(net: Network, latent: Array, length: int, places: Array) -> Array:
    """For the given places in the sequences laid end to end."""
    return _at(net, net.lstm("decoder", net.repeated(latent, length)), places)


def pattern_logits(net: Network, states: Array, surroundings: Array, words: Array) -> Array:
    """As `restoring_vae.pattern_logits`, from the decoder's states alone."""
    return net.linear("output", states)


def _at(net: Network, states: Array, places: Array) -> Array:
    return net.take(states.reshape(-1, states.shape[2]), places)
