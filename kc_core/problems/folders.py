"""Finds a file's project on disk: a Maven or Gradle layout, a `src` folder, packages, or a plain folder."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from types import MappingProxyType

from kc_core.errors import KcError
from kc_core.files import decode
from kc_core.java.survey import survey
from kc_core.java.syntax import MAX_SOURCE_CHARACTERS, check_size
from kc_core.problems.console.sessions import Session
from kc_core.problems.data_files import read_data_files
from kc_core.problems.projects import ProjectFiles, is_test_file, split_projects

MAX_PROJECT_FILES = 500
MAX_PAIRS = 200
_NAMED_FOLDERS = 2
_TEST_FOLDERS = ("test", "tests")
_OUTPUT_SUFFIXES = (".out", ".ans", ".expected")

Stamps = dict[Path, tuple[int, int]]


@dataclass(frozen=True, eq=False)
class FoundProject:
    root: Path
    files: ProjectFiles

    def name_of(self, file: Path) -> str:
        return absolute(file).relative_to(self.root).as_posix()

    @cached_property
    def texts(self) -> dict[Path, str]:
        return {self.root / name: text for name, text in {**self.files.sources, **self.files.tests}.items()}

    @property
    def paths(self) -> set[Path]:
        """Its files, and the folders in which a new one would show."""
        files = [*self.texts, *(self.root / name for name in self.files.data)]
        return {self.root, *files, *(path.parent for path in files)}


class ProjectFinder:
    """Reads each folder once, so make a new one when files may have changed."""

    def __init__(self, unsaved: Mapping[Path, str] = MappingProxyType({})) -> None:
        """`unsaved` holds an editor's texts, which stand in for the files."""
        self._texts = {absolute(path): text for path, text in unsaved.items()}
        self._projects: dict[Path, list[FoundProject]] = {}

    def project_of(self, file: Path) -> FoundProject:
        """For a test file, the project that it tests. Raises KcError or OSError where the file cannot be read."""
        file = absolute(file)
        root = self._root_of(file)
        if root not in self._projects:
            self._projects[root] = [FoundProject(root, files) for files in split_projects(self._gather(root, file))]
        name, text = file.relative_to(root).as_posix(), self.text_of(file)
        for project in self._projects[root]:
            if name in project.files.sources or name in project.files.tests:
                return project
        alone = ProjectFiles({}, {name: text}) if is_test_file(name, text) else ProjectFiles({name: text})
        return FoundProject(root, alone)

    def text_of(self, file: Path) -> str:
        file = absolute(file)
        if file not in self._texts:
            self._texts[file] = read_text(file)
        return self._texts[file]

    def _root_of(self, file: Path) -> Path:
        about, folder = survey(self.text_of(file)), file.parent
        if about.package and folder.parts[-len(about.package) :] == about.package:
            folder = folder.parents[len(about.package) - 1]
        if folder.parts[-3:] in (("src", "main", "java"), ("src", "test", "java")):
            return folder.parents[2]
        if folder.parts[-2:] in (("src", "main"), ("src", "test")):
            return folder.parents[1]
        return folder.parent if folder.name == "src" or (folder.name in _TEST_FOLDERS and about.is_test) else folder

    def _gather(self, root: Path, first: Path) -> ProjectFiles:
        """Only the folders that a project can use are searched, since the root may be a whole home folder."""
        texts: dict[str, str] = {}
        searched: set[str] = set()
        queue = [first, *(path for path in self._texts if path.parent == root), *java_files(root, deep=False)]
        for file in islice(queue, 2 * MAX_PROJECT_FILES):
            try:
                if self._root_of(file) != root or file.name in ("module-info.java", "package-info.java"):
                    continue
            except (KcError, OSError):
                continue  # a neighbour that cannot be read is reported when it is asked about
            texts[file.relative_to(root).as_posix()] = text = self.text_of(file)
            about = survey(text)
            tops = {"src", *_TEST_FOLDERS, *about.package[:1], *(name.partition(".")[0] for name in about.imports)}
            for top in sorted(tops - searched):
                queue += islice(java_files(root / top), MAX_PROJECT_FILES)
            searched |= tops
        tests = {name: text for name, text in sorted(texts.items()) if is_test_file(name, text)}
        sources = {name: text for name, text in sorted(texts.items()) if name not in tests}
        places = [root.glob("*.in"), *((root / name).rglob("*.in") for name in (*_TEST_FOLDERS, "src/test"))]
        folders = tuple(folder.name for folder in [root, *root.parents][:_NAMED_FOLDERS])
        pairs = read_pairs(path for place in places for path in place)
        data = read_data_files(root, texts.values()) if tests or pairs else {}
        return ProjectFiles(sources, tests, pairs, folders, data)


def absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (resolve would follow links out of the project)


def stamps(paths: Iterable[Path]) -> Stamps:
    """These differ once any of the files has been saved, made or removed."""
    found = {}
    for path in paths:
        with contextlib.suppress(OSError, ValueError):
            status = path.stat()
            found[path] = status.st_mtime_ns, status.st_size
    return found


def java_files(folder: Path, deep: bool = True) -> Iterator[Path]:
    """In name order, without those in hidden folders."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if deep and not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if name.lower().endswith(".java") and name[0] != ".")


def read_text(file: Path) -> str:
    with file.open("rb") as opened:
        text = decode(opened.read(4 * MAX_SOURCE_CHARACTERS + 4))
    check_size(text)
    if "\0" in text:
        raise KcError("this is not text: it is binary")
    return text


def read_pairs(inputs: Iterable[Path]) -> tuple[Session, ...]:
    """The shortest first. An input without its output is no test, nor is one past the size limit."""
    pairs = []
    for given in sorted(islice(inputs, MAX_PAIRS)):
        expected = next((path for path in map(given.with_suffix, _OUTPUT_SUFFIXES) if path.is_file()), None)
        try:
            if expected:
                typed, printed = (
                    "".join(f"{line}\n" for line in read_text(path).splitlines()) for path in (given, expected)
                )
                pairs.append(Session(typed, printed))
        except (KcError, OSError):
            continue
    return tuple(sorted(pairs, key=lambda pair: pair.size))
