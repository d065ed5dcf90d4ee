"""A table with a row for each attempt, or for each file of one."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from kc_core.errors import ExportError
from kc_core.exports.columns import simplified
from kc_core.exports.files import has_suffix
from kc_core.exports.options import ReadOptions
from kc_core.exports.people import people_of
from kc_core.exports.records import Account, Covers, Record, is_blank, label, number
from kc_core.exports.scores import stated_maximum, verdict
from kc_core.exports.tables import Table
from kc_core.exports.times import joined

_ESCAPED_BREAK = re.compile(r"[{;] *(?:\\r)?\\n(?:\\t|\s)")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\"}
_ADJUSTMENT = re.compile("penalt|deduct|bonus|adjust|extracredit")


def read_one_table(tables: Sequence[Table], options: ReadOptions, account: Account) -> list[Record]:
    """Several tables, such as a sheet for each week, are read one after another."""
    records = []
    for table in tables:
        if {"qasdname", "attemptstepid"} <= set(map(simplified, table.headings)):
            raise ExportError(
                f"{table.name} is CodeRunner's download of quiz attempts, which is not read: it has a row for each "
                "variable of a step. Make a table with a row for each attempt: student, problem, code and score"
            )
        table.require("student", "assignment" if "assignment" in table.columns else "problem", "code")
        rows = table_records(table, options)
        _describe(table, account)
        account.simulated |= any(map(verdict, table.cells("simulated")))
        for record in rows:
            record.code = record.code.replace("\xa0", " ")  # as code that was copied from a web page has
            if "\n" not in record.code and _ESCAPED_BREAK.search(record.code):  # as databases write a TSV
                record.code = re.sub(r"\\([nrt\\])", lambda escape: _ESCAPES[escape[1]], record.code)
        records += _with_files(rows, table.cells("file"), account) if "file" in table.columns else rows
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
    assignments = list(map(label, table.cells("assignment")))
    problems = list(map(label, table.cells("problem"))) if "problem" in table.columns else assignments
    covers = Covers.PROBLEM if "problem" in table.columns else Covers.FOLDER
    columns = (
        [f"{table.name}, row {row}" for row in table.numbers],
        people_of(table),
        problems,
        table.cells("code"),
        scores,
        _maxima(table, problems, scores, options),
        verdicts,
        map(joined, table.cells("date"), table.cells("time"), table.cells("zone")),
        table.cells("attempt"),
        table.cells("order"),
        assignments,
        [covers] * len(problems),
    )
    return list(map(Record, *columns))


def _maxima(table: Table, problems: Sequence[str], scores: Sequence[str], options: ReadOptions) -> list[str]:
    """A "Total" may be full marks, or the score after a penalty. Full marks are the same for everyone."""
    if stated := stated_maximum(table.heading("score")):
        return [stated] * len(scores)
    maxima = table.cells("max")
    if "max" in options.columns or simplified(table.heading("max")) not in ("total", "totalpoints"):
        return maxima
    totals: defaultdict[tuple[str, str], set[float]] = defaultdict(set)
    exceeded = False
    for task, score, cell in zip(zip(table.cells("assignment"), problems, strict=True), scores, maxima, strict=True):
        if total := number(cell):
            totals[task].add(total)
            exceeded |= (number(score) or 0) > total
    is_adjusted = any(_ADJUSTMENT.search(simplified(heading)) for heading in table.headings)
    if exceeded or is_adjusted or any(len(values) > 1 for values in totals.values()):
        del table.columns["max"]
        return [""] * len(scores)
    return maxima


def _describe(table: Table, account: Account) -> None:
    renamed = [
        f"{role} from {table.heading(role)!r}"
        for role in table.columns
        if table.heading(role).lower() not in (role, "student")
    ]
    unused = [repr(h) for at, h in enumerate(table.headings) if h and at not in table.columns.values()]
    if renamed:
        account.notes.append(f"{table.name}: {', '.join(renamed)}.")
    if unused:
        account.notes.append(f"{table.name}: {', '.join(unused[:20])} not used; --column ROLE=HEADING maps a column.")


def _with_files(rows: Sequence[Record], names: Sequence[str], account: Account) -> list[Record]:
    """Rows that differ only in their file are one attempt."""
    records = []
    latest: dict[tuple[object, ...], dict[str, str]] = {}
    for row, cell in zip(rows, names, strict=True):
        name = "" if is_blank(cell) else cell.strip().replace("\\", "/")
        if "." in name and not has_suffix(name, ".java"):
            account.left_out["not a Java file"] += 1
            continue
        key = (row.who, row.assignment, row.problem, row.time, row.attempt, row.score, row.verdict)
        if not name:
            records.append(row)
        elif key in latest and name not in latest[key]:
            latest[key][name] = row.code
        else:
            latest[key] = {name: row.code}
            records.append(replace(row, code="", files=latest[key]))
    return records


def _unify_case(records: Sequence[Record], account: Account) -> None:
    """Names that were typed in different letter case take their commonest spelling."""
    people = [record.who for record in records]
    key, name = _usual("student", (p.id for p in people), account), _usual("student", (p.name for p in people), account)
    login = _usual("student", (login for person in people for login in person.logins), account)
    problem = _usual("problem", (record.problem for record in records), account)
    assignment = _usual("assignment", (record.assignment for record in records), account)
    usual = {p: replace(p, id=key(p.id), name=name(p.name), logins=tuple(map(login, p.logins))) for p in set(people)}
    for record in records:
        record.who, record.problem, record.assignment = (
            usual[record.who],
            problem(record.problem),
            assignment(record.assignment),
        )


def _usual(role: str, names: Iterable[str], account: Account) -> Callable[[str], str]:
    spellings = Counter(names)
    usual = {_folded(name): name for name in sorted(spellings, key=lambda name: (spellings[name], name))}
    if merged := len(spellings) - len(usual):
        account.notes.append(
            f"Spellings of a {role} that differ only in capitals or a full stop were taken as one ({merged})."
        )
    return lambda name: usual[_folded(name)]


def _folded(name: str) -> str:
    return name.casefold().removesuffix(".")
