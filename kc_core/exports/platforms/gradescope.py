"""Gradescope: a folder for each final submission, and submission_metadata.yml with the history of results.

The results follow its autograder specification, in which a test's score, maximum and status are each optional.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import yaml

from kc_core.errors import ExportError, LimitError
from kc_core.exports.files import Files, has_suffix
from kc_core.exports.records import Account, Covers, Record, TestResult, counted, label, number
from kc_core.exports.submissions import Person

MAX_NESTING = 50
_DOCUMENT_MARK = re.compile(r"^(?:---|\.\.\.)[ \t\r]*$", re.M)  # Gradescope writes these between submissions


def read_gradescope(files: Files, metadata_files: Sequence[str], name: str, account: Account) -> list[Record]:
    """Each metadata file is one assignment, which is named after its folder."""
    records = []
    for path, text in files.texts(metadata_files).items():
        folder = path[: path.rfind("/") + 1]
        assignment = label(folder[:-1].rpartition("/")[2] or name)
        code: defaultdict[str, dict[str, str]] = defaultdict(dict)
        java = files.texts(n for n in files.names if n.startswith(folder) and has_suffix(n, ".java"))
        for file, source in java.items():
            key, _, inside = file[len(folder) :].partition("/")
            code[key][inside] = source
        entries = _load(text, path)
        _check_expansion(entries, len(text), path)
        if stray := len(code.keys() - entries.keys()):
            account.left_out["a folder that submission_metadata.yml does not list"] += stray
        marking = _Marking(list(entries.values()))
        for key, entry in entries.items():
            for attempt in (*_items(entry, "history"), entry):
                record = Record(f"{path}, {key}", Person(), assignment, assignment=assignment, covers=Covers.ASSIGNMENT)
                record.time, record.path = _text(attempt, "created_at"), f"{folder}{key}/"
                record.files = code[key] if attempt is entry else {}
                marking.score(record, attempt)
                records += [replace(record, who=who) for who in _submitters(entry) or [Person()]]
    if earlier := sum(not record.files for record in records):
        account.notes.append(f"Gradescope keeps only the final code, so {counted(earlier, 'attempt')} came without it.")
    return records


class _Marking:
    """How one assignment was scored. Its tests count where it has any, since the total may be rescaled or penalised."""

    def __init__(self, entries: Sequence[Any]) -> None:
        runs = [_get(attempt, "results") for entry in entries for attempt in (*_items(entry, "history"), entry)]
        self._worth: dict[str, float] = {}  # the most that each test gave
        tests = [test for run in runs for test in _items(run, "tests")]
        for test in tests:
            name = _text(test, "name")
            self._worth[name] = max(self._worth.get(name, 0), _number(test, "score") or 0)
        self._has_tests = any(_number(test, "max_score") or _text(test, "status") for test in tests)
        self._has_totals = any(_total(run) for run in runs)
        totals = Counter(sum(test.maximum for test in self._tests(entry)) for entry in entries)
        self._maximum = max(totals.keys() - {0}, key=lambda total: (totals[total], total), default=0)

    def score(self, record: Record, attempt: Any) -> None:
        total = _total(_get(attempt, "results"))
        record.tests = self._tests(attempt)
        if maximum := sum(test.maximum for test in record.tests):  # a run that stopped early lists fewer tests
            record.score, record.maximum = (
                str(sum(test.points for test in record.tests)),
                str(max(maximum, self._maximum)),
            )
        elif self._has_tests:  # 0 is how an autograder reports code that does not compile
            record.score = "fail" if total == 0 and _text(attempt, "status") in ("", "processed") else ""
        elif self._has_totals:
            record.score = "" if total is None else str(total)
        elif by_hand := _number(attempt, "score"):  # 0 is also what work has before it is marked
            record.score = str(by_hand)

    def _tests(self, attempt: Any) -> tuple[TestResult, ...]:
        tests = _items(_get(attempt, "results"), "tests") if self._has_tests else []
        results = [_result(test, self._worth) for test in tests]
        if not any(self._worth.values()) and not any(result.maximum for result in results):  # statuses alone
            stated = [r for r, test in zip(results, tests, strict=True) if _text(test, "status")]
            return tuple(result._replace(points=float(not result.failed), maximum=1) for result in stated)
        return tuple(results)


def _result(test: Any, worth: Mapping[str, float]) -> TestResult:
    """Extra credit does not make up for another test, and a penalty is no failed test."""
    name, status, maximum, points = (
        _text(test, "name"),
        _text(test, "status"),
        _number(test, "max_score"),
        _number(test, "score"),
    )
    maximum = worth[name] if maximum is None else maximum
    if points is None:
        points = maximum if status == "passed" else 0
    return TestResult(name, min(max(points, 0), maximum), maximum, status == "failed" and points >= 0)


def _total(run: Any) -> float | None:
    scores = [score for test in _items(run, "tests") if (score := _number(test, "score")) is not None]
    total = _number(run, "score")
    return sum(scores) if total is None and scores else total


def _submitters(entry: Any) -> list[Person]:
    return [
        Person(label(_text(member, "sid")), label(_text(member, "name")), _text(member, "email").strip().lower())
        for member in _items(entry, "submitters")
    ]


def _load(text: str, path: str) -> dict[str, Any]:
    """Every value stays text, so no tag in the file can build an object."""
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    text = _DOCUMENT_MARK.sub("", text)
    try:
        depth = 0
        for event in yaml.parse(text, loader):  # the loader recurses in C, where too deep a file would crash it
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING:
                raise LimitError(f"{path} is nested deeper than the limit of {MAX_NESTING} levels")
        entries = yaml.load(text, loader)
    except yaml.YAMLError as error:
        raise ExportError(f"{path} is damaged: {' '.join(str(error).split())}") from error
    if not isinstance(entries, dict):
        raise ExportError(f"{path} does not list any submissions")
    return entries


def _check_expansion(entries: dict[str, Any], size: int, path: str) -> None:
    """Written out in full, each attempt and test takes several characters; aliases could multiply them without end."""
    for entry in entries.values():
        for attempt in (*_items(entry, "history"), entry):
            size -= (1 + len(_items(_get(attempt, "results"), "tests"))) * (1 + len(_items(entry, "submitters")))
            if size < 0:
                raise LimitError(f"{path} uses aliases to list more attempts and tests than it has characters")


def _get(entry: Any, key: str) -> Any:
    """Ruby writes its own keys with a leading colon, and the autograder's without."""
    return entry.get(f":{key}", entry.get(key)) if isinstance(entry, dict) else None


def _text(entry: Any, key: str) -> str:
    value = _get(entry, key)
    return value if isinstance(value, str) and value not in ("~", "null") else ""


def _items(entry: Any, key: str) -> list[Any]:
    value = _get(entry, key)
    return value if isinstance(value, list) else []


def _number(entry: Any, key: str) -> float | None:
    return number(_text(entry, key))
