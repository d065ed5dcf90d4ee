"""ProgSnap2: a main table of events, with the code in a table or in a folder for each code state."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from kc_core.errors import ExportError
from kc_core.exports.files import Files, has_suffix
from kc_core.exports.one_table import table_records
from kc_core.exports.options import ReadOptions
from kc_core.exports.projects import fill_code
from kc_core.exports.records import Account, Record, is_blank, label, number
from kc_core.exports.scores import verdict
from kc_core.exports.tables import Table, read_tables

MAIN_TABLE = "maintable.csv"
_SUBMIT, _RUN, _COMPILE_ERROR = "submit", "run.program", "compile.error"


def read_progsnap2(files: Files, main: str, name: str, options: ReadOptions, account: Account) -> list[Record]:
    folder = main[: -len(MAIN_TABLE)]
    inside = {path[len(folder) :].lower(): path for path in files.names if path.startswith(folder)}
    table = read_tables(files, main, options.columns)[0]
    table.require("student")
    if "datasetmetadata.csv" in inside:
        metadata = read_tables(files, inside["datasetmetadata.csv"], {})[0]
        account.simulated = any(row[0].lower() == "x-simulated" and any(map(verdict, row[1:])) for row in metadata.rows)
    events = table_records(table, options)
    for event, zone, client_time in zip(
        events, table.headed("ServerTimezone"), table.headed("ClientTimestamp"), strict=True
    ):
        if not table.columns.keys() & {"problem", "assignment"}:
            event.problem = name
        event.problem = event.problem or event.assignment
        if not event.time:
            event.time = client_time
        elif zone.startswith(("+", "-")) and event.time[-3:-2] == ":" and event.time.count(":") == 2:
            event.time += zone
    states = list(map(label, table.headed("CodeStateID")))
    attempts = _attempts(events, states, table, account)
    if "code" in table.columns:
        return [events[row] for row in attempts]
    code = _code_states(files, inside, {states[row] for row in attempts}, main)
    return fill_code([(events[row], code.get(states[row], {})) for row in attempts], account)


def _attempts(events: Sequence[Record], states: Sequence[str], table: Table, account: Account) -> list[int]:
    """The rows that are attempts: for each problem, its Submit events, or its runs where those carry the scores."""
    kinds = [kind.strip().lower() or _SUBMIT for kind in table.headed("EventType")]
    scored = {(event.problem, kind) for event, kind in zip(events, kinds, strict=True) if not is_blank(event.score)}
    submitted = {event.problem for event, kind in zip(events, kinds, strict=True) if kind == _SUBMIT}
    about: defaultdict[tuple[str, str, str], list[int]] = defaultdict(list)
    for row, event in enumerate(events):
        about[event.student, event.problem, states[row]].append(row)
    attempts = []
    for (_, problem, _), rows in about.items():
        by_runs = problem not in submitted or ((problem, _RUN) in scored and (problem, _SUBMIT) not in scored)
        chosen = [row for row in rows if kinds[row] == (_RUN if by_runs else _SUBMIT)]
        errors = [row for row in rows if kinds[row] == _COMPILE_ERROR]
        if by_runs and not chosen:  # code that does not compile is never run, but it was an attempt
            chosen = [row for row in rows if kinds[row] == _SUBMIT] or errors[:1]
        for row in chosen:
            if is_blank(events[row].score):
                marks = [mark for other in rows if (mark := number(events[other].score)) is not None]
                events[row].score = str(fmean(marks)) if marks else "fail" if errors else ""
        attempts += chosen
    if others := len(events) - len(attempts):
        account.left_out["an event that is not an attempt, such as Compile"] += others
    return sorted(attempts)


def _code_states(files: Files, inside: dict[str, str], wanted: set[str], main: str) -> dict[str, dict[str, str]]:
    """The Java files of each code state."""
    code: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for place in ("codestates/codestates.csv", "linktables/codestates.csv", "codestates.csv"):
        if place in inside:
            table = read_tables(files, inside[place], {})[0]
            table.require("code")
            states = map(label, table.headed("CodeStateID", "ID"))
            for state, section, text in zip(states, table.cells("file"), table.cells("code"), strict=True):
                if "." not in section or has_suffix(section, ".java"):
                    code[state][section] = text
            return code
    state_of = {
        path: label(path[-len(place) :].split("/")[1])
        for place, path in inside.items()
        if place.startswith("codestates/") and place.count("/") > 1 and place.endswith(".java")
    }
    if not state_of:
        raise ExportError(f"{main} has no code beside it: neither CodeStates/CodeStates.csv nor CodeStates/ID/*.java")
    for path, text in files.texts(path for path, state in state_of.items() if state in wanted).items():
        code[state_of[path]][path] = text
    return code
