"""From clusters of the high-attention subtrees of passing code to KCs with names, patterns and examples."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count, zip_longest

import numpy as np
from msgspec.structs import replace

from kc_core.java.edits import words
from kc_core.java.patterns import MIN_STORED_STUDENTS, readable
from kc_core.model.features.construct_rules import shows_alone
from kc_core.model.features.constructs import CONSTRUCTS, TOPICS, lineage
from kc_core.model.kcs import KcTable, KnowledgeComponent, KnowledgeComponents, WorkedExample, shape_key
from kc_core.model.problems import Problems
from kc_core.model.vae import Vae
from kc_core.training.clustering import Clusters, cluster
from kc_core.training.recipes import KcSettings
from kc_core.training.solutions import Solution

NAMING_SHARE = 0.6  # of a cluster, which its name must be true of
PROBLEM_SHARE = 0.1  # of a problem's solutions, which must show a KC for the problem to count as practising it
MOST_PATTERNS = 8
MOST_EXAMPLES = 6
_TELLING_TOKENS = 10  # a shorter example shows less


@dataclass(frozen=True, slots=True)
class _Use:
    """One subtree of one solution."""

    student: str
    problem: str
    construct: str
    shape: int
    pattern: str | None  # where it may be stored and would serve as an example
    cluster: int
    attended: bool


def discover_kcs(
    solutions: Sequence[Solution],
    vae: Vae,
    problems: Problems,
    settings: KcSettings,
    seed: int = 0,
    previous: KnowledgeComponents | None = None,
) -> tuple[KnowledgeComponents, Clusters]:
    """The KCs of `previous` keep their numbers, their names and the code that the class had already met in them."""
    vectors = [vae.subtree_vectors(solution.reading, solution.problem) for solution in solutions]
    focus = [[s.reading.table.positions[node] for node in s.reading.focus] for s in solutions]
    attended = np.concatenate([own[rows] for own, rows in zip(vectors, focus, strict=True)])
    clusters = cluster(attended, settings.clusters, seed)
    uses = [
        use
        for solution, own, rows in zip(solutions, vectors, focus, strict=True)
        for use in _uses(solution, clusters.nearest(own).tolist(), set(rows))
    ]
    if previous and previous.table.by_shape:
        table = previous.table
    elif previous or settings.by_construct:
        table = _by_construct(uses, previous)
    else:
        table = _by_cluster(uses)
    return _illustrated(KnowledgeComponents(table), uses, problems), clusters


def _uses(solution: Solution, labels: list[int], focus: set[int]) -> Iterable[_Use]:
    table = solution.reading.table
    for row, (node, construct, pattern) in enumerate(
        zip(table.nodes, solution.constructs, solution.patterns, strict=True)
    ):
        shown = pattern if pattern and shows_alone(node, table.unit) else None
        yield _Use(
            solution.student,
            solution.problem,
            construct,
            shape_key(table.shapes[row]),
            shown,
            labels[row],
            row in focus,
        )


def _members(uses: Sequence[_Use]) -> list[list[_Use]]:
    """Each cluster's high-attention subtrees, the largest cluster first."""
    members: defaultdict[int, list[_Use]] = defaultdict(list)
    for use in uses:
        if use.attended:
            members[use.cluster].append(use)
    return sorted(members.values(), key=len, reverse=True)


def _describing(members: Sequence[_Use]) -> str:
    """The narrowest construct that is true of most of a cluster, or else its commonest."""
    shares = Counter(key for use in members for key in lineage(use.construct))
    fitting = [key for key, size in shares.items() if size >= NAMING_SHARE * len(members)]
    return max(fitting, key=len) if fitting else Counter(use.construct for use in members).most_common(1)[0][0]


def _by_construct(uses: Sequence[_Use], previous: KnowledgeComponents | None) -> KcTable:
    """A KC for the construct that describes each cluster, and one for each topic to take in all other code."""
    found = {_describing(members) for members in _members(uses)} | set(TOPICS)
    components = list(previous or ())
    by_construct = dict(previous.table.by_construct) if previous else {}
    for key, construct in CONSTRUCTS.items():
        # Splitting a KC that the class has practised would change what its mastery means.
        if key in found and key not in by_construct and not (previous and previous.of_construct(key).problems):
            by_construct[key] = max((kc.id for kc in components), default=0) + 1
            components.append(
                KnowledgeComponent(by_construct[key], _unused(construct.name, components), construct.description)
            )
    return KcTable(tuple(components), by_construct)


def _by_cluster(uses: Sequence[_Use]) -> KcTable:
    """The paper's KCs: one a cluster. Code of a shape not seen here goes to the cluster with most of its construct."""
    components: list[KnowledgeComponent] = []
    ids = {}
    for members in _members(uses):
        construct = CONSTRUCTS[_describing(members)]
        patterns = Counter(use.pattern for use in members if use.pattern and len(use.pattern) < 50)
        variants = [f"{construct.name}, as in {readable(pattern)}" for pattern, _ in patterns.most_common(1)]
        name = variants[0] if variants and any(kc.name == construct.name for kc in components) else construct.name
        ids[members[0].cluster] = len(components) + 1
        components.append(KnowledgeComponent(len(components) + 1, _unused(name, components), construct.description))
    writers: defaultdict[tuple[int, int], set[str]] = defaultdict(set)
    votes: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for use in uses:
        if use.cluster in ids:
            writers[use.shape, ids[use.cluster]].add(use.student)
            for key in lineage(use.construct):
                votes[key][ids[use.cluster]] += 1
    by_construct = dict.fromkeys(TOPICS, 1) | {key: tally.most_common(1)[0][0] for key, tally in votes.items()}
    by_shape = dict(pair for pair, students in writers.items() if len(students) >= MIN_STORED_STUDENTS)
    return KcTable(tuple(components), by_construct, by_shape)


def _unused(name: str, components: Sequence[KnowledgeComponent]) -> str:
    taken = {kc.name.casefold() for kc in components}
    spellings = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(spelling for spelling in spellings if spelling.casefold() not in taken)


def _illustrated(kcs: KnowledgeComponents, uses: Sequence[_Use], problems: Problems) -> KnowledgeComponents:
    """Each KC with its problems, patterns and examples; those of problems that `uses` lacks are kept."""
    solvers: defaultdict[str, set[str]] = defaultdict(set)
    grouped: defaultdict[int, list[_Use]] = defaultdict(list)
    for use in uses:
        solvers[use.problem].add(use.student)
        grouped[kcs.table.by_shape.get(use.shape) or kcs.of_construct(use.construct).id].append(use)
    components = []
    for kc in kcs:
        users = Counter(problem for problem, _ in {(use.problem, use.student) for use in grouped[kc.id]})
        practising = [key for key in sorted(users) if users[key] >= PROBLEM_SHARE * len(solvers[key])]
        ranked = _ranked(grouped[kc.id])
        codes = {readable(pattern, problems[key].parameter_names): key for key, pattern in ranked}
        examples = [WorkedExample(key, code) for code, key in codes.items()]
        examples += [e for e in kc.examples if e.problem not in solvers and e.code not in codes]
        patterns = [*(pattern for _, pattern in ranked), *kc.patterns]
        components.append(
            replace(
                kc,
                patterns=tuple(dict.fromkeys(patterns))[:MOST_PATTERNS],
                problems=tuple(dict.fromkeys([*(key for key in kc.problems if key not in solvers), *practising])),
                examples=tuple(examples[:MOST_EXAMPLES]),
            )
        )
    return KnowledgeComponents(replace(kcs.table, components=tuple(components)))


def _ranked(uses: Sequence[_Use]) -> list[tuple[str, str]]:
    """Problems with a pattern that several of their solutions share: each problem's best, then each one's next."""
    writers: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for use in uses:
        if use.pattern:
            writers[use.problem, use.pattern].add(use.student)
    shared = [pair for pair, students in writers.items() if len(students) >= MIN_STORED_STUDENTS]
    by_problem: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for pair in sorted(shared, key=lambda pair: -len(writers[pair]) * min(len(words(pair[1])), _TELLING_TOKENS) ** 2):
        by_problem[pair[0]].append(pair)
    return [pair for turn in zip_longest(*by_problem.values()) for pair in turn if pair]
