"""KC-DKT's chance of passing before each of a student's attempts, with what really happened."""

from kc_core.mastery.results import Student
from kc_tui.panels.chart import Chart, Series
from kc_tui.panels.turns import turn_legend, turn_series
from kc_tui.text import text


class Trajectory(Chart):
    BORDER_TITLE = "Trajectory: predicted chance of passing, by attempt"

    def draw(self, student: Student, why_none: str | None) -> None:
        points = [(x, a.predicted, a.passed) for x, a in enumerate(student.attempts, 1) if a.predicted is not None]
        if not student.attempts:
            self.explain("No attempts.")
            return
        if why_none or not points:
            self.explain(why_none or "No trajectory: the model knows none of the problems that this student tried.")
            return
        self.border_subtitle = text(
            ("✓ passed", "$mastered-text"), "  ", ("✗ failed", "$weak-text"), turn_legend(student)
        )
        series = [
            Series([(x, chance) for x, chance, _ in points], "foreground"),
            Series([(x, 0) for x, _, passed in points if passed is False], "weak-text", "✗"),
            Series([(x, 1) for x, _, passed in points if passed], "mastered-text", "✓"),
            *turn_series(student, lambda position: student.attempts[position].predicted or 0.5),
        ]
        self.plot(series, {x: str(x) for x in range(1, len(student.attempts) + 1)})
