"""Gradescope: a folder for each final submission, and submission_metadata.yml with the history of scores."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import yaml

from kc_core.errors import ExportError, LimitError
from kc_core.exports.files import Files, has_suffix
from kc_core.exports.options import ReadOptions
from kc_core.exports.projects import Project, fill_code
from kc_core.exports.records import Account, Record, counted, is_blank, label, number

MAX_NESTING = 50
_DOCUMENT_MARK = re.compile(r"^(?:---|\.\.\.)[ \t\r]*$", re.M)  # Gradescope writes these between submissions


def read_gradescope(
    files: Files, metadata_files: Sequence[str], name: str, options: ReadOptions, account: Account
) -> list[Record]:
    """Each metadata file is one assignment, which is named after its folder."""
    projects: list[Project] = []
    namesakes: defaultdict[str, set[str]] = defaultdict(set)
    identities = []
    for path, text in files.texts(metadata_files).items():
        folder = path[: path.rfind("/") + 1]
        assignment = label(folder[:-1].rpartition("/")[2] or name)
        code: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for file, java in files.texts(
            n for n in files.names if n.startswith(folder) and has_suffix(n, ".java")
        ).items():
            code[file[len(folder) :].partition("/")[0]][file] = java
        entries = _load(text, path)
        _check_expansion(entries, len(text), path)
        if stray := len(code.keys() - entries.keys()):
            account.left_out["a folder that submission_metadata.yml does not list"] += stray
        maximum = max(map(_maximum, entries.values()), default=0)
        for key, entry in entries.items():
            for student, identity in list(_submitters(entry)) or [("", "")]:
                namesakes[student].add(identity)
                for attempt in (*_items(entry, "history"), entry):
                    record = Record(f"{path}, {key}", student, assignment, assignment=assignment, is_project=True)
                    record.score, record.time, record.tests = (
                        _score(attempt),
                        _text(attempt, "created_at"),
                        _tests(attempt),
                    )
                    record.maximum = f"{maximum}" if maximum and options.max_score is None else ""
                    projects.append((record, code[key] if attempt is entry else {}))
                    identities.append(identity)
    for (record, _), identity in zip(projects, identities, strict=True):
        if len(namesakes[record.student]) > 1:
            record.student += f" ({identity})"
    if earlier := sum(not files for _, files in projects):
        account.notes.append(f"Gradescope keeps only the final code, so {counted(earlier, 'attempt')} came without it.")
    return fill_code(projects, account)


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
    return value if isinstance(value, str) and value != "~" else ""


def _items(entry: Any, key: str) -> list[Any]:
    value = _get(entry, key)
    return value if isinstance(value, list) else []


def _submitters(entry: Any) -> Iterator[tuple[str, str]]:
    """The name and id of each member of the group."""
    for submitter in _items(entry, "submitters"):
        identity = label(_text(submitter, "sid") or _text(submitter, "email"))
        yield label(_text(submitter, "name")) or identity, identity


def _tests(entry: Any) -> tuple[tuple[str, float, float], ...]:
    return tuple(
        (_text(test, "name"), number(_text(test, "score")) or 0, number(_text(test, "max_score")) or 0)
        for test in _items(_get(entry, "results"), "tests")
    )


def _score(entry: Any) -> str:
    """The autograder's score, which its tests' maximum is for; `:score` adds marks given by hand."""
    if not is_blank(score := _text(_get(entry, "results"), "score")):
        return score
    tests = _tests(entry)
    return str(sum(points for _, points, _ in tests)) if tests else _text(entry, "score")


def _maximum(entry: Any) -> float:
    return sum(maximum for _, _, maximum in _tests(entry))
