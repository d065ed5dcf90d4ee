"""The Additive Factors Model: logit P(right) = student + the sum over the KCs of (intercept + slope x practice)."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kc_core.mastery.results import AfmSummary

Floats = NDArray[np.float64]

STUDENT_PENALTY = 1.0  # DataShop's: students are drawn from a standard normal
FAINT_RIDGE = 1e-4  # only keeps a KC that nobody fails, or two that always come together, finite
_MAX_ITERATIONS = 100


class StudentStep(NamedTuple):
    student: Hashable
    kcs: Sequence[int]  # each from 0 to the number of KCs, exclusive
    correct: bool


@dataclass(frozen=True)
class Design:
    students: NDArray[np.intp]  # (steps,), numbered from 0
    uses: Floats  # (steps, KCs): 1 where the step exercises the KC
    practice: Floats  # (steps, KCs): the student's earlier opportunities on each KC that the step exercises
    correct: Floats  # (steps,)

    @staticmethod
    def of(steps: Iterable[StudentStep], kc_count: int) -> "Design":
        """Each student's steps must be in the order they were taken."""
        numbers: dict[Hashable, int] = {}
        seen: dict[tuple[int, int], int] = {}
        students, correct, cells = [], [], []
        for row, step in enumerate(steps):
            student = numbers.setdefault(step.student, len(numbers))
            students.append(student)
            correct.append(step.correct)
            for kc in step.kcs:
                seen[student, kc] = seen.get((student, kc), -1) + 1
                cells.append((row, kc, seen[student, kc]))
        rows, kcs, earlier = np.array(cells, dtype=np.intp).reshape(-1, 3).T
        uses, practice = np.zeros((2, len(students), kc_count))
        uses[rows, kcs], practice[rows, kcs] = 1, earlier
        return Design(np.array(students, dtype=np.intp), uses, practice, np.array(correct, dtype=np.float64))

    def select(self, rows: NDArray[Any]) -> "Design":
        """Some of the steps, with their students' numbers and practice as they were."""
        return Design(self.students[rows], self.uses[rows], self.practice[rows], self.correct[rows])


@dataclass(frozen=True)
class Afm:
    students: Floats  # empty in the paper's form, which has no student term
    intercepts: Floats
    slopes: Floats

    def predict(self, design: Design) -> Floats:
        """The chance of each step being right. A student that the fit never saw counts as average."""
        ability = np.append(self.students, 0.0)[np.minimum(design.students, len(self.students))]
        return _sigmoid(ability + design.uses @ self.intercepts + design.practice @ self.slopes)

    def summary(self, design: Design) -> AfmSummary:
        """As in DataShop, the likelihood is the one that was maximised, so it includes the students' penalty."""
        chance = np.clip(self.predict(design), 1e-12, 1 - 1e-12)
        likelihood = float(np.log(np.where(design.correct == 1, chance, 1 - chance)).sum())
        likelihood -= STUDENT_PENALTY * float(self.students @ self.students) / 2
        count = len(self.students) + 2 * int(design.uses.any(axis=0).sum())
        size = len(chance)
        rmse = float(np.sqrt(np.mean((chance - design.correct) ** 2)))
        aic, bic = 2 * count - 2 * likelihood, count * float(np.log(size)) - 2 * likelihood
        return AfmSummary(size, count, likelihood, aic, bic, rmse)


def fit_afm(design: Design, *, student_terms: bool = True, bounded: bool = True, ridge: float = FAINT_RIDGE) -> Afm:
    """Penalised maximum likelihood by Newton's method; `bounded` keeps slopes at 0 or above, as DataShop does."""
    features, kinds = _distinct_rows(design)
    kc_count, student_count = design.uses.shape[1], int(design.students.max()) + 1
    lowest = np.repeat([-np.inf, 0.0 if bounded else -np.inf], kc_count)
    rows, columns = np.nonzero((features != 0)[kinds])
    cells, values = design.students[rows] * 2 * kc_count + columns, features[kinds[rows], columns]

    def loss(abilities: Floats, weights: Floats) -> float:
        logits = abilities[design.students] + (features @ weights)[kinds]
        penalty = (STUDENT_PENALTY * abilities @ abilities + ridge * weights @ weights) / 2
        return float(np.logaddexp(0, logits).sum() - design.correct @ logits + penalty)

    abilities, weights = np.zeros(student_count), np.zeros(2 * kc_count)
    best = loss(abilities, weights)
    for _ in range(_MAX_ITERATIONS):
        chance = _sigmoid(abilities[design.students] + (features @ weights)[kinds])
        residual, curvature = chance - design.correct, chance * (1 - chance)
        gradient = np.bincount(kinds, residual) @ features + ridge * weights
        hessian = (features.T * np.bincount(kinds, curvature)) @ features + ridge * np.eye(len(weights))
        # The students' block of the Hessian is diagonal: eliminating it keeps the work linear in their number.
        own_gradient = np.bincount(design.students, residual) + STUDENT_PENALTY * abilities
        own_inverse = student_terms / (np.bincount(design.students, curvature) + STUDENT_PENALTY)
        cross = np.bincount(cells, values * curvature[rows], student_count * len(weights)).reshape(student_count, -1)
        hessian -= (cross.T * own_inverse) @ cross
        move = _bounded_move(hessian, gradient - (own_inverse * own_gradient) @ cross, weights <= lowest)
        own_move = own_inverse * (own_gradient - cross @ move)
        for length in 0.5 ** np.arange(30):
            trial = abilities - length * own_move, np.maximum(weights - length * move, lowest)
            if (value := loss(*trial)) < best:
                break
        else:
            break
        (abilities, weights), gain, best = trial, best - value, value
        if gain < 1e-6:
            break
    return Afm(abilities if student_terms else np.zeros(0), weights[:kc_count], weights[kc_count:])


def _distinct_rows(design: Design) -> tuple[Floats, NDArray[np.intp]]:
    """Few steps differ in their KCs and practice, so the fit works on those that do, and on which one each step is."""
    mix = np.sqrt(np.arange(2, 2 + 2 * design.uses.shape[1]) + np.pi).reshape(2, -1)  # no two rows give the same sum
    _, first, kinds = np.unique(design.uses @ mix[0] + design.practice @ mix[1], return_index=True, return_inverse=True)
    return np.hstack([design.uses[first], design.practice[first]]), kinds


def _bounded_move(hessian: Floats, gradient: Floats, at_bound: NDArray[np.bool_]) -> Floats:
    """Newton's move, to be subtracted, holding still whatever it would push past its bound."""
    free = ~(at_bound & (gradient > 0))
    while True:
        move = np.zeros(len(gradient))
        move[free] = np.linalg.solve(hessian[np.ix_(free, free)], gradient[free])
        if not (blocked := at_bound & (move > 0)).any():
            return move
        free &= ~blocked


def _sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 * (1 + np.tanh(logits / 2)))
