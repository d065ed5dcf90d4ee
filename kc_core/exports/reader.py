"""The one way that every command reads a class export: find its source, then make submissions of the records."""

from collections import Counter
from pathlib import Path

from kc_core.errors import ExportError, LimitError
from kc_core.exports.files import Files, has_suffix, open_files
from kc_core.exports.folders import read_folders
from kc_core.exports.methods import outcomes_within, problems_within
from kc_core.exports.one_table import read_one_table
from kc_core.exports.options import ReadOptions
from kc_core.exports.ordering import in_order
from kc_core.exports.progsnap2 import MAIN_TABLE, read_progsnap2
from kc_core.exports.projects import without_starter
from kc_core.exports.records import Account, Record, counted, is_blank, label
from kc_core.exports.scores import outcomes
from kc_core.exports.submissions import Export, Person, Submission
from kc_core.exports.tables import TABLE_SUFFIXES, Table, read_tables
from kc_core.exports.times import times
from kc_core.java.syntax import MAX_SOURCE_CHARACTERS

__all__ = ["ReadOptions", "read_export"]

_DEFAULTS = ReadOptions()
_GRADESCOPE = "submission_metadata.yml"


def read_export(path: Path | str, options: ReadOptions = _DEFAULTS) -> Export:
    """Raises ExportError where the export cannot be read or is ambiguous, and LimitError where it is too large."""
    path = export_root(Path(path))
    name = label(path.resolve().name if path.is_dir() else path.stem)
    account = Account()
    try:
        with open_files(path, options.size_limit) as files:
            records = _records(files, path, name, options, account)
        records = without_starter(_usable(records, account), options, account)
        submissions = _submissions(records, options, account)
    except MemoryError as error:
        raise LimitError(f"{path} is too large for this computer's memory") from error
    if not submissions:
        reasons = "".join(f"; left out, {reason}: {count:,}" for reason, count in account.left_out.items())
        raise ExportError(f"{path} has no submissions{reasons}")
    people = {submission.student: Person(id=submission.student) for submission in submissions}
    notes = tuple(dict.fromkeys(account.notes))
    return Export(name, submissions, dict(account.left_out), notes, account.simulated, people)


def export_root(path: Path) -> Path:
    """A ProgSnap2 or Gradescope export may be given by its main file, and is then that file's folder."""
    return path.parent if path.name.lower() in (MAIN_TABLE, _GRADESCOPE) and path.is_file() else path


def _records(files: Files, path: Path, name: str, options: ReadOptions, account: Account) -> list[Record]:
    if not _named(files, MAIN_TABLE):
        files.open_inner_archives()
    if mains := _named(files, MAIN_TABLE):
        if len(mains) > 1:
            raise ExportError(
                f"{path} holds several ProgSnap2 exports ({', '.join(mains[:5])}); give the folder of one"
            )
        return read_progsnap2(files, mains[0], name, options, account)
    if metadata := _named(files, _GRADESCOPE):
        from kc_core.exports.gradescope import read_gradescope  # yaml takes a while to import

        return read_gradescope(files, metadata, name, options, account)
    java = [file for file in files.names if has_suffix(file, ".java")]
    if java:
        return read_folders(files, _score_tables(files, java, options, account), name, options, account)
    alone = files.names == [path.name] and path.is_file()
    names = [file for file in files.names if alone or has_suffix(file, *TABLE_SUFFIXES)]
    if not names:
        raise ExportError(f"{path} has no MainTable.csv, no {_GRADESCOPE}, no table and no Java file")
    tables = [table for file in names for table in read_tables(files, file, options.columns)]
    with_code = [table for table in tables if {"student", "code"} <= table.columns.keys()]
    account.notes += [f"{t.name} has no students' code and was not read." for t in tables if t not in with_code]
    return read_one_table(with_code or [max(tables, key=lambda table: len(table.columns))], options, account)


def _named(files: Files, name: str) -> list[str]:
    return [file for file in files.names if file.rpartition("/")[2].lower() == name]


def _score_tables(files: Files, java: list[str], options: ReadOptions, account: Account) -> list[Table]:
    """The table that the user gave, or those that lie above the students' folders."""
    if options.scores:
        with open_files(options.scores, options.size_limit) as given:
            tables = [table for file in given.names for table in read_tables(given, file, options.columns)]
        for table in tables:
            table.require("student", "passed" if "passed" in table.columns else "score")
        return tables
    tables = []
    for file in files.names:
        folder = file[: file.rfind("/") + 1]
        is_above = all(path.startswith(folder) for path in java) or folder.endswith("-submissions/")
        if has_suffix(file, *TABLE_SUFFIXES) and is_above:
            for table in read_tables(files, file, options.columns):
                if "student" in table.columns and table.columns.keys() & {"score", "passed"}:
                    tables.append(table)
                else:
                    account.notes.append(f"{table.name} has no known student and score columns, and was not read.")
    return tables


def _usable(records: list[Record], account: Account) -> list[Record]:
    usable = []
    seen = set()
    too_long = 0
    for record in records:
        if len(record.code) > MAX_SOURCE_CHARACTERS:
            too_long += 1
            record.code, record.files = "", ()
        code = _plain(record.code)
        record.files = tuple((name, _plain(text)) for name, text in record.files)
        record.code = "" if len(code) < 8 and is_blank(code) else code
        moment = record.time, record.attempt, record.order
        identity = record.student, record.problem, record.code, record.score, record.verdict, moment
        if not record.student or not record.problem:
            account.left_out["no student" if not record.student else "no problem"] += 1
        elif not record.code and is_blank(record.score) and is_blank(record.verdict):
            account.left_out["neither code nor a score"] += 1
        elif identity in seen and any(moment):  # with no time or number, it may be a real resubmission
            account.left_out["a copy of another row"] += 1
        else:
            seen.add(identity)
            usable.append(record)
    if too_long:
        limit = f"{MAX_SOURCE_CHARACTERS:,} characters"
        account.notes.append(f"The code of {counted(too_long, 'attempt')} is past the limit of {limit}, and not read.")
    if missing := sum(not record.code for record in usable):
        account.notes.append(f"The export has no code for {counted(missing, 'attempt')}.")
    return usable


def _plain(code: str) -> str:
    return code.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")


def _submissions(records: list[Record], options: ReadOptions, account: Account) -> tuple[Submission, ...]:
    results = outcomes(records, options, account)
    when = times(records, options.date_order)
    within = problems_within(records, account)
    attempts: Counter[tuple[str, str]] = Counter()
    submissions = []
    for row in in_order(records, when, account):
        record = records[row]
        parts, assignment = {record.problem: results[row]}, record.assignment
        if record.problem in within:
            parts, assignment = (
                outcomes_within(record, results[row], within[record.problem], options),
                assignment or record.problem,
            )
        for problem, outcome in parts.items():
            key = record.student, problem
            attempts[key] += 1
            details = assignment, when[row], record.files, record.starter
            submissions.append(Submission(*key, attempts[key], record.code, *outcome, *details))
    return tuple(submissions)
