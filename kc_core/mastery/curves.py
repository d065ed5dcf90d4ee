"""Learning curves, sorted into categories by DataShop's rules."""

from collections.abc import Sequence

import numpy as np

from kc_core.mastery.afm import Afm, Design
from kc_core.mastery.results import Category, Curve, CurvePoint

MIN_STUDENTS = 10  # for a point to stay on a curve
MIN_POINTS = 3
LOW_ERROR = 0.2
HIGH_ERROR = 0.4
FLAT_SLOPE = 0.001


def learning_curves(design: Design, afm: Afm) -> list[Curve]:
    """One for each KC of the design."""
    fitted = afm.predict(design)
    curves = []
    for kc, (intercept, slope) in enumerate(zip(afm.intercepts.tolist(), afm.slopes.tolist(), strict=True)):
        rows = np.flatnonzero(design.uses[:, kc])
        earlier = design.practice[rows, kc].astype(np.intp)
        totals = (np.bincount(earlier, weights).tolist() for weights in (None, design.correct[rows], fitted[rows]))
        points = tuple(
            CurvePoint(number, students, (students - right) / students, 1 - expected / students)
            for number, (students, right, expected) in enumerate(zip(*totals, strict=True), 1)
            if students >= MIN_STUDENTS
        )
        curves.append(Curve(points, category_of([point.error for point in points], slope), intercept, slope))
    return curves


def category_of(errors: Sequence[float], slope: float) -> Category:
    if len(errors) < MIN_POINTS:
        return Category.TOO_LITTLE_DATA
    if max(errors) < LOW_ERROR:
        return Category.LOW_AND_FLAT
    if slope <= FLAT_SLOPE:
        return Category.NO_LEARNING
    return Category.STILL_HIGH if errors[-1] >= HIGH_ERROR else Category.GOOD
