"""Folders of Java files, with or without a table of scores."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from kc_core.errors import ExportError
from kc_core.exports.files import Files, has_suffix
from kc_core.exports.layouts import class_name, find_places
from kc_core.exports.one_table import table_records
from kc_core.exports.options import ReadOptions
from kc_core.exports.ordering import in_order
from kc_core.exports.projects import own_files, set_files
from kc_core.exports.records import Account, Record, counted, natural
from kc_core.exports.tables import Table
from kc_core.exports.times import times


def read_folders(
    files: Files, tables: Sequence[Table], name: str, options: ReadOptions, account: Account
) -> list[Record]:
    paths = [path for path in files.names if has_suffix(path, ".java")]
    places = find_places(paths)
    if not places:
        raise ExportError(f"{name} has Java files but no folder for each student; lay it out as STUDENT/PROBLEM/*.java")
    if stray := len(paths) - len(places):
        account.left_out["a Java file in no student's folder"] += stray
    rows = [row for table in tables for row in table_records(table, options)]
    grouped = defaultdict[tuple[str, str, str, str], dict[str, str]](dict)
    for path, text in files.texts(places).items():
        grouped[places[path]][path] = text
    projects = [
        (Record(next(iter(texts)), student, problem, attempt=attempt, assignment=assignment), texts)
        for (student, problem, attempt, assignment), texts in sorted(
            grouped.items(), key=lambda g: [*map(natural, g[0])]
        )
    ]
    # With no folder for each problem, each file is one, unless the scores are for the student's whole folder.
    by_file = not rows or bool({row.problem.casefold() for row in rows} & {class_name(p).casefold() for p in places})
    records = []
    for (record, everything), texts in zip(projects, own_files(projects, account), strict=True):
        if record.problem or not by_file:
            records.append(set_files(record, texts, everything))
        else:
            records += [set_files(replace(record, problem=class_name(p)), {p: text}, {}) for p, text in texts.items()]
    account.notes.append(f"Read as folders of Java files from {counted(len({r.student for r in records}), 'student')}.")
    if rows:
        records = _with_scores(records, rows, tables[0].name, options, account)
    for record in records:
        record.problem, record.is_project = record.problem or record.assignment or name, True
    return records


def _with_scores(
    records: Sequence[Record], rows: Sequence[Record], table: str, options: ReadOptions, account: Account
) -> list[Record]:
    """Where a student has more rows than code, the code is that of the last attempts."""
    histories = defaultdict[tuple[str, str], list[Record]](list)
    for at in in_order(rows, times(rows, options.date_order), Account()):
        histories[rows[at].student.casefold(), rows[at].problem.casefold()].append(rows[at])
    problems_of = defaultdict[str, list[str]](list)
    for student, problem in histories:
        problems_of[student].append(problem)
    unscored = []
    for record in reversed(records):
        student, problem = record.student.casefold(), (record.problem or record.assignment).casefold()
        if len(problems_of[student]) == 1 and not (record.problem and problems_of[student][0]):
            problem = problems_of[student][0]
        if history := histories.get((student, problem)):
            row = next(
                (row for row in history if record.attempt and row.attempt.strip() == record.attempt), history[-1]
            )
            history.remove(row)
            row.code, row.problem = record.code, row.problem or record.problem
            row.files, row.starter = record.files, record.starter
            row.assignment = row.assignment or record.assignment
        else:
            unscored.append(record)
    if records and len(unscored) == len(records):
        raise ExportError(
            f"no row of {table} matches a folder: it has {rows[0].student!r} and {rows[0].problem!r} where the folders "
            f"have {records[0].student!r} and {records[0].problem!r}; --column student=HEADING chooses another column"
        )
    account.notes.append(f"The scores are from {table}.")
    return [*rows, *reversed(unscored)]
