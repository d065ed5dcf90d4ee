"""What the class has shown about each problem: fragments of passing code, and the edits that made code pass."""

from __future__ import annotations

from collections.abc import Collection, Mapping

import msgspec

FILE = "repertoire.json"
STATEMENT = ""  # the type of a fragment that is not an expression


class Fragment(msgspec.Struct, frozen=True, array_like=True):
    pattern: str
    type: str
    students: int


class LearnedEdit(msgspec.Struct, frozen=True, array_like=True):
    """Two patterns with the same placeholders for the same variables."""

    before: str
    after: str
    students: int


class Repertoire(msgspec.Struct, frozen=True):
    """By problem key; the commonest first."""

    fragments: dict[str, tuple[Fragment, ...]] = {}
    edits: dict[str, tuple[LearnedEdit, ...]] = {}

    @staticmethod
    def from_files(files: Mapping[str, bytes]) -> Repertoire:
        return msgspec.json.decode(files[FILE], type=Repertoire) if FILE in files else Repertoire()

    def keeping(self, problem_keys: Collection[str]) -> Repertoire:
        return Repertoire(
            {key: own for key, own in self.fragments.items() if key in problem_keys},
            {key: own for key, own in self.edits.items() if key in problem_keys},
        )

    def to_files(self) -> dict[str, bytes]:
        return {FILE: msgspec.json.encode(self)}
