"""Canvas's Download Submissions: NAME_[LATE_]USER_ATTACHMENT_FILE, as its lib/content_zipper.rb writes them."""

import re
from collections import defaultdict
from collections.abc import Mapping

from kc_core.errors import ExportError
from kc_core.exports.platforms.marks import Marked, marked
from kc_core.exports.records import Record
from kc_core.exports.submissions import Person
from kc_core.exports.versions import as_attempts

_REST = r"_(?P<attachment>\d{1,20})_(?P<file>.+)"
_ANONYMOUS = r"(?:LATE_)?(?P<anonymous>anon_[A-Za-z0-9]{5})"
_QUIZ = r"(?P<taker>\D*?)_?(?P<taker_id>\d+)_(?P<question>question_\d+)"
# A group's name may end in a number and a file's may start with one, so the ids are looked for from either end.
_READINGS = [
    re.compile(rf"(?:{_ANONYMOUS}|{_QUIZ}|(?P<name>{name})_(?:LATE_)?(?P<id>\d+)){_REST}")
    for name in (".*?", ".*(?<!_LATE)")
]


def read_canvas(texts: Mapping[str, str]) -> tuple[list[Record], set[str]]:
    """The attempts, and the paths that they took."""
    for reading in _READINGS:
        found = list(marked(texts, reading))
        people = {_person(file) for file in found}
        if len(people) == len({person.id for person in people}) or len({file.folder for file in found}) > 1:
            break
    else:
        raise ExportError(
            f"{found[0].path} is named like a Canvas download, but its ids are not one to a name; "
            "if these are plain folders, give --layout"
        )
    uploads: defaultdict[tuple[str, str, Person], list[Marked]] = defaultdict(list)
    for file in sorted(found, key=lambda file: (int(file.mark["attachment"]), file.path)):
        uploads[file.folder, file.mark["question"] or "", _person(file)].append(file)
    records = []
    for (_, question, who), files in uploads.items():
        record = files[0].record(who)
        record.problem = question.replace("_", " ")
        records += as_attempts(record, [(file.file, texts[file.path]) for file in files])
    return records, {file.path for file in found}


def _person(file: Marked) -> Person:
    mark = file.mark
    return Person(mark["id"] or mark["anonymous"] or mark["taker_id"], mark["name"] or mark["taker"] or "")
