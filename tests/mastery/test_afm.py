import numpy as np
import pytest
import statsmodels.api as sm

from kc_core.mastery.afm import STUDENT_PENALTY, Design, StudentStep, fit_afm
from kc_core.mastery.curves import category_of, learning_curves
from kc_core.mastery.results import Category, CurvePoint

INTERCEPTS = np.array([-1.0, 0.3, -0.4, 0.8])
SLOPES = np.array([0.25, 0.1, 0.0, 0.15])


def simulate(students, slopes=SLOPES, spread=1.0):
    random = np.random.default_rng(0)
    abilities = random.normal(0, spread, students)
    steps = []
    for student, ability in enumerate(abilities):
        practice = np.zeros(4)
        for _ in range(25):
            kcs = random.choice(4, random.integers(1, 3), replace=False)
            logit = ability + (INTERCEPTS + slopes * practice)[kcs].sum()
            steps.append(StudentStep(student, kcs.tolist(), random.random() < 1 / (1 + np.exp(-logit))))
            practice[kcs] += 1
    return Design.of(steps, 4), abilities


def test_practice_counts_each_students_earlier_opportunities():
    design = Design.of(
        [
            StudentStep("a", [0], True),
            StudentStep("b", [0], True),
            StudentStep("a", [0, 1], False),
            StudentStep("a", [0], True),
        ],
        2,
    )
    assert design.practice.tolist() == [[0, 0], [0, 0], [1, 0], [2, 0]]


def test_the_papers_form_equals_statsmodels():
    design, _ = simulate(60)
    afm = fit_afm(design, student_terms=False, bounded=False)
    reference = sm.Logit(design.correct, np.hstack([design.uses, design.practice])).fit(disp=False)
    summary = afm.summary(design)
    assert [*afm.intercepts, *afm.slopes] == pytest.approx(reference.params, abs=1e-4)
    assert (summary.aic, summary.bic) == pytest.approx((reference.aic, reference.bic))


def test_penalised_student_terms_equal_statsmodels_ridge():
    design, _ = simulate(20)
    afm = fit_afm(design, bounded=False)
    columns = np.hstack([np.eye(20)[design.students], design.uses, design.practice])
    penalties = np.repeat([STUDENT_PENALTY, 0], [20, 8]) / len(columns)
    model = sm.GLM(design.correct, columns, family=sm.families.Binomial())
    reference = model.fit_regularized(alpha=penalties, L1_wt=0)
    assert [*afm.students, *afm.intercepts, *afm.slopes] == pytest.approx(reference.params, abs=5e-3)
    assert afm.summary(design).parameters == 20 + 2 * 4


def test_simulated_parameters_are_recovered():
    design, abilities = simulate(800)
    afm = fit_afm(design)
    assert afm.intercepts == pytest.approx(INTERCEPTS, abs=0.12)
    assert afm.slopes == pytest.approx(SLOPES, abs=0.025)
    assert np.corrcoef(afm.students, abilities)[0, 1] > 0.85


def test_a_slope_that_would_be_negative_is_held_at_zero_and_the_rest_refitted():
    design, _ = simulate(100, slopes=np.array([0.25, -0.2, 0.1, 0.15]), spread=0)
    afm = fit_afm(design, student_terms=False)
    reference = sm.Logit(design.correct, np.hstack([design.uses, design.practice[:, [0, 2, 3]]])).fit(disp=False)
    assert afm.slopes[1] == 0
    assert [*afm.intercepts, *afm.slopes[[0, 2, 3]]] == pytest.approx(reference.params, abs=1e-4)


def test_a_kc_that_nobody_fails_stays_finite():
    design = Design.of([StudentStep(student, [0], True) for student in range(12) for _ in range(4)], 2)
    afm = fit_afm(design)
    assert np.isfinite([*afm.intercepts, *afm.slopes, afm.summary(design).aic]).all()
    assert [curve.category for curve in learning_curves(design, afm)] == [
        Category.LOW_AND_FLAT,
        Category.TOO_LITTLE_DATA,
    ]


def test_a_curve_drops_points_with_under_ten_students():
    steps = [
        StudentStep(student, [0], number > student % 3) for student in range(12) for number in range(3 + (student < 9))
    ]
    design = Design.of(steps, 1)
    (curve,) = learning_curves(design, fit_afm(design))
    assert [(point.opportunity, point.students) for point in curve.points] == [(1, 12), (2, 12), (3, 12)]
    assert [point.error for point in curve.points] == pytest.approx([1, 2 / 3, 1 / 3])
    assert curve.points[0].fitted > curve.points[-1].fitted


@pytest.mark.parametrize(
    ("errors", "category"),
    [
        ([0.9, 0.1], Category.TOO_LITTLE_DATA),
        ([0.19, 0.1, 0.15], Category.LOW_AND_FLAT),
        ([0.6, 0.6, 0.6], Category.NO_LEARNING),
        ([0.45, 0.47, 0.5], Category.NO_LEARNING),
        ([0.5, 0.2, 0.6, 0.7, 0.45], Category.NO_LEARNING),
        ([0.8, 0.6, 0.4], Category.STILL_HIGH),
        ([0.2, 0.1, 0.1], Category.GOOD),
    ],
)
def test_a_curves_category_agrees_with_its_points(errors, category):
    assert category_of([CurvePoint(number, 20, error, 0.5) for number, error in enumerate(errors, 1)]) is category


def test_the_likelihood_aic_and_bic_include_the_students_penalty():
    design, _ = simulate(30)
    afm = fit_afm(design)
    chance, summary = afm.predict(design), afm.summary(design)
    plain = np.log(np.where(design.correct == 1, chance, 1 - chance)).sum()
    likelihood, count = plain - (afm.students**2).sum() / 2, 30 + 2 * len(SLOPES)
    assert (summary.log_likelihood, summary.aic, summary.bic) == pytest.approx(
        (likelihood, 2 * count - 2 * likelihood, count * np.log(len(chance)) - 2 * likelihood)
    )
