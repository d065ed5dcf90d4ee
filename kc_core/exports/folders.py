"""Plain folders of Java files, which no platform has marked."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import takewhile

from kc_core.exports.homework import NUMBERED
from kc_core.exports.layouts import ATTEMPT, TIMESTAMP, Level, guess_layout, parse_layout
from kc_core.exports.records import Account, Covers, Record, label, natural
from kc_core.exports.submissions import Person
from kc_core.exports.versions import as_attempts, oldest_first
from kc_core.java.survey import survey

_NAME_AND_ATTEMPT = re.compile(
    rf"(?P<name>.+?)[-_ ]+(?P<attempt>{ATTEMPT.pattern}|(?!\d{{8}}$){TIMESTAMP.pattern})", re.I
)


def read_folders(
    texts: Mapping[str, str], name: str, layout: str | None, known: Collection[str], account: Account
) -> list[Record]:
    if layout:
        levels = _within_wrappers(parse_layout(layout), texts)
    else:
        texts = _with_attempts_apart(texts)
        levels = _without_packages(guess_layout(texts, known), texts)
    student = levels.index(Level.STUDENT)
    files_are_students = all(path.count("/") <= student for path in texts)
    projects: defaultdict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    for path, text in texts.items():
        *folders, file = path.split("/")
        place = [*folders, file[: -len(".java")]] if files_are_students else folders[: len(levels)]
        place = place[: place.index("src", student + 1)] if "src" in place[student + 1 :] else place
        if len(place) > student:
            projects[tuple(place)]["/".join([*folders[len(place) :], file])] = text
        else:
            account.left_out["a Java file in no student's folder"] += 1
    prefix = "" if Level.PROBLEM in levels or layout else _repository_prefix({place[student] for place in projects})
    shown = "/".join(level for level in levels if level is not Level.OTHER)
    account.notes.append(f"Read as folders laid out as {shown}; --layout changes that.")
    records = []
    for folder in sorted(projects, key=lambda folder: [*map(natural, folder)]):
        record = _record(folder, levels, prefix)
        if files_are_students:
            record.problem, record.covers = record.problem or name, Covers.FOLDER
        records += as_attempts(record, oldest_first(projects[folder]))
    return records


def _record(place: Sequence[str], levels: Sequence[Level], prefix: str) -> Record:
    def named(wanted: Level) -> str:
        return label(" ".join(part for part, level in zip(place, levels, strict=False) if level is wanted))

    student, section = named(Level.STUDENT).removeprefix(f"{prefix}-" if prefix else ""), named(Level.SECTION)
    path = "/".join(place) + "/"
    record = Record(path, Person(student, sections=(section,) if section else ()), named(Level.PROBLEM), path=path)
    record.assignment = named(Level.ASSIGNMENT) or label(prefix)
    if record.problem:  # HW1 may hold several programs
        record.covers = Covers.ASSIGNMENT if NUMBERED.fullmatch(record.problem) else Covers.FOLDER
    else:
        record.covers = Covers.ASSIGNMENT if record.assignment else Covers.COURSE
    if time := TIMESTAMP.fullmatch(attempt := named(Level.ATTEMPT)):
        date = re.sub(r"^(\d{4})\D?(\d\d)\D?", r"\1-\2-", time["date"])
        record.time = (
            f"{date} {time['hour'] or '00'}:{time['minute'] or '00'}:{time['second'] or '00'}{time['zone'] or ''}"
        )
    else:
        record.attempt = count[1] if (count := ATTEMPT.fullmatch(attempt)) else attempt
    return record


def _with_attempts_apart(texts: Mapping[str, str]) -> Mapping[str, str]:
    """Reads the folder ann_attempt2 as ann/attempt2, where every path has such a folder at one level."""
    split = [path.split("/") for path in texts]
    for at, names in enumerate(zip(*(parts[:-1] for parts in split), strict=False)):
        found = [both for name in names if (both := _NAME_AND_ATTEMPT.fullmatch(name))]
        is_attempt = any(ATTEMPT.fullmatch(name) or TIMESTAMP.fullmatch(name) for name in names)
        if len(found) == len(names) and len(set(names)) > 1 and not is_attempt:
            for parts, both in zip(split, found, strict=True):
                parts[at] = f"{both['name']}/{both['attempt']}"
    return dict(zip(map("/".join, split), texts.values(), strict=True))


def _within_wrappers(levels: list[Level], paths: Collection[str]) -> list[Level]:
    """A layout need not mention the folders that hold the whole class, such as the one that was zipped."""
    split = [path.split("/")[:-1] for path in paths]
    spare = min(map(len, split)) - len(levels)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*split, strict=False))))
    return [*[Level.OTHER] * min(shared, spare), *levels]


def _without_packages(levels: list[Level], texts: Mapping[str, str]) -> list[Level]:
    """Folders below the student's that are packages, and use each other, are one project."""
    if levels[-2:] != [Level.STUDENT, Level.PROBLEM]:
        return levels
    packages = {name for text in texts.values() for name in survey(text).package[:1]}
    folders = {parts[len(levels) - 1] for path in texts if len(parts := path.split("/")) > len(levels)}
    is_shared = any(name.partition(".")[0] in packages for text in texts.values() for name in survey(text).imports)
    return levels[:-1] if folders <= packages and is_shared else levels


def _repository_prefix(names: set[str]) -> str:
    """Clones of GitHub Classroom's repositories are named ASSIGNMENT-LOGIN."""
    words = zip(*(name.split("-")[:-1] for name in names), strict=False)
    prefix = "-".join(word[0] for word in takewhile(lambda word: len(set(word)) == 1, words))
    is_numbering = all(name[len(prefix) + 1 :].isdigit() for name in names)  # student-01, student-02
    return "" if is_numbering or len(names) < 2 else prefix
