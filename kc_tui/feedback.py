"""What a student's editor would say about a submission, and where in its files."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from kc_core.errors import KcError
from kc_core.exports.submissions import Submission
from kc_core.java.syntax import Span
from kc_core.problems.projects import ProjectFiles

if TYPE_CHECKING:
    from kc_core.hints.hinter import Hinter
    from kc_core.model.problem import Problem

Files = Sequence[tuple[str, str]]  # names and texts


class Kind(StrEnum):
    ERROR = "Does not compile"
    HINT = "Hint"
    NOTE = "Note"


class Remark(NamedTuple):
    kind: Kind
    file: int  # a position in `files_of`, as two masked names may be alike
    span: Span
    message: str


class Feedback(NamedTuple):
    remarks: tuple[Remark, ...] = ()
    summaries: tuple[str, ...] = ()


def files_of(submission: Submission) -> Files:
    return submission.files or (("", submission.code),)


def in_file(submission: Submission, span: Span) -> tuple[int, Span] | None:
    """Where a span of the submission's code is. None if starter methods were cut from that, so that it is elsewhere."""
    files = files_of(submission)
    own = [text for _, text in files[: len(files) - len(submission.starter)]]
    if sum(map(len, own)) + len(own) - 1 != len(submission.code):
        return None
    start = 0
    for file, text in enumerate(own):
        if span.start <= start + len(text):
            return file, Span(span.start - start, span.end - start)
        start += len(text) + 1
    return None


def feedback_on(
    submission: Submission, problem: Problem | None, hinter: Hinter, interrupted: Callable[[], bool]
) -> Feedback:
    from kc_core.hints.hinter import Abandoned

    files = ProjectFiles(dict(files_of(submission)))
    try:
        choices = hinter.choices_for(files, [problem] if problem else [])
        analyses = [hinter.analyse_file(files, name, choices, interrupted) for name in files.sources]
    except Abandoned:
        return Feedback()
    except KcError as error:
        return Feedback(summaries=(str(error),))

    def remarks() -> Iterator[Remark]:
        for file, analysis in enumerate(analyses):
            yield from (Remark(Kind.ERROR, file, error.span, error.sentence) for error in analysis.errors)
            yield from (Remark(Kind.HINT, file, hint.span, hint.message) for hint in analysis.hints)
            yield from (Remark(Kind.NOTE, file, note.span, note.message) for note in analysis.notes)

    if any(analysis.errors for analysis in analyses):
        return Feedback(tuple(remarks()))
    reports = [report for analysis in analyses for report in analysis.methods]
    chosen = [report for report in reports if report.name in choices] or reports
    return Feedback(tuple(remarks()), tuple(dict.fromkeys(report.summary for report in chosen)))
