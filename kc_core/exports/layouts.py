"""What each level of plain folders stands for, from its names and from the code below it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from itertools import pairwise
from statistics import fmean

from kc_core.errors import ExportError
from kc_core.exports.homework import NUMBERED
from kc_core.exports.records import squashed
from kc_core.exports.sketch import likeness, sketch
from kc_core.exports.versions import ATTEMPT_WORD, original_name
from kc_core.java.survey import survey

ATTEMPT = re.compile(rf"{ATTEMPT_WORD}[-_ #]*(\d{{1,14}})", re.I)
_CLOCK = r"(?:[-_ T]?(?P<hour>[0-2]\d)[-_.:h]?(?P<minute>[0-5]\d)(?:[-_.:m]?(?P<second>[0-5]\d)(?:\.\d+)?)?)?"
TIMESTAMP = re.compile(
    r"(?P<date>20\d\d[-_.]?[01]\d[-_.]?[0-3]\d|\d\d?[-.]\d\d?[-.]20\d\d)" + _CLOCK + r" ?(?P<zone>Z|[+-]\d\d:?\d\d)?"
)
_SECTION = re.compile(r"(?:sec|section|period|group|tutorial)[-_ ]?\w{1,3}", re.I)
_PERSON = re.compile(r"\S+@\S+|(?i:s|u|student|user|learner)[-_ ]?\d+|\d{5,}|[^\W\d]+, .+")
_FULL_NAME = re.compile(r"[A-Z][^\W\d_]+[ _][A-Z][^\W\d_]+")
_COUNT = re.compile(r"\d{1,3}|20\d{6}|1\d{9}(?:\d{3})?")  # or a date or a Unix time, which could be ids too
_LIKE_PROBLEMS = -0.35  # a look of people below this: most of the names are problems'
_MOST_LEVELS = 4
_NO_PAIRS = 0.4  # the likeness of a level in which nothing can be compared
_ALIKE = 0.5  # from this likeness on, two folders hold the same problem
_MARGIN = 0.1  # by which the students' level must beat the next

Cells = Mapping[tuple[str, ...], frozenset[str]]  # what the code in each folder declares and prints


class Level(StrEnum):
    STUDENT = "student"
    PROBLEM = "problem"
    ASSIGNMENT = "assignment"
    ATTEMPT = "attempt"
    SECTION = "section"
    OTHER = "other"


def parse_layout(text: str) -> list[Level]:
    names = text.lower().replace("\\", "/").strip("/ ").split("/")
    if not set(names) <= set(Level) or names.count(Level.STUDENT) != 1:
        raise ExportError(
            f"--layout {text}: write the levels of folders as in problem/student, "
            f"with one student level; they are {', '.join(Level)}"
        )
    return list(map(Level, names))


def guess_layout(texts: Mapping[str, str], known: Collection[str]) -> list[Level]:
    """`known` are the squashed names and ids of a roster or a table of scores."""
    folders = {path: _folders(path) for path in texts}
    deep = [parts for parts in folders.values() if parts]
    shared = 0
    while (
        all(len(parts) > shared for parts in deep if len(parts) >= shared)
        and len({p[shared] for p in deep if len(p) > shared}) == 1
    ):
        shared += 1
    if len({parts[shared] for parts in deep if len(parts) > shared}) == 1:  # a stray file lies in the outer folder
        return guess_layout({path: text for path, text in texts.items() if len(folders[path]) > shared}, known)
    cells = _cells({path: _outside_packages(folders[path], texts[path], shared + 2)[shared:] for path in texts}, texts)
    if not cells:
        return _one_folder(texts, shared, known)
    levels = _levels(cells, known)
    if len(levels) == 1 and _files_are_students(texts, shared, known):
        levels = [Level.PROBLEM, Level.STUDENT]
    elif shared and _is_one_student(cells, levels, known):
        return [
            *[Level.OTHER] * (shared - 1),
            Level.STUDENT,
            *(Level.PROBLEM if kind is Level.STUDENT else kind for kind in levels),
        ]
    elif Level.STUDENT not in levels:
        raise _unclear(next(iter(cells)))
    return [*[Level.OTHER] * shared, *levels]


def _folders(path: str) -> list[str]:
    """The folders above a file, down to a project's source folder."""
    folders = path.split("/")[:-1]
    return folders[: folders.index("src")] if "src" in folders else folders


def _outside_packages(folders: list[str], text: str, least: int) -> list[str]:
    package = list(survey(text).package)
    return folders[: max(len(folders) - len(package), least)] if folders[-len(package) :] == package else folders


def _cells(folders: Mapping[str, Sequence[str]], texts: Mapping[str, str]) -> Cells:
    depths = Counter(len(parts) for parts in set(map(tuple, folders.values())) if parts)
    depth = min(max(sorted(depths), key=depths.__getitem__, default=0), _MOST_LEVELS)
    cells: defaultdict[tuple[str, ...], frozenset[str]] = defaultdict(frozenset)
    for path, parts in folders.items():
        if len(parts) >= depth > 0:
            found = sketch(texts[path])
            cells[tuple(parts[:depth])] |= {*found.classes, *found.methods, *found.texts} - {"Main", "Solution"}
    return cells


def _levels(cells: Cells, known: Collection[str]) -> list[Level]:
    names = [sorted(set(level)) for level in zip(*cells, strict=True)]
    levels = [_named_level(own) for own in names]
    open_levels = [at for at, level in enumerate(levels) if level is None]
    if not open_levels:
        return [level for level in levels if level]
    odds = {at: _likeness_across(cells, at) + _look_of_people(cells, at, known) for at in open_levels}
    # Folders that the students named themselves share neither a name nor a parent.
    while (
        len(open_levels) > 1
        and len(cells) == len({cell[: open_levels[-1]] for cell in cells})
        and _is_private(cells, open_levels[-1], odds)
    ):
        del odds[open_levels[-1]], levels[open_levels.pop() :]
    last = open_levels[-1]
    # Numbered folders of like code are attempts, unless all that is above them names problems.
    is_count = all(map(_COUNT.fullmatch, names[last])) and not any(name in known for name in names[last])
    is_below_people = any(_look_of_people(cells, at, known) > _LIKE_PROBLEMS for at in open_levels[:-1])
    if is_count and is_below_people and _likeness_across(cells, last) >= _NO_PAIRS:
        if len(odds) == 2 and odds[open_levels[0]] < _NO_PAIRS:
            raise _unclear(next(iter(cells)))
        levels[last] = Level.ATTEMPT
        del odds[last]
    student, *others = sorted(odds, key=lambda at: -odds[at])
    if others and odds[student] - odds[others[0]] < _MARGIN:
        raise _unclear(next(iter(cells)))
    levels[student] = Level.STUDENT
    for at in sorted(others, reverse=True):
        levels[at] = Level.ASSIGNMENT if Level.PROBLEM in levels else Level.PROBLEM
    return [level for level in levels if level]


def _is_private(cells: Cells, at: int, odds: Mapping[int, float]) -> bool:
    return (
        2 * len({cell[at] for cell in cells}) > len(cells)
        and odds[at] <= max(odds.values())
        and odds[at] < _NO_PAIRS + _MARGIN
    )


def _named_level(names: Sequence[str]) -> Level | None:
    if all(
        ATTEMPT.fullmatch(name) or (TIMESTAMP.fullmatch(name) and not (name.isdigit() and len(name) == 8))
        for name in names
    ):
        return Level.ATTEMPT
    return Level.SECTION if all(map(_SECTION.fullmatch, names)) else None


def _likeness_across(cells: Cells, at: int) -> float:
    """Of the code in folders that differ in this level alone. Two students' code is alike, and two problems' is not."""
    groups: defaultdict[tuple[str, ...], list[frozenset[str]]] = defaultdict(list)
    for cell, marks in cells.items():
        groups[cell[:at] + cell[at + 1 :]].append(marks)
    pairs = [likeness(one, other) for group in groups.values() for one, other in pairwise(group) if one or other]
    return fmean(pairs) if pairs else _NO_PAIRS


def _look_of_people(cells: Cells, at: int, known: Collection[str]) -> float:
    """Above 0 where the names look like students', and below 0 where they look like problems'."""
    looks = []
    for cell, marks in cells.items():
        name = cell[at]
        if squashed(name) in known:
            looks.append(2.0)
        elif squashed(name) in map(squashed, marks):
            looks.append(-0.7)
        elif _PERSON.fullmatch(name):
            looks.append(0.5)
        elif NUMBERED.fullmatch(name):
            looks.append(-0.2 if name.isdigit() or len(name) == 1 else -0.7)
        else:
            looks.append(0.15 if _FULL_NAME.fullmatch(name) else 0)
    return fmean(looks)


def _is_one_student(cells: Cells, levels: Sequence[Level], known: Collection[str]) -> bool:
    if Level.STUDENT not in levels:
        return True
    at = levels.index(Level.STUDENT)
    return (
        Level.PROBLEM not in levels
        and _look_of_people(cells, at, known) < _LIKE_PROBLEMS
        and _likeness_across(cells, at) < _ALIKE
    )


def _files_are_students(texts: Mapping[str, str], shared: int, known: Collection[str]) -> bool:
    """As in sortaSum/ann.java: the files of a folder are alike, and no class is named after them."""
    files = {path: text for path, text in texts.items() if path.count("/") == shared + 1}
    cells = _cells({path: path[: -len(".java")].split("/")[shared:] for path in files}, files)
    if len(files) < len(texts) or len(cells) == len({cell[0] for cell in cells}):
        return False
    folder, file = (_likeness_across(cells, at) + _look_of_people(cells, at, known) for at in (0, 1))
    are_versions = len({original_name(path, text) for path, text in files.items()}) < len(files)
    is_named_for_problem = _look_of_people(cells, 0, known) < _LIKE_PROBLEMS
    return file > folder + _MARGIN and (
        is_named_for_problem or (not are_versions and _likeness_across(cells, 1) >= _ALIKE)
    )


def _one_folder(texts: Mapping[str, str], shared: int, known: Collection[str]) -> list[Level]:
    if shared and _files_are_students(texts, shared - 1, known):
        return [*[Level.OTHER] * (shared - 1), Level.PROBLEM, Level.STUDENT]
    if not shared:
        raise ExportError(
            "the Java files are in no student's folder; lay them out as STUDENT/PROBLEM/*.java, "
            "or give --layout student if each file is one student's"
        )
    return [*[Level.OTHER] * (shared - 2), Level.STUDENT, Level.PROBLEM] if shared > 1 else [Level.STUDENT]


def _unclear(cell: Sequence[str]) -> ExportError:
    example = "/".join(["student", "problem", "attempt", "other"][: len(cell)])
    return ExportError(
        f"cannot tell which folder of {'/'.join(cell)} is the student's; say what each level is, "
        f"as in --layout {example}" + (" or --layout problem/student" if len(cell) == 2 else "")
    )
