"""The paper's KCs: clusters of its VAE's vectors for the high-attention subtrees of passing code."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from kc_core.java.patterns import MIN_STORED_STUDENTS
from kc_core.model.features.construct_rules import construct_of
from kc_core.model.features.constructs import TOPICS, lineage
from kc_core.model.kcs import KcTable, KnowledgeComponents, shape_key
from kc_core.model.vae import Vae
from kc_core.training.clustering import Partition, cluster
from kc_core.training.naming import named
from kc_core.training.solutions import Solution, Use


def paper_kcs(
    solutions: Sequence[Solution], uses: Sequence[Use], vae: Vae, k: int | None, seed: int
) -> tuple[KnowledgeComponents, Partition]:
    """A vector depends on the shape alone. A shape not seen here goes to the cluster with most of its construct."""
    vectors = np.concatenate([vae.subtree_vectors(one.reading, one.problem) for one in solutions])
    focus = {node for one in solutions for node in one.reading.focus}
    partition = cluster(vectors[[use.node in focus for use in uses]], k, seed)
    labels = partition.nearest(vectors).tolist()
    members: defaultdict[int, list[Use]] = defaultdict(list)
    for use, label in zip(uses, labels, strict=True):
        if use.node in focus:
            members[label].append(use)
    by_size = sorted(members, key=lambda label: -len(members[label]))
    components = named([members[label] for label in by_size], uses, ())
    ids = {label: kc.id for label, kc in zip(by_size, components, strict=True)}

    writers: defaultdict[tuple[int, int], set[str]] = defaultdict(set)
    votes: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for use, label in zip(uses, labels, strict=True):
        if label in ids:
            writers[shape_key(use.shape), ids[label]].add(use.student)
            for key in lineage(construct_of(use.node, use.unit)):
                votes[key][ids[label]] += 1
    by_construct = dict.fromkeys(TOPICS, 1) | {key: tally.most_common(1)[0][0] for key, tally in votes.items()}
    by_shape = dict(pair for pair, students in writers.items() if len(students) >= MIN_STORED_STUDENTS)
    return KnowledgeComponents(KcTable(tuple(components), by_construct, by_shape)), partition
