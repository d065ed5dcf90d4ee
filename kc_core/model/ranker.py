"""The weights that order the repair search. They speak of no problem, so they serve any project."""

from __future__ import annotations

from functools import lru_cache

import msgspec

from kc_core.errors import ModelError
from kc_core.model.folder import shipped_folder
from kc_core.model.model import Model

RANKER = "ranker.json"

Weights = dict[str, float]  # by feature; one that is not listed counts for nothing


class Ranker(msgspec.Struct, frozen=True):
    places: Weights  # softmax over a candidate's places: where the fault is
    tasks: dict[str, Weights]  # softmax over places and operators, by operator: which gives the next patch of a fix
    descents: Weights  # logistic: whether a patch that leaves cases failing is the next of a fix
    costs: Weights  # in tokens: of several fixes, the cheapest is what the student meant
    runs: Weights  # how many runs each operator, or a descent, takes on average
    work: Weights  # and how much work besides

    def cost(self, kind: str, tokens: int, rarity: float, removed: int) -> float:
        costs = self.costs
        return tokens + costs["patch"] + costs.get(kind, 0) + costs["rarity"] * rarity + costs["removed"] * removed

    def to_json(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n"


# Mistakes that every textbook lists, which a class's methods seldom show.
_TEXTBOOK = {
    "cast": -2.0,
    "start": -3.0,
    "super": -1.5,
    "this": -1.5,
    "text": -2.0,
    "number": 1.0,
    "print": -4.0,
    "type": 1.0,
}
# Where training starts, what it shrinks towards, and the ablation's baseline: coverage, and smaller changes first.
UNTRAINED = Ranker(
    places={"ochiai": 2, "violation": 2, "in suspect": 1, "feeds suspect": 1},
    tasks={"fit": {"is text": 1, "in suspect": 2}, "print": {"bias": -1}},
    descents={"bias": -1, "remaining": -3, "tokens": -1},
    costs={"patch": 1.5, "rarity": 1, "removed": -0.4, "surprise": 0.3, "constant": 2, "rule": -1.5}
    | {"violations": 3, "unusual": 1.7, "computed truth": 1}
    | _TEXTBOOK,
    runs={},
    work={},
)


@lru_cache(maxsize=4)
def ranker_of(model: Model) -> Ranker:
    """The model's own, or else the shipped model's."""
    try:
        return msgspec.json.decode(model.files.get(RANKER) or (shipped_folder() / RANKER).read_bytes(), type=Ranker)
    except (msgspec.DecodeError, OSError) as error:
        raise ModelError(f"cannot read the model's {RANKER}: {error}") from error
