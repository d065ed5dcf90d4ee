"""The VAE behind the default KCs: a subtree's bag of features to a latent vector, and back to the bag."""

from kc_core.model.architectures.layers import Array, Layers, Linear, Network


def layers(features: int, hidden: int, latent: int) -> Layers:
    return {
        "encoder": Linear(features, hidden),
        "to_latent": Linear(hidden, 2 * latent),
        # One linear layer, so that nearby vectors must stand for similar bags: k-means relies on that.
        "decoder": Linear(latent, features),
    }


def encode(net: Network, bags: Array) -> tuple[Array, Array]:
    """[subtrees, features], each row of length 1, to means and log-variances: [subtrees, latent]."""
    both = net.linear("to_latent", net.tanh(net.linear("encoder", net.dropout(bags))))
    latent = both.shape[1] // 2
    return both[:, :latent], both[:, latent:]


def decode(net: Network, latent: Array) -> Array:
    """The logits of a feature drawn from the bag."""
    return net.linear("decoder", latent)
