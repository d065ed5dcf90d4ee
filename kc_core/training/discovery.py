"""Finds the KCs: clusters of the subtrees of passing code, in a VAE's latent space."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from kc_core.java.patterns import MIN_STORED_STUDENTS
from kc_core.model.clusters import LEAST_KNOWN, Clusters, bags_of, nearest
from kc_core.model.embeddings import Floats, keys_of
from kc_core.model.features.constructs import CONSTRUCTS, TOPICS, in_format_1, lineage
from kc_core.model.features.descriptions import Description, describe
from kc_core.model.kcs import KcTable, KnowledgeComponents
from kc_core.model.problems import Problems
from kc_core.model.vae import Vae
from kc_core.training.clustering import Partition, cluster
from kc_core.training.fitting import shared_keys
from kc_core.training.illustration import illustrated
from kc_core.training.naming import named, new_kc, numbered
from kc_core.training.paper_kcs import paper_kcs
from kc_core.training.recipes import KcSettings
from kc_core.training.solutions import Solution, Use
from kc_core.training.subtree_vae import fit_encoder

MOST_OF_A_PROBLEM = 100  # solutions
LEAST_PRACTICE = 0.3  # a KC must have as much code as this share of one problem's solutions
_UNATTENDED = 0.5  # what a subtree counts for without attention: a fault can be anywhere, and needs a KC
_FARTHEST = 0.6  # from a centre, between vectors of length 1; about 3% of a class's own code is further
_NONE = Partition(np.zeros((0, 0), np.float32), {})


def discover_kcs(
    solutions: Sequence[Solution],
    vae: Vae,
    problems: Problems,
    settings: KcSettings,
    seed: int = 0,
    previous: KnowledgeComponents | None = None,
) -> tuple[KnowledgeComponents, Partition]:
    """The KCs of `previous` keep their numbers, names, edits and code; new ones are found in the code that is left."""
    taken: Counter[str] = Counter()
    solutions = [one for one in solutions if taken.update([one.problem]) or taken[one.problem] <= MOST_OF_A_PROBLEM]
    uses = [use for solution in solutions for use in solution.uses()]
    if previous and (previous.table.by_shape or not settings.vae):
        kcs, partition = previous, _NONE
    elif settings.vae:
        kcs, partition = _extended(_with_every_topic(previous), uses, settings, seed)
    else:
        kcs, partition = paper_kcs(solutions, uses, vae, settings.clusters, seed)
    return illustrated(kcs, uses, kcs.unmerged_ids((use.node, use.unit) for use in uses), problems), partition


def _with_every_topic(previous: KnowledgeComponents | None) -> KnowledgeComponents:
    table = previous.table if previous else KcTable((), {})
    components, by_construct, settled = list(table.components), dict(table.by_construct), table.settled
    if previous and not all(topic in by_construct for topic in TOPICS):
        # Taking code from a KC of format 1 would change what its name and its mastery mean.
        old = [key for key in CONSTRUCTS if lineage(key)[-1] in by_construct]
        settled = tuple(key for key in old if (kc := previous.of_construct(key)).problems or not kc.is_topic)
        by_construct |= {
            key: next(by_construct[k] for k in lineage(in_format_1(key)) if k in by_construct) for key in settled
        }
    for topic in TOPICS:
        if topic not in by_construct:
            components.append(replace(new_kc(numbered(CONSTRUCTS[topic].name), (topic,), components), is_topic=True))
            by_construct[topic] = components[-1].id
    table = replace(table, components=tuple(components), by_construct=by_construct, settled=settled)
    return KnowledgeComponents(table, previous.saved_clusters if previous else ())


def _extended(
    kcs: KnowledgeComponents, uses: Sequence[Use], settings: KcSettings, seed: int
) -> tuple[KnowledgeComponents, Partition]:
    """With a KC for each cluster of the code that no KC takes in yet."""
    claims = kcs.claims([(use.node, use.unit) for use in uses])
    alike: defaultdict[Description, list[Use]] = defaultdict(list)
    for use, claim in zip(uses, claims, strict=True):
        if claim is None:
            alike[describe(use.node, use.unit)].append(use)
    solvers = Counter(problem for problem, _ in {(use.problem, use.student) for use in uses})
    found = _learned(alike, solvers, settings, seed) if alike else None
    if found is None:
        return kcs, _NONE
    clusters, members, partition = found
    new = named(members, uses, kcs.table.components)
    table = replace(
        kcs.table,
        components=(*kcs.table.components, *new),
        by_cluster=(*kcs.table.by_cluster, tuple(kc.id for kc in new)),
    )
    return KnowledgeComponents(table, (*kcs.saved_clusters, clusters.to_bytes())), partition


def _learned(
    alike: dict[Description, list[Use]], solvers: Counter[str], settings: KcSettings, seed: int
) -> tuple[Clusters, list[list[Use]], Partition] | None:
    """The clusters that are worth a KC, largest first, and their members, nearest the centre first."""
    assert settings.vae
    keys = {description: keys_of(description) for description in alike}
    vocabulary = shared_keys((student, keys[one]) for one in alike for student in {use.student for use in alike[one]})
    descriptions = [
        one for one, known in zip(alike, bags_of(list(alike), vocabulary)[1], strict=True) if known >= LEAST_KNOWN
    ]
    if not descriptions:
        return None
    practice = np.array([_practice(alike[one], solvers) for one in descriptions], np.float32)
    weights = np.minimum(practice, practice**0.25)  # or what all programs have would take every cluster
    encoder = fit_encoder(descriptions, weights, vocabulary, settings.vae, seed, lambda done, total: None)
    vectors = encoder.vectors(descriptions)[0]
    partition = cluster(vectors, settings.clusters, seed, weights)

    def members_of(centres: Floats) -> list[list[Use]]:
        members: list[list[Use]] = [[] for _ in centres]
        placed = zip(descriptions, *nearest(vectors, centres), strict=True)
        for description, number, distance in sorted(placed, key=lambda one: one[2]):
            if distance <= _FARTHEST:
                members[number] += alike[description]
        return members

    sizes = [
        _practice(own, solvers) if len({use.student for use in own}) >= MIN_STORED_STUDENTS else 0
        for own in members_of(partition.centres)
    ]
    kept = [number for number in np.argsort(sizes, kind="stable")[::-1] if sizes[number] >= LEAST_PRACTICE]
    if not kept:
        return None
    centres = partition.centres[kept]
    return Clusters(encoder, centres, _FARTHEST), members_of(centres), partition


def _practice(uses: Sequence[Use], solvers: Counter[str]) -> float:
    """In problems' worth: a solution counts once, by its attention, and a large problem no more than a small one."""
    attention: dict[tuple[str, str], float] = {}
    for use in uses:
        attention[use.problem, use.student] = max(use.attention, attention.get((use.problem, use.student), 0))
    return sum((_UNATTENDED + own) / solvers[problem] for (problem, _), own in attention.items())
