"""Learning curves, in DataShop's categories. The points decide, not AFM's slope, so a caption fits what is drawn."""

from collections.abc import Sequence

import numpy as np

from kc_core.mastery.afm import Afm, Design
from kc_core.mastery.results import Category, Curve, CurvePoint

MIN_STUDENTS = 10  # for a point to stay on a curve
MIN_POINTS = 3
LOW_ERROR = 0.2
HIGH_ERROR = 0.4
LEAST_FALL = 0.03  # in the error rate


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
        curves.append(Curve(points, category_of(points), intercept, slope))
    return curves


def category_of(points: Sequence[CurvePoint]) -> Category:
    if len(points) < MIN_POINTS:
        return Category.TOO_LITTLE_DATA
    errors = [point.error for point in points]
    if max(errors) < LOW_ERROR:
        return Category.LOW_AND_FLAT
    # Both the ends and the line through all points must fall, as either alone can contradict the eye.
    slope = np.polyfit(range(len(points)), errors, 1, w=np.sqrt([point.students for point in points]))[0]
    if min(errors[0] - errors[-1], -slope * (len(points) - 1)) < LEAST_FALL:
        return Category.NO_LEARNING
    return Category.STILL_HIGH if errors[-1] >= HIGH_ERROR else Category.GOOD
