"""Moodle's Download all submissions, as mod/assign/classes/downloader.php writes it: in folders, or in one."""

import re
from collections import defaultdict
from collections.abc import Mapping

from kc_core.exports.platforms.marks import Marked, marked
from kc_core.exports.records import Account, Record, label
from kc_core.exports.submissions import Person
from kc_core.exports.versions import as_attempts, oldest_first

_MARK = re.compile(r"(?P<name>.+?)(?:_(?P<number>\d+))?_assignsubmission_file_?(?P<file>.*)")
_BLIND = "Participant"


def read_moodle(texts: Mapping[str, str], account: Account) -> tuple[list[Record], set[str]]:
    """The attempts, and the paths that they took."""
    uploads: defaultdict[tuple[str, str, str], list[Marked]] = defaultdict(list)
    for file in marked(texts, _MARK):
        uploads[file.folder, label(file.mark["name"]), file.mark["number"] or ""].append(file)
    # The number is the student's in one assignment only, so across several it is the name that links their work.
    bearers: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for folder, name, number in uploads:
        bearers[folder, name].add(number)
    shared = {name for (_, name), numbers in bearers.items() if len(numbers) > 1} | {_BLIND}
    is_several = len({folder for folder, _ in bearers}) > 1
    if is_several and any(name in shared for _, name in bearers):
        account.notes.append(
            "Moodle numbers students anew in each assignment, "
            "so namesakes and blind-marked students are not followed from one to the next."
        )
    records = []
    for (_, name, number), files in uploads.items():
        if number and not (is_several and name not in shared):
            who = Person(number, f"{name} {number}" if name == _BLIND else name)
        else:
            who = Person(name, name, logins=(number,) if number else ())
        records += as_attempts(files[0].record(who), oldest_first({file.file: texts[file.path] for file in files}))
    return records, {file.path for files in uploads.values() for file in files}
