"""Trains in rounds: search faults with the ranker so far, and fit a new one to all searches so far."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice
from random import Random

from kc_core.course.corpus import Sample
from kc_core.hints.repair.guidance import guidance_for
from kc_core.model.model import Model
from kc_core.model.ranker import Ranker
from kc_core.training.ranker.faults import failed_attempts, fixed_attempts, mutated_solutions
from kc_core.training.ranker.fitting import fit_ranker
from kc_core.training.ranker.observations import Observations, observe

_KNOWN_FIX_SHARE = 0.4  # of the budget: where a small fix is known to exist, a long search teaches little


def train_ranker(model: Model, samples: Sequence[Sample], start: Ranker, rounds: int, count: int) -> Ranker:
    """`start` orders the first round's searches, and has no other part in the result."""
    ranker, observed = start, list[Observations]()
    for seed in range(rounds):
        observed += observe_round(model, samples, ranker, count, seed)
        ranker = fit_ranker(observed)
    return ranker


def observe_round(
    model: Model, samples: Sequence[Sample], ranker: Ranker, count: int, seed: int
) -> Iterator[Observations]:
    """`count` faults of each origin. Some are searched with less of the model, so that the weights serve without it."""
    random, problems = Random(seed), model.problems
    samples = [sample for sample in samples if problems.get(sample.problem)]
    origins = (fixed_attempts, mutated_solutions, failed_attempts)
    faults = chain.from_iterable(islice(origin(samples, problems, random), count) for origin in origins)
    for fault, knows in zip(faults, cycle(("all", "nothing", "all", "fragments"))):
        guidance = guidance_for(model, fault.unit, None if knows == "nothing" else fault.problem_key)
        if knows == "fragments":
            guidance = replace(guidance, attention={}, proposals={})
        yield observe(fault, replace(guidance, ranker=ranker), _KNOWN_FIX_SHARE if fault.meant else 1)
