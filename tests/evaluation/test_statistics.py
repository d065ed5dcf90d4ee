import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

from kc_core.evaluation.metrics import auc, calibration_error, paired_auc_test
from kc_core.evaluation.tables import Cell, mean_of, over_folds


def test_auc_equals_scikit_learns_with_ties():
    random = np.random.default_rng(0)
    outcomes = random.integers(2, size=300).astype(float)
    chances = (random.random(300) + outcomes / 3).round(1)
    assert auc(outcomes, chances) == pytest.approx(roc_auc_score(outcomes, chances))
    assert auc(np.ones(3), chances[:3]) is None


def test_calibration_error_weighs_each_bins_gap():
    outcomes, chances = np.array([0, 0, 0, 1, 1.0]), np.array([0.25, 0.25, 0.25, 0.25, 0.5])
    assert calibration_error(outcomes, chances) == pytest.approx(0.5 / 5)
    assert calibration_error(np.array([0.0, 1.0]), np.array([0.0, 1.0])) == 0


def test_the_paired_test_finds_a_real_difference_and_no_other():
    random = np.random.default_rng(0)
    outcomes, students = random.integers(2, size=200).astype(float), list(range(20)) * 10
    good, also_good, blind = (random.random(200) + gain * outcomes for gain in (0.5, 0.5, 0))
    assert paired_auc_test(outcomes, good, blind, students) < 0.01
    assert paired_auc_test(outcomes, good, also_good, students) > 0.05
    assert paired_auc_test(outcomes, good, blind, [0] * 200) is None


def test_folds_give_a_t_interval_and_skip_what_is_missing():
    cells = over_folds([{"x": Cell(1.0), "y": Cell(None)}, {"x": Cell(2.0)}, {"x": Cell(6.0)}, {}])
    assert cells["x"].value == 3
    assert cells["x"].interval == pytest.approx(tuple(stats.ttest_1samp([1, 2, 6], 0).confidence_interval()))
    assert (cells["x"].folds, cells["y"].value) == ((1, 2, 6, None), None)


def test_the_bootstrap_resamples_students_not_rows():
    values = [0] * 100 + [1] * 100
    assert mean_of(values, values).interval == (0, 1)
    low, high = mean_of(values, range(200)).interval
    assert 0.4 < low < 0.5 < high < 0.6
    assert mean_of([], []) == Cell(None)
