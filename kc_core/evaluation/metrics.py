"""Scores of probabilities against outcomes, quick enough to be bootstrapped."""

from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from kc_core.evaluation.tables import resamples

Floats = NDArray[np.float64]

CALIBRATION_BINS = 10
TEST_RESAMPLES = 2000


def auc(outcomes: Floats, chances: Floats) -> float | None:
    _, ranks = np.unique(chances, return_inverse=True)
    positives, negatives = np.bincount(ranks, outcomes), np.bincount(ranks, 1 - outcomes)
    pairs = positives.sum() * negatives.sum()
    return float(positives @ (negatives.cumsum() - negatives / 2) / pairs) if pairs else None


def calibration_error(outcomes: Floats, chances: Floats) -> float:
    """The gap between the mean chance and the mean outcome in bins of equal width, weighted by their sizes."""
    return float(np.abs(np.bincount(calibration_bins(chances), chances - outcomes)).sum() / len(outcomes))


def calibration_bins(chances: Floats) -> NDArray[np.intp]:
    return np.minimum(chances * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(np.intp)


def paired_auc_test(outcomes: Floats, ours: Floats, theirs: Floats, students: Sequence[Hashable]) -> float | None:
    """The two-sided p-value of a difference in AUC, by resampling students; never below 2 / TEST_RESAMPLES."""
    if len(set(students)) < 2 or auc(outcomes, ours) is None:
        return None
    pairs = [
        (auc(outcomes[rows], ours[rows]), auc(outcomes[rows], theirs[rows]))
        for rows in resamples(students, TEST_RESAMPLES)
    ]
    gaps = np.array([one - other for one, other in pairs if one is not None and other is not None])
    return float(min(1, 2 * (1 + min((gaps <= 0).sum(), (gaps >= 0).sum())) / (1 + len(gaps))))
