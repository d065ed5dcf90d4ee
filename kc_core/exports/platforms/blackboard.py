"""Blackboard's Assignment File Download: ASSIGNMENT_USERNAME_attempt_TIME_FILE, with a receipt for each attempt."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import takewhile

from kc_core.exports.files import Files
from kc_core.exports.platforms.marks import Marked, marked
from kc_core.exports.records import Record, label, number
from kc_core.exports.submissions import Person
from kc_core.exports.versions import as_attempts, oldest_first

_MARK = re.compile(r"(?P<attempt>(?P<owner>.+_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5}))_(?P<file>.+)")
_NAME = re.compile(r"^Name: *(.*) \((.+)\)\s*$", re.M)
_GRADE = re.compile(r"^Current Grade: *(.*?)\s*$", re.M)


def read_blackboard(texts: Mapping[str, str], files: Files) -> tuple[list[Record], set[str]]:
    """The attempts, and the paths that they took."""
    attempts: defaultdict[str, list[Marked]] = defaultdict(list)
    owners: defaultdict[str, set[str]] = defaultdict(set)
    for file in marked(sorted(texts), _MARK):
        attempts[f"{file.folder}{file.mark['attempt']}.txt"].append(file)
        owners[file.folder].add(file.mark["owner"])
    receipts = files.texts(attempts.keys() & set(files.names))
    named = {attempts[path][0].mark["owner"]: name for path, text in receipts.items() if (name := _NAME.search(text))}
    words = {folder: _assignment_words(own) for folder, own in owners.items()}
    histories: defaultdict[tuple[str, str], list[Record]] = defaultdict(list)
    for receipt, own in attempts.items():
        first, owner = own[0], own[0].mark["owner"]
        name = named.get(owner)
        login = name[2] if name and owner.endswith(f"_{name[2]}") else owner.split("_", words[first.folder])[-1]
        record = first.record(Person(label(login), label(name[1]) if name else ""), label(owner[: -len(login) - 1]))
        record.time = first.mark["time"]
        history = histories[first.folder, owner]
        history += as_attempts(record, oldest_first({file.file: texts[file.path] for file in own}))
        if (grade := _GRADE.search(receipts.get(receipt, ""))) and number(grade[1].removesuffix("%")) is not None:
            history[-1].score = grade[1]
    for history in histories.values():
        if len({record.score for record in history}) == 1:  # the student's current grade, on every receipt
            for record in history[:-1]:
                record.score = ""
    return [record for history in histories.values() for record in history], {
        f.path for own in attempts.values() for f in own
    }


def _assignment_words(owners: Collection[str]) -> int:
    """Both an assignment's name and a username may hold underscores. Without receipts, the shared start is the name."""
    columns = zip(*(owner.split("_")[:-1] for owner in owners), strict=False)
    return max(1, len(list(takewhile(lambda words: len(set(words)) == 1 or all(map(str.isdigit, words)), columns))))
