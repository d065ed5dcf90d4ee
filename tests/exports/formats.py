"""Writes the same submissions in each format, and as spreadsheets and locales save them."""

import csv
import io
import json
import random
import shutil
from datetime import datetime

import openpyxl

from kc_core.exports.reader import ReadOptions, read_export

HEADINGS = ["student", "problem", "assignment", "time", "score", "code"]


def write_tree(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def table_text(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return buffer.getvalue()


def write_table(path, rows, encoding="utf-8", **dialect):
    return write_tree(path.parent, {path.name: table_text(rows, **dialect).encode(encoding)}) / path.name


def read_rows(folder, rows, **options):
    return read_export(write_table(folder / "class.csv", rows), ReadOptions(**options))


def zipped(folder):
    return shutil.make_archive(folder.parent / "download", "zip", folder.parent, folder.name)


def rows_of(submissions, time=datetime.isoformat, score=repr):
    return [[s.student, s.problem, s.assignment, time(s.time), score(s.score), s.code] for s in submissions]


def shuffled(rows):
    return random.Random(0).sample(rows, len(rows))


def plain_csv(folder, submissions):
    return write_table(folder / "class.csv", [HEADINGS, *shuffled(rows_of(submissions))])


def excel_csv(folder, submissions):
    rows = rows_of(submissions, lambda t: t.strftime("%m/%d/%Y %I:%M:%S %p"), lambda s: f"{s * 100:.8f}%")
    headings = ["Student ID", "Question", "Homework", "Submitted At", "Grade", "Source Code"]
    crlf = [[*row[:-1], row[-1].replace("\n", "\r\n")] for row in reversed(rows)]
    return write_table(folder / "class.csv", [["Spring term"], [], headings, *crlf, [""] * 6], "utf-8-sig")


def european_csv(folder, submissions):
    rows = rows_of(submissions, lambda t: t.strftime("%d.%m.%Y %H:%M:%S"), lambda s: f"{s * 20:.9f}".replace(".", ","))
    headings = [*HEADINGS[:4], "Grade/20,00", "code"]
    return write_table(
        folder / "class.csv", [["sep=", ""], headings, *rows[:2], [], *rows[2:]], "cp1252", delimiter=";"
    )


def unicode_text(folder, submissions):
    rows = rows_of(submissions, lambda t: t.strftime("%d %b %Y, %H:%M:%S"))
    return write_table(folder / "class.txt", [HEADINGS, *rows], "utf-16", delimiter="\t")


def workbook(folder, submissions):
    book = openpyxl.Workbook()
    book.active.append(["Exported from the course site"])
    for row in [HEADINGS, *shuffled(rows_of(submissions, lambda t: t, float))]:
        book.active.append(row)
    book.create_sheet("Notes").append(["Nothing to see"])
    book.save(folder / "class.xlsx")
    return folder / "class.xlsx"


def json_lines(folder, submissions):
    rows = rows_of(submissions, lambda t: (t - datetime(1970, 1, 1)).total_seconds() * 1000, float)
    lines = "".join(json.dumps(dict(zip(HEADINGS, row, strict=True))) + "\n" for row in shuffled(rows))
    return write_tree(folder, {"class.jsonl": lines}) / "class.jsonl"


def _main_table(submissions):
    events = [
        [
            s.student,
            s.problem,
            s.assignment,
            s.time.isoformat(),
            kind,
            f"{state}.0",
            s.score if kind != "Compile" else "",
        ]
        for state, s in enumerate(submissions)
        for kind in ("Run.Program", "Compile")
    ]
    headings = ["SubjectID", "ProblemID", "AssignmentID", "ServerTimestamp", "EventType", "CodeStateID", "Score"]
    return table_text([headings, *shuffled(events)])


def progsnap2_table(folder, submissions):
    code = table_text([["CodeStateID", "Code"], *enumerate(s.code for s in submissions)])
    files = {"Data/MainTable.csv": _main_table(submissions), "Data/LinkTables/CodeStates.csv": code}
    return write_tree(folder / "class", files)


def progsnap2_folders(folder, submissions):
    files = {f"CodeStates/{state}/Solution.java": s.code for state, s in enumerate(submissions)}
    return zipped(write_tree(folder / "class", {"MainTable.csv": _main_table(submissions), **files}))


def attempt_folders(folder, submissions):
    files = {f"{s.student}/{s.problem}/attempt-{s.attempt}/Solution.java": s.code for s in submissions}
    scores = [[*row[:-1], s.attempt] for row, s in zip(rows_of(submissions), submissions, strict=True)]
    files["scores.csv"] = table_text([[*HEADINGS[:-1], "attempt"], *shuffled(scores)])
    return zipped(write_tree(folder / "class", files))


FORMATS = [
    plain_csv,
    excel_csv,
    european_csv,
    unicode_text,
    workbook,
    json_lines,
    progsnap2_table,
    progsnap2_folders,
    attempt_folders,
]
