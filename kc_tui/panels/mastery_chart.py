"""A student's mastery over time, of a KC, of a topic or in general."""

from kc_core.mastery.measure import mastery_over_time
from kc_core.mastery.norms import Norms
from kc_core.mastery.results import Student
from kc_core.presentation.cells import Column
from kc_tui.panels.chart import Chart, Series
from kc_tui.panels.turns import turn_legend, turn_series
from kc_tui.text import text


class MasteryChart(Chart):
    def draw(self, student: Student, norms: Norms, kc: Column, name: str) -> None:
        self.border_title = text(f"Mastery over time: {name}")
        points = [(position + 1, value) for position, value in mastery_over_time(student, norms, kc)]
        if not points:
            self.explain("Not met yet.")
            return
        times = [attempt.submission.time for attempt in student.attempts]
        self.border_subtitle = text("by attempt", turn_legend(student))
        ticks = {x: f"{time:%d %b}" if time and all(times) else str(x) for x, time in enumerate(times, 1)}
        ends = [x for x, _ in points[1:]] + [len(times)]  # mastery holds until the next evidence
        steps = [(x, value) for (start, value), end in zip(points, ends, strict=True) for x in (start, end)]
        self.plot([Series(steps, "primary"), Series(points, "primary", "•"), *turn_series(student, lambda _: 0)], ticks)
