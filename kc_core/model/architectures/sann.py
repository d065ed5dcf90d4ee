"""The default SANN: each subtree sees its parent, its children and the whole, and they compete for attention."""

import math

from kc_core.model.architectures.layers import Array, Layers, Linear, Network

ATTENTION_BUDGET = 4.0  # the odds of a submission's subtrees add up to this, so at most 15 have attention over 0.2
_LARGEST_SCORE = 20  # keeps exp in range


def layers(embedding: int, hidden: int) -> Layers:
    return {
        "combine": Linear(2 * embedding, hidden),
        "attend": Linear(hidden, 1),
        "verdict_hidden": Linear(2 * hidden, hidden),
        "verdict": Linear(hidden, 1),
        "from_family": Linear(3 * hidden, hidden),
        "from_whole": Linear(hidden, hidden),
    }


def forward(net: Network, bags: Array, parents: Array, owners: Array, count: int) -> tuple[Array, Array, Array]:
    """The log-odds that each of `count` submissions fails, and each subtree's attention and vector.

    Batches are ragged: all subtrees stand in one list, and `owners` gives the submission of each.
    """
    vectors = net.relu(net.linear("combine", net.dropout(bags)))  # [subtrees, hidden]
    children = net.sums(vectors, parents, len(parents))
    family = net.linear("from_family", net.beside([vectors, net.take(vectors, parents), children]))
    whole = net.linear("from_whole", net.maxima(vectors, owners, count))  # [submissions, hidden]
    vectors = vectors + net.relu(family + net.take(whole, owners))

    scores = _LARGEST_SCORE * net.tanh(net.linear("attend", vectors) / _LARGEST_SCORE)  # [subtrees, 1]
    suspicion = net.log(net.sums(net.exp(scores), owners, count))  # [submissions, 1]
    attention = net.sigmoid(scores - net.take(suspicion, owners) + math.log(ATTENTION_BUDGET))

    code = net.beside([net.sums(attention * vectors, owners, count), net.maxima(vectors, owners, count)])
    logits = net.linear("verdict", net.relu(net.linear("verdict_hidden", code))) + suspicion
    return logits[:, 0], attention[:, 0], vectors
