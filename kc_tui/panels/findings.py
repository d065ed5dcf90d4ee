"""What is known about one submission: the student's hint, and the KC and attention of each marked subtree."""

from collections.abc import Iterator, Sequence

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from kc_core.hints.results import MethodReport
from kc_core.java.positions import Lines
from kc_core.mastery.attempts import Attempt
from kc_core.presentation.legend import percent
from kc_tui.classroom import Classroom
from kc_tui.panels.code import letter
from kc_tui.text import MUTED, Part, bar, lines, text, why_no_evidence


class Findings(VerticalScroll):
    BORDER_TITLE = "Hint and KCs"

    def compose(self) -> ComposeResult:
        yield Static()

    def draw(self, classroom: Classroom, attempt: Attempt, reports: Sequence[MethodReport] | str | None) -> None:
        self.query_one(Static).update(lines(*_hints(classroom, attempt, reports), "", *_kcs(classroom, attempt)))


def _hints(classroom: Classroom, attempt: Attempt, reports: Sequence[MethodReport] | str | None) -> Iterator[Part]:
    if reports is None or isinstance(reports, str):
        yield f"No hint: {reports}" if reports else "Looking for the hint...", MUTED
        return
    positions = Lines(attempt.submission.code)
    for hint in (hint for report in reports for hint in report.hints):
        yield text((f"▸ Line {positions.position(hint.span.start)[0] + 1}: ", "bold $weak-text"), hint.message)
    if not any(report.hints for report in reports):
        yield "No hint."
    for report in reports:
        yield report.summary, MUTED


def _kcs(classroom: Classroom, attempt: Attempt) -> Iterator[Part]:
    if reason := why_no_evidence(attempt):
        yield f"This attempt is {reason}.", "bold"
    if attempt.at_fault:
        yield text(("Counts against: ", "bold"), ", ".join(classroom.kc_names[kc] for kc in attempt.at_fault))
    if attempt.shown:
        yield text(("Evidence for: ", "bold"), ", ".join(classroom.kc_names[kc] for kc in attempt.shown))
    if attempt.focus:
        yield "Attention, and the KC of each marked subtree", MUTED
    for index, focus in enumerate(attempt.focus):
        attention = text(bar(focus.attention, 5, "$warning"), f"{percent(focus.attention):>4}% ")
        yield text((f"{letter(index)} ", "bold $warning"), attention, classroom.kc_names[focus.kc])
