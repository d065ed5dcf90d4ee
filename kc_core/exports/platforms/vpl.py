"""Moodle's Virtual Programming Lab, as its views/downloadallsubmissions.php writes it.

Each attempt is "LAST FIRST ID USERNAME/TIME/", with its grade and the run's output in "TIME.ceg/".
"""

import re
from collections import defaultdict
from collections.abc import Mapping

from kc_core.exports.files import Files
from kc_core.exports.records import Covers, Record, label
from kc_core.exports.submissions import Person

_ATTEMPT = re.compile(
    r"(?P<folder>(?:[^/]*/)*?)(?P<name>[^/]+? [^/]+?) (?P<id>\d+)(?: (?P<login>[^/ ]*))?"
    r"/(?P<time>\d{4}(?:-\d\d){5})(?=/)"
)
_PROPOSED = re.compile(r"^Grade :=>> *(-?[\d.]+)", re.M)


def read_vpl(texts: Mapping[str, str], files: Files) -> tuple[list[Record], set[str]]:
    """The attempts, and the paths that they took."""
    attempts: defaultdict[str, dict[str, str]] = defaultdict(dict)
    marks = {}
    for path, text in texts.items():
        if mark := _ATTEMPT.match(path):
            marks[mark[0]] = mark
            attempts[mark[0]][path[mark.end() + 1 :]] = text
    names = set(files.names)
    records = []
    for path, mark in marks.items():
        who = Person(
            mark["id"], label(mark["name"].replace("_", " ")), logins=(mark["login"],) if mark["login"] else ()
        )
        record = Record(path, who, time=mark["time"], covers=Covers.ASSIGNMENT, files=attempts[path], path=path)
        record.assignment = label(mark["folder"][:-1].rpartition("/")[2])
        if (grade := f"{path}.ceg/grade.txt") in names:
            record.score = files.texts([grade])[grade].strip()
        elif (run := f"{path}.ceg/execution.txt") in names:
            record.score = "".join(_PROPOSED.findall(files.texts([run])[run])[-1:])
        records.append(record)
    return records, {f"{path}/{name}" for path, own in attempts.items() for name in own}
