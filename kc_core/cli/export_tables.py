"""The tables of `kc export`, written so that a spreadsheet reads every name as text."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from kc_core.cli.attempts_table import ROSTER_HEADINGS, roster_cells
from kc_core.cli.findings import Findings
from kc_core.errors import KcError
from kc_core.mastery.attempts import Attempt, Standing
from kc_core.presentation.legend import REMOVED
from kc_core.terminal import printable

Rows = Iterator[Sequence[str | int | float | None]]

# A spreadsheet in a European locale also starts a new cell at a semicolon.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@])""")
_FAULT_HEADINGS = "KC", "Topic", "Mistake", "File", "Line", "Wrong", "Corrected", "Example"
_DATASHOP_HEADINGS = (
    *("Row", "Anon Student Id", "Problem Hierarchy", "Problem Name", "Problem View", "Step Name"),
    *("Step Start Time", "First Transaction Time", "Correct Transaction Time", "Step End Time"),
    *("First Attempt", "Incorrects", "Hints", "Corrects", "KC (Patterns)", "Opportunity (Patterns)"),
)


def table_bytes(kind: str, findings: Findings) -> bytes:
    return rows_bytes(_TABLES[kind](findings), "\t" if kind == "datashop" else ",", findings.analysis.export.simulated)


def rows_bytes(rows: Rows, separator: str, simulated: bool) -> bytes:
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=separator, lineterminator="\n")
    for number, row in enumerate(rows):
        mark = ["true" if number else "Simulated"] if simulated else []
        writer.writerow([*map(_cell, row), *mark])
    text = buffer.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark to read accents


def _cell(value: str | int | float | None) -> str | int | None:
    return _as_text(value) if isinstance(value, str) else f"{value:.4f}" if isinstance(value, float) else value


@lru_cache(maxsize=4096)
def _as_text(value: str) -> str:
    return _FORMULA.sub(r"\1'", printable(value))


def _mastery(findings: Findings) -> Rows:
    kcs = sorted(findings.analysis.kcs)
    export = findings.analysis.export
    is_named = export.has_roster or any(key != shown for key, shown in findings.names.items())
    yield "SubjectID", "Overall", *(findings.kcs.get(kc).name for kc in kcs), *(ROSTER_HEADINGS if is_named else ())
    for name, student in findings.analysis.students.items():
        values = student.overall, *(student.of(kc).value for kc in kcs)
        yield name, *values, *(roster_cells(export, name) if is_named else ())


def _predictions(findings: Findings) -> Rows:
    if all(a.predicted is None for student in findings.analysis.students.values() for a in student.attempts):
        raise KcError("the model has no predictions for this export")
    yield "SubjectID", "ProblemID", "Attempt", "Predicted"
    for name in findings.analysis.students:
        for attempt in findings.analysis.students[name].attempts:
            yield name, attempt.submission.problem, attempt.submission.attempt, attempt.predicted


def _qmatrix(findings: Findings) -> Rows:
    known = [problem for problem in findings.analysis.problems.values() if problem.key]
    kcs = sorted({kc for problem in known for kc in problem.kcs})
    yield "ProblemID", *(findings.kcs.get(kc).name for kc in kcs)
    for problem in known:
        yield problem.label, *(int(kc in problem.kcs) for kc in kcs)


def _datashop(findings: Findings) -> Rows:
    """A step is one student's work on one KC in one problem."""
    yield _DATASHOP_HEADINGS
    row = 0
    for name in findings.analysis.students:
        student = findings.analysis.students[name]
        steps = [(kc, step) for kc, mastery in student.mastery.items() for step in mastery.opportunities]
        passes = {a.submission.problem: a for a in reversed(student.attempts) if a.passed}
        for kc, step in sorted(steps, key=lambda pair: (pair[1].attempts[0], pair[0])):
            row += 1
            first, passing = student.attempts[step.attempts[0]], passes.get(step.problem)
            last = passing or student.attempts[step.attempts[-1]]
            yield (
                *(row, name, f"Assignment {first.submission.assignment or 'All'}", step.problem, 1, f"KC{kc}"),
                *map(_time_of, (first, first, passing, last)),
                *("correct" if step.correct else "incorrect", step.faults, 0, int(step.solved)),
                *(findings.kcs.get(kc).name.replace("~~", "~ ~"), step.number),  # DataShop splits KCs at ~~
            )


def _mistakes(findings: Findings) -> Rows:
    """A row for each failed attempt. `Basis` says why its fault is believed, or why there is none."""
    yield "SubjectID", "ProblemID", "Attempt", *_FAULT_HEADINGS, "Basis"
    for name, student in findings.analysis.students.items():
        for attempt in student.attempts:
            if attempt.passed is False:
                yield name, attempt.submission.problem, attempt.submission.attempt, *_blame(attempt, findings)


def _blame(attempt: Attempt, findings: Findings) -> Sequence[str | int | None]:
    fault = attempt.fault
    if fault is None:
        why = "nothing is sure" if attempt.standing is Standing.EVIDENCE else attempt.standing
        return [*[None] * len(_FAULT_HEADINGS), why]
    kc = None if fault.kc is None else findings.kcs.get(fault.kc)
    named = (kc.name, kc.topic) if kc else (None, None)
    corrected = REMOVED if fault.corrected == "" else fault.corrected
    return *named, fault.mistake, *attempt.place_of(fault.span), fault.wrong, corrected, fault.example, fault.basis


def _time_of(attempt: Attempt | None) -> str:
    time = attempt.submission.time if attempt else None
    return time.isoformat(" ", "seconds") if time else ""


_TABLES = {
    "mastery": _mastery,
    "predictions": _predictions,
    "qmatrix": _qmatrix,
    "datashop": _datashop,
    "mistakes": _mistakes,
}
