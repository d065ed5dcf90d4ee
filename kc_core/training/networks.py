"""The stages of training that read code: SANN, then the VAEs, then the KCs."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from kc_core.course.corpus import Sample
from kc_core.model.manifest import Manifest
from kc_core.model.model import Model
from kc_core.model.networks import Networks
from kc_core.model.problems import Problems
from kc_core.model.sann import Sann
from kc_core.model.vae import Vae
from kc_core.progress import Progress, silent
from kc_core.training.admission import learnable_problems
from kc_core.training.anomalies import anomalous_students
from kc_core.training.clustering import Partition
from kc_core.training.discovery import discover_kcs
from kc_core.training.fitting import validation_students
from kc_core.training.recipes import DEFAULT, Recipe
from kc_core.training.sann import fit_sann
from kc_core.training.solutions import read_solutions
from kc_core.training.vae import fit_vae, restoration

_MOST_RESTORED = 300  # validation solutions on which the VAE is scored


@dataclass(frozen=True)
class Fitted:
    model: Model  # with problems, networks and KCs
    sann: Sann
    vae: Vae
    partition: Partition


def fit_networks(
    samples: Sequence[Sample],
    problems: Problems,
    recipe: Recipe = DEFAULT,
    seed: int = 0,
    device: str = "cpu",
    progress: Progress = silent,
    previous: Model | None = None,
) -> Fitted:
    """SANN, the VAE and the KCs. Problems without examples give SANN no mutants."""
    sann, scores = fit_sann(samples, problems, recipe.sann, seed, device, progress)
    held_out, anomalous = validation_students(samples, seed), anomalous_students(samples)
    solutions = read_solutions(samples, sann, seed)
    vae = fit_vae(solutions, held_out, recipe.vae, seed, device, progress)

    progress("Clustering patterns", 0, 1)
    ordinary = [solution for solution in solutions if solution.student not in anomalous] or solutions
    kcs, partition = discover_kcs(ordinary, vae, problems, recipe.kcs, seed, previous.kcs if previous else None)
    if unseen := [solution for solution in solutions if solution.student in held_out][:_MOST_RESTORED]:
        seen = [solution for solution in solutions if solution.student not in held_out]
        scores["vae_restored"], scores["commonest_pattern_restored"] = restoration(vae, unseen, seen)
    progress("Clustering patterns", 1, 1)

    networks = (previous.networks if previous else Networks()).adding(sann, vae, learnable_problems(samples))
    manifest = Manifest(
        recipe=recipe.name,
        seed=seed,
        data={"anomalous_students": len(anomalous), "clusters": len(partition.centres)},
        settings=msgspec.to_builtins(recipe),
        thresholds={"alarm": sann.card.threshold},
        validation=scores,
        problems=problems.keys,
    )
    files = {**problems.to_files(), **networks.to_files(), **kcs.to_files()}
    return Fitted(Model(manifest, files), sann, vae, partition)
