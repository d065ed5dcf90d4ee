"""Writes an export in ProgSnap2, marked as simulated."""

import csv
import io
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from kc_core.exports.submissions import Export

_COLUMNS = (
    "EventID Order EventType SubjectID AssignmentID ProblemID Attempt Score ServerTimestamp CodeStateID ToolInstances"
)


def write_export(export: Export, path: Path) -> Path:
    """As a zip where `path` ends in .zip, else as a folder. The same export always gives the same tables."""
    tables = progsnap_tables(export)
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in tables.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    else:
        for name, content in tables.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(content)
    return path


def progsnap_tables(export: Export) -> dict[str, bytes]:
    states = {code: at for at, code in enumerate(dict.fromkeys(each.code for each in export.submissions), 1)}
    events = []
    for order, each in enumerate(export.submissions, 1):
        what = each.student, each.assignment, each.problem, each.attempt, each.score
        events.append((order, order, "Submit", *what, each.time and each.time.isoformat(), states[each.code], "kc"))
    metadata = [("Version", 6), ("CodeStateRepresentation", "Table"), ("X-Simulated", "true")]
    return {
        "DatasetMetadata.csv": _table(["Property", "Value"], metadata),
        "MainTable.csv": _table(_COLUMNS.split(), events),
        "CodeStates/CodeStates.csv": _table(["CodeStateID", "Code"], ((at, code) for code, at in states.items())),
    }


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return text.getvalue().encode()
