"""Gives each KC the problems that practise it, and patterns and examples from their solutions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import zip_longest

from msgspec.structs import replace

from kc_core.java.edits import words
from kc_core.java.patterns import MIN_STORED_STUDENTS, readable
from kc_core.model.features.construct_truth import shows_alone
from kc_core.model.kcs import KnowledgeComponents, WorkedExample
from kc_core.model.problems import Problems
from kc_core.training.solutions import Use

PROBLEM_SHARE = 0.1  # of a problem's solutions, which must show a KC for the problem to count as practising it
MOST_PATTERNS = 8
MOST_EXAMPLES = 6
_TELLING_TOKENS = 10  # a shorter example shows less


def illustrated(
    kcs: KnowledgeComponents, uses: Sequence[Use], ids: Sequence[int], problems: Problems
) -> KnowledgeComponents:
    """`ids` has the KC of each use. What a KC has from problems that `uses` lacks is kept."""
    solvers: defaultdict[str, set[str]] = defaultdict(set)
    grouped: defaultdict[int, list[Use]] = defaultdict(list)
    for use, id in zip(uses, ids, strict=True):
        solvers[use.problem].add(use.student)
        grouped[id].append(use)
    components = []
    for kc in kcs.table.components:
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
    return kcs.with_components(components)


def _ranked(uses: Sequence[Use]) -> list[tuple[str, str]]:
    """Problems with a pattern that several of their solutions share: each problem's best, then each one's next."""
    writers: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for use in uses:
        if use.pattern and shows_alone(use.node, use.unit):
            writers[use.problem, use.pattern].add(use.student)
    shared = [pair for pair, students in writers.items() if len(students) >= MIN_STORED_STUDENTS]
    by_problem: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for pair in sorted(shared, key=lambda pair: -len(writers[pair]) * min(len(words(pair[1])), _TELLING_TOKENS) ** 2):
        by_problem[pair[0]].append(pair)
    return [pair for turn in zip_longest(*by_problem.values()) for pair in turn if pair]
