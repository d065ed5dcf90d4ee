"""GitHub Classroom, as `gh classroom` writes it: SLUG-submissions/SLUG-LOGIN/, and a table of grades."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from kc_core.exports.people import people_of
from kc_core.exports.records import Covers, Record, label
from kc_core.exports.submissions import Person
from kc_core.exports.tables import Table

_REPOSITORY = re.compile(r"(?:[^/]*/)*?(?P<slug>[^/]+)-submissions/(?P=slug)-(?P<login>[^/]+)/")


def read_classroom(texts: Mapping[str, str], export: str) -> tuple[list[Record], set[str]]:
    """The attempts, and the paths that they took. The export itself may be the folder of submissions."""
    records: dict[str, Record] = {}
    projects: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for path, text in texts.items():
        if mark := _REPOSITORY.match(f"{export}/{path}"):
            folder = mark[0][len(export) + 1 :]
            projects[folder][path[len(folder) :]] = text
            record = Record(folder, Person(mark["login"]), assignment=label(mark["slug"]), covers=Covers.ASSIGNMENT)
            records.setdefault(folder, replace(record, files=projects[folder], path=folder))
    return list(records.values()), {folder + name for folder, files in projects.items() for name in files}


def for_each_member(records: Sequence[Record], grades: Table) -> list[Record]:
    """The grades say whose each repository is; a group's counts for each of its members."""
    members: defaultdict[str, list[Person]] = defaultdict(list)
    for repository, who in zip(grades.headed("student_repository_name"), people_of(grades), strict=True):
        if repository.strip() and who.logins:
            members[repository.strip().casefold()].append(replace(who, id=who.logins[0], logins=who.logins[1:]))
    copies = []
    for record in records:
        owners = next((members[part] for part in record.path.casefold().split("/") if part in members), [record.who])
        copies += [replace(record, who=who) for who in dict.fromkeys(owners)]
    return copies
