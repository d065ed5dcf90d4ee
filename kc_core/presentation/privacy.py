"""Hides who wrote what, for a projector or a file that will be shared."""

import dataclasses
import hashlib
import hmac
import re
from collections import Counter
from datetime import datetime, timedelta
from enum import Enum
from numbers import Number
from typing import Any, TypeVar, cast

import msgspec

from kc_core.exports.records import natural
from kc_core.exports.submissions import Export, Person
from kc_core.java.survey import NOT_CODE
from kc_core.presentation.names import MASK, Names

T = TypeVar("T")
_COMMENT_OR_TEXT = re.compile(NOT_CODE.pattern + r"|/\*.*", re.S)  # a comment may never be closed
_WITHOUT_TEXT = (type(None), Enum, Number, datetime, timedelta)


def aliases(export: Export) -> dict[str, str]:
    """Shuffled with the class's code as the key: every command numbers one export alike, and no roster can."""
    key = hashlib.sha256()
    for submission in export.submissions:
        key.update(f"{submission.student}\0{submission.code}\0".encode(errors="replace"))

    def rank(student: str) -> bytes:
        return hmac.digest(key.digest(), student.encode(errors="replace"), "sha256")

    submitters = sorted({submission.student for submission in export.submissions}, key=rank)
    shuffled = [*submitters, *sorted(export.absent, key=rank)]
    return {student: f"Student {number}" for number, student in enumerate(shuffled, 1)}


def without_comment_text(code: str) -> str:
    """The same length, with the words of comments masked: that is where students sign their work."""
    return _COMMENT_OR_TEXT.sub(
        lambda found: re.sub(r"[^\s/*]", MASK, found[0]) if found[0][0] == "/" else found[0], code
    )


def _renumbered(export: Export, numbers: dict[str, str]) -> Export:
    submissions = [
        dataclasses.replace(submission, student=numbers[submission.student]) for submission in export.submissions
    ]
    submissions.sort(key=lambda submission: natural(submission.student))
    people = {alias: export.people.get(student, Person()) for student, alias in numbers.items()}
    return dataclasses.replace(export, submissions=tuple(submissions), people=people)


class Disguise:
    """Masks every string of a result, in whatever field, so that a new field is hidden without a change here."""

    def __init__(self, export: Export, renumber: bool) -> None:
        """Students' keys stay as they are in `self.export`: show `name_of` them. With `renumber`, they are the aliases,
        in their order, so that neither a key nor the order of a tie gives a name away."""
        self._names = Names(export)
        self._aliases = aliases(export)
        self.export = export
        if renumber:
            self.export = _renumbered(export, self._aliases)
            self._aliases = {alias: alias for alias in self._aliases.values()}
        self._texts = {student: student for student in self._aliases}
        # Labels are keys too, so two that differ only in a name must stay apart.
        seen: Counter[str] = Counter()
        shuffled = sorted(self.export.submissions, key=lambda submission: self._place(submission.student))
        for label in dict.fromkeys(label for s in shuffled for label in (s.problem, s.assignment)):
            seen[masked := self._names.masked(label)] += 1
            self._texts.setdefault(label, masked if seen[masked] == 1 else f"{masked} ({seen[masked]})")

    def masked(self, result: T) -> T:
        """A copy of anything that was worked out from `self.export`, with no name in it."""
        return cast(T, self._masked(result, {}))

    def _place(self, student: str) -> tuple[str | int, ...]:
        return natural(self._aliases[student])

    def _masked(self, value: Any, done: dict[int, Any]) -> Any:
        if isinstance(value, _WITHOUT_TEXT):
            return value
        if isinstance(value, str):
            if value not in self._texts:
                self._texts[value] = self._names.masked(without_comment_text(value))
            return self._texts[value]
        if id(value) not in done:  # what was one object stays one
            done[id(value)] = self._rebuilt(value, done)
        return done[id(value)]

    def _rebuilt(self, value: Any, done: dict[int, Any]) -> Any:
        if isinstance(value, Person):
            return Person(sections=value.sections, ta=value.ta)
        if isinstance(value, msgspec.Struct):
            fields = {name: self._masked(getattr(value, name), done) for name in value.__struct_fields__}
            return msgspec.structs.replace(value, **fields)
        if dataclasses.is_dataclass(value) and not isinstance(value, type):
            names = (field.name for field in dataclasses.fields(value) if field.init)
            fields = {name: self._masked(getattr(value, name), done) for name in names}
            if isinstance(value, Export):
                people = dict.fromkeys((s.student for s in value.submissions), Person()) | fields["people"]
                fields["people"] = {key: dataclasses.replace(people[key], name=self._aliases[key]) for key in people}
            return dataclasses.replace(value, **fields)
        if isinstance(value, dict):
            keys = sorted(value, key=self._place) if value.keys() <= self._aliases.keys() else value
            return {self._masked(key, done): self._masked(value[key], done) for key in keys}
        if isinstance(value, tuple | list | set | frozenset):
            items = [self._masked(item, done) for item in value]
            return getattr(value, "_make", type(value))(items)
        raise TypeError(f"names cannot be hidden in a {type(value).__name__}")
