"""The rows of `kc export attempts`, which shows how an export was read and needs no model."""

from collections.abc import Iterator

from kc_core.exports.submissions import Export

Row = tuple[str | int | float | None, ...]
ROSTER_HEADINGS = ("Name", "Section", "TA")


def attempt_rows(export: Export) -> Iterator[Row]:
    listed = ROSTER_HEADINGS if export.has_roster else ()
    yield "SubjectID", "ProblemID", "Attempt", "Time", "Score", "Passed", "Files", *listed
    for s in export.submissions:
        time = s.time.isoformat(" ", "seconds") if s.time else ""
        passed = None if s.passed is None else int(s.passed)
        files = ";".join(name for name, _ in s.files if name not in s.starter)
        yield (
            s.student,
            s.problem,
            s.attempt,
            time,
            s.score,
            passed,
            files,
            *(roster_cells(export, s.student) if listed else ()),
        )


def roster_cells(export: Export, student: str) -> Row:
    person = export.people[student]
    return person.name, "; ".join(person.sections), person.ta
