"""Fix ingredients: fragments of each problem's passing code, and the edits that made code pass."""

from __future__ import annotations

from collections.abc import Collection, Mapping

import msgspec

FILE = "repertoire.json"  # as format 1 named it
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


class FixIngredients(msgspec.Struct, frozen=True):
    """By problem key; the commonest first."""

    fragments: dict[str, tuple[Fragment, ...]] = {}
    edits: dict[str, tuple[LearnedEdit, ...]] = {}

    @staticmethod
    def from_files(files: Mapping[str, bytes]) -> FixIngredients:
        return msgspec.json.decode(files[FILE], type=FixIngredients) if FILE in files else FixIngredients()

    def keeping(self, problem_keys: Collection[str]) -> FixIngredients:
        return FixIngredients(
            {key: own for key, own in self.fragments.items() if key in problem_keys},
            {key: own for key, own in self.edits.items() if key in problem_keys},
        )

    def to_files(self) -> dict[str, bytes]:
        return {FILE: msgspec.json.encode(self)}
