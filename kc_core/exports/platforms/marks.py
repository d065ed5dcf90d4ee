"""What the readers of downloads share: finding a platform's mark in a path."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kc_core.exports.records import Covers, Record, label
from kc_core.exports.submissions import Person


class Marked(NamedTuple):
    """A path, of which one file or folder is named as a platform names them."""

    path: str
    folder: str  # above the mark, with a slash at its end
    mark: re.Match[str]
    below: str  # empty where the mark is the file's own name

    @property
    def assignment(self) -> str:
        return label(self.folder[:-1].rpartition("/")[2])

    @property
    def file(self) -> str:
        """Its name in the project. A student's zip appears as a folder."""
        return self.below or self.mark["file"]

    def record(self, who: Person, assignment: str | None = None) -> Record:
        path = self.folder + self.mark[0] + "/" * bool(self.below)
        assignment = self.assignment if assignment is None else assignment
        return Record(path, who, assignment=assignment, covers=Covers.ASSIGNMENT, path=path)


def marked(paths: Iterable[str], pattern: re.Pattern[str]) -> Iterator[Marked]:
    for path in paths:
        parts = path.split("/")
        for at, part in enumerate(parts):
            if mark := pattern.fullmatch(part):
                yield Marked(path, "".join(f"{above}/" for above in parts[:at]), mark, "/".join(parts[at + 1 :]))
                break
