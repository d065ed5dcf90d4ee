"""A table with a row for each attempt."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import repeat

from kc_core.errors import ExportError
from kc_core.exports.files import has_suffix
from kc_core.exports.options import ReadOptions
from kc_core.exports.projects import Project, fill_code
from kc_core.exports.records import Account, Record, is_blank, label, number
from kc_core.exports.scores import stated_maximum, verdict
from kc_core.exports.tables import Table

_ESCAPED_BREAK = re.compile(r"[{;] *(?:\\r)?\\n(?:\\t|\s)")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\"}
_CLOCK = re.compile(r"\s*\d\d?:\d\d")


def read_one_table(tables: Sequence[Table], options: ReadOptions, account: Account) -> list[Record]:
    """Several tables, such as a sheet for each week, are read one after another."""
    records = []
    for table in tables:
        table.require("student", "assignment" if "assignment" in table.columns else "problem", "code")
        rows = table_records(table, options)
        _describe(table, account)
        account.simulated |= any(map(verdict, table.cells("simulated")))
        for record in rows:
            record.code = record.code.replace("\xa0", " ")  # as code that was copied from a web page has
            if "\n" not in record.code and _ESCAPED_BREAK.search(record.code):  # as databases write a TSV
                record.code = re.sub(r"\\([nrt\\])", lambda escape: _ESCAPES[escape[1]], record.code)
        records += _joined(rows, table.cells("file"), account) if "file" in table.columns else rows
    _unify_case(records, account)
    return records


def table_records(table: Table, options: ReadOptions) -> list[Record]:
    for role, heading in options.columns.items():
        if heading and role not in table.columns:
            raise ExportError(f"--column {role}={heading}: {table.name} has the columns {', '.join(table.headings)}")
    scores, verdicts = table.cells("score"), table.cells("passed")
    if any(number(cell) not in (None, 0, 1) for cell in verdicts):  # a count of tests passed
        scores, verdicts = scores if "score" in table.columns else verdicts, [""] * len(verdicts)
    elif "passed" not in options.columns and all(verdict(cell) is None for cell in verdicts):  # "status: submitted"
        verdicts = [""] * len(verdicts)
    stated = stated_maximum(table.heading("score"))
    maxima = [stated] * len(scores) if stated else table.cells("max")
    times = [
        f"{date.removesuffix(' 00:00:00')} {time}".strip() if not time or _CLOCK.match(time) else time
        for date, time in zip(table.cells("date"), table.cells("time"), strict=True)
    ]
    assignments = list(map(label, table.cells("assignment")))
    return list(
        map(
            Record,
            (f"{table.name}, row {row}" for row in table.numbers),
            map(label, table.cells("student")),
            map(label, table.cells("problem")) if "problem" in table.columns else assignments,
            table.cells("code"),
            scores,
            maxima,
            verdicts,
            times,
            table.cells("attempt"),
            table.cells("order"),
            assignments,
            repeat("problem" not in table.columns),
        )
    )


def _describe(table: Table, account: Account) -> None:
    renamed = [f"{role} from {table.heading(role)!r}" for role in table.columns if table.heading(role).lower() != role]
    unused = [repr(h) for at, h in enumerate(table.headings) if h and at not in table.columns.values()]
    if renamed:
        account.notes.append(f"{table.name}: {', '.join(renamed)}.")
    if unused:
        account.notes.append(f"{table.name}: {', '.join(unused[:20])} not used; --column ROLE=HEADING maps a column.")


def _joined(rows: Sequence[Record], names: Sequence[str], account: Account) -> list[Record]:
    """Rows that differ only in their file are one attempt."""
    projects: list[Project] = []
    latest: dict[tuple[str, ...], dict[str, str]] = {}
    for row, name in zip(rows, names, strict=True):
        if "." in name and not has_suffix(name.strip(), ".java"):
            account.left_out["not a Java file"] += 1
            continue
        key = (row.student, row.problem, row.time, row.attempt, row.score, row.verdict)
        if key not in latest or name in latest[key] or is_blank(name):
            latest[key] = {}
            projects.append((row, latest[key]))
        latest[key][name], row.code = row.code, ""
    return fill_code(projects, account)


def _unify_case(records: Sequence[Record], account: Account) -> None:
    """Names that were typed in different letter case take their commonest spelling."""
    for role in ("student", "problem", "assignment"):
        spellings = Counter(getattr(record, role) for record in records)
        usual = {_folded(name): name for name in sorted(spellings, key=lambda name: (spellings[name], name))}
        if merged := len(spellings) - len(usual):
            account.notes.append(
                f"Spellings of a {role} that differ only in capitals or a full stop were taken as one ({merged})."
            )
            for record in records:
                setattr(record, role, usual[_folded(getattr(record, role))])


def _folded(name: str) -> str:
    return name.casefold().removesuffix(".")
