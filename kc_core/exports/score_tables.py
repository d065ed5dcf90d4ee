"""Joins tables of scores to the code that they are about."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from kc_core.errors import ExportError
from kc_core.exports.files import Files, has_suffix
from kc_core.exports.gradebooks import is_gradebook, score_rows
from kc_core.exports.options import ReadOptions
from kc_core.exports.ordering import in_order
from kc_core.exports.people import match, merged
from kc_core.exports.records import Account, Record, number, squashed
from kc_core.exports.scores import says_nothing
from kc_core.exports.tables import TABLE_SUFFIXES, Table, read_tables
from kc_core.exports.times import times

ScoreTable = tuple[str, Table]  # with the folder whose code it scores


def tables_beside(files: Files, records: Sequence[Record], options: ReadOptions, account: Account) -> list[ScoreTable]:
    """The tables of scores that lie above students' folders. One within a student's folder is their own data."""
    owners: defaultdict[str, set[object]] = defaultdict(set)
    for record in records:
        parts = record.path.split("/")
        for depth in range(len(parts)):
            owners["".join(f"{part}/" for part in parts[:depth])].add(record.who)
    found = []
    for file in files.names:
        folder = file[: file.rfind("/") + 1]
        if has_suffix(file, *TABLE_SUFFIXES) and (not folder or len(owners.get(folder, ())) > 1):
            for table in read_tables(files, file, options.columns):
                if is_gradebook(table) or (table.has("student") and table.columns.keys() & {"score", "passed"}):
                    found.append((folder, table))
                else:
                    account.notes.append(f"{table.name} has no known student and score columns, and was not read.")
    return found


def join_scores(records: Sequence[Record], scores: ScoreTable, options: ReadOptions, account: Account) -> list[Record]:
    """Where a student has more rows than code, the code is that of the last attempts."""
    folder, table = scores
    inside = _in_order([record for record in records if record.path.startswith(folder)], options)
    rows = score_rows(table, {name for record in inside for name in _labels(record)}, options)
    rows = _identified(rows, table.name, account)
    histories: defaultdict[tuple[str, str, str], list[Record]] = defaultdict(list)
    for row in _in_order(rows, options):
        histories[row.student, row.assignment, row.problem].append(row)
    attempts: defaultdict[tuple[str, str], defaultdict[str, list[Record]]] = defaultdict(lambda: defaultdict(list))
    for record in inside:
        attempts[record.assignment, record.problem][record.student].append(record)
    scored = list(dict.fromkeys((row.assignment, row.problem) for row in rows))
    is_one_whole = len(scored) == 1 == len({_labels(record)[-1] for record in inside})
    joined = [record for record in records if not record.path.startswith(folder)]
    used = set()
    for by_student in attempts.values():
        sample = next(iter(by_student.values()))[0]
        task = _task_of(sample, scored, table.name) or (scored[0] if is_one_whole else None)
        for student, own in by_student.items():
            if task:
                used.add((student, *task))
                own = _aligned([_labelled(record, task) for record in own], histories.get((student, *task), []))
            joined += own
    if not used & histories.keys():
        raise ExportError(
            f"no row of {table.name} matches a problem: it has {scored[0][1]!r} where the code has "
            f"{inside[0].problem!r}; --column problem=HEADING chooses another column"
        )
    account.notes.append(f"The scores are from {table.name}.")
    # Such a row is an attempt whose code was not kept, unless a gradebook holds it for work that never came.
    unused = [row for key, history in histories.items() if key not in used for row in history]
    if stray := sum(not (row.time or row.attempt) and not says_nothing(row.score) for row in unused):
        account.left_out["a score for which there is no code"] += stray
    return joined + [row for row in unused if row.time or row.attempt]


def _in_order(records: Sequence[Record], options: ReadOptions) -> list[Record]:
    return [records[at] for at in in_order(records, times(records, options.date_order), Account())]


def _labels(record: Record) -> list[str]:
    return [name for name in (record.problem, record.part, *record.wholes, record.assignment) if name]


def _identified(rows: Sequence[Record], table: str, account: Account) -> list[Record]:
    rows = [row for row in rows if str(row.who)]
    students, unclear = match((row.who for row in rows), account.people)
    if unclear:
        place = next(row.place for row in rows if row.who == unclear[0])
        raise ExportError(
            f"{place}: {unclear[0]} could be more than one student; give the table a column with the export's ids "
            "or emails, and name it with --column student=HEADING"
        )
    if not students:
        example = (
            f": it has {rows[0].who} where the code has {next(iter(account.people.values()), 'nobody')}" if rows else ""
        )
        raise ExportError(
            f"no row of {table} matches a student{example}; --column student=HEADING chooses another column"
        )
    for who, student in students.items():
        account.people[student] = merged(account.people[student], who)
    strangers = [
        row.who
        for row in rows
        if row.who not in students and not (says_nothing(row.score) and says_nothing(row.verdict))
    ]
    account.unmatched[f"Scored in {table}, with no code"] = tuple(dict.fromkeys(strangers))
    return [replace(row, student=students[row.who]) for row in rows if row.who in students]


def _task_of(record: Record, scored: Sequence[tuple[str, str]], table: str) -> tuple[str, str] | None:
    """The table's assignment and problem that score the record: its own, or else those of the whole that holds it."""
    for name in map(squashed, _labels(record)):
        found = [task for task in scored if squashed(task[1]) == name or (not task[1] and name in squashed(table))]
        if len(found) > 1 or (found and found[0][0] and found[0][0] != found[0][1] and record.assignment):
            known = squashed(record.assignment)
            found = [task for task in found if squashed(task[0]) == known] or found
        if len(found) > 1:
            raise ExportError(
                f"{table} has {found[0][1]} in several assignments; put the code in a folder for each, named as there"
            )
        if found:
            return found[0]
    return None


def _labelled(record: Record, task: tuple[str, str]) -> Record:
    assignment, problem = task
    is_own = not record.part or squashed(problem) in (squashed(record.problem), squashed(record.part))
    if is_own:
        return replace(record, problem=problem or record.problem, assignment=assignment or record.assignment, part="")
    return record


def _aligned(attempts: Sequence[Record], rows: Sequence[Record]) -> list[Record]:
    if not rows:
        return list(attempts)
    code, marks = _by_number(attempts), _by_number(rows)
    if len(code) < len(attempts) or len(marks) < len(rows):
        code, marks = ({float(at - len(side)): record for at, record in enumerate(side)} for side in (attempts, rows))
    aligned = []
    for position, at in enumerate(sorted(code.keys() | marks.keys()), 1):
        record = code.get(at) or replace(attempts[0], code="", files={}, starter=(), time="")
        if row := marks.get(at):
            record = replace(record, place=row.place, time=record.time or row.time, tests=())
            record.score, record.maximum, record.verdict = row.score, row.maximum, row.verdict
        aligned.append(replace(record, attempt=str(position), order=row.order if row else ""))
    return aligned


def _by_number(records: Sequence[Record]) -> dict[float, Record]:
    return {attempt: record for record in records if (attempt := number(record.attempt)) is not None}
