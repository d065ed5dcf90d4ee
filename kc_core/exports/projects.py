"""Which of an attempt's Java files are the student's own, which were given, and which are tests."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from kc_core.errors import ExportError
from kc_core.exports.files import has_suffix, open_files
from kc_core.exports.options import ReadOptions
from kc_core.exports.records import Account, Covers, Record, counted
from kc_core.exports.sketch import sketch
from kc_core.java.outline import outline
from kc_core.java.survey import survey

_TEST_NAME = re.compile(r"Test(\w+)\.java|(\w+?)(?:Tests?|Tester)\.java")
_STARTER_STUDENTS = 3
_STARTER_SHARE = 0.8


def read_starter(options: ReadOptions) -> list[str]:
    if options.starter is None:
        return []
    with open_files(options.starter, options.size_limit) as files:
        starter = files.texts(name for name in files.names if has_suffix(name, ".java"))
    if not starter:
        raise ExportError(f"--starter: {options.starter} has no .java file")
    return list(starter.values())


def sort_files(records: Sequence[Record], starter: Sequence[str], account: Account) -> None:
    """Drops tests, and marks as starter code the files that were given or that nearly everyone has unchanged."""
    projects = [record for record in records if record.files]
    students: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    holders: defaultdict[tuple[str, str, str], set[str]] = defaultdict(set)
    tests = 0
    for record in projects:
        sources = {name: text for name, text in sorted(record.files.items()) if not _is_test(name, text, record.files)}
        tests += len(record.files) - len(sources)
        record.files = sources
        students[record.assignment, record.problem].add(record.student)
        for text in sources.values():
            holders[record.assignment, record.problem, text].add(record.student)
    given = set(map(_bare, starter))
    for record in projects:
        task = record.assignment, record.problem
        most = max(_STARTER_STUDENTS, _STARTER_SHARE * len(students[task]))
        common = [name for name, text in record.files.items() if len(holders[*task, text]) >= most]
        if common and record.covers is Covers.COURSE:  # a whole class may solve a small problem alike
            linked, own = links(record.files), record.files.keys() - common
            common = [name for name in common if linked[name] & own or _is_empty(record.files[name])]
        common += [name for name, text in record.files.items() if given and name not in common and _bare(text) in given]
        set_files(record, record.files, common if len(common) < len(record.files) else ())
    for count, kind in ((tests, "test file"), (sum(len(record.starter) for record in projects), "starter file")):
        if count:
            account.notes.append(f"Not counted as evidence: {counted(count, kind)}.")


def set_files(record: Record, files: Mapping[str, str], starter: Sequence[str]) -> Record:
    own = {name: text for name, text in files.items() if name not in starter}
    record.code = "\n".join(own.values())
    record.starter = tuple(name for name in files if name in starter)
    record.files = own | {name: files[name] for name in record.starter}
    return record


def links(files: Mapping[str, str]) -> dict[str, set[str]]:
    """For each file, those that declare a class that it uses, and those that use one of its own."""
    declarers: defaultdict[str, list[str]] = defaultdict(list)
    surveys = {name: survey(text) for name, text in files.items()}
    for name, found in surveys.items():
        for declared in found.classes:
            declarers[declared].append(name)
    linked: dict[str, set[str]] = {name: set() for name in files}
    for name, found in surveys.items():
        for other in (other for word in found.words - found.classes for other in declarers.get(word, ())):
            linked[name].add(other)
            linked[other].add(name)
    return linked


def without_starter(records: Sequence[Record], starter: Sequence[str], account: Account) -> list[Record]:
    """Cuts the given methods out of `code`, but for stubs and for helpers that the student's own code calls."""
    if not starter:
        return list(records)
    methods = [method for text in starter for method in outline(text)]
    given = {_bare(method.unit_text) for method in methods if not ((unit := method.unit()) and unit.is_stub)}
    kept = []
    for record in records:
        methods = outline(record.code)
        written = [method for method in methods if _bare(method.unit_text) not in given]
        needed = {piece for method in written for piece in method.pieces}
        for method in reversed(methods):
            if method.span not in needed:
                record.code = record.code[: method.span.start] + record.code[method.span.end :]
        if written or not methods:
            kept.append(record)
        else:
            account.left_out["nothing but starter code"] += 1
    return kept


def _is_empty(text: str) -> bool:
    return not (sketch(text).methods or sketch(text).texts)


def _bare(code: str) -> str:
    return "".join(code.split())


def _is_test(path: str, text: str, project: Mapping[str, str]) -> bool:
    """A name alone does not make a test: TestScores.java may be the exercise."""
    if "src/test/" in path or (("junit" in text or "Test" in text) and survey(text).is_test):
        return True
    name = _TEST_NAME.fullmatch(path.rpartition("/")[2]) if len(project) > 1 else None
    return name is not None and any(other.rpartition("/")[2] == f"{name[1] or name[2]}.java" for other in project)
