"""SANN as in the paper: a vector and a sigmoid attention for each subtree alone, and a verdict on their sum."""

from kc_core.model.architectures.layers import Array, Layers, Linear, Network


def layers(embedding: int, hidden: int) -> Layers:
    return {
        "combine": Linear(2 * embedding, hidden),
        "attend": Linear(hidden, 1),
        "verdict_hidden": Linear(hidden, hidden),
        "verdict": Linear(hidden, 1),
    }


def forward(net: Network, bags: Array, parents: Array, owners: Array, count: int) -> tuple[Array, Array, Array]:
    """As `sann.forward`, without a look at `parents`."""
    vectors = net.relu(net.linear("combine", net.dropout(bags)))  # [subtrees, hidden]
    attention = net.sigmoid(net.linear("attend", vectors))  # [subtrees, 1]
    code = net.sums(attention * vectors, owners, count)  # [submissions, hidden]
    return net.linear("verdict", net.relu(net.linear("verdict_hidden", code)))[:, 0], attention[:, 0], vectors
