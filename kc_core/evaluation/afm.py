"""Table 2: how well AFM fits under each model of KCs."""

import numpy as np

from kc_core.evaluation import kc_models
from kc_core.evaluation.kc_models import KcsOf, Steps, leak_free_steps, own_steps, q_matrix_of, shuffled
from kc_core.evaluation.metrics import Floats
from kc_core.evaluation.tables import NOT_AVAILABLE, Cell, Cells, estimate
from kc_core.evaluation.trial import Measured, Trial
from kc_core.mastery.afm import Afm, fit_afm

SHUFFLES = 10
PROBLEM_BLOCKS = 5
RIDGE = 1.0  # leak-free, KCs can outnumber problems, and nothing else would settle their weights
PATTERN, SINGLE, SHUFFLED = "pattern KCs", "single KC", "shuffled Q-matrix"
BY_STUDENT, BY_PROBLEM = "RMSE by student", "RMSE by problem"


def measure_afm(trial: Trial) -> Measured:
    """Cells are named "form|KC model|column"."""
    rivals = {
        SINGLE: kc_models.single_kc,
        "item KCs": kc_models.item_kcs(trial),
        "SANN-vector KCs": kc_models.sann_vector_kcs(trial),
        PATTERN: kc_models.pattern_kcs(trial),
    }
    cells: Cells = {}
    errors = {}
    for name, kcs_of in rivals.items():
        own, errors[name] = compare(trial, name, kcs_of)
        cells |= own
    q_matrix = q_matrix_of(trial, rivals[PATTERN])
    tables = [leak_free_steps(trial, shuffled(q_matrix, seed)) for seed in range(SHUFFLES)]
    own, errors[SHUFFLED] = _leak_free(SHUFFLED, tables)
    cells |= own
    for rival in SINGLE, SHUFFLED:
        for column in BY_STUDENT, BY_PROBLEM:
            gap = _rmse(tables[0], errors[PATTERN][column], less=errors[rival][column])
            cells[f"leak-free|pattern minus {rival}|{column}"] = gap
    return Measured(cells)


def compare(trial: Trial, name: str, kcs_of: KcsOf) -> tuple[Cells, dict[str, Floats]]:
    """One KC model's cells in both forms, and its leak-free squared errors on the test students."""
    steps = own_steps(trial, kcs_of, first_only=False)
    afm = fit_afm(steps.design.select(~steps.is_test), student_terms=False, bounded=False)
    summary = afm.summary(steps.design.select(~steps.is_test))
    paper = {"AIC": Cell(summary.aic), "BIC": Cell(summary.bic), "RMSE": Cell(summary.rmse)}
    paper[BY_STUDENT] = _rmse(steps, _squared_errors(afm, steps)[steps.is_test])
    leak_free, errors = _leak_free(name, [leak_free_steps(trial, q_matrix_of(trial, kcs_of))])
    return {f"paper|{name}|{column}": cell for column, cell in paper.items()} | leak_free, errors


def _leak_free(name: str, tables: list[Steps]) -> tuple[Cells, dict[str, Floats]]:
    """Means over `tables`, which have the same rows."""
    criteria, by_student = [], []
    for steps in tables:
        training = steps.design.select(~steps.is_test)
        afm = fit_afm(training, ridge=RIDGE)
        summary = afm.summary(training)
        criteria.append((summary.aic, summary.bic))
        by_student.append(_squared_errors(afm, steps)[steps.is_test])
    errors = {BY_STUDENT: np.mean(by_student, axis=0), BY_PROBLEM: np.mean(list(map(_by_problem, tables)), axis=0)}
    cells = dict(zip(("AIC", "BIC"), map(Cell, np.mean(criteria, axis=0).tolist()), strict=True))
    cells |= {column: _rmse(tables[0], own) for column, own in errors.items()}
    return {f"leak-free|{name}|{column}": cell for column, cell in cells.items()}, errors


def _by_problem(steps: Steps) -> Floats:
    """The test students' errors on each block of problems, from a fit to everyone's other problems."""
    blocks = np.unique([seen.sample.problem for seen in steps.rows], return_inverse=True)[1] % PROBLEM_BLOCKS
    errors = np.full(len(blocks), np.nan)
    for block in np.unique(blocks) if blocks.any() else ():
        afm = fit_afm(steps.design.select(blocks != block), ridge=RIDGE)
        errors[blocks == block] = _squared_errors(afm, steps)[blocks == block]
    return np.asarray(errors[steps.is_test])


def _squared_errors(afm: Afm, steps: Steps) -> Floats:
    return (afm.predict(steps.design) - steps.design.correct) ** 2


def _rmse(steps: Steps, errors: Floats, less: Floats | None = None) -> Cell:
    if np.isnan(errors).any():
        return NOT_AVAILABLE
    other = np.zeros(len(errors)) if less is None else less
    students = [seen.student for seen, is_test in zip(steps.rows, steps.is_test, strict=True) if is_test]
    return estimate(lambda rows: float(errors[rows].mean() ** 0.5 - other[rows].mean() ** 0.5), students)
