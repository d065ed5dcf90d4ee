"""Whose work each Java file of a folder is, from the ways that people and platforms lay out submissions."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from kc_core.exports.records import label

_CANVAS = re.compile(r"(?P<student>[^_]+)_(?:LATE_)?\d+_\d+_(?P<file>.+?)(?:-\d+)?(?P<suffix>\.java)?", re.I)
_BLACKBOARD = re.compile(r".+?_(?P<student>[^_]+)_attempt_(?P<attempt>[\d-]{19})_(?P<file>.+?)(?P<suffix>\.java)?")
_MOODLE = re.compile(r"(?P<student>.+?)_\d+_assignsubmission_file_?(?P<file>.*?)(?P<suffix>\.java)?")
_ATTEMPT = re.compile(r"(?:attempt|submission|try|version|v)?[-_ ]?(\d{1,6})", re.I)
_CLASSROOM_SUFFIX = "-submissions"


class Place(NamedTuple):
    student: str
    problem: str = ""  # empty where the student's folder has no folder for each problem
    attempt: str = ""
    assignment: str = ""


def find_places(paths: Sequence[str]) -> dict[str, Place]:
    """Files that are in no student's folder are left out."""
    if places := {path: place for path in paths if (place := _platform_place(path))}:
        return places
    folders = {path: _folders(path) for path in paths}
    while len({parts[0] for parts in folders.values() if parts}) == 1 and _is_wrapper(folders):
        folders = {path: parts[1:] for path, parts in folders.items()}
    folders = {path: parts for path, parts in folders.items() if parts}
    if _is_by_problem(folders):
        folders = {path: [parts[1], parts[0], *parts[2:]] for path, parts in folders.items()}
    assignment = _repository_prefix({parts[0] for parts in folders.values()}, folders)
    for path, parts in folders.items():
        attempts = [match[1] for part in parts[2:3] if (match := _ATTEMPT.fullmatch(part))]
        student = parts[0].removeprefix(f"{assignment}-") if assignment else parts[0]
        places[path] = Place(label(student), label("".join(parts[1:2])), "".join(attempts), label(assignment))
    return places


def class_name(path: str) -> str:
    """The file's name without its suffix, or what a platform added to it."""
    name = path.rpartition("/")[2]
    added = _CANVAS.fullmatch(name) or _BLACKBOARD.fullmatch(name) or _MOODLE.fullmatch(name)
    return label(added["file"] if added else name[: -len(".java")])


def _platform_place(path: str) -> Place | None:
    parts = path.split("/")
    for at, part in enumerate(parts):
        assignment = parts[at - 1] if at else ""
        if match := _MOODLE.fullmatch(part) or _BLACKBOARD.fullmatch(part) or _CANVAS.fullmatch(part):
            attempt = match.groupdict().get("attempt", "").replace("-", "")
            return Place(label(match["student"]), "", attempt, label(assignment))
        prefix = assignment.removesuffix(_CLASSROOM_SUFFIX)
        if prefix != assignment and part.startswith(f"{prefix}-") and at < len(parts) - 1:
            return Place(label(part[len(prefix) + 1 :]), "", "", label(prefix))
    return None


def _folders(path: str) -> list[str]:
    """The folders above a file, down to a project's source folder."""
    folders = path.split("/")[:-1]
    return folders[: folders.index("src")] if "src" in folders else folders


def _holders(pairs: Iterable[tuple[str, str]]) -> float:
    """In how many of the folders a file name occurs, on average."""
    holders = defaultdict(set)
    for path, folder in pairs:
        holders[class_name(path)].add(folder)
    return sum(map(len, holders.values())) / max(len(holders), 1)


def _is_wrapper(folders: dict[str, list[str]]) -> bool:
    """Whether the only top folder holds the class, and is not the folder of its only student."""
    depth = max(map(len, folders.values()))
    return depth > 2 or _holders((path, parts[1]) for path, parts in folders.items() if len(parts) > 1) > 1


def _is_by_problem(folders: dict[str, list[str]]) -> bool:
    """In problem/student/File.java, a file's name goes with the first folder and not with the second."""
    if not folders or any(len(parts) < 2 for parts in folders.values()):
        return False
    first, second = (_holders((path, parts[level]) for path, parts in folders.items()) for level in (0, 1))
    return first == 1 < second


def _repository_prefix(tops: set[str], folders: dict[str, list[str]]) -> str:
    """GitHub Classroom names each student's repository ASSIGNMENT-LOGIN."""
    if len(tops) < 2 or any(len(parts) > 1 for parts in folders.values()):
        return ""
    words = zip(*(top.split("-")[:-1] for top in tops), strict=False)
    prefix = "-".join(word[0] for word in takewhile(lambda word: len(set(word)) == 1, words))
    is_numbering = all(top[len(prefix) + 1 :].isdigit() for top in tops)  # student-01, student-02
    return "" if is_numbering else prefix
