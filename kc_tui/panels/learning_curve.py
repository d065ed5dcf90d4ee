"""The class's error rate on a KC at each opportunity, with AFM's fit."""

from kc_core.mastery.curves import MIN_STUDENTS
from kc_core.mastery.results import Curve
from kc_core.presentation.legend import curve_top
from kc_tui.panels.chart import Chart, Series
from kc_tui.text import text


class LearningCurve(Chart):
    BORDER_TITLE = "Errors by opportunity (students)"

    def draw(self, curve: Curve | None) -> None:
        if not curve or not curve.points:
            self.explain(f"No learning curve: fewer than {MIN_STUDENTS} students have met this KC.")
            return
        self.border_subtitle = text(
            ("● class", "$weak-text"), "  ", ("⠤⠤ AFM fit", "$primary"), f", slope {curve.slope:.2f}"
        )
        series = [
            Series([(point.opportunity, point.fitted) for point in curve.points], "primary"),
            Series([(point.opportunity, point.error) for point in curve.points], "weak-text", "●"),
        ]
        ticks = {point.opportunity: f"{point.opportunity} ({point.students})" for point in curve.points}
        self.plot(series, ticks, curve_top(curve))
