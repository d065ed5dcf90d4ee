"""The one way that every command reads a class export: who, which problem, what score, in what order."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from kc_core.errors import ExportError, LimitError
from kc_core.exports.files import open_files
from kc_core.exports.homework import split_by_file, split_by_method, tell_namesakes_apart
from kc_core.exports.options import ReadOptions
from kc_core.exports.ordering import in_order
from kc_core.exports.people import identify, people_of, spellings
from kc_core.exports.platforms.classroom import for_each_member
from kc_core.exports.projects import read_starter, sort_files, without_starter
from kc_core.exports.records import Account, Record, counted, is_blank, label, natural, squashed
from kc_core.exports.roster import join_roster, read_roster
from kc_core.exports.score_tables import join_scores
from kc_core.exports.scores import outcomes, says_nothing
from kc_core.exports.sources import export_root, read_source
from kc_core.exports.submissions import Export, Person, Submission
from kc_core.exports.tables import tables_at
from kc_core.exports.times import times
from kc_core.java.survey import NOT_CODE
from kc_core.java.syntax import MAX_SOURCE_CHARACTERS

__all__ = ["ReadOptions", "read_export"]

_DEFAULTS = ReadOptions()


def read_export(path: Path | str, options: ReadOptions = _DEFAULTS) -> Export:
    """Raises ExportError where the export cannot be read or is ambiguous, and LimitError where it is too large."""
    path = export_root(Path(path))
    name = label(path.resolve().name if path.is_dir() else path.stem)
    account = Account()
    try:
        roster = read_roster(options.roster, options.size_limit, account) if options.roster else []
        submissions = _submissions(_records(path, name, roster, options, account), options, account)
    except MemoryError as error:
        raise LimitError(f"{path} is too large for this computer's memory") from error
    if not submissions:
        reasons = "".join(f"; left out, {reason}: {count:,}" for reason, count in account.left_out.items())
        raise ExportError(f"{path} has no submissions{reasons}")
    account.people = {submission.student: account.people[submission.student] for submission in submissions}
    if options.roster:
        join_roster(roster, options.roster.name, account)
    return Export(
        name,
        submissions,
        dict(account.left_out),
        tuple(dict.fromkeys(account.notes)),
        account.simulated,
        {student: account.people[student] for student in sorted(account.people, key=natural)},
        {caption: people for caption, people in account.unmatched.items() if people},
        has_roster=options.roster is not None,
    )


def _records(path: Path, name: str, roster: Sequence[Person], options: ReadOptions, account: Account) -> list[Record]:
    given = tables_at(options.scores, options.size_limit, options.columns) if options.scores else []
    given = [table for table in given if table.has("student")] or given  # a workbook may have a sheet of notes
    listed = {*roster, *(person for table in given for person in people_of(table))}
    known = {form for person in listed for form in (*spellings(person), squashed(person.id))} - {""}
    with open_files(path, options.size_limit) as files:
        records, tables = read_source(files, path, name, known, options, account)
    tables += [("", table) for table in given]
    for _, table in tables:
        records = for_each_member(records, table)
    identify(records, account)
    _clean_code(records, account)
    starter = read_starter(options)
    sort_files(records, starter, account)
    records = without_starter(split_by_file(records, name, account), starter, account)
    records = split_by_method(records, account)
    for scores in tables if records else ():
        records = join_scores(records, scores, options, account)
    tell_namesakes_apart(records, account)
    records = _usable(records, account)
    _check_line_breaks(records, account)
    return records


def _clean_code(records: Sequence[Record], account: Account) -> None:
    too_long = 0
    for record in records:
        if len(record.code) + sum(len(text) + 1 for text in record.files.values()) > MAX_SOURCE_CHARACTERS:
            too_long += 1
            record.code, record.files = "", {}
        record.code = _plain(record.code)
        if record.files:
            record.files = {name: code for name, text in record.files.items() if (code := _plain(text))}
    if too_long:
        limit = f"{MAX_SOURCE_CHARACTERS:,} characters"
        account.notes.append(f"The code of {counted(too_long, 'attempt')} is past the limit of {limit}, and not read.")


def _plain(code: str) -> str:
    code = code.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    return "" if len(code) < 8 and is_blank(code) else code


def _usable(records: Sequence[Record], account: Account) -> list[Record]:
    usable = []
    seen = set()
    for record in records:
        moment = record.time, record.attempt, record.order
        identity = record.student, record.problem, record.code, record.score, record.verdict, moment
        if not record.student or not record.problem:
            account.left_out["no student" if not record.student else "no problem"] += 1
        elif not (record.code or record.is_logged) and says_nothing(record.score) and says_nothing(record.verdict):
            account.left_out["neither code nor a score"] += 1
        elif identity in seen and any(moment):  # with no time or number, it may be a real resubmission
            account.left_out["a copy of another row"] += 1
        else:
            seen.add(identity)
            usable.append(record)
    if missing := sum(not record.code for record in usable):
        account.notes.append(f"The export has no code for {counted(missing, 'attempt')}.")
    return usable


def _check_line_breaks(records: Sequence[Record], account: Account) -> None:
    """Where an export has turned line breaks into spaces, a // comment swallows the rest of the code."""
    cut = [record for record in records if _is_cut_by_a_comment(record.code)]
    cause = "the line breaks are missing, so a // comment hides the rest"
    if 2 * len(cut) > sum(bool(record.code) for record in records):
        raise ExportError(
            f"{cut[0].place}, and most others: the code does not parse, because {cause}; export it again with them"
        )
    if cut:
        account.notes.append(f"The code of {counted(len(cut), 'attempt')} does not parse, because {cause}.")


def _is_cut_by_a_comment(code: str) -> bool:
    if "//" not in code or "\n" in code.strip():
        return False
    bare = NOT_CODE.sub(" ", code)
    return "}" in code and ("{" not in bare or bare.count("{") > bare.count("}"))


def _submissions(records: Sequence[Record], options: ReadOptions, account: Account) -> tuple[Submission, ...]:
    results = outcomes(records, options, account)
    when = times(records, options.date_order)
    attempts: Counter[tuple[str, str]] = Counter()
    submissions = []
    for row in in_order(records, when, account):
        record = records[row]
        key = record.student, record.problem
        attempts[key] += 1
        (score, passed), files = results[row], tuple(record.files.items())
        submissions.append(
            Submission(
                *key, attempts[key], record.code, score, passed, record.assignment, when[row], files, record.starter
            )
        )
    return tuple(submissions)
