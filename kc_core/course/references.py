"""An instructor's folders: reference solutions, and tests, with a subfolder for each problem."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType

from kc_core.errors import KcError
from kc_core.exports.submissions import Submission
from kc_core.java.outline import outline
from kc_core.java.project import Project
from kc_core.java.survey import survey
from kc_core.problems.console.sessions import Session
from kc_core.problems.folders import FoundProject, ProjectFinder, java_files, read_pairs, read_text
from kc_core.problems.projects import is_test_file

SOLUTIONS_LAYOUT = "it needs one subfolder of .java files for each problem"
TESTS_LAYOUT = "it needs one subfolder for each problem, with JUnit files or pairs such as 1.in and 1.out"


class SolutionsError(KcError):
    """A folder of reference solutions or of tests cannot be used."""


@dataclass(frozen=True)
class Tests:
    files: dict[str, str]
    pairs: tuple[Session, ...]


NO_TESTS: Mapping[str, Tests] = MappingProxyType({})


@dataclass(frozen=True)
class References:
    """By problem name. `skipped` has a sentence for each file or folder that cannot be used."""

    solutions: dict[str, list[Submission]] = field(default_factory=dict)
    tests: dict[str, Tests] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)


def read_references(solutions: Path | None, tests: Path | None) -> References:
    """Raises SolutionsError where a folder has nothing that can be used."""
    found = References()
    if solutions:
        _read_solutions(solutions, found)
        if not found.solutions:
            raise SolutionsError("; ".join(found.skipped) or f"{solutions} has no .java files: {SOLUTIONS_LAYOUT}")
    if tests:
        _read_tests(tests, found)
        if not found.tests:
            raise SolutionsError(f"{tests} has no tests: {TESTS_LAYOUT}")
    return found


def _subfolders(folder: Path, layout: str) -> list[Path]:
    if not folder.is_dir():
        raise SolutionsError(f"{folder} is not a folder: {layout}")
    return [child for child in sorted(folder.iterdir()) if child.is_dir() and not child.name.startswith(".")]


def _read_solutions(folder: Path, found: References) -> None:
    for child in _subfolders(folder, SOLUTIONS_LAYOUT):
        for files in _solutions_in(child, found.skipped):
            _add(child.name, child, files, found)
    for file in java_files(folder, deep=False):  # a file that stands alone can only be a problem of its own
        try:
            if not survey(text := read_text(file)).is_test:
                _add(file.stem, file, {file.name: text}, found)
        except (KcError, OSError) as error:
            found.skipped.append(f"{file}: {error}")


def _add(name: str, place: Path, files: Mapping[str, str], found: References) -> None:
    project = Project.parse(files)
    for error in project.typed.errors[:1]:
        file, span = project.locate(error.span)
        line = files[file].count("\n", 0, span.start) + 1
        found.skipped.append(f"{place}: {file} does not compile: line {line}: {error.sentence}")
        return
    own = found.solutions.setdefault(name, [])
    own.append(Submission(str(len(own)), name, 1, "\n".join(files.values()), 1.0, True, files=tuple(files.items())))


def _solutions_in(folder: Path, skipped: list[str]) -> list[Mapping[str, str]]:
    """A file for each solution, or a subfolder for each, or the files of one."""
    finder = ProjectFinder()
    by_root: dict[Path, dict[FoundProject, None]] = {}
    for file in java_files(folder):
        try:
            project = finder.project_of(file)
        except (KcError, OSError) as error:
            skipped.append(f"{file}: {error}")
            continue
        if project.files.sources:
            by_root.setdefault(project.root, {})[project] = None
    solutions: list[Mapping[str, str]] = []
    for root, projects in by_root.items():
        sources = [project.files.sources for project in projects]
        if root.name != folder.name:
            solutions.append({name: text for files in sources for name, text in files.items()})
        else:
            solutions += [part for files in sources for part in _alternatives(files)]
    return solutions


def _alternatives(files: Mapping[str, str]) -> list[Mapping[str, str]]:
    """Files that never mention each other and have a method's name in common are solutions of their own."""
    surveys = {name: survey(text) for name, text in files.items()}
    are_linked = any(a.words & b.classes for a in surveys.values() for b in surveys.values() if a is not b)
    methods = [{method.name for method in outline(text)} - {"toString", "equals"} for text in files.values()]
    has_constructors = any(
        f"{name}(" in files[file].replace(" ", "") for file in files for name in surveys[file].classes
    )
    if are_linked or has_constructors or not set.intersection(*methods):
        return [files]
    return [{name: text} for name, text in files.items()]


def _read_tests(folder: Path, found: References) -> None:
    for child in _subfolders(folder, TESTS_LAYOUT):
        try:
            texts = {file.relative_to(child).as_posix(): read_text(file) for file in java_files(child)}
        except (KcError, OSError) as error:
            found.skipped.append(f"{child}: {error}")
            continue
        # Only tests go into the model, never a solution that lies beside them.
        files = {name: text for name, text in texts.items() if is_test_file(name, text)}
        if (pairs := read_pairs(child.rglob("*.in"))) or files:
            found.tests[child.name] = Tests(files, pairs)
        else:
            found.skipped.append(f"{child} has no JUnit file, and no pair such as 1.in and 1.out")
