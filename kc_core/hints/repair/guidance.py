"""What the model contributes to a search: where to look first, and what to try there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kc_core.hints.rules.breach import Breach
from kc_core.java.syntax import Node
from kc_core.model.repertoire import Fragment, LearnedEdit


@dataclass(frozen=True)
class Guidance:
    """Nodes and edits are those of the student's own unit."""

    fragments: Sequence[Fragment] = ()
    learned_edits: Sequence[LearnedEdit] = ()
    attention: Mapping[Node, float] = field(default_factory=dict)
    suggestions: Mapping[Node, Sequence[tuple[str, float]]] = field(default_factory=dict)  # the VAE's patterns
    breaches: Sequence[Breach] = ()

    def heat(self, length: int) -> list[float]:
        """Attention for each character, from 0 to 1: the most that any subtree around it has."""
        heat = [0.0] * length
        top = max(self.attention.values(), default=0) or 1
        for node, weight in sorted(self.attention.items(), key=lambda item: item[1]):
            heat[node.start : node.end] = [weight / top] * (node.end - node.start)
        return heat
