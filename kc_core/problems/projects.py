"""The files of one project, and how a folder's files fall into projects."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from kc_core.java.survey import survey
from kc_core.problems.console.sessions import Session

_MOST_UNCONNECTED = 20  # files; more than this in one folder, with nothing to link them, are separate exercises


@dataclass(frozen=True)
class ProjectFiles:
    """Texts by their path within the project."""

    sources: Mapping[str, str]
    tests: Mapping[str, str] = field(default_factory=dict)  # JUnit files and their helpers
    pairs: tuple[Session, ...] = ()  # from `.in` and `.out` files
    folders: tuple[str, ...] = ()  # the names of the folders around it, the nearest first
    data: Mapping[str, str] = field(default_factory=dict)  # other files that the code names, for tests to read

    @staticmethod
    def of_text(text: str) -> ProjectFiles:
        return ProjectFiles({"": text})


def is_test_file(path: str, text: str) -> bool:
    return "/src/test/" in f"/{path}" or survey(text).is_test


def split_projects(everything: ProjectFiles) -> list[ProjectFiles]:
    """One project, unless the folder holds several programs or several classes of one name."""
    groups = _groups(everything.sources)
    programs = [group for group in groups if any(survey(everything.sources[name]).has_main for name in group)]
    projects = []
    for group in groups:
        sources = {name: everything.sources[name] for name in sorted(group)}
        tests = everything.tests if len(groups) == 1 else _tests_of(sources, everything.tests)
        projects.append(
            replace(everything, sources=sources, tests=tests, pairs=everything.pairs * (programs == [group]))
        )
    return projects


def _groups(sources: Mapping[str, str]) -> list[frozenset[str]]:
    with_classes = [name for name, text in sources.items() if survey(text).classes]
    mains = [name for name, text in sources.items() if survey(text).has_main]
    if len(mains) <= 1 and _may_merge(with_classes, sources):
        together = _reach([*with_classes, *mains], sources)
        return [*([together] if together else []), *(frozenset({name}) for name in sources if name not in together)]
    groups = _widest(_reach([name], sources) for name in mains)
    rest = [name for name in sources if not any(name in group for group in groups)]
    if (classes := [name for name in rest if name in with_classes]) and _may_merge(classes, sources):
        groups.append(_reach(classes, sources))
    return _widest([*groups, *(_reach([name], sources) for name in rest)])


def _may_merge(names: list[str], sources: Mapping[str, str]) -> bool:
    surveys = [survey(sources[name]) for name in names]
    declared = Counter((each.package, name) for each in surveys for name in each.classes)
    return len(names) <= _MOST_UNCONNECTED and all(count == 1 for count in declared.values())


def _reach(start: Iterable[str], sources: Mapping[str, str]) -> frozenset[str]:
    """These files and all that they use. Of several that declare a class, the one named after it is meant."""
    found = list(dict.fromkeys(start))
    for name in found:
        own = survey(sources[name])
        declared = frozenset().union(*(survey(sources[each]).classes for each in found))
        wanted = own.words - declared
        declaring = [other for other, text in sources.items() if survey(text).classes & wanted]
        for other in sorted(declaring, key=lambda other: PurePosixPath(other).stem not in wanted):
            theirs = survey(sources[other])
            is_meant = PurePosixPath(other).stem in wanted or not theirs.has_main
            if is_meant and not theirs.classes & declared:
                found.append(other)
                declared |= theirs.classes
    return frozenset(found)


def _widest(groups: Iterable[frozenset[str]]) -> list[frozenset[str]]:
    distinct = list(dict.fromkeys(groups))
    return [group for group in distinct if not any(group < other for other in distinct)]


def _tests_of(sources: Mapping[str, str], tests: Mapping[str, str]) -> dict[str, str]:
    classes = frozenset().union(*(survey(text).classes for text in sources.values()))
    own = {name: text for name, text in tests.items() if survey(text).words & classes}
    return own and own | {name: text for name, text in tests.items() if not survey(text).is_test}
