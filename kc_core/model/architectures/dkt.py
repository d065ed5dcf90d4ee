"""KC-DKT: an LSTM over a student's attempts, read out for the problem that is asked about."""

from kc_core.model.architectures.layers import Array, Layers, Linear, Lstm, Network, Table


def layers(width: int, hidden: int, problems: int, facts: int, cells: int) -> Layers:
    return {
        "recurrent": Lstm(width, hidden),
        "output": Linear(hidden, problems),
        "fact_weights": Table((facts,)),
        "cell_weights": Table((cells,)),
    }


def forward(net: Network, history: Array, positions: Array, problems: Array) -> Array:
    """`history` is [students, attempts, width], and `positions` index its rows laid end to end. Gives logits."""
    states = net.lstm("recurrent", history)
    asked = net.dropout(net.take(states.reshape(-1, states.shape[2]), positions))  # [questions, hidden]
    return (asked * net.weight("output.weight")[problems]).sum(1) + net.weight("output.bias")[problems]


def skip(net: Network, facts: Array, cells: Array) -> Array:
    """What the default recipe adds to those logits: a logistic regression that passes the LSTM by."""
    return facts @ net.weight("fact_weights") + 2 * net.weight("cell_weights")[cells]  # doubled: penalised less
