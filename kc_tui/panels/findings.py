"""What is known about one submission: what was wrong, the student's hint, and the KC of each marked subtree."""

from collections.abc import Iterator, Sequence

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from kc_core.java.positions import Lines
from kc_core.mastery.attempts import Attempt, Basis
from kc_core.presentation.legend import percent
from kc_tui.classroom import Classroom
from kc_tui.feedback import Feedback, Kind, files_of
from kc_tui.panels.code import letter
from kc_tui.panels.reteach import wrong_and_corrected
from kc_tui.text import MUTED, Part, bar, lines, text, why_no_evidence

_MOST_NAMED = 40


class Findings(VerticalScroll):
    BORDER_TITLE = "Fault, hint and KCs"

    def compose(self) -> ComposeResult:
        yield Static()

    def draw(self, classroom: Classroom, attempt: Attempt, feedback: Feedback | None, alike: Sequence[str]) -> None:
        """`feedback` is None while it is sought. `alike` has the students whom `m` goes through."""
        groups = _fault(attempt), _hints(attempt, feedback), _kcs(classroom, attempt), _who(classroom, alike)
        self.query_one(Static).update(
            lines(*[part for group in map(list, groups) if group for part in ("", *group)][1:])
        )


def _fault(attempt: Attempt) -> Iterator[Part]:
    if reason := why_no_evidence(attempt):
        yield f"This attempt is {reason}.", "bold"
    if (fault := attempt.fault) and fault.wrong and fault.basis is not Basis.ATTENTION:
        yield text((f"Mistake: {fault.mistake} " if fault.mistake else "", "bold"), (f"({fault.basis})", MUTED))
        yield wrong_and_corrected(fault).rstrip()
        if fault.example and fault.basis is not Basis.COMPILER:  # the hint has the same sentence
            yield fault.example


def _hints(attempt: Attempt, feedback: Feedback | None) -> Iterator[Part]:
    if feedback is None:
        yield "Looking for the hint...", MUTED
        return
    for remark in feedback.remarks:
        name, code = files_of(attempt.submission)[remark.file]
        place = f"{name} line {Lines(code).position(remark.span.start)[0] + 1}".lstrip()
        style = "bold" if remark.kind is Kind.NOTE else "bold $weak-text"
        yield text((f"▸ {remark.kind}, {place}: ", style), remark.message)
    if not feedback.remarks:
        yield "No hint."
    for summary in feedback.summaries:
        yield summary, MUTED


def _kcs(classroom: Classroom, attempt: Attempt) -> Iterator[Part]:
    if attempt.at_fault:
        yield text(("Counts against: ", "bold"), classroom.kc_names[attempt.at_fault[0]])
    if attempt.shown:
        yield text(("Evidence for: ", "bold"), " · ".join(classroom.kc_names[kc] for kc in attempt.shown))
    if attempt.focus:
        yield "Attention, and the KC of each marked subtree", MUTED
    for index, focus in enumerate(attempt.focus):
        attention = text(bar(focus.attention, 5, "$warning"), f"{percent(focus.attention):>4}% ")
        yield text((f"{letter(index)} ", "bold $warning"), attention, classroom.kc_names[focus.kc])


def _who(classroom: Classroom, alike: Sequence[str]) -> Iterator[Part]:
    if len(alike) > 1:
        more = f" and {len(alike) - _MOST_NAMED:,} more" if len(alike) > _MOST_NAMED else ""
        yield text(("Who: ", "bold"), (" · ".join(map(classroom.name_of, alike[:_MOST_NAMED])) + more, MUTED))
