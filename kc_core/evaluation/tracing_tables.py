"""Table 3 from the contestants' chances: AUC, calibration and paired tests."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kc_core.evaluation.metrics import TEST_RESAMPLES, Floats, auc, calibration_error, paired_auc_test
from kc_core.evaluation.tables import NOT_AVAILABLE, Cell, Cells, Table, estimate, over_folds
from kc_core.evaluation.tracing import BASELINES, KC_DKT
from kc_core.evaluation.trial import Findings
from kc_core.mastery.summary import label_order

ALL_ATTEMPTS, FIRST_ATTEMPTS = "all attempts", "first attempts"


@dataclass(frozen=True)
class Predictions:
    """The held-out attempts of every fold, end to end."""

    fold: NDArray[np.intp]
    student: NDArray[np.intp]
    assignment: NDArray[np.str_]
    passed: Floats
    kinds: dict[str, NDArray[np.bool_]]  # which are first attempts, and all of them
    chances: dict[str, Floats | None]  # by contestant; None for one that some fold could not fit

    @staticmethod
    def of(findings: Findings) -> "Predictions":
        folds = findings["baselines"]["baselines"]
        fold = np.repeat(np.arange(len(folds)), [len(one.labels) for one in folds])
        entries = [(name, folds, name) for name in (*BASELINES, "student", "passed", "first")]
        entries += [(f"{KC_DKT}, {recipe}", own, KC_DKT) for recipe, own in findings.get("tracing", {}).items()]
        columns = {name: np.array([v for one in own for v in one.series.get(key, ())]) for name, own, key in entries}
        student, passed, first = (columns.pop(name) for name in ("student", "passed", "first"))
        return Predictions(
            fold,
            student.astype(np.intp) * len(folds) + fold,
            np.array([label for one in folds for label in one.labels], np.str_),
            passed,
            {ALL_ATTEMPTS: np.ones(len(fold), bool), FIRST_ATTEMPTS: first == 1},
            {name: own if len(own) == len(fold) > 0 else None for name, own in columns.items()},
        )

    def cell(self, metric: Callable[[Floats, Floats], float | None], name: str, chosen: NDArray[np.bool_]) -> Cell:
        chances = self.chances[name]
        if chances is None:
            return NOT_AVAILABLE

        def within(own: NDArray[np.bool_]) -> Cells:
            passed, guessed = self.passed[own], chances[own]
            if self.fold.any():  # the interval will be over folds
                return {name: Cell(metric(passed, guessed) if len(passed) else None)}
            return {name: estimate(lambda rows: metric(passed[rows], guessed[rows]), self.student[own].tolist())}

        return over_folds([within(chosen & (self.fold == fold)) for fold in np.unique(self.fold)])[name]


def tracing_tables(found: Predictions) -> Sequence[Table]:
    assignments = sorted(set(found.assignment.tolist()) - {""}, key=label_order)
    groups = {f"assignment {name}": found.assignment == name for name in assignments} | {
        "all": found.kinds[ALL_ATTEMPTS]
    }
    tables = [
        Table(
            f"Table 3: AUC on {kind}",
            {
                name: {group: found.cell(auc, name, chosen & own) for group, own in groups.items()}
                for name in found.chances
            },
            "Each model is trained on every assignment, with four settings tried for each.",
        )
        for kind, chosen in found.kinds.items()
    ]
    errors = {name: _calibration(found, name) for name in found.chances}
    tables.append(Table("Calibration error on all attempts", errors, "In 10 bins of equal width."))
    tests = {
        f"{name}: {kind}": {rival: _test(found, name, rival, chosen) for rival in BASELINES}
        for name in found.chances
        for kind, chosen in found.kinds.items()
        if name.startswith(KC_DKT)
    }
    note = f"Two-sided, from {TEST_RESAMPLES:,} resamples of the held-out students; Table 3 says which model is ahead."
    return [*tables, Table("p of the difference in AUC", tests, note)] if tests else tables


def _calibration(found: Predictions, name: str) -> Cells:
    chances = found.chances[name]
    return {
        "within a fold": found.cell(calibration_error, name, found.kinds[ALL_ATTEMPTS]),
        "folds pooled": Cell(None if chances is None else calibration_error(found.passed, chances)),
    }


def _test(found: Predictions, name: str, rival: str, chosen: NDArray[np.bool_]) -> Cell:
    ours, theirs = found.chances[name], found.chances[rival]
    if ours is None or theirs is None:
        return NOT_AVAILABLE
    return Cell(paired_auc_test(found.passed[chosen], ours[chosen], theirs[chosen], found.student[chosen].tolist()))
