"""What a model contributes to a search: how to rank, where to look, and what to try there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kc_core.java.layout import SIMPLE_STATEMENTS, is_value
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.model.ingredients import Fragment, LearnedEdit
from kc_core.model.model import Model
from kc_core.model.ranker import Ranker, ranker_of

_PROPOSED_PLACES = 6
_PROPOSALS = 8


@dataclass(frozen=True)
class Guidance:
    ranker: Ranker
    fragments: Sequence[Fragment] = ()
    learned_edits: Sequence[LearnedEdit] = ()
    attention: Mapping[Node, float] = field(default_factory=dict)  # for the subtrees of the student's own unit
    # The VAE's patterns with their probabilities, by the text that they would replace, which outlasts other edits.
    proposals: Mapping[str, Sequence[tuple[str, float]]] = field(default_factory=dict)

    def heat(self, length: int) -> list[float]:
        """Attention for each character, from 0 to 1: the most that any subtree around it has."""
        heat = [0.0] * length
        top = max(self.attention.values(), default=0) or 1
        for node, weight in sorted(self.attention.items(), key=lambda item: item[1]):
            heat[node.start : node.end] = [weight / top] * (node.end - node.start)
        return heat


def guidance_for(model: Model, unit: Unit, problem_key: str | None) -> Guidance:
    """A problem that the model does not know gets the ranker alone."""
    if problem_key is None:
        return Guidance(ranker_of(model))
    attention, proposals = {}, {}
    if model.networks.knows(problem_key):
        [reading] = model.networks.read([(unit, problem_key)])
        attention = dict(zip(reading.subtrees, reading.attention, strict=True))
        replaceable = (node for node in attention if is_value(node) or node.kind in SIMPLE_STATEMENTS)
        places = sorted(replaceable, key=lambda node: -attention[node])[:_PROPOSED_PLACES]
        patterns = model.networks.vae_for(problem_key).suggest(reading, problem_key, places, _PROPOSALS)
        proposals = {place.text: found for place, found in zip(places, patterns, strict=True)}
    fragments, edits = model.ingredients.fragments.get(problem_key, ()), model.ingredients.edits.get(problem_key, ())
    return Guidance(ranker_of(model), fragments, edits, attention, proposals)
