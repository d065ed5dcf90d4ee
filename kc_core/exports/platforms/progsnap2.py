"""ProgSnap2, by its specification and its toolkit's writers: a main table of events, and the code of each state."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from kc_core.errors import ExportError
from kc_core.exports.files import Files, has_suffix
from kc_core.exports.one_table import table_records
from kc_core.exports.options import ReadOptions
from kc_core.exports.records import Account, Record, TestResult, is_blank, label, number
from kc_core.exports.scores import verdict
from kc_core.exports.submissions import Person
from kc_core.exports.tables import Table, read_tables
from kc_core.exports.times import joined

MAIN_TABLE = "maintable.csv"
_SUBMIT, _RUN, _TEST, _GRADE, _COMPILE_ERROR = "submit", "run.program", "run.test", "feedback.grade", "compile.error"
_UNKNOWN = "UNKNOWN"
_UNNAMED_FILE = "default.txt"
# An order that starts again with anything else, such as a session, cannot sort a student's attempts at a problem.
_WIDE_SCOPES = frozenset({"subjectid", "problemid", "assignmentid", "courseid", "coursesectionid", "termid", ""})


class _Event(NamedTuple):
    record: Record
    kind: str
    id: str
    parent: str
    state: str
    execution: str
    test: str
    result: str


def read_progsnap2(files: Files, main: str, name: str, options: ReadOptions, account: Account) -> list[Record]:
    folder = main[: -len(MAIN_TABLE)]
    inside = {path[len(folder) :].lower(): path for path in files.names if path.startswith(folder)}
    metadata = _metadata(files, inside.get("datasetmetadata.csv"))
    form = metadata.get("codestaterepresentation", "git" if "codestates/head" in inside else "")
    table = read_tables(files, main, options.columns)[0]
    if form in ("git", "keystroke") and "code" not in table.columns:
        raise ExportError(
            f"{main} keeps its code in ProgSnap2's {form.title()} form, which is not read; "
            "export it in the Table or Directory form"
        )
    table.require("student")
    account.simulated, account.labels_are_unique = bool(verdict(metadata.get("x-simulated", ""))), True
    events = _events(table, name, options)
    _settle_order(events, table, metadata, account)
    attempts = _attempts(events)
    if others := len(events) - len(attempts):
        account.left_out["an event that is not an attempt, such as Compile"] += others
    if "code" not in table.columns:
        tables = [
            inside[place]
            for place in ("codestates/codestates.csv", "linktables/codestates.csv", "codestates.csv")
            if place in inside
        ]
        states = _from_table(files, tables[0], attempts) if tables else _from_folders(files, folder, attempts, main)
        for attempt, code in zip(attempts, states, strict=True):
            if len(code) == 1 and code.keys() & {"", _UNNAMED_FILE}:
                [attempt.record.code] = code.values()
            else:
                attempt.record.files = code
    return [attempt.record for attempt in attempts]


def _metadata(files: Files, path: str | None) -> dict[str, str]:
    table = read_tables(files, path, {})[0] if path else None
    rows = [table.headings, *table.rows] if table else []
    return {row[0].strip().lower(): row[1].strip().lower() for row in rows if len(row) > 1}


def _events(table: Table, name: str, options: ReadOptions) -> list[_Event]:
    ids = [
        ["" if is_blank(cell) else label(cell) for cell in table.headed(heading)]
        for heading in ("EventID", "ParentEventID", "CodeStateID", "ExecutionID", "TestID", "ExecutionResult")
    ]
    kinds = [
        _COMPILE_ERROR if kind.strip() == "Compile" and result.strip() == "Error" else kind.strip().lower() or _SUBMIT
        for kind, result in zip(table.headed("EventType"), table.headed("CompileResult"), strict=True)
    ]
    events = list(map(_Event._make, zip(table_records(table, options), kinds, *ids, strict=True)))
    clocks = [
        map(joined, [""] * len(events), table.headed(f"{side}Timestamp"), table.headed(f"{side}Timezone"))
        for side in ("Server", "Client")
    ]
    for event, server, client, message in zip(events, *clocks, table.headed("InterventionMessage"), strict=True):
        record = event.record
        record.problem = (
            record.problem or record.assignment or ("" if table.has("problem") or table.has("assignment") else name)
        )
        record.is_logged = event.kind == _SUBMIT
        if "time" not in options.columns:
            record.time = server or client or record.time
        if record.who.id == _UNKNOWN:
            record.who = Person()
        if event.kind == _GRADE and is_blank(record.score) and number(message) is not None:
            record.score = message
        if event.kind == _TEST and is_blank(record.score) and event.result:
            record.score = "1" if event.result.lower() == "success" else "0"
    return events


def _settle_order(events: Sequence[_Event], table: Table, metadata: Mapping[str, str], account: Account) -> None:
    scope = metadata.get("eventorderscope")
    is_wide = set(re.split(r"[\s;,]+", metadata.get("eventorderscopecolumns", ""))) <= _WIDE_SCOPES
    if scope is None:  # the clocks of students' own computers are the least to be trusted
        account.order_outranks_time = not any(table.headed("ServerTimestamp")) and any(table.cells("order"))
    elif scope == "global" or (scope == "restricted" and is_wide):
        account.order_outranks_time = any(table.cells("order"))
    else:
        for event in events:
            event.record.order = ""


def _attempts(events: Sequence[_Event]) -> list[_Event]:
    """For each problem, its Submit events, or its runs where it has none or only those carry the scores."""
    scored = {(event.record.problem, event.kind) for event in events if not is_blank(event.record.score)}
    submitted = {event.record.problem for event in events if event.kind == _SUBMIT}
    attempts = []
    for group in _groups(events):
        problem = next((event.record.problem for event in group if event.record.problem), "")
        by_runs = problem not in submitted or ((problem, _RUN) in scored and (problem, _SUBMIT) not in scored)
        of_kind = {
            kind: [event for event in group if event.kind == kind] for kind in (_SUBMIT, _RUN, _TEST, _COMPILE_ERROR)
        }
        chosen = of_kind[_SUBMIT]
        if by_runs:  # code that does not compile is never run, but it was an attempt
            chosen = of_kind[_RUN] or chosen or of_kind[_TEST][:1] or of_kind[_COMPILE_ERROR][:1]
        tests = {event.test or at: number(event.record.score) for at, event in enumerate(of_kind[_TEST])}
        marks = [mark for mark in tests.values() if mark is not None]
        given = [
            e.record.score
            for kind in (_SUBMIT, _RUN, _GRADE)
            for e in group
            if e.kind == kind and not is_blank(e.record.score)
        ]
        for event in chosen:
            record = event.record
            if event.kind == _TEST or is_blank(record.score):
                record.score = (
                    given[-1] if given else str(fmean(marks)) if marks else "fail" if of_kind[_COMPILE_ERROR] else ""
                )
            record.tests = tuple(
                TestResult(test.test, 0, 0, True) for test in of_kind[_TEST] if tests.get(test.test) == 0
            )
        attempts += chosen
    position = {id(event): at for at, event in enumerate(events)}
    return sorted(attempts, key=lambda event: position[id(event)])


def _groups(events: Sequence[_Event]) -> list[list[_Event]]:
    """The events about one attempt: an event's children, those of one execution, and otherwise those on one state."""
    by_id = {(event.record.who, event.id): event for event in events if event.id}
    heads = [by_id.get((event.record.who, event.parent), event) for event in events]
    unlinked = {
        (head.record.who, head.record.problem, head.state)
        for head in heads
        if head.kind == _SUBMIT and not head.execution
    }
    parents = {
        id(head) for head, event in zip(heads, events, strict=True) if head is not event and event.kind == _GRADE
    }
    groups: defaultdict[object, list[_Event]] = defaultdict(list)
    for event, head in zip(events, heads, strict=True):
        state = head.record.who, head.record.problem, head.state
        if head.execution and not (head.state and state in unlinked):
            groups[*state[:2], "execution", head.execution].append(event)
        else:
            groups[state if head.state and id(head) not in parents else id(head)].append(event)
    return list(groups.values())


def _from_table(files: Files, path: str, attempts: Sequence[_Event]) -> list[dict[str, str]]:
    table = read_tables(files, path, {})[0]
    table.require("code")
    code: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for state, section, text in zip(
        table.headed("CodeStateID", "ID"), table.cells("file"), table.cells("code"), strict=True
    ):
        if "." not in section or _is_code(section):
            code[label(state)][section] = text
    return [code[attempt.state] if attempt.state else {} for attempt in attempts]


def _from_folders(files: Files, folder: str, attempts: Sequence[_Event], main: str) -> list[dict[str, str]]:
    """The toolkit writes CodeStates/SUBJECT/STATE/; older exports have CodeStates/STATE/."""
    below: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for path in files.names:
        if path.lower().startswith(f"{folder.lower()}codestates/") and _is_code(path):
            parts = path[len(folder) :].split("/")[1:]
            for depth in range(1, len(parts)):
                below["/".join(map(label, parts[:depth]))]["/".join(parts[depth:])] = path
    by_subject = [f"{attempt.record.who.id}/{attempt.state}" for attempt in attempts]
    places = by_subject if any(place in below for place in by_subject) else [attempt.state for attempt in attempts]
    if attempts and not any(place in below for place in places):
        raise ExportError(
            f"{main} has no code beside it: neither CodeStates/CodeStates.csv nor CodeStates/[SUBJECT/]STATE/*.java"
        )
    texts = files.texts({path for place in places for path in below.get(place, {}).values()})
    return [{name: texts[path] for name, path in below.get(place, {}).items()} for place in places]


def _is_code(name: str) -> bool:
    return has_suffix(name, ".java") or name.rpartition("/")[2] == _UNNAMED_FILE
