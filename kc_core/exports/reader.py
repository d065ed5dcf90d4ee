"""The one way that every command reads a class export."""

import csv
from collections import Counter
from pathlib import Path

from kc_core.exports.options import ReadOptions
from kc_core.exports.submissions import Export, Submission

__all__ = ["ReadOptions", "read_export"]


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def read_export(path: Path, options: ReadOptions = ReadOptions()) -> Export:  # noqa: B008
    if path.is_dir():
        code = {row["CodeStateID"]: row["Code"] for row in _rows(path / "CodeStates" / "CodeStates.csv")}
        events = sorted(_rows(path / "MainTable.csv"), key=lambda row: int(row["Order"]))
        rows = [(e["SubjectID"], e["ProblemID"], code[e["CodeStateID"]], e["Score"], e["AssignmentID"]) for e in events]
    else:
        rows = [(r["student"], r["problem"], r["code"], r["score"], r.get("assignment", "")) for r in _rows(path)]
    attempts: Counter[tuple[str, str]] = Counter()
    submissions = []
    for student, problem, text, score, assignment in sorted(rows, key=lambda row: row[0]):
        attempts[student, problem] += 1
        passed = float(score) >= (options.pass_mark or 1)
        submissions.append(
            Submission(student, problem, attempts[student, problem], text, float(score), passed, assignment)
        )
    return Export(path.name, tuple(submissions))
