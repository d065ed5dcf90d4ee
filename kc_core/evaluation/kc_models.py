"""The rival ways to say which KCs a submission has, and the student-step tables that each gives."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kc_core.evaluation.trial import Seen, Trial, last_solutions
from kc_core.mastery.afm import Design, StudentStep
from kc_core.mastery.summary import Q_MATRIX_SHARE
from kc_core.model.embeddings import Floats
from kc_core.training.clustering import cluster

MOST_CLUSTERED = 3_000  # vectors; more move the centres little

KcsOf = Callable[[Seen], Iterable[int]]


class Steps(NamedTuple):
    """The training students' steps and then the test students'."""

    design: Design
    rows: Sequence[Seen]
    is_test: np.ndarray
    kcs: list[int]  # the KC of each of the design's columns


def single_kc(seen: Seen) -> Iterable[int]:
    return (0,)


def item_kcs(trial: Trial) -> KcsOf:
    numbers = {key: number for number, key in enumerate(trial.model.problems.keys)}
    return lambda seen: (numbers[seen.sample.problem],)


def pattern_kcs(trial: Trial) -> KcsOf:
    return _once(trial, lambda seen: [trial.model.kcs.of(node, seen.sample.unit).id for node in seen.reading.focus])


def sann_vector_kcs(trial: Trial) -> KcsOf:
    return clustered_kcs(trial, lambda seen: seen.reading.vectors[focus_rows(seen)])


def clustered_kcs(trial: Trial, vectors_of: Callable[[Seen], Floats]) -> KcsOf:
    """k-means on other vectors for the same high-attention subtrees, with as many clusters as the recipe found."""
    vectors = np.concatenate([vectors_of(seen) for seen in last_solutions(trial.training)])
    chosen = np.random.default_rng(trial.study.seed).permutation(vectors)[:MOST_CLUSTERED]
    clusters = cluster(chosen, len(trial.stages[1].centres), trial.study.seed)
    return _once(trial, lambda seen: clusters.nearest(vectors_of(seen)).tolist())


def focus_rows(seen: Seen) -> list[int]:
    return [seen.reading.table.positions[node] for node in seen.reading.focus]


def q_matrix_of(trial: Trial, kcs_of: KcsOf) -> dict[str, list[int]]:
    """Each problem's KCs, fixed from the training students' solutions."""
    solutions = last_solutions(trial.training)
    solvers = Counter(seen.sample.problem for seen in solutions)
    uses = Counter((seen.sample.problem, kc) for seen in solutions for kc in kcs_of(seen))
    return {
        problem: sorted(kc for (own, kc), count in uses.items() if own == problem and count / size >= Q_MATRIX_SHARE)
        for problem, size in solvers.items()
    }


def shuffled(q_matrix: Mapping[str, list[int]], seed: int) -> dict[str, list[int]]:
    """The same rows, dealt to the problems at random."""
    return dict(zip(q_matrix, random.Random(seed).sample(list(q_matrix.values()), len(q_matrix)), strict=True))


def own_steps(trial: Trial, kcs_of: KcsOf, first_only: bool) -> Steps:
    """The paper's form: a row's KCs come from the very submission whose outcome it holds."""
    training, test = (_first_attempts(side) if first_only else side for side in (trial.training, trial.test))
    sides = [(is_test, seen, tuple(kcs_of(seen))) for is_test, side in enumerate((training, test)) for seen in side]
    columns = {kc: column for column, kc in enumerate(sorted({kc for *_, kcs in sides for kc in kcs}))}
    steps = (
        StudentStep((is_test, seen.student), [columns[kc] for kc in kcs], seen.passed) for is_test, seen, kcs in sides
    )
    is_test = np.arange(len(sides)) >= len(training)
    return Steps(Design.of(steps, len(columns)), [*training, *test], is_test, list(columns))


def leak_free_steps(trial: Trial, q_matrix: Mapping[str, list[int]]) -> Steps:
    return own_steps(trial, lambda seen: q_matrix[seen.sample.problem], first_only=True)


def _first_attempts(seen: Sequence[Seen]) -> list[Seen]:
    firsts: dict[tuple[str, str], Seen] = {}
    for one in seen:
        firsts.setdefault((one.student, one.sample.problem), one)
    return list(firsts.values())


def _once(trial: Trial, kcs_of: KcsOf) -> KcsOf:
    distinct = {seen.reading: seen for seen in trial.training + trial.test}
    found = {reading: sorted(set(kcs_of(seen))) for reading, seen in distinct.items()}
    return lambda seen: found[seen.reading]
