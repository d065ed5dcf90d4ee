"""Several Java files as one submission's code, without test files or starter code."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from kc_core.errors import ExportError
from kc_core.exports.files import has_suffix, open_files
from kc_core.exports.options import ReadOptions
from kc_core.exports.records import Account, Record, counted
from kc_core.java.outline import outline

Project = tuple[Record, Mapping[str, str]]  # an attempt, and its files' text by name

_TEST_CODE = re.compile(r"^[ \t]*(?:import\s+(?:static\s+)?(?:org\.junit|junit|org\.testng)\b|@Test\b)", re.M)
_TEST_NAME = re.compile(r"Test(\w+)\.java|(\w+?)(?:Tests?|Tester)\.java")
_STARTER_STUDENTS = 3
_STARTER_SHARE = 0.8


def fill_code(projects: Sequence[Project], account: Account) -> list[Record]:
    for (record, everything), own in zip(projects, own_files(projects, account), strict=True):
        set_files(record, own, everything)
    return [record for record, _ in projects]


def set_files(record: Record, own: Mapping[str, str], everything: Mapping[str, str]) -> Record:
    given = {n: text for n, text in sorted(everything.items()) if n not in own and not _is_test(n, text, everything)}
    root = len(posixpath.commonprefix([*own, *given]).rpartition("/")[0])
    record.code = "\n".join(own.values())
    record.files = tuple((name[root:].lstrip("/"), text) for name, text in {**own, **given}.items() if name)
    record.starter = tuple(name[root:].lstrip("/") for name in given)
    return record


def own_files(projects: Sequence[Project], account: Account) -> list[Mapping[str, str]]:
    """Each project's files but for tests and starter files, in name order."""
    sources: list[Mapping[str, str]] = [
        {name: files[name] for name in sorted(files) if not _is_test(name, files[name], files)} for _, files in projects
    ]
    own = _without_common_files([record for record, _ in projects], sources)
    everything, without_tests = sum(len(files) for _, files in projects), sum(map(len, sources))
    for count, kind in (
        (everything - without_tests, "test file"),
        (without_tests - sum(map(len, own)), "starter file"),
    ):
        if count:
            account.notes.append(f"Not counted as evidence: {counted(count, kind)}.")
    return own


def _without_common_files(records: Sequence[Record], sources: list[Mapping[str, str]]) -> list[Mapping[str, str]]:
    """A file that nearly every student has, unchanged, beside others, is taken as starter code."""
    if all(len(files) < 2 for files in sources):
        return sources
    students: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    holders: defaultdict[tuple[str, str, str], set[str]] = defaultdict(set)
    for record, files in zip(records, sources, strict=True):
        for text in files.values():
            students[record.assignment, record.problem].add(record.student)
            holders[record.assignment, record.problem, text].add(record.student)
    own: list[Mapping[str, str]] = []
    for record, files in zip(records, sources, strict=True):
        task = record.assignment, record.problem
        common = max(_STARTER_STUDENTS, _STARTER_SHARE * len(students[task]))
        own.append({name: text for name, text in files.items() if len(holders[*task, text]) < common} or files)
    return own


def without_starter(records: Sequence[Record], options: ReadOptions, account: Account) -> list[Record]:
    """Cuts out the methods that `--starter` gave, but for stubs and for helpers that the student's own code calls."""
    if options.starter is None:
        return list(records)
    with open_files(options.starter, options.size_limit) as files:
        starter = files.texts(name for name in files.names if has_suffix(name, ".java")).values()
    if not starter:
        raise ExportError(f"--starter: {options.starter} has no .java file")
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


def _bare(code: str) -> str:
    return "".join(code.split())


def _is_test(path: str, text: str, project: Mapping[str, str]) -> bool:
    """A name alone does not make a test: TestScores.java may be the exercise."""
    if "src/test/" in path or (("junit" in text or "Test" in text) and _TEST_CODE.search(text)):
        return True
    name = _TEST_NAME.fullmatch(path.rpartition("/")[2]) if len(project) > 1 else None
    return name is not None and any(other.rpartition("/")[2] == f"{name[1] or name[2]}.java" for other in project)
